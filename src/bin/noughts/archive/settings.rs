//! What the full screen remembers that no game holds.

use std::fs;
use std::path::Path;

use anyhow::Result;
use noughts::app::session::Origin;
use noughts::app::text::excerpt;
use serde::{Deserialize, Serialize};

use super::file::read_bytes;
use super::folder::Archive;
use crate::toml_file;

const FILE: &str = "settings.toml";

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Settings {
    pub origin: Origin,
}

impl Settings {
    /// With what is wrong with the file, if anything. A setting that cannot be read keeps its default.
    pub fn load(archive: &Archive) -> (Self, Option<String>) {
        let path = archive.folder().ok().map(|folder| folder.join(FILE));
        match path.filter(|path| path.exists()).map(|path| Self::read(&path)) {
            None => (Self::default(), None),
            Some(Ok(read)) => read,
            Some(Err(error)) => (Self::default(), Some(format!("{FILE}, {error:#}"))),
        }
    }

    /// A later version may have added keys, so one that is unknown spoils nothing else.
    fn read(path: &Path) -> Result<(Self, Option<String>)> {
        let bytes = read_bytes(path)?;
        let keys: toml::Table = toml_file::parse(&bytes)?;
        let unknown = keys.keys().find(|&key| key != "origin");
        let problem =
            unknown.map(|key| format!("{FILE}: there is no setting called {}", excerpt(key)));
        Ok((toml_file::parse(&bytes)?, problem))
    }

    pub fn save(self, archive: &Archive) -> Result<()> {
        fs::create_dir_all(archive.folder()?)?;
        Ok(fs::write(archive.folder()?.join(FILE), toml::to_string(&self)?)?)
    }
}
