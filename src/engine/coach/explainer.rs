//! Says what a move does, and only what is true of it.

use std::collections::BTreeSet;

use super::five::five_reason;
use super::{RatedMove, Reason};
use crate::engine::Value;
use crate::engine::heuristics::{forks_among, nearly_made};
use crate::engine::value::Finding;
use crate::{Cell, Position, Rule};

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
        // Under other rules such a line may be too long or forbidden, so only five's own words are used.
        let lines = |mark| {
            if position.board().rule() == Rule::Freestyle {
                nearly_made(position, mark)
            } else {
                Vec::new()
            }
        };
        Self { position, nearly_made: players.map(lines) }
    }

    /// The finding's move, if it has one, with its reason.
    pub fn rate(&self, finding: Finding, rivals: Rivals) -> Option<RatedMove> {
        let (cell, value) = (finding.best?, finding.value);
        Some(RatedMove {
            cell,
            value,
            chance: finding.chance(),
            reason: self.explain(cell, value, rivals),
        })
    }

    /// The plainest true thing about a legal move that is worth `value`.
    fn explain(&self, cell: Cell, value: Value, rivals: Rivals) -> Reason {
        let (position, [ours, theirs]) = (self.position, &self.nearly_made);
        if let Some(line) = position.wins_through(cell, position.to_move()).next() {
            return Reason::Wins(line);
        }
        if let Some(foul) = position.foul(cell) {
            return Reason::Forbidden(foul);
        }
        if value == Value::Draw && rivals == Rivals::OneWins {
            return Reason::MissesWin;
        }
        if let Some(reason) = five_reason(position, cell, value) {
            return reason;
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
