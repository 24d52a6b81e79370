use std::io::{self, Write};

use crate::engine::{Computer, Engine, Limits};
use crate::{Board, Cell, Mark, Position};

/// Departures from an assignment. With the defaults, a dialogue is exactly its assignment.
#[derive(Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) echo: bool,
    pub(super) board: Board,
    /// For X and for O.
    computers: [Option<(Computer, Limits)>; 2],
    engine: Engine,
}

impl Options {
    /// Prints each line read at the point where a terminal would show it.
    pub fn echo(mut self, echo: bool) -> Self {
        self.echo = echo;
        self
    }

    /// Plays on another board, drawn with labels on its rows and columns.
    pub fn board(mut self, board: Board) -> Self {
        self.board = board;
        self
    }

    /// Lets a computer play `mark`, within `limits` for each move.
    pub fn computer(mut self, mark: Mark, computer: Computer, limits: Limits) -> Self {
        self.computers[mark as usize] = Some((computer, limits));
        self
    }

    pub(super) const fn is_computer(&self, mark: Mark) -> bool {
        self.computers[mark as usize].is_some()
    }

    /// The computer's move if it has the turn, after `out` has shown the board that it faces.
    pub(super) fn computer_move(
        &mut self,
        position: &Position,
        out: &mut impl Write,
    ) -> io::Result<Option<Cell>> {
        let Some((computer, limits)) = &mut self.computers[position.to_move() as usize] else {
            return Ok(None);
        };
        out.flush()?;
        Ok(self.engine.choose(computer, position, limits))
    }
}
