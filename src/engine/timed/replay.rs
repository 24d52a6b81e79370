//! Carries a proof over from one position to others, so that a defender's idle moves need no search.
//!
//! The attacker's moves come from the table, and every defence is tried again on the real board. So a
//! replay that succeeds is a proof, whatever the table holds.
//!
//! A replay also finds its *zone*. One more mark for the defender outside it takes no cell that the
//! proof uses. It is in no line that lacks two or fewer for the defender at any point of the proof, so it
//! gives them no four to play and no five to threaten. They have the same defences, which fail as before.
//! Renju has no zones, since such a mark can change what is forbidden.

use super::board::{SearchBoard, Spot, Spots};
use super::pattern::Pattern;
use super::score::PROVED;
use super::shape::Threat;
use super::table::TranspositionTable;
use super::threats::{Situation, defences, situation};
use super::vcf::{defences_to_run, trace};

/// A larger proof is left to the search.
const MAX_NODES: u64 = 3000;

pub struct Replay<'a> {
    table: &'a TranspositionTable,
    /// The key of a mark that is on the board but not in the position that was proved, or else 0.
    absent_key: u64,
    /// `None` if it is not wanted.
    pub zone: Option<Spots>,
    pub nodes: u64,
}

impl<'a> Replay<'a> {
    /// Of the proof for the position on the board, with its zone.
    pub const fn original(table: &'a TranspositionTable) -> Self {
        Self { table, absent_key: 0, zone: Some(Spots::EMPTY), nodes: 0 }
    }

    /// Of the proof for the position without the mark whose key is `absent_key`.
    pub const fn without(table: &'a TranspositionTable, absent_key: u64) -> Self {
        Self { table, absent_key, zone: None, nodes: 0 }
    }

    /// Whether the player to move wins.
    pub fn wins(&mut self, board: &mut SearchBoard) -> bool {
        self.nodes += 1;
        let attack = match situation(board) {
            _ if self.nodes > MAX_NODES => return false,
            Situation::Loses(_) => return false,
            Situation::Wins(last, _) => {
                self.note(board, last);
                return true;
            }
            Situation::Block(block) => block,
            Situation::Threatened | Situation::Quiet => {
                let entry = self.table.get(board.key ^ self.absent_key, 0);
                match entry.filter(|entry| {
                    entry.is_at_least(PROVED)
                        && board.free.contains(entry.best)
                        && board.is_legal(entry.best)
                }) {
                    Some(entry) => entry.best,
                    None => {
                        return trace(board, 0, &mut |board, spot| self.note(board, spot))
                            .is_some();
                    }
                }
            }
        };
        self.note(board, attack);
        board.play(attack);
        let wins = self.loses(board);
        board.undo();
        wins
    }

    fn loses(&mut self, board: &mut SearchBoard) -> bool {
        let replies = match situation(board) {
            Situation::Wins(..) => return false,
            Situation::Loses(_) => return true,
            Situation::Block(block) => Spots::of(block),
            Situation::Threatened => {
                board.pass_turn();
                board
                    .spots(board.mover, Threat::Fork)
                    .members()
                    .for_each(|fork| self.note(board, fork));
                board.pass_turn();
                defences(board)
            }
            Situation::Quiet => {
                match defences_to_run(board, &mut |board, spot| self.note(board, spot)) {
                    Some(replies) => replies,
                    None => return false,
                }
            }
        };
        !replies.is_empty()
            && replies.members().all(|reply| {
                self.zone = self.zone.map(|zone| zone | Spots::of(reply));
                board.play(reply);
                let loses = self.wins(board);
                board.undo();
                loses
            })
    }

    /// Takes in a move that the attacker is about to make.
    fn note(&mut self, board: &SearchBoard, attack: Spot) {
        if let Some(zone) = &mut self.zone {
            let is_lively =
                |&spot: &Spot| board.shape(spot, board.waiter()).lines_of(Pattern::THREE) > 0;
            *zone |= (board.free - *zone).members().filter(is_lively).collect();
            *zone |= board.completions(attack, board.mover).chain([attack]).collect();
        }
    }
}
