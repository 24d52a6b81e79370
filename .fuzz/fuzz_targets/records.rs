//! No bytes make a reader panic, and what one reads survives being saved.

#![no_main]

use noughts::app::formats;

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
