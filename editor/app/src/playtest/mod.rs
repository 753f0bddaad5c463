//! Verdicts, the timeline, notes and replays.

use crate::feature::Feature;

pub static FEATURE: Feature = Feature::NONE;

#[derive(Default)]
pub struct State {}
