//! What a page offers for a new game.

use serde::Serialize;

use crate::Rule;
use crate::app::session::PRESETS;
use crate::app::text::capitalised;
use crate::engine::Level;

/// Each list holds pairs of a value and its label.
#[derive(Serialize)]
pub struct Choices {
    /// A value is like `6x5 4`: the size, and the winning length.
    boards: Vec<(String, String)>,
    levels: Vec<(&'static str, String)>,
    rules: Vec<(&'static str, String)>,
}

impl Default for Choices {
    fn default() -> Self {
        let board =
            |(width, height, win)| (format!("{width}x{height} {win}"), format!("{width}×{height}"));
        let rule = |&rule: &Rule| {
            let label = if rule == Rule::Standard { "exactly five" } else { rule.name() };
            (rule.name(), capitalised(label))
        };
        Self {
            boards: PRESETS.map(board).into(),
            levels: Level::ALL
                .iter()
                .map(|level| (level.name(), capitalised(level.name())))
                .collect(),
            rules: Rule::ALL.iter().map(rule).collect(),
        }
    }
}
