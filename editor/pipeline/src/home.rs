//! Where Chicane keeps what belongs to its user and to no level.

use std::path::PathBuf;

use directories::ProjectDirs;

/// The folder of settings, recovery files and results: `CHICANE_HOME`, or else the platform's usual one.
///
/// It may not exist yet.
pub fn home_folder() -> PathBuf {
    if let Some(chosen) = std::env::var_os("CHICANE_HOME").filter(|folder| !folder.is_empty()) {
        return PathBuf::from(chosen);
    }
    match ProjectDirs::from("", "", "Chicane") {
        Some(usual) => usual.data_local_dir().to_owned(),
        None => std::env::temp_dir().join("chicane"),
    }
}
