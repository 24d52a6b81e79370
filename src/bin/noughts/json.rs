//! Writing JSON.

use std::io::{self, Write};

use serde::Serialize;

/// Writes one line. The standard lets DEL and the C1 controls through, but terminals obey them.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let escape = |c: char| {
        if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
    };
    writeln!(out, "{}", serde_json::to_string(value)?.chars().map(escape).collect::<String>())
}
