use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

use super::record::Player;
use super::seat::Seat;

/// Who a player is from one game to the next: a computer's level, or a person's name in any letter
/// case. All people without a name are one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity(String);

impl Identity {
    pub fn of(player: &Player) -> Self {
        match player.seat {
            Seat::Human => Self::person(&player.name),
            Seat::Computer(level) => Self(level.name().to_owned()),
        }
    }

    pub fn person(name: &str) -> Self {
        Self(['@'].into_iter().chain(name.trim().nfd().default_case_fold().nfd()).collect())
    }

    pub fn key(&self) -> &str {
        &self.0
    }
}
