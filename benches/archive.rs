//! How soon the set-up screen appears, and how long the lists take, among many saved games.

#[path = "support/median.rs"]
mod median;

use std::error::Error;
use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use median::median;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const NOUGHTS: &str = env!("CARGO_BIN_EXE_noughts");
const RUNS: usize = 9;

type Timing = Result<Duration, Box<dyn Error>>;

fn main() -> Result<(), Box<dyn Error>> {
    for games in [10, 1000, 100_000] {
        let data = tempfile::tempdir()?;
        let (data, folder) = (data.path(), data.path().join("noughts"));
        fs::create_dir(&folder)?;
        for number in 0..games {
            let [x, o] = [number % 7, 7 + number % 5];
            let moves = ";B[aa];W[ab];B[ba];W[bb];B[ca]";
            let text = format!("(;FF[4]GM[4]AP[noughts:1]SZ[3]NK[3]PB[P{x}]PW[P{o}]RE[B+]{moves})");
            fs::write(folder.join(format!("{number:06}.sgf")), text)?;
        }
        let typical = |time: &dyn Fn() -> Timing| {
            (0..RUNS).map(|_| time()).collect::<Result<Vec<_>, _>>().map(median)
        };
        let unindexed = typical(&|| {
            let time = first_screen(data);
            let _ = fs::remove_file(folder.join("index.sqlite"));
            time
        })?;
        let indexing = command(data, &["standings"])?;
        println!(
            "{games} games: set-up screen {:.1?}, or {unindexed:.1?} with no index; indexing {indexing:.1?}; \
             standings {:.1?}; all games {:.1?}",
            typical(&|| first_screen(data))?,
            typical(&|| command(data, &["standings"]))?,
            typical(&|| command(data, &["games", "--json"]))?,
        );
    }
    Ok(())
}

fn command(data: &Path, args: &[&str]) -> Timing {
    let started = Instant::now();
    let status = Command::new(NOUGHTS)
        .args(args)
        .env("XDG_DATA_HOME", data)
        .stdout(Stdio::null())
        .status()?;
    assert!(status.success());
    Ok(started.elapsed())
}

fn first_screen(data: &Path) -> Timing {
    let (pty, mut command) =
        (native_pty_system().openpty(PtySize::default())?, CommandBuilder::new(NOUGHTS));
    command.env("XDG_DATA_HOME", data);
    command.env("TERM", "xterm");
    let (mut screen, mut seen) = (pty.master.try_clone_reader()?, Vec::<u8>::new());
    let started = Instant::now();
    let mut child = pty.slave.spawn_command(command)?;
    drop(pty.slave);
    while !seen.windows(5).any(|window| window == b"Start") {
        let mut buffer = [0; 4096];
        let count = screen.read(&mut buffer)?;
        assert!(count > 0, "the game ended early");
        seen.extend(&buffer[..count]);
    }
    let time = started.elapsed();
    pty.master.take_writer()?.write_all(b"q")?;
    child.wait()?;
    Ok(time)
}
