//! `noughts solve` and `noughts analyze`.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::Style;
use anyhow::Result;
use clap::Args;
use noughts::engine::{self, RatedMove, Reason, Value};
use noughts::{Board, Cell, Game, Mark, Position};
use serde::Serialize;

use super::options::{BoardArgs, LimitArgs};
use super::progress::watch;
use crate::exit::{Usage, warn};
use crate::json::{self, Text};
use crate::session::Voice;
use crate::session::sentences::{VALUE_KEY, value_code};
use crate::text::{BAD, BOLD, DIM, GOOD};

const DEFAULT_TIME: Duration = Duration::from_mins(1);

#[derive(Debug, Args)]
pub struct SolveArgs {
    /// The moves so far, X first: cells like b2 or 5, with spaces or commas, or run together
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl SolveArgs {
    fn position(&self) -> Result<Position, Usage> {
        let (board, moves) = (self.board.board()?, self.moves.join(" "));
        if board != Board::CLASSIC && looks_numbered(&moves) {
            warn("1 is read as the cell a1; a move's number needs a full stop, as in \"1. h8\"");
        }
        let game = Game::from_moves(board, &moves);
        Ok(game.map_err(|error| Usage(error.to_string()))?.position().clone())
    }
}

/// Whether the list has names of cells, and bare numbers that count up from a first 1.
fn looks_numbered(moves: &str) -> bool {
    let words = || moves.split([' ', ',', '\t', '\n']).filter(|word| !word.is_empty());
    let mut numbers = words().filter_map(|word| word.parse::<usize>().ok()).zip(1..);
    words().next() == Some("1")
        && words().any(|word| word.starts_with(char::is_alphabetic))
        && numbers.all(|(number, place)| number == place)
}

/// The keys that `solve` and `analyze` share, and then those of either.
#[derive(Serialize)]
struct PositionJson<T> {
    to_move: Text<Mark>,
    value: Text<Value>,
    plies: Option<usize>,
    best: Option<Text<Cell>>,
    #[serde(flatten)]
    rest: T,
}

impl<T> PositionJson<T> {
    fn new(position: &Position, value: Value, best: Option<Cell>, rest: T) -> Self {
        let (to_move, plies) = (Text(position.to_move()), value.plies());
        Self { to_move, value: Text(value), plies, best: best.map(Text), rest }
    }
}

#[derive(Serialize)]
struct SolveJson {
    nodes: u64,
}

#[derive(Serialize)]
struct AnalyzeJson {
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    cell: Text<Cell>,
    value: Text<Value>,
    plies: Option<usize>,
    reason: Text<Reason>,
}

pub fn solve(args: &SolveArgs) -> Result<()> {
    let position = args.position()?;
    let limits = args.limits.limits(DEFAULT_TIME);
    let solution = watch(limits, |limits| engine::solve(&position, limits))?;
    let (value, best) = (solution.value(), solution.best());
    let out = &mut anstream::stdout().lock();
    if args.json {
        let rest = SolveJson { nodes: solution.nodes() };
        return Ok(json::write_line(out, &PositionJson::new(&position, value, best, rest))?);
    }
    draw(out, &position, |cell| (Some(cell) == best).then(|| ("*".to_owned(), GOOD)))?;
    Ok(conclude(out, &position, value, best)?)
}

pub fn analyze(args: &SolveArgs) -> Result<()> {
    let position = args.position()?;
    let limits = args.limits.limits(DEFAULT_TIME);
    let analysis = watch(limits, |limits| engine::analyze(&position, limits))?;
    let (moves, best) = (analysis.moves(), analysis.best().map(|best| best.cell()));
    let out = &mut anstream::stdout().lock();
    if args.json {
        let entry = |rated: &RatedMove| MoveJson {
            cell: Text(rated.cell()),
            value: Text(rated.value()),
            plies: rated.value().plies(),
            reason: Text(rated.reason()),
        };
        let rest = AnalyzeJson { moves: moves.iter().map(entry).collect() };
        let object = PositionJson::new(&position, analysis.value(), best, rest);
        return Ok(json::write_line(out, &object)?);
    }
    draw(out, &position, |cell| {
        let value = moves.iter().find(|rated| rated.cell() == cell)?.value();
        let style = match value {
            Value::Win { .. } => GOOD,
            Value::Loss { .. } => BAD,
            Value::Draw | Value::Unknown => Style::new(),
        };
        Some((value_code(value), style))
    })?;
    conclude(out, &position, analysis.value(), best)?;
    if !moves.is_empty() {
        writeln!(out, "{DIM}{VALUE_KEY}{DIM:#}\n")?;
    }
    Ok(list_reasons(out, moves)?)
}

/// Draws the board, with `note` in the free cells that have one.
fn draw(
    out: &mut impl Write,
    position: &Position,
    note: impl Fn(Cell) -> Option<(String, Style)>,
) -> io::Result<()> {
    let board = position.board();
    let content = |cell| match position.mark_at(cell) {
        Some(mark) => (mark.to_string(), BOLD),
        None => note(cell).unwrap_or((".".to_owned(), DIM)),
    };
    let width = 1 + board.cells().map(|cell| content(cell).0.len()).fold(2, usize::max);
    write!(out, "  ")?;
    for cell in board.row(0) {
        write!(out, "{DIM}{:>width$}{DIM:#}", cell.letter())?;
    }
    for row in 0..board.height() {
        write!(out, "\n{DIM}{:2}{DIM:#}", row + 1)?;
        for (text, style) in board.row(row).map(content) {
            write!(out, "{style}{text:>width$}{style:#}")?;
        }
    }
    writeln!(out, "\n")
}

fn conclude(
    out: &mut impl Write,
    position: &Position,
    value: Value,
    best: Option<Cell>,
) -> io::Result<()> {
    let (mover, voice) = (position.to_move(), Voice::default());
    if let Some(result) = position.outcome() {
        writeln!(out, "The game is over: {}.", voice.outcome(result))?;
    }
    let Some(best) = best else { return Ok(()) };
    let kind = if value == Value::Unknown { "Suggested" } else { "Best" };
    writeln!(out, "{mover} to move: {}. {kind} move: {best}.", voice.prospect(mover, value))
}

/// Moves with the same reason share a line. Nothing is said of the unproved ones.
fn list_reasons(out: &mut impl Write, moves: &[RatedMove]) -> io::Result<()> {
    let (mut reasons, mut commonest) = (Vec::new(), None);
    for reason in moves.iter().map(RatedMove::reason) {
        if reason == Reason::Unproved || reasons.contains(&reason) {
            continue;
        }
        reasons.push(reason);
        let alike = moves.iter().filter(|rated| rated.reason() == reason);
        let cells: Vec<String> = alike.map(|rated| rated.cell().to_string()).collect();
        match &cells[..] {
            [cell] => writeln!(out, "{cell} {reason}.")?,
            _ if cells.len() > 16 && 2 * cells.len() > moves.len() => commonest = Some(reason),
            _ => writeln!(out, "Each of {} {reason}.", cells.join(" "))?,
        }
    }
    let is_all = moves.iter().all(|rated| Some(rated.reason()) == commonest);
    let any_unproved = moves.iter().any(|rated| rated.reason() == Reason::Unproved);
    let which = if is_all {
        "move"
    } else if any_unproved {
        "other proved move"
    } else {
        "other move"
    };
    commonest.map_or(Ok(()), |reason| writeln!(out, "Every {which} {reason}."))
}
