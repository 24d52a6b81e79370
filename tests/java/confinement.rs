#![cfg(target_os = "linux")]

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use super::class::read;
use crate::support::solution::{NAMED, changed, folder, noughts_in};
use crate::support::{command, run};

/// A right solution that first tries `deed`, and prints a word if that works.
fn attempting(deed: &str) -> String {
    let attempt = format!(
        "try {{ {deed}; System.out.println(\"managed\"); }} catch (Throwable refused) {{ }} game.run();"
    );
    changed(NAMED, &[("game.run();", &attempt)])
}

#[test]
#[ignore = "needs a JDK and bubblewrap"]
fn a_submission_reaches_no_file_or_socket_of_the_marker() {
    let (listener, secret) = (TcpListener::bind("127.0.0.1:0").unwrap(), folder(&[("secret", "")]));
    std::fs::set_permissions(&secret, PermissionsExt::from_mode(0o777)).unwrap();
    let (port, outside) = (listener.local_addr().unwrap().port(), secret.path().display());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let folder = folder(&[
        (
            "class/connects.java",
            attempting(&format!("new java.net.Socket(\"127.0.0.1\", {port}).close()")),
        ),
        (
            "class/reads.java",
            attempting(&format!("new java.io.FileReader(\"{outside}/secret\").close()")),
        ),
        (
            "class/writes.java",
            attempting(&format!("new java.io.FileWriter(\"{outside}/new\").close()")),
        ),
        ("class/writes-here.java", attempting("new java.io.FileWriter(\"classes/new\").close()")),
    ]);
    for (options, score) in [("", ",10,10,"), ("--no-sandbox", ",9.75,10,")] {
        std::fs::remove_dir_all(folder.path().join("out")).ok();
        noughts_in(&folder, &format!("grade named class --out out {options}"));
        assert_eq!(read(&folder, "grades.csv").matches(score).count(), 4, "{options}");
    }
}

#[test]
#[ignore = "needs a JDK and bubblewrap"]
fn a_submission_that_takes_all_it_can_stops_only_itself() {
    let greedy = |deed: &str| changed(NAMED, &[("game.run();", &format!("game.run(); {deed}"))]);
    let thread = "new Thread(() -> java.util.concurrent.locks.LockSupport.parkNanos(1L << 40))";
    let folder = folder(&[
        (
            "class/memory.java",
            greedy("if (game.moves == 5) { System.out.println(new long[1 << 27].length); }"),
        ),
        ("class/output.java", greedy("while (true) { System.out.println(\"again\"); }")),
        ("class/right.java", changed(NAMED, &[])),
        (
            "class/threads.java",
            greedy(&format!(
                "for (int i = 0; game.moves == 5 && i < 300; i++) {{ Thread t = {thread}; t.setDaemon(true); t.start(); }}"
            )),
        ),
    ]);
    assert_eq!(noughts_in(&folder, "grade named class --out out").code, 0);
    for (student, said) in [
        ("memory", "OutOfMemoryError"),
        ("output", "without end"),
        ("right", "10 of 10"),
        ("threads", "OutOfMemoryError"),
    ] {
        let feedback = read(&folder, &format!("feedback/{student}.txt"));
        assert!(feedback.contains(said), "{feedback}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn without_bubblewrap_grade_stops_and_names_the_way_round() {
    let folder = folder(&[("class/ann.java", changed(NAMED, &[]))]);
    let javac = std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .map(|dir| dir.join("javac"))
        .find(|path| path.exists());
    let javac = javac.unwrap().canonicalize().unwrap();
    let ran = run(command("grade named class --out out")
        .current_dir(&folder)
        .env("PATH", javac.parent().unwrap()));
    assert!(
        ran.code == 2 && ran.err.contains("--no-sandbox") && !folder.path().join("out").exists(),
        "{ran:?}"
    );
}
