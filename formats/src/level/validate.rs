//! The one test that a level passes both when it is read and when it is edited, so whatever saves also opens.

use std::ops::RangeInclusive;

use super::*;
use crate::tunable::COORDINATE;
use crate::{Tunable, limits};

/// A figure that is out of range, or a limit that is passed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Invalid {
    /// The cause, with the limit that was passed.
    pub message: String,
    /// The piece, object or tile at fault.
    pub subject: Option<Id>,
    /// The field at fault, as files name it.
    pub field: Option<&'static str>,
}

type Verdict = Result<(), Invalid>;

impl Level {
    /// Checks every range and limit.
    pub fn validate(&self) -> Verdict {
        self.validate_since(&Self::default())
    }

    /// The same, for a level made by editing `valid`. Objects and roads that are unchanged are not read again.
    pub fn validate_since(&self, valid: &Self) -> Verdict {
        at_most(self.roads.len(), limits::ROADS, "roads")?;
        at_most(self.objects.len() + self.repeated.len(), limits::STORED_OBJECTS, "stored props and objects")?;
        at_most(self.tiles.len() + self.flight_tiles.len(), limits::PAINTED_TILES, "painted tiles")?;
        settings(&self.settings)?;
        properties(&self.properties)?;
        self.validate_details_since(valid)?;
        if self.roads != valid.roads {
            roads(&self.roads)?;
        }
        self.validate_network()?;
        let changed = self.objects.changes_since(&valid.objects).filter_map(|(_, new)| new.map(Arc::as_ref));
        changed.chain(&self.repeated).try_for_each(|each| about(each.id, object(each)))?;
        self.flight_tiles.iter().try_for_each(|tile| about(tile.id, figures(tile)))?;
        self.tiles.keys().try_for_each(|tile| {
            [tile.x, tile.z].into_iter().try_for_each(|index| within("tile", index.into(), &(-40_000.0..=40_000.0)))
        })?;
        self.assets.iter().try_for_each(figures)?;
        self.prefabs.iter().try_for_each(|prefab| about(prefab.id, prefab.parts.iter().try_for_each(figures)))?;
        self.reference_picture.iter().try_for_each(figures)?;
        self.palette.as_deref().map_or(Ok(()), palette)
    }
}

fn settings(settings: &Settings) -> Verdict {
    figures(&settings.camera)?;
    figures(&settings.handling)?;
    figures(&settings.traffic)?;
    figures(&settings.stage)?;
    figures(&settings.medals)?;
    figures(&settings.terrain)?;
    figures(&settings.nav)?;
    figures(&settings.race)?;
    figures(&settings.car)?;
    figures(&settings.balloon)?;
    figures(&settings.horizon)
}

fn roads(roads: &[RoadPlan]) -> Verdict {
    let pieces = roads.iter().map(|road| road.sections().len() + road.points().len());
    at_most(pieces.sum(), limits::ROAD_PIECES, "road pieces")?;
    for road in roads {
        figures(&road.style)?;
        road.sections().iter().try_for_each(|section| about(section.id, figures(section)))?;
        road.points().iter().try_for_each(|point| about(point.id, figures(point)))?;
    }
    let length_m: f64 = roads.iter().map(rough_length_m).sum();
    if length_m > limits::ROAD_LENGTH_M {
        let (length_km, limit_km) = (length_m / 1000.0, limits::ROAD_LENGTH_M / 1000.0);
        return Err(invalid(format!("{length_km:.1} km of road is past the limit of {limit_km} km")));
    }
    Ok(())
}

/// A spline is measured from point to point, so that this needs no geometry.
fn rough_length_m(road: &RoadPlan) -> f64 {
    let points = road.points();
    let next_points = points.iter().skip(1).chain(points.first().filter(|_| road.closed));
    let chords_m = points.iter().zip(next_points).map(|(a, b)| libm::hypot(b.x_m - a.x_m, b.z_m - a.z_m));
    road.sections().iter().map(|section| f64::from(section.length_m())).chain(chords_m).sum()
}

fn object(object: &Object) -> Verdict {
    figures(object)?;
    properties(&object.properties)?;
    match object.place {
        Place::Road { offset, .. } => within("offset", offset, &(-10_000.0..=10_000.0))?,
        Place::Free { x_m, z_m } | Place::Tile { x_m, z_m, .. } => {
            within("x_m", x_m, &COORDINATE)?;
            within("z_m", z_m, &COORDINATE)?;
        }
    }
    let mut anchors = object.place.anchor().into_iter().chain(object.kind.end());
    anchors.try_for_each(|anchor| within("along", anchor.along, &(0.0..=1.0)))?;
    if object.kind.end().is_some() && object.place.anchor().is_none() {
        return Err(invalid(format!("a {} needs a place on the road", object.kind.label().to_lowercase())));
    }
    match &object.kind {
        Kind::Prop(_) | Kind::Prefab(_) | Kind::Block | Kind::Flight(_) => Ok(()),
        Kind::Scatter(rule) => figures(rule).and(rule.props.iter().try_for_each(figures)),
        Kind::Span(span) => figures(&span.applied_to(RoadStyle::default())),
        Kind::Wall(wall) => {
            figures(wall)?;
            let mut coordinates = wall.points.iter().flat_map(|&(right, ahead)| [right, ahead]);
            coordinates.try_for_each(|value| within("points", value, &(-20_000.0..=20_000.0)))
        }
        Kind::Ramp(ramp) => figures(ramp),
        Kind::Platform(platform) => figures(platform),
        Kind::StartGrid(grid) => figures(grid),
        Kind::Checkpoint(checkpoint) => figures(checkpoint),
        Kind::BotOffset(offset) => figures(offset),
    }
}

fn palette(palette: &Palette) -> Verdict {
    let water = palette.swatches.iter().filter(|swatch| swatch.water).count();
    at_most(water, limits::WATER_SWATCHES, "water swatches")?;
    at_most(palette.swatches.len() - water, limits::LAND_SWATCHES, "land swatches")?;
    let mut stops = palette.swatches.iter().flat_map(|swatch| &swatch.stops);
    stops.try_for_each(|stop| within("stops", stop.0.into(), &(0.0..=1.0)))
}

fn properties(properties: &Properties) -> Verdict {
    match properties.iter().find(|(_, value)| matches!(value, Property::Number(number) if !number.is_finite())) {
        Some((name, _)) => Err(invalid(format!("the property {name:?} is not a finite number"))),
        None => Ok(()),
    }
}

fn figures<T: Tunable>(owner: &T) -> Verdict {
    T::FIELDS.iter().try_for_each(|field| within(field.name, (field.read)(owner), &field.range))
}

fn within(field: &'static str, value: f64, range: &RangeInclusive<f64>) -> Verdict {
    if range.contains(&value) {
        return Ok(());
    }
    let message = format!("`{field}` is {value}, but its limits are {} and {}", range.start(), range.end());
    Err(Invalid { field: Some(field), ..invalid(message) })
}

fn at_most(count: usize, limit: usize, things: &str) -> Verdict {
    if count <= limit { Ok(()) } else { Err(invalid(format!("{count} {things} is past the limit of {limit}"))) }
}

fn about(subject: Id, verdict: Verdict) -> Verdict {
    verdict.map_err(|fault| Invalid { subject: Some(subject), ..fault })
}

fn invalid(message: String) -> Invalid {
    Invalid { message, subject: None, field: None }
}
