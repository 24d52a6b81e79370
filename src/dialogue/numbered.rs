use std::io::{Read, Write};

use super::console::Console;
use super::{Error, Options};
use crate::{Board, Foul, Status, TicTacToe};

/// The numbered assignment: games of [`TicTacToe`] until the players have had enough.
#[derive(Debug)]
pub struct Numbered {
    game: TicTacToe,
    options: Options,
}

impl Numbered {
    /// The dialogue exactly as the assignment has it.
    #[must_use]
    pub fn new() -> Self {
        Self::with_options(Options::default())
    }

    /// A dialogue that departs from the assignment as `options` say.
    #[must_use]
    pub fn with_options(options: Options) -> Self {
        Self { game: TicTacToe::on(options.board), options }
    }

    /// Plays games until the answer to "Play again" is no, or the input ends there.
    ///
    /// # Errors
    /// The input ended mid-game or had a line over 64 KiB, or a stream failed. A bad move is no
    /// error: it gets its message, and the player is asked again.
    pub fn run(&mut self, input: impl Read, out: &mut (impl Write + ?Sized)) -> Result<(), Error> {
        let mut console = Console::new(input, out, self.options.echo);
        loop {
            self.play_game(&mut console)?;
            if !play_again(&mut console)? {
                return Ok(console.out.flush()?);
            }
        }
    }

    fn play_game(&mut self, console: &mut Console<impl Read, impl Write>) -> Result<(), Error> {
        self.game.reset();
        self.game.display_instructions(&mut console.out)?;
        writeln!(console.out, "\n{}\n", self.game)?;
        let winner = loop {
            match self.game.status() {
                Status::Ongoing => self.take_turn(console)?,
                Status::Player1Win => break self.game.player1(),
                Status::Player2Win => break self.game.player2(),
                Status::Draw => return Ok(writeln!(console.out, "The game is a draw.")?),
            }
        };
        Ok(writeln!(console.out, "Player {winner} has won.")?)
    }

    /// Prompts once, and prints the new board, an error, or for a taken cell nothing.
    fn take_turn(&mut self, console: &mut Console<impl Read, impl Write>) -> Result<(), Error> {
        let player = self.game.next_to_move();
        let board = self.game.position().board();
        let line = if let Some(cell) =
            self.options.computer_move(self.game.position(), &mut console.out)?
        {
            let number = (board.index(cell) + 1).to_string();
            let name = if board == Board::CLASSIC { String::new() } else { format!(" ({cell})") };
            writeln!(console.out, "Player {player} plays {number}{name}.")?;
            number
        } else {
            write!(console.out, "Enter move for player {player}: ")?;
            console.needed_line()?
        };
        let allowed = |number: i32| {
            let cell = usize::try_from(number).ok().and_then(|number| board.cell(number));
            cell.and_then(|cell| self.game.position().foul(cell))
                .map_or(Ok(number), |foul| Err(BadMove::Forbidden(foul)))
        };
        match parse_move(line.trim(), board).and_then(allowed) {
            Ok(cell) if self.game.make_move(cell) => writeln!(console.out, "{}\n", self.game)?,
            Ok(_) => {}
            Err(complaint) => writeln!(console.out, "Error: {complaint}")?,
        }
        Ok(())
    }
}

impl Default for Numbered {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Debug, thiserror::Error)]
enum BadMove {
    #[error("Invalid integer")]
    NotAnInteger,
    #[error("Integer below minimum value (1)")]
    TooLow,
    #[error("Integer above maximum value ({0})")]
    TooHigh(usize),
    #[error("That cell is off the board")]
    OffBoard,
    #[error("Renju forbids X {0}")]
    Forbidden(Foul),
}

fn parse_move(text: &str, board: Board) -> Result<i32, BadMove> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let number = if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        // Digits fail to parse only by being too many.
        digits.parse().unwrap_or(usize::MAX)
    } else if let Some(cell) = text.parse().ok().filter(|_| board != Board::CLASSIC) {
        board.number(cell).ok_or(BadMove::OffBoard)?
    } else {
        return Err(BadMove::NotAnInteger);
    };
    match i32::try_from(number) {
        _ if number == 0 || text.starts_with('-') => Err(BadMove::TooLow),
        Ok(cell) if number <= board.area() => Ok(cell),
        _ => Err(BadMove::TooHigh(board.area())),
    }
}

fn play_again(console: &mut Console<impl Read, impl Write>) -> Result<bool, Error> {
    loop {
        write!(console.out, "Play again (Y/N)? ")?;
        let Some(answer) = console.next_line()? else {
            return Ok(false);
        };
        match answer.trim().to_ascii_lowercase().as_str() {
            "y" | "yes" => return Ok(true),
            "n" | "no" => return Ok(false),
            _ => writeln!(console.out, "Invalid choice")?,
        }
    }
}
