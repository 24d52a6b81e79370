//! The turns of one game, as a list of moves gives them.

use anyhow::{Result, bail};

use super::UNKNOWN;
use super::line::{is_swap, label, names};
use crate::app::text::excerpt;
use crate::{Board, Cell, Game, Mark};

/// A move with its name as written, or `None` for a turn that went on passing or choosing a colour.
type Turn<'a> = Option<(Cell, &'a str)>;

#[derive(Default)]
pub struct Turns<'a> {
    all: Vec<Turn<'a>>,
    /// The first number before a move that counts neither turns nor pairs of them.
    pub stray_label: Option<usize>,
}

impl<'a> Turns<'a> {
    pub fn moves(&self) -> impl Iterator<Item = (Cell, &'a str)> {
        self.all.iter().copied().flatten()
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.moves().any(|(played, _)| played == cell)
    }

    /// Whether they end in five in a row.
    pub fn is_won(&self) -> bool {
        let Ok(board) = Board::new(26, 26, 5) else { return false };
        let mut game = Game::new(board, Mark::X);
        self.moves().all(|(cell, _)| game.play(cell).is_ok()) && game.position().outcome().is_some()
    }

    /// Each turn without a move hands the next stone to the other player.
    pub fn has_swapped_colours(&self) -> bool {
        self.all.iter().filter(|turn| turn.is_none()).count() % 2 == 1
    }

    pub fn take(&mut self, word: &'a str) -> Result<()> {
        if let Some(number) = label(word)
            && ![self.all.len() + 1, self.all.len() / 2 + 1].contains(&number)
        {
            self.stray_label.get_or_insert(number);
        }
        for name in names(word) {
            match (name.parse::<Cell>(), self.moves().count()) {
                _ if self.all.len() >= 1000 => bail!("it has more moves than any board has cells"),
                (Ok(cell), _) => self.all.push(Some((cell, name))),
                _ if is_swap(name) => self.all.push(None),
                (Err(_), 0) => bail!(UNKNOWN),
                (Err(_), count) => {
                    bail!("\"{}\", after move {count}, is not a move", excerpt(name))
                }
            }
        }
        Ok(())
    }

    /// In renju's opening procedures, X offers several fifth moves and O picks one. `PlayOK` writes
    /// `i7 -- j8 j8 --`: the offers with O's passes between them, O's pick, and X's pass. This leaves only
    /// the pick, and returns whether there were offers.
    pub fn drop_offered_fifths(&mut self) -> bool {
        let mut places = (0..self.all.len()).filter(|&at| self.all[at].is_some());
        let (Some(fifth), true) = (places.nth(4), self.all.contains(&None)) else { return false };
        let passed =
            self.all[fifth..].chunks(2).take_while(|pair| matches!(pair, [Some(_), None])).count();
        let end = self.all.len().min(fifth + 2 * passed + 1);
        let is_offered = |cell| self.all[fifth..end].iter().flatten().any(|offer| offer.0 == cell);
        match self.all[end..] {
            [Some((pick, _)), ..] if is_offered(pick) => {
                if self.all.get(end + 1) == Some(&None) {
                    self.all.remove(end + 1);
                }
                self.all.drain(fifth..end);
            }
            // The game ended before O picked.
            [] if passed > 0 => self.all.truncate(fifth),
            _ => return false,
        }
        true
    }
}
