//! A short cut so fast that nobody would take the stretch that it bypasses.

use chicane_formats::{Id, IdSource, Level, details};
use chicane_world::World;

use super::side_road::only_serves_layouts;
use super::{Problem, Remedy};
use crate::verdict::Verdict;

/// Traffic or a slip can cost a smaller gain than this, in seconds and as a share of the lap, so it leaves a choice.
const LEAST_GAIN_S: f64 = 1.5;
const LEAST_GAIN_SHARE: f64 = 0.05;

pub(super) fn check(world: &World, verdict: &Verdict) -> Vec<Problem> {
    let (level, mut problems) = (&world.level, Vec::new());
    let Some(lap_s) = verdict.outcome.lap_s() else { return problems };
    for way in &verdict.ways {
        let gain_s = -way.cost_s.unwrap_or_default();
        let is_rationed = *level.detail(&details::MOST_VISITS, way.road) > 0;
        if gain_s > LEAST_GAIN_S.max(lap_s * LEAST_GAIN_SHARE) && !is_rationed && !only_serves_layouts(level, way.road)
        {
            let message = format!("{} saves {gain_s:.1} s on every lap, so nobody will take the main road", way.label);
            let position = world.network().get(way.road).and_then(|side| side.leaves).map(|mouth| mouth.position);
            let visits = (*level.detail(&details::LEAST_VISITS, way.road)).max(1);
            let problem = Problem::warning("main-road-pointless", message).about(way.road).at(position);
            problems.push(problem.fix(Ration { road: way.road, visits }));
        }
    }
    problems
}

#[derive(Debug)]
struct Ration {
    road: Id,
    visits: u32,
}

impl Remedy for Ration {
    fn label(&self) -> String {
        match self.visits {
            1 => "Allow it once in a race".into(),
            visits => format!("Allow it {visits} times in a race"),
        }
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        if level.road_by_id(self.road).is_some() {
            level.set_detail(&details::MOST_VISITS, self.road, self.visits);
        }
    }
}
