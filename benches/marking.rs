//! Marking a Java submission against `javac` and a launch for each game, and how a class scales.

mod support;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io};

use support::{NOUGHTS, median, peak_kib};

const SOLUTIONS: [(&str, &str); 3] =
    [("named", "array"), ("named", "nine-variables"), ("numbered", "one-file")];

fn main() -> io::Result<()> {
    for (assignment, style) in SOLUTIONS {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("TicTacToe.java"), source(assignment, style)?)?;
        let run = |program: &str, args: &str| succeed(command(program, args, folder.path()));
        let (mut launched, mut warm) = (Vec::new(), Vec::new());
        // In turns, so that both meet the same noise. Status 0 is the same verdict from both.
        for _ in 0..3 {
            launched.push(
                run("javac", "TicTacToe.java")?
                    + run(NOUGHTS, &format!("check {assignment} -- java TicTacToe"))?,
            );
            warm.push(run(NOUGHTS, &format!("check {assignment} TicTacToe.java"))?);
        }
        let (launched, warm) = (median(launched), median(warm));
        let ratio = launched.div_duration_f64(warm);
        println!(
            "{assignment}/{style}: launched {launched:.2?}, marked {warm:.2?}, {ratio:.1} times as fast"
        );
    }
    for students in [20, 200] {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("class"))?;
        for student in 0..students {
            let text = source(
                "named",
                ["array", "nine-variables", "objects", "all-in-main"][student % 4],
            )?;
            fs::write(folder.path().join(format!("class/s{student}.java")), text)?;
        }
        let start = Instant::now();
        let peak =
            peak_kib(&mut command(NOUGHTS, "grade named class --out out", folder.path()).spawn()?)?;
        println!("{students} students: {:.1?}, peak {peak} KiB beside the JVMs", start.elapsed());
    }
    Ok(())
}

fn source(assignment: &str, style: &str) -> io::Result<String> {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/java");
    fs::read_to_string(fixtures.join(assignment).join(style).join("TicTacToe.java"))
}

fn command(program: &str, args: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(args.split(' ')).current_dir(folder).env_remove("LD_LIBRARY_PATH");
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn succeed(mut command: Command) -> io::Result<Duration> {
    let start = Instant::now();
    assert!(command.status()?.success());
    Ok(start.elapsed())
}
