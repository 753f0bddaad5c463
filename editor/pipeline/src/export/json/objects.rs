use chicane_formats::details::Owner;
use chicane_formats::{FlightTile, Kind, Object, Place};
use chicane_world::flight::{Land, Marker, Plane};
use chicane_world::network::RoadPlace;
use chicane_world::scenery::{PlacedProp, Placements, Stance};
use chicane_world::{Pose, World};
use glam::DVec3;
use schemars::JsonSchema;
use serde::Serialize;

use super::road::road_name;
use super::values::{
    DetailsData, Figures, PropertiesData, figures, heading_deg, number, point, properties, variant_name,
};

/// One prop in its place.
#[derive(Serialize, JsonSchema)]
pub(super) struct PropData {
    /// A key of `assets`.
    asset: String,
    /// The id of the prop, prefab instance or scatter rule that it comes from.
    source: String,
    /// Its source's name.
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    /// The id of the balloon level's tile that it is on, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<String>,
    /// The middle of its base. On a tile it is measured from the tile's centre.
    position: [f64; 3],
    heading_deg: f64,
    scale: f64,
    /// Whether its picture lies flat on the ground, centred on its position and with its top ahead. Nothing hits it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    decal: bool,
    /// The one of `roads` that it is anchored to, if the level has those.
    #[serde(skip_serializing_if = "Option::is_none")]
    road: Option<String>,
    /// How far along the road it is anchored. Null for a free prop.
    distance_m: Option<f64>,
    /// -1 and +1 are the road's edges. Beyond them this is the prop's inner edge. Null for a free prop.
    offset: Option<f64>,
    /// Its source's custom properties.
    #[serde(skip_serializing_if = "PropertiesData::is_empty")]
    properties: PropertiesData,
    /// Its source's details.
    #[serde(skip_serializing_if = "DetailsData::is_empty")]
    details: DetailsData,
}

/// A structure, a marker, or a bot offset.
#[derive(Serialize, JsonSchema)]
pub(in crate::export) struct ObjectData {
    id: String,
    name: String,
    /// `wall`, `ramp`, `platform`, `start_grid`, `checkpoint`, `block` or `bot_offset`. On a tile `can`,
    /// `drop_zone`, `cloud`, `obstacle`, `magnet`, `shield` or `double_score`.
    kind: String,
    /// On a tile it is measured from the tile's centre.
    position: [f64; 3],
    heading_deg: f64,
    scale: f64,
    /// The one of `roads` that it is anchored to, if the level has those.
    #[serde(skip_serializing_if = "Option::is_none")]
    road: Option<String>,
    /// How far along the road it is anchored, if it is.
    distance_m: Option<f64>,
    /// The id of the tile that it is on, if it is.
    tile: Option<String>,
    /// A key of `assets`, for a marker on a tile.
    asset: Option<String>,
    /// Its kind's own figures, such as a ramp's `length_m`.
    figures: Figures,
    /// A wall's corners, as metres to the right and ahead.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    points: Vec<(f64, f64)>,
    properties: PropertiesData,
    #[serde(skip_serializing_if = "DetailsData::is_empty")]
    details: DetailsData,
}

/// One tile of a balloon level's set. Its ground is in the glTF export.
#[derive(Serialize, JsonSchema)]
pub(in crate::export) struct TileData {
    id: String,
    name: String,
    /// How often it comes up, relative to the others.
    weight: f64,
}

impl TileData {
    pub fn new(tile: &FlightTile) -> Self {
        Self { id: tile.id.to_string(), name: tile.name.clone(), weight: tile.weight }
    }
}

/// Anchored props in road order, then free ones, then those on tiles.
pub(super) fn props(world: &World) -> Vec<PropData> {
    let mut anchored = Vec::new();
    for member in world.network().built().roads() {
        for (index, piece) in member.road.pieces().iter().enumerate() {
            for prop in world.scenery.layers().into_iter().flat_map(|layer| layer.on_piece_of(member.id, index)) {
                anchored.push((prop, Some(RoadPlace::new(member.id, piece.start_m + piece.length_m * prop.along))));
            }
        }
    }
    let free = world
        .scenery
        .layers()
        .into_iter()
        .flat_map(Placements::free)
        .flat_map(|chunk| &chunk.props)
        .map(|prop| (prop, None));
    let on_map =
        anchored.into_iter().chain(free).map(|(prop, place)| prop_data(world, prop, world.position_of(prop), place));
    let on_tiles = world.level.flight_tiles.iter().flat_map(|tile| {
        let land = Land::new(&world.level, tile);
        Land::props(world, tile).into_iter().map(move |prop| PropData {
            tile: Some(tile.id.to_string()),
            ..prop_data(world, &prop, land.position_of(&prop), None)
        })
    });
    on_map.chain(on_tiles).collect()
}

fn prop_data(world: &World, prop: &PlacedProp, position: DVec3, place: Option<RoadPlace>) -> PropData {
    let source = world.level.objects.get(prop.source);
    PropData {
        asset: world.catalog[prop.asset].id.clone(),
        source: prop.source.to_string(),
        name: source.map(|source| source.name.clone()).unwrap_or_default(),
        tile: None,
        position: point(position),
        heading_deg: heading_deg(prop.heading_rad.into()),
        scale: number(prop.scale.into()),
        decal: Stance::of(&world.level, prop.source).lays_flat(&world.catalog[prop.asset]),
        road: place.and_then(|place| road_name(world, place.road)),
        distance_m: place.map(|place| number(place.distance_m)),
        offset: place.map(|_| number(prop.offset)),
        properties: source.map(|source| properties(&source.properties)).unwrap_or_default(),
        details: DetailsData::new(&world.level, Owner::Object(prop.source)),
    }
}

impl ObjectData {
    /// `None` for what is listed elsewhere: spans, and the sources of props.
    pub fn new(world: &World, object: &Object) -> Option<Self> {
        let tile = if let Place::Tile { tile, .. } = object.place { Some(tile) } else { None };
        let (kind, figures) = match &object.kind {
            Kind::Prop(_) | Kind::Prefab(_) | Kind::Scatter(_) | Kind::Span(_) => return None,
            Kind::Wall(wall) => ("wall".into(), figures(wall)),
            Kind::Ramp(ramp) => ("ramp".into(), figures(ramp)),
            Kind::Platform(platform) => ("platform".into(), figures(platform)),
            Kind::StartGrid(grid) => ("start_grid".into(), figures(grid)),
            Kind::Checkpoint(checkpoint) => ("checkpoint".into(), figures(checkpoint)),
            Kind::Block => ("block".into(), Figures::new()),
            Kind::BotOffset(offset) => ("bot_offset".into(), figures(offset)),
            Kind::Flight(marker) => (variant_name(marker.kind), Figures::new()),
        };
        let pose = match object.place {
            Place::Tile { x_m, z_m, .. } => Pose {
                position: DVec3::new(x_m, Plane::of(&world.level).altitude_m, z_m),
                heading_rad: object.yaw_deg.to_radians(),
            },
            Place::Road { .. } | Place::Free { .. } => world.pose_of(object)?,
        };
        let place = object.place.anchor().and_then(|anchor| world.network().built().place_of(anchor));
        Some(Self {
            id: object.id.to_string(),
            name: object.name.clone(),
            kind,
            position: point(pose.position),
            heading_deg: heading_deg(pose.heading_rad),
            scale: object.scale,
            road: place.and_then(|place| road_name(world, place.road)),
            distance_m: place.map(|place| number(place.distance_m)),
            tile: tile.map(|tile| tile.to_string()),
            asset: Marker::of(object, &world.catalog).map(|marker| world.catalog[marker.asset].id.clone()),
            figures,
            points: if let Kind::Wall(wall) = &object.kind { wall.points.clone() } else { Vec::new() },
            properties: properties(&object.properties),
            details: DetailsData::new(&world.level, Owner::Object(object.id)),
        })
    }
}
