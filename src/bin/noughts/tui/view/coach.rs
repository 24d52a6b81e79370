//! The sentence under the board.

use noughts::engine::{RatedMove, Reason, Value};
use ratatui::style::Style;

use super::theme::{ACCENT, BAD, FAINT, GOOD, PLAIN};
use crate::session::sentences::{VALUE_KEY, advice, mistake, prospect, review_summary};
use crate::tui::lesson::{Attempt, Lesson, Stage};
use crate::tui::play::{Hint, Play};

pub fn during_play(play: &Play) -> (String, Style) {
    let position = play.position();
    if let Some(refusal) = &play.notes.refusal {
        return (refusal.clone(), BAD);
    }
    if play.is_over() {
        let lines: Vec<String> = position.winning_lines().iter().map(ToString::to_string).collect();
        let result = match &lines[..] {
            [] => "The board is full.".to_owned(),
            lines => format!("{} made {}.", position.to_move().opponent(), lines.join(" and ")),
        };
        return (format!("{result} Press e to see what decided the game."), PLAIN);
    }
    let under_cursor = |rated: &&RatedMove| rated.cell() == play.cursor.cell;
    match (play.notes.hint, &play.notes.values) {
        (Hint::Given(hint), _) => (hint_sentence(play, hint), ACCENT),
        (Hint::Awaited, _) => ("Looking for a hint…".to_owned(), FAINT),
        (_, Some(values)) if play.shows_values => {
            let rated = values.moves().iter().find(under_cursor).copied();
            let about = rated.map_or("Point at a free cell for its reason.".to_owned(), advice);
            (format!("{about}\n{VALUE_KEY}"), PLAIN)
        }
        _ if play.shows_values && !play.is_computers_turn() => {
            ("Working out the values…".to_owned(), FAINT)
        }
        _ => match play.record.game.moves().last() {
            Some(cell) => (format!("{} played {cell}.", position.to_move().opponent()), PLAIN),
            None => (format!("Get {} in a row to win.", position.board().win()), PLAIN),
        },
    }
}

fn hint_sentence(play: &Play, hint: RatedMove) -> String {
    if hint.reason() == Reason::Unproved {
        return format!("Hint: {} looks best, but nothing is proved.", hint.cell());
    }
    let outlook = match hint.value() {
        Value::Unknown => "The result is unproved".to_owned(),
        value => format!("Outlook: {}", prospect(play.position().to_move(), value)),
    };
    format!("Hint: {}\n{outlook}.", advice(hint))
}

pub fn during_review(lesson: &Lesson) -> (String, Style) {
    let Some(moves) = &lesson.moves else {
        return ("Going through the game…".to_owned(), FAINT);
    };
    let Some(reviewed) = lesson.current() else {
        return (format!("The start of the game.\n{}", review_summary(moves)), PLAIN);
    };
    let (player, cell) = (reviewed.player(), reviewed.cell());
    let Some(Attempt { answer, stage, .. }) = lesson.attempt else {
        if !reviewed.is_mistake() {
            let (reason, summary) = (reviewed.reason(), review_summary(moves));
            return (format!("{player}'s move {cell} {reason}.\n{summary}"), PLAIN);
        }
        let offer = match reviewed.better() {
            Some(_) => "Press Enter to try it again.",
            None => "No better move was proved in time.",
        };
        return (format!("{player}'s move {cell} {}.\n{offer}", mistake(reviewed)), BAD);
    };
    let goal = if answer.value() == Value::Draw { "holds the draw" } else { "leads to a win" };
    match stage {
        Stage::Choosing => {
            (format!("{player} played {cell} here. Find a move that {goal}."), ACCENT)
        }
        Stage::Judging(cell) => (format!("Checking {cell}…"), FAINT),
        Stage::Right(cell) if cell == answer.cell() => (format!("Right: {}", advice(answer)), GOOD),
        Stage::Right(cell) => (format!("Right: {cell} {goal}."), GOOD),
        Stage::Wrong(cell, Value::Unknown) => (
            format!("{cell} is unproved either way. Try another, or press s for the answer."),
            PLAIN,
        ),
        Stage::Wrong(cell, reply) => {
            let result = prospect(player.opponent(), reply);
            (format!("After {cell}: {result}. Try another, or press s for the answer."), BAD)
        }
        Stage::Revealed => (format!("The answer: {}", advice(answer)), ACCENT),
    }
}
