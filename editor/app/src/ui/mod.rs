//! The look of the editor: its theme, and the widgets that every pane is made of.

pub mod legend;
pub mod pictures;
pub mod rows;
pub mod shapes;
pub mod text;
pub mod theme;
pub mod widgets;
