//! A difference, drawn on the map.

use chicane_formats::Colour;
use chicane_world::World;
use image::RgbaImage;

use super::{Change, Effect};
use crate::map_picture::marked_map_picture;

/// The new level, with the old roads dashed where they differ. What was added is green, removed red, and else amber.
pub fn changes_picture(old: &World, new: &World, changes: &[Change], [width_px, height_px]: [u32; 2]) -> RgbaImage {
    let colour = |effect: Effect| match effect {
        Effect::Added => Colour([64, 224, 112]),
        Effect::Removed => Colour([244, 64, 64]),
        Effect::Moved | Effect::Changed => Colour([255, 190, 48]),
    };
    let marks = changes.iter().flat_map(|change| change.places_m.iter().map(|&map| (map, colour(change.effect))));
    marked_map_picture(new, old, &marks.collect::<Vec<_>>(), width_px, height_px)
}
