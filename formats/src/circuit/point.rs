//! How a spline passes one of its points.

use std::ops::RangeInclusive;

use crate::details::{self, DetailValue, Owner};
use crate::tunable::tunable;
use crate::{Id, Level};

/// No trim that keeps a real road's shape comes near this.
const LARGEST_TRIM: f64 = 1e4;

tunable! {
    /// What is added to the usual curve at a point, so that inserting a point nearby left the road where it was.
    ///
    /// Each pair is for the two ends of the piece that starts at the point.
    #[derive(Copy)]
    #[non_exhaustive]
    pub struct Trim {
        /// To the direction at the point, clockwise.
        turn_deg: f64 = 0.0;
        /// Keeps a road that is true to its points from taking the point for a corner.
        is_smooth: bool = false;
        /// To the curve's velocity, in lengths of the piece's chord.
        speeds: [f64; 2] = [0.0; 2];
        /// To its acceleration ahead and to the right, in lengths of the chord.
        pulls: [[f64; 2]; 2] = [[0.0; 2]; 2];
        /// To the rate at which height, left width, right width and bank change, over the whole piece.
        rises: [[f64; 4]; 2] = [[0.0; 4]; 2];
        /// To the share of the piece over which its bank stays as it is at that end.
        bank_holds: [f64; 2] = [0.0; 2];
    }
}

impl DetailValue for Trim {
    fn exported(&self) -> Option<serde_json::Value> {
        None
    }

    fn fault(&self, _: &RangeInclusive<f64>) -> Option<String> {
        let figures = [
            &[self.turn_deg],
            &self.speeds[..],
            &self.bank_holds[..],
            self.pulls.as_flattened(),
            self.rises.as_flattened(),
        ];
        let is_sound = figures.concat().iter().all(|figure| figure.abs() <= LARGEST_TRIM);
        (!is_sound).then(|| format!("has a figure past the limit of {LARGEST_TRIM}"))
    }
}

/// All the details that shape a spline at one point. The default is an ordinary point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PointForm {
    /// As [`details::CORNER_RADIUS_M`].
    pub radius_m: f64,
    /// As [`details::EASE_IN_M`] and [`details::EASE_OUT_M`].
    pub eases_m: [f64; 2],
    /// As [`details::STRAIGHT`].
    pub is_straight: bool,
    /// As [`details::HEADING_DEG`].
    pub heading_deg: Option<f64>,
    /// What keeps the road's shape where a point was inserted.
    pub trim: Option<Trim>,
}

impl Level {
    /// How a spline passes the point with this id.
    pub fn point_form(&self, point: Id) -> PointForm {
        if self.objects.details.of(Owner::Piece(point).into()).is_empty() {
            return PointForm::default();
        }
        PointForm {
            radius_m: *self.detail(&details::CORNER_RADIUS_M, point),
            eases_m: [&details::EASE_IN_M, &details::EASE_OUT_M].map(|ease| *self.detail(ease, point)),
            is_straight: *self.detail(&details::STRAIGHT, point),
            heading_deg: *self.detail(&details::HEADING_DEG, point),
            trim: *self.detail(&details::TRIM, point),
        }
    }

    /// Changes how a spline passes the point with this id.
    pub fn change_point_form(&mut self, point: Id, change: impl FnOnce(&mut PointForm)) {
        let before = self.point_form(point);
        let mut form = before;
        change(&mut form);
        if form == before {
            return;
        }
        self.set_detail(&details::CORNER_RADIUS_M, point, form.radius_m);
        self.set_detail(&details::EASE_IN_M, point, form.eases_m[0]);
        self.set_detail(&details::EASE_OUT_M, point, form.eases_m[1]);
        self.set_detail(&details::STRAIGHT, point, form.is_straight);
        self.set_detail(&details::HEADING_DEG, point, form.heading_deg);
        self.set_detail(&details::TRIM, point, form.trim);
    }
}
