use std::collections::BTreeSet;

use chicane_formats::SwatchId;
use glam::DVec2;

use super::canvas::{Canvas, Shown};
use crate::terrain::Face;

/// The land has no end, so a fill stops this many cells from where it began.
pub const FILL_REACH_CELLS: f64 = 96.0;

/// Paints all the joined ground that shows the same swatch as `map` does. `None` erases it.
pub fn fill(canvas: &mut dyn Canvas, map: DVec2, swatch: Option<SwatchId>) {
    let (mut shown, start) = (Shown::default(), map / canvas.cell_size_m());
    let mut swatch_of = |face: Face| shown.face(canvas, face).map(|(tile, face)| tile.swatch(face));
    let Some(replaced) = swatch_of(Face::at(start)) else { return };
    let (mut waiting, mut seen, mut region) = (vec![Face::at(start)], BTreeSet::new(), Vec::new());
    while let Some(face) = waiting.pop() {
        let in_reach = face.centre().distance(start) <= FILL_REACH_CELLS;
        if in_reach && seen.insert((face.cell.to_array(), face.south)) && swatch_of(face) == Some(replaced) {
            region.push(face);
            waiting.extend(face.neighbours());
        }
    }
    region.into_iter().for_each(|face| canvas.set_swatch(face, swatch));
}
