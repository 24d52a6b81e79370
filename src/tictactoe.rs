//! The class of the numbered assignment.

use std::{fmt, io};

use crate::{Board, Mark, Outcome, Position};

/// How a [`TicTacToe`] game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The game goes on.
    Ongoing,
    /// The board is full, and nobody has won.
    Draw,
    /// X has won.
    Player1Win,
    /// O has won.
    Player2Win,
}

/// The 3x3 board of the numbered assignment. X moves first, and cells are 1 to 9 in reading order.
///
/// ```
/// use noughts::{Status, TicTacToe};
///
/// let mut game = TicTacToe::new();
/// for cell in [1, 4, 2, 5, 3] {
///     assert!(game.make_move(cell));
/// }
/// assert_eq!(game.status(), Status::Player1Win);
/// assert_eq!(game.to_string().lines().next(), Some(" X | X | X"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TicTacToe {
    position: Position,
}

impl TicTacToe {
    /// An empty board.
    #[must_use]
    pub fn new() -> Self {
        Self::on(Board::CLASSIC)
    }

    /// The numbered dialogue also plays on larger boards.
    pub(crate) fn on(board: Board) -> Self {
        Self { position: Position::new(board, Mark::X) }
    }

    pub(crate) const fn position(&self) -> &Position {
        &self.position
    }

    /// Empties the board and gives X the move.
    pub fn reset(&mut self) {
        *self = Self::on(self.position.board());
    }

    /// Whether the game goes on, and if not, how it ended.
    #[must_use]
    pub const fn status(&self) -> Status {
        match self.position.outcome() {
            None => Status::Ongoing,
            Some(Outcome::Draw) => Status::Draw,
            Some(Outcome::Win(Mark::X)) => Status::Player1Win,
            Some(Outcome::Win(Mark::O)) => Status::Player2Win,
        }
    }

    /// The symbol of the player who moves first: `X`.
    #[must_use]
    pub const fn player1(&self) -> char {
        Mark::X.symbol()
    }

    /// The symbol of the player who moves second: `O`.
    #[must_use]
    pub const fn player2(&self) -> char {
        Mark::O.symbol()
    }

    /// The symbol of the player whose turn it is.
    #[must_use]
    pub const fn next_to_move(&self) -> char {
        self.position.to_move().symbol()
    }

    /// Marks a cell, 1 to 9, for the player whose turn it is.
    ///
    /// Returns false, with nothing changed, for any other number, for a taken cell, and after the
    /// end of the game.
    pub fn make_move(&mut self, cell: i32) -> bool {
        let number = usize::try_from(cell).ok();
        number
            .and_then(|number| self.position.board().cell(number))
            .is_some_and(|cell| self.position.play(cell).is_ok())
    }

    /// Writes how to play, ending in a newline.
    ///
    /// # Errors
    /// Writing failed.
    pub fn display_instructions(&self, out: &mut (impl io::Write + ?Sized)) -> io::Result<()> {
        let board = self.position.board();
        writeln!(out, "This is the game of Tic Tac Toe.")?;
        writeln!(out, "X moves first. Each player chooses their")?;
        writeln!(out, "move by selecting the cell they want to place")?;
        writeln!(out, "their mark in. The cells are numbered as follows:")?;
        let width = board.area().to_string().len() + 2;
        for number in 1..=board.area() {
            let end = if number % board.width() == 0 { "\n" } else { "" };
            write!(out, "{number:width$}{end}")?;
        }
        if board != Board::CLASSIC {
            writeln!(out, "A column letter and a row number, like b2, work too.")?;
            writeln!(out, "{}", board.goal())?;
        }
        Ok(())
    }
}

impl Default for TicTacToe {
    fn default() -> Self {
        Self::new()
    }
}

/// The board in five lines, with no trailing spaces and no last newline.
impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position.board();
        // On a larger board nobody could find a cell without labels.
        let labelled = board != Board::CLASSIC;
        let margin = if labelled { "   " } else { "" };
        if labelled {
            let letters: Vec<String> = board.row(0).map(|cell| cell.letter().into()).collect();
            writeln!(f, "{margin} {}", letters.join("   "))?;
        }
        for row in 0..board.height() {
            if row > 0 {
                writeln!(f, "\n{margin}{}", "-".repeat(4 * board.width() - 1))?;
            }
            if labelled {
                write!(f, "{:2} ", row + 1)?;
            }
            let mut line = String::new();
            for cell in board.row(row) {
                line.push_str(if cell.column() == 0 { " " } else { " | " });
                line.push(self.position.mark_at(cell).map_or(' ', Mark::symbol));
            }
            f.write_str(line.trim_end())?;
        }
        Ok(())
    }
}
