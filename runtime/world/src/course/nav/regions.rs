//! Divides a tile's spans into regions without holes, in one sweep from north to south.
//!
//! This is Recast's monotone partitioning, which rerecast lacks. It needs no distance field, and on a road it
//! gives about one region a tile.

use rerecast::{CompactHeightfield, RegionId};

use super::field::{NORTH, WEST};

/// Joined spans of one area, side by side in one row.
#[derive(Clone, Copy, Default)]
struct Run {
    /// The region that it touches in the row before: 0 for none.
    touches: u16,
    touches_several: bool,
}

/// Gives each walkable span a region. Those of the border get one for each side, as Recast's contours expect.
pub fn partition(field: &mut CompactHeightfield) -> Result<(), String> {
    mark_border(field);
    let inner = field.border_size..field.width - field.border_size;
    let (mut runs, mut members) = (Vec::new(), Vec::new());
    let mut run_of = vec![0; field.spans.len()];
    // For each region, the runs of this row that touch it.
    let mut touched_by: Vec<u16> = vec![0];
    for z in inner.clone() {
        for x in inner.clone() {
            for span in field.cell_at(x, z).index_range().filter(|&span| field.areas[span].is_walkable()) {
                let alike = |direction: u8, inside: bool| {
                    let layer = field.spans[span].con(direction).filter(|_| inside)?;
                    let (.., other) = field.con_indices(x.into(), z.into(), direction, layer);
                    (field.areas[other] == field.areas[span]).then_some(other)
                };
                run_of[span] = alike(WEST, x > inner.start).map_or(runs.len(), |west| run_of[west]);
                if run_of[span] == runs.len() {
                    runs.push(Run::default());
                }
                if let Some(north) = alike(NORTH, z > inner.start) {
                    runs[run_of[span]].touch(field.spans[north].region.bits(), &mut touched_by);
                }
                members.push(span);
            }
        }
        let regions = close_row(&runs, &mut touched_by)?;
        members.drain(..).for_each(|span| field.spans[span].region = regions[run_of[span]]);
        runs.clear();
    }
    field.max_region = RegionId::from(touched_by.len() as u16);
    Ok(())
}

impl Run {
    #[inline]
    fn touch(&mut self, region: u16, touched_by: &mut [u16]) {
        if self.touches != region {
            self.touches_several |= self.touches != 0;
            self.touches = region;
            touched_by[usize::from(region)] += 1;
        }
    }
}

/// A run carries a region on if each touches only the other. Any other starts a new one.
fn close_row(runs: &[Run], touched_by: &mut Vec<u16>) -> Result<Vec<RegionId>, String> {
    let regions = runs.iter().map(|run| {
        if !run.touches_several && touched_by[usize::from(run.touches)] == 1 {
            return Ok(RegionId::from(run.touches));
        }
        let region = u16::try_from(touched_by.len()).ok().filter(|region| *region < RegionId::BORDER_REGION.bits());
        touched_by.push(0);
        region.map(RegionId::from).ok_or_else(|| "it has too many regions".to_owned())
    });
    let regions = regions.collect();
    touched_by.fill(0);
    regions
}

fn mark_border(field: &mut CompactHeightfield) {
    let (side, border) = (field.width, field.border_size);
    let (near, far) = (0..border, side - border..side);
    let strips = [(near.clone(), 0..side), (far.clone(), 0..side), (0..side, near), (0..side, far)];
    for ((columns, rows), number) in strips.into_iter().zip(1..) {
        for z in rows {
            for x in columns.clone() {
                for span in field.cell_at(x, z).index_range() {
                    if field.areas[span].is_walkable() {
                        field.spans[span].region = RegionId::from(number) | RegionId::BORDER_REGION;
                    }
                }
            }
        }
    }
}
