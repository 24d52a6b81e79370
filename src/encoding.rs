//! Bytes of unknown encoding as text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

/// The detector takes its leaning from a web domain. One name is too little to go by, and without a
/// leaning to Windows-1252 it takes `Anaïs` for Lithuanian.
const WESTERN: &[u8] = b"uk";

/// A byte-order mark counts first, then valid UTF-8, and then the likeliest older encoding.
#[must_use]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(Some(WESTERN), Utf8Detection::Deny)
    };
    encoding.decode(bytes).0
}

#[test]
fn western_text_stays_western_and_other_scripts_are_told_from_it() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    let western = ["Anaïs", "Arnþór", "Auðný", "ZOË", "É", "0\u{a0}0", "O’s name", "\"—–\"", "½-½"];
    let others = [
        (WINDOWS_1251, "Александр"),
        (SHIFT_JIS, "黒の勝ちです。もう一度遊びますか"),
        (GBK, "五子棋的规则很简单"),
    ];
    for (encoding, text) in western.map(|text| (WINDOWS_1252, text)).into_iter().chain(others) {
        assert_eq!(decode(&encoding.encode(text).0), text);
    }
}
