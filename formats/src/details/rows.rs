//! Details as an inspector shows them, with nothing of any UI library.

use std::ops::RangeInclusive;

use super::Owner;
use super::declaration::Declaration;
use super::declared::DECLARATIONS;
use crate::{Colour, Level};

/// One detail of one owner. Change its `value`, and hand it to [`Level::set_detail_row`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DetailRow {
    /// Its name in files, which no other detail of the same owner has.
    pub field: &'static str,
    /// What designers call it.
    pub label: &'static str,
    /// Such as `m`, or empty.
    pub unit: &'static str,
    /// What changing it does.
    pub help: &'static str,
    /// The limits of a number, or of the count of a text's letters.
    pub range: RangeInclusive<f64>,
    /// What it is now.
    pub value: RowValue,
    /// What it is until it is set.
    pub usual: RowValue,
}

/// A row's value, by how it is entered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RowValue {
    /// One line of text.
    Text(String),
    /// Any number in the row's range.
    Number(f64),
    /// A whole number in the row's range.
    Whole(u32),
    /// On or off.
    Flag(bool),
    /// An opaque colour.
    Colour(Colour),
    /// One of a list.
    Choice {
        /// An index into `labels`.
        chosen: usize,
        /// What designers call each option.
        labels: &'static [&'static str],
    },
}

impl Level {
    /// A row for each detail that `owner` can have, set or not. Empty if the level has no such owner.
    pub fn detail_rows(&self, owner: Owner) -> Vec<DetailRow> {
        let Some(holder) = self.holder(owner) else { return Vec::new() };
        let suited = DECLARATIONS.iter().filter(|declared| declared.holders.include(holder));
        let suited = suited.filter(|declared| !self.denies_main_road(owner, declared.holders));
        suited.filter_map(|declared| self.detail_row(owner, declared)).collect()
    }

    fn detail_row(&self, owner: Owner, declared: &Declaration) -> Option<DetailRow> {
        let ((label, unit), range) = declared.row.zip(declared.range.clone())?;
        let usual = (declared.usual)().value().shown()?;
        let value = self.stored_row_value(owner, declared.field).unwrap_or_else(|| usual.clone());
        Some(DetailRow { field: declared.field, label, unit, help: declared.help, range, value, usual })
    }

    /// Whether `owner` has the value that `row` shows, which may be another owner's.
    pub fn has_row_value(&self, owner: Owner, row: &DetailRow) -> bool {
        *self.stored_row_value(owner, row.field).as_ref().unwrap_or(&row.usual) == row.value
    }

    fn stored_row_value(&self, owner: Owner, field: &str) -> Option<RowValue> {
        let stored = self.objects.details.of(owner.into()).iter().find(|value| value.field() == field)?;
        stored.value().shown()
    }

    /// Gives `owner` the row's value, if it can have that detail. One row serves for a whole selection.
    pub fn set_detail_row(&mut self, owner: Owner, row: &DetailRow) {
        let Some(declared) = Declaration::find(owner.kind(), row.field) else { return };
        let suits = self.holder(owner).is_some_and(|holder| declared.holders.include(holder));
        if suits && !self.denies_main_road(owner, declared.holders) {
            let mut stored = (declared.usual)();
            stored.value_mut().enter(&row.value);
            self.objects.details.set(owner.into(), stored);
        }
    }
}
