//! A segment that shares its surface with another road. Its borders open at the mouth, and meet the other's at a nose.

use chicane_formats::{Passage, Surface};
use glam::{DVec2, DVec3};

use super::band::Band;
use super::road::{LINE_WIDTH_M, MATERIALS, PAINT_LIFT_M, bank_up, paving_uvs, raise_barrier};
use super::{Mesh, bridge, tunnel};
use crate::network::Overlap;

/// `band` is that one segment. `neighbours` are the passages before it and after it.
pub(super) fn add(mesh: &mut Mesh, band: &Band, overlap: &Overlap<'_>, neighbours: [Passage; 2]) {
    pave(mesh, band, overlap);
    mark_lanes(mesh, band, overlap);
    let mut is_whole = true;
    for side in 0..2 {
        let kept = overlap.kept_edge(side);
        is_whole &= kept == [[0.0, 1.0]];
        for shares in kept {
            add_edge(mesh, &band.part(shares), side);
        }
    }
    match band.style.passage {
        Passage::Ground => {}
        Passage::Bridge => bridge::add_underside(mesh, band),
        Passage::Tunnel => tunnel::add_roof(mesh, band, if is_whole { neighbours } else { [Passage::Tunnel; 2] }),
    }
}

fn add_edge(mesh: &mut Mesh, part: &Band, side: usize) {
    raise_barrier(mesh, part, side);
    match part.style.passage {
        Passage::Ground => bank_up(mesh, part, side),
        Passage::Bridge => bridge::add_lip(mesh, part, side),
        Passage::Tunnel => tunnel::add_wall(mesh, part, side),
    }
}

fn pave(mesh: &mut Mesh, band: &Band, overlap: &Overlap<'_>) {
    let [surface, border] = paving_uvs(band);
    let is_dashed = band.light && band.style.surface == Surface::Asphalt && !overlap.yields();
    let dash = if is_dashed { MATERIALS.line } else { surface };
    let [left_line, left_border, middle, right_border, right_line] = overlap.kept_strips();
    fill(mesh, overlap, middle, surface, 0.0);
    for (strip, in_mouth) in [(left_line, dash), (left_border, surface), (right_border, surface), (right_line, dash)] {
        let (opened, rest) = overlap.divide_by_mouths(strip);
        fill(mesh, overlap, opened, in_mouth, 0.0);
        fill(mesh, overlap, rest, border, 0.0);
    }
}

fn mark_lanes(mesh: &mut Mesh, band: &Band, overlap: &Overlap<'_>) {
    if !band.light || band.style.surface != Surface::Asphalt {
        return;
    }
    for lane in 1..band.style.lanes {
        let dash = overlap.kept(|frame| {
            let middle_m =
                (frame.left_m + frame.right_m) * f64::from(lane) / f64::from(band.style.lanes) - frame.left_m;
            [-0.5, 0.5].map(|side| middle_m + side * LINE_WIDTH_M)
        });
        fill(mesh, overlap, dash, MATERIALS.line, PAINT_LIFT_M);
    }
}

fn fill(mesh: &mut Mesh, overlap: &Overlap<'_>, polygons: Vec<Vec<DVec2>>, uv: [f32; 2], lift_m: f64) {
    for polygon in polygons {
        let points: Vec<DVec3> = polygon.into_iter().map(|map| overlap.point(map) + DVec3::Y * lift_m).collect();
        mesh.polygon(&points, uv);
    }
}
