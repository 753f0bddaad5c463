//! The road as CSV, with a row for each segment's near end.

use std::fmt::Write;

use chicane_formats::details;
use chicane_world::maths::rounded;

use super::{ExportError, Output, only_world};
use crate::Playlist;

const HEADER: &str = "index,distance_m,x_m,y_m,z_m,curve,left_m,right_m,bank_deg";
const DECIMALS: u32 = 6;

pub(super) fn build(playlist: &Playlist) -> Result<Output, ExportError> {
    let world = only_world(playlist)?;
    if world.road.is_empty() {
        return Err(ExportError::NoRoad);
    }
    let mut text = format!("{HEADER}\n");
    for (index, segment) in world.road.segments().iter().enumerate() {
        let (near, [x_m, y_m, z_m]) = (segment.near, segment.near.position.into());
        let bank_deg = near.bank_rad.to_degrees();
        let figures = [segment.distance_m, x_m, y_m, z_m, segment.curve, near.left_m, near.right_m, bank_deg];
        let figures = figures.map(|figure| rounded(figure, DECIMALS).to_string());
        writeln!(text, "{index},{}", figures.join(",")).expect("a string takes any text");
    }
    // After the rows, so that the header is still the first line.
    let credit = world.level.detail(&details::CREDIT, world.level.id);
    if !credit.is_empty() {
        writeln!(text, "# {credit}").expect("a string takes any text");
    }
    Ok(Output { parts: vec![("Segments", text.len() as u64)], bytes: text.into_bytes(), ..Output::default() })
}
