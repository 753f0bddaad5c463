//! A tunnel's tube and portals.

use chicane_formats::Passage;

use super::Mesh;
use super::band::{Band, Rib, Spot};
use super::road::MATERIALS;

/// From the road to the roof.
pub const TUNNEL_HEIGHT_M: f64 = 7.0;
pub(crate) const TUNNEL_WALL_M: f64 = 1.6;
/// The walls stand this far back from the road's edges, behind any barrier.
const SETBACK_M: f64 = 0.45;
/// How far the roof's corners are cut off.
const CHAMFER_M: f64 = 2.2;
/// How far a portal stands out from the tube, how thick it is, and how deep it is founded.
const PORTAL_M: (f64, f64, f64) = (1.4, 1.5, 3.0);
const LAMP_WIDTH_M: f64 = 0.8;

/// `neighbours` are the passages before the band and after it.
pub(super) fn add(mesh: &mut Mesh, band: &Band, neighbours: [Passage; 2]) {
    band.sweep(mesh, MATERIALS.tunnel[usize::from(band.light)], |rib| {
        let [a, b, c, d, e, f] = bore(rib);
        [rib.right(0.0, 0.0), f, e, d, c, b, a, rib.left(0.0, 0.0)]
    });
    band.sweep(mesh, MATERIALS.concrete[0], |rib| casing(rib, 0.0));
    add_lamp_and_portals(mesh, band, neighbours);
}

/// A flat roof with no walls, for a junction.
pub(super) fn add_roof(mesh: &mut Mesh, band: &Band, neighbours: [Passage; 2]) {
    let uv = MATERIALS.tunnel[usize::from(band.light)];
    band.sweep(mesh, uv, |rib| [rib.right(0.0, TUNNEL_HEIGHT_M), rib.left(0.0, TUNNEL_HEIGHT_M)]);
    band.sweep(mesh, MATERIALS.concrete[0], |rib| {
        let [_, left_top, right_top, _] = casing(rib, 0.0);
        [left_top, right_top]
    });
    add_lamp_and_portals(mesh, band, neighbours);
}

/// The wall under that roof on the left (0) or the right (1).
pub(super) fn add_wall(mesh: &mut Mesh, band: &Band, side: usize) {
    let inside =
        [(0.0, 0.0), (SETBACK_M, 0.0), (SETBACK_M, TUNNEL_HEIGHT_M - CHAMFER_M), (-CHAMFER_M, TUNNEL_HEIGHT_M)];
    band.sweep_edge(mesh, MATERIALS.tunnel[usize::from(band.light)], side, inside);
    let outside = [(TUNNEL_WALL_M, TUNNEL_HEIGHT_M + TUNNEL_WALL_M), (TUNNEL_WALL_M, -PORTAL_M.2)];
    band.sweep_edge(mesh, MATERIALS.concrete[0], side, outside);
}

fn add_lamp_and_portals(mesh: &mut Mesh, band: &Band, neighbours: [Passage; 2]) {
    if band.light {
        band.sweep(mesh, MATERIALS.lamp, |_| [0.5, -0.5].map(|side| (side * LAMP_WIDTH_M, TUNNEL_HEIGHT_M - 0.1)));
    }
    let (_, thickness_m, _) = PORTAL_M;
    let ends = [(band.near, band.near.moved(thickness_m)), (band.far.moved(-thickness_m), band.far)];
    for ((near, far), _) in ends.into_iter().zip(neighbours).filter(|(_, passage)| *passage != Passage::Tunnel) {
        add_portal(mesh, &Band { near, far, segments: band.segments.clone(), ..*band });
    }
}

/// The inside, from the foot of the left wall to the foot of the right.
fn bore(rib: &Rib) -> [Spot; 6] {
    let (in_m, shoulder_m) = (CHAMFER_M.min(rib.left_m).min(rib.right_m), TUNNEL_HEIGHT_M - CHAMFER_M);
    [
        rib.left(SETBACK_M, 0.0),
        rib.left(SETBACK_M, shoulder_m),
        rib.left(-in_m, TUNNEL_HEIGHT_M),
        rib.right(-in_m, TUNNEL_HEIGHT_M),
        rib.right(SETBACK_M, shoulder_m),
        rib.right(SETBACK_M, 0.0),
    ]
}

/// The outside, from left to right, `extra_m` beyond the tube's.
fn casing(rib: &Rib, extra_m: f64) -> [Spot; 4] {
    let (out_m, foot_m) = (TUNNEL_WALL_M + extra_m, -PORTAL_M.2);
    let top_m = TUNNEL_HEIGHT_M + out_m;
    [rib.left(out_m, foot_m), rib.left(out_m, top_m), rib.right(out_m, top_m), rib.right(out_m, foot_m)]
}

fn add_portal(mesh: &mut Mesh, slab: &Band) {
    let uv = MATERIALS.concrete[1];
    slab.sweep(mesh, uv, |rib| casing(rib, PORTAL_M.0));
    for (rib, faces_ahead) in [(&slab.near, false), (&slab.far, true)] {
        let [left_foot, left_top, right_top, right_foot] = casing(rib, PORTAL_M.0);
        let [a, b, c, d, e, f] = bore(rib);
        let panels: [&[Spot]; 5] = [
            &[left_foot, a, b, left_top],
            &[b, c, left_top],
            &[c, d, right_top, left_top],
            &[d, e, right_top],
            &[f, right_foot, right_top, e],
        ];
        for panel in panels {
            let mut points: Vec<_> = panel.iter().map(|spot| rib.point(*spot)).collect();
            if faces_ahead {
                points.reverse();
            }
            mesh.polygon(&points, uv);
        }
    }
}
