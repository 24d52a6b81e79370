//! Being suspended, continued and hung up on, as Unix does it.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGTSTP};
use signal_hook::iterator::Signals;

use super::input::Input;
use super::worker::Event;

pub fn forward_signals(events: &Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTSTP, SIGCONT])?;
    let [on_signal, on_hang_up] = [(); 2].map(|()| events.clone());
    thread::Builder::new().spawn(move || {
        let input = |signal| if signal == SIGTSTP { Input::Suspend } else { Input::Resume };
        signals.forever().all(|signal| on_signal.send(Event::Input(input(signal))).is_ok())
    })?;
    // SIGHUP may never come, and reading the terminal would then spin.
    thread::Builder::new().spawn(move || {
        waits_for_hang_up(None) == Ok(true)
            && on_hang_up.send(Event::Input(Input::Interrupt)).is_ok()
    })?;
    Ok(())
}

pub fn is_hung_up() -> bool {
    waits_for_hang_up(Some(&Timespec::default())) == Ok(true)
}

fn waits_for_hang_up(time: Option<&Timespec>) -> Result<bool, Errno> {
    let stdin = io::stdin();
    let mut terminal = [PollFd::new(&stdin, PollFlags::empty())];
    retry_on_intr(|| poll(&mut terminal, time))?;
    Ok(terminal[0].revents().contains(PollFlags::HUP))
}

/// Stops this job until it is continued. Without a shell above it, nothing could do that.
pub fn suspend() -> io::Result<()> {
    if getsid(None)? != getpgrp() {
        kill_current_process_group(Signal::STOP)?;
    }
    Ok(())
}
