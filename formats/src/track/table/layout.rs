//! Finds a table's header, separator and rows among whatever else its file holds.

use csv::StringRecord;

use super::number::{DecimalMark, Notation};
use crate::io::TextError;
use crate::track::{fault, fault_at};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many lines of titles and comments may stand above the header.
const MOST_TITLE_LINES: usize = 1_000;

/// A column's usual heading, then others that mean the same.
pub(super) type Column = &'static [&'static str];

/// Whether `heading` is one of a column's, whatever its case, spacing and punctuation.
pub(super) fn names(heading: &str, column: Column) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    column.iter().any(|name| letters(name).eq(letters(heading)))
}

/// A text, with its header found.
pub(super) struct Table<'text> {
    text: &'text str,
    separator: u8,
    pub headings: StringRecord,
    /// The byte at which the header's line ends.
    body_start: usize,
    decimal_mark: Option<DecimalMark>,
}

impl<'text> Table<'text> {
    /// Takes the line that names the most `known` columns, under the separator that shows the most.
    pub fn find(text: &'text str, known: &[Column], decimal_mark: Option<DecimalMark>) -> Option<Self> {
        let (mut best, mut most_known, mut body_start) = (None, 1, 0);
        for line in text.split_inclusive(['\n', '\r']).take(MOST_TITLE_LINES) {
            body_start += line.len();
            for separator in SEPARATORS.into_iter().filter(|&separator| line.contains(char::from(separator))) {
                let mut reader = reader(line.trim_start_matches('#'), separator, None);
                let headings = reader.records().next().and_then(Result::ok).unwrap_or_default();
                let table = Self { text, separator, headings, body_start, decimal_mark };
                let count = known.iter().filter(|column| table.has(column)).count();
                if count > most_known {
                    (best, most_known) = (Some(table), count);
                }
            }
        }
        best
    }

    pub fn has(&self, column: Column) -> bool {
        self.headings.iter().any(|heading| names(heading, column))
    }

    fn index_of(&self, column: Column) -> Result<usize, TextError> {
        let mut found = self.headings.iter().enumerate().filter(|(_, heading)| names(heading, column));
        let message = match (found.next(), found.next()) {
            (Some((index, _)), None) => return Ok(index),
            (Some((_, first)), Some((_, second))) => {
                format!("the columns {first:?} and {second:?} mean the same: remove one")
            }
            (None, _) => format!("the header has no `{}` column", column[0]),
        };
        Err(self.fault_before(self.body_start, message))
    }

    /// Gives `visit` the figures of each row, in the order of `columns`. An empty cell of a `sparse` one is 0.
    pub fn each_row(
        &self,
        columns: &[Column],
        sparse: &[Column],
        mut visit: impl FnMut(&[f64]) -> Result<(), String>,
    ) -> Result<(), TextError> {
        let indices: Vec<usize> = columns.iter().map(|column| self.index_of(column)).collect::<Result<_, _>>()?;
        self.refuse_error_codes()?;
        let notation = self.notation(&indices)?;
        self.each_record(&indices, |record| {
            if record.iter().skip(self.headings.len()).any(|cell| !cell.is_empty()) {
                let (cells, headings) = (record.len(), self.headings.len());
                return Err(format!(
                    "has {cells} cells under {headings} headings: with decimal commas, part the cells with semicolons"
                ));
            }
            let figures =
                columns.iter().zip(&indices).map(|(column, &index)| match record.get(index).unwrap_or_default() {
                    "" if sparse.contains(column) => Ok(0.0),
                    cell => notation.read(cell).map_err(|cause| format!("`{}` {cause}", column[0])),
                });
            visit(&figures.collect::<Result<Vec<_>, _>>()?)
        })
    }

    /// A row that starts with a spreadsheet's error, such as `#DIV/0!`, would otherwise pass for a comment.
    fn refuse_error_codes(&self) -> Result<(), TextError> {
        let mut end = self.body_start;
        for line in self.text[self.body_start..].split_inclusive(['\n', '\r']) {
            end += line.len();
            let Some((cell, _)) = line.split_once(char::from(self.separator)) else { continue };
            let is_code =
                cell.len() > 2 && !cell.contains(|letter: char| letter.is_lowercase() || letter.is_whitespace());
            if cell.starts_with('#') && is_code && (cell.ends_with(['!', '?', '#']) || !cell.contains(char::is_numeric))
            {
                return Err(self
                    .fault_before(end, format!("starts with the spreadsheet error {cell}, where a number should be")));
            }
        }
        Ok(())
    }

    fn notation(&self, indices: &[usize]) -> Result<Notation, TextError> {
        let mut notation = Notation { decimal_mark: self.decimal_mark, groups_thousands: self.decimal_mark.is_some() };
        self.each_record(indices, |record| {
            indices.iter().filter_map(|&index| record.get(index)).for_each(|cell| notation.learn_from(cell));
            Ok(())
        })?;
        // Where commas part the cells, a point is the decimal mark by definition.
        notation.decimal_mark = notation.decimal_mark.or((self.separator == b',').then_some(DecimalMark::Point));
        Ok(notation)
    }

    /// Visits the rows of data: not comments, empty rows, a repeated header, or a row of units under the header.
    fn each_record(
        &self,
        indices: &[usize],
        mut visit: impl FnMut(&StringRecord) -> Result<(), String>,
    ) -> Result<(), TextError> {
        let mut reader = reader(&self.text[self.body_start..], self.separator, Some(b'#'));
        let (mut record, mut begun) = (StringRecord::new(), false);
        while reader.read_record(&mut record).map_err(fault)? {
            let has_digits = |&index: &usize| record.get(index).is_some_and(|cell| cell.contains(char::is_numeric));
            begun |= indices.iter().any(has_digits);
            if begun && record.iter().any(|cell| !cell.is_empty()) && record != self.headings {
                let end = self.body_start + reader.position().byte() as usize;
                visit(&record).map_err(|message| self.fault_before(end, message))?;
            }
        }
        Ok(())
    }

    /// An error on the last line that has any text before the byte `end`.
    fn fault_before(&self, end: usize, message: String) -> TextError {
        let before = self.text.get(..end).unwrap_or(self.text).trim_end();
        fault_at(before.replace("\r\n", "\n").split(['\n', '\r']).count(), 1, message)
    }
}

fn reader(text: &str, separator: u8, comment: Option<u8>) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator).comment(comment);
    builder.from_reader(text.as_bytes())
}
