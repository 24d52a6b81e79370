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

fn names(reading: &Reading) -> [&str; 2] {
    [&reading.record.players.x.name, &reading.record.players.o.name]
}

#[test]
fn a_game_from_renju_offline_is_read_whole() {
    let text = "<?xml version=\"1.0\"?><games>
        <game><id>4</id><black>A &amp; B</black><white>1984</white><board>h8 h9 j6 --</board>
        <moves>h8 swap h9 j6 --</moves><rule>classic</rule><winner>draw</winner><alt5/></game>
        <game><id>9</id><black><![CDATA[Cy]]></black><white>Di</white><moves>h8 g9</moves>
        <rule>yamaguchi</rule><winner>black</winner><winby>resign</winby></game></games>";
    for (id, moves, players, verdict) in [
        (4, "h8h9j6", ["A & B", "1984"], Verdict::Declared(Outcome::Draw)),
        (9, "h8g9", ["Cy", "Di"], Verdict::ResignedBy(Mark::O)),
    ] {
        let reading = read_game(text, id).unwrap();
        assert_eq!((&*played(&reading), names(&reading)), (moves, players));
        assert_eq!((reading.record.verdict, &reading.notes[..]), (Some(verdict), &[][..]));
        assert_eq!(reading.record.game.position().board().rule(), Rule::Renju);
    }
    assert_eq!(played(&read("<game><moves><move>h8</move><move>i9</move></moves></game>")), "h8i9");
}

#[test]
fn xml_in_which_no_game_is_understood_is_refused() {
    for body in [
        "<html><p>h8 i9</p></html>",
        "<game/>",
        "<game><title>Chess</title><year>1475</year></game>",
        "<game><move x=\"7\" y=\"7\"/></game>",
        "<game><moves><stone>112</stone></moves></game>",
        "<game><moves>112 113</moves></game>",
    ] {
        let error = read_game(&format!("<?xml version=\"1.0\"?>{body}"), 1).unwrap_err();
        assert!(error.contains("holds no game"), "{body}: {error}");
    }
}
