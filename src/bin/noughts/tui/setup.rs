//! The set-up screen: who plays, and on what.

use anyhow::Result;
use noughts::app::session::{ByMark, Identity, MAX_NAME, Origin, PRESETS, Player, Record, Seat};
use noughts::dialogue::printable;
use noughts::engine::Level;
use noughts::{Board, Mark, Rule};

use super::input::{Direction, Key, cycle};
use super::request::Request;
use crate::archive::{Archive, Opened, Wanted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Seat(Mark),
    Name(Mark),
    Board,
    Width,
    Height,
    Win,
    Rule,
    Origin,
    Start,
    Continue,
    Games,
    Standings,
}

pub struct Setup {
    pub players: ByMark<Player>,
    pub board: Board,
    pub origin: Origin,
    pub is_custom: bool,
    pub focus: Row,
    pub unfinished: Option<Opened>,
    /// People who have played before, looked up when a name gets the focus.
    known: Vec<String>,
    /// Whether the focused name is still as it was offered, so that typing replaces it.
    pub is_name_offered: bool,
    /// Until a key is pressed, it follows the latest saved game.
    follows_archive: bool,
}

impl Default for Setup {
    fn default() -> Self {
        let players =
            ByMark { x: Seat::Human, o: Seat::Computer(Level::Medium) }.map(Player::unnamed);
        Self { follows_archive: true, ..Self::like(&Record::new(Board::CLASSIC, players)) }
    }
}

impl Setup {
    pub fn like(record: &Record) -> Self {
        let (players, board) = (record.players.clone(), record.game.position().board());
        Self {
            players,
            board,
            origin: Origin::Top,
            is_custom: preset(board).is_none(),
            focus: Row::Seat(Mark::X),
            unfinished: None,
            known: Vec::new(),
            is_name_offered: true,
            follows_archive: false,
        }
    }

    pub fn load(&mut self, archive: &Archive, origin: Origin) -> Result<()> {
        if self.follows_archive
            && let Some(latest) = archive.latest(Wanted::Any)
        {
            *self = Self { follows_archive: true, ..Self::like(&latest.record) };
        }
        (self.unfinished, self.origin) = (archive.latest(Wanted::Unfinished), origin);
        if !self.rows().contains(&self.focus) {
            self.focus = Row::Start;
        }
        self.find_names(archive)
    }

    fn find_names(&mut self, archive: &Archive) -> Result<()> {
        if matches!(self.focus, Row::Name(_)) {
            let players = archive.standings()?.into_iter().map(|standing| standing.player);
            self.known = players
                .filter(|player| player.seat == Seat::Human)
                .map(|player| player.name)
                .collect();
        }
        Ok(())
    }

    /// The names used before that `mark` could take: those that start with what has been typed.
    pub fn offers(&self, mark: Mark) -> Vec<&str> {
        let typed =
            Identity::person(if self.is_name_offered { "" } else { &self.players[mark].name });
        let opponent = Identity::of(&self.players[mark.opponent()]);
        let fits = |name: &&str| {
            let person = Identity::person(name);
            person != opponent && person.key().starts_with(typed.key())
        };
        self.known.iter().map(String::as_str).filter(fits).collect()
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut rows = [Mark::X, Mark::O].map(|mark| [Row::Seat(mark), Row::Name(mark)]).concat();
        rows.push(Row::Board);
        rows.extend([Row::Width, Row::Height, Row::Win].into_iter().filter(|_| self.is_custom));
        rows.extend((self.board.win() == 5).then_some(Row::Rule));
        rows.extend((self.board != Board::CLASSIC).then_some(Row::Origin));
        rows.push(Row::Start);
        rows.extend(self.unfinished.is_some().then_some(Row::Continue));
        rows.extend([Row::Games, Row::Standings]);
        rows
    }

    /// Edits a name if one has the focus, and returns whether the key was used.
    pub fn type_name(&mut self, key: Key) -> bool {
        let Row::Name(mark) = self.focus else { return false };
        let name = &mut self.players[mark].name;
        if matches!(key, Key::Char(_)) && self.is_name_offered {
            name.clear();
        }
        match key {
            Key::Char(_) if name.chars().count() >= MAX_NAME => {}
            Key::Char(c) => name.push_str(&printable(&c.to_string())),
            Key::Backspace => drop(name.pop()),
            Key::Escape => self.focus = Row::Seat(mark),
            _ => return false,
        }
        self.is_name_offered = false;
        true
    }

    pub fn press(&mut self, key: Key, archive: &Archive) -> Result<Option<Request>> {
        let request = match (key, self.focus) {
            (Key::Char('c'), _) | (Key::Enter, Row::Continue) => {
                self.unfinished.clone().map(|game| Request::Play(game.into()))
            }
            (Key::Char('g'), _) | (Key::Enter, Row::Games) => Some(Request::Games(None)),
            (Key::Char('s'), _) | (Key::Enter, Row::Standings) => Some(Request::Standings),
            (Key::Escape, _) => Some(Request::Back),
            (Key::Enter, _) => {
                let tidy =
                    |player: Player| Player { name: player.name.trim().to_owned(), ..player };
                let record = Record::new(self.board, self.players.clone().map(tidy));
                Some(Request::Play(Box::new(record.into())))
            }
            (Key::Arrow(direction), focus) => {
                self.follows_archive = false;
                match direction {
                    Direction::Up => self.focus = cycle(&self.rows(), focus, -1),
                    Direction::Down => self.focus = cycle(&self.rows(), focus, 1),
                    Direction::Left => self.change(-1),
                    Direction::Right => self.change(1),
                }
                self.is_name_offered = true;
                self.find_names(archive)?;
                None
            }
            _ => None,
        };
        Ok(request)
    }

    /// Returns the key that a click on the row stands for.
    pub fn click(&mut self, row: usize) -> Option<Key> {
        let (rows, focus) = (self.rows(), self.focus);
        self.focus = *rows.get(row)?;
        Some(match self.focus {
            Row::Start | Row::Continue | Row::Games | Row::Standings => Key::Enter,
            // A first click on a name only steps onto it.
            Row::Name(mark) if self.focus != focus => {
                self.focus = Row::Seat(mark);
                Key::Arrow(Direction::Down)
            }
            _ => Key::Arrow(Direction::Right),
        })
    }

    fn change(&mut self, step: isize) {
        let (mut width, mut height, mut win) =
            (self.board.width(), self.board.height(), self.board.win());
        let mut rule = self.board.rule();
        match self.focus {
            Row::Seat(mark) => {
                let player = &mut self.players[mark];
                // A person's name does not pass to the computer.
                if player.seat == Seat::Human {
                    player.name.clear();
                }
                player.seat = cycle(&Seat::all().collect::<Vec<_>>(), player.seat, step);
            }
            Row::Name(mark) if !self.offers(mark).is_empty() => {
                let choices = [&[""][..], &self.offers(mark)].concat();
                let chosen = cycle(&choices, &self.players[mark].name, step).to_owned();
                self.players[mark].name = chosen;
            }
            Row::Board => {
                let choices: Vec<_> = PRESETS.into_iter().map(Some).chain([None]).collect();
                let chosen = cycle(&choices, preset(self.board).filter(|_| !self.is_custom), step);
                self.is_custom = chosen.is_none();
                (width, height, win) = chosen.unwrap_or((width, height, win));
            }
            Row::Rule => rule = cycle(Rule::ALL, rule, step),
            Row::Origin => self.origin = cycle(&[Origin::Top, Origin::Bottom], self.origin, step),
            Row::Width => width = width.saturating_add_signed(step),
            Row::Height => height = height.saturating_add_signed(step),
            Row::Win => win = win.saturating_add_signed(step),
            _ => {}
        }
        self.board = Board::new(width, height, win.min(width.max(height))).unwrap_or(self.board);
        self.board = self.board.with_rule(rule).unwrap_or(self.board);
    }
}

fn preset(board: Board) -> Option<(usize, usize, usize)> {
    Some((board.width(), board.height(), board.win())).filter(|size| PRESETS.contains(size))
}
