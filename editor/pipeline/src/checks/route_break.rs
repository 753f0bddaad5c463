//! What the checks of a broken route share: which of them a break belongs to, and the fixes for its cause.

use chicane_formats::{Id, IdSource, Kind, Level, NavSettings, Tunable};
use chicane_world::World;
use chicane_world::course::{Break, BreakKind, Course, Obstruction, RouteBreak};
use chicane_world::maths::on_map;

use super::{Problem, Remedy};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Headroom,
    StartLine,
    Checkpoint,
    Road,
}

/// The breaks of one kind. A failed bake has breaks that mean nothing, so it has none.
pub(super) fn breaks(course: &Course, fault: Fault) -> impl Iterator<Item = &RouteBreak> {
    let breaks = course.route.breaks.iter().filter(|_| course.navmesh.failure.is_none());
    breaks.filter(move |broken| fault_of(course, broken) == fault)
}

fn fault_of(course: &Course, broken: &RouteBreak) -> Fault {
    let (gate, off_mesh) = (&course.gates[broken.gate as usize], broken.kind == BreakKind::GateOffMesh);
    match broken.cause.obstruction {
        Obstruction::TooLow { .. } => Fault::Headroom,
        _ if broken.gate == 0 && off_mesh => Fault::StartLine,
        _ if gate.source.is_some() && (off_mesh || !gate.spans_road) => Fault::Checkpoint,
        _ => Fault::Road,
    }
}

/// Where a break is, as a designer would say it.
pub(super) fn place_of(course: &Course, cause: &Break) -> String {
    let map = on_map(cause.position);
    match course.road_position(cause.position).filter(|near| near.offset.abs() <= 1.5) {
        Some(near) => format!("{:.0} m", near.distance_m),
        None => format!("x {:.0}, z {:.0}", map.x, map.y),
    }
}

/// Adds the fixes that take away what stops the car.
pub(super) fn with_fixes(mut problem: Problem, world: &World, cause: &Break) -> Problem {
    let culprit = cause.culprit.and_then(|id| world.level.objects.get(id));
    if let Some(object) = culprit.filter(|object| !matches!(object.kind, Kind::Scatter(_))) {
        problem = problem.fix(Remove { id: object.id, label: object.kind.label() });
    }
    let limit = match cause.obstruction {
        Obstruction::TooSteep { slope_deg, .. } => SetLimit::new("max_slope_deg", slope_deg.floor() + 1.0),
        Obstruction::StepTooHigh { height_m, .. } => {
            SetLimit::new("step_height_m", (height_m * 10.0 + 1.5).floor() / 10.0)
        }
        _ => None,
    };
    limit.into_iter().fold(problem, Problem::fix)
}

#[derive(Debug)]
pub(super) struct Remove {
    pub id: Id,
    pub label: &'static str,
}

impl Remedy for Remove {
    fn label(&self) -> String {
        format!("Delete the {}", self.label.to_lowercase())
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.objects.remove(self.id);
    }
}

/// Sets one figure of the navmesh settings.
#[derive(Debug)]
pub(super) struct SetLimit {
    field: usize,
    value: f64,
}

impl SetLimit {
    /// `None` if the value is out of the figure's range.
    pub fn new(name: &str, value: f64) -> Option<Self> {
        let field = NavSettings::FIELDS.iter().position(|field| field.name == name && field.range.contains(&value))?;
        Some(Self { field, value })
    }
}

impl Remedy for SetLimit {
    fn label(&self) -> String {
        let field = &NavSettings::FIELDS[self.field];
        let space = if field.unit == "°" { "" } else { " " };
        format!("Set the {} to {}{space}{}", field.label.to_lowercase(), self.value, field.unit)
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        (NavSettings::FIELDS[self.field].write)(&mut level.settings_mut().nav, self.value);
    }
}
