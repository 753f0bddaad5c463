//! The look of the editor: its theme, and the widgets that every pane is made of.

pub mod legend;

pub mod pictures;
pub mod plot;
pub mod rows;
pub mod shapes;
pub mod table;

pub use chicane_kit::{note_field, notices, text, theme, widgets};
