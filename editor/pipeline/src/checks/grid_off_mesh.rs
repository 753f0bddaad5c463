//! A start grid that puts cars where they can't drive off.

use chicane_formats::{Anchor, Id, IdSource, Kind, Level, Object, Place, StartGrid};
use chicane_world::course::{Course, grid_slots_on_road};
use chicane_world::{Pose, World};

use super::route_break::{Fault, breaks};
use super::{Problem, Remedy};

/// A clear place for the grid is looked for in steps of this, this many times each way.
const SEARCH: (f64, u32) = (5.0, 200);

pub(super) fn check(course: &Course) -> Vec<Problem> {
    let Some(line) = course.gates.first().filter(|_| course.navmesh.failure.is_none()) else { return Vec::new() };
    let racers = course.world.level.settings.race.racers;
    let astray: Vec<&Pose> = course.grid.iter().take(racers as usize).filter(|slot| !course.holds_slot(slot)).collect();
    let (message, cause) = match (breaks(course, Fault::StartLine).next(), astray.first()) {
        (Some(broken), _) => ("The start line is off the navmesh".to_owned(), broken.cause),
        (None, Some(slot)) => {
            let verb = if astray.len() == 1 { "is" } else { "are" };
            (
                format!("{} of the {racers} grid slots {verb} off the navmesh", astray.len()),
                course.why_off_mesh(slot.position),
            )
        }
        (None, None) => return Vec::new(),
    };
    let fitting = Some(course.racers_that_fit(racers)).filter(|count| (1..racers).contains(count));
    let room = fitting.map(|count| format!(". It has room for {count}")).unwrap_or_default();
    let problem = Problem::error("grid-off-mesh", format!("{message} ({}){room}", cause.obstruction));
    let fix = clear_place(course, line.road_distance_m, racers).map(|anchor| MoveGrid { grid: line.source, anchor });
    let problem = fix.into_iter().fold(problem.about(line.source).at(cause.position), Problem::fix);
    vec![fitting.map(FewerRacers).into_iter().fold(problem, Problem::fix)]
}

/// The nearest place on the road with room for every car.
fn clear_place(course: &Course, near_m: f64, racers: u32) -> Option<Anchor> {
    let (road, (step_m, steps)) = (&course.world.road, SEARCH);
    let mut places_m =
        (0..steps).flat_map(|step| [1.0, -1.0].map(|way| road.confine(near_m + way * step_m * f64::from(step))));
    let is_clear = |distance_m: &f64| {
        let line = Pose { position: road.frame_at(*distance_m).position, heading_rad: 0.0 };
        let mut slots = grid_slots_on_road(&course.world, *distance_m, racers).into_iter().chain([line]);
        slots.all(|slot| course.navmesh.locate(slot.position, 0.0).is_some())
    };
    road.anchor_at(places_m.find(|distance_m| !road.is_empty() && is_clear(distance_m))?)
}

#[derive(Debug)]
struct FewerRacers(u32);

impl Remedy for FewerRacers {
    fn label(&self) -> String {
        format!("Race with {}", self.0)
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.settings_mut().race.racers = self.0;
    }
}

#[derive(Debug)]
struct MoveGrid {
    /// `None` where the level has no grid of its own yet.
    grid: Option<Id>,
    anchor: Anchor,
}

impl Remedy for MoveGrid {
    fn label(&self) -> String {
        "Move the grid to clear road".into()
    }

    fn apply(&self, level: &mut Level, world: &World, ids: &mut IdSource) {
        let Some(place) = world.road.piece(self.anchor.piece).map(|_| Place::by_road(self.anchor, 0.0)) else { return };
        let id = self.grid.unwrap_or_else(|| level.add(Object::new(Kind::StartGrid(StartGrid::default()), place), ids));
        if let Some(grid) = level.objects.get_mut(id) {
            (grid.place, grid.yaw_deg, grid.lift_m) = (place, 0.0, 0.0);
        }
    }
}
