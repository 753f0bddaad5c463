//! What every subject of the editor shares, and no subject.
//!
//! A [`Subject`] owns its state, and is handed a [`Context`] for all the rest. This crate can't name any subject, so
//! the context can't lead to one: subjects meet only through the document, [`derived`] data and [`Request`]s.
//!
//! This is not a stable interface.

#![warn(missing_docs)]

pub mod context;
pub mod derived;
pub mod document;
pub mod file_watch;
pub mod inspect;
pub mod interact;
pub mod names;
pub mod notebook;
pub mod preferences;
pub mod problem_list;
pub mod roads;
pub mod runs;
pub mod scrolling;
pub mod selecting;
pub mod subject;
pub mod ui;
pub mod view;

pub use chicane_kit::{queue, worker};
pub use context::{Context, Request};
pub use subject::Subject;
