//! The folder of saved games.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;

use super::draft::{Lock, clear_abandoned, create, replace};
use super::sgf::{self, Imprint, Reading};
use crate::session::Record;
use crate::text::visible_path;

const MAX_BYTES: u64 = 16 << 20;

fn folder() -> Result<PathBuf> {
    let base = etcetera::choose_base_strategy().context("cannot find your data folder")?;
    Ok(base.data_dir().join("noughts"))
}

/// A game to play or review.
#[derive(Clone, Debug)]
pub struct Opened {
    pub record: Record,
    /// Where play from here would be saved.
    pub file: SaveFile,
    /// What had to be assumed to read it.
    pub note: Option<String>,
}

impl From<Record> for Opened {
    fn from(record: Record) -> Self {
        Self { record, file: SaveFile::default(), note: None }
    }
}

/// Reads game `number` of a file.
pub fn open(path: &Path, number: NonZeroUsize) -> Result<Opened> {
    let record = read_bytes(path).and_then(|bytes| sgf::read(&bytes, number));
    let Reading { record, imprint, note } =
        record.with_context(|| format!("cannot read {}", visible_path(path)))?;
    let path = path.canonicalize().ok().filter(|path| path.is_file());
    let file = SaveFile { path, saved: Some((record.clone(), imprint)), ..SaveFile::default() };
    Ok(Opened { record, file, note })
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than the limit of 16 MiB");
    Ok(bytes)
}

/// The most recently played game that is readable and `wanted`.
pub fn latest(wanted: impl Fn(&Record) -> bool) -> Option<Opened> {
    let entries = fs::read_dir(folder().ok()?).ok()?.flatten();
    let mut files: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| {
            path.extension().is_some_and(|extension| extension == "sgf") && path.is_file()
        })
        .filter_map(|path| Some(Reverse((path.metadata().ok()?.modified().ok()?, path))))
        .collect();
    files.sort();
    let mut games =
        files.iter().filter_map(|Reverse((_, path))| open(path, NonZeroUsize::MIN).ok());
    games.find(|game| wanted(&game.record))
}

/// Where one game is saved. The default is a game that has no file yet.
#[derive(Clone, Debug, Default)]
pub struct SaveFile {
    path: Option<PathBuf>,
    /// The game as it was last read or written.
    saved: Option<(Record, Imprint)>,
    /// Whether play began in one file and has gone on in another.
    is_copy: bool,
    has_tidied: bool,
}

impl SaveFile {
    /// Whether the game on disk has ended.
    pub fn is_finished(&self) -> bool {
        self.saved.as_ref().is_some_and(|(record, _)| record.is_finished())
    }

    /// The new file, if the game could not stay in the one that it began in.
    pub fn copy(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.is_copy)
    }

    /// Saves the game if it has changed.
    ///
    /// A file is replaced only while it holds an unfinished game, exactly as we would have written
    /// it. Otherwise it is finished, read-only or another program's, or another copy has moved on,
    /// and play continues in a new file.
    pub fn save(&mut self, record: &Record) -> Result<()> {
        let is_saved = self.saved.as_ref().is_some_and(|saved| saved.0 == *record);
        if is_saved || self.path.is_none() && record.game.moves().is_empty() {
            return Ok(());
        }
        let (folder, imprint) = (folder()?, Imprint::on(chrono::Local::now().date_naive()));
        let text = sgf::write(record, imprint);
        self.write(&folder, &text).with_context(|| format!("in {}", visible_path(&folder)))?;
        self.saved = Some((record.clone(), imprint));
        Ok(())
    }

    fn write(&mut self, folder: &Path, text: &str) -> Result<()> {
        fs::create_dir_all(folder)?;
        let lock = Lock::take(folder);
        if let Some(lock) = lock.as_ref().filter(|_| !self.has_tidied) {
            clear_abandoned(lock, self.path.as_deref().and_then(Path::parent));
            self.has_tidied = true;
        }
        if let Some(path) = &self.path
            && let Some((saved, imprint)) = &self.saved
            && !saved.is_finished()
            && read_bytes(path).is_ok_and(|bytes| bytes == sgf::write(saved, *imprint).as_bytes())
            && replace(path, text).is_ok()
        {
            return Ok(());
        }
        let name = chrono::Utc::now().naive_utc().to_string().replace([' ', ':', '.'], "-");
        let path = folder.join(name + ".sgf");
        create(&path, text)?;
        self.is_copy = self.path.replace(path).is_some();
        Ok(())
    }
}
