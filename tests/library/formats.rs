//! Other programs' records, read without the binary.

use noughts::app::formats::{self, Choice, Reading, moves};
use noughts::app::session::{Origin, Verdict};
use noughts::{Mark, Outcome, Rule};

fn read_game(text: &str, number: usize) -> Result<Reading, String> {
    let choice = Choice { number: number.try_into().unwrap(), rule: None };
    formats::read(text.as_bytes(), choice).map_err(|error| format!("{error:#}"))
}

fn read(text: &str) -> Reading {
    read_game(text, 1).unwrap()
}

/// With row 1 at the bottom.
fn played(reading: &Reading) -> String {
    moves::write(&reading.record.game, Origin::Bottom).unwrap()
}

#[test]
fn gomocups_last_line_gives_the_result() {
    let won = |mark| Some(Outcome::Win(mark));
    for (last_line, result) in [
        ("1,Renju", won(Mark::X)),
        ("2, Freestyle20\r\n", won(Mark::O)),
        ("0,Fastgame", Some(Outcome::Draw)),
        ("", None),
    ] {
        let reading =
            read(&format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,7\nA\nB\n-1\n{last_line}"));
        assert_eq!(
            (reading.record.verdict, &*played(&reading)),
            (result.map(Verdict::Declared), "h8i7")
        );
    }
    assert_eq!(read("Piskvorky 15x15, 11:11, 0\n8,8\n2,9").record.result(), None);
}

fn says(reading: &Reading, part: &str) -> bool {
    reading.notes.iter().any(|note| note.contains(part))
}

#[test]
fn words_for_a_rule_that_leave_any_doubt_get_a_note() {
    for (words, rule, note) in [
        ("Gomoku, not renju", Rule::Freestyle, "is no known rule"),
        ("no more than five", Rule::Freestyle, "is no known rule"),
        ("Standard, not caro", Rule::Standard, "is read as standard"),
        ("non-renju (exact)", Rule::Standard, "is read as standard"),
        ("Renju, no swap", Rule::Renju, "is read as renju"),
        ("standard or renju", Rule::Renju, "is read as renju"),
        ("kein Renju", Rule::Renju, "is read as renju"),
    ] {
        for text in [format!("(;GM[4]SZ[15]RU[{words}])"), format!("[Rule \"{words}\"] h8")] {
            let reading = read(&text);
            assert_eq!(reading.record.game.position().board().rule(), rule, "{text}");
            assert!(says(&reading, note) && says(&reading, words), "{text}: {:?}", reading.notes);
        }
    }
}
