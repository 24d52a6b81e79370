//! Draws the set-up screen.

use noughts::app::session::Seat;
use noughts::app::text::{plural, shorten};
use noughts::engine::Level;
use noughts::{Mark, Rule};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::grid::small;
use super::theme::{self, ACCENT, FAINT, PLAIN, STRONG};
use crate::tui::setup::{Row, Setup};

const WIDTH: u16 = 42;
const LOGO: [&str; 3] =
    ["┏┓╻ ┏━┓ ╻ ╻ ┏━╸ ╻ ╻ ╺┳╸ ┏━┓", "┃┗┫ ┃ ┃ ┃ ┃ ┃╺┓ ┣━┫  ┃  ┗━┓", "╹ ╹ ┗━┛ ┗━┛ ┗━┛ ╹ ╹  ╹  ┗━┛"];
/// The logo and its gap, and the most rows and gaps that there can be.
const HEIGHT: u16 = 4 + 14 + 3;

fn whole(room: Rect) -> Rect {
    room.centered(Constraint::Length(WIDTH), Constraint::Length(HEIGHT))
}

fn has_logo(setup: &Setup, area: Rect) -> bool {
    usize::from(area.height) >= LOGO.len() + 1 + setup.rows().len() + 3
}

/// Where each of [`Setup::rows`] goes. The logo gives way where there is little room.
pub fn row_areas(setup: &Setup, room: Rect) -> Vec<Rect> {
    let area = whole(room);
    let is_cramped = area.height < small(setup.rows().len());
    let mut y = area.y + if has_logo(setup, area) { small(LOGO.len()) + 1 } else { 0 }
        - u16::from(is_cramped);
    let place = |row: Row| {
        let starts_group = matches!(row, Row::Seat(Mark::O) | Row::Board | Row::Start);
        y += 1 + u16::from(starts_group && area.height >= small(setup.rows().len()) + 3);
        Rect { y: y - 1, height: 1, ..area }
    };
    setup.rows().into_iter().map(place).collect()
}

pub fn draw(setup: &Setup, room: Rect, buffer: &mut Buffer) {
    let area = whole(room);
    for (y, line) in (area.y..).zip(LOGO).filter(|_| has_logo(setup, area)) {
        buffer.set_string(area.x + 2, y, line, theme::mark(Mark::O));
    }
    for (row, area) in setup.rows().into_iter().zip(row_areas(setup, room)) {
        row_line(setup, row).render(area, buffer);
    }
}

fn row_line(setup: &Setup, row: Row) -> Line<'static> {
    let is_focused = row == setup.focus;
    let style = if is_focused { ACCENT } else { PLAIN };
    let choice = |text: String| Span::styled(format!("‹ {text} ›"), style);
    let label = |text: &str| Span::styled(format!("{text:10}"), FAINT);
    let button = |text: &str| Span::styled(format!("[ {text} ]"), style.patch(STRONG));
    let (label, value) = match row {
        Row::Seat(mark) => {
            let seat = match setup.players[mark].seat {
                Seat::Human => "Human".to_owned(),
                level @ Seat::Computer(_) => format!("Computer: {level}"),
            };
            (Span::styled(format!("{mark} plays   "), theme::mark(mark)), choice(seat))
        }
        Row::Name(mark) => (
            label("  name"),
            match shorten(&setup.players[mark].name, 26) {
                name if is_focused && setup.is_name_offered && !name.is_empty() => {
                    let name = Span::styled(name, style.reversed());
                    return Line::from(vec![
                        Span::styled("▸ ", ACCENT),
                        label("  name"),
                        "  ".into(),
                        name,
                    ]);
                }
                name if is_focused => Span::styled(format!("  {name}▏"), style),
                name if name.is_empty() => Span::styled("  (optional)", FAINT),
                name => Span::raw(format!("  {name}")),
            },
        ),
        Row::Board if setup.is_custom => {
            (Span::styled("Board     ", STRONG), choice("Custom".to_owned()))
        }
        Row::Board => (
            Span::styled("Board     ", STRONG),
            choice(setup.board.with_rule(Rule::Freestyle).unwrap_or(setup.board).to_string()),
        ),
        Row::Width => (label("  columns"), choice(setup.board.width().to_string())),
        Row::Height => (label("  rows"), choice(setup.board.height().to_string())),
        Row::Win => (label("  to win"), choice(setup.board.win().to_string())),
        Row::Rule => (label("  rule"), choice(setup.board.rule().to_string())),
        Row::Origin => (label("  row 1"), choice(format!("at the {}", setup.origin.name()))),
        Row::Start => (button("Start"), Span::raw("")),
        Row::Games => (button("Games"), Span::raw("")),
        Row::Standings => (button("Standings"), Span::raw("")),
        Row::Continue => {
            let game = setup.unfinished.iter().map(|game| &game.record.game);
            let about = game.map(|game| {
                format!(" {}, {}", game.position().board(), plural(game.moves().len(), "move"))
            });
            (button("Continue"), Span::styled(about.collect::<String>(), FAINT))
        }
    };
    Line::from(vec![Span::styled(if is_focused { "▸ " } else { "  " }, ACCENT), label, value])
}

/// A few words on the row that has the focus.
pub fn explanation(setup: &Setup) -> String {
    let words = match setup.focus {
        Row::Seat(mark) => match setup.players[mark].seat {
            Seat::Human if mark == Mark::X => "X moves first. Press Enter to start.",
            Seat::Human => "Two people can share the keyboard.",
            Seat::Computer(Level::Easy) => "Easy looks one move ahead, and not always.",
            Seat::Computer(Level::Medium) => "Medium blocks and makes forks, but falls for yours.",
            Seat::Computer(Level::Hard) => "Hard sees forks coming, but not deeper traps.",
            Seat::Computer(_) => "Expert never loses on 3x3, and sets traps.",
        },
        Row::Name(mark) if !setup.offers(mark).is_empty() => {
            let names = shorten(&setup.offers(mark).join(", "), 46);
            return format!("Type a name, or pick one with ← and →:\n{names}");
        }
        Row::Name(_) => "Type a name, or leave it empty.",
        Row::Board | Row::Width | Row::Height | Row::Win => {
            "Rows, columns and diagonals all count."
        }
        Row::Rule => return setup.board.goal(),
        Row::Origin => "Clubs and their books count from the bottom.",
        Row::Start => "Every game is saved as you play.",
        Row::Continue => "Your latest unfinished game, with its players.",
        Row::Games => "Continue, review or delete a saved game.",
        Row::Standings => "Who is ahead, overall and head to head.",
    };
    words.to_owned()
}
