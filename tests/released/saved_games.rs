//! Files that releases wrote, which must open whole.

use std::fs;

use serde_json::{Value, json};

use crate::support::{command, run};

#[test]
fn every_format_opens_whole() {
    for (name, heading, moves) in [
        (
            "format-1/finished",
            "X: Player, O: Computer (expert)\n3x3, win 3: O wins",
            "a1 b2 b1 c1 c3 a3",
        ),
        ("format-1/unfinished", "X: Zoë [5\\目], O: Player\n6x5, win 4: not played", "c3 d3 c2"),
        (
            "format-1/five-in-a-row",
            "X: Computer (easy), O: Player\n15x15, win 5: not",
            "g8 h8 f6 i8 g7",
        ),
        ("format-2/finished", "X: Player, O: Player\n3x3, win 3: X wins.", "a1 a2 b1 b2 c1"),
        ("format-2/resigned", "X: Player, O: Player\n3x3, win 3: O wins by resignation", "b2 a1"),
    ] {
        let path = format!("{}/tests/fixtures/{name}.sgf", env!("CARGO_MANIFEST_DIR"));
        let review = |options| run(command(options).args(["--time", "0.01", &path]));
        let ran = review("review");
        assert!(ran.out.starts_with(heading) && ran.err.is_empty(), "{name}: {ran:?}");

        let object: Value = serde_json::from_str(&review("review --json").out).unwrap();
        let played = object["moves"].as_array().unwrap().iter();
        let played: Vec<_> = played.map(|one| json!([one["player"], one["cell"]])).collect();
        let expected = ["X", "O"].into_iter().cycle().zip(moves.split(' '));
        assert_eq!(played, expected.map(|one| json!(one)).collect::<Vec<_>>(), "{name}");
    }
}

#[test]
fn every_format_counts_in_the_standings() {
    let data = tempfile::tempdir().unwrap();
    fs::create_dir(data.path().join("noughts")).unwrap();
    for format in ["format-1", "format-2"] {
        let fixtures = format!("{}/tests/fixtures/{format}", env!("CARGO_MANIFEST_DIR"));
        for file in fs::read_dir(fixtures).unwrap().map(Result::unwrap) {
            let name = format!("noughts/{format}-{}", file.file_name().display());
            fs::copy(file.path(), data.path().join(name)).unwrap();
        }
    }
    let print = |args| run(command(args).env("XDG_DATA_HOME", data.path()));
    let (games, standings) = (print("games"), print("standings --json").out);
    assert!(games.err.is_empty() && games.out.contains("Zoë [5\\目]"), "{games:?}");
    assert!(standings.contains(r#""name":"Computer (expert)","seat":"expert","games":1,"won":1"#));
}
