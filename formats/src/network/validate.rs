//! What must hold between a level's roads. A junction whose piece is gone is allowed, as a prop's lost anchor is.

use std::collections::BTreeMap;

use super::End;
use crate::{Id, Invalid, Level, RoadForm, details};

impl Level {
    pub(crate) fn validate_network(&self) -> Result<(), Invalid> {
        let chosen = self.detail(&details::CHOSEN_LAYOUT, self.id);
        if !chosen.is_empty() && self.chosen_layout().is_none() {
            let message = self.unknown_layout(chosen).to_string();
            return Err(Invalid { message, subject: None, field: Some("layout") });
        }
        if let Some(field) = self.side_road_detail_of_main_road() {
            let message = format!("the first road is the main one, which can't have `{field}`: only a side road can");
            return Err(Invalid { message, subject: self.road().map(|main| main.id), field: Some(field) });
        }
        let parents = self.parents_by_piece();
        for (index, plan) in self.roads.iter().enumerate().skip(1) {
            if let Some(fault) = self.road_fault(index, &parents) {
                let message = format!("the road \"{}\" {fault}", plan.id);
                return Err(Invalid { message, subject: Some(plan.id), field: None });
            }
        }
        Ok(())
    }

    fn road_fault(&self, index: usize, parents: &BTreeMap<Id, Option<usize>>) -> Option<&'static str> {
        let plan = &self.roads[index];
        let mut junctions = End::BOTH.into_iter().filter_map(|end| self.junction(plan.id, end));
        let (least, most) = (self.detail(&details::LEAST_VISITS, plan.id), self.detail(&details::MOST_VISITS, plan.id));
        if self.roads[..index].iter().any(|earlier| earlier.id == plan.id) {
            Some("has the id of an earlier one")
        } else if plan.closed || matches!(plan.form, RoadForm::Sections(_)) {
            Some("is a side road, so it must be an open spline")
        } else if junctions.any(|junction| parents[&junction.anchor.piece].is_some_and(|parent| parent >= index)) {
            Some("has a junction on itself or on a later road: list each road after those that it leaves and joins")
        } else if *most > 0 && least > most {
            Some("has a `least_visits` that is more than its `most_visits`")
        } else {
            None
        }
    }

    /// For each piece that has a junction, the index of the first road that has that piece.
    fn parents_by_piece(&self) -> BTreeMap<Id, Option<usize>> {
        let mut parents = BTreeMap::new();
        for plan in self.side_roads() {
            for junction in End::BOTH.into_iter().filter_map(|end| self.junction(plan.id, end)) {
                parents.insert(junction.anchor.piece, None);
            }
        }
        if parents.is_empty() {
            return parents;
        }
        for (index, plan) in self.roads.iter().enumerate() {
            for piece in plan.piece_ids() {
                if let Some(parent) = parents.get_mut(&piece) {
                    parent.get_or_insert(index);
                }
            }
        }
        parents
    }
}
