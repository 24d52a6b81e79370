//! The whole state of the game, and which screen gets each input.

use super::input::{Input, Key, Target};
use super::setup::Setup;
use super::table::Table;
use crate::records::Opened;
use crate::session::{Answer, Job};
use crate::text::visible_path;

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Screen {
    Setup(Setup),
    Table(Table),
}

/// What the main loop must do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    NewGame,
    Quit,
}

pub struct App {
    pub screen: Screen,
    pub shows_help: bool,
    /// Why the game is not being saved.
    pub warning: Option<String>,
    seed: u64,
}

impl App {
    pub const fn at_setup(setup: Setup, seed: u64) -> Self {
        Self { screen: Screen::Setup(setup), shows_help: false, warning: None, seed }
    }

    pub fn at_table(game: Opened, seed: u64) -> Self {
        let screen = Screen::Table(Table::new(game, seed));
        Self { screen, shows_help: false, warning: None, seed }
    }

    /// `target` is what the input landed on, if it is a click.
    pub fn update(&mut self, input: Input, target: Option<Target>) -> Flow {
        match (input, target, &mut self.screen) {
            (Input::Interrupt, ..) => return Flow::Quit,
            (Input::Key(key), ..) | (_, Some(Target::Key(key)), _) => return self.press(key),
            (Input::Click { .. }, ..) if self.shows_help => self.shows_help = false,
            (_, Some(Target::Row(row)), Screen::Setup(setup)) => {
                let game = setup.click(row);
                self.sit_down(game);
            }
            (_, Some(Target::Cell(cell)), Screen::Table(table)) => table.click(cell),
            _ => {}
        }
        Flow::Continue
    }

    fn press(&mut self, key: Key) -> Flow {
        if let Screen::Setup(setup) = &mut self.screen
            && setup.type_name(key)
        {
            return Flow::Continue;
        }
        match (key.as_command(), &mut self.screen) {
            (Key::Char('q'), _) => return Flow::Quit,
            _ if self.shows_help => self.shows_help = false,
            (Key::Char('?'), _) => self.shows_help = true,
            (key, Screen::Setup(setup)) => {
                let game = setup.press(key);
                self.sit_down(game);
            }
            (Key::Char('n'), _) => return Flow::NewGame,
            (key, Screen::Table(table)) => table.press(key),
        }
        Flow::Continue
    }

    fn sit_down(&mut self, game: Option<Opened>) {
        if let Some(game) = game {
            self.screen = Screen::Table(Table::new(game, self.seed));
        }
    }

    pub const fn table(&self) -> Option<&Table> {
        if let Screen::Table(table) = &self.screen { Some(table) } else { None }
    }

    /// What the screen is waiting for from the engine.
    pub fn job(&self) -> Option<Job> {
        self.table()?.session.job()
    }

    /// Takes the answer to [`job`](Self::job).
    pub fn receive(&mut self, answer: Answer) {
        if let Screen::Table(table) = &mut self.screen {
            table.receive(answer);
        }
    }

    pub fn save(&mut self) {
        if let Screen::Table(table) = &mut self.screen {
            let failure = table.save().err();
            self.warning =
                failure.map(|error| format!("Not saved: {} {error}", error.root_cause()));
        }
    }

    /// What the player should still know once the screen has gone.
    pub fn parting_words(&self) -> Option<String> {
        let copy = self.table()?.file.copy();
        let copy = copy.map(|path| format!("The game goes on in {}", visible_path(path)));
        self.warning.clone().or(copy)
    }

    /// Opens the set-up screen, filled in like the game that is being left.
    pub fn leave_game(&mut self, unfinished: Option<Opened>) {
        if let Some(table) = self.table() {
            self.screen = Screen::Setup(Setup::like(table.session.record(), unfinished));
        }
    }
}
