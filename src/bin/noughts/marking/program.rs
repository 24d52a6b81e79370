//! Runs someone else's program once, and survives whatever it does.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// For each stream. The longest right output is under 16 KiB.
pub const OUTPUT_LIMIT_KIB: usize = 256;

/// How often a quiet program is looked at.
const TICK: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub struct Program {
    pub name: OsString,
    pub args: Vec<OsString>,
    pub timeout: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }

    pub const fn is_runaway(self) -> bool {
        matches!(self, Self::TimedOut(_) | Self::Flooded)
    }
}

#[derive(Debug)]
pub struct Run {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub ending: Ending,
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

impl Program {
    /// Returns `None` if `stop` was set before the program ended.
    pub fn run(&self, input: &str, stop: &AtomicBool) -> io::Result<Option<Run>> {
        let mut group = Group(self.spawn()?);
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(group.0.stdout().take(), Chunk::Stdout, sender.clone())?;
        forward(group.0.stderr().take(), Chunk::Stderr, sender)?;
        if let Some(mut stdin) = group.0.stdin().take() {
            // Every input fits a pipe's buffer. A program that will not read it fails on its output.
            let _ = stdin.write_all(input.as_bytes());
        }
        self.watch(&mut group, &chunks, stop)
    }

    fn spawn(&self) -> io::Result<Box<dyn ChildWrapper>> {
        let mut command = Command::new(&self.name);
        command.args(&self.args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn()
    }

    fn watch(
        &self,
        group: &mut Group,
        chunks: &Receiver<Chunk>,
        stop: &AtomicBool,
    ) -> io::Result<Option<Run>> {
        let started = Instant::now();
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let mut nap = Duration::from_micros(20);
        let ending = loop {
            match chunks.recv_timeout(TICK) {
                Ok(Chunk::Stdout(bytes)) => stdout.extend(bytes),
                Ok(Chunk::Stderr(bytes)) => stderr.extend(bytes),
                // Perhaps the program has gone, and left a child holding its pipes.
                Err(RecvTimeoutError::Timeout) => {
                    if group.0.try_wait()?.is_some() {
                        let _ = group.0.start_kill();
                    }
                }
                Err(RecvTimeoutError::Disconnected) => {
                    if let Some(status) = group.0.try_wait()? {
                        break Ending::Exited(status);
                    }
                    // Pipes close a moment before their process can be reaped.
                    thread::sleep(nap);
                    nap = TICK.min(nap * 3 / 2);
                }
            }
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            } else if stdout.len().max(stderr.len()) > OUTPUT_LIMIT_KIB * 1024 {
                break Ending::Flooded;
            } else if started.elapsed() > self.timeout {
                break group.0.try_wait()?.map_or(Ending::TimedOut(self.timeout), Ending::Exited);
            }
        };
        Ok(Some(Run { stdout, stderr, ending }))
    }
}

/// A process and all that it started, which end when this is dropped.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // This fails only if they have all gone already.
        let _ = self.0.kill();
    }
}

/// Passes a pipe's bytes on until it closes or nobody listens.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && sender.send(wrap(buffer[..count].to_vec())).is_ok()
        {}
    })?;
    Ok(())
}
