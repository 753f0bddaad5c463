//! Scatter rules that ask for more props than the limit. None is placed until they ask for fewer.

use chicane_formats::{IdSource, Kind, Level, Object, Side, Tunable, limits};
use chicane_world::World;

use super::side_road::built_roads;
use super::{Problem, Remedy};

/// The share of the limit that thinned rules may fill. Stored props have the rest.
const THINNED_SHARE: f64 = 0.5;

pub(super) fn check(world: &World) -> Vec<Problem> {
    let Some(refusal) = world.scenery.refusal() else { return Vec::new() };
    let problem = Problem::error("too-many-props", format!("{refusal}, so none is placed"));
    let densest = world.objects.scatters().max_by(|a, b| props_of(a, world).total_cmp(&props_of(b, world)));
    vec![match densest {
        Some(rule) => problem.about(rule.id).at(world.pose_of(rule).map(|pose| pose.position)).fix(ThinOut),
        None => problem,
    }]
}

fn props_of(object: &Object, world: &World) -> f64 {
    let stretch = built_roads(world).iter().find_map(|member| member.road.stretch_of(object));
    let (Kind::Scatter(rule), Some(stretch)) = (&object.kind, stretch) else { return 0.0 };
    stretch.length_m / rule.spacing_m * if rule.side == Side::Both { 2.0 } else { 1.0 }
}

#[derive(Debug)]
struct ThinOut;

impl Remedy for ThinOut {
    fn label(&self) -> String {
        "Thin out the scatter rules".into()
    }

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        let wanted: f64 = world.objects.scatters().map(|rule| props_of(rule, world)).sum();
        let factor = (wanted / (limits::PLACED_PROPS as f64 * THINNED_SHARE)).max(1.0);
        for id in world.objects.scatters().map(|rule| rule.id) {
            if let Some(Kind::Scatter(rule)) = level.objects.get_mut(id).map(|object| &mut object.kind) {
                rule.spacing_m = (rule.spacing_m * factor * 10.0).ceil() / 10.0;
                rule.clamp_to_ranges();
            }
        }
    }
}
