//! Editing a balloon level's tile set.

use crate::feature::Feature;

pub static FEATURE: Feature = Feature::NONE;

#[derive(Default)]
pub struct State {}
