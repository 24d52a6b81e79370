//! The encoding that an SGF file declares in its `CA` property.

use std::borrow::Cow;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8};

use crate::encoding::decode;

/// Like [`decode`], but it believes the file's own word where that can be right.
pub fn decode_record(bytes: &[u8]) -> Cow<'_, str> {
    match (str::from_utf8(bytes), declared(bytes)) {
        (Ok(text), Some(declared)) if is_utf8_by_chance(text, declared) => declared.decode(bytes).0,
        (Err(_), Some(declared)) => declared.decode(bytes).0,
        _ => decode(bytes),
    }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?.trim_ascii();
    let code_pages = [("cp932", SHIFT_JIS), ("cp936", GBK), ("cp949", EUC_KR), ("cp950", BIG5)];
    let page = code_pages.into_iter().find(|(name, _)| label.eq_ignore_ascii_case(name.as_bytes()));
    let encoding = page.map(|(_, encoding)| encoding).or_else(|| Encoding::for_label(label))?;
    (encoding != UTF_8 && encoding.output_encoding() == encoding).then_some(encoding)
}

/// Editors convert a file to UTF-8 and leave its `CA`, so valid UTF-8 is believed as a rule. But a
/// short East Asian name can pass for two-byte UTF-8, where a converted one would take three bytes
/// a character.
fn is_utf8_by_chance(text: &str, declared: &'static Encoding) -> bool {
    !declared.is_single_byte()
        && text.chars().all(|c| c.len_utf8() < 3)
        && !declared.decode_without_bom_handling(text.as_bytes()).1
}
