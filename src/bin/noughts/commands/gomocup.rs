//! `noughts gomocup`: the engine, for match managers that speak Piskvork's Gomocup protocol.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use noughts::engine::{Computer, Engine, Level, Limits, Monitor};
use noughts::{Board, Cell, Mark, Position};

use crate::text::excerpt;

const MAX_LINE: u64 = 4096;
const OWN: Mark = Mark::X;
/// For the pipes and the manager, on top of the engine's own margin.
const LATENCY: Duration = Duration::from_millis(5);
/// How long after END the commands before it may still take. Managers wait about a second.
const GRACE: Duration = Duration::from_millis(500);
/// A move takes at most this fraction of what is left of the match.
const MOVES_TO_PLAN_FOR: u32 = 15;
/// What the program takes beside the engine's tables.
const OVERHEAD_MIB: u64 = 8;

/// Piskvork speaks this protocol only to programs with such a name, and gives them no arguments.
pub fn is_implied() -> bool {
    let mut args = env::args_os();
    let program = args.next().unwrap_or_default();
    let name = Path::new(&program).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with("pbrain-") && args.next().is_none()
}

pub fn serve() -> Result<()> {
    let mut brain = Brain::new();
    let (sender, lines) = mpsc::sync_channel(1024);
    let monitor = brain.monitor.clone();
    // Reading on another thread lets END cut a long think short.
    thread::Builder::new().spawn(move || {
        while let Some(line) = read_line(&mut io::stdin().lock()) {
            if line.eq_ignore_ascii_case("END") {
                drop(sender);
                thread::sleep(GRACE);
                return monitor.cancel();
            } else if sender.send(line).is_err() {
                return;
            }
        }
    })?;
    for line in lines {
        let reply = brain.obey(&line).unwrap_or_else(|error| Some(format!("ERROR {error:#}")));
        if let Some(reply) = reply {
            writeln!(io::stdout(), "{reply}")?;
        }
    }
    Ok(())
}

/// The next line, trimmed and cut to a length that no command reaches.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    if bytes.len() as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned())
}

type Stones = Vec<(Cell, Mark)>;

struct Brain {
    board: Option<Board>,
    stones: Stones,
    /// Between BOARD and DONE: the stones so far, or the first fault among them.
    incoming: Option<Result<Stones>>,
    rule: i64,
    turn_time: Duration,
    time_left: Option<Duration>,
    limits: Limits,
    monitor: Monitor,
    computer: Computer,
    engine: Engine,
}

impl Brain {
    fn new() -> Self {
        let monitor = Monitor::default();
        Self {
            board: None,
            stones: Vec::new(),
            incoming: None,
            rule: 0,
            turn_time: super::options::MOVE_TIME,
            time_left: None,
            limits: Limits::default().threads(1).monitor(monitor.clone()),
            monitor,
            computer: Computer::new(Level::Expert, 0),
            engine: Engine::new(),
        }
    }

    /// The reply to one line, if it has one. An error changes nothing.
    fn obey(&mut self, line: &str) -> Result<Option<String>> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let command = word.to_ascii_uppercase();
        if let Some(stones) = self.incoming.take() {
            if command == "DONE" {
                return self.answer(stones?);
            }
            self.incoming = Some(stones.and_then(|stones| self.with_stone(stones, line)));
            return Ok(None);
        }
        match command.as_str() {
            "" => Ok(None),
            "ABOUT" => {
                Ok(Some(format!("name=\"noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION"))))
            }
            "START" => numbers(rest).and_then(|[side]| self.start(side, side)),
            "RECTSTART" => numbers(rest).and_then(|[width, height]| self.start(width, height)),
            "RESTART" => self.board().and_then(|board| self.start(board.width(), board.height())),
            "BEGIN" => self.answer(self.stones.clone()),
            "TURN" => self.answer(
                [&self.stones[..], &[(self.cell(numbers(rest)?)?, OWN.opponent())]].concat(),
            ),
            "BOARD" => {
                self.incoming = Some(Ok(Vec::new()));
                Ok(None)
            }
            "TAKEBACK" => {
                let cell = self.cell(numbers(rest)?)?;
                let index = self
                    .stones
                    .iter()
                    .position(|stone| stone.0 == cell)
                    .context("there is no stone there")?;
                self.stones.remove(index);
                Ok(Some("OK".to_owned()))
            }
            "INFO" => {
                self.take_note(rest);
                Ok(None)
            }
            _ => Ok(Some(format!("UNKNOWN command {}", excerpt(word)))),
        }
    }

    fn start(&mut self, width: usize, height: usize) -> Result<Option<String>> {
        self.board = Some(Board::new(width, height, 5)?);
        self.stones.clear();
        Ok(Some("OK".to_owned()))
    }

    fn board(&self) -> Result<Board> {
        self.board.context("there is no board yet: send START first")
    }

    fn cell(&self, [x, y]: [usize; 2]) -> Result<Cell> {
        let board = self.board()?;
        Cell::new(x, y)
            .filter(|&cell| board.contains(cell))
            .with_context(|| format!("{x},{y} is off the board"))
    }

    fn with_stone(&self, mut stones: Stones, line: &str) -> Result<Stones> {
        if !line.is_empty() {
            let [x, y, owner] = numbers(line)?;
            let mark = match owner {
                1 => OWN,
                2 => OWN.opponent(),
                _ => bail!("a stone is 1 (own) or 2 (the opponent's), not {owner}"),
            };
            ensure!(stones.len() < self.board()?.area(), "there are more stones than cells");
            stones.push((self.cell([x, y])?, mark));
        }
        Ok(stones)
    }

    /// Managers do not listen after INFO, so a rule that we do not play is refused at the next move.
    fn take_note(&mut self, info: &str) {
        let (key, value) = info.trim().split_once(char::is_whitespace).unwrap_or_default();
        let value = value.trim().parse::<i64>().ok();
        let amount = value.map(|value| u64::try_from(value).unwrap_or(0));
        match (key.to_ascii_lowercase().as_str(), amount) {
            ("rule", _) => self.rule = value.unwrap_or(-1),
            ("timeout_turn", Some(ms)) => self.turn_time = Duration::from_millis(ms),
            ("timeout_match", Some(ms)) => {
                self.time_left = (ms > 0).then(|| Duration::from_millis(ms));
            }
            ("time_left", Some(ms)) => self.time_left = Some(Duration::from_millis(ms)),
            ("max_memory", Some(bytes)) => {
                let mib = if bytes == 0 {
                    512
                } else {
                    (bytes >> 20).saturating_sub(OVERHEAD_MIB).min(512)
                };
                self.limits = self.limits.clone().memory_mib(usize::try_from(mib).unwrap_or(0));
            }
            _ => {}
        }
    }

    /// Moves in the position with `stones`.
    fn answer(&mut self, stones: Stones) -> Result<Option<String>> {
        ensure!(self.rule == 0, "only the freestyle rule (INFO rule 0) is played");
        let position = Position::with_marks(self.board()?, stones.iter().copied(), OWN)?;
        let time = self
            .turn_time
            .min(self.time_left.map_or(Duration::MAX, |left| left / MOVES_TO_PLAN_FOR));
        let limits = self.limits.clone().time(time.saturating_sub(LATENCY));
        let cell = self
            .engine
            .choose(&mut self.computer, &position, &limits)
            .context("the game is over")?;
        self.time_left = self.time_left.map(|left| left.saturating_sub(time));
        self.stones = stones;
        self.stones.push((cell, OWN));
        Ok(Some(format!("{},{}", cell.column(), cell.row())))
    }
}

fn numbers<const N: usize>(text: &str) -> Result<[usize; N]> {
    let parsed: Option<Vec<usize>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let wanted =
        if N == 1 { "a number".to_owned() } else { format!("{N} numbers with commas between") };
    parsed
        .and_then(|all| all.try_into().ok())
        .with_context(|| format!("expected {wanted}, not \"{}\"", excerpt(text)))
}
