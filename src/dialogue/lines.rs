//! Turns bytes into lines of text as they arrive, never waiting for more than the line in hand.

use std::mem;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::Error;
use crate::encoding::decode;

/// In code units, so that a line is as long in UTF-16 as in ASCII.
const MAX_LINE: usize = 64 * 1024;

#[derive(Debug, Default)]
pub(super) struct LineDecoder {
    pending: Vec<u8>,
    /// What a byte-order mark declared, if there was one.
    encoding: Option<&'static Encoding>,
    started: bool,
    /// A line ends at CR without waiting, so an LF that follows it must be dropped.
    after_cr: bool,
}

impl LineDecoder {
    /// Takes the next byte, and returns the line that it ends, if any.
    pub fn push(&mut self, byte: u8) -> Result<Option<String>, Error> {
        self.pending.push(byte);
        if !self.started
            && let Some((encoding, _)) = Encoding::for_bom(&self.pending)
        {
            self.encoding = Some(encoding);
            self.started = true;
            self.pending.clear();
            return Ok(None);
        }
        let Some((unit, width)) = self.last_unit() else {
            return Ok(None);
        };
        let (is_cr, is_lf) = (unit == u16::from(b'\r'), unit == u16::from(b'\n'));
        let after_cr = mem::replace(&mut self.after_cr, is_cr);
        if is_cr || is_lf {
            self.pending.truncate(self.pending.len() - width);
            Ok((is_cr || !after_cr).then(|| self.take_line()))
        } else if self.pending.len() > MAX_LINE * width {
            Err(Error::LineTooLong)
        } else {
            Ok(None)
        }
    }

    /// At the end of input, the last line if it had no line end.
    pub fn finish(&mut self) -> Option<String> {
        (!self.pending.is_empty()).then(|| self.take_line())
    }

    /// The code unit that the last byte completed, and its width in bytes.
    fn last_unit(&self) -> Option<(u16, usize)> {
        let from_bytes = match self.encoding {
            Some(encoding) if encoding == UTF_16LE => u16::from_le_bytes,
            Some(encoding) if encoding == UTF_16BE => u16::from_be_bytes,
            _ => return Some(((*self.pending.last()?).into(), 1)),
        };
        match self.pending.as_chunks() {
            ([.., pair], []) => Some((from_bytes(*pair), 2)),
            _ => None,
        }
    }

    fn take_line(&mut self) -> String {
        let line = match self.encoding {
            Some(encoding) => encoding.decode_without_bom_handling(&self.pending).0,
            None => decode(&self.pending),
        };
        let line = line.replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ");
        self.pending.clear();
        self.started = true;
        // Files joined with `cat` have a byte-order mark at each join.
        line.trim_start_matches('\u{feff}').to_owned()
    }
}
