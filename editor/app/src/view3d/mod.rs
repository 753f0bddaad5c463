//! The 3D view.

use crate::feature::Feature;

pub static FEATURE: Feature = Feature::NONE;

#[derive(Default)]
pub struct State {}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Preferences {}
