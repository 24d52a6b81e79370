use std::process::Command;

use crate::support::server::NOUGHTS;

#[test]
#[ignore = "needs Chromium, Node.js, and `npm ci` in tests/browser"]
fn the_page_works_in_a_real_browser() {
    let mut npm = Command::new("npm");
    npm.arg("test")
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser"))
        .env("NOUGHTS", NOUGHTS);
    assert!(npm.status().unwrap().success());
}
