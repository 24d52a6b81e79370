use serde_json::Value;

use crate::support::solution::{NAMED, changed, fixture, folder, mark_in, noughts_in};
use crate::support::{NOUGHTS, command, noughts, run};

const SLIP: (&str, &str) = ("It was a draw!", "Tie!");

#[test]
fn no_jdk_is_one_error() {
    for args in ["check named array/TicTacToe.java", "grade named . --out nowhere"] {
        let ran = run(command(args)
            .current_dir(fixture("named"))
            .env("PATH", "")
            .env_remove("JAVA_HOME"));
        assert_eq!((ran.code, ran.out.as_str(), ran.err.lines().count()), (2, "", 1));
        assert!(ran.err.contains("no JDK was found"));
    }
}

#[test]
fn after_two_dashes_a_path_is_a_command_and_so_is_a_folders_name_with_arguments() {
    let folder = folder(&[("sh/notes.txt", ""), ("TicTacToe.java", "")]);
    assert!(noughts_in(&folder, "check named -- TicTacToe.java").err.contains("cannot start"));
    let ran =
        run(command("check named sh -c").arg(format!("'{NOUGHTS}' named")).current_dir(&folder));
    assert_eq!(ran.code, i32::from(!cfg!(unix)) * 2);
}

#[test]
fn a_wrong_rubric_is_refused_with_the_cause() {
    for (text, cause) in [
        ("[criteria]\nruns = { marks = 1 }", "no criterion runs"),
        ("[criteria]\nrun = { marks = -1 }", "0 or more"),
        ("[criteria]\nrun = { marks = nan }", "0 or more"),
        ("\nexact = true", "line 2: unknown field `exact`"),
    ] {
        let folder = folder(&[("r.toml", text), ("TicTacToe.java", "")]);
        let ran = noughts_in(&folder, "check named TicTacToe.java --rubric r.toml");
        assert!(ran.code == 2 && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_rubric_changes_weights_or_demands_exact_output() {
    let printed = noughts("rubric named", "").out;
    let dearer = printed.replace(
        "ending_text = { marks = 0.5, each = 0.25 }",
        "ending_text = { marks = 3, each = 2 }",
    );
    let folder = folder(&[
        ("TicTacToe.java", changed(NAMED, &[SLIP])),
        ("dearer.toml", dearer),
        ("exact.toml", "exact_output = true".into()),
    ]);
    let marked = mark_in(&folder, "named . --rubric dearer.toml");
    assert_eq!(marked.is(&[("the draw message is wrong", 2.0)]).json["max_score"], 12.5);
    let exact = mark_in(&folder, "named . --rubric exact.toml");
    assert!(
        exact.findings[1].0.contains("not exact") && (0.4..2.0).contains(&exact.findings[1].1),
        "{exact:#?}"
    );
}

#[test]
#[ignore = "needs a JDK"]
fn a_reference_sets_the_wording() {
    let own = [
        SLIP,
        ("-----", "-+-+-"),
        ("'s move:\");", " to play: \");"),
        ("System.out.println((moves", "System.out.print((moves"),
    ];
    let folder = folder(&[
        ("teacher/TicTacToe.java", changed(NAMED, &own)),
        ("student/TicTacToe.java", changed(NAMED, &own[1..])),
        ("wrong/TicTacToe.java", changed(NAMED, &[("moves == 9", "moves == 8")])),
    ]);
    mark_in(&folder, "named teacher --reference teacher").is(&[]);
    mark_in(&folder, "named student --reference teacher")
        .is(&[("expected \"Game over. Tie!\"", 0.25)]);
    let ran = noughts_in(&folder, "check named student --reference wrong");
    assert!(ran.code == 2 && ran.err.contains("does not play"), "{ran:?}");
}

#[test]
#[ignore = "needs a JDK"]
fn the_four_formats_agree() {
    let folder =
        folder(&[("TicTacToe.java", changed(NAMED, &[SLIP, ("import", "package a; import")]))]);
    let report =
        |options| noughts_in(&folder, &format!("check named TicTacToe.java {options}")).out;
    assert!(
        report("").starts_with("Mark: 9.25 of 10\n")
            && report("").contains("Only a person can judge")
    );

    let junit = report("--format junit");
    let junit = roxmltree::Document::parse(&junit).unwrap();
    let count = |tag| junit.descendants().filter(|node| node.has_tag_name(tag)).count();
    assert_eq!((count("testcase"), count("failure")), (17, 2));

    let results: Value = serde_json::from_str(&report("--format gradescope --points 20")).unwrap();
    let rows = results["tests"].as_array().unwrap();
    let sum = |key: &str| rows.iter().map(|row| row[key].as_f64().unwrap()).sum::<f64>();
    assert_eq!(
        (rows.len(), results["score"].as_f64(), sum("score"), sum("max_score")),
        (17, Some(18.5), 18.5, 20.0)
    );
}
