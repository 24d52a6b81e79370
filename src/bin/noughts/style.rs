//! The styles of text on a terminal.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Styled text without its styles.
pub fn plain(styled: &impl Display) -> String {
    anstream::adapter::strip_str(&styled.to_string()).to_string()
}
