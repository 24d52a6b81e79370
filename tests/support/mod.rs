//! Ways to run the binary.

pub mod server;
pub mod solution;
#[cfg(unix)]
pub mod terminal;

pub const NOUGHTS: &str = env!("CARGO_BIN_EXE_noughts");

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn run(command: &mut assert_cmd::Command) -> Ran {
    let output = command.output().unwrap();
    Ran {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The binary with `args` split at spaces. It never sees the user's own games or settings.
pub fn command(args: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(NOUGHTS);
    command.args(args.split_whitespace());
    command.env("XDG_DATA_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/no-data"));
    command
}

pub fn noughts(args: &str, input: &str) -> Ran {
    run(command(args).write_stdin(input))
}
