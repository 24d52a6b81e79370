//! What the full screen remembers that no game holds.

use std::fs;

use anyhow::{Context, Result};
use noughts::app::session::Origin;
use serde::{Deserialize, Serialize};

use super::file::read_bytes;
use super::folder::Archive;
use crate::toml_file;

const FILE: &str = "settings.toml";

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub origin: Origin,
}

impl Settings {
    /// The defaults, if there is no file.
    pub fn load(archive: &Archive) -> Result<Self> {
        let Ok(path) = archive.folder().map(|folder| folder.join(FILE)) else {
            return Ok(Self::default());
        };
        let read = || {
            if path.exists() { toml_file::parse(&read_bytes(&path)?) } else { Ok(Self::default()) }
        };
        read().with_context(|| format!("{FILE} is not used"))
    }

    pub fn save(self, archive: &Archive) -> Result<()> {
        fs::create_dir_all(archive.folder()?)?;
        Ok(fs::write(archive.folder()?.join(FILE), toml::to_string(&self)?)?)
    }
}
