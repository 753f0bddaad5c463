//! The paths by which one file names another: relative, with `/`, and in the same letter case as on disk.

use std::path::{Component, Path, PathBuf};

/// The folder that a file's relative paths start from.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a file's name ends in `ending`, in any letter case.
pub fn has_ending(file: &Path, ending: &str) -> bool {
    file.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(ending))
}

/// How a file in `folder` names `file`. Without a folder, or on another drive, that is the full path.
pub fn relative(folder: Option<&Path>, file: &Path) -> String {
    let file = real(folder_of(file)).join(file.file_name().unwrap_or_default());
    let from_folder = |folder: PathBuf| {
        let same_drive = folder.components().next() == file.components().next();
        pathdiff::diff_paths(&file, folder).filter(|_| same_drive)
    };
    match folder.map(real).and_then(from_folder) {
        Some(path) => path.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/"),
        None => file.to_string_lossy().trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/"),
    }
}

/// `path`, which starts from the folder `from`, as it is written from the folder `to`.
pub(crate) fn rebased(path: &str, from: Option<&Path>, to: Option<&Path>) -> String {
    if path.is_empty() || from == to || (from.is_none() && Path::new(path).is_relative()) {
        return path.to_owned();
    }
    relative(to, &from.unwrap_or(Path::new("")).join(path))
}

/// The file that `path` names from `folder`, or why there is none.
///
/// A wrong letter case is refused even where the file system would forgive it, so that a level which works on
/// one machine works on all.
pub fn resolve(folder: Option<&Path>, path: &str) -> Result<PathBuf, String> {
    if path.contains('\\') {
        return Err("write its path with / between folders".into());
    }
    let mut found = match folder {
        Some(folder) => folder.to_owned(),
        None if Path::new(path).is_absolute() => PathBuf::new(),
        None => return Err("the level has no folder to look in until it is saved".into()),
    };
    for component in Path::new(path).components() {
        if let Component::Normal(name) = component
            && let Some(actual) = other_spelling(&found, &name.to_string_lossy())
        {
            return Err(format!("wrong letter case: {name:?} is spelt {actual:?} on disk"));
        }
        found.push(component);
    }
    match found.metadata() {
        Ok(metadata) if metadata.is_file() => Ok(found),
        Ok(_) => Err("it is not a file".into()),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Err("there is no such file".into()),
        Err(error) => Err(error.to_string()),
    }
}

/// The entry of `folder` that differs from `name` only in letter case, unless one is spelt exactly so.
fn other_spelling(folder: &Path, name: &str) -> Option<String> {
    let lower = name.to_lowercase();
    let other_case = if lower == name { name.to_uppercase() } else { lower.clone() };
    // A file system that tells the two apart has already answered, with no need to list a large folder.
    if folder.join(name).exists() && (other_case == name || !folder.join(other_case).exists()) {
        return None;
    }
    let names = folder.read_dir().ok()?.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
    let alike: Vec<String> = names.filter(|actual| actual.to_lowercase() == lower).collect();
    if alike.iter().any(|actual| actual == name) { None } else { alike.into_iter().min() }
}

/// The absolute path, with links followed as far as it exists. `..` leaves a linked folder by its real parent.
fn real(path: &Path) -> PathBuf {
    if let Ok(real) = path.canonicalize() {
        return real;
    }
    match (path.components().next_back(), path.parent()) {
        (Some(Component::Normal(name)), Some(_)) => real(folder_of(path)).join(name),
        (Some(Component::ParentDir), Some(_)) => folder_of(&real(folder_of(path))).to_owned(),
        _ => path.to_owned(),
    }
}

/// A designer's words as part of a file's name on any system: `coast-road` for "Coast Road!". It may be empty.
pub fn slug(words: &str) -> String {
    const MOST_LETTERS: usize = 48;
    let words = words.to_lowercase();
    let words: Vec<&str> =
        words.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(MOST_LETTERS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_in_the_wrong_case_is_refused_and_the_right_case_is_named() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("Δέντρα")).unwrap();
        std::fs::write(folder.path().join("Δέντρα/Сосна.png"), "").unwrap();
        assert!(resolve(Some(folder.path()), "Δέντρα/Сосна.png").is_ok());
        assert!(resolve(Some(folder.path()), "Δέντρα/сосна.png").unwrap_err().contains("\"Сосна.png\""));
        assert!(resolve(Some(folder.path()), "δέντρα/Сосна.png").unwrap_err().contains("\"Δέντρα\""));
        assert!(resolve(Some(folder.path()), "Δέντρα").is_err());
    }

    #[test]
    fn a_rebased_path_names_the_same_file_even_when_that_is_missing() {
        let root = tempfile::tempdir().unwrap();
        let (old, new) = (root.path().join("levels/old"), root.path().join("new"));
        assert_eq!(rebased("../art/tree.png", Some(&old), Some(&new)), "../levels/art/tree.png");
        let full = rebased("tree.png", Some(&old), None);
        assert_eq!(rebased(&full, None, Some(&old)), "tree.png");
    }
}
