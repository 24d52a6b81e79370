//! A game of self-play, and its line of text: `renju 15 h8 i9 ?g7:j9=310 j10=-35`.
//!
//! After the rule and the board's side, a bare cell is an opening or forced move. `j10=-35` is a move that
//! the search chose, with its score. `?g7:j9=310` is a move that was tried and taken back, with the
//! search's reply and the reply's score.

use std::fmt;

use crate::Board;
use crate::engine::timed::board::{Spot, cell};
use crate::engine::timed::search::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Given(Spot),
    Chosen(Verdict),
    Tried(Spot, Verdict),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Game {
    pub board: Board,
    pub steps: Vec<Step>,
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |spot| cell(spot).ok_or(fmt::Error);
        write!(f, "{} {}", self.board.rule(), self.board.width())?;
        self.steps.iter().try_for_each(|&step| match step {
            Step::Given(spot) => write!(f, " {}", name(spot)?),
            Step::Chosen(Verdict { best, score }) => write!(f, " {}={score}", name(best)?),
            Step::Tried(spot, Verdict { best, score }) => {
                write!(f, " ?{}:{}={score}", name(spot)?, name(best)?)
            }
        })
    }
}
