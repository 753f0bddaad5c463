//! Problems as a build log shows them: by file and line.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use chicane_formats::Id;
use chicane_formats::io::{FileError, TextPosition};
use chicane_game::Venue;
use chicane_world::Cancel;

use super::{Problem, Severity, check_venue, check_world, layouts};
use crate::LevelSource;

/// A problem, or a file that can't be read. It prints as `file:line: severity: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The level's file. In a pack it is the pack's path and then the entry's.
    pub file: PathBuf,
    /// 1 for a problem with the level as a whole.
    pub line: usize,
    /// Known only for a fault in the text itself.
    pub column: Option<usize>,
    /// Whether it stops an export.
    pub severity: Severity,
    /// Its kind, as in [`Problem::code`].
    pub code: &'static str,
    /// What is wrong, in words for the designer.
    pub message: String,
    /// The piece, object or tile that it is about.
    pub subject: Option<Id>,
    /// Whether it is a warning that the designer has chosen to keep.
    pub accepted: bool,
}

impl Finding {
    /// The code of a file that can't be read.
    pub const UNREADABLE: &str = "unreadable";
}

/// What every check made of one level.
#[non_exhaustive]
pub struct Checked {
    /// The worst first.
    pub findings: Vec<Finding>,
    /// What was baked for the checks, unless they found an error.
    pub venue: Option<Venue>,
}

/// Reads a level and runs every check. The slow ones wait until the quick ones find no error, and then come its layouts.
pub fn check_source(source: &LevelSource, cancel: &Cancel) -> Checked {
    let world = match source.world() {
        Ok(world) => world,
        Err(error) => return Checked { findings: vec![error.into()], venue: None },
    };
    let mut problems = check_world(&world);
    let mut venue = None;
    if !problems.iter().any(Problem::is_error) {
        match source.venue(&world, world.level.mode, cancel) {
            Ok(baked) => problems.extend(check_venue(venue.insert(baked), cancel)),
            Err(error) => problems.push(Problem::error("unplayable", error.to_string())),
        }
    }
    if !problems.iter().any(Problem::is_error) {
        problems.extend(layouts::check(&world, &problems, cancel).unwrap_or_default());
    }
    problems.sort_by_key(Problem::rank);
    let venue = venue.filter(|_| !problems.iter().any(Problem::is_error));
    Checked { findings: locate(problems, source), venue }
}

fn locate(problems: Vec<Problem>, source: &LevelSource) -> Vec<Finding> {
    if problems.is_empty() {
        return Vec::new();
    }
    let (file, text) = (source.file(), source.text());
    let lines = lines_by_id(&text);
    let findings = problems.into_iter().map(|problem| {
        let Problem { code, severity, message, subject, accepted, mention, .. } = problem;
        let mentioned = mention.and_then(|mention| TextPosition::of(&format!("\"{mention}\""), &text));
        let line = mentioned.map(|at| at.line).or_else(|| lines.get(&subject?).copied()).unwrap_or(1);
        Finding { file: file.clone(), line, column: None, severity, code, message, subject, accepted }
    });
    findings.collect()
}

/// The line that each id is defined on. A repeated id gets its last, which is the one at fault.
fn lines_by_id(text: &str) -> BTreeMap<Id, usize> {
    let ids = text.lines().zip(1..).filter_map(|(line, number)| {
        let (id, _) = line.split_once("id:")?.1.trim_start().strip_prefix('"')?.split_once('"')?;
        Some((id.parse().ok()?, number))
    });
    ids.collect()
}

impl From<FileError> for Finding {
    fn from(FileError { path, position, message }: FileError) -> Self {
        Self {
            file: path,
            line: position.map_or(1, |at| at.line),
            column: position.map(|at| at.column),
            severity: Severity::Error,
            code: Self::UNREADABLE,
            message,
            subject: None,
            accepted: false,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)?;
        if let Some(column) = self.column {
            write!(f, ":{column}")?;
        }
        write!(f, ": {}: ", self.severity.name())?;
        // A name from the level must not start a line of its own in a log that tools read.
        write!(f, "{} [{}]", self.message.replace(char::is_control, " "), self.code)
    }
}
