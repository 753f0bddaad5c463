//! The terrain as a 16-bit PNG, north up, with its place and its scale in a text chunk.

use chicane_formats::details;
use glam::DVec2;
use rayon::prelude::*;
use serde_json::json;

use super::{ExportError, Output, only_world};
use crate::Playlist;

/// The land reaches this far beyond the roads.
const MARGIN_M: f64 = 200.0;
/// Engines take a square of a power of two cells, and one more pixel.
const MOST_CELLS: u32 = 4_096;

pub(super) fn build(playlist: &Playlist) -> Result<Output, ExportError> {
    let world = only_world(playlist)?;
    let [low, high] = world.network().built().bounds().ok_or(ExportError::NoRoad)?;
    let wanted_m = (high - low).max_element() + 2.0 * MARGIN_M;
    let own_cell_m = world.terrain.cell_size_m();
    // On the terrain's own vertices, or on every few of them where the level is very large.
    let cell_m = own_cell_m * (wanted_m / own_cell_m / f64::from(MOST_CELLS)).ceil();
    let cells = ((wanted_m / cell_m).ceil() as u32).next_power_of_two();
    let (width_m, side) = (cell_m * f64::from(cells), cells + 1);
    let north_west = ((low.midpoint(high) - width_m / 2.0) / cell_m).round() * cell_m;
    let height_at = |pixel: u32| {
        world.terrain.height_at(north_west + DVec2::new((pixel % side).into(), (pixel / side).into()) * cell_m)
    };
    let heights_m: Vec<f64> = (0..side * side).into_par_iter().map(height_at).collect();

    let black_m = heights_m.iter().copied().fold(f64::MAX, f64::min).floor();
    let white_m = heights_m.iter().copied().fold(black_m + 1.0, f64::max).ceil();
    let shade = |height_m: &f64| ((height_m - black_m) / (white_m - black_m) * f64::from(u16::MAX)).round() as u16;
    let pixels: Vec<u8> = heights_m.iter().flat_map(|height_m| shade(height_m).to_be_bytes()).collect();
    let place = json!({"west_m": north_west.x, "north_m": north_west.y, "width_m": width_m, "black_m": black_m, "white_m": white_m});
    let texts =
        [("Chicane", place.to_string()), ("Copyright", world.level.detail(&details::CREDIT, world.level.id).clone())];
    let bytes = encoded(side, &pixels, texts).expect("writing to memory can't fail");
    let note = format!(
        "It is {side} pixels and {width_m} m a side, from x = {} and z = {}. Black is at {black_m} m, and white at {white_m} m.",
        north_west.x, north_west.y
    );
    Ok(Output { parts: vec![("Heights", bytes.len() as u64)], bytes, warnings: Vec::new(), note })
}

fn encoded(side: u32, pixels: &[u8], texts: [(&str, String); 2]) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_depth(png::BitDepth::Sixteen);
    for (keyword, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        encoder.add_itxt_chunk(keyword.to_owned(), text)?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
