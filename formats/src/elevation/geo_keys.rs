//! The tags that make a TIFF a GeoTIFF: where it lies, and what its heights are measured in.

use proj4rs::Proj;
use tiff::tags::Tag;

use super::geotiff::Tiff;
use super::{Fault, Georeference};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTION: u16 = 3074;
const VERTICAL_UNITS: u16 = 4099;
const GDAL_METADATA: Tag = Tag::Unknown(42112);

const MODEL_IN_DEGREES: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;
const FOOT: u16 = 9002;
const SURVEY_FOOT: u16 = 9003;

pub(super) struct GeoKeys {
    /// Four figures for each key: its id, where its value is, their count, and the value.
    directory: Vec<u16>,
    /// GDAL's XML, which has what the keys have no place for.
    metadata: String,
}

impl GeoKeys {
    pub fn of(tiff: &mut Tiff) -> Self {
        Self {
            directory: tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(),
            metadata: tiff.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default(),
        }
    }

    fn key(&self, id: u16) -> Option<u16> {
        self.directory.chunks_exact(4).skip(1).find(|entry| entry[..2] == [id, 0]).map(|entry| entry[3])
    }

    /// What GDAL says of the first band, such as its `scale`.
    fn band_item(&self, role: &str) -> Option<String> {
        let document = usvg::roxmltree::Document::parse(&self.metadata).ok()?;
        let mut items = document.descendants().filter(|item| item.attribute("sample") == Some("0"));
        Some(items.find(|item| item.attribute("role") == Some(role))?.text()?.trim().to_lowercase())
    }

    /// What a pixel's number is multiplied by to give metres, and what is then added.
    pub fn scale_and_offset_m(&self) -> (f64, f64) {
        let unit = self.band_item("unittype").unwrap_or_default();
        let in_feet = matches!(self.key(VERTICAL_UNITS), Some(FOOT | SURVEY_FOOT))
            || ["ft", "foot", "feet"].iter().any(|name| unit.contains(name));
        let unit_m = if in_feet { 0.3048 } else { 1.0 };
        let figure = |role| self.band_item(role)?.parse::<f64>().ok();
        (figure("scale").unwrap_or(1.0) * unit_m, figure("offset").unwrap_or(0.0) * unit_m)
    }

    pub fn georeference(&self, tiff: &mut Tiff, size_px: [u32; 2]) -> Result<Georeference, Fault> {
        let mut affine = affine(tiff).ok_or("is a TIFF that doesn't say where on Earth it is: save it as a GeoTIFF")?;
        if self.key(RASTER_TYPE) != Some(PIXEL_IS_POINT) {
            // The tags place the pixel's corner, and its height belongs to its middle.
            affine = affine.map(|[across, down, corner]| [across, down, corner + (across + down) / 2.0]);
        }
        Georeference::new(affine, self.projection()?, size_px)
    }

    /// `None` for a file in degrees.
    fn projection(&self) -> Result<Option<Proj>, Fault> {
        const ADVICE: &str = "save it in degrees or UTM, as `gdalwarp -t_srs EPSG:4326` does";
        if self.key(MODEL_TYPE) == Some(MODEL_IN_DEGREES) {
            return Ok(None);
        }
        let code = match (self.key(PROJECTED_SYSTEM), self.key(PROJECTION)) {
            (Some(code), _) if code != USER_DEFINED => code,
            (_, Some(north @ 16_001..=16_060)) => 32_600 + north % 100,
            (_, Some(south @ 16_101..=16_160)) => 32_700 + south % 100,
            _ => return Err(format!("has no EPSG code to say which map projection it is in: {ADVICE}")),
        };
        match Proj::from_epsg_code(code) {
            Ok(projection) => Ok(Some(projection).filter(|projection| !projection.is_latlong())),
            Err(_) => Err(format!("is in the map projection EPSG:{code}, which Chicane can't read: {ADVICE}")),
        }
    }
}

/// From pixels to the file's own coordinates, in either of the two ways that tags can give it.
fn affine(tiff: &mut Tiff) -> Option<[[f64; 3]; 2]> {
    let mut figures = |tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
    if let [a, b, _, x, c, d, _, y, ..] = figures(Tag::ModelTransformationTag)[..] {
        return Some([[a, b, x], [c, d, y]]);
    }
    let [column, row, _, x, y] = *figures(Tag::ModelTiepointTag).first_chunk()?;
    let [across, up] = *figures(Tag::ModelPixelScaleTag).first_chunk()?;
    Some([[across, 0.0, x - column * across], [0.0, -up, y + row * up]])
}
