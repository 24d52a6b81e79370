//! From a likely loss to a proved one: the moves that a pass's refutation does not refute too.

use super::Search;
use crate::Rule;
use crate::engine::timed::board::{Spot, Spots, key_of};
use crate::engine::timed::replay::Replay;
use crate::engine::timed::score::{Depth, MOVE, PROVED, Window};
use crate::engine::timed::vcf::defences_to_run;

impl Search<'_, '_> {
    /// In a quiet position, moves outside which all are proved to lose. `None` if even a pass is not.
    pub(super) fn last_defences(&mut self, depth: Depth, ply: usize) -> Option<Spots> {
        if let Some(zone) = defences_to_run(self.board, &mut |_, _| {}) {
            return Some(zone);
        }
        self.board.pass_turn();
        let pass_loses =
            self.visit(depth - MOVE, ply + 1, Window::PROOF) >= PROVED && !self.is_stopped;
        let mut replay = Replay::original(self.table);
        let is_replayable = pass_loses && replay.wins(self.board);
        self.board.pass_turn();
        let Some(zone) = replay.zone.filter(|_| is_replayable) else {
            return pass_loses.then(|| self.board.legal(self.board.free));
        };
        let zone = if self.board.size.rule() == Rule::Renju {
            self.board.legal(self.board.free)
        } else {
            zone & self.board.free
        };
        let is_open = |&spot: &Spot| {
            let mut replay = Replay::without(self.table, key_of(spot, self.board.mover));
            self.board.play(spot);
            let is_refuted = !self.budget.is_spent() && replay.wins(self.board);
            self.board.undo();
            self.budget.count(replay.nodes);
            !is_refuted
        };
        Some(zone.members().filter(is_open).collect())
    }
}
