//! The same data as the JSON export has, for glTF's `extras`.

use chicane_assets::Asset;
use chicane_formats::details::Owner;
use chicane_formats::{Id, Kind, Level, Object};
use chicane_game::Venue;
use serde::Serialize;

use super::course::RaceData;
use super::lights::LightsData;
use super::network::NetworkData;
use super::road::{RoadDetails, SpanData, spans};
use super::values::{DetailsData, PropertiesData, number, properties, variant_name};

/// For a level's root node.
#[derive(Serialize)]
pub(in crate::export) struct LevelExtras<'level> {
    id: Id,
    name: &'level str,
    mode: &'static str,
    length_m: f64,
    closed: bool,
    properties: PropertiesData,
    #[serde(skip_serializing_if = "DetailsData::is_empty")]
    details: DetailsData,
    #[serde(skip_serializing_if = "RoadDetails::is_empty")]
    road: RoadDetails,
    #[serde(flatten)]
    network: NetworkData,
    spans: Vec<SpanData>,
    #[serde(flatten)]
    race: RaceData,
    #[serde(flatten)]
    lights: LightsData,
}

/// For the node of a prop, or of a marker on a balloon level's tile.
#[derive(Serialize)]
pub(in crate::export) struct InstanceExtras<'level> {
    source: Id,
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'level str,
    asset: &'level str,
    radius_m: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "PropertiesData::is_empty")]
    properties: PropertiesData,
    #[serde(skip_serializing_if = "DetailsData::is_empty")]
    details: DetailsData,
}

impl<'level> LevelExtras<'level> {
    pub fn new(venue: &'level Venue) -> Self {
        let (world, level) = (&venue.world, &venue.world.level);
        Self {
            id: level.id,
            name: &level.name,
            mode: level.mode.name(),
            length_m: number(world.road.length_m()),
            closed: world.road.is_closed(),
            properties: properties(&level.properties),
            details: DetailsData::new(level, Owner::Level),
            road: RoadDetails::new(level, &world.road),
            network: NetworkData::new(venue).without_segments(),
            spans: spans(world),
            race: RaceData::new(venue),
            lights: LightsData::new(world),
        }
    }
}

impl<'level> InstanceExtras<'level> {
    pub fn new(level: &Level, source: &'level Object, asset: &'level Asset) -> Self {
        Self {
            source: source.id,
            name: &source.name,
            asset: &asset.id,
            radius_m: asset.radius_m,
            kind: if let Kind::Flight(marker) = &source.kind { Some(variant_name(marker.kind)) } else { None },
            properties: properties(&source.properties),
            details: DetailsData::new(level, Owner::Object(source.id)),
        }
    }
}
