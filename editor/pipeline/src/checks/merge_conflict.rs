//! What both sides of a git merge changed, and a designer has yet to choose between.

use chicane_formats::{Conflict, IdSource, Level, details};
use chicane_world::World;

use super::{Problem, Remedy};
use crate::versions::{place_of, take_other};

pub(super) fn check(world: &World) -> Vec<Problem> {
    let problem = |conflict: &Conflict| {
        let [keep, take] = [false, true].map(|takes_other| Choose { conflict: conflict.clone(), takes_other });
        let problem = Problem::error("merge-conflict", format!("Merge conflict. {}", conflict.text));
        problem.about(conflict.subject).at(place_of(conflict, world)).fix(keep).fix(take)
    };
    world.level.detail(&details::CONFLICTS, world.level.id).iter().map(problem).collect()
}

#[derive(Debug)]
struct Choose {
    conflict: Conflict,
    takes_other: bool,
}

impl Remedy for Choose {
    fn label(&self) -> String {
        let side = if self.takes_other == self.conflict.holds_theirs { "ours" } else { "theirs" };
        format!("{} {side}", if self.takes_other { "Take" } else { "Keep" })
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        let mut left = level.detail(&details::CONFLICTS, level.id).clone();
        let Some(index) = left.iter().position(|conflict| *conflict == self.conflict) else { return };
        left.remove(index);
        if self.takes_other {
            let Some(taken) = take_other(&self.conflict, level) else { return };
            *level = taken;
        }
        level.set_detail(&details::CONFLICTS, level.id, left);
    }
}
