//! Versions of one level: what changed between two, and one level made of two that have a common base.

mod carry;
mod changes;
mod conflict;
mod lists;
mod merge;
mod picture;
mod things;
mod three_way;
mod words;

pub use self::changes::{Change, Effect, changes, lap_change};
pub(crate) use self::conflict::{place_of, take_other};
pub use self::merge::{MergeError, Merged, merge};
pub use self::picture::changes_picture;
