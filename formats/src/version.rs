//! The version check that every kind of file shares.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::io::{TextError, TextPosition, parse_ron};

/// A format version that this Chicane doesn't read. It prints as the end of a sentence that starts "this level is".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct VersionError {
    found: u32,
    readable: RangeInclusive<u32>,
}

impl VersionError {
    pub(crate) fn new(found: u32, readable: RangeInclusive<u32>) -> Self {
        Self { found, readable }
    }

    /// Whether a later Chicane wrote the file. If not, the file is older than any that this one reads.
    pub fn is_newer(&self) -> bool {
        self.found > *self.readable.end()
    }
}

impl fmt::Display for VersionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (found, oldest, newest) = (self.found, self.readable.start(), self.readable.end());
        if self.is_newer() {
            write!(f, "format version {found}, from a newer Chicane; this one reads up to version {newest}")
        } else {
            write!(f, "format version {found}, older than any that this Chicane reads; versions start at {oldest}")
        }
    }
}

/// Passes a file's version if it is one of `readable`, and otherwise says whether it is older or newer.
pub fn check_version(found: u32, readable: RangeInclusive<u32>) -> Result<(), VersionError> {
    if readable.contains(&found) { Ok(()) } else { Err(VersionError::new(found, readable)) }
}

/// The layout of a RON file that has a `version` field.
pub(crate) trait VersionedFile: DeserializeOwned {
    /// What messages call it.
    const NOUN: &str;
    const READABLE: RangeInclusive<u32>;

    fn version(&self) -> u32;

    /// Parses `text`. A newer file may not parse at all, and its version is then the better explanation.
    fn parse(text: &str) -> Result<Self, TextError> {
        let parsed = parse_ron::<Self>(text);
        let version = match &parsed {
            Ok(file) => Some(file.version()),
            Err(_) => version_in(text),
        };
        if let Some(Err(error)) = version.map(|version| check_version(version, Self::READABLE)) {
            let message = format!("this {} is {error}", Self::NOUN);
            return Err(TextError { position: TextPosition::of("version", text), message });
        }
        parsed
    }
}

/// The `version` field of a file whose other fields may be anything.
fn version_in(text: &str) -> Option<u32> {
    // RON lets a file name its outermost struct, and the name must then match.
    #[derive(Deserialize)]
    struct Level {
        version: u32,
    }
    #[derive(Deserialize)]
    struct Pack {
        version: u32,
    }
    let of_level = parse_ron::<Level>(text).map(|level| level.version);
    of_level.or_else(|_| parse_ron::<Pack>(text).map(|pack| pack.version)).ok()
}
