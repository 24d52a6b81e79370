//! Many live games on loopback: the time from a move to the opponent's screen, and the server's memory.
//!
//! It needs Linux, and over 2,000 open files (`ulimit -n`).

#[path = "../tests/support/server.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod server;

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;
use server::{Live, Seat, Server};

const MOVES_A_SECOND: u32 = 200;
const MOVES: u32 = 3000;
/// Enough that a slow move holds up no other.
const PLAYERS: u32 = 8;

struct Table {
    seats: [Seat; 2],
    screens: [Live; 2],
    moves: usize,
}

impl Table {
    fn open(server: &Server) -> Self {
        let seats = server.friends("", "15");
        let screens = seats.each_ref().map(|seat| server.follow(seat));
        Self { seats, screens, moves: 0 }
    }

    /// Reads what has come, which also answers the server's pings.
    fn catch_up(&mut self) {
        for Live(socket) in &mut self.screens {
            socket.get_ref().set_nonblocking(true).unwrap();
            while socket.read().is_ok() {}
            socket.get_ref().set_nonblocking(false).unwrap();
        }
    }

    /// Fills the board in reading order, which takes 61 moves to make a line.
    fn play(&mut self, server: &Server, due: Instant) -> Duration {
        let (number, mover) = (self.moves + 1, self.moves % 2);
        let cell =
            format!("{}{}", char::from(b"abcdefghijklmno"[self.moves % 15]), 1 + self.moves / 15);
        assert_eq!(server.play(&self.seats[mover], number, &cell), 200);
        self.screens[1 - mover].until(&format!("/moves/{}", self.moves), cell);
        self.moves = number;
        due.elapsed()
    }
}

fn main() {
    let [few, many] = [100, 1000].map(run);
    println!("The 99th percentile grows {:.2} times.", many.div_duration_f64(few));
}

fn run(games: usize) -> Duration {
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Server::start(data.path(), &[]);
    let open = |_| {
        // One address may not open games much faster than this.
        thread::sleep(Duration::from_millis(5));
        Table::open(&server)
    };
    let tables: Mutex<VecDeque<Table>> = Mutex::new((0..games).map(open).collect());
    tables.lock().unwrap().iter_mut().for_each(Table::catch_up);
    let started = Instant::now();
    let player = |first: u32| {
        let play = |turn| {
            let mut table = tables.lock().unwrap().pop_front().unwrap();
            table.catch_up();
            // Time counts from when a move was due, so that a stall cannot hide.
            let due = started + Duration::from_secs(1) * turn / MOVES_A_SECOND;
            thread::sleep(due.saturating_duration_since(Instant::now()));
            let time = table.play(&server, due);
            tables.lock().unwrap().push_back(table);
            time
        };
        (first..MOVES).step_by(PLAYERS as usize).map(play).collect::<Vec<_>>()
    };
    let mut times: Vec<Duration> = thread::scope(|scope| {
        let players: Vec<_> =
            (0..PLAYERS).map(|first| scope.spawn(move || player(first))).collect();
        players.into_iter().flat_map(|player| player.join().unwrap()).collect()
    });
    times.sort();
    let status = fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim().to_owned();

    drop(server);
    let server = Server::start(data.path(), &[]);
    let kept =
        |table: &Table| server.game(&table.seats[0])["moves"].as_array().map(Vec::<Value>::len);
    let kept: usize = tables.lock().unwrap().iter().filter_map(kept).sum();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!(
        "{games} games: median {median:.1?}, 99th percentile {slow:.1?}, peak {peak}; {kept} of {MOVES} moves outlast a kill"
    );
    slow
}
