//! One game of a list of moves, as it is gathered word by word.

use anyhow::{Context, Result, bail};

use super::line::{Line, is_result, is_swap, names};
use super::{UNKNOWN, USUAL_SIDES};
use crate::app::formats::reading::{Choice, Reading, verdict};
use crate::app::session::{MARKS, Notation, Origin, Verdict};
use crate::app::text::{excerpt, parse_size};
use crate::{Board, Cell, Mark, Outcome, Rule};

const READ: [&str; 9] =
    ["Black", "White", "Result", "Rule", "Rules", "Variant", "Size", "BoardSize", "GameType"];
/// Prose that is longer than this is no heading of a game.
const MAX_HEADINGS: usize = 3;
/// Mail and editors wrap no line that is shorter.
const SHORTEST_WRAP: usize = 60;

/// In renju's opening procedures, X offers several fifth moves and O picks one. `PlayOK` lists the offers
/// with a pass of O's between them, and then the pick.
#[derive(Clone, Copy, Default)]
enum Fifths {
    #[default]
    None,
    /// Every move from the fifth on may yet turn out to be an offer.
    Offering {
        swaps_before: usize,
    },
    /// X has still to pass.
    JustPicked,
    Picked,
}

#[derive(Default)]
pub struct Entry<'a> {
    tags: Vec<(&'a str, &'a str)>,
    /// The lines of words before the moves.
    headings: Vec<&'a str>,
    moves: Vec<(Cell, &'a str)>,
    result: Option<Verdict>,
    has_ended: bool,
    /// Each of these takes a turn, so an odd number means that the players changed colours.
    swaps: usize,
    fifths: Fifths,
    /// The last line, if that was a move string.
    move_string: Option<&'a str>,
    /// How many lines held several moves and no number, and so could each have been a game.
    long_lines: usize,
}

impl<'a> Entry<'a> {
    pub const fn is_game(&self) -> bool {
        !self.moves.is_empty() || self.has_ended && !self.tags.is_empty()
    }

    /// Whether `line` begins another game.
    pub fn ends_before(&self, line: &Line) -> bool {
        if !line.tags.is_empty() {
            return !self.moves.is_empty() || self.has_ended;
        }
        let (Some(&(opening, _)), Some(first)) = (self.moves.first(), line.cells().next()) else {
            return false;
        };
        let is_next_string = line.is_move_string()
            && self.move_string.is_some_and(|last| {
                let is_taken = |cell| self.moves.iter().any(|played| played.0 == cell);
                last.len() < SHORTEST_WRAP || line.cells().any(is_taken)
            });
        let opens_alike =
            first == opening && line.cells().nth(1).is_some() && line.label().is_none();
        self.has_ended || line.label() == Some(1) || opens_alike || is_next_string
    }

    pub fn take_line(&mut self, line: &Line<'a>) -> Result<()> {
        self.tags.extend(line.tags.iter().take(100 - self.tags.len()));
        if self.moves.is_empty() && self.headings.len() < MAX_HEADINGS && line.is_heading() {
            self.headings.push(line.text);
            return Ok(());
        }
        self.move_string = line.is_move_string().then_some(line.text);
        self.long_lines += usize::from(line.label().is_none() && line.cells().nth(2).is_some());
        line.words().try_for_each(|word| self.take_word(word))
    }

    fn take_word(&mut self, word: &'a str) -> Result<()> {
        if is_result(word) {
            (self.result, self.has_ended) = (verdict(word), true);
            return Ok(());
        }
        for name in names(word) {
            match (name.parse::<Cell>(), self.moves.len()) {
                (Ok(cell), ..700) => self.take_move(cell, name),
                (Ok(_), _) => bail!("it has more moves than any board has cells"),
                _ if is_swap(name) => self.take_swap(),
                (Err(_), 0) => bail!(UNKNOWN),
                (Err(_), count) => {
                    bail!("\"{}\", after move {count}, is not a move", excerpt(name))
                }
            }
        }
        Ok(())
    }

    fn take_move(&mut self, cell: Cell, name: &'a str) {
        let offers = self.moves.get(4..).unwrap_or_default();
        self.fifths = match self.fifths {
            Fifths::None if self.moves.len() == 4 => Fifths::Offering { swaps_before: self.swaps },
            Fifths::Offering { swaps_before } if self.swaps == swaps_before + offers.len() => {
                self.fifths
            }
            Fifths::Offering { swaps_before }
                if offers.iter().any(|offer| offer.0 == cell) && self.swaps > 0 =>
            {
                self.moves.truncate(4);
                self.swaps = swaps_before;
                Fifths::JustPicked
            }
            Fifths::Offering { .. } | Fifths::None => Fifths::None,
            Fifths::JustPicked | Fifths::Picked => Fifths::Picked,
        };
        self.moves.push((cell, name));
    }

    const fn take_swap(&mut self) {
        match self.fifths {
            Fifths::JustPicked => self.fifths = Fifths::Picked,
            _ => self.swaps += 1,
        }
    }

    /// X's name and O's as they sat down: from the tags, or else from the last heading.
    fn players(&self, notes: &mut Vec<String>) -> [&'a str; 2] {
        let mut players = ["Black", "White"].map(|tag| self.tag(&[tag]).unwrap_or_default());
        for &heading in self.headings.iter().rev() {
            match Line::new(heading).players() {
                Some(both) if players == ["", ""] => {
                    notes.push(format!("\"{}\" is read as the names of X and O", excerpt(heading)));
                    players = both;
                }
                _ => notes.push(format!("the line \"{}\" is left out", excerpt(heading))),
            }
        }
        players
    }

    fn tag(&self, names: &[&str]) -> Option<&'a str> {
        let is_wanted =
            |tag: &&(&str, &str)| names.iter().any(|name| name.eq_ignore_ascii_case(tag.0));
        self.tags.iter().find(is_wanted).map(|tag| tag.1).filter(|&value| value != "?")
    }

    pub fn replay(&self, choice: Choice) -> Result<Reading> {
        let size =
            self.tag(&["Size", "BoardSize"]).or_else(|| self.tag(&["GameType"])?.split(',').nth(1));
        let size = size.and_then(|size| parse_size(size).ok());
        let cells = self.moves.iter().map(|(cell, _)| cell);
        let reach = cells.map(|cell| cell.column().max(cell.row())).max().unwrap_or(0);
        let usual = USUAL_SIDES.into_iter().find(|&side| side > reach).context(UNKNOWN)?;
        let (width, height) = size.unwrap_or((usual, usual));
        let has_fifths = matches!(self.fifths, Fifths::JustPicked | Fifths::Picked);
        let implied = if has_fifths { Rule::Renju.name() } else { "" };
        let words = self.tag(&["Rule", "Rules", "Variant"]).unwrap_or(implied);
        let mut reading = Reading::under(Board::new(width, height, 5)?, choice.rule, words)?;
        reading.notes.extend(
            size.is_none().then(|| format!("it names no size, so it is read as {usual}x{usual}")),
        );
        reading.origin = Origin::Bottom;
        reading.notes.push("its rows count from the bottom".to_owned());
        if has_fifths {
            let note = "X offered fifth moves, as in renju, and those that O refused are left out";
            reading.notes.push(note.to_owned());
        }
        if self.long_lines > 1 {
            reading.notes.push("its lines are read as one game".to_owned());
        }
        for &(cell, name) in &self.moves {
            reading.play(Some(Notation::FromBottom(height).turned(cell)), || excerpt(name))?;
        }
        // The tags and the result name the colours with which the players sat down.
        let has_swapped = self.swaps % 2 == 1;
        let seated = |mark: Mark| if has_swapped { mark.opponent() } else { mark };
        reading.notes.extend(has_swapped.then(|| "the players changed colours".to_owned()));
        for (mark, name) in MARKS.into_iter().zip(self.players(&mut reading.notes)) {
            reading.name(seated(mark), name);
        }
        let is_read = |name: &str| READ.iter().any(|known| known.eq_ignore_ascii_case(name));
        let unread =
            self.tags.iter().filter(|(name, value)| !is_read(name) && !["", "?"].contains(value));
        reading.pass_over(unread.map(|&(name, _)| name));
        let result =
            self.result.or_else(|| verdict(self.tag(&["Result"])?)).map(|result| match result {
                Verdict::Declared(Outcome::Win(winner)) => {
                    Verdict::Declared(Outcome::Win(seated(winner)))
                }
                other => other,
            });
        Ok(reading.conclude(result))
    }
}
