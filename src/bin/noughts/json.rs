//! Writing JSON.

use std::fmt::Display;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

/// A value that is written as the text that it displays.
#[derive(Clone, Copy, Debug)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Writes one line. The standard lets DEL and the C1 controls through, but terminals obey them.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let escape = |c: char| {
        if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
    };
    writeln!(out, "{}", serde_json::to_string(value)?.chars().map(escape).collect::<String>())
}
