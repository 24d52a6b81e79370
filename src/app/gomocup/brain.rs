//! The state of one match, and the reply to each line.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::clock::Clock;
use crate::app::text::excerpt;
use crate::engine::{Computer, Engine, Level, Limits, Monitor};
use crate::{Board, Cell, Mark, Position, Rule};

const OWN: Mark = Mark::X;
/// What the program takes beside the engine's tables.
const OVERHEAD_MIB: u64 = 8;

type Stones = Vec<(Cell, Mark)>;

/// Where the next line falls.
#[derive(Default)]
enum Reading {
    #[default]
    Command,
    /// Between BOARD and DONE: the stones so far, or the first fault among them.
    Board(Result<Stones>),
    /// After an unknown command, which has had its reply, and may go on with stones and DONE.
    Unknown,
}

pub struct Brain {
    board: Option<Board>,
    stones: Stones,
    reading: Reading,
    rule: i64,
    clock: Clock,
    limits: Limits,
    computer: Computer,
    engine: Engine,
}

impl Brain {
    pub fn new(monitor: Monitor, threads: usize) -> Self {
        Self {
            board: None,
            stones: Vec::new(),
            reading: Reading::Command,
            rule: 0,
            clock: Clock::default(),
            limits: Limits::default().threads(threads).monitor(monitor),
            computer: Computer::new(Level::Expert, 0),
            engine: Engine::new(),
        }
    }

    /// The reply to one line, if it has one. An error changes nothing.
    pub fn reply(&mut self, line: &str) -> Option<String> {
        self.obey(line).unwrap_or_else(|error| Some(format!("ERROR {error:#}")))
    }

    /// Takes the time that a reply took off the game's clock.
    pub fn spend(&mut self, time: Duration) {
        self.clock.spend(time);
    }

    fn obey(&mut self, line: &str) -> Result<Option<String>> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let command = word.to_ascii_uppercase();
        match std::mem::take(&mut self.reading) {
            Reading::Board(stones) if command == "DONE" => return self.answer(stones?),
            Reading::Board(stones) => {
                self.reading =
                    Reading::Board(stones.and_then(|stones| self.with_stone(stones, line)));
                return Ok(None);
            }
            Reading::Unknown if command == "DONE" => return Ok(None),
            Reading::Unknown if line.chars().all(|c| c.is_ascii_digit() || ",- \t".contains(c)) => {
                self.reading = Reading::Unknown;
                return Ok(None);
            }
            Reading::Unknown | Reading::Command => {}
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
                self.reading = Reading::Board(Ok(Vec::new()));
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
            _ => {
                self.reading = Reading::Unknown;
                Ok(Some(format!("UNKNOWN command {}", excerpt(word))))
            }
        }
    }

    fn start(&mut self, width: usize, height: usize) -> Result<Option<String>> {
        self.board = Some(Board::new(width, height, 5)?);
        self.stones.clear();
        self.clock.restart();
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
            ("timeout_turn", Some(ms)) => self.clock.set_turn(Duration::from_millis(ms)),
            ("timeout_match", Some(ms)) => self.clock.set_match(Duration::from_millis(ms)),
            ("time_left", Some(ms)) => self.clock.set_left(Duration::from_millis(ms)),
            ("thread_num", Some(threads)) => {
                self.limits =
                    self.limits.clone().threads(usize::try_from(threads).unwrap_or(usize::MAX));
            }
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
        let rule = match self.rule {
            0 => Rule::Freestyle,
            1 => Rule::Standard,
            // Some managers add the 1 for exactly five.
            4 | 5 => Rule::Renju,
            _ => bail!("only freestyle, standard and renju (INFO rule 0, 1 and 4) are played"),
        };
        // Renju binds the player who began, and the protocol says who that is only by the count.
        let is_second = 2 * stones.iter().filter(|stone| stone.1 == OWN).count() < stones.len();
        let real = |mark: Mark| if is_second { mark.opponent() } else { mark };
        let marks = stones.iter().map(|&(cell, mark)| (cell, real(mark)));
        let position = Position::with_marks(self.board()?.with_rule(rule)?, marks, real(OWN))?;
        let limits = self.limits.clone().time(self.clock.allowance());
        let cell = self.engine.choose(&mut self.computer, &position, &limits);
        let cell = cell.or_else(|| forfeit(&position)).context("the game is over")?;
        self.stones = stones;
        self.stones.push((cell, OWN));
        Ok(Some(format!("{},{}", cell.column(), cell.row())))
    }
}

/// A move for a player whose every free cell is forbidden. To us that game is over, but a manager
/// waits for a move, and judges it itself.
fn forfeit(position: &Position) -> Option<Cell> {
    if position.winning_lines().is_empty() { position.free_cells().next() } else { None }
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
