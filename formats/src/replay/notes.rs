//! Testers' notes, and the file beside a level that keeps them.
//!
//! A note is one line, filed by the first letter of its random id under headings that are always there, so
//! git seldom sees a conflict. One that it does leave is read as both sides together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::io::{self, FileError, TextError, TextPosition};
use crate::{Id, LEVEL_ENDING, Place};

/// How a notes file's name ends.
const NOTES_ENDING: &str = ".notes.ron";
const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// How far a note has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum NoteStatus {
    /// Nobody has dealt with it yet.
    #[default]
    Open,
    /// The designer has made a change for it.
    Fixed,
    /// A tester has tried the change.
    Verified,
}

impl NoteStatus {
    /// In the order that a note goes through them.
    pub const ALL: [Self; 3] = [Self::Open, Self::Fixed, Self::Verified];

    /// What the editor calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Fixed => "Fixed",
            Self::Verified => "Verified",
        }
    }
}

/// What a tester said about one moment of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    /// Random, so that two testers' notes never collide.
    pub id: Id,
    /// How far it has got.
    #[serde(default)]
    pub status: NoteStatus,
    /// What the tester typed.
    pub text: String,
    /// The tester's name.
    #[serde(default)]
    pub author: String,
    /// Where the car was.
    pub place: Place,
    /// Where it was on the map, east and south, in case its piece of road is deleted.
    pub map_m: (f64, f64),
    /// When in its run it was pinned.
    pub tick: u64,
    /// Where the car was five seconds before, and its speed there.
    pub run_up: (Place, f64),
}

/// A level's notes, by id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes(pub BTreeMap<Id, Note>);

impl Notes {
    /// The notes file of the level at `level_file`.
    pub fn file_beside(level_file: &Path) -> PathBuf {
        let name = level_file.file_name().unwrap_or_default().to_string_lossy();
        level_file.with_file_name(format!("{}{NOTES_ENDING}", name.strip_suffix(LEVEL_ENDING).unwrap_or(&name)))
    }

    /// A file that isn't there holds no notes.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let text = if path.exists() { io::read_text(path)? } else { String::new() };
        Self::from_text(&text).map_err(|error| error.in_file(path))
    }

    /// A failure leaves the old file whole.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        io::write_atomically(path, self.to_text().as_bytes())
    }

    /// Adds `note`. Of two with one id, the one that has got further stays.
    pub fn merge(&mut self, note: Note) {
        if self.0.get(&note.id).is_none_or(|known| known.status < note.status) {
            self.0.insert(note.id, note);
        }
    }

    fn from_text(text: &str) -> Result<Self, TextError> {
        let mut notes = Self::default();
        for (line, number) in text.lines().map(str::trim_end).zip(1..) {
            let is_marker = CONFLICT_MARKERS.iter().any(|marker| line.starts_with(marker));
            if is_marker || matches!(line, "" | "[" | "]") || line.trim_start().starts_with("//") {
                continue;
            }
            let on_this_line =
                |column, message| TextError { position: Some(TextPosition { line: number, column }), message };
            let note: Note = io::parse_ron(line.trim_end_matches(','))
                .map_err(|error| on_this_line(error.position.map_or(1, |at| at.column), error.message))?;
            if !note.is_finite() {
                return Err(on_this_line(1, "the note holds a figure that is not a number".into()));
            }
            notes.merge(note);
        }
        Ok(notes)
    }

    fn to_text(&self) -> String {
        let mut text = String::from("// Play-test notes, one a line. The headings keep branches from colliding.\n[\n");
        let heading_of = |note: &Note| note.id.to_string().chars().next().unwrap_or('0');
        for heading in ('0'..='9').chain('a'..='z') {
            text += &format!("    // {heading}\n");
            for note in self.0.values().filter(|note| heading_of(note) == heading) {
                text += &format!("    {},\n", io::ron_options().to_string(note).expect("a note is plain data"));
            }
        }
        text + "]\n"
    }
}

impl Note {
    fn is_finite(&self) -> bool {
        let figures = |place| match place {
            Place::Road { along, offset, .. } => [along, offset],
            Place::Free { x_m, z_m } | Place::Tile { x_m, z_m, .. } => [x_m, z_m],
        };
        let places = [figures(self.place), figures(self.run_up.0), self.map_m.into()];
        places.as_flattened().iter().chain([&self.run_up.1]).all(|figure| figure.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn note(id: &str, text: &str, status: NoteStatus) -> Note {
        let (place, text) = (Place::Free { x_m: 1.0, z_m: 2.0 }, text.to_owned());
        let author = "Zoë".to_owned();
        Note { id: id.parse().unwrap(), status, text, author, place, map_m: (1.0, 2.0), tick: 9, run_up: (place, 30.0) }
    }

    fn notes_of(list: impl IntoIterator<Item = Note>) -> Notes {
        Notes(list.into_iter().map(|note| (note.id, note)).collect())
    }

    #[test]
    fn any_text_stays_on_one_line_and_reads_back_as_typed() {
        let notes = notes_of([note("k1", "a \"bend\"\n======= // 急カーブ,", NoteStatus::Open)]);
        assert_eq!(notes.to_text().lines().count(), Notes::default().to_text().lines().count() + 1);
        assert_eq!(Notes::from_text(&notes.to_text()), Ok(notes));
    }

    #[test]
    fn an_unfinished_merge_reads_as_both_sides_with_the_furthest_status() {
        let ours = notes_of([note("k1", "bump", NoteStatus::Verified), note("k2", "ours", NoteStatus::Open)]);
        let theirs = notes_of([note("k1", "bump", NoteStatus::Fixed), note("k3", "theirs", NoteStatus::Open)]);
        let text = format!("<<<<<<< ours\n{}=======\n{}>>>>>>> theirs\n", ours.to_text(), theirs.to_text());
        let statuses: Vec<_> = Notes::from_text(&text).unwrap().0.into_values().map(|note| note.status).collect();
        assert_eq!(statuses, [NoteStatus::Verified, NoteStatus::Open, NoteStatus::Open]);
    }

    #[test]
    fn a_broken_note_is_reported_by_its_line() {
        let error = Notes::from_text("[\n\n    (id: \"a\", txet: \"x\"),\n]").unwrap_err();
        assert_eq!(error.position.unwrap().line, 3);
    }
}
