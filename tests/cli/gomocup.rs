use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::support::{NOUGHTS, noughts, run};

struct Brain {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Brain {
    fn start() -> Self {
        let mut command = Command::new(NOUGHTS);
        let mut child =
            command.arg("gomocup").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Sends lines, written with `;` between them, and waits for one line in reply.
    fn ask(&mut self, lines: &str) -> String {
        write!(self.child.stdin.as_mut().unwrap(), "{}\r\n", lines.replace(';', "\r\n")).unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        reply.trim_end().to_owned()
    }
}

#[test]
fn a_full_exchange() {
    let mut brain = Brain::start();
    assert!(brain.ask("about").starts_with("name=\"noughts\", version=\""));
    assert_eq!(brain.ask("Start 15"), "OK");
    let info = "INFO timeout_turn 50;INFO timeout_match 0;INFO max_memory 83886080;INFO rule 0;info folder C:\\a b";
    assert_eq!(brain.ask(&format!("{info};INFO time_left 2147483647;BEGIN")), "7,7");
    let reply = brain.ask("TURN 8,8");
    assert!(brain.ask(&format!("TURN {reply}")).starts_with("ERROR"));
    assert_eq!([brain.ask(&format!("TAKEBACK {reply}")), brain.ask("takeback 8, 8")], ["OK", "OK"]);
    assert!(!brain.ask("TURN 8,8").starts_with("ERROR"));

    assert_eq!(brain.ask("RESTART"), "OK");
    assert_eq!(brain.ask("BOARD;3,0,2;9,9,1;0,0,2;1,0,2;2,0,2;done"), "4,0");
    assert_eq!(brain.ask("RECTSTART 20,6"), "OK");
    assert_eq!(
        brain.ask("INFO time_left -5;BOARD;19,1,1;19,2,1;19,3,1;19,4,1;19,0,2;DONE"),
        "19,5"
    );
    assert_eq!(brain.ask("END"), "");
    assert!(brain.child.wait().unwrap().success());
}

#[test]
fn a_bad_line_is_refused_and_changes_nothing() {
    let mut brain = Brain::start();
    assert!(brain.ask("BEGIN").contains("START first"));
    assert_eq!(brain.ask("INFO timeout_turn 0;START 15"), "OK");
    assert_eq!(brain.ask("BOARD;0,0,2;1,0,2;2,0,2;4,0,1;0,1,2;0,2,2;0,3,2;DONE"), "0,4");
    for line in [
        "START 27",
        "START 4",
        "RECTSTART 9",
        "TURN 15,0",
        "TURN -1,0",
        "TURN",
        "TAKEBACK 9,9",
        "BOARD;1,1,3;DONE",
        "BOARD;1,1,1;1,1,2;DONE",
    ] {
        assert!(brain.ask(line).starts_with("ERROR "), "{line}");
    }
    for line in ["SWAP2BOARD", "\x1b[2J", &"x".repeat(100_000)] {
        let reply = brain.ask(line);
        assert!(reply.starts_with("UNKNOWN ") && reply.len() < 100 && !reply.contains('\x1b'));
    }
    assert_eq!(brain.ask("TAKEBACK 4,0"), "OK");
    assert_eq!(brain.ask("TURN 3,0"), "4,0");
}

#[test]
fn another_rule_is_refused() {
    for rule in [2, 8, 9] {
        let out =
            noughts("gomocup", &format!("START 15\nINFO rule {rule}\nBEGIN\nINFO rule 0\nBEGIN\n"))
                .out;
        assert_eq!(
            out,
            "OK\nERROR only freestyle, standard and renju (INFO rule 0, 1 and 4) are played\n7,7\n"
        );
    }
}

#[test]
fn end_cuts_a_long_think_short() {
    let ran = noughts("gomocup", "START 20\nINFO timeout_turn 99999999\nTURN 3,3\nEND\nABOUT\n");
    assert!(ran.code == 0 && !ran.out.contains("name"));
}

#[test]
fn a_pbrain_name_implies_the_command() {
    let folder = tempfile::tempdir_in(Path::new(NOUGHTS).parent().unwrap()).unwrap();
    let path = folder.path().join(format!("pbrain-noughts{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(NOUGHTS, &path).unwrap();
    assert_eq!(run(assert_cmd::Command::new(path).write_stdin("START 15\r\n")).out, "OK\n");
}

#[test]
fn an_unknown_command_with_stones_gets_one_reply() {
    for body in [
        "SWAP2BOARD\nDONE",
        "SWAP2BOARD\n7,7\n\n8, 7\n9,9\ndone",
        "yxboard\n7,7,1\nDONE",
        "PLAY 1,1",
    ] {
        let out = noughts("gomocup", &format!("START 15\n{body}\nBEGIN\n")).out;
        let starts: Vec<_> = out.lines().map(|line| line.split(' ').next().unwrap()).collect();
        assert_eq!(starts, ["OK", "UNKNOWN", "7,7"], "{body}");
    }
}

#[test]
fn six_in_a_row_is_taken_only_by_a_player_whom_the_rule_allows() {
    let stones = "0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n0,9,2\n3,9,2\n6,9,2\n9,9,2\n12,9,2\n";
    for (rule, extra, takes) in
        [(0, "", true), (1, "", false), (4, "", false), (4, "14,14,2\n", true)]
    {
        let script = format!(
            "START 15\nINFO timeout_turn 50\nINFO rule {rule}\nBOARD\n{stones}{extra}DONE\n"
        );
        let out = noughts("gomocup", &script).out;
        assert!(!out.contains("ERROR") && out.ends_with("\n3,0\n") == takes, "{rule}: {out}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn it_searches_on_one_thread_unless_asked() {
    let most_threads = |info: &str| {
        let mut brain = Brain::start();
        assert_eq!(brain.ask(&format!("INFO timeout_turn 1000;{info};START 15")), "OK");
        let tasks = format!("/proc/{}/task", brain.child.id());
        let count = || std::fs::read_dir(&tasks).unwrap().count();
        let (idle, mut most) = (count(), 0);
        std::thread::scope(|scope| {
            let asking = scope.spawn(|| brain.ask("BOARD;2,2,2;4,3,1;6,2,2;DONE"));
            while !asking.is_finished() {
                most = most.max(count());
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
        });
        brain.ask("END");
        most - idle + 1
    };
    assert_eq!([most_threads(""), most_threads("INFO thread_num 3")], [1, 3]);
}

#[test]
fn a_player_with_only_forbidden_cells_still_moves_and_one_with_none_does_not() {
    let reply = |top_row: &str| {
        let rows = [top_row, "2211221", "1122112", "2211221", "1222112", "2211221", "1122122"];
        let cells = rows.iter().flat_map(|row| row.chars()).enumerate();
        let stones: Vec<_> = cells
            .filter(|&(_, owner)| owner != '.')
            .map(|(at, owner)| format!("{},{},{owner}", at % 7, at / 7))
            .collect();
        let mut brain = Brain::start();
        assert_eq!(brain.ask("START 7"), "OK");
        brain.ask(&format!("INFO rule 4;BOARD;{};DONE", stones.join(";")))
    };
    assert_eq!(reply("111.112"), "3,0");
    assert_eq!(reply("1112112"), "ERROR the game is over");
}
