//! The sentence under the board.

use noughts::Cell;
use noughts::engine::{RatedMove, Reason, Value};

use super::command::Command;
use super::lesson::{Attempt, Lesson, Stage};
use super::play::{Hint, Play};
use super::record::Verdict;
use super::sentences::{Tone, VALUE_KEY, Voice, mistake, review_summary};
use crate::text::capitalised;

/// How a player gives a command on some screen, like "press e".
pub type Gesture = fn(Command) -> String;

pub fn during_play(play: &Play, pointed: Option<Cell>, how: Gesture) -> (String, Tone) {
    let (position, voice) = (play.position(), play.voice());
    let waiter = voice.who(position.to_move().opponent());
    if let Some(refusal) = &play.notes.refusal {
        return (refusal.clone(), Tone::Bad);
    }
    if play.is_over() {
        let lines: Vec<String> =
            position.winning_lines().into_iter().map(|line| voice.notation.line(line)).collect();
        let result = match (play.record.verdict, &lines[..]) {
            (Some(Verdict::ResignedBy(loser)), _) => format!("{} resigned.", voice.who(loser)),
            (Some(Verdict::Declared(_)), _) => "The record gives this result.".to_owned(),
            (None, []) => "The board is full.".to_owned(),
            (None, lines) => format!("{waiter} made {}.", lines.join(" and ")),
        };
        let review = capitalised(&how(Command::Review));
        return (format!("{result} {review} to see what decided the game."), Tone::Plain);
    }
    let is_pointed_at = |rated: &&RatedMove| Some(rated.cell()) == pointed;
    match (play.notes.hint, &play.notes.values) {
        (Hint::Given(hint), _) => (hint_sentence(play, hint), Tone::Advice),
        (Hint::Awaited, _) => ("Looking for a hint…".to_owned(), Tone::Waiting),
        (_, Some(values)) if play.shows_values => {
            let rated = values.moves().iter().find(is_pointed_at).copied();
            let about = rated.map_or("Point at a free cell for its reason.".to_owned(), |rated| {
                voice.advice(rated)
            });
            (format!("{about}\n{VALUE_KEY}"), Tone::Plain)
        }
        _ if play.shows_values && !play.is_computers_turn() => {
            ("Working out the values…".to_owned(), Tone::Waiting)
        }
        _ => match play.record.game.moves().last() {
            Some(&cell) => (format!("{waiter} played {}.", voice.cell(cell)), Tone::Plain),
            None => (format!("Get {} in a row to win.", position.board().win()), Tone::Plain),
        },
    }
}

fn hint_sentence(play: &Play, hint: RatedMove) -> String {
    let voice = play.voice();
    if hint.reason() == Reason::Unproved {
        return format!("Hint: {} looks best, but nothing is proved.", voice.cell(hint.cell()));
    }
    let outlook = match hint.value() {
        Value::Unknown => "The result is unproved".to_owned(),
        value => format!("Outlook: {}", voice.prospect(play.position().to_move(), value)),
    };
    format!("Hint: {}\n{outlook}.", voice.advice(hint))
}

pub fn during_review(lesson: &Lesson, voice: &Voice, how: Gesture) -> (String, Tone) {
    let Some(moves) = &lesson.moves else {
        return ("Going through the game…".to_owned(), Tone::Waiting);
    };
    let Some(reviewed) = lesson.current() else {
        return (format!("The start of the game.\n{}", review_summary(moves)), Tone::Plain);
    };
    let (player, cell) = (voice.who(reviewed.player()), voice.cell(reviewed.cell()));
    let Some(Attempt { answer, stage }) = lesson.attempt else {
        if !reviewed.is_mistake() {
            let (reason, summary) = (voice.reason(reviewed.reason()), review_summary(moves));
            return (format!("{player}'s move {cell} {reason}.\n{summary}"), Tone::Plain);
        }
        let offer = match reviewed.better() {
            Some(_) => format!("{} to try it again.", capitalised(&how(Command::Retry))),
            None => "No better move was proved in time.".to_owned(),
        };
        return (format!("{player}'s move {cell} {}.\n{offer}", mistake(reviewed)), Tone::Bad);
    };
    let goal = if answer.value() == Value::Draw { "holds the draw" } else { "leads to a win" };
    let go_on = format!("Try another, or {} for the answer.", how(Command::ShowAnswer));
    match stage {
        Stage::Choosing => {
            (format!("{player} played {cell} here. Find a move that {goal}."), Tone::Advice)
        }
        Stage::Judging(cell) => (format!("Checking {}…", voice.cell(cell)), Tone::Waiting),
        Stage::Right(cell) if cell == answer.cell() => {
            (format!("Right: {}", voice.advice(answer)), Tone::Good)
        }
        Stage::Right(cell) => (format!("Right: {} {goal}.", voice.cell(cell)), Tone::Good),
        Stage::Wrong(cell, Value::Unknown) => {
            (format!("{} is unproved either way. {go_on}", voice.cell(cell)), Tone::Plain)
        }
        Stage::Wrong(cell, reply) => {
            let result = voice.prospect(reviewed.player().opponent(), reply);
            (format!("After {}: {result}. {go_on}", voice.cell(cell)), Tone::Bad)
        }
        Stage::Revealed => (format!("The answer: {}", voice.advice(answer)), Tone::Advice),
    }
}
