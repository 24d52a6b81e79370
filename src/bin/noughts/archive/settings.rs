//! What the full screen remembers that no game holds.

use std::fs;

use anyhow::Result;
use noughts::app::session::Origin;
use serde::{Deserialize, Serialize};

use super::folder::Archive;

const FILE: &str = "settings.toml";

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Settings {
    pub origin: Origin,
}

impl Settings {
    pub fn load(archive: &Archive) -> Self {
        let text =
            archive.folder().ok().and_then(|folder| fs::read_to_string(folder.join(FILE)).ok());
        text.and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn save(self, archive: &Archive) -> Result<()> {
        fs::create_dir_all(archive.folder()?)?;
        Ok(fs::write(archive.folder()?.join(FILE), toml::to_string(&self)?)?)
    }
}
