//! The dialog's picture: the roads on their land, from above.

use chicane_core::ui::theme;
use chicane_world::World;
use egui::{Color32, ColorImage, Painter, Pos2, Rect, Stroke, TextureHandle, TextureOptions, pos2};
use glam::DVec2;

const SIDE_PX: usize = 384;
/// The picture's side, as a multiple of the track's longer one.
const SURROUND: f64 = 1.6;
/// How much a slope brightens as it turns to the north-west.
const SHADING: f64 = 0.45;
const LINE_STEP_PX: f64 = 1.5;

pub(super) struct Relief {
    picture: TextureHandle,
    /// Each road's centre line, in shares of the picture's side.
    roads: Vec<Vec<DVec2>>,
}

impl Relief {
    pub fn of(egui: &egui::Context, world: &World) -> Option<Self> {
        let (land, [low, high]) = (world.level.land()?, world.network().bounds()?);
        let side_m = (high - low).max_element() * SURROUND;
        let (corner, pixel_m) = (low.midpoint(high) - side_m / 2.0, side_m / SIDE_PX as f64);

        let place = |pixel: usize| corner + DVec2::new((pixel % SIDE_PX) as f64, (pixel / SIDE_PX) as f64) * pixel_m;
        let height_m = |map: DVec2| land.height_at(map.x, map.y);
        let heights_m: Vec<f64> = (0..SIDE_PX * SIDE_PX).map(|pixel| height_m(place(pixel))).collect();
        let lowest_m = heights_m.iter().copied().fold(f64::INFINITY, f64::min);
        let range_m = heights_m.iter().fold(1.0, |range_m: f64, here_m| range_m.max(here_m - lowest_m));
        let greys = heights_m.iter().enumerate().map(|(pixel, here_m)| {
            let slope = (height_m(place(pixel) + pixel_m) - here_m) / pixel_m;
            let light = (0.25 + 0.3 * (here_m - lowest_m) / range_m) * (1.0 + SHADING * (3.0 * slope).tanh());
            (light * 255.0) as u8
        });
        let image = ColorImage::from_gray_iter([SIDE_PX; 2], greys);

        let roads = world.network().built().roads().iter().map(|member| {
            let steps = (member.road.length_m() / (pixel_m * LINE_STEP_PX)).ceil().max(1.0);
            let frames = (0..=steps as usize)
                .map(|step| member.road.frame_at(step as f64 / steps * (member.road.length_m() - 0.01)));
            frames.map(|frame| (frame.map() - corner) / side_m).collect()
        });
        Some(Self { picture: egui.load_texture("relief", image, TextureOptions::LINEAR), roads: roads.collect() })
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        painter.image(self.picture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        for road in &self.roads {
            let line = road.iter().map(|share| rect.lerp_inside([share.x as f32, share.y as f32]));
            painter.line(line.collect(), Stroke::new(2.0, theme::ACCENT));
        }
    }
}
