//! Files that releases wrote, which must open whole.

use serde_json::{Value, json};

use crate::support::{command, run};

#[test]
fn format_1_opens_whole() {
    for (name, heading, moves) in [
        ("finished", "X: Player, O: Computer (expert)\n3x3, win 3: O wins", "a1 b2 b1 c1 c3 a3"),
        ("unfinished", "X: Zoë [5\\目], O: Player\n6x5, win 4: not played", "c3 d3 c2"),
        ("five-in-a-row", "X: Computer (easy), O: Player\n15x15, win 5: not", "g8 h8 f6 i8 g7"),
    ] {
        let path = format!("{}/tests/fixtures/format-1/{name}.sgf", env!("CARGO_MANIFEST_DIR"));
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
