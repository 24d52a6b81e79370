//! What the index knows of one file, and how it tells that a file has changed.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use chrono::{DateTime, Local, NaiveDate, NaiveDateTime};
use noughts::app::formats::sgf;
use noughts::app::session::Summary;

use super::file::{self, NAME_TIME};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub path: PathBuf,
    pub played: DateTime<Local>,
    pub summary: Summary,
}

impl Listing {
    /// `None` if the file cannot be read.
    pub fn read(path: &Path, modified: DateTime<Local>) -> Option<Self> {
        let reading = sgf::read(&file::read_bytes(path).ok()?).ok()?;
        let played = played(path, reading.imprint.date, modified);
        Some(Self { path: path.to_owned(), played, summary: Summary::of(&reading.record) })
    }

    pub fn date(&self) -> String {
        self.played.format("%Y-%m-%d %H:%M").to_string()
    }
}

/// Copying a file changes its time, so that is believed only on the day that the file itself gives.
fn played(path: &Path, date: Option<NaiveDate>, modified: DateTime<Local>) -> DateTime<Local> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let named = NaiveDateTime::parse_and_remainder(&name, NAME_TIME).ok();
    let begun = named.map(|(time, _)| time.and_utc().with_timezone(&Local));
    match date.or(begun.map(|begun| begun.date_naive())) {
        Some(day) if day != modified.date_naive() => {
            let noon = || day.and_hms_opt(12, 0, 0)?.and_local_timezone(Local).earliest();
            begun.filter(|begun| begun.date_naive() == day).or_else(noon).unwrap_or(modified)
        }
        _ => modified,
    }
}

/// The same for as long as a file is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// In microseconds since 1970.
    pub modified: i64,
    /// Its size, and what gives away a change that kept the size and the time.
    pub rest: i64,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let age = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let modified = age.and_then(|age| age.as_micros().try_into().ok()).unwrap_or(0);
        let rest = metadata.len().cast_signed();
        #[cfg(unix)]
        let rest = {
            use std::os::unix::fs::MetadataExt;
            let parts = [metadata.ino().cast_signed(), metadata.ctime(), metadata.ctime_nsec()];
            parts.into_iter().fold(rest, |all, part| all.wrapping_mul(1_000_000_007) ^ part)
        };
        Self { modified, rest }
    }
}

pub fn local_time(microseconds: i64) -> DateTime<Local> {
    DateTime::from_timestamp_micros(microseconds).unwrap_or_default().into()
}
