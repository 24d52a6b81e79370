//! A solution to both assignments that shares no code with the library, with faults to switch on.
//! The checker's tests run it, and so can you:
//!
//! ```sh
//! cargo build --example student
//! noughts check named -- target/debug/examples/student named ninth-move-draw
//! ```

use std::io::{self, Write};
use std::process::{Command, exit};
use std::time::Duration;
use std::{env, thread};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

struct Student {
    fault: String,
    cells: [char; 9],
    moves: usize,
}

fn main() {
    let mut args = env::args().skip(1);
    let (assignment, fault) = (args.next().unwrap_or_default(), args.next().unwrap_or_default());
    let mut student = Student { fault, cells: [' '; 9], moves: 0 };
    student.misbehave();
    print!("{}", student.pick("blank-first-line", "\n", ""));
    if assignment == "named" {
        student.named();
    } else {
        student.numbered();
    }
    print!("{}", student.pick("blank-last-line", "\n", ""));
    io::stdout().flush().ok();
    exit(student.pick("exit-status", 3, 0));
}

/// Dies at the end of input, as Java's `Scanner` does.
fn read_line() -> String {
    let Some(Ok(line)) = io::stdin().lines().next() else {
        io::stdout().flush().ok();
        eprintln!("NoSuchElementException");
        exit(1);
    };
    line
}

impl Student {
    fn has(&self, fault: &str) -> bool {
        self.fault.split(',').any(|own| own == fault)
    }

    fn pick<T>(&self, fault: &str, wrong: T, right: T) -> T {
        if self.has(fault) { wrong } else { right }
    }

    fn misbehave(&self) {
        match self.fault.as_str() {
            "slow-start" => thread::sleep(Duration::from_millis(20)),
            "debug-output" => eprintln!("starting"),
            "control-codes" => {
                println!("\x1b[2J\u{9b}Welcome\x07");
                eprintln!("\x1b]0;title\x07\u{fffe}\u{ffff}");
            }
            "dies-at-once" => {
                eprintln!("Could not find or load main class");
                exit(1);
            }
            "hangs" => thread::sleep(Duration::from_mins(1)),
            "floods" => while writeln!(io::stdout(), "Welcome to Tic Tac Toe!").is_ok() {},
            "leaves-a-child" => {
                let child =
                    env::current_exe().map(|me| Command::new(me).args(["", "hangs"]).spawn());
                drop(child);
            }
            _ => {}
        }
    }

    /// The winner's mark, `'='` for a draw, or `None` while the game goes on.
    fn result(&self, last: usize) -> Option<char> {
        let mark = self.cells[last];
        let mut lines = LINES.to_vec();
        match self.fault.as_str() {
            "no-top-row" => lines.retain(|line| line != &[0, 1, 2]),
            "no-diagonals" => lines.truncate(6),
            "no-right-column-for-x" if mark == 'X' => lines.retain(|line| line != &[2, 5, 8]),
            "no-bottom-row-for-o" if mark == 'O' => lines.retain(|line| line != &[6, 7, 8]),
            "centre-skips-anti-diagonal" if last == 4 => lines.truncate(7),
            "corner-skips-column" if last == 6 && mark == 'X' => lines.retain(|line| line[2] != 6),
            "line-wraps" => lines.push([2, 3, 4]),
            "bent-line-for-o" if mark == 'O' => lines.push([1, 5, 8]),
            "mistyped-line" => lines[4] = [1, 4, 8],
            "checks-too-late" if self.moves < 6 => lines.clear(),
            "ninth-move-draw" if self.moves == 9 => lines.clear(),
            "only-first-player-wins" if self.moves.is_multiple_of(2) => lines.clear(),
            _ => {}
        }
        let marks = |line: &[usize; 3]| line.map(|cell| self.cells[cell]);
        if self.has("empty-line-hides-win") {
            let empty = lines.iter().position(|line| marks(line) == [' '; 3]);
            lines.truncate(empty.unwrap_or(lines.len()));
        }
        if self.has("empty-line-erases-win") {
            let empty = lines.iter().rposition(|line| marks(line) == [' '; 3]);
            lines.drain(..empty.unwrap_or(0));
        }
        lines.retain(|_| !self.has("never-wins"));
        let wins = lines.iter().filter(|line| marks(line) == [mark; 3]).count();
        let blocked = |line: &[usize; 3]| marks(line).contains(&'X') && marks(line).contains(&'O');
        let full = self.moves >= self.pick("draw-after-eight", 8, self.pick("no-draw", 10, 9));
        if wins == 1 || wins > 1 && !self.has("double-line") {
            Some(mark)
        } else if full || self.has("early-draw") && lines.iter().all(blocked) {
            Some(self.pick("full-board-wins", mark, '='))
        } else {
            None
        }
    }

    fn named(&mut self) {
        println!("Welcome to Tic Tac Toe!{}", self.pick("no-blank-line", "", "\n"));
        let names = ['O', 'X'].map(|mark| {
            println!("Enter Player {mark}{}s name:", self.pick("curly-apostrophe", '’', '\''));
            let longest = if mark == 'X' { self.pick("short-name-for-x", 8, 999) } else { 999 };
            let name: String =
                read_line().chars().take(self.pick("short-names", 19, longest)).collect();
            self.pick("capitalised-names", name[..1].to_uppercase() + &name[1..], name)
        });
        self.print_grid();
        let result = loop {
            let turn = self.moves % 2;
            print!("{}'s move:{}", names[turn], self.pick("prompt-on-same-line", " ", "\n"));
            let typed: Vec<usize> = read_line().split(' ').flat_map(str::parse).collect();
            let cell = self.pick("transposed", typed[1] * 3 + typed[0], typed[0] * 3 + typed[1]);
            self.cells[cell] = self.pick("zero-for-o", ['0', 'X'], ['O', 'X'])[turn];
            self.moves += 1;
            let result = self.result(cell);
            if result.is_none() || !self.has("no-last-grid") {
                self.print_grid();
            }
            if let Some(result) = result {
                break result;
            }
        };
        let winner = match result {
            'O' => &names[0],
            _ => self.pick("o-always-wins", &names[0], &names[1]),
        };
        let line = match result {
            '=' if self.has("aborts-on-a-draw") => std::process::abort(),
            '=' => self.pick("misspelt-draw", "It is a draw!", "It was a draw!").to_owned(),
            _ => format!("{} won!", self.pick("sample-winner", "Rose", winner)),
        };
        let end = self.pick("no-last-newline", "", self.pick("crlf", "\r\n", "\n"));
        print!("Game over. {line}{end}");
        if result != '=' && self.has("hangs-after-a-win") {
            thread::sleep(Duration::from_mins(1));
        }
    }

    fn print_grid(&self) {
        let rows = self.cells.chunks(3).map(|row| {
            let row = format!("{}|{}|{}", row[0], row[1], row[2]);
            self.pick("trimmed-rows", row.trim_end(), &row).to_owned()
        });
        println!("{}", rows.collect::<Vec<_>>().join("\n-----\n"));
    }

    fn numbered(&mut self) {
        let mut first = 0;
        loop {
            println!("This is the game of Tic Tac Toe.\nX moves first. Each player chooses their");
            println!("move by selecting the cell they want to place");
            println!("their mark in. The cells are numbered as follows:");
            println!("  1  2  3\n  4  5  6\n  7  8  9\n");
            self.print_board();
            let result = loop {
                let mark = ['X', 'O'][(first + self.moves) % 2];
                let Some(cell) = self.ask_move(mark) else { continue };
                self.cells[cell] = mark;
                self.moves += 1;
                self.print_board();
                if let Some(result) = self.result(cell) {
                    break result;
                }
            };
            match result {
                '=' => println!("The game is a {}.", self.pick("misspelt-draw", "tie", "draw")),
                winner if self.has("french") => println!("Le joueur {winner} a gagné."),
                winner if self.has("own-words") => println!("Well done! The winner is {winner}"),
                winner => println!("Player {winner} has won."),
            }
            if !self.ask_again() || self.has("never-again") {
                return;
            }
            first = self.pick("turn-not-reset", (first + self.moves) % 2, 0);
            self.moves = self.pick("count-kept-after-draw", self.moves / 9 * 10, 0);
            self.cells[..8].fill(' ');
            self.cells[8] = self.pick("last-cell-not-reset", self.cells[8], ' ');
        }
    }

    fn ask_move(&mut self, mark: char) -> Option<usize> {
        let words = self.pick("own-words", "Where to,", "Enter move for player");
        print!("{words} {mark}:{}", self.pick("prompt-without-space", "", " "));
        let highest = self.pick("accepts-ten", 10, 9);
        match read_line().parse::<isize>() {
            Err(_) if self.has("word-loops") => loop {
                print!("Error: Invalid integer\nEnter move for player {mark}: ");
            },
            Err(_) if self.has("own-words") => println!("That is no number, {mark}."),
            Ok(..1 | 10..) if self.has("own-words") => println!("Choose from 1 to 9."),
            Err(_) => println!("Error: Invalid integer"),
            Ok(..0) if self.has("negative-is-invalid") => println!("Error: Invalid integer"),
            Ok(..1) => println!("Error: Integer below minimum value (1)"),
            Ok(number) if number > highest => println!("Error: Integer above maximum value (9)"),
            Ok(number) => {
                let cell = number.unsigned_abs() - 1;
                match (self.cells[cell], self.fault.as_str()) {
                    (' ', _) | (_, "taken-overwrites") => return Some(cell),
                    (owner, "own-cell-allowed") if owner == mark => return Some(cell),
                    (_, "taken-loses-turn") => self.moves += 1,
                    (_, "taken-reprints") => self.print_board(),
                    (_, "taken-complains") => println!("That cell is taken"),
                    _ => {}
                }
            }
        }
        None
    }

    fn ask_again(&self) -> bool {
        loop {
            print!("Play again (Y/N)? ");
            let answer = read_line();
            match self.pick("lower-case-only", &answer, &answer.to_lowercase()).as_str() {
                "y" => return true,
                "n" => return false,
                _ if self.has("anything-is-no") => return false,
                _ => println!("{}", self.pick("own-words", "Pardon?", "Invalid choice")),
            }
        }
    }

    fn print_board(&self) {
        let rows = self.cells.chunks(3).map(|row| {
            let row = format!(" {} | {} | {} ", row[0], row[1], row[2]);
            self.pick("padded-rows", &row[..], row.trim_end()).to_owned()
        });
        println!("{}\n", rows.collect::<Vec<_>>().join("\n-----------\n"));
    }
}
