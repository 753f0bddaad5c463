use std::fmt;

use crate::checks::Finding;

/// What an export wrote. It prints as its size by part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The size of the whole file.
    pub bytes: u64,
    /// What the bytes went on.
    pub parts: Vec<(&'static str, u64)>,
    /// Those that the designer hasn't accepted.
    pub warnings: Vec<Finding>,
    /// What else the reader of the file must know, such as a heightmap's scale. It may be empty.
    pub note: String,
}

impl Report {
    /// A size as people read it, such as `1.4 MiB`.
    pub fn size_text(bytes: u64) -> String {
        match bytes {
            0..1024 => format!("{bytes} B"),
            1024..1_048_576 => format!("{:.1} KiB", bytes as f64 / 1024.0),
            _ => format!("{:.1} MiB", bytes as f64 / 1_048_576.0),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.parts.iter().copied().chain([("In all", self.bytes)]);
        let lines: Vec<_> = lines.map(|(part, bytes)| format!("{part:<20} {:>10}", Self::size_text(bytes))).collect();
        f.write_str(format!("{}\n{}", lines.join("\n"), self.note).trim_end())
    }
}
