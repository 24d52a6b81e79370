//! The screens, driven without a terminal. The engine answers at once, on the same thread.

use noughts::engine::{Level, Limits};
use noughts::{Board, Game, Mark};
use ratatui::backend::TestBackend;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::app::{App, Flow, Screen};
use super::input::{Direction, Input, Key, Target};
use super::play::Play;
use super::setup::Setup;
use super::view;
use crate::records::{Player, Record, SaveFile};
use crate::session::Seat;

const EXPERT: Seat = Seat::Computer(Level::Expert);
const HUMANS: [Seat; 2] = [Seat::Human; 2];

fn record(board: Board, seats: [Seat; 2], moves: &str) -> Record {
    Record { game: Game::from_moves(board, moves).unwrap(), players: seats.map(Player::unnamed) }
}

fn playing(side: usize, seats: [Seat; 2], moves: &str) -> App {
    let record = record(Board::with_size(side, side).unwrap(), seats, moves);
    App::new(Screen::Play(Play::new(record, SaveFile::default())), 1)
}

/// Types `keys`, with `\n` for Enter, `\x1b` for Escape, and `↓` and `→` for arrows.
fn press(mut app: App, keys: &str) -> App {
    for key in keys.chars() {
        let key = match key {
            '\n' => Key::Enter,
            '\x1b' => Key::Escape,
            '↓' => Key::Arrow(Direction::Down),
            '→' => Key::Arrow(Direction::Right),
            other => Key::Char(other),
        };
        assert_eq!(app.update(Input::Key(key), None), Flow::Continue);
        while let Some(job) = app.job() {
            app.receive(job.answer(&Limits::default()));
        }
    }
    app
}

fn drawn(app: &App, width: u16, height: u16) -> TestBackend {
    let mut terminal = ratatui::Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| view::draw(frame, app)).unwrap();
    terminal.backend().clone()
}

fn text(app: &App) -> String {
    drawn(app, 80, 24).to_string()
}

fn play_of(app: &App) -> &Play {
    let Screen::Play(play) = &app.screen else { panic!("no game is on the screen") };
    play
}

fn main_screens() -> Vec<(&'static str, App)> {
    let setup = || {
        let unfinished = (record(Board::CLASSIC, HUMANS, "5"), SaveFile::default());
        App::new(Screen::Setup(Setup::new(Some(unfinished))), 1)
    };
    let won = || playing(3, HUMANS, "5 2 1 9 7 3 4");
    vec![
        ("setup", setup()),
        ("custom", press(setup(), "↓五目 q↓↓↓h↓→")),
        ("hint", press(playing(3, HUMANS, "1"), "i")),
        ("values", press(playing(3, HUMANS, "5 2"), "v")),
        ("won", won()),
        ("review", press(won(), "e")),
        ("retry", press(won(), "e\n4")),
        ("help", press(playing(4, HUMANS, "b2 c2"), "?")),
        ("fifteen", playing(15, HUMANS, "h8 i9 a1 o15")),
        ("scrolled", playing(26, HUMANS, "m13 n14")),
    ]
}

#[test]
fn the_main_screens_look_as_they_did() {
    for (name, app) in main_screens() {
        insta::assert_snapshot!(name, text(&app));
    }
}

#[test]
fn every_size_shows_the_key_help_or_the_size_needed() {
    for (name, app) in main_screens() {
        for width in [0, 1, 49, 50, 51, 79, 160, 400] {
            for height in [0, 1, 17, 18, 19, 50, 130] {
                let screen = drawn(&app, width, height);
                let screen: String =
                    screen.buffer().content.iter().map(ratatui::buffer::Cell::symbol).collect();
                if width >= 50 && height >= 18 {
                    assert!(screen.contains(" quit"), "{name} at {width}x{height}");
                } else if width > 1 && height > 1 {
                    assert!(screen.contains("50x18"), "{name} at {width}x{height}");
                }
            }
        }
    }
}

#[test]
fn every_cell_of_15x15_can_be_clicked_at_80x24() {
    let (app, area) = (playing(15, HUMANS, ""), Rect::new(0, 0, 80, 24));
    let clicks =
        area.positions().map(|at| view::target(&app, area, Input::Click { x: at.x, y: at.y }));
    let mut cells: Vec<_> =
        clicks.filter(|target| matches!(target, Some(Target::Cell(_)))).collect();
    cells.dedup();
    let board = play_of(&app).position().board();
    assert_eq!(cells, board.cells().map(|cell| Some(Target::Cell(cell))).collect::<Vec<_>>());
}

#[test]
fn the_winning_line_and_the_last_move_stand_out_without_colour() {
    let with = |moves: &str, modifier| {
        let screen = drawn(&playing(15, HUMANS, moves), 80, 24);
        let cells = screen.buffer().content.chunks(80).flat_map(|row| &row[..44]);
        cells
            .filter(|cell| cell.modifier.contains(modifier))
            .map(ratatui::buffer::Cell::symbol)
            .collect::<String>()
    };
    assert_eq!(with("a1 a2 b1 b2 c1 c2 d1 d2 e1", Modifier::REVERSED), "XXXXX");
    assert_eq!(with("a1 a2", Modifier::UNDERLINED), "O");
}

#[test]
fn enter_on_the_set_up_screen_starts_a_game_against_the_computer() {
    let app = press(App::new(Screen::Setup(Setup::new(None)), 1), "\n ");
    assert_eq!(play_of(&app).record.game.moves().len(), 2);
}

#[test]
fn undo_and_redo_go_from_one_of_your_turns_to_the_next() {
    let moves = |app: &App| play_of(app).record.game.moves().to_vec();
    let app = press(playing(3, [Seat::Human, EXPERT], ""), "19");
    let played = moves(&app);
    let app = press(app, "u");
    assert_eq!(moves(&app), played[..2]);
    let app = press(app, "uurr");
    assert_eq!(moves(&app), played);
    assert!(text(&press(app, "u2r")).contains("nothing to redo"));

    let app = press(playing(3, [EXPERT, Seat::Human], "5"), "u");
    assert!(moves(&app).len() == 1 && text(&app).contains("nothing to undo"));
    let watching = press(playing(3, [EXPERT, EXPERT], "5 1"), "u");
    assert!(moves(&watching).len() == 1 && text(&watching).contains("paused"));
}

#[test]
fn a_rematch_swaps_who_starts_and_the_score_follows_the_player() {
    let app = press(playing(3, HUMANS, "1 4 2 5 3"), "a");
    assert_eq!(
        (play_of(&app).title(Mark::O).as_str(), play_of(&app).score().wins),
        ("Player 1", [0, 1])
    );
    let app = press(app, "14253");
    assert_eq!(play_of(&app).score().wins, [1, 1]);
    assert_eq!(play_of(&press(app, "u")).score().wins, [0, 1]);
}

#[test]
fn a_mistake_is_tried_again_before_the_answer_is_shown() {
    let retry =
        |keys: &str| text(&press(playing(3, HUMANS, "1 2 5 9 7 3 4"), &format!("e\n{keys}")));
    assert!(
        retry("").contains("Find a move that holds the draw") && !retry("").contains("only move")
    );
    assert!(retry("9").contains("After c3: X wins in 3 moves. Try another"));
    assert!(retry("95").contains("Right: b2 is the only move that holds the draw."));
    assert!(retry("s").contains("The answer: b2 is the only move"));
    assert!(retry("\x1bs").contains("The answer: b2"));
    assert!(retry("\x1b\x1b").contains("X wins"));
}
