//! Finds a table's header, separator and rows among whatever else its file holds.

use csv::StringRecord;

use super::heading::{Column, Heading, factor_of};
use super::number::{DecimalMark, Notation, is_number};
use crate::io::TextError;
use crate::track::{fault, fault_at};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many lines of titles and comments may stand above the header.
const MOST_TITLE_LINES: usize = 1_000;

/// A line with more cells than this is no header.
const MOST_COLUMNS: usize = 2_000;

/// A text, with its header found.
pub(super) struct Table<'text> {
    text: &'text str,
    separator: u8,
    header: StringRecord,
    headings: Vec<Heading>,
    /// The byte at which the header's line ends.
    body_start: usize,
    decimal_mark: Option<DecimalMark>,
}

/// One row of data.
pub(super) struct Row<'table> {
    record: &'table StringRecord,
    /// Each column that is read, with its index and what makes metres or degrees of it.
    places: &'table [(Column, usize, f64)],
    notation: Notation,
}

impl Row<'_> {
    /// It is empty for a column that isn't read.
    pub fn text(&self, column: Column) -> &str {
        let place = self.places.iter().find(|place| place.0 == column);
        place.and_then(|place| self.record.get(place.1)).unwrap_or_default()
    }

    pub fn figure(&self, column: Column) -> Result<f64, String> {
        let factor = self.places.iter().find(|place| place.0 == column).map_or(1.0, |place| place.2);
        Ok(self.notation.read(self.text(column)).map_err(|cause| format!("`{}` {cause}", column[0]))? * factor)
    }

    /// `None` for an empty cell, or a column that isn't read.
    pub fn figure_if_any(&self, column: Column) -> Result<Option<f64>, String> {
        (!self.text(column).is_empty()).then(|| self.figure(column)).transpose()
    }
}

impl<'text> Table<'text> {
    /// Takes the line that names the most `known` columns, under the separator that shows the most.
    pub fn find(text: &'text str, known: &[Column], decimal_mark: Option<DecimalMark>) -> Option<Self> {
        let (mut best, mut most_known, mut body_start) = (None, 1, 0);
        for line in text.split_inclusive(['\n', '\r']).take(MOST_TITLE_LINES) {
            body_start += line.len();
            for separator in SEPARATORS.into_iter().filter(|&separator| line.contains(char::from(separator))) {
                let mut reader = reader(line.trim_start_matches('#'), separator, None);
                let header = reader.records().next().and_then(Result::ok).unwrap_or_default();
                let headings = header.iter().take(MOST_COLUMNS).map(Heading::new).collect();
                let table = Self { text, separator, header, headings, body_start, decimal_mark };
                let count = known.iter().filter(|column| table.has(column)).count();
                if count > most_known {
                    (best, most_known) = (Some(table), count);
                }
            }
        }
        best
    }

    pub fn has(&self, column: Column) -> bool {
        self.headings.iter().any(|heading| heading.names(column))
    }

    /// The headings of all but these columns.
    pub fn unread(&self, columns: &[Column]) -> Vec<String> {
        let read: Vec<usize> = columns.iter().filter_map(|column| self.index_of(column).ok()).collect();
        let unread = self.header.iter().enumerate().filter(|(index, text)| !read.contains(index) && !text.is_empty());
        unread.take(MOST_COLUMNS).map(|(_, text)| text.to_owned()).collect()
    }

    /// A logger repeats a heading for each unit or source, and the first is taken. Two spellings are a mistake.
    fn index_of(&self, column: Column) -> Result<usize, TextError> {
        let mut found = (0..self.headings.len()).filter(|&index| self.headings[index].names(column));
        let first = found.next();
        let other =
            first.and_then(|first| found.find(|&index| !self.headings[index].is_spelt_as(&self.headings[first])));
        let message = match (first, other) {
            (Some(index), None) => return Ok(index),
            (Some(first), Some(other)) => {
                format!("the columns {:?} and {:?} mean the same: remove one", &self.header[first], &self.header[other])
            }
            (None, _) => format!("the header has no `{}` column", column[0]),
        };
        Err(self.fault_before(self.body_start, message))
    }

    /// Visits each row of data, to read these columns of it.
    pub fn each_row(
        &self,
        columns: &[Column],
        mut visit: impl FnMut(&Row<'_>) -> Result<(), String>,
    ) -> Result<(), TextError> {
        let indices: Vec<usize> = columns.iter().map(|column| self.index_of(column)).collect::<Result<_, _>>()?;
        self.refuse_error_codes()?;
        let notation = self.notation(&indices)?;
        let places =
            columns.iter().zip(&indices).map(|(&column, &index)| (column, index, self.factor(index, &indices)));
        let places: Vec<_> = places.collect();
        self.each_record(&indices, |record| {
            if record.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) {
                let (cells, headings) = (record.len(), self.header.len());
                return Err(format!(
                    "has {cells} cells under {headings} headings: with decimal commas, part the cells with semicolons"
                ));
            }
            visit(&Row { record, places: &places, notation })
        })
    }

    /// What makes metres or degrees of a column, by its heading or a row of units under that.
    fn factor(&self, index: usize, indices: &[usize]) -> f64 {
        let records = reader(&self.text[self.body_start..], self.separator, Some(b'#')).into_records();
        let mut above_data = records.map_while(Result::ok).take_while(|record| !is_data(record, indices));
        self.headings[index].factor.or_else(|| above_data.find_map(|units| factor_of(units.get(index)?))).unwrap_or(1.0)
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

    /// Visits the rows of data: not comments, empty rows, a repeated header, or rows of units and sources under the header.
    fn each_record(
        &self,
        indices: &[usize],
        mut visit: impl FnMut(&StringRecord) -> Result<(), String>,
    ) -> Result<(), TextError> {
        let mut reader = reader(&self.text[self.body_start..], self.separator, Some(b'#'));
        let (mut record, mut begun) = (StringRecord::new(), false);
        while reader.read_record(&mut record).map_err(fault)? {
            begun = begun || is_data(&record, indices);
            if begun && record.iter().any(|cell| !cell.is_empty()) && record != self.header {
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

/// Whether any of these cells is a number, or is meant to be: "100: gps" is not.
fn is_data(record: &StringRecord, indices: &[usize]) -> bool {
    let is_figure =
        |cell: &str| is_number(cell) || (cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic));
    indices.iter().filter_map(|&index| record.get(index)).any(is_figure)
}

fn reader(text: &str, separator: u8, comment: Option<u8>) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator).comment(comment);
    builder.from_reader(text.as_bytes())
}
