//! The spline: a quintic Hermite curve whose direction and curvature at each point come from its neighbours.
//!
//! Both pieces at a point share those two values, so curvature is continuous. A piece depends on a few points at most,
//! so an edit stays local. The curve is part of the level format, and a fixture pins it.
//!
//! A point may instead be a [`Corner`], which the road cuts with an arc. A piece is then the second half of one
//! corner, a middle part, and the first half of the next.

mod bend;
mod channels;
mod corner;
mod faithful;
mod knots;
mod line;
mod quintic;
mod split;

use std::sync::Arc;

use chicane_formats::circuit::PointForm;
use chicane_formats::{Level, RoadPlan, SplinePoint, details};

pub use self::corner::Corner;
pub(super) use self::line::Line;
pub(super) use self::split::{Part, Split, split};
use super::build::{Shape, Shapes};

/// The direction and curvature that a junction gives one end of a side road.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Pin {
    pub heading_rad: f64,
    pub curvature: f64,
}

/// What a level's details say of one spline.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shaping {
    /// The points that are not ordinary ones, by index.
    forms: Vec<(usize, PointForm)>,
    is_faithful: bool,
}

impl Shaping {
    pub fn of(level: &Level, plan: &RoadPlan) -> Self {
        let forms = plan.points().iter().map(|point| level.point_form(point.id)).enumerate();
        Self {
            forms: forms.filter(|(_, form)| *form != PointForm::default()).collect(),
            is_faithful: *level.detail(&details::FAITHFUL, plan.id),
        }
    }

    pub fn key(&self) -> u64 {
        let figures = |(index, form): &(usize, PointForm)| {
            (*index, form.radius_m, form.eases_m, form.is_straight, form.heading_deg, form.trim)
        };
        chicane_formats::key_of(&(self.forms.iter().map(figures).collect::<Vec<_>>(), self.is_faithful))
    }

    fn form(&self, point: usize) -> Option<&PointForm> {
        let found = self.forms.binary_search_by_key(&point, |(index, _)| *index).ok()?;
        Some(&self.forms[found].1)
    }
}

/// All that a spline's shape depends on.
#[derive(Clone, Copy)]
pub(super) struct Spline<'a> {
    pub points: &'a [SplinePoint],
    pub closed: bool,
    pub shaping: &'a Shaping,
    /// For the first point and the last.
    pub pins: [Option<Pin>; 2],
}

impl Spline<'_> {
    pub fn shapes(self, cache: &mut Shapes) -> Vec<Arc<Shape>> {
        let knots = knots::of(self);
        let keys: Vec<u64> = knots.iter().map(knots::Knot::key).collect();
        let shapes = (0..knots.len()).map(|index| {
            let to = &knots[self.next(index)];
            let key = Line::key(&knots[index], [keys[index], keys[self.next(index)]], self.trim(index));
            cache.get_or_make(key, || Line::new(&knots[index], to, self.trim(index)).into_shape(key))
        });
        shapes.collect()
    }

    fn lines(self) -> Vec<Line> {
        let knots = knots::of(self);
        (0..knots.len()).map(|index| Line::new(&knots[index], &knots[self.next(index)], self.trim(index))).collect()
    }

    fn trim(&self, point: usize) -> Option<&chicane_formats::circuit::Trim> {
        self.shaping.form(point)?.trim.as_ref()
    }

    fn previous(&self, index: usize) -> usize {
        index.checked_sub(1).unwrap_or(self.points.len() - 1)
    }

    fn next(&self, index: usize) -> usize {
        if index + 1 == self.points.len() { 0 } else { index + 1 }
    }
}
