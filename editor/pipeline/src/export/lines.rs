//! Each way's centre line and racing line, in the columns that an import reads.

use std::fmt::Write;

use chicane_formats::{Id, Mode, details};
use chicane_game::race::Track;
use chicane_world::maths::{on_map, rounded};
use chicane_world::{Cancel, Road, World};
use glam::DVec3;

use super::{ExportError, only_world};
use crate::{Playlist, venue_for};

const HEADER: &str = "x_m,y_m,w_tr_right_m,w_tr_left_m,z_m,bank_deg";
const SPACING_M: f64 = 2.0;

/// What to add to the file's name, and its text. A way by a side road is a whole lap too.
pub(super) fn build(playlist: &Playlist, cancel: &Cancel) -> Result<Vec<(String, String)>, ExportError> {
    let world = only_world(playlist)?;
    let (network, mut tables) = (world.network(), Vec::new());
    if world.road.is_empty() {
        return Err(ExportError::NoRoad);
    }
    let venue = venue_for(&world, Mode::Race, cancel).ok().filter(|_| world.level.mode.has_bots());
    let side_ways = network.side_ways().map(|(id, way)| (Some(id), network.flatten(&way)));
    for (side_road, road) in [(None, world.road.clone())].into_iter().chain(side_ways) {
        cancel.check()?;
        let name = side_road.map(|id| format!("{} ", world.level.road_label(id))).unwrap_or_default();
        let steps = (road.length_m() / SPACING_M).ceil() as usize;
        let centre = (0..steps + usize::from(!road.is_closed()))
            .map(|step| road.frame_at(road.length_m() * step as f64 / steps as f64).position);
        tables.push((format!("{name}centre"), table(&world, &road, centre.collect())));
        if let Some(line) = venue.as_ref().and_then(|venue| racing_line(venue.track.as_ref()?, side_road)) {
            tables.push((format!("{name}racing"), table(&world, &road, line)));
        }
    }
    Ok(tables)
}

/// The lap's line, with a side road's in place of the part that it bypasses.
fn racing_line(track: &Track, side_road: Option<Id>) -> Option<Vec<DVec3>> {
    let lap = track.line().path.points();
    let Some(side_road) = side_road else { return Some(lap.to_vec()) };
    let side = track.side_line(side_road)?.line().path.points();
    let nearest =
        |point: DVec3| (0..lap.len()).min_by(|&a, &b| lap[a].distance(point).total_cmp(&lap[b].distance(point)));
    let (leaves, joins) = (nearest(side[0])?, nearest(side[side.len() - 1])?);
    Some(match leaves < joins {
        true => [&lap[..leaves], side, &lap[joins + 1..]].concat(),
        false => [side, lap.get(joins + 1..leaves).filter(|_| track.is_loop()).unwrap_or_default()].concat(),
    })
}

/// The widths are from each point to the road's edges. A loop ends with its first row again.
fn table(world: &World, road: &Road, mut points: Vec<DVec3>) -> String {
    points.extend(points.first().copied().filter(|_| road.is_closed()));
    let (mut text, mut segment) = (format!("{HEADER}\n"), None);
    for point in points {
        let near = segment
            .map(|segment| road.follow(on_map(point), segment))
            .or_else(|| road.nearest(on_map(point)))
            .unwrap_or_default();
        let frame = road.frame_at(near.distance_m);
        segment = Some(near.segment);
        let [right_m, left_m] =
            [frame.right_m - near.lateral_m, frame.left_m + near.lateral_m].map(|width_m| width_m.max(0.1));
        let figures = [point.x, -point.z, right_m, left_m, point.y, frame.bank_rad.to_degrees()];
        writeln!(text, "{}", figures.map(|figure| rounded(figure, 3).to_string()).join(","))
            .expect("a string takes any text");
    }
    match world.level.detail(&details::CREDIT, world.level.id).as_str() {
        "" => text,
        credit => format!("{text}# {credit}\n"),
    }
}
