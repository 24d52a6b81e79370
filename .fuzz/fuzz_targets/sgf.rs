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
        Ok((record, _)) => {
            let again =
                records::sgf::read(records::sgf::write(&record).as_bytes(), NonZeroUsize::MIN);
            assert_eq!(again.ok(), Some((record, None)));
        }
        Err(error) => assert!(!format!("{error:#}").contains(char::is_control)),
    }
});
