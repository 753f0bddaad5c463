//! A small picture by which to tell a level from the others in a list.

use chicane_formats::Colour;
use chicane_world::World;
use glam::DVec2;
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use resvg::tiny_skia::{LineCap, LineJoin, PixmapMut, Stroke, Transform};

use super::{CHALK, INK, View, map_picture, paint, polyline};

const HORIZON_SHARE: f64 = 0.72;
const NIGHT: Colour = Colour([12, 16, 48]);
const CLOUD: Colour = Colour([150, 158, 172]);

/// The roads in bold over the level's skyline, at its hour. A level with no road has its map.
pub fn thumbnail(world: &World, width_px: u32, height_px: u32) -> RgbaImage {
    if world.road.is_empty() {
        return map_picture(world, width_px, height_px);
    }
    let (theme, air) = (world.theme(world.road.theme_at(0.0).to), world.climate().usual());
    let horizon_px = ((f64::from(height_px) * HORIZON_SHARE) as u32).max(1);
    let mut image = RgbaImage::from_fn(width_px, height_px, |_, y| {
        let Colour([red, green, blue]) =
            if y < horizon_px { theme.sky.mix(theme.fog, y as f32 / horizon_px as f32) } else { theme.ground[0] };
        Rgba([red, green, blue, u8::MAX])
    });
    for layer in theme.backdrops.iter().filter_map(|id| world.catalog.find(id)) {
        imageops::overlay(
            &mut image,
            &imageops::resize(&world.catalog[layer].picture(width_px), width_px, horizon_px, FilterType::Triangle),
            0,
            0,
        );
    }
    for Rgba([red, green, blue, alpha]) in image.pixels_mut() {
        let colour = Colour([*red, *green, *blue]).mix(CLOUD, 0.6 * (air.rain + air.fog + air.snow) as f32);
        ([*red, *green, *blue], *alpha) = (colour.mix(NIGHT, 0.15 + 0.6 * air.darkness() as f32).0, u8::MAX);
    }
    let view = View::fitting(world, DVec2::new(width_px.into(), height_px.into()));
    let Some(mut pixmap) = PixmapMut::from_bytes(&mut image, width_px, height_px) else { return image };
    for (share, colour) in [(0.075, INK), (0.035, CHALK)] {
        let stroke = Stroke {
            width: share * height_px as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        for road in world.network().built().roads().iter().map(|member| &member.road) {
            let frames =
                road.segments().iter().step_by(4).map(|segment| segment.near).chain([road.frame_at(road.length_m())]);
            if let Some(line) = polyline(frames.map(|frame| view.to_px(frame.map()))) {
                pixmap.stroke_path(&line, &paint(colour, u8::MAX), &stroke, Transform::identity(), None);
            }
        }
    }
    image
}
