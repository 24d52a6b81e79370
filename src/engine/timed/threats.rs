//! Forcing play. Everything here is exact, so a win that is built from it is proved.

use super::board::{SearchBoard, Spot, Spots};
use super::pattern::Pattern;
use super::score::{Score, win_at};
use super::shape::Threat;

/// How many threats one vcf may try. Longer runs are left to the main search.
const VCF_ALLOWANCE: u32 = 16;

pub enum Situation {
    /// The player to move wins with this move, this many plies from now.
    Wins(Spot, usize),
    /// The opponent has two ways to win at once. This blocks one.
    Loses(Spot),
    /// Every other move loses at once.
    Block(Spot),
    /// The opponent is ready to fork.
    Threatened,
    Quiet,
}

pub fn situation(board: &SearchBoard) -> Situation {
    let first = |player, threat| {
        (board.count(player, threat) > 0).then(|| board.spots(player, threat).first())?
    };
    if let Some(spot) = first(board.mover, Threat::Five) {
        Situation::Wins(spot, 1)
    } else if let Some(spot) = first(board.waiter(), Threat::Five) {
        if board.count(board.waiter(), Threat::Five) > 1 {
            Situation::Loses(spot)
        } else {
            Situation::Block(spot)
        }
    } else if let Some(spot) = first(board.mover, Threat::Fork) {
        Situation::Wins(spot, 3)
    } else if board.count(board.waiter(), Threat::Fork) > 0 {
        Situation::Threatened
    } else {
        Situation::Quiet
    }
}

/// The moves that threaten to win next turn, in a position with no fork to play.
fn fours(board: &SearchBoard) -> Spots {
    board.spots(board.mover, Threat::FourThree) | board.spots(board.mover, Threat::Four)
}

/// Every move that might save a threatened player: one that spoils every fork, by taking its cell or
/// a cell that it would threaten, or one that forces a reply. With none, a move that spoils one fork.
pub fn defences(board: &SearchBoard) -> Spots {
    let forks = board.spots(board.waiter(), Threat::Fork);
    let spoilers =
        forks.members().map(|fork| board.completions(fork, board.waiter()).chain([fork]).collect());
    let defences = spoilers.fold(board.free, |all, spoilers| all & spoilers) | fours(board);
    if defences.is_empty() { forks.members().take(1).collect() } else { defences }
}

/// The moves worth a thought in a quiet position: those in line with some mark, if any are.
pub fn candidates(board: &SearchBoard) -> Spots {
    let threats =
        [Threat::Link, Threat::Three, Threat::DoubleThree, Threat::Four, Threat::FourThree];
    let linked = threats
        .into_iter()
        .fold(Spots::EMPTY, |all, threat| all | board.spots(0, threat) | board.spots(1, threat));
    if linked.is_empty() { board.free } else { linked }
}

/// The score of a win for the player to move by an unbroken run of threats to win, if a short search
/// finds one. Neither player may have a win in one, nor the mover a fork.
pub fn vcf(board: &mut SearchBoard, ply: usize) -> Option<Score> {
    let count =
        board.count(board.mover, Threat::Four) + board.count(board.mover, Threat::FourThree);
    let mut allowance = VCF_ALLOWANCE;
    if count > 0 { vcf_with(board, fours(board), ply, &mut allowance) } else { None }
}

fn vcf_with(
    board: &mut SearchBoard,
    moves: Spots,
    ply: usize,
    allowance: &mut u32,
) -> Option<Score> {
    let strong = moves & board.spots(board.mover, Threat::FourThree);
    for spot in strong.members().chain((moves - strong).members()) {
        // A four leads nowhere unless it also helps a second line.
        if board.shape(spot, board.mover).lines_of(Pattern::THREE) < 2 {
            continue;
        }
        *allowance = allowance.checked_sub(1)?;
        let (reply, before) = (board.completions(spot, board.mover).next()?, fours(board));
        board.play(spot);
        board.play(reply);
        let score = match situation(board) {
            Situation::Wins(_, plies) => Some(win_at(ply + 2 + plies)),
            Situation::Loses(_) => None,
            // The reply made a threat of its own, so the run goes on only if the block does too.
            Situation::Block(block) => match board.worth(block, board.mover).threat {
                Threat::Fork => Some(win_at(ply + 5)),
                Threat::Four | Threat::FourThree => {
                    vcf_with(board, Spots::of(block), ply + 2, allowance)
                }
                _ => None,
            },
            // Only threats that this one made or strengthened, or every order would be tried.
            Situation::Threatened | Situation::Quiet => {
                let stronger = board.spots(board.mover, Threat::FourThree) - strong;
                vcf_with(board, (fours(board) - before) | stronger, ply + 2, allowance)
            }
        };
        board.undo();
        board.undo();
        if score.is_some() {
            return score;
        }
    }
    None
}
