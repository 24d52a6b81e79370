//! What a screen can ask of the app.

use std::path::PathBuf;

use noughts::Mark;
use noughts::app::session::Player;

use crate::archive::Opened;

pub enum Request {
    Play(Box<Opened>),
    Continue(PathBuf),
    Review(PathBuf),
    Setup,
    /// The list, of everyone's games or of one player's.
    Games(Option<Player>),
    Standings,
    Back,
    Ask(Question),
}

/// Something to do only after a yes.
pub struct Question {
    pub text: String,
    pub consequence: Consequence,
}

pub enum Consequence {
    Resign(Mark),
    Delete(PathBuf),
    Merge { wrong: String, right: String },
}
