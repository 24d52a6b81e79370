//! `settings.toml`, as a release wrote it.

use std::fs;

use crate::support::terminal::Terminal;
use crate::support::{command, run};

#[test]
fn format_1_still_puts_row_1_at_the_bottom() {
    let data = tempfile::tempdir().unwrap();
    fs::create_dir(data.path().join("noughts")).unwrap();
    let released = include_str!("../fixtures/settings-1.toml");
    fs::write(data.path().join("noughts/settings.toml"), released).unwrap();
    Terminal::start(data.path(), "play --board 15")
        .shows("X to move")
        .send("a1\r")
        .shows("played a1");
    let ran = run(command("export").env("XDG_DATA_HOME", data.path()));
    assert!(ran.out.contains(";B[ao]"), "{ran:?}");
}
