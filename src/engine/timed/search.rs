//! Alpha-beta search that looks deepest down the likeliest moves.
//!
//! A proved score stays proved on its way up the tree. A win needs only one move. A loss needs every
//! move, so it stands only where the opponent's threat left a complete list of them, or where all were
//! tried. That is costly, and is done only once a win has come to look likely.

use std::mem::take;

use super::board::{SearchBoard, Spot, Spots, key_of};
use super::eval::{Evaluator, Model};
use super::order::{Order, Pick, Picker};
use super::replay::Replay;
use super::score::{
    Depth, LIKELY, MOVE, PROVED, Score, Window, is_likely, win_at, without_proof_of_loss,
};
use super::signals::Signals;
use super::table::{Entry, TranspositionTable};
use super::threats::{Situation, candidates, defences, situation};
use super::vcf::{defences_to_run, vcf};
use crate::Rule;
use crate::engine::hash::mix;
use crate::engine::limits::Budget;

const MAX_PLY: usize = 120;
const CLOCK_INTERVAL: u64 = 64;
/// How far from the last depth's score the next is first looked for.
const ASPIRATION: Score = 70;
/// The moves tried in a quiet position before it is given up as likely lost, beside one a ply.
const LAST_HOPES: Depth = 24;
/// The same, before all the others are refuted for a proof.
const HOPES_IN_A_PROOF: Depth = 4;
/// A shallower move is not worth telling the other threads about.
const SHARED_DEPTH: Depth = MOVE;
/// What an answer to a threat costs, being nearly forced.
const ANSWER: Depth = 30;
/// What the block of a four gives back, of what the four cost.
const REFUND: Depth = 12;
/// How many hundredths of a reduction apply on the best line.
const BEST_LINE_SHARE: Depth = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub best: Spot,
    pub score: Score,
}

/// A node that has moves to try.
#[derive(Clone, Copy)]
struct Branch {
    depth: Depth,
    ply: usize,
    is_threatened: bool,
    /// Whether its moves are all that could save it.
    is_complete: bool,
}

impl Branch {
    /// The depth after a move.
    const fn left(self) -> Depth {
        self.depth - if self.is_threatened { ANSWER } else { MOVE }
    }
}

/// What is wanted of a search.
#[derive(Clone, Copy)]
pub struct Task {
    pub max_depth: Depth,
    /// How many of the best moves to score.
    pub count: usize,
    /// Moves to leave out.
    pub except: Spots,
}

impl Task {
    pub const BEST: Self = Self { max_depth: 100 * MOVE, count: 1, except: Spots::EMPTY };
}

/// What all the threads of a search work with.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub model: Model<'a>,
    pub table: &'a TranspositionTable,
    pub budget: &'a Budget,
    /// A seed that blurs every guess.
    pub noise: Option<u64>,
}

/// What one thread has found.
#[derive(Clone, Default)]
pub struct Progress {
    /// Best first. Each score holds for the best of the moves that are left.
    pub verdicts: Vec<Verdict>,
    /// The last that was searched.
    depth: Depth,
    /// The last at which a best move was found.
    decided_at: Depth,
    /// Whether more time would change nothing.
    is_final: bool,
}

impl Progress {
    /// Greater for the thread that knows more. At one depth, threads may have searched different moves.
    pub fn standing(&self) -> impl Ord + use<> {
        (self.is_final, self.decided_at, self.verdicts.first().map(|verdict| verdict.score))
    }
}

pub struct Search<'a, 'b> {
    pub board: &'a mut SearchBoard<'b>,
    evaluator: Evaluator<'a>,
    table: &'a TranspositionTable,
    budget: &'a Budget,
    noise: Option<u64>,
    signals: &'a Signals,
    task: Task,
    pub progress: Progress,
    order: Order<'a>,
    pub nodes: u64,
    is_stopped: bool,
    root: Option<Verdict>,
    /// The root's moves that are not in question.
    except: Spots,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        board: &'a mut SearchBoard<'b>,
        Means { model, table, budget, noise }: Means<'a>,
        signals: &'a Signals,
        task: Task,
    ) -> Self {
        Self {
            evaluator: Evaluator::new(board, model),
            board,
            table,
            budget,
            noise,
            signals,
            task,
            progress: Progress::default(),
            order: Order::new(&signals.history),
            nodes: 0,
            is_stopped: false,
            root: None,
            except: Spots::EMPTY,
        }
    }

    /// Searches one move deeper than before. Returns whether there is any point in going on.
    pub fn step(&mut self) -> bool {
        let (task, is_proved) = (self.task, |verdict: &Verdict| verdict.score.abs() >= PROVED);
        let settled = match situation(self.board) {
            Situation::Wins(best, plies) => Some(Verdict { best, score: win_at(plies) }),
            Situation::Loses(best) => Some(Verdict { best, score: -win_at(2) }),
            _ => None,
        };
        if let Some(verdict) = settled {
            self.progress.verdicts.extend((!task.except.contains(verdict.best)).then_some(verdict));
            return false;
        }
        let (mut verdicts, depth) = (take(&mut self.progress.verdicts), self.progress.depth + MOVE);
        self.except = task.except;
        for rank in 0..task.count {
            self.root = verdicts.get(rank).copied();
            if !self.root.as_ref().is_some_and(is_proved) {
                self.deepen(depth);
                self.seek_proof(depth);
            }
            let Some(verdict) = self.root else { break };
            verdicts.retain(|earlier| earlier.best != verdict.best);
            verdicts.insert(rank, verdict);
            self.except.toggle(verdict.best);
        }
        verdicts.truncate(task.count);
        let is_final =
            !self.is_stopped && (depth + MOVE > task.max_depth || verdicts.iter().all(is_proved));
        self.progress = Progress { verdicts, depth, is_final, ..self.progress };
        !self.is_stopped && !is_final
    }

    pub fn finish(self) -> Progress {
        self.budget.count(self.nodes % CLOCK_INTERVAL);
        self.progress
    }

    fn seek_proof(&mut self, depth: Depth) {
        let Some(likely) = self.root.filter(|root| is_likely(root.score) && !self.is_stopped)
        else {
            return;
        };
        self.visit(
            depth,
            0,
            if likely.score > 0 { Window::PROOF } else { Window::PROOF.flipped() },
        );
        // All else that it can find is a bound.
        self.root = self.root.filter(|root| root.score.abs() >= PROVED).or(Some(likely));
    }

    fn deepen(&mut self, depth: Depth) {
        let expected = self
            .root
            .map(|root| root.score)
            .filter(|score| score.abs() < LIKELY && depth > 3 * MOVE);
        let mut margin = ASPIRATION;
        let mut window = expected
            .map_or(Window::FULL, |score| Window { alpha: score - margin, beta: score + margin });
        loop {
            let score = self.visit(depth, 0, window);
            margin *= 2;
            if self.is_stopped || score >= PROVED || window.contains(score) || self.root.is_none() {
                return;
            }
            window = window.widened(score, margin);
        }
    }

    fn visit(&mut self, depth: Depth, ply: usize, window: Window) -> Score {
        self.nodes += 1;
        if self.nodes.is_multiple_of(CLOCK_INTERVAL) {
            self.budget.count(CLOCK_INTERVAL);
            self.is_stopped = self.budget.is_spent() || self.signals.is_over();
            // Growing takes a few hundredths of the time that filled the table.
            if self.table.is_crowded_by(self.nodes) && !self.budget.is_nearly_due() {
                self.table.grow();
            }
        }
        let is_threatened = match situation(self.board) {
            Situation::Wins(_, plies) => return win_at(ply + plies),
            Situation::Loses(_) => return -win_at(ply + 2),
            _ if ply >= MAX_PLY => return self.guess(),
            Situation::Block(best) if ply == 0 && self.except.contains(best) => return 0,
            Situation::Block(best) => {
                let score = self.after(best, depth + REFUND, ply, window);
                self.report(ply, Verdict { best, score });
                return score;
            }
            Situation::Threatened => true,
            Situation::Quiet => false,
        };
        let entry = self.table.get(self.board.key, ply);
        if ply > 0
            && let Some(score) = entry.and_then(|entry| entry.settles(depth, window))
        {
            return score;
        }
        let guess = self.guess();
        let guess = entry.map_or(guess, |entry| entry.corrected(guess));
        if depth <= 0 {
            return if guess >= window.beta || entry.is_some() {
                guess
            } else {
                vcf(self.board, ply).unwrap_or(guess)
            };
        }
        // Away from the best line, a guess far outside the window is taken at its word.
        let trusts_guess = window.is_narrow() && window.alpha.abs() < LIKELY;
        if trusts_guess && guess - surplus(depth, is_threatened) >= window.beta {
            return guess + (window.beta - guess) / 5;
        }
        if ply > 0
            && entry.is_none()
            && let Some(score) = vcf(self.board, ply)
        {
            return score;
        }
        if trusts_guess && guess + deficit(depth) < window.alpha {
            return guess;
        }
        let favourite =
            self.root.filter(|_| ply == 0).map(|root| root.best).or(entry.map(|entry| entry.best));
        let except = if ply == 0 { self.except } else { Spots::EMPTY };
        let spots = if is_threatened { defences(self.board) } else { candidates(self.board) };
        let branch = Branch { depth, ply, is_threatened, is_complete: is_threatened };
        let Some(mut verdict) = self.try_moves(branch, spots - except, favourite, window) else {
            return 0;
        };
        if window == Window::PROOF.flipped()
            && !is_threatened
            && is_likely(verdict.score)
            && let Some(spots) = self.last_defences(depth, ply)
        {
            let (branch, spots) =
                (Branch { is_complete: true, ..branch }, spots | Spots::of(verdict.best));
            let Some(complete) = self.try_moves(branch, spots - except, None, window) else {
                return 0;
            };
            verdict = complete;
        }
        if except.is_empty() {
            self.table.put(
                self.board.key,
                ply,
                Entry::new(verdict.best, verdict.score, depth, window),
            );
        }
        verdict.score
    }

    /// In a quiet position, moves outside which all are proved to lose. `None` if even a pass is not.
    fn last_defences(&mut self, depth: Depth, ply: usize) -> Option<Spots> {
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
        let zone = if self.board.rule == Rule::Renju {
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

    /// `None` if the board is full or the search was stopped.
    fn try_moves(
        &mut self,
        branch: Branch,
        spots: Spots,
        favourite: Option<Spot>,
        mut window: Window,
    ) -> Option<Verdict> {
        let (Branch { depth, ply, is_complete, .. }, left) = (branch, branch.left());
        let honest = |score| if is_complete { score } else { without_proof_of_loss(score) };
        let mut picker = self.order.open(spots, favourite);
        let mut found: Option<Verdict> = None;
        // Moves that another thread was searching. By the end, the table has their scores.
        let (mut deferred, mut is_listing) = (Vec::new(), true);
        loop {
            let next =
                is_listing.then(|| self.next_move(&mut picker, branch, found, window)).flatten();
            is_listing = next.is_some();
            let Some(pick @ Pick { spot, reduction }) = next.or_else(|| deferred.pop()) else {
                break;
            };
            let (key, is_shared) =
                (self.board.key ^ key_of(spot, self.board.mover), left - reduction >= SHARED_DEPTH);
            let score = match found {
                None => self.after(spot, left, ply, window),
                Some(_) if !is_shared => self.challenge(spot, left, reduction, ply, window),
                Some(_) if is_listing && self.signals.is_busy(key) => {
                    deferred.insert(0, pick);
                    continue;
                }
                Some(_) => {
                    self.signals.set_busy(key, true);
                    let score = self.challenge(spot, left, reduction, ply, window);
                    self.signals.set_busy(key, false);
                    score
                }
            };
            if self.is_stopped {
                break;
            }
            // Scores below the window are only bounds, and too rough to pick a move by.
            let best = found.filter(|_| score <= window.alpha).map_or(spot, |found| found.best);
            found =
                Some(Verdict { best, score: found.map_or(score, |found| found.score.max(score)) });
            if score > window.alpha {
                // Until every move is tried, a loss at the root is not proved.
                self.report(ply, Verdict { best, score: without_proof_of_loss(score) });
                if score >= window.beta || score >= PROVED {
                    break;
                }
                window.alpha = score;
            }
        }
        let refutation = found.filter(|found| found.score >= window.beta).map(|found| found.best);
        self.order.close(&picker, refutation, self.board.mover, depth);
        let verdict = found
            .filter(|_| !self.is_stopped)
            .map(|found| Verdict { score: honest(found.score), ..found })?;
        if verdict.score <= -PROVED && verdict.score < window.beta {
            self.report(ply, verdict);
        }
        Some(verdict)
    }

    /// `None` once the rest are not worth trying, after those that gave `found`.
    fn next_move(
        &mut self,
        picker: &mut Picker,
        branch: Branch,
        found: Option<Verdict>,
        window: Window,
    ) -> Option<Pick> {
        let mut pick = self.order.pick(picker, self.board, &mut self.evaluator, branch.depth)?;
        if !window.is_narrow() {
            pick.reduction = pick.reduction * BEST_LINE_SHARE / 100;
        }
        let is_proving = window == Window::PROOF.flipped();
        let hopes = if is_proving { HOPES_IN_A_PROOF } else { LAST_HOPES + branch.depth / MOVE };
        let is_enough = match found {
            Some(found) if found.score > -LIKELY => pick.reduction > branch.left() + MOVE,
            _ => !branch.is_complete && Depth::from(picker.tried) > hopes,
        };
        (!is_enough || branch.ply == 0 && !is_proving).then_some(pick)
    }

    /// Scores a move that is not expected to be best, as cheaply as its results allow.
    fn challenge(
        &mut self,
        spot: Spot,
        depth: Depth,
        reduction: Depth,
        ply: usize,
        window: Window,
    ) -> Score {
        self.play(spot);
        let mut reply = |depth, window: Window| -self.visit(depth, ply + 1, window.flipped());
        let mut score = reply(depth - reduction, window.narrowed());
        if score > window.alpha && score < PROVED && reduction > 0 {
            score = reply(depth, window.narrowed());
        }
        if window.contains(score) {
            score = reply(depth, window);
        }
        self.undo();
        score
    }

    /// The score of a move, for the player who makes it.
    fn after(&mut self, spot: Spot, depth: Depth, ply: usize, window: Window) -> Score {
        self.play(spot);
        let score = -self.visit(depth, ply + 1, window.flipped());
        self.undo();
        score
    }

    fn play(&mut self, spot: Spot) {
        self.board.play(spot);
        self.evaluator.on_play(self.board, spot);
    }

    fn undo(&mut self) {
        self.board.undo();
        self.evaluator.on_undo();
    }

    fn report(&mut self, ply: usize, verdict: Verdict) {
        if ply == 0 && !self.is_stopped {
            self.root = Some(verdict);
            self.progress.decided_at = self.progress.depth + MOVE;
        }
    }

    fn guess(&mut self) -> Score {
        let key = self.board.key;
        let blur = |seed| Score::from(mix(seed ^ key).to_le_bytes()[0].cast_signed()) / 2;
        self.evaluator.score(self.board) + self.noise.map_or(0, blur)
    }
}

/// A lead that `depth` more search is unlikely to take away.
const fn surplus(depth: Depth, is_threatened: bool) -> Score {
    135 * depth / MOVE + if is_threatened { 485 } else { 85 }
}

/// A shortfall that `depth` more search is unlikely to make up.
const fn deficit(depth: Depth) -> Score {
    300 + 160 * depth / MOVE * depth / MOVE
}
