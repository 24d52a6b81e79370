//! No bytes make the reader panic, and what it reads survives being saved.

#![no_main]
#![allow(dead_code, unused_imports, reason = "only a part of the binary is fuzzed")]

use std::num::NonZeroUsize;

#[path = "../../src/bin/noughts/records"]
mod records {
    mod collection;
    mod encoding;
    mod rule;
    pub mod sgf;
}
#[path = "../../src/bin/noughts/session/mod.rs"]
mod session;
#[path = "../../src/bin/noughts/text.rs"]
mod text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match records::sgf::read(bytes, NonZeroUsize::MIN) {
        Ok(first) => {
            let text = records::sgf::write(&first.record, first.imprint);
            let again = records::sgf::read(text.as_bytes(), NonZeroUsize::MIN);
            assert_eq!(again.ok().map(|again| again.record), Some(first.record));
        }
        Err(error) => assert!(!format!("{error:#}").contains(char::is_control)),
    }
});
