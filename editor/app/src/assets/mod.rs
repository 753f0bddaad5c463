//! A studio's own assets, and prefabs.

use crate::feature::Feature;

pub static FEATURE: Feature = Feature::NONE;

#[derive(Default)]
pub struct State {}
