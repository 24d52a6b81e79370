//! Mid-tone colours, which read on light and dark backgrounds alike. None is the only sign of
//! anything, so the game also works without them.

use noughts::Mark;
use noughts::app::session::sentences::Tone;
use noughts::engine::Value;
use ratatui::style::{Color, Style};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().fg(Color::Indexed(244));
pub const GOOD: Style = Style::new().fg(Color::Indexed(35)).bold();
pub const BAD: Style = Style::new().fg(Color::Indexed(167)).bold();
pub const ACCENT: Style = Style::new().fg(Color::Indexed(166)).bold();

pub const fn mark(mark: Mark) -> Style {
    match mark {
        Mark::X => STRONG.fg(Color::Indexed(168)),
        Mark::O => STRONG.fg(Color::Indexed(32)),
    }
}

pub const fn value(value: Value) -> Style {
    match value {
        Value::Win { .. } => GOOD,
        Value::Draw => PLAIN,
        Value::Loss { .. } => BAD,
        Value::Unknown => FAINT,
    }
}

pub const fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Plain => PLAIN,
        Tone::Waiting => FAINT,
        Tone::Advice => ACCENT,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
    }
}
