//! The kerbs, bands of ground and barriers beside a road.

use std::ops::Range;
use std::sync::LazyLock;

use chicane_assets::{colour_uv, material_uv};
use chicane_formats::Id;
use glam::DVec3;

use super::Mesh;
use super::road::MATERIALS;
use super::swept::{Fineness, sweep};
use crate::World;
use crate::course::Part;
use crate::memo::key_of_bits;
use crate::roadside::{Fencing, RAISED_KERB_M, STRIPE_ROWS, Slab};

/// The first band starts this far under the road's edge, and this far down, so that no crack opens between them.
const TUCK_M: (f64, f64) = (0.2, 0.05);
/// The share of a raised kerb's width at which its ridge stands.
const RIDGE_SHARE: f64 = 0.6;
/// A bank of earth slopes this far out and down from the outer edge. It hides any gap above the land.
const SKIRT_M: (f64, f64) = (4.0, 2.5);
/// Grass is mown in stripes of this many segments.
const MOWN_ROWS: usize = 16;

/// Each is for the dark stripes and the light.
struct Grounds {
    verge: [[f32; 2]; 2],
    run_off: [[f32; 2]; 2],
    gravel: [[f32; 2]; 2],
    sand: [[f32; 2]; 2],
}

static GROUNDS: LazyLock<Grounds> = LazyLock::new(|| {
    let pair = |name: &str, dark: f32, light: f32| [material_uv(name, dark), material_uv(name, light)];
    Grounds {
        verge: pair("verge", 0.42, 0.58),
        run_off: pair("run-off", 0.5, 0.54),
        gravel: pair("gravel", 0.58, 0.64),
        sand: pair("sand-trap", 0.58, 0.64),
    }
});

/// All that lies beside some segments of a [built](crate::Network::built) road.
pub fn roadside_mesh(world: &World, road: Id, segments: Range<usize>, fineness: Fineness) -> Mesh {
    let slabs: Vec<Slab<'_>> = world.roadsides().slabs(road, segments).collect();
    let mut mesh = Mesh::at(slabs.first().map(|slab| slab.ends[0].frame.position).unwrap_or_default());
    for side in 0..2 {
        for slab in &slabs {
            add_ground(&mut mesh, slab, side);
        }
        for (fencing, feet) in barrier_lines(&slabs, side) {
            sweep(&mut mesh, &world.catalog, &fencing, &feet, fineness);
        }
    }
    mesh
}

/// A hash of all that [`roadside_mesh`] reads. `None` where there is nothing to mesh.
pub fn roadside_mesh_key(world: &World, road: Id, segments: Range<usize>, fineness: Fineness) -> Option<u64> {
    let key = Some(world.roadsides().key(road, segments.clone())).filter(|key| *key != 0)?;
    let road = world.network().built().road(road)?;
    let first_row = segments.start - road.pieces()[road.segments()[segments.start].piece as usize].segments.start;
    Some(key_of_bits([key, first_row as u64, segments.len() as u64, fineness as u64]))
}

/// Each unbroken barrier of one kind. Its line runs so that the road is on its left.
fn barrier_lines(slabs: &[Slab<'_>], side: usize) -> Vec<(Fencing, Vec<DVec3>)> {
    let mut lines: Vec<(Fencing, Vec<DVec3>)> = Vec::new();
    for (fencing, [near, far]) in slabs.iter().filter_map(|slab| slab.barrier(side)) {
        match lines.last_mut() {
            Some((last, feet)) if *last == fencing && feet.last().is_some_and(|end| end.distance(near) < 0.05) => {
                feet.push(far)
            }
            _ => lines.push((fencing, vec![near, far])),
        }
    }
    for (_, feet) in lines.iter_mut().filter(|_| side == 0) {
        feet.reverse();
    }
    lines
}

/// The faces of one side's bands, anticlockwise from above. They are both what is drawn and what is driven on.
pub(crate) fn band_quads(slab: &Slab<'_>, side: usize) -> Vec<(Part, [DVec3; 4])> {
    let mut quads = Vec::new();
    for (part, ends_m) in slab.bands(side) {
        let inner = ends_m.map(|[from_m, _]| (from_m, 0.0));
        let outer = ends_m.map(|[_, to_m]| (to_m, 0.0));
        if quads.is_empty() {
            quads.push((part, quad(slab, side, [(-TUCK_M.0, -TUCK_M.1); 2], [(0.0, 0.0); 2])));
        }
        if part == Part::RaisedKerb {
            let ridge = ends_m.map(|[_, to_m]| (to_m * RIDGE_SHARE, RAISED_KERB_M * to_m.min(1.0)));
            quads.extend([quad(slab, side, inner, ridge), quad(slab, side, ridge, outer)].map(|quad| (part, quad)));
        } else {
            quads.push((part, quad(slab, side, inner, outer)));
        }
    }
    quads
}

/// Between two lines along a slab. Each is metres out and up, at the near end and at the far one.
fn quad(slab: &Slab<'_>, side: usize, inner: [(f64, f64); 2], outer: [(f64, f64); 2]) -> [DVec3; 4] {
    let point = |end: usize, (out_m, up_m): (f64, f64)| slab.ends[end].point(side, out_m) + DVec3::Y * up_m;
    let [left, right] = if side == 0 { [outer, inner] } else { [inner, outer] };
    [point(0, left[0]), point(0, right[0]), point(1, right[1]), point(1, left[1])]
}

fn add_ground(mesh: &mut Mesh, slab: &Slab<'_>, side: usize) {
    let near = slab.ends[0];
    let (stripe, mown) = (near.row / STRIPE_ROWS % 2, near.row / MOWN_ROWS % 2);
    for (part, corners) in band_quads(slab, side) {
        let uv = match part {
            Part::Kerb | Part::RaisedKerb => match near.paint.kerb_colours[side] {
                Some(colours) => colour_uv(colours[stripe].0.map(|channel| f32::from(channel) / 255.0)),
                None => MATERIALS.kerb[stripe],
            },
            Part::RunOff => GROUNDS.run_off[mown],
            Part::Gravel => GROUNDS.gravel[mown],
            Part::Sand => GROUNDS.sand[mown],
            _ => GROUNDS.verge[mown],
        };
        mesh.polygon(&corners, uv);
    }
    let reaches_m = slab.ends.map(|end| end.flanks[side].reach_m);
    if reaches_m.iter().all(|reach_m| *reach_m > 0.0) {
        let foot = reaches_m.map(|reach_m| (reach_m + SKIRT_M.0, -SKIRT_M.1));
        mesh.polygon(&quad(slab, side, reaches_m.map(|reach_m| (reach_m, 0.0)), foot), GROUNDS.verge[0]);
    }
}
