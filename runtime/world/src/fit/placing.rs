//! From a survey's own units to metres on the level's map.

use chicane_formats::Location;
use chicane_formats::track::{NamedTrack, Survey, SurveyPoint, Units};
use glam::DVec2;

use super::line::{Line, Station};
use super::{Change, ImportOptions, USUAL_WIDTH_M};

/// A track that lies further than this from the origin is moved to it.
const FARTHEST_KEPT_M: f64 = 10_000.0;
/// The narrowest that one side of a road can be.
pub(super) const NARROWEST_SIDE_M: f64 = 0.1;

/// Where a map at this scale is on Earth, with the survey's first point as its origin.
pub(super) fn location_of(survey: &Survey, scale: f64) -> Option<Location> {
    let origin = survey.points().next().filter(|_| survey.units == Units::Degrees)?;
    Some(Location::new(origin.east, origin.north, scale))
}

/// The survey's lines on the map.
pub(super) fn lines_of(
    survey: &Survey,
    named: &NamedTrack,
    scale: f64,
    options: &ImportOptions,
    changes: &mut Vec<Change>,
) -> Vec<Line> {
    if !survey.unread_columns.is_empty() {
        changes.push(Change::UnreadColumns(survey.unread_columns.clone()));
    }
    if let Some(width_m) = options.width_m.filter(|_| survey.points().any(|point| point.widths_m.is_some())) {
        changes.push(Change::WidthsReplaced { width_m });
    }
    let location = location_of(survey, scale);
    // A point without a height takes the one before it.
    let mut height_m = survey.points().find_map(|point| point.height_m).unwrap_or_default();
    let mut banks_deg = named.banks_deg.iter().copied();
    let mut station = |point: &SurveyPoint| {
        height_m = point.height_m.unwrap_or(height_m);
        let map = match location {
            Some(location) => location.map_of([point.east, point.north]).into(),
            None => DVec2::new(point.east, -point.north) * scale,
        };
        let widths_m = match (options.width_m, point.widths_m) {
            (None, Some(widths_m)) => widths_m.map(|width_m| (width_m * scale).max(NARROWEST_SIDE_M)),
            (width_m, _) => [width_m.unwrap_or(USUAL_WIDTH_M) / 2.0; 2],
        };
        Station { map, height_m: height_m * scale, widths_m, bank_deg: banks_deg.next().unwrap_or_default() }
    };
    let lines = survey.lines.iter().filter(|line| !line.points.is_empty());
    lines.map(|line| Line { points: line.points.iter().map(&mut station).collect(), closed: line.closed }).collect()
}

/// Moves the origin to a main line that lies far from it, and `others` with that.
pub(super) fn bring_near_origin<'line>(
    main: &'line mut Line,
    others: impl Iterator<Item = &'line mut Line>,
    location: &mut Option<Location>,
    changes: &mut Vec<Change>,
) {
    let (mut shift, mut drop_m, before) = (DVec2::ZERO, 0.0, *location);
    let is_far = main.points.iter().all(|point| point.map.length() > FARTHEST_KEPT_M);
    if let Some(location) = location {
        if is_far {
            [location.longitude_deg, location.latitude_deg] = location.degrees_of(main.points[0].map.into());
        }
        changes.push(Change::Projected { longitude_deg: location.longitude_deg, latitude_deg: location.latitude_deg });
    } else if is_far {
        shift = main.points[0].map.round();
        changes.push(Change::Moved { east_m: shift.x, north_m: -shift.y });
    }
    let lowest_m = main.points.iter().map(|point| point.height_m).fold(f64::INFINITY, f64::min);
    if (location.is_some() && lowest_m != 0.0) || lowest_m.abs() > FARTHEST_KEPT_M {
        drop_m = lowest_m;
        changes.push(Change::Lowered { by_m: lowest_m });
    }
    for point in others.chain([main]).flat_map(|line| &mut line.points) {
        if let Some((before, after)) = before.zip(*location).filter(|_| is_far) {
            point.map = after.map_of(before.degrees_of(point.map.into())).into();
        }
        point.map -= shift;
        point.height_m -= drop_m;
    }
}
