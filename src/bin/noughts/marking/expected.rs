//! The right output for a case, taken from the real dialogue.

use std::cell::RefCell;
use std::io::{self, Read, Write};

use noughts::dialogue::{Error, Named, Numbered};

use super::case::{Assignment, Case, LINE_END};

/// A line of output, or the part of one before a read.
#[derive(Clone, Debug)]
pub struct Piece {
    pub text: String,
    /// How many lines of input had been read when it was written.
    pub lines_read: usize,
}

pub fn pieces(case: &Case) -> Result<Vec<Piece>, Error> {
    let replies = RefCell::new(vec![Vec::new()]);
    let (input, out) = (Typist { case, replies: &replies }, &mut Recorder(&replies));
    match case.assignment {
        Assignment::Named => Named::new().run(input, out)?,
        Assignment::Numbered => Numbered::new().run(input, out)?,
    }
    let mut pieces = Vec::new();
    for (lines_read, reply) in replies.take().iter().enumerate() {
        for line in String::from_utf8_lossy(reply).split_inclusive('\n') {
            pieces.push(Piece { text: line.replace('\n', LINE_END), lines_read });
        }
    }
    Ok(pieces)
}

/// What was written before the first read, and then after each.
type Replies = RefCell<Vec<Vec<u8>>>;

/// Gives one line a read, as a terminal does.
struct Typist<'a> {
    case: &'a Case,
    replies: &'a Replies,
}

impl Read for Typist<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut replies = self.replies.borrow_mut();
        let Some(step) = self.case.steps.get(replies.len() - 1) else {
            return Ok(0);
        };
        replies.push(Vec::new());
        format!("{}\n", step.line).as_bytes().read(buffer)
    }
}

struct Recorder<'a>(&'a Replies);

impl Write for Recorder<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().last_mut().map_or(Ok(0), |reply| reply.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
