//! Level packs: the `.pack.ron` that lists their levels, and the `.chpack` that is built from it.

mod manifest;
mod read;
mod source;
mod write;

pub use self::manifest::{FileRecord, Manifest, PackedLevel};
pub use self::read::{Pack, PackError};
pub use self::source::PackSource;
pub use self::write::{PackEntry, write_pack};

/// The newest version of a built pack. It keeps in step with the level format: a pack is written as the version of its
/// newest level, so that an older Chicane refuses it as newer and doesn't call it damaged.
const PACK_VERSION: u32 = 2;
/// How a pack source's name ends.
pub const PACK_SOURCE_ENDING: &str = ".pack.ron";
/// How a built pack's name ends.
pub const PACK_ENDING: &str = ".chpack";
/// The name of the program that plays a pack by itself, without `.exe`.
pub const PLAYER_PROGRAM: &str = "chicane-play";
