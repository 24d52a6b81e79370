//! `noughts check` against the bare run time of the program that it checks.
//!
//! Give a solution to `named` after `--`. The default is `noughts named`, which runs for only a few
//! milliseconds and so shows the checker at its worst.

mod support;

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, io, thread};

use support::{NOUGHTS, median, peak_kib};

const JOBS: usize = 2;
const CASES: usize = 200;

fn main() -> io::Result<()> {
    let mut program: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if program.is_empty() {
        program = vec![NOUGHTS.to_owned(), "named".to_owned()];
    }
    let folder = tempfile::tempdir()?;
    assert!(
        quiet(NOUGHTS).args(["cases", "named", "--out"]).arg(folder.path()).status()?.success()
    );

    let run_share = |job: usize| -> io::Result<()> {
        for case in (job..CASES).step_by(JOBS) {
            let input = File::open(folder.path().join(format!("test{case}.txt")))?;
            let mut command = quiet(&program[0]);
            command.args(&program[1..]).stdin(input).stdout(Stdio::piped());
            assert!(command.output()?.status.success());
        }
        Ok(())
    };
    let mut check = quiet(NOUGHTS);
    check.args(["check", "named", "--jobs", &JOBS.to_string(), "--"]).args(&program);

    let (mut bare, mut checked) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        let start = Instant::now();
        thread::scope(|scope| {
            for job in 0..JOBS {
                scope.spawn(move || run_share(job).expect("the program runs"));
            }
        });
        bare.push(start.elapsed());
        let start = Instant::now();
        assert!(check.status()?.success());
        checked.push(start.elapsed());
    }
    let (bare, checked) = (median(bare), median(checked));
    let (ratio, peak) = (checked.div_duration_f64(bare), peak_kib(&mut check.spawn()?)?);
    println!("program alone {bare:.2?}, checked {checked:.2?}, ratio {ratio:.2}, peak {peak} KiB");
    Ok(())
}

fn quiet(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env_remove("LD_LIBRARY_PATH").stdout(Stdio::null());
    command
}
