//! Scores, for the player to move. From the middle out: guesses, likely results, proved results.

pub type Score = i32;

/// A guess, or a move's promise, counts this many to a factor of e in the odds.
pub const POINTS: i16 = 256;

/// In hundredths of a quiet move.
pub type Depth = i32;
pub const MOVE: Depth = 100;

const INFINITE: Score = 31_000;
const WIN: Score = 30_000;
/// From here up, a win against every defence.
pub const PROVED: Score = 29_000;
/// From here up, a win against every defence that was tried.
pub const LIKELY: Score = 19_000;

/// A proved win that ends this many plies from the root.
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    reason = "a game has under 700 plies"
)]
pub const fn win_at(ply: usize) -> Score {
    WIN - ply as Score
}

/// The score of a node at which some legal moves were not tried. A loss there is not proved.
pub const fn without_proof_of_loss(score: Score) -> Score {
    if score <= -PROVED { score + PROVED - LIKELY } else { score }
}

/// Whether it says that a player wins, without proof.
pub const fn is_likely(score: Score) -> bool {
    LIKELY <= score.abs() && score.abs() < PROVED
}

/// Counts a result from a node `ply` deep instead of from the root, or back if `sign` is negative.
pub const fn rebased(score: Score, ply: usize, sign: Score) -> Score {
    if score.abs() < LIKELY { score } else { score + sign * score.signum() * (WIN - win_at(ply)) }
}

/// The scores that would change the result: above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self { alpha: -INFINITE, beta: INFINITE };

    /// Asks only whether a win is proved.
    pub const PROOF: Self = Self { alpha: PROVED - 1, beta: PROVED };

    /// Whether it asks only if one player's win is proved.
    pub const fn seeks_proof(self) -> bool {
        self.is_narrow() && (self.beta == PROVED || self.alpha == -PROVED)
    }

    pub const fn contains(self, score: Score) -> bool {
        self.alpha < score && score < self.beta
    }

    /// Whether it only asks if a score is above `alpha`.
    pub const fn is_narrow(self) -> bool {
        self.beta == self.alpha + 1
    }

    pub const fn narrowed(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }

    pub const fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Moves the edge that `score` fell beyond, to `margin` past it.
    pub const fn widened(self, score: Score, margin: Score) -> Self {
        let is_far = score.abs() + margin >= LIKELY;
        if score <= self.alpha {
            Self { alpha: if is_far { -INFINITE } else { score - margin }, ..self }
        } else {
            Self { beta: if is_far { INFINITE } else { score + margin }, ..self }
        }
    }
}
