//! Painting and sculpting the land.

use crate::feature::Feature;

pub static FEATURE: Feature = Feature::NONE;

#[derive(Default)]
pub struct State {}
