//! Between a file's pixels and places on Earth.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::Fault;

/// Where on Earth a file's pixels are. A place is a longitude and a latitude in degrees, on WGS 84.
pub struct Georeference {
    /// For each of the file's own two coordinates: its change for a column, that for a row, and its value at pixel 0, 0.
    affine: [[f64; 3]; 2],
    /// WGS 84, and the file's map. `None` for a file in degrees.
    projections: Option<[Proj; 2]>,
    middle_deg: f64,
}

impl Georeference {
    pub(super) fn new(
        affine: [[f64; 3]; 2],
        projection: Option<Proj>,
        [columns, rows]: [u32; 2],
    ) -> Result<Self, Fault> {
        let earth = || Proj::from_proj_string("+proj=longlat +datum=WGS84").expect("the definition is sound");
        let mut this = Self { affine, projections: projection.map(|map| [earth(), map]), middle_deg: 0.0 };
        let middle = this.degrees_at([f64::from(columns - 1) / 2.0, f64::from(rows - 1) / 2.0]);
        let middle = middle.filter(|_| this.determinant().is_normal());
        this.middle_deg = middle.ok_or("has a position or a pixel size that is nowhere on Earth")?[0];
        Ok(this)
    }

    fn determinant(&self) -> f64 {
        let [[a, b, _], [c, d, _]] = self.affine;
        a * d - b * c
    }

    /// The place of a pixel. `None` if that is off the Earth.
    pub fn degrees_at(&self, [column, row]: [f64; 2]) -> Option<[f64; 2]> {
        let [x, y] = self.affine.map(|[across, down, start]| start + across * column + down * row);
        let degrees = match &self.projections {
            Some([earth, map]) => <[f64; 2]>::from(transform_xy(map, earth, x, y).ok()?).map(f64::to_degrees),
            None => [x, y],
        };
        (degrees[0].abs() <= 540.0 && degrees[1].abs() <= 91.0).then_some(degrees)
    }

    /// The pixel at a place, which may be outside the file. `None` if the file's map doesn't reach so far.
    pub fn pixel_at(&self, [longitude_deg, latitude_deg]: [f64; 2]) -> Option<[f64; 2]> {
        // A file may count longitude from 0 to 360, or lie across the date line.
        let longitude_deg = longitude_deg - 360.0 * ((longitude_deg - self.middle_deg) / 360.0).round();
        let (x, y) = match &self.projections {
            Some([earth, map]) => {
                transform_xy(earth, map, longitude_deg.to_radians(), latitude_deg.to_radians()).ok()?
            }
            None => (longitude_deg, latitude_deg),
        };
        let [[a, b, first_x], [c, d, first_y]] = self.affine;
        let (x, y) = (x - first_x, y - first_y);
        let pixel = [d * x - b * y, a * y - c * x].map(|part| part / self.determinant());
        pixel.iter().all(|at| at.is_finite()).then_some(pixel)
    }
}
