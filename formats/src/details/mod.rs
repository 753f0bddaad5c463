//! Typed details: level data that [`Level`](crate::Level)'s public structs have no field for.
//!
//! A detail is one value that belongs to the level, a road, a road piece or an object. In the file it is an ordinary
//! field of that owner. One declaration in `declared.rs` gives it its place in the file, its limits, undo, copying,
//! keys, an inspector row and a place in exports.
//!
//! ```
//! use chicane_formats::{IdSource, Level, Mode, RoadPlan, details};
//!
//! let ids = &mut IdSource::seeded(1);
//! let mut level = Level::new("Harbour", Mode::Race, ids);
//! let road = ids.fresh();
//! level.roads.push(RoadPlan::from_points(road, Vec::new(), false));
//! level.set_detail(&details::ROAD_NAME, road, "Quayside".to_owned());
//! assert_eq!(level.detail(&details::ROAD_NAME, road), "Quayside");
//! assert!(level.to_ron().contains("name: \"Quayside\""));
//! ```

mod access;
mod bundle;
mod declaration;
mod declared;
mod orphans;
mod owner;
mod read;
mod repeats;
mod rows;
mod store;
#[cfg(test)]
mod tests;
mod value;

pub use self::bundle::DetailBundle;
pub use self::declaration::{Affects, Detail};
pub(crate) use self::declared::Stored;
pub use self::declared::*;
pub(crate) use self::orphans::Seating;
pub use self::owner::Owner;
pub(crate) use self::owner::{Holder, OwnerKind};
pub(crate) use self::read::{Detailed, HasDetails};
pub use self::repeats::HiddenProperty;
pub use self::rows::{DetailRow, RowValue};
pub(crate) use self::store::{Details, Seat};
pub(crate) use self::value::DetailValue;
