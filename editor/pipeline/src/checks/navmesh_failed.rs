//! A navmesh that couldn't be baked, or a race with nowhere to go.

use chicane_formats::{IdSource, Level, NavSettings};
use chicane_world::World;
use chicane_world::course::{BakeFailure, Course};
use chicane_world::maths::at_height;

use super::{Problem, Remedy};

const CODE: &str = "navmesh-failed";

pub(super) fn check(course: &Course) -> Vec<Problem> {
    let problem = match &course.navmesh.failure {
        Some(failure @ BakeFailure::Tile { map, .. }) => {
            Problem::error(CODE, sentence(failure)).at(at_height(*map, course.world.terrain.height_at(*map)))
        }
        Some(failure @ BakeFailure::TooManyTiles)
            if course.navmesh.settings.cell_size_m < NavSettings::default().cell_size_m =>
        {
            Problem::error(CODE, sentence(failure)).fix(UseUsualCells)
        }
        Some(failure) => Problem::error(CODE, sentence(failure)),
        None if course.gates.len() == 1 => {
            let message = "A race without a road needs a checkpoint to drive to: place one with the Checkpoint tool";
            Problem::error("no-checkpoint", message).about(course.gates[0].source).at(course.gates[0].position)
        }
        None => return Vec::new(),
    };
    vec![problem]
}

fn sentence(failure: &BakeFailure) -> String {
    failure.to_string().replacen("the", "The", 1)
}

#[derive(Debug)]
struct UseUsualCells;

impl Remedy for UseUsualCells {
    fn label(&self) -> String {
        format!("Use {} m cells", NavSettings::default().cell_size_m)
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.settings_mut().nav.cell_size_m = NavSettings::default().cell_size_m;
    }
}
