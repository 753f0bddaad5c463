//! Quick fixes that several checks offer.

use chicane_formats::{AcceptedWarning, Id, IdSource, Level};
use chicane_world::World;

use super::Remedy;

#[derive(Debug)]
pub(super) struct Accept(pub AcceptedWarning);

impl Remedy for Accept {
    fn label(&self) -> String {
        "Accept this warning".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.accepted.insert(self.0.clone());
    }
}

#[derive(Debug)]
pub(super) struct Unaccept(pub AcceptedWarning);

impl Remedy for Unaccept {
    fn label(&self) -> String {
        "Warn about this again".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.accepted.remove(&self.0);
    }
}

/// Deletes objects.
#[derive(Debug)]
pub(crate) struct Delete(pub Vec<Id>);

impl Remedy for Delete {
    fn label(&self) -> String {
        if self.0.len() == 1 { "Delete it".into() } else { format!("Delete all {}", self.0.len()) }
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        for &id in &self.0 {
            level.objects.remove(id);
        }
    }
}

/// Passes the left and right width of the section or point at `index` of a road to `change`.
pub(crate) fn change_widths(level: &mut Level, road: Id, index: usize, change: impl FnOnce([&mut f64; 2])) {
    let Some(plan) = level.road_by_id_mut(road) else { return };
    if let Some(point) = plan.points_mut().and_then(|points| points.get_mut(index)) {
        change([&mut point.left_m, &mut point.right_m]);
    } else if let Some(section) = plan.sections_mut().and_then(|sections| sections.get_mut(index)) {
        change([&mut section.left_m, &mut section.right_m]);
    }
}
