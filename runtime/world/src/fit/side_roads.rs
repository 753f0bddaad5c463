//! Makes each side line a side road of the level, with its two junctions and a role.

use std::sync::Arc;

use chicane_formats::network::{End, Junction, Role};
use chicane_formats::{Id, IdSource, Level, RoadPlan, SplinePoint, details, limits};
use glam::DVec2;

use super::laps::SideLine;
use super::line::Line;
use super::side_ends::{self, Foot};
use super::{Change, RoleGuess, clean, knots, shape};
use crate::network::PIT_LIMIT_MPS;
use crate::network::{Network, NetworkCache};
use crate::{Cancel, Cancelled, ObjectIndex, Road};

/// A side road is narrowed to leave this much between its edge and its parent's, down to this half width.
const WALL_ROOM_M: f64 = 2.0;
const NARROWEST_HALF_M: f64 = 2.5;
/// A line that leaves backwards has no point this close to its junction, so that it has room to swing round.
const SWING_M: f64 = 25.0;

/// How the main line was treated, which its side lines are too.
#[derive(Clone, Copy)]
pub(super) struct Treatment {
    pub smoothing_m: f64,
    pub noisy: bool,
    pub limits_grade: bool,
    pub reversed: bool,
}

pub(super) struct Added {
    pub network: Arc<Network>,
    /// The name of each side road's relation, which may be empty.
    pub circuits: Vec<(Id, String)>,
}

/// A side road that is not in the level yet.
struct Draft {
    points: Vec<SplinePoint>,
    junctions: [Junction; 2],
    turned_round: bool,
    changes: Vec<Change>,
}

/// Adds the side roads to a level that has only `main`, and returns its network and each one's circuit.
pub(super) fn add(
    level: &mut Level,
    main: &Road,
    sides: Vec<SideLine>,
    treatment: Treatment,
    changes: &mut Vec<Change>,
    ids: &mut IdSource,
    cancel: &Cancel,
) -> Result<Added, Cancelled> {
    let (main, objects, mut cache) = (Arc::new(main.clone()), ObjectIndex::default(), NetworkCache::default());
    let mut network = cache.build(level, &objects, &main);
    let mut circuits = Vec::new();
    for SideLine { line, name, circuit, role, is_directed } in sides {
        cancel.check()?;
        let left_out = Change::SideRoadLeftOut { at: line.points[0].map, length_m: line.length_m() };
        let length_m: f64 = network.roads().iter().map(|member| member.road.length_m()).sum();
        let has_room = level.roads.len() < limits::ROADS && length_m + line.length_m() < limits::ROAD_LENGTH_M;
        let drafted = if has_room { draft(line, is_directed, treatment, &network, cancel)? } else { None };
        let Some(draft) = drafted else {
            changes.push(left_out);
            continue;
        };
        let mut tried = level.clone();
        let road = draft.put_in(&mut tried, ids);
        let built = cache.build(&tried, &objects, &main);
        match give_role(&mut tried, &built, road, &name, role, draft) {
            Some(reports) => {
                changes.extend(reports);
                *level = tried;
                circuits.push((road, circuit));
            }
            None => changes.push(left_out),
        }
        network = cache.build(level, &objects, &main);
    }
    Ok(Added { network, circuits })
}

fn draft(
    mut line: Line,
    is_directed: bool,
    treatment: Treatment,
    network: &Network,
    cancel: &Cancel,
) -> Result<Option<Draft>, Cancelled> {
    let Treatment { smoothing_m, noisy, limits_grade, reversed } = treatment;
    let mut changes = Vec::new();
    clean::drop_repeats(&mut line, &mut changes);
    clean::drop_reversals(&mut line, noisy, &mut changes);
    if line.closed || line.points.len() < 2 {
        return Ok(None);
    }
    let mut line = shape::curve_through(&line);
    shape::smooth(&mut line, smoothing_m, noisy, &mut changes, cancel)?;
    let turned_round =
        if is_directed { reversed } else { !side_ends::runs_forwards(&line, network).unwrap_or(!reversed) };
    if turned_round {
        line.reverse();
    }
    shape::round_kinks(&mut line, &mut changes, cancel)?;
    squeeze_in(&mut line, network, &mut changes);

    let [Some(leaves), Some(joins)] = End::BOTH.map(|end| side_ends::land(&mut line, end, network)) else {
        return Ok(None);
    };
    let junctions = [leaves.junction, joins.junction];
    shape::round_kinks(&mut line, &mut changes, cancel)?;
    if limits_grade {
        shape::limit_grade(&mut line, &mut changes);
    }
    side_ends::match_heights(&mut line, junctions, network);
    shape::narrow_hairpins(&mut line, &mut changes);
    let mut points = knots::fit(&line, noisy, limits_grade, cancel)?;
    for (landing, end) in [(leaves, line.points[0]), (joins, line.points[line.points.len() - 1])] {
        if landing.doubles_back {
            drop_points_near(&mut points, end.map);
        }
    }
    knots::unfold(&mut points, false, &mut changes);
    Ok(Some(Draft { points, junctions, turned_round: turned_round != reversed, changes }))
}

/// Narrows a line that runs so close to a road that the two would be one surface.
fn squeeze_in(line: &mut Line, network: &Network, changes: &mut Vec<Change>) {
    const STEP: usize = 5;
    let feet = line.points.iter().step_by(STEP).filter_map(|point| Foot::of(point.map, network));
    let mut rooms_m: Vec<f64> =
        feet.map(|foot| foot.gap_m - foot.frame.left_m.max(foot.frame.right_m) - WALL_ROOM_M).collect();
    rooms_m.sort_by(f64::total_cmp);
    // Its ends are meant to overlap, so it is fitted to the room that the widest third of it has.
    let Some(half_m) = rooms_m.get(rooms_m.len() * 2 / 3).map(|room_m| room_m.max(NARROWEST_HALF_M)) else { return };
    if line.points.iter().flat_map(|point| point.widths_m).all(|width_m| width_m <= half_m) {
        return;
    }
    for width_m in line.points.iter_mut().flat_map(|point| &mut point.widths_m) {
        *width_m = width_m.min(half_m);
    }
    changes.push(Change::SqueezedIn { at: line.points[line.points.len() / 2].map, width_m: 2.0 * half_m });
}

/// Keeps the first point and the last.
fn drop_points_near(points: &mut Vec<SplinePoint>, junction: DVec2) {
    for index in (1..points.len() - 1).rev() {
        if DVec2::new(points[index].x_m, points[index].z_m).distance(junction) < SWING_M {
            points.remove(index);
        }
    }
}

impl Draft {
    fn put_in(&self, level: &mut Level, ids: &mut IdSource) -> Id {
        let points = self.points.iter().map(|point| SplinePoint { id: ids.fresh(), ..*point }).collect();
        let plan = RoadPlan::from_points(ids.fresh(), points, false);
        let road = plan.id;
        level.roads.push(plan);
        for (end, junction) in End::BOTH.into_iter().zip(self.junctions) {
            level.set_junction(road, end, Some(junction));
        }
        road
    }
}

/// Names a new side road and sets its rules, and says all that was done to it. `None` if no lap can take it.
fn give_role(
    level: &mut Level,
    network: &Network,
    road: Id,
    name: &str,
    role: Option<(Role, bool)>,
    draft: Draft,
) -> Option<Vec<Change>> {
    let side = network.get(road)?;
    let bypass = side.bypass.filter(|_| network.way_via(&[road]).is_some())?;
    let guess = RoleGuess::of(side, role, network);
    if guess.role() == Role::Pit {
        level.set_detail(&details::ROLE, road, Role::Pit);
        level.set_detail(&details::SPEED_LIMIT_MPS, road, PIT_LIMIT_MPS);
        level.road_by_id_mut(road)?.style.lanes = 1;
    }
    let name = if name.is_empty() && guess.role() == Role::Pit { "Pit lane" } else { name };
    if level.roads.iter().all(|plan| level.road_label(plan.id) != name) {
        level.set_detail(&details::ROAD_NAME, road, name.to_owned());
    }

    let name = level.road_label(road);
    let mut reports = vec![Change::SideRoadKept {
        at: side.road.frame_at(0.0).map(),
        name: name.clone(),
        length_m: side.road.length_m(),
        between_m: [bypass.start_m, network.main().road.confine(bypass.start_m + bypass.length_m)],
        turned_round: draft.turned_round,
        guess,
    }];
    // Smoothing has been reported already, for the main line.
    for change in draft.changes.into_iter().filter(|change| !matches!(change, Change::Smoothed { .. })) {
        reports.push(Change::OnSideRoad { name: name.clone(), change: Box::new(change) });
    }
    Some(reports)
}
