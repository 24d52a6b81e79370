use std::collections::VecDeque;
use std::io::{self, Read, Write};

use super::console::{Console, printable};
use super::{Error, Options};
use crate::{Board, Cell, Mark, MoveError, Outcome, Position};

/// How a [`Named`] game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameState {
    /// Player O has won.
    OWon,
    /// Player X has won.
    XWon,
    /// The grid is full, and nobody has won.
    Draw,
    /// The game goes on.
    Ongoing,
}

/// The named assignment: one game between named players. O moves first, by row and column.
#[derive(Debug)]
pub struct Named {
    player_o_name: String,
    player_x_name: String,
    position: Position,
    options: Options,
}

impl Named {
    /// An empty grid, with no names yet.
    #[must_use]
    pub fn new() -> Self {
        Self::with_options(Options::default())
    }

    /// A game that departs from the assignment as `options` say.
    #[must_use]
    pub fn with_options(options: Options) -> Self {
        Self {
            player_o_name: String::new(),
            player_x_name: String::new(),
            position: Position::new(options.board, Mark::O),
            options,
        }
    }

    /// Player O's name.
    #[must_use]
    pub fn player_o_name(&self) -> &str {
        &self.player_o_name
    }

    /// Player X's name.
    #[must_use]
    pub fn player_x_name(&self) -> &str {
        &self.player_x_name
    }

    /// Sets player O's name.
    pub fn set_player_o_name(&mut self, name: impl Into<String>) {
        self.player_o_name = name.into();
    }

    /// Sets player X's name.
    pub fn set_player_x_name(&mut self, name: impl Into<String>) {
        self.player_x_name = name.into();
    }

    /// Marks a cell for the player whose turn it is. Row 0, column 0 is top left.
    ///
    /// # Errors
    /// The game is over, or the cell is off the grid or taken. Nothing changes then.
    pub fn make_move(&mut self, row: usize, column: usize) -> Result<(), MoveError> {
        let cell = Cell::new(column, row).ok_or(MoveError::OffBoard)?;
        self.position.play(cell)
    }

    /// Whether the game goes on, and if not, how it ended.
    #[must_use]
    pub const fn game_state(&self) -> GameState {
        match self.position.outcome() {
            Some(Outcome::Win(Mark::O)) => GameState::OWon,
            Some(Outcome::Win(Mark::X)) => GameState::XWon,
            Some(Outcome::Draw) => GameState::Draw,
            None => GameState::Ongoing,
        }
    }

    /// Writes the grid, ending in a newline.
    ///
    /// # Errors
    /// Writing failed.
    pub fn print_grid(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let board = self.position.board();
        // On a larger grid nobody could find a cell without labels.
        let labelled = board != Board::CLASSIC;
        let margin = if labelled { "   " } else { "" };
        let width = if board.width() > 10 { 2 } else { 1 };
        if labelled {
            let columns = (0..board.width()).map(|column| format!("{column:width$}"));
            writeln!(out, "{margin}{}", columns.collect::<Vec<_>>().join(" "))?;
        }
        let rule = "-".repeat((width + 1) * board.width() - 1);
        for row in 0..board.height() {
            if row > 0 {
                writeln!(out, "{margin}{rule}")?;
            }
            if labelled {
                write!(out, "{row:2} ")?;
            }
            for cell in board.row(row) {
                let bar = if cell.column() == 0 { "" } else { "|" };
                let symbol = self.position.mark_at(cell).map_or(' ', Mark::symbol);
                write!(out, "{bar}{symbol:>width$}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// Asks for the names and plays one game from an empty grid.
    ///
    /// # Errors
    /// The input ended mid-game or had a line over 64 KiB, or a stream failed. A bad move is no
    /// error: it gets its message, and the player is asked again.
    pub fn run(&mut self, input: impl Read, out: &mut (impl Write + ?Sized)) -> Result<(), Error> {
        let mut console = Console::new(input, out, self.options.echo);
        let board = self.options.board;
        self.position = Position::new(board, Mark::O);

        writeln!(console.out, "Welcome to Tic Tac Toe!")?;
        if board != Board::CLASSIC {
            writeln!(console.out, "{} A move is a row, then a column.", board.goal())?;
        }
        writeln!(console.out)?;
        self.set_player_o_name(self.ask_name(&mut console, Mark::O)?);
        self.set_player_x_name(self.ask_name(&mut console, Mark::X)?);
        self.print_grid(&mut console.out)?;

        let mut numbers = Numbers::default();
        let result = loop {
            match self.game_state() {
                GameState::Ongoing => self.take_turn(&mut console, &mut numbers)?,
                GameState::OWon => break format!("{} won!", self.player_o_name()),
                GameState::XWon => break format!("{} won!", self.player_x_name()),
                GameState::Draw => break "It was a draw!".to_owned(),
            }
        };
        writeln!(console.out, "Game over. {result}")?;
        Ok(console.out.flush()?)
    }

    fn ask_name(
        &self,
        console: &mut Console<impl Read, impl Write>,
        mark: Mark,
    ) -> Result<String, Error> {
        if self.options.is_computer(mark) {
            return Ok(format!("Computer {mark}"));
        }
        writeln!(console.out, "Enter Player {mark}'s name:")?;
        loop {
            match printable(&console.needed_line()?).trim() {
                "" => {}
                name => return Ok(name.to_owned()),
            }
        }
    }

    /// Prompts once, and prints either the new grid or what was wrong with the move.
    fn take_turn(
        &mut self,
        console: &mut Console<impl Read, impl Write>,
        numbers: &mut Numbers,
    ) -> Result<(), Error> {
        let name = match self.position.to_move() {
            Mark::O => self.player_o_name(),
            Mark::X => self.player_x_name(),
        };
        writeln!(console.out, "{name}'s move:")?;
        let chosen = match self.options.computer_move(&self.position, &mut console.out)? {
            Some(cell) => {
                writeln!(console.out, "{} {}", cell.row(), cell.column())?;
                Some((cell.row(), cell.column()))
            }
            None => numbers.next_move(console)?,
        };
        let complaint = match chosen.map(|(row, column)| self.make_move(row, column)) {
            Some(Ok(())) => return Ok(self.print_grid(&mut console.out)?),
            Some(Err(MoveError::Taken(_))) => "The cell has been occupied.".to_owned(),
            Some(Err(MoveError::Forbidden(foul))) => format!("Renju forbids X {foul}."),
            _ => {
                let board = self.position.board();
                let (rows, columns) = (range(board.height()), range(board.width()));
                format!("You must place at a cell within {rows} {columns}.")
            }
        };
        numbers.discard_line();
        Ok(writeln!(console.out, "Invalid move. {complaint}")?)
    }
}

impl Default for Named {
    fn default() -> Self {
        Self::new()
    }
}

/// The numbers below `count`, like `{0,1,2}`.
fn range(count: usize) -> String {
    let numbers: Vec<String> = (0..count).map(|number| number.to_string()).collect();
    format!("{{{}}}", numbers.join(","))
}

/// Reads integers across spaces and lines, like Java's `Scanner.nextInt`.
#[derive(Default)]
struct Numbers {
    /// The rest of the current line. `None` is a word that is no integer.
    words: VecDeque<Option<i32>>,
}

impl Numbers {
    /// A row and a column, or `None` if either is negative or not a number.
    fn next_move(
        &mut self,
        console: &mut Console<impl Read, impl Write>,
    ) -> Result<Option<(usize, usize)>, Error> {
        let Some(row) = self.next(console)? else {
            return Ok(None);
        };
        let column = self.next(console)?;
        let index = |number: i32| usize::try_from(number).ok();
        Ok(index(row).zip(column.and_then(index)))
    }

    fn next(&mut self, console: &mut Console<impl Read, impl Write>) -> Result<Option<i32>, Error> {
        loop {
            if let Some(word) = self.words.pop_front() {
                return Ok(word);
            }
            let line = console.needed_line()?;
            let words = line.split(|c: char| c.is_whitespace() || matches!(c, ',' | '(' | ')'));
            let words = words.filter(|word| !word.is_empty());
            self.words.extend(words.map(|word| word.parse().ok()));
        }
    }

    fn discard_line(&mut self) {
        self.words.clear();
    }
}
