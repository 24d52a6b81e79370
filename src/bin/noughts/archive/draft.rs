//! Writes a whole file at once, through a draft that is then renamed, so that a kill harms nothing.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;

const PREFIX: &str = ".noughts-draft-";
/// Earlier versions' drafts have this prefix, and so may any program's outside the data folder.
const PLAIN_PREFIX: &str = ".tmp";

/// While this lives, no other copy of the game is saving.
pub struct Lock<'a> {
    folder: &'a Path,
    _file: File,
}

impl<'a> Lock<'a> {
    /// Waits about as long as a save takes. Saving without a lock is better than not playing.
    pub fn take(folder: &'a Path) -> Option<Self> {
        let file = File::create(folder.join(".lock")).ok()?;
        for _ in 0..25 {
            match file.try_lock() {
                Ok(()) => return Some(Self { folder, _file: file }),
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
                Err(TryLockError::Error(_)) => break,
            }
        }
        None
    }
}

pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft(path, bytes)?.persist_noclobber(path)?;
    sync_folder(path);
    Ok(())
}

/// Keeps the file's permissions, and refuses if they make it read-only.
pub fn replace(path: &Path, bytes: &[u8], modified: Option<SystemTime>) -> io::Result<()> {
    let permissions = path.metadata()?.permissions();
    if permissions.readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let draft = draft(path, bytes)?;
    draft.as_file().set_permissions(permissions)?;
    modified.map_or(Ok(()), |time| draft.as_file().set_modified(time))?;
    draft.persist(path)?;
    sync_folder(path);
    Ok(())
}

/// Makes a file's new name outlast a power cut, on systems where a folder can be opened.
fn sync_folder(path: &Path) {
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::with_prefix_in(PREFIX, path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Removes the drafts of killed copies from the locked folder, and from one `other`.
pub fn clear_abandoned(lock: &Lock, other: Option<&Path>) {
    let clear = |folder: &Path, prefixes: &[&str]| {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let mut tails =
                prefixes.iter().filter_map(|prefix| name.to_str()?.strip_prefix(prefix));
            if tails.any(|tail| tail.len() == 6 && tail.bytes().all(|b| b.is_ascii_alphanumeric()))
            {
                // One that cannot go does no harm.
                let _ = fs::remove_file(entry.path());
            }
        }
    };
    clear(lock.folder, &[PREFIX, PLAIN_PREFIX]);
    if let Some(other) = other.filter(|&other| other != lock.folder) {
        clear(other, &[PREFIX]);
    }
}
