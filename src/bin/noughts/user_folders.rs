//! Where the user's own files go.

use std::env;
use std::path::PathBuf;

use etcetera::BaseStrategy;

/// For saved games and settings.
pub fn data() -> Option<PathBuf> {
    ours("XDG_DATA_HOME", || Some(etcetera::choose_base_strategy().ok()?.data_dir()))
}

/// For what can be made again.
pub fn cache() -> Option<PathBuf> {
    ours("XDG_CACHE_HOME", || Some(etcetera::choose_base_strategy().ok()?.cache_dir()))
}

/// The variable counts on Windows too, where etcetera would pass it over.
fn ours(variable: &str, usual: impl FnOnce() -> Option<PathBuf>) -> Option<PathBuf> {
    let chosen = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(chosen.or_else(usual)?.join("noughts"))
}
