//! Reading a TOML file that a person has edited.

use anyhow::{Result, anyhow};
use noughts::app::text::{decode, visible};
use serde::de::DeserializeOwned;

/// A mistake is named with its line.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let text = decode(bytes);
    toml::from_str(&text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = before.split(|&byte| byte == b'\n').count();
        anyhow!("line {line}: {}", visible(error.message().as_bytes()))
    })
}
