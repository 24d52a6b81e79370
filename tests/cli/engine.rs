use serde_json::{Value, json};

use crate::support::noughts;

fn object(args: &str) -> Value {
    let ran = noughts(&format!("{args} --json"), "");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn solve_prints_the_value_and_a_best_move() {
    let solved = object("solve 1,2 B2a3");
    assert_eq!([&solved["to_move"], &solved["value"], &solved["best"]], ["X", "win", "c3"]);
    assert!(solved["nodes"].is_u64());
    assert_eq!(object("solve --board 4x3")["value"], "win");
    assert_eq!(object("solve --board 15 --time 0.05")["value"], "unknown");
    assert!(
        noughts("solve 1", "")
            .out
            .contains("O to move: a draw with best play. Best move: b2.\nLine: b2 ")
    );
}

#[test]
fn an_unfinished_solve_says_what_it_has_settled() {
    let out = noughts("solve --board 7 --win 5 --nodes 9000", "").out;
    let last = out.lines().last().unwrap();
    assert!(last.starts_with("No win by ") && last.ends_with(" of X's 49 moves."), "{out}");
    assert!(!noughts("solve --board 5 --win 4", "").out.contains("cannot win"));
}

#[test]
fn analyze_rates_every_move() {
    assert_eq!(object("analyze b2 b1")["plies"], 5);
    let moves = &object("analyze 1 2 5 7")["moves"];
    assert_eq!(moves.as_array().unwrap().len(), 5);
    let reason = "wins, with the line a1-c3";
    assert_eq!(
        moves[4],
        json!({"cell": "c3", "value": "win", "plies": 1, "chance": 1.0, "reason": reason, "reason_code": "wins"})
    );
    let text = noughts("analyze 1", "").out;
    assert!(text.starts_with("    a  b  c\n 1  X L3 L3\n 2 L3  D L3\n 3 L3 L3 L3\n"), "{text}");
    assert!(text.contains("b2 is the only move that holds the draw.") && !text.contains('\x1b'));
}

#[test]
fn a_finished_position_has_no_moves() {
    let solved = object("solve 1 4 2 5 3");
    assert_eq!((&solved["value"], &solved["best"]), (&json!("loss"), &Value::Null));
    assert_eq!(object("analyze 1 2 3 5 4 6 8 7 9")["moves"], json!([]));
    assert!(noughts("analyze 1 4 2 5 3", "").out.ends_with("The game is over: X wins.\n"));
}

#[test]
fn wrong_arguments_are_named_with_status_2() {
    for (args, cause) in [
        ("solve 5 b2", "move 2 (b2) is illegal: that cell is already taken by X"),
        ("analyze --board 5x3 e1 a5", "move 2 (a5) is illegal: that cell is off the board"),
        ("solve --board 27", "each side must be 3 to 26"),
        ("named --win 4", "winning length cannot be 4"),
        ("solve --time nan", "seconds above 0"),
        ("numbered --x genius", "expert"),
    ] {
        let ran = noughts(args, "");
        assert!(ran.code == 2 && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn computers_take_either_seat_of_either_dialogue() {
    let both = "--x expert --o expert --seed 5";
    let ran = noughts(&format!("named {both}"), "");
    assert!(ran.code == 0 && ran.out.ends_with("Game over. It was a draw!\n"));
    assert_eq!(noughts(&format!("named {both}"), "").out, ran.out);
    assert!(noughts(&format!("numbered {both}"), "").out.contains("The game is a draw."));

    assert!(noughts("numbered --o expert", "1\n").out.contains("Player O plays 5.\n"));
    assert!(noughts("named --x expert", "Ada\n0 0\n").out.contains("Computer X's move:\n1 1\n"));
}

#[test]
fn the_dialogues_play_on_larger_boards() {
    let out = noughts("numbered --board 5x3 --win 4", "16\nf1\nb1\n6\nc1\n7\nd1\n8\n5\n").out;
    assert!(out.contains("maximum value (15)") && out.contains("off the board"));
    assert!(out.contains("    a   b   c   d   e\n 1    | X | X | X | X\n"));
    assert!(out.contains("Player X has won."));
    let out = noughts("named --board 4x3", "A\nB\n3 0\n0 1 1 0 0 2 1 1 0 3").out;
    assert!(out.contains("within {0,1,2} {0,1,2,3}.") && out.contains("   0 1 2 3\n 0  |O|O|O\n"));
    assert!(out.ends_with("Game over. A won!\n"));
}

#[test]
fn tables_grow_as_needed_however_much_is_allowed() {
    let solved = object("solve --board 15 h8 a1 i8 a3 j8 a5 --time 1e9 --memory 1000000000");
    assert_eq!(solved["value"], "win");
}

#[cfg(target_os = "linux")]
#[test]
fn the_engine_stays_within_a_limit_on_its_addresses() {
    for (kib, args) in [
        (150_000, "--board 8 --win 5 --threads 2 --memory 16"),
        (150_000, "--board 15 --threads 8 h8 i9"),
        (500_000, "--board 8 --win 5 --threads 16"),
    ] {
        let script = format!("ulimit -v {kib}; exec \"$0\" solve --json --nodes 30000 {args}");
        let mut shell = assert_cmd::Command::new("sh");
        let ran = crate::support::run(shell.args(["-c", &script, crate::support::NOUGHTS]));
        assert!(ran.code == 0 && ran.out.contains(r#""value":"unknown""#), "{args}: {ran:?}");
    }
}

#[test]
fn a_limit_on_nodes_repeats_the_answer() {
    let solve = || object("solve --board 15 h8 i9 --nodes 5000");
    assert_eq!(solve(), solve());
    assert!((4_500..5_500).contains(&solve()["nodes"].as_u64().unwrap()));
}

#[test]
fn bare_move_numbers_stay_cells_and_get_a_warning_on_large_boards() {
    let ran = noughts("solve --board 15 --nodes 1 1 h8 2 i9", "");
    assert!(ran.out.contains(" 1  X  X") && ran.err.contains("needs a full stop"), "{ran:?}");
    for quiet in ["1 b2 2 c3", "--board 15 1. h8 2. i9", "--board 15 1 2 3", "--board 15 1 h8 30"] {
        let ran = noughts(&format!("solve --nodes 1 {quiet}"), "");
        assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    }
}

#[test]
fn the_manual_has_the_hash_of_the_shipped_weights() {
    use sha2::{Digest, Sha256};
    let hash = Sha256::digest(include_bytes!("../../src/engine/timed/eval/network/weights.bin"));
    let hex: Vec<String> = hash.iter().map(|byte| format!("{byte:02x}")).collect();
    assert!(include_str!("../../docs/training.md").contains(&hex.concat()));
}
