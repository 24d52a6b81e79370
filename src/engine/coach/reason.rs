//! Says what a move does, and only what is true of it.

use std::collections::BTreeSet;
use std::fmt;

use crate::engine::Value;
use crate::engine::heuristics::{forks_among, nearly_made};
use crate::{Cell, Line, Position};

/// What a move does. It reads as a sentence after the move's name: "b2 stops a fork".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It completes this line.
    Wins(Line),
    /// The opponent would have completed this line there.
    Blocks(Line),
    /// It makes two threats to win, and the opponent cannot win first.
    MakesFork,
    /// The opponent was ready to make two threats at once, and now cannot.
    StopsFork,
    /// It draws, and every other move loses.
    OnlyDraw,
    /// It threatens to win on this cell, and still wins after the block.
    ForcesBlockAndWins(Cell),
    /// It wins, though further ahead than a fork.
    ForcesWin,
    /// It draws.
    KeepsDraw,
    /// It draws, but another move wins.
    MissesWin,
    /// The opponent can reply by winning on this cell.
    AllowsWin(Cell),
    /// The opponent can reply with two threats at once on this cell.
    AllowsFork(Cell),
    /// It loses, though further ahead than a fork.
    Loses,
    /// Nothing is proved about it.
    Unproved,
}

impl Reason {
    /// The words that it displays, with your own names for cells and lines.
    pub fn worded(self, cell: impl Fn(Cell) -> String, line: impl Fn(Line) -> String) -> String {
        match self {
            Self::Wins(made) => format!("wins, with the line {}", line(made)),
            Self::Blocks(blocked) => format!("blocks the line {}", line(blocked)),
            Self::MakesFork => "makes two threats at once".to_owned(),
            Self::StopsFork => "stops a fork: two threats at once".to_owned(),
            Self::OnlyDraw => "is the only move that holds the draw".to_owned(),
            Self::ForcesBlockAndWins(block) => {
                format!("forces a block at {}, and goes on to win", cell(block))
            }
            Self::ForcesWin => "leads to a win against any defence".to_owned(),
            Self::KeepsDraw => "holds the draw".to_owned(),
            Self::MissesWin => "only draws, where another move wins".to_owned(),
            Self::AllowsWin(reply) => format!("lets the opponent win at {}", cell(reply)),
            Self::AllowsFork(reply) => {
                format!("lets the opponent make two threats at {}", cell(reply))
            }
            Self::Loses => "loses against best play".to_owned(),
            Self::Unproved => "is not proved good or bad".to_owned(),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|cell| cell.to_string(), |line| line.to_string()))
    }
}

/// What is proved of the other legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rivals {
    OneWins,
    /// There are some, and they all lose.
    AllLose,
    Other,
}

impl Rivals {
    pub fn among(values: impl Iterator<Item = Value>) -> Self {
        match values.max_by_key(|value| value.appeal()) {
            Some(Value::Win { .. }) => Self::OneWins,
            Some(Value::Loss { .. }) => Self::AllLose,
            _ => Self::Other,
        }
    }
}

/// The threats of one position, from which each move's reason follows.
pub(super) struct Explainer<'a> {
    position: &'a Position,
    /// For the player to move and then the opponent, the lines that lack one cell or two.
    nearly_made: [Vec<Vec<Cell>>; 2],
}

impl<'a> Explainer<'a> {
    pub fn new(position: &'a Position) -> Self {
        let players = [position.to_move(), position.to_move().opponent()];
        Self { position, nearly_made: players.map(|mark| nearly_made(position, mark)) }
    }

    /// The plainest true thing about a legal move that is worth `value`.
    pub fn explain(&self, cell: Cell, value: Value, rivals: Rivals) -> Reason {
        let (position, [ours, theirs]) = (self.position, &self.nearly_made);
        if let Some(line) = position.wins_through(cell, position.to_move()).next() {
            return Reason::Wins(line);
        }
        if value == Value::Draw && rivals == Rivals::OneWins {
            return Reason::MissesWin;
        }
        let threats: BTreeSet<Cell> = ours
            .iter()
            .filter_map(|lacking| match lacking[..] {
                [only] => Some(only),
                [a, b] if a == cell => Some(b),
                [a, b] if b == cell => Some(a),
                _ => None,
            })
            .collect();
        let unblocked = || theirs.iter().filter(|lacking| !lacking.contains(&cell));
        let reply = unblocked().find(|lacking| lacking.len() == 1).map(|lacking| lacking[0]);
        if reply.is_none() && threats.len() > 1 {
            return Reason::MakesFork;
        }
        let blocked = position.wins_through(cell, position.to_move().opponent()).next();
        if let Some(line) = blocked.filter(|_| rivals != Rivals::OneWins) {
            return Reason::Blocks(line);
        }
        if let Some(cell) = reply {
            return Reason::AllowsWin(cell);
        }
        // Facing a threat, the opponent can fork only with the move that blocks it.
        let forks_left = forks_among(unblocked());
        let fork = forks_left.iter().find(|&fork| threats.iter().all(|threat| threat == fork));
        // A threat alone only puts a fork off, unless the draw is proved.
        let stops_fork =
            !forks_among(theirs).is_empty() && (forks_left.is_empty() || value == Value::Draw);
        match (value, fork, threats.first()) {
            (_, Some(&cell), _) => Reason::AllowsFork(cell),
            (Value::Win { .. }, _, Some(&block)) => Reason::ForcesBlockAndWins(block),
            (Value::Win { .. }, ..) => Reason::ForcesWin,
            (Value::Loss { .. }, ..) => Reason::Loses,
            _ if stops_fork => Reason::StopsFork,
            (Value::Draw, ..) if rivals == Rivals::AllLose => Reason::OnlyDraw,
            (Value::Draw, ..) => Reason::KeepsDraw,
            (Value::Unknown, ..) => Reason::Unproved,
        }
    }
}
