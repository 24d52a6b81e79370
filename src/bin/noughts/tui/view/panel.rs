//! The panel beside the board: the state of play, the score and the moves.

use noughts::{Game, Mark, Outcome};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::theme::{self, BAD, FAINT, GOOD, PLAIN, STRONG};
use crate::tui::lesson::Lesson;
use crate::tui::play::Play;

pub const WIDTH: u16 = 24;

pub fn draw(play: &Play, lesson: Option<&Lesson>, area: Rect, buffer: &mut Buffer) {
    let game = &play.record.game;
    let mut lines = vec![headline(play, lesson), Line::default()];
    let score = play.score();
    for mark in [Mark::X, Mark::O] {
        let symbol = Span::styled(format!("{mark} "), theme::mark(mark));
        lines.push(tally(symbol, &play.title(mark), score.wins[mark as usize], PLAIN));
    }
    lines.extend([tally(Span::raw("  "), "Draws", score.draws, FAINT), Line::default()]);
    lines.push(Line::styled(if game.moves().is_empty() { "" } else { "Moves" }, FAINT));

    let current = lesson.map_or(game.moves().len(), |lesson| lesson.step);
    let room = usize::from(area.height).saturating_sub(lines.len());
    let rows = game.moves().len().div_ceil(2);
    let first = (current.div_ceil(2) + room / 2).min(rows).saturating_sub(room);
    lines.extend((first..rows).take(room).map(|row| move_row(game, lesson, row, current)));
    Text::from(lines).render(area, buffer);
}

fn headline(play: &Play, lesson: Option<&Lesson>) -> Line<'static> {
    let mover = play.position().to_move();
    let (text, style) = match (lesson, play.position().outcome()) {
        (Some(lesson), _) => {
            (format!("Review: move {} of {}", lesson.step, lesson.game.moves().len()), STRONG)
        }
        (_, Some(Outcome::Win(winner))) => (format!(" {winner} wins "), GOOD.reversed()),
        (_, Some(Outcome::Draw)) => (" It is a draw ".to_owned(), STRONG.reversed()),
        _ if play.is_paused() => (format!("{mover} to move: paused"), theme::mark(mover)),
        _ if play.is_computers_turn() => (format!("{mover} is thinking…"), theme::mark(mover)),
        _ => (format!("{mover} to move"), theme::mark(mover)),
    };
    Span::styled(text, style).into()
}

fn tally(symbol: Span<'static>, name: &str, count: u32, style: Style) -> Line<'static> {
    let room = usize::from(WIDTH) - 5;
    let name = shorten(name, room);
    let gap = " ".repeat(room.saturating_sub(name.width()));
    Line::from(vec![symbol, Span::styled(format!("{name}{gap}{count:3}"), style)])
}

/// At most `room` columns of `text`.
pub fn shorten(text: &str, room: usize) -> String {
    let mut kept: String = text.chars().take(4 * room).collect();
    if kept.len() < text.len() || kept.width() > room {
        while kept.width() >= room && kept.pop().is_some() {}
        kept.push('…');
    }
    kept
}

/// Two moves, each with its number. A question mark follows a mistake.
fn move_row(game: &Game, lesson: Option<&Lesson>, row: usize, current: usize) -> Line<'static> {
    let reviewed = lesson.and_then(|lesson| lesson.moves.as_deref()).unwrap_or_default();
    let entries =
        game.moves().iter().enumerate().skip(2 * row).take(2).flat_map(|(index, &cell)| {
            let style = game.position().mark_at(cell).map_or(PLAIN, theme::mark).not_bold();
            let style = if index + 1 == current { style.reversed() } else { style };
            let is_mistake =
                reviewed.get(index).is_some_and(noughts::engine::ReviewedMove::is_mistake);
            [
                Span::styled(format!("{:3}", index + 1), FAINT),
                Span::raw(" "),
                Span::styled(format!(" {cell:3} "), style),
                Span::styled(if is_mistake { "? " } else { "  " }, BAD),
            ]
        });
    entries.collect()
}
