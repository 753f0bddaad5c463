//! How a prop stands: which way it turns by itself, and how far back from its anchor.

use std::f64::consts::FRAC_PI_2;

use chicane_assets::Asset;
use chicane_formats::{Id, Level, details};

/// The details of a prop or a scatter rule that decide how it stands. The default is upright, along the road.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stance {
    /// As [`details::FACES_ROAD`].
    pub faces_road: bool,
    /// As [`details::DECAL`]. An asset that [is a decal](Asset::is_decal) lies flat without it.
    pub is_decal: bool,
}

impl Stance {
    /// That of a level's object.
    pub fn of(level: &Level, object: Id) -> Self {
        Self {
            faces_road: *level.detail(&details::FACES_ROAD, object),
            is_decal: *level.detail(&details::DECAL, object),
        }
    }

    /// The one that a newly placed prop of this asset gets.
    pub fn usual_for(asset: &Asset) -> Self {
        Self { faces_road: asset.faces_road(), is_decal: asset.is_decal() }
    }

    /// Gives it to a level's prop.
    pub fn store(self, level: &mut Level, prop: Id) {
        level.set_detail(&details::FACES_ROAD, prop, self.faces_road);
        level.set_detail(&details::DECAL, prop, self.is_decal);
    }

    /// Whether it lays `asset` flat.
    pub fn lays_flat(self, asset: &Asset) -> bool {
        self.is_decal || asset.is_decal()
    }

    /// A prop stands back from its anchor by half of this, times its scale. A decal is centred on its anchor.
    pub fn breadth_m(self, asset: &Asset) -> f64 {
        if self.lays_flat(asset) {
            0.0
        } else if self.faces_road {
            asset.footprint_m()[1]
        } else {
            asset.width_m
        }
    }

    /// How far clockwise from the road's heading a prop that is anchored at `offset` turns, before its own turn.
    pub fn turn_rad(self, offset: f64) -> f64 {
        match self.faces_road {
            false => 0.0,
            true if offset < 0.0 => FRAC_PI_2,
            true => -FRAC_PI_2,
        }
    }
}
