//! What a page may ask for in words: a new game, a name and a rule.

use anyhow::{Error, Result, bail, ensure};
use serde::Deserialize;

use crate::app::session::{ByMark, MAX_NAME, Player, Record, Seat, chosen_board};
use crate::app::text::{excerpt, parse_size};
use crate::dialogue::printable;
use crate::{Mark, Rule};

#[derive(Deserialize)]
pub struct NewGame {
    board: Option<String>,
    win: Option<usize>,
    rule: Option<String>,
    /// `me`, `friend` or a level.
    x: String,
    o: String,
    #[serde(default)]
    names: ByMark<String>,
}

impl NewGame {
    /// The empty game, and the mark of a friend who is to be invited to it.
    pub fn checked(&self) -> Result<(Record, Option<Mark>)> {
        let rule = checked_rule(self.rule.as_deref())?.unwrap_or_default();
        let size = self.board.as_deref().map(parse_size).transpose().map_err(Error::msg)?;
        let players =
            ByMark { x: player(&self.x, &self.names.x)?, o: player(&self.o, &self.names.o)? };
        let friend = match (self.x.as_str(), self.o.as_str()) {
            ("friend", "me") => Some(Mark::X),
            ("me", "friend") => Some(Mark::O),
            ("friend", _) | (_, "friend") => bail!("a friend can only play against me"),
            _ => None,
        };
        Ok((Record::new(chosen_board(size, self.win, rule)?, players), friend))
    }
}

fn player(seat: &str, name: &str) -> Result<Player> {
    let seat = match Seat::named(seat) {
        Some(level @ Seat::Computer(_)) => level,
        _ if ["me", "friend"].contains(&seat) => Seat::Human,
        _ => bail!("a seat is me, friend, easy, medium, hard or expert, not \"{}\"", excerpt(seat)),
    };
    Ok(Player { name: checked_name(name)?, seat })
}

pub fn checked_name(name: &str) -> Result<String> {
    let name = printable(name).trim().to_owned();
    ensure!(name.chars().count() <= MAX_NAME, "a name can have {MAX_NAME} characters at most");
    Ok(name)
}

pub fn checked_rule(name: Option<&str>) -> Result<Option<Rule>> {
    Ok(name.filter(|name| !name.is_empty()).map(str::parse).transpose()?)
}
