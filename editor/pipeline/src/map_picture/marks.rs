//! An older version's roads, and dots, over a level's map.

use chicane_formats::Colour;
use chicane_world::World;
use glam::DVec2;
use image::RgbaImage;
use resvg::tiny_skia::{PixmapMut, Stroke, StrokeDash, Transform};

use super::{CHALK, Canvas, INK, View, map_picture, paint, polyline};

const DOT_PX: f64 = 5.0;
/// The old road is drawn where it is further than this from the new.
const APART_M: f64 = 1.0;

pub(crate) fn marked_map_picture(
    world: &World,
    old: &World,
    marks: &[(DVec2, Colour)],
    width_px: u32,
    height_px: u32,
) -> RgbaImage {
    let mut image = map_picture(world, width_px, height_px);
    let view = View::fitting(world, DVec2::new(width_px.into(), height_px.into()));
    let Some(pixmap) = PixmapMut::from_bytes(&mut image, width_px, height_px) else { return image };
    let mut canvas = Canvas { pixmap, view };
    for member in old.network().built().roads() {
        let (now, mut segment) = (world.network().built().road(member.road.id()).filter(|road| !road.is_empty()), 0);
        let points = member.road.segments().iter().map(|old| {
            let map = old.near.map();
            let near = now.map(|road| road.follow(map, segment));
            segment = near.map_or(0, |near| near.segment);
            (map, now.zip(near).is_none_or(|(road, near)| road.frame_at(near.distance_m).map().distance(map) > APART_M))
        });
        for run in points.collect::<Vec<_>>().chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1) {
            let Some(line) = polyline(run.iter().map(|(map, _)| canvas.view.to_px(*map))) else { continue };
            for (width, colour, dash) in [(5.0, INK, None), (2.5, CHALK, StrokeDash::new(vec![6.0, 4.0], 0.0))] {
                let stroke = Stroke { width, dash, ..Stroke::default() };
                canvas.pixmap.stroke_path(&line, &paint(colour, u8::MAX), &stroke, Transform::identity(), None);
            }
        }
    }
    for &(map, colour) in marks {
        canvas.disc(map, (DOT_PX + 1.5) / canvas.view.px_per_m, INK);
        canvas.disc(map, DOT_PX / canvas.view.px_per_m, colour);
    }
    image
}
