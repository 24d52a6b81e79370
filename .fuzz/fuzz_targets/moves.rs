//! No text makes the reader of move lists panic, and what it reads survives being written.

#![no_main]

use noughts::{Board, Game};

libfuzzer_sys::fuzz_target!(|input: (u8, u8, &str)| {
    let Ok(board) = Board::with_size(input.0.into(), input.1.into()) else { return };
    match Game::from_moves(board, input.2) {
        Ok(game) => {
            let joined: String = game.moves().iter().map(ToString::to_string).collect();
            assert_eq!(Game::from_moves(board, &joined), Ok(game));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
