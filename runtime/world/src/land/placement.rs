//! Where an elevation file lies on the level's map.

use chicane_formats::elevation::ElevationFile;
use chicane_formats::{Level, Location};
use glam::DVec2;

use super::stations::{Station, Stations};
use super::{LandError, LandOptions, Note};
use crate::maths::box_around;

pub(super) enum Placement {
    OnEarth(Location),
    Heightmap {
        /// The place on the map of the first pixel.
        first: DVec2,
        pixel_m: f64,
        height_m: f64,
    },
}

/// The longitude and latitude of the middle of a file, unless it is a heightmap.
pub fn middle_of(file: &ElevationFile) -> Option<[f64; 2]> {
    let [longitude_deg, latitude_deg] = file.georeference()?.degrees_at(middle_pixel(file).into())?;
    Some([libm::remainder(longitude_deg, 360.0), latitude_deg])
}

fn middle_pixel(file: &ElevationFile) -> DVec2 {
    (DVec2::from(file.size_px().map(f64::from)) - 1.0) / 2.0
}

impl Placement {
    /// A place that `options` give is stored in the level.
    pub fn new(
        level: &mut Level,
        file: &ElevationFile,
        stations: &Stations,
        options: &LandOptions,
        notes: &mut Vec<Note>,
    ) -> Result<Self, LandError> {
        let [low, high] = stations.bounds();
        let middle = low.midpoint(high);
        if file.georeference().is_none() {
            let size = options.heightmap.ok_or(LandError::NoSize)?;
            let pixel_m = size.width_m / f64::from(file.size_px()[0]);
            notes.push(Note::Centred);
            return Ok(Self::Heightmap {
                first: middle - middle_pixel(file) * pixel_m,
                pixel_m,
                height_m: size.height_m,
            });
        }
        notes.extend(options.heightmap.map(|_| Note::SizeUnused));
        if let Some(at_deg) = options.at_deg {
            let scale = level.location().map_or(1.0, |location| location.scale);
            let [longitude_deg, latitude_deg] = Location::new(at_deg[0], at_deg[1], scale).degrees_of((-middle).into());
            level.set_location(Some(Location::new(longitude_deg, latitude_deg, scale)));
            notes.push(Note::Placed(at_deg));
        }
        level.location().map(Self::OnEarth).ok_or(LandError::NoLocation)
    }

    /// The file's pixel at a place on the map. `None` where the file's own map doesn't reach.
    pub fn pixel_at(&self, file: &ElevationFile, map: DVec2) -> Option<DVec2> {
        match self {
            Self::OnEarth(location) => file.georeference()?.pixel_at(location.degrees_of(map.into())).map(DVec2::from),
            Self::Heightmap { first, pixel_m, .. } => Some((map - *first) / *pixel_m),
        }
    }

    /// Metres in the level for each of the file's own, which grow and shrink with the track.
    pub fn scale(&self) -> f64 {
        match self {
            Self::OnEarth(location) => location.scale,
            Self::Heightmap { .. } => 1.0,
        }
    }

    /// The file's own metres for each unit of its values.
    pub fn unit_m(&self) -> f64 {
        match self {
            Self::OnEarth(_) => 1.0,
            Self::Heightmap { height_m, .. } => *height_m,
        }
    }

    /// The side on the map of a square that is as large as the pixel at a place.
    pub fn pixel_m(&self, file: &ElevationFile, map: DVec2) -> Option<f64> {
        let [here, east, south] = [DVec2::ZERO, DVec2::X, DVec2::Y].map(|step| self.pixel_at(file, map + step));
        let pixels_per_m2 = (east? - here?).perp_dot(south? - here?).abs();
        pixels_per_m2.is_normal().then(|| pixels_per_m2.sqrt().recip())
    }

    pub fn check_cover(&self, file: &ElevationFile, stations: &Stations) -> Result<(), LandError> {
        let edges = [DVec2::splat(-0.5), DVec2::from(file.size_px().map(f64::from)) - 0.5];
        let is_inside = |pixel: DVec2| pixel.clamp(edges[0], edges[1]) == pixel;
        if stations.all().all(|station| self.pixel_at(file, station.map()).is_some_and(is_inside)) {
            return Ok(());
        }
        let track = stations.all().map(Station::map);
        let (file, track) = match self {
            Self::OnEarth(location) => {
                let corners =
                    corners_of(edges).into_iter().filter_map(|pixel| file.georeference()?.degrees_at(pixel.into()));
                (in_degrees(corners), in_degrees(track.map(|map| location.degrees_of(map.into()))))
            }
            Self::Heightmap { pixel_m, .. } => {
                (in_metres(edges.map(|edge| edge * *pixel_m)), in_metres(stations.bounds()))
            }
        };
        Err(LandError::NotCovered { file, track })
    }
}

pub(super) fn corners_of([low, high]: [DVec2; 2]) -> [DVec2; 4] {
    [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)]
}

fn in_degrees(places: impl Iterator<Item = [f64; 2]>) -> String {
    let [low, high] = box_around(places.map(DVec2::from)).unwrap_or_default();
    format!("from longitude {:.4} to {:.4} and latitude {:.4} to {:.4}", low.x, high.x, low.y, high.y)
}

fn in_metres([low, high]: [DVec2; 2]) -> String {
    format!("{:.0} m from west to east and {:.0} m from north to south", high.x - low.x, high.y - low.y)
}
