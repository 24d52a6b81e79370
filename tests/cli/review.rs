use std::fs;

use serde_json::Value;

use crate::support::{Ran, command, run};

const GAME: &str =
    "(;FF[4]GM[4]SZ[3]NK[3]PB[Zoë]\n;B[aa]C[a (comment\\]]\n(;W[ba];B[bb])\n(;W[bb]))\n";

fn review(bytes: impl AsRef<[u8]>, options: &str) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &bytes).unwrap();
    let ran = run(command(&format!("review {options}")).arg(file.path()));
    assert_eq!(fs::read(&file).unwrap(), bytes.as_ref());
    ran
}

#[test]
fn the_review_follows_the_main_line() {
    let text = review(GAME, "").out;
    assert!(
        text.contains("X: Zoë")
            && text.contains("This threw away the draw. Better: b2 is the only move")
    );
    let json: Value = serde_json::from_str(&review(GAME, "--json").out).unwrap();
    let mistake =
        ["cell", "player", "before", "after"].map(|key| json["moves"][1][key].as_str().unwrap());
    assert_eq!(
        (json["moves"].as_array().unwrap().len(), mistake),
        (3, ["b1", "O", "draw", "loss"])
    );
}

#[test]
fn files_from_other_programs_read_the_same() {
    let latin1 = |text: &str| text.chars().map(|c| u8::try_from(c).unwrap()).collect::<Vec<_>>();
    for bytes in [
        GAME.replace('\n', "\r\n").into(),
        GAME.replace('\n', "\r").into(),
        GAME.replace('\n', "\u{a0}").into(),
        format!("\u{feff}{GAME}").into(),
        format!("\u{feff}{GAME}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("Round 1 (the [final\n{GAME}-- sent by mail :)").into(),
        format!("Oh :(; never mind\n{GAME}I lost :(").into(),
        format!("{GAME}(;GM[4").into(),
        GAME.replace("Zoë", "Z\\\no\\\r\n\\\rë").into(),
        GAME.replace("PB[", "PlayerBlack [").into(),
        GAME.replace("FF[4]", "CA[ISO-8859-1]").into(),
        GAME.replace("FF[4]", &"C[]".repeat(5_000_000)).into(),
        latin1(GAME),
        latin1(&GAME.replace("FF[4]", "CA[UTF-8]")),
    ] {
        assert_eq!(review(bytes, "").out, review(GAME, "").out);
    }
}

#[test]
fn names_are_read_in_the_declared_encoding_unless_the_file_was_converted() {
    for (label, bytes, name) in [
        ("Shift_JIS", &b"\x8c\xdc\x96\xda"[..], "五目"),
        // These four bytes are valid UTF-8 too.
        ("GB2312", b"\xd0\xa1\xd2\xb6", "小叶"),
        ("CP936", b"\xd0\xa1\xd2\xb6", "小叶"),
        ("GB2312", "小叶".as_bytes(), "小叶"),
        ("UTF-8", b"a\\\\\nb", "a\\ b"),
    ] {
        let file = [b"(;GM[4]CA[", label.as_bytes(), b"]PB[", bytes, b"])"].concat();
        assert!(
            review(file, "--nodes 1").out.starts_with(&format!("X: {name},")),
            "{label}: {name}"
        );
    }
}

#[test]
fn a_collection_gives_its_first_game_unless_another_is_named() {
    let both = format!("{GAME}\n(;GM[4]SZ[4:3]NK[3];W[dc])");
    assert_eq!(review(&both, "").out, review(GAME, "").out);
    assert!(review(&both, "--game 2").out.contains("1 O d3"));
    assert!(review(&both, "--game 3").err.contains("holds 2 games"));
    assert!(review(format!("{GAME}(;GM[4"), "--game 2").err.contains("cut off"));
}

#[test]
fn a_bad_file_gets_an_error_that_names_the_cause() {
    let nested = format!("(;GM[4]{}{})", "(;".repeat(1000), ")".repeat(1000));
    for (text, cause) in [
        ("", "is empty"),
        ("Hello", "not an SGF file"),
        (&GAME[..30], "cut off"),
        ("(;GM[4];B[aa];W[aa])", "move 2, W[aa], is illegal: that cell is already taken"),
        ("(;GM[4];B[aa];B[bb])", "it is O's turn"),
        ("(;GM[4];B[pa])", "off the board"),
        ("(;GM[4];B[\x1b])", "B[\\x1b]"),
        ("(;GM[4];B[aa];AB[bb])", "changes the position with AB[bb] after move 1"),
        ("(;GM[4];B[aa];W[];B[bb])", "passes before move 2"),
        ("(;GM[4]QPR[hh])", "Gomoku Quest"),
        ("(;GM[4]RU[Caro])", "caro"),
        ("(;GM[4]NK[4]RU[renju])", "for five in a row"),
        ("(;GM[1]SZ[19];B[aa])", "another game, Go"),
        ("(;GM[3])", "another game, GM[3]"),
        ("(;GM[4]AP[noughts:99]RU[Renju])", "saved by a newer version"),
        ("(;GM[4]AP[noughts:2.0])", "saved by a newer version"),
        ("(;GM[4]SZ[999])", "not a board size"),
        ("(;GM[4]SZ[2])", "3 to 26"),
        ("(;GM[4]NK[x])", "NK[x]"),
        ("(;GM[4]é[])", "damaged"),
        (&nested, "1,000 deep"),
        (&format!("(;GM[4]{})", ";".repeat(1 << 20)), "more nodes"),
        (&format!("(;GM[4]PB{})", "[]".repeat(1 << 20)), "more values"),
        (&" ".repeat((16 << 20) + 1), "16 MiB"),
    ] {
        let ran = review(text, "");
        assert!(ran.code == 1 && ran.out.is_empty() && ran.err.contains(cause), "{cause}: {ran:?}");
    }
}

#[test]
fn control_codes_in_a_file_never_reach_the_terminal() {
    for options in ["", "--json"] {
        let out = review(GAME.replace("Zoë", "a\x1b[2J\u{9b}\x07b"), options).out;
        assert!(out.contains("a[2Jb"), "{out}");
    }
}
