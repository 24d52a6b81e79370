//! `noughts gomocup`: the engine, for match managers.

use std::io::{self, BufRead, Read, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::Result;
use clap::Args;
use noughts::app::gomocup::Brain;
use noughts::engine::Monitor;

const MAX_LINE: u64 = 4096;
/// How long after END the commands before it may still take. Managers wait about a second.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Debug, Default, Args)]
pub struct GomocupArgs {
    /// Threads to search with, until the manager sends INFO thread_num [default: 1]
    #[arg(long, value_name = "N")]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    threads: Option<NonZeroUsize>,
}

/// Piskvork speaks this protocol only to programs with such a name, and gives them no arguments.
pub fn is_implied() -> bool {
    let mut args = env::args_os();
    let program = args.next().unwrap_or_default();
    let name = Path::new(&program).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with("pbrain-") && args.next().is_none()
}

pub fn serve(args: &GomocupArgs) -> Result<()> {
    let monitor = Monitor::default();
    let mut brain = Brain::new(monitor.clone(), args.threads.map_or(1, usize::from));
    let (sender, lines) = mpsc::sync_channel(1024);
    // Reading on another thread lets END cut a long think short.
    thread::Builder::new().spawn(move || {
        while let Some(line) = read_line(&mut io::stdin().lock()) {
            if line.eq_ignore_ascii_case("END") {
                drop(sender);
                thread::sleep(GRACE);
                return monitor.cancel();
            } else if sender.send(line).is_err() {
                return;
            }
        }
    })?;
    for line in lines {
        let started = Instant::now();
        if let Some(reply) = brain.reply(&line) {
            brain.spend(started.elapsed());
            writeln!(io::stdout(), "{reply}")?;
        }
    }
    Ok(())
}

/// The next line, trimmed and cut to a length that no command reaches.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    if bytes.len() as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned())
}
