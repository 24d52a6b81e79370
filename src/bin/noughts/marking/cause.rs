//! Says in a beginner's words what kind of fault a failure shows.

use super::compare::{Difference, Failure};
use super::program::Ending;

/// What a line of output is for, judged loosely so that a misspelt line keeps its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    End,
    Blank,
    Row,
    Rule,
    NamePrompt,
    MovePrompt,
    AgainPrompt,
    Win,
    Draw,
    Error,
    Text,
}

impl Role {
    fn of(line: &[u8]) -> Self {
        let text = String::from_utf8_lossy(line).to_lowercase();
        let starts = |start: &str| text.trim_start().starts_with(start);
        match text.trim() {
            _ if line.is_empty() => Self::End,
            "" => Self::Blank,
            _ if starts("enter move") || text.contains("s move:") => Self::MovePrompt,
            _ if starts("enter player") => Self::NamePrompt,
            _ if starts("play again") => Self::AgainPrompt,
            _ if starts("error") || starts("invalid") => Self::Error,
            _ if text.contains('|') => Self::Row,
            _ if starts("--") => Self::Rule,
            _ if text.contains("draw") || text.contains(" tie") => Self::Draw,
            _ if text.contains(" won") || text.contains(" win") => Self::Win,
            _ => Self::Text,
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::End => "the end of the output",
            Self::Blank => "a blank line",
            Self::Row => "a row of the board",
            Self::Rule => "the rule between rows",
            Self::NamePrompt => "the prompt for a name",
            Self::MovePrompt => "the prompt for a move",
            Self::AgainPrompt => "the prompt to play again",
            Self::Win => "the winner's message",
            Self::Draw => "the draw message",
            Self::Error => "an error message",
            Self::Text => "a line of text",
        }
    }
}

/// Failures with the same cause are reported together.
pub fn cause(failure: &Failure) -> String {
    let Some(difference) = &failure.difference else {
        return match failure.ending {
            Ending::Exited(_) => "the output is right, but the program ends with an error",
            Ending::TimedOut(_) => "the output is right, but the program does not end",
            Ending::Flooded => "the output is right, but the program floods standard error",
        }
        .to_owned();
    };
    let (expected, actual) = (Role::of(&difference.expected), Role::of(&difference.actual));
    let due = expected.name();
    match (expected, actual, failure.ending) {
        (_, _, Ending::Exited(_)) if failure.was_cut_short() => "the program crashes".to_owned(),
        (_, _, Ending::TimedOut(_)) if failure.was_cut_short() => "the program hangs".to_owned(),
        (_, _, Ending::Exited(_)) if failure.printed_nothing => {
            "the program ends before it prints anything".to_owned()
        }

        (_, Role::End, ending) if !ending.is_success() => {
            format!("the program crashes where {due} is due")
        }
        (_, Role::End, _) => format!("the output stops where {due} is due"),
        (Role::Win, Role::MovePrompt, _) => "a win is missed, and the game goes on".to_owned(),
        (Role::Win, Role::Draw, _) => "a win is called a draw".to_owned(),
        (Role::Draw, Role::Win, _) => "a draw is called a win".to_owned(),
        (Role::Draw, Role::MovePrompt, _) => "the game goes on with a full board".to_owned(),
        (Role::MovePrompt, Role::Win, _) => "a win is announced, but nobody has a line".to_owned(),
        (Role::MovePrompt, Role::Draw, _) => {
            "a draw is announced before the board is full".to_owned()
        }
        (Role::End, _, _) => "more is printed after the end".to_owned(),
        _ if expected == actual => format!("{due} {}", slip(expected, difference)),
        _ => format!("{} is printed where {due} is due", actual.name()),
    }
}

/// How a line with the right role is wrong.
fn slip(role: Role, difference: &Difference) -> &'static str {
    let expected = String::from_utf8_lossy(&difference.expected);
    let actual = String::from_utf8_lossy(&difference.actual);
    let same_after = |change: fn(&str) -> String| change(&expected) == change(&actual);
    if same_after(|line| line.replace('\r', "")) {
        "has another system's line end"
    } else if same_after(|line| line.replace(['\r', '\n'], "")) {
        if actual.ends_with('\n') { "must not end in a newline" } else { "lacks its newline" }
    } else if same_after(|line| line.trim_end().to_owned()) {
        "has the wrong spaces at its end"
    } else if same_after(str::to_lowercase) {
        "has a letter in the wrong case"
    } else if !actual.is_ascii() {
        "has a character that is not plain ASCII"
    } else if role == Role::Row
        && same_after(|line| line.replace(['X', 'O'], " ").trim_end().to_owned())
    {
        "has the wrong marks"
    } else {
        "is wrong"
    }
}
