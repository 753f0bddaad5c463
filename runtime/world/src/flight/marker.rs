use chicane_assets::{Asset, AssetIndex, Catalog};
use chicane_formats::{Colour, FlightKind, Id, Kind, Object, Place};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::World;

/// A disc that the balloon can fly into, and the asset that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    /// The object that it comes from.
    pub source: Id,
    /// What flying into it does.
    pub kind: FlightKind,
    /// On the [`Plane`](super::Plane), from the middle of its tile.
    pub centre: DVec2,
    /// Of its disc, with the object's scale applied.
    pub radius_m: f64,
    /// The one that the object names, or else the usual one for its kind.
    pub asset: AssetIndex,
    /// Multiplies the asset's size.
    pub scale: f64,
    /// The way that its model faces, clockwise from north.
    pub heading_rad: f64,
}

impl Marker {
    /// `None` unless the object is a flight marker on a tile.
    pub fn of(object: &Object, catalog: &Catalog) -> Option<Self> {
        let (Kind::Flight(marker), Place::Tile { x_m, z_m, .. }) = (&object.kind, object.place) else { return None };
        let asset = catalog.resolve(marker.asset.as_deref().unwrap_or(usual_asset(marker.kind)));
        Some(Self {
            source: object.id,
            kind: marker.kind,
            centre: DVec2::new(x_m, -z_m),
            radius_m: radius_m(&catalog[asset]) * object.scale,
            asset,
            scale: object.scale,
            heading_rad: object.yaw_deg.to_radians(),
        })
    }

    /// As it is on a mirrored tile.
    pub fn mirrored(self) -> Self {
        Self { centre: self.centre.with_x(-self.centre.x), heading_rad: -self.heading_rad, ..self }
    }

    /// Where it is on the map of its tile.
    pub fn map(&self) -> DVec2 {
        self.centre.with_y(-self.centre.y)
    }
}

/// The markers on one tile, in order of id.
pub fn markers(world: &World, tile: Id) -> impl Iterator<Item = Marker> {
    world.objects.on_flight_tile(tile).filter_map(|object| Marker::of(object, &world.catalog))
}

/// The disc of an asset at its usual size. One that cars drive through still needs a disc here.
pub fn radius_m(asset: &Asset) -> f64 {
    if asset.radius_m > 0.0 { asset.radius_m } else { asset.width_m / 2.0 }
}

/// The id of the asset that shows a marker which names none.
pub fn usual_asset(kind: FlightKind) -> &'static str {
    match kind {
        FlightKind::Can => "can",
        FlightKind::DropZone => "drop-zone",
        FlightKind::Cloud => "cloud",
        FlightKind::Obstacle => "obstacle-blimp",
        FlightKind::Magnet => "bonus-magnet",
        FlightKind::Shield => "bonus-shield",
        FlightKind::DoubleScore => "bonus-double",
    }
}

/// The colour of a kind's disc and sparks.
pub fn colour_of(kind: FlightKind) -> Colour {
    Colour(match kind {
        FlightKind::Can => [255, 206, 64],
        FlightKind::DropZone => [110, 255, 190],
        FlightKind::Cloud => [240, 246, 255],
        FlightKind::Obstacle => [255, 76, 60],
        FlightKind::Magnet => [255, 120, 210],
        FlightKind::Shield => [90, 190, 255],
        FlightKind::DoubleScore => [255, 160, 50],
    })
}
