//! The key help: a bar that is always there, and a page behind `?`.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

use super::grid::small;
use super::theme::{ACCENT, FAINT, STRONG};
use crate::tui::app::Screen;
use crate::tui::input::Key;
use crate::tui::lesson::{Attempt, Stage};
use crate::tui::setup::Row;

/// A key as it is shown, and what it does.
type Entry = (&'static str, &'static str);

const GAP: usize = 2;

fn entries(screen: &Screen) -> Vec<Entry> {
    let mut entries = match screen {
        Screen::Setup(setup) if matches!(setup.focus, Row::Name(_)) => {
            return vec![("↑↓", "choose"), ("Enter", "start"), ("Esc", "done"), ("Ctrl-C", "quit")];
        }
        Screen::Setup(setup) => {
            let mut entries = vec![("↑↓", "choose"), ("←→", "change")];
            entries.extend((setup.focus != Row::Continue).then_some(("Enter", "start")));
            entries.extend(setup.unfinished.is_some().then_some(("c", "continue")));
            entries
        }
        Screen::Play(play) if play.is_over() => {
            vec![("a", "rematch"), ("e", "review"), ("u", "undo"), ("n", "new game")]
        }
        Screen::Play(play) if play.is_paused() => {
            vec![("Enter", "go on"), ("u", "undo"), ("r", "redo"), ("v", "values")]
        }
        Screen::Play(_) => {
            vec![
                ("←↑↓→", "move"),
                ("Enter", "play"),
                ("u", "undo"),
                ("r", "redo"),
                ("i", "hint"),
                ("v", "values"),
                ("n", "new"),
            ]
        }
        Screen::Review(_, lesson) => match lesson.attempt {
            Some(Attempt { stage: Stage::Right(_), .. }) => {
                vec![("m", "next mistake"), ("Esc", "back")]
            }
            Some(_) => {
                vec![("←↑↓→", "move"), ("Enter", "play"), ("s", "show answer"), ("Esc", "back")]
            }
            None => {
                let mistake = lesson.current().and_then(noughts::engine::ReviewedMove::better);
                let mut entries = vec![("←→", "step"), ("m", "next mistake")];
                entries.extend(mistake.map(|_| ("Enter", "try again")));
                entries.push(("Esc", "back"));
                entries
            }
        },
    };
    entries.extend([("?", "help"), ("q", "quit")]);
    entries
}

/// The entries of the bar, centred in as many rows at the bottom of `area` as they need.
pub fn bar(screen: &Screen, area: Rect) -> Vec<(Entry, Rect)> {
    let width = |&(key, action): &Entry| key.chars().count() + 1 + action.len();
    let row_width =
        |row: &[Entry]| small(row.iter().map(|entry| width(entry) + GAP).sum::<usize>() - GAP);
    let entries = entries(screen);
    let rows = if row_width(&entries) <= area.width { 1 } else { 2 };
    let mut placed = Vec::new();
    for (y, row) in
        (area.bottom() - rows..).zip(entries.chunks(entries.len().div_ceil(rows.into())))
    {
        let mut x = area.width.saturating_sub(row_width(row)) / 2;
        for &entry in row {
            placed.push((entry, Rect::new(x, y, small(width(&entry)), 1)));
            x += small(width(&entry) + GAP);
        }
    }
    placed
}

pub fn draw_bar(bar: &[(Entry, Rect)], buffer: &mut Buffer) {
    for &((key, action), area) in bar {
        Line::from(vec![Span::styled(key, STRONG), " ".into(), Span::styled(action, FAINT)])
            .render(area, buffer);
    }
}

/// The key that a click on an entry stands for.
pub fn key_of((key, _): Entry) -> Option<Key> {
    match key {
        "Enter" => Some(Key::Enter),
        "Esc" => Some(Key::Escape),
        _ => key.parse().ok().map(Key::Char),
    }
}

const HELP: [Entry; 12] = [
    ("Arrows, hjkl", "move the cursor"),
    ("Enter, Space", "play there, or click a cell"),
    ("1 to 9", "play that cell on 3x3"),
    ("u, r", "undo, redo"),
    ("i", "a hint, with its reason"),
    ("v", "show each free cell's value"),
    ("a", "rematch, changing who starts"),
    ("e", "review a finished game"),
    ("m", "in a review, the next mistake"),
    ("s", "in a review, show the answer"),
    ("n", "set up a new game"),
    ("q", "quit; every move is saved"),
];

pub fn draw_help(room: Rect, buffer: &mut Buffer) {
    let line = |(key, action): Entry| {
        Line::from(vec![Span::styled(format!("{key:14}"), STRONG), action.into()])
    };
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(ACCENT)
        .padding(Padding::new(2, 2, 1, 1))
        .title(" Keys ")
        .title_bottom(Line::from(" any key closes this ").right_aligned());
    let area = room.centered(Constraint::Length(50), Constraint::Length(small(HELP.len()) + 4));
    Clear.render(area, buffer);
    Paragraph::new(HELP.map(line).to_vec()).block(block).render(area, buffer);
}
