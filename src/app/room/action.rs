use serde::{Deserialize, Serialize};

use crate::Mark;
use crate::app::session::Command;

/// What a side can ask for, beside a move in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Undo,
    Redo,
    Hint,
    Values,
    Line,
    GoOn,
    Resign,
    Rematch,
    Decline,
    Review,
    Previous,
    Next,
    NextMistake,
    Retry,
    Answer,
    Explore,
    Back,
}

impl Action {
    pub fn command(self, resigner: Option<Mark>) -> Option<Command> {
        Some(match self {
            Self::Undo => Command::Undo,
            Self::Redo => Command::Redo,
            Self::Hint => Command::Hint,
            Self::Values => Command::ToggleValues,
            Self::Line => Command::ToggleLine,
            Self::GoOn => Command::GoOn,
            Self::Resign => Command::Resign(resigner?),
            Self::Rematch => Command::Rematch,
            Self::Decline => return None,
            Self::Review => Command::Review,
            Self::Previous => Command::StepBack,
            Self::Next => Command::StepForward,
            Self::NextMistake => Command::NextMistake,
            Self::Retry => Command::Retry,
            Self::Answer => Command::ShowAnswer,
            Self::Explore => Command::Explore,
            Self::Back => Command::Back,
        })
    }
}
