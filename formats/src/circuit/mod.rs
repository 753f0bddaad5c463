//! What makes a road a circuit: exact corners, a cross-section for each side, and the mark of automatic dressing.
//!
//! All of it is stored as [details](crate::details).

mod dressing;
mod point;
mod roadside;

pub use self::point::{PointForm, Trim};
pub use self::roadside::{Barrier, Kerb, Paintwork, Roadside, WIDEST_ROADSIDE_M};
