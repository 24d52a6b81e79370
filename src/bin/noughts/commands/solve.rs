//! `noughts solve` and `noughts analyze`.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::Style;
use anyhow::Result;
use clap::Args;
use noughts::engine::{self, Chance, Engine, RatedMove, Reason, Value};
use noughts::{Board, Cell, Game, Mark, Position};
use serde::Serialize;

use super::options::{BoardArgs, LimitArgs};
use super::progress::watch;
use crate::exit::{Usage, warn};
use crate::json::{self, Text};
use crate::session::sentences::{VALUE_KEY, value_code};
use crate::session::{Note, Voice, overlay};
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

/// What `solve` and `analyze` both find.
struct Conclusion<'a> {
    position: &'a Position,
    value: Value,
    chance: Chance,
    line: &'a [Cell],
}

impl Conclusion<'_> {
    fn to_json<T>(&self, rest: T) -> PositionJson<T> {
        PositionJson {
            to_move: Text(self.position.to_move()),
            value: Text(self.value),
            plies: self.value.plies(),
            best: self.line.first().copied().map(Text),
            chance: self.chance.get(),
            line: self.line.iter().copied().map(Text).collect(),
            rest,
        }
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let (mover, voice) = (self.position.to_move(), Voice::default());
        if let Some(result) = self.position.outcome() {
            writeln!(out, "The game is over: {}.", voice.outcome(result))?;
        }
        let Some(best) = self.line.first() else { return Ok(()) };
        let (prospect, line) =
            (voice.prospect(mover, self.value), voice.line(self.line, usize::MAX));
        if self.value == Value::Unknown {
            writeln!(out, "{mover} to move: {prospect}. Suggested move: {best}.")?;
            writeln!(out, "{}. Likely play: {line}", voice.standing(mover, self.value, self.chance))
        } else {
            writeln!(out, "{mover} to move: {prospect}. Best move: {best}.\nLine: {line}")
        }
    }
}

/// The keys that `solve` and `analyze` share, and then those of either.
#[derive(Serialize)]
struct PositionJson<T> {
    to_move: Text<Mark>,
    value: Text<Value>,
    plies: Option<usize>,
    best: Option<Text<Cell>>,
    chance: f64,
    line: Vec<Text<Cell>>,
    #[serde(flatten)]
    rest: T,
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
    chance: Option<f64>,
    reason: Text<Reason>,
    reason_code: String,
}

pub fn solve(args: &SolveArgs) -> Result<()> {
    let position = args.position()?;
    let limits = args.limits.limits(DEFAULT_TIME);
    let outlook = watch(limits, |limits| Engine::new().outlook(&position, limits))?;
    let (value, chance, line) = (outlook.value(), outlook.chance(), outlook.line());
    let conclusion = Conclusion { position: &position, value, chance, line };
    let out = &mut anstream::stdout().lock();
    if args.json {
        return Ok(json::write_line(
            out,
            &conclusion.to_json(SolveJson { nodes: outlook.nodes() }),
        )?);
    }
    draw(out, &position, |cell| (Some(&cell) == line.first()).then(|| ("*".to_owned(), GOOD)))?;
    Ok(conclusion.print(out)?)
}

pub fn analyze(args: &SolveArgs) -> Result<()> {
    let position = args.position()?;
    let limits = args.limits.limits(DEFAULT_TIME);
    let analysis = watch(limits, |limits| engine::analyze(&position, limits))?;
    let (value, chance, line) = (analysis.value(), analysis.chance(), analysis.line());
    let (conclusion, moves) =
        (Conclusion { position: &position, value, chance, line }, analysis.moves());
    let out = &mut anstream::stdout().lock();
    if args.json {
        let entry = |rated: &RatedMove| MoveJson {
            cell: Text(rated.cell()),
            value: Text(rated.value()),
            plies: rated.value().plies(),
            chance: rated.chance().map(Chance::get),
            reason: Text(rated.reason()),
            reason_code: rated.reason().code(),
        };
        let rest = AnalyzeJson { moves: moves.iter().map(entry).collect() };
        return Ok(json::write_line(out, &conclusion.to_json(rest))?);
    }
    let overlay = overlay::of_values(&analysis);
    draw(out, &position, |cell| {
        Some(match *overlay.get(&cell)? {
            Note::Proved(value @ Value::Win { .. }) => (value_code(value), GOOD),
            Note::Proved(value @ Value::Loss { .. }) => (value_code(value), BAD),
            Note::Proved(value) => (value_code(value), Style::new()),
            Note::Estimated { rank, .. } => (rank.to_string(), GOOD),
            _ => ("-".to_owned(), DIM),
        })
    })?;
    conclusion.print(out)?;
    if !analysis.estimated().is_empty() {
        writeln!(out, "{}", Voice::default().estimates(&analysis.estimated()))?;
    }
    if !moves.is_empty() {
        let rest =
            if overlay.values().any(|&note| note == Note::RuledOut) { ", - loses" } else { "" };
        writeln!(out, "{DIM}{VALUE_KEY}{rest}{DIM:#}\n")?;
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
