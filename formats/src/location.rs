//! Where on Earth a level is.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Level;
use crate::details::{self, DetailValue};

/// The WGS 84 ellipsoid.
const EQUATOR_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// Ties a level's map to longitude and latitude, in WGS 84.
///
/// The map is the plane that touches the Earth at its origin, with x to the east and z to the south. Each place lies on
/// it in its true direction from the origin, and at its true distance in a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Location {
    /// Of the map's origin, positive to the east.
    pub longitude_deg: f64,
    /// Of the map's origin, positive to the north.
    pub latitude_deg: f64,
    /// Metres on the map for each metre on the Earth.
    #[serde(default = "full_size")]
    pub scale: f64,
}

fn full_size() -> f64 {
    1.0
}

impl Location {
    /// A map with its origin at this place.
    pub fn new(longitude_deg: f64, latitude_deg: f64, scale: f64) -> Self {
        Self { longitude_deg, latitude_deg, scale }
    }

    /// The map's `[x_m, z_m]` of a `[longitude, latitude]`.
    pub fn map_of(&self, [longitude_deg, latitude_deg]: [f64; 2]) -> [f64; 2] {
        let [out, east, polar] = from_centre(longitude_deg - self.longitude_deg, latitude_deg);
        let [origin_out, _, origin_polar] = from_centre(0.0, self.latitude_deg);
        let (out, polar) = (out - origin_out, polar - origin_polar);
        let (sin, cos) = libm::sincos(self.latitude_deg.to_radians());
        let south = out * sin - polar * cos;
        // The far side of the Earth would land near the origin, so the true distance is kept.
        let (distance_m, level_m) = ((out * out + east * east + polar * polar).sqrt(), libm::hypot(east, south));
        if level_m == 0.0 { [0.0; 2] } else { [east, south].map(|axis_m| axis_m / level_m * distance_m * self.scale) }
    }

    /// The `[longitude, latitude]` of the map's `[x_m, z_m]`. The longitude is from -180 to 180.
    pub fn degrees_of(&self, [x_m, z_m]: [f64; 2]) -> [f64; 2] {
        let level_m = libm::hypot(x_m, z_m).max(f64::MIN_POSITIVE);
        let (east, north, distance_m) = (x_m / level_m, -z_m / level_m, level_m / self.scale);
        let (sin, cos) = libm::sincos(self.latitude_deg.to_radians());
        let [origin_out, _, origin_polar] = from_centre(0.0, self.latitude_deg);
        // The unit vector to the place, given the sine of the angle by which that dips below the map.
        let towards = |dip: f64| {
            let flat = (1.0 - dip * dip).sqrt();
            [-flat * north * sin - dip * cos, flat * east, flat * north * cos - dip * sin]
        };
        // A chord of a sphere dips by its length over the diameter. The ellipsoid's differs a little by direction.
        let mut dip = 0.0;
        for _ in 0..4 {
            let [out, east, polar] = towards(dip);
            let stretch = out * out + east * east + polar * polar / (1.0 - ECCENTRICITY_SQUARED);
            dip = (distance_m * stretch / (2.0 * upright_radius_m(sin))).min(1.0);
        }
        let [out, east, polar] = towards(dip).map(|share| share * distance_m);
        let (out, polar) = (out + origin_out, polar + origin_polar);
        let longitude_deg = self.longitude_deg + libm::atan2(east, out).to_degrees();
        let latitude_rad = libm::atan2(polar, libm::hypot(out, east) * (1.0 - ECCENTRICITY_SQUARED));
        [libm::remainder(longitude_deg, 360.0), latitude_rad.to_degrees()]
    }
}

/// From the ground straight down to the Earth's axis.
fn upright_radius_m(sin_latitude: f64) -> f64 {
    EQUATOR_RADIUS_M / (1.0 - ECCENTRICITY_SQUARED * sin_latitude * sin_latitude).sqrt()
}

/// From the Earth's centre: out through the origin's meridian, to its east, and to the north pole.
fn from_centre(east_of_origin_deg: f64, latitude_deg: f64) -> [f64; 3] {
    let (sin_north, cos_north) = libm::sincos(latitude_deg.to_radians());
    let (sin_east, cos_east) = libm::sincos(east_of_origin_deg.to_radians());
    let shares = [cos_north * cos_east, cos_north * sin_east, sin_north * (1.0 - ECCENTRICITY_SQUARED)];
    shares.map(|share| share * upright_radius_m(sin_north))
}

impl Level {
    /// Where on Earth it is, if that is known.
    pub fn location(&self) -> Option<Location> {
        *self.detail(&details::LOCATION, self.id)
    }

    /// Says where on Earth it is, or forgets that.
    pub fn set_location(&mut self, location: Option<Location>) {
        self.set_detail(&details::LOCATION, self.id, location);
    }
}

impl DetailValue for Location {
    fn exported(&self) -> Option<serde_json::Value> {
        serde_json::to_value(self).ok()
    }

    fn fault(&self, _: &RangeInclusive<f64>) -> Option<String> {
        let figures = [
            ("longitude_deg", self.longitude_deg, -360.0..=360.0),
            ("latitude_deg", self.latitude_deg, -90.0..=90.0),
            ("scale", self.scale, 1e-9..=1e9),
        ];
        figures.iter().find_map(|(name, value, range)| Some(format!("has a `{name}` that {}", value.fault(range)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_comes_back_from_the_map_as_it_went() {
        for origin in [[5.97, 50.44], [179.99, -41.0], [-78.4, 0.0], [20.0, 89.0]] {
            let location = Location::new(origin[0], origin[1], 0.5);
            for map in [[0.0, 0.0], [0.01, 0.0], [900.0, -350.0], [-80_000.0, 120_000.0]] {
                let back = location.map_of(location.degrees_of(map));
                assert!(libm::hypot(back[0] - map[0], back[1] - map[1]) < 1e-5, "{origin:?} {map:?} {back:?}");
            }
        }
    }

    #[test]
    fn east_is_x_and_south_is_z() {
        // At 60° north a degree is 55,800 m eastward and 111,412 m northward.
        let [x_m, z_m] = Location::new(10.0, 60.0, 2.0).map_of([10.001, 60.001]);
        assert!((x_m - 111.6).abs() < 0.01 && (z_m + 222.82).abs() < 0.01, "{x_m} {z_m}");
    }
}
