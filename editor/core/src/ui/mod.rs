//! The look of the editor: its theme, and the widgets that every pane is made of.

pub mod legend;
pub mod note_field;
pub mod notices;
pub mod pictures;
pub mod plot;
pub mod rows;
pub mod shapes;
pub mod table;
pub mod widgets;

pub use chicane_kit::{text, theme};
