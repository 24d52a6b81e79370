//! No bytes make a reader panic, and what one reads survives being saved.

#![no_main]
#![allow(dead_code, unused_imports, reason = "only a part of the binary is fuzzed")]

#[path = "../../src/bin/noughts/archive/formats/mod.rs"]
mod formats;
#[path = "../../src/bin/noughts/session/mod.rs"]
mod session;
#[path = "../../src/bin/noughts/text.rs"]
mod text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match formats::read(bytes, formats::Choice::FIRST) {
        Ok(first) => {
            let text = formats::sgf::write(&first.record, first.imprint);
            let again = formats::sgf::read(text.as_bytes());
            assert_eq!(again.ok().map(|again| again.record), Some(first.record));
        }
        Err(error) => assert!(!format!("{error:#}").contains(char::is_control)),
    }
});
