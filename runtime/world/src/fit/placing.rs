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

/// The survey's lines on the map. Where it gives no widths they have the usual one.
pub(super) fn lines_of(survey: &Survey, named: &NamedTrack, scale: f64) -> Vec<Line> {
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
        let widths_m =
            point.widths_m.map_or([USUAL_WIDTH_M / 2.0; 2], |widths_m| widths_m.map(|width_m| width_m * scale));
        Station { map, height_m: height_m * scale, widths_m, bank_deg: banks_deg.next().unwrap_or_default() }
    };
    let lines = survey.lines.iter().filter(|line| !line.points.is_empty());
    lines.map(|line| Line { points: line.points.iter().map(&mut station).collect(), closed: line.closed }).collect()
}

/// Scales a line, with its widths if they are the file's, and gives it the width that was asked for.
pub(super) fn resize(line: &mut Line, factor: f64, has_widths: bool, options: &ImportOptions) {
    for point in &mut line.points {
        point.map *= factor;
        point.height_m *= factor;
        point.widths_m = match options.width_m {
            Some(width_m) => [width_m / 2.0; 2],
            None if has_widths => point.widths_m.map(|width_m| (width_m * factor).max(NARROWEST_SIDE_M)),
            None => point.widths_m,
        };
    }
}

/// What was done in reading the file.
pub(super) fn first_changes(
    survey: &Survey,
    named: &NamedTrack,
    has_widths: bool,
    options: &ImportOptions,
) -> Vec<Change> {
    let mut changes: Vec<Change> = named.notes.iter().cloned().map(Change::Read).collect();
    if !survey.unread_columns.is_empty() {
        changes.push(Change::UnreadColumns(survey.unread_columns.clone()));
    }
    changes.extend(options.width_m.filter(|_| has_widths).map(|width_m| Change::WidthsReplaced { width_m }));
    changes
}

/// Moves the origin to a main line that lies far from it, and `others` with that. Returns where it moved to.
pub(super) fn bring_near_origin<'line>(
    main: &'line mut Line,
    others: impl Iterator<Item = &'line mut Line>,
    location: &mut Option<Location>,
    changes: &mut Vec<Change>,
) -> DVec2 {
    let (mut shift, mut drop_m, before) = (DVec2::ZERO, 0.0, *location);
    let is_far = main.points.iter().all(|point| point.map.length() > FARTHEST_KEPT_M);
    if let Some(location) = location {
        if is_far {
            shift = main.points[0].map;
            [location.longitude_deg, location.latitude_deg] = location.degrees_of(shift.into());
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
        point.map = match before.zip(*location).filter(|_| is_far) {
            Some((before, after)) => after.map_of(before.degrees_of(point.map.into())).into(),
            None => point.map - shift,
        };
        point.height_m -= drop_m;
    }
    shift
}
