//! The whole state of the game, and which screen gets each input.

use super::input::{Input, Key, Target};
use super::jobs::{Answer, Job};
use super::lesson::Lesson;
use super::play::Play;
use super::setup::Setup;
use crate::records::{Record, SaveFile};
use crate::text::visible_path;

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Screen {
    Setup(Setup),
    Play(Play),
    /// The game waits behind its review.
    Review(Play, Lesson),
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
    pub const fn new(screen: Screen, seed: u64) -> Self {
        Self { screen, shows_help: false, warning: None, seed }
    }

    /// `target` is what the input landed on, if it is a click.
    pub fn update(&mut self, input: Input, target: Option<Target>) -> Flow {
        match (input, target, &mut self.screen) {
            (Input::Interrupt, ..) => return Flow::Quit,
            (Input::Key(key), ..) | (_, Some(Target::Key(key)), _) => return self.press(key),
            (Input::Click { .. }, ..) if self.shows_help => self.shows_help = false,
            (_, Some(Target::Row(row)), Screen::Setup(setup)) => {
                if let Some(play) = setup.click(row) {
                    self.screen = Screen::Play(play);
                }
            }
            (_, Some(Target::Cell(cell)), Screen::Play(play)) => play.choose(cell),
            (_, Some(Target::Cell(cell)), Screen::Review(_, lesson)) => lesson.choose(cell),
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
                if let Some(play) = setup.press(key) {
                    self.screen = Screen::Play(play);
                }
            }
            (Key::Char('n'), _) => return Flow::NewGame,
            (Key::Char('e'), Screen::Play(play)) if play.is_over() => {
                self.screen = Screen::Review(play.clone(), Lesson::new(&play.record));
            }
            (key, Screen::Play(play)) => play.press(key),
            (Key::Escape, Screen::Review(play, lesson)) if lesson.attempt.is_none() => {
                self.screen = Screen::Play(play.clone());
            }
            (key, Screen::Review(_, lesson)) => lesson.press(key),
        }
        Flow::Continue
    }

    /// What the screen is waiting for from the engine.
    pub fn job(&self) -> Option<Job> {
        match &self.screen {
            Screen::Setup(_) => None,
            Screen::Play(play) => play.job(self.seed),
            Screen::Review(_, lesson) => lesson.job(),
        }
    }

    /// Takes the answer to [`job`](Self::job).
    pub fn receive(&mut self, answer: Answer) {
        match &mut self.screen {
            Screen::Setup(_) => {}
            Screen::Play(play) => play.receive(answer),
            Screen::Review(_, lesson) => lesson.receive(answer),
        }
    }

    pub fn save(&mut self) {
        if let Screen::Play(play) = &mut self.screen {
            let failure = play.save().err();
            self.warning =
                failure.map(|error| format!("Not saved: {} {error}", error.root_cause()));
        }
    }

    /// What the player should still know once the screen has gone.
    pub fn parting_words(&self) -> Option<String> {
        let (Screen::Play(play) | Screen::Review(play, _)) = &self.screen else { return None };
        let copy =
            play.file.copy().map(|path| format!("The game goes on in {}", visible_path(path)));
        self.warning.clone().or(copy)
    }

    /// Opens the set-up screen, filled in like the game that is being left.
    pub fn leave_game(&mut self, unfinished: Option<(Record, SaveFile)>) {
        if let Screen::Play(play) | Screen::Review(play, _) = &self.screen {
            self.screen = Screen::Setup(Setup::like(&play.record, unfinished));
        }
    }
}
