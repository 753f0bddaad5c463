//! Reading with a size limit, and writing that leaves a whole file or none.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::draft::Draft;
pub use crate::draft::end_without_drafts;
use crate::limits;

/// A place in a text file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextPosition {
    /// Counted from 1.
    pub line: usize,
    /// In letters, counted from 1.
    pub column: usize,
}

impl TextPosition {
    /// Where `needle` first stands in `text`.
    pub fn of(needle: &str, text: &str) -> Option<Self> {
        text.lines().enumerate().find_map(|(index, line)| {
            let column = line[..line.find(needle)?].chars().count() + 1;
            Some(Self { line: index + 1, column })
        })
    }
}

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", position.map(|at| format!("{}:{}: ", at.line, at.column)).unwrap_or_default())]
pub struct TextError {
    /// `None` for a fault of the text as a whole.
    pub position: Option<TextPosition>,
    /// The cause, without the place.
    pub message: String,
}

impl TextError {
    /// The same error, naming its file.
    pub fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), position: self.position, message: self.message }
    }
}

/// What is wrong with a file. It prints as `file:line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {message}", path.display(), position.map(|at| format!(":{}:{}", at.line, at.column)).unwrap_or_default())]
pub struct FileError {
    /// The file at fault.
    pub path: PathBuf,
    /// `None` for a fault of the file as a whole.
    pub position: Option<TextPosition>,
    /// The cause, without the file's name or the place.
    pub message: String,
}

impl FileError {
    /// An error about the file as a whole.
    pub fn new(path: &Path, message: impl ToString) -> Self {
        Self { path: path.to_owned(), position: None, message: message.to_string() }
    }
}

/// Reads a file of at most `limit_bytes`.
pub fn read_bytes(path: &Path, limit_bytes: u64) -> Result<Vec<u8>, FileError> {
    let unreadable = |error| FileError::new(path, format!("can't be read: {error}"));
    let too_large = || FileError::new(path, format!("is larger than the limit of {} MiB", limit_bytes >> 20));
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > limit_bytes {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a text file: UTF-8, or what its byte-order mark says.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let bytes = read_bytes(path, limits::FILE_BYTES)?;
    Ok(decode_text(&bytes).map_err(|error| error.in_file(path))?.into_owned())
}

pub(crate) fn decode_text(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, TextError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let position = TextPosition::of("\u{fffd}", &text);
        return Err(TextError { position, message: "is not UTF-8 text: save it as UTF-8".into() });
    }
    Ok(text)
}

/// Replaces the file at `path` in one step, so that a failure leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    stream_atomically(path, |file| file.write_all(bytes))
}

/// The same, for contents too large to hold in memory. `fill` writes them.
pub fn stream_atomically<T>(path: &Path, fill: impl FnOnce(&mut File) -> std::io::Result<T>) -> Result<T, FileError> {
    let write = || -> std::io::Result<T> {
        // A device or a pipe is written to, and must never be replaced by a file.
        if path.metadata().is_ok_and(|old| !old.is_file()) {
            return fill(&mut File::options().write(true).open(path)?);
        }
        // Write through a link, rather than replace it with a file.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old_permissions = target.metadata().ok().map(|old| old.permissions());
        if old_permissions.as_ref().is_some_and(|old| old.readonly()) {
            return Err(std::io::Error::other("the file is read-only"));
        }
        let mut draft = Draft::beside(&target)?;
        let filled = fill(draft.file())?;
        if let Some(permissions) = old_permissions {
            draft.file().set_permissions(permissions)?;
        }
        draft.replace(&target)?;
        Ok(filled)
    };
    write().map_err(|error| FileError::new(path, format!("can't be written: {error}")))
}

const RON_EXTENSIONS: ron::extensions::Extensions =
    ron::extensions::Extensions::IMPLICIT_SOME.union(ron::extensions::Extensions::UNWRAP_VARIANT_NEWTYPES);

/// The dialect of every RON file of Chicane's: no `Some(..)`, and no doubled brackets in variants.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(RON_EXTENSIONS)
}

/// Parses RON, and names an unfinished git merge as the cause where there is one.
pub fn parse_ron<T: DeserializeOwned>(text: &str) -> Result<T, TextError> {
    ron_options().from_str(text).map_err(|error| {
        match text.lines().position(|line| line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>")) {
            Some(index) => TextError {
                position: Some(TextPosition { line: index + 1, column: 1 }),
                message: "git conflict markers: finish the merge, then open the file again".into(),
            },
            None => TextError {
                position: Some(TextPosition { line: error.span.start.line, column: error.span.start.col }),
                message: error.code.to_string(),
            },
        }
    })
}
