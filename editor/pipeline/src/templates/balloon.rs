//! Three tiles that between them show every kind of marker.

use chicane_formats::{FlightKind, FlightMarker, Id, IdSource, Kind, Level, Object, Place, SwatchId};
use chicane_world::flight::FlightCanvas;
use chicane_world::flight::edit::add_tile;
use chicane_world::terrain::paint::{Brush, Effect, Stroke};
use glam::DVec2;

const MEADOW: SwatchId = SwatchId(1);
const FOREST_FLOOR: SwatchId = SwatchId(2);
const FIELD: SwatchId = SwatchId(9);

/// Metres east and south of a tile's middle.
type Spot = (f64, f64);

pub(super) fn fill(level: &mut Level, ids: &mut IdSource) {
    let settings = level.settings_mut();
    settings.terrain.water_level_m = -2.0;
    settings.balloon.altitude_m = 16.0;

    let mut meadow = Painter::new("Meadow", level, ids);
    meadow.stroke(Effect::Swatch(MEADOW), 22.0, (-24.0, 20.0), (10.0, -24.0));
    meadow.stroke(Effect::Swatch(FIELD), 13.0, (36.0, 36.0), (36.0, 4.0));
    meadow.stroke(Effect::Raise, 30.0, (-56.0, 24.0), (-56.0, -24.0));
    meadow.props("oak", &[(-42.0, 34.0), (-50.0, -8.0), (44.0, -36.0)]);
    meadow.props("windmill", &[(50.0, -14.0)]);
    meadow.markers(FlightKind::Can, &[(0.0, 30.0), (-5.0, 16.0), (-10.0, 2.0), (-10.0, -12.0)]);
    meadow.markers(FlightKind::DropZone, &[(4.0, -46.0)]);

    let mut pond = Painter::new("Pond", level, ids);
    pond.stroke(Effect::Lower, 32.0, (-14.0, 20.0), (16.0, -20.0));
    pond.props("birch", &[(-44.0, -20.0), (-38.0, -34.0), (42.0, 26.0)]);
    pond.props("cottage", &[(46.0, 6.0)]);
    pond.markers(FlightKind::Can, &[(14.0, 44.0), (18.0, 30.0), (14.0, 16.0)]);
    pond.markers(FlightKind::Cloud, &[(-2.0, -12.0)]);
    pond.markers(FlightKind::Magnet, &[(-20.0, 10.0)]);
    pond.markers(FlightKind::DropZone, &[(-14.0, -44.0)]);

    let mut woods = Painter::new("Woods", level, ids);
    woods.stroke(Effect::Swatch(FOREST_FLOOR), 28.0, (-36.0, 18.0), (36.0, -18.0));
    woods.stroke(Effect::Raise, 28.0, (54.0, 24.0), (54.0, -24.0));
    woods.props(
        "pine",
        &[(-48.0, 30.0), (-40.0, 12.0), (-52.0, 0.0), (-38.0, -16.0), (40.0, -30.0), (48.0, -8.0), (38.0, 10.0)],
    );
    woods.markers(FlightKind::Obstacle, &[(-14.0, 20.0), (16.0, -28.0)]);
    woods.markers(FlightKind::Can, &[(10.0, 20.0), (0.0, -4.0), (-10.0, -28.0)]);
    woods.markers(FlightKind::Shield, &[(24.0, 46.0)]);
    woods.markers(FlightKind::DoubleScore, &[(-22.0, -50.0)]);
}

/// Fills one new tile.
struct Painter<'level> {
    level: &'level mut Level,
    ids: &'level mut IdSource,
    tile: Id,
}

impl<'level> Painter<'level> {
    fn new(name: &str, level: &'level mut Level, ids: &'level mut IdSource) -> Self {
        let tile = add_tile(level, ids);
        level.flight_tiles.last_mut().into_iter().for_each(|added| added.name = name.into());
        Self { level, ids, tile }
    }

    fn stroke(&mut self, effect: Effect, radius_m: f64, from: Spot, to: Spot) {
        let offset = FlightCanvas::offset(self.level);
        if let Some(mut canvas) = FlightCanvas::new(self.level, self.tile) {
            let brush = Brush { strength: 0.8, ..Brush::new(effect, radius_m) };
            Stroke::begin(brush, &mut canvas, DVec2::from(from) + offset)
                .move_to(&mut canvas, DVec2::from(to) + offset);
        }
    }

    fn props(&mut self, asset: &str, spots: &[Spot]) {
        for &(x_m, z_m) in spots {
            self.level.add(Object::prop(asset, Place::Tile { tile: self.tile, x_m, z_m }), self.ids);
        }
    }

    fn markers(&mut self, kind: FlightKind, spots: &[Spot]) {
        for &(x_m, z_m) in spots {
            let marker = Kind::Flight(FlightMarker { kind, asset: None });
            self.level.add(Object::new(marker, Place::Tile { tile: self.tile, x_m, z_m }), self.ids);
        }
    }
}
