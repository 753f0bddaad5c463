//! Joins tiles into one mesh.

use glam::{DVec2, IVec2};

use super::tile::{JOINS, Seam, TileMesh};
use super::{Link, NavMesh, NavTile};

/// `tiles` are in order of column and then row.
pub fn join(mesh: &mut NavMesh, tiles: &[&TileMesh]) {
    let tiles: Vec<&TileMesh> = tiles.iter().copied().filter(|tile| !tile.polygons.is_empty()).collect();
    tiles.iter().for_each(|tile| append(mesh, tile));
    for (index, tile) in tiles.iter().enumerate() {
        for (side, step, facing_side) in JOINS {
            let Some(neighbour) = mesh.tile_index(tile.coord + step) else { continue };
            let firsts = [index, neighbour].map(|tile| mesh.tiles[tile].polygons.start);
            for seam in tile.seams.iter().filter(|seam| seam.side == side) {
                for facing in tiles[neighbour].seams.iter().filter(|seam| seam.side == facing_side) {
                    let polygons = [firsts[0] + seam.polygon, firsts[1] + facing.polygon];
                    shared_runs(seam, facing).into_iter().for_each(|run| link(mesh, polygons, tile.coord, step, run));
                }
            }
        }
    }
    number_islands(mesh);
    number_corners(mesh);
}

fn append(mesh: &mut NavMesh, tile: &TileMesh) {
    let first = mesh.polygons.len();
    mesh.polygons.extend_from_slice(&tile.polygons);
    mesh.polygons[first..].iter_mut().flat_map(|polygon| &mut polygon.links).for_each(|link| link.to += first as u32);
    mesh.tiles.push(NavTile { coord: tile.coord, polygons: first as u32..mesh.polygons.len() as u32 });
}

/// The runs of cells over which two seams are the same crossing, each as its first cell and the one after its last.
fn shared_runs(a: &Seam, b: &Seam) -> Vec<[i32; 2]> {
    let crossing = |seam: &Seam, cell: i32| *seam.crossings_mm.get(usize::try_from(cell - seam.first_cell).ok()?)?;
    let mut runs: Vec<[i32; 2]> = Vec::new();
    for cell in a.first_cell.max(b.first_cell)..a.first_cell + a.crossings_mm.len() as i32 {
        if crossing(a, cell).is_some() && crossing(a, cell) == crossing(b, cell) {
            match runs.last_mut() {
                Some([_, end]) if *end == cell => *end += 1,
                _ => runs.push([cell, cell + 1]),
            }
        }
    }
    runs
}

fn link(mesh: &mut NavMesh, [here, there]: [u32; 2], coord: IVec2, step: IVec2, run: [i32; 2]) {
    let cell_m = mesh.settings.cell_size_m;
    let line = (coord + step).as_dvec2() * (mesh.tile_size_m / cell_m).round();
    let [left, right] = if step == IVec2::X {
        run.map(|cell| DVec2::new(line.x, cell.into()) * cell_m)
    } else {
        [run[1], run[0]].map(|cell| DVec2::new(cell.into(), line.y) * cell_m)
    };
    mesh.polygons[here as usize].links.push(Link::new(there, [left, right]));
    mesh.polygons[there as usize].links.push(Link::new(here, [right, left]));
}

fn number_islands(mesh: &mut NavMesh) {
    let (mut seen, mut island) = (vec![false; mesh.polygons.len()], 0);
    for first in 0..seen.len() {
        if std::mem::replace(&mut seen[first], true) {
            continue;
        }
        let mut open = vec![first];
        while let Some(index) = open.pop() {
            mesh.polygons[index].island = island;
            let linked = mesh.polygons[index].links.iter().map(|link| link.to as usize);
            open.extend(linked.filter(|&next| !std::mem::replace(&mut seen[next], true)));
        }
        island += 1;
    }
}

/// Follows the links round each of their ends. Where they don't come full circle, the end is a corner of the mesh.
fn number_corners(mesh: &mut NavMesh) {
    let mut number = 0;
    for first in 0..mesh.polygons.len() {
        for index in 0..mesh.polygons[first].links.len() {
            let links = &mesh.polygons[first].links;
            let point = links[index].ends[0];
            // Each corner is numbered from the one polygon that no link enters by it.
            if links.iter().all(|link| link.ends[1] != point) {
                number_fan(mesh, first, point, number);
                number += 1;
            }
        }
    }
}

fn number_fan(mesh: &mut NavMesh, first: usize, point: DVec2, number: u32) {
    let mut next = Some(first);
    while let Some(polygon) = next.take() {
        for link in &mut mesh.polygons[polygon].links {
            if link.ends[1] == point {
                link.corners[1] = Some(number);
            } else if link.ends[0] == point && link.corners[0].replace(number).is_none() {
                next = Some(link.to as usize);
            }
        }
    }
}
