//! Kerbs, run-off and barriers, from above.

use chicane_formats::Colour;
use chicane_formats::circuit::Barrier;
use chicane_world::World;
use chicane_world::course::Part;
use chicane_world::maths::on_map;
use chicane_world::roadside::Slab;
use resvg::tiny_skia::{FillRule, PathBuilder, Transform};

use super::{BARRIER, CHALK, Canvas, INK, OUTLINE_PX, paint};

/// Each is drawn over those before it.
const GROUNDS: [(Part, Colour); 6] = [
    (Part::Verge, Colour([92, 174, 78])),
    (Part::Sand, Colour([232, 204, 140])),
    (Part::Gravel, Colour([200, 186, 160])),
    (Part::RunOff, Colour([126, 130, 150])),
    (Part::Kerb, BARRIER),
    (Part::RaisedKerb, BARRIER),
];
/// A kerb or a barrier stays this wide however far away it is.
const THINNEST_PX: f64 = 1.3;

impl Canvas<'_> {
    pub(super) fn roadsides(&mut self, world: &World) {
        let roads = world.network().built().roads().iter();
        let slabs = roads.flat_map(|member| world.roadsides().slabs(member.id, 0..member.road.segments().len()));
        let sides: Vec<(Slab<'_>, usize)> = slabs.flat_map(|slab| [(slab, 0), (slab, 1)]).collect();
        let (least_m, outline_m) = (THINNEST_PX / self.view.px_per_m, OUTLINE_PX / self.view.px_per_m);
        for (ground, colour) in GROUNDS {
            let bands = sides.iter().flat_map(|&(slab, side)| {
                let bands = slab.bands(side).filter(|(part, _)| *part == ground);
                bands.map(move |(_, ends_m)| {
                    (slab, side, ends_m.map(|[from_m, to_m]| [from_m, to_m.max(outline_m + least_m)]))
                })
            });
            self.bands(bands.collect(), colour);
        }
        for (is_dark, colour) in [(false, CHALK.mix(INK, 0.2)), (true, INK)] {
            let barriers = sides.iter().filter_map(|&(slab, side)| {
                let fencing = slab.ends[0].flanks[side]
                    .fencing
                    .filter(|fencing| matches!(fencing.profile, Barrier::Tyres | Barrier::Hedge) == is_dark)?;
                let faces_m = slab.ends.map(|end| end.flanks[side].barrier_m);
                Some((slab, side, faces_m.map(|face_m| [face_m, face_m + fencing.thickness_m.max(least_m)])))
            });
            self.bands(barriers.collect(), colour);
        }
    }

    /// Each is one side of a slab, and how far out it starts and ends at each end. As one path they show no seams.
    fn bands(&mut self, bands: Vec<(Slab<'_>, usize, [[f64; 2]; 2])>, colour: Colour) {
        let mut path = PathBuilder::new();
        for (slab, side, ends_m) in bands {
            let corner =
                |(end, edge): (usize, usize)| self.view.to_px(on_map(slab.ends[end].point(side, ends_m[end][edge])));
            let [[x, y], rest @ ..] = [(0, side), (1, side), (1, 1 - side), (0, 1 - side)].map(corner);
            path.move_to(x, y);
            rest.into_iter().for_each(|[x, y]| path.line_to(x, y));
            path.close();
        }
        if let Some(path) = path.finish() {
            self.pixmap.fill_path(&path, &paint(colour, u8::MAX), FillRule::Winding, Transform::identity(), None);
        }
    }
}
