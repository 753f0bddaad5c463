//! A level from above, drawn without a graphics device.

use chicane_formats::{Colour, Passage, Surface};
use chicane_world::World;
use chicane_world::maths::on_map;
use chicane_world::road::{Frame, Segment};
use glam::DVec2;
use image::RgbaImage;
use resvg::tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, PixmapMut, Stroke, Transform};

/// The share of the picture that the level spans.
const FILL_SHARE: f64 = 0.86;
/// What a level with no extent shows.
const LEAST_SPAN_M: f64 = 100.0;
/// A road stays this wide however far away it is, so that a long one can be seen.
const THINNEST_ROAD_PX: f64 = 3.0;
const OUTLINE_PX: f64 = 1.2;
/// Road is drawn in strips of this many segments, lowest first, so that a bridge covers what it crosses.
const STRIP_SEGMENTS: usize = 48;

const INK: Colour = Colour([24, 26, 34]);
const CHALK: Colour = Colour([255, 248, 236]);
const FOLIAGE: Colour = Colour([26, 92, 58]);
const STONE: Colour = Colour([214, 200, 178]);

/// The whole level, with north up.
pub fn map_picture(world: &World, width_px: u32, height_px: u32) -> RgbaImage {
    let view = View::fitting(world, DVec2::new(width_px.into(), height_px.into()));
    let mut image = ground(world, &view, width_px, height_px);
    if let Some(pixmap) = PixmapMut::from_bytes(&mut image, width_px, height_px) {
        let mut canvas = Canvas { pixmap, view };
        canvas.props(world);
        canvas.road(world);
        canvas.start_line(world);
    }
    image
}

/// Which part of the map the picture shows.
struct View {
    top_left: DVec2,
    px_per_m: f64,
}

impl View {
    fn fitting(world: &World, size_px: DVec2) -> Self {
        let [low, high] = world.road.bounds().unwrap_or_default();
        let px_per_m = (size_px / (high - low).max(DVec2::splat(LEAST_SPAN_M))).min_element() * FILL_SHARE;
        Self { top_left: (low + high - size_px / px_per_m) / 2.0, px_per_m }
    }

    fn to_px(&self, map: DVec2) -> [f32; 2] {
        ((map - self.top_left) * self.px_per_m).as_vec2().into()
    }
}

fn ground(world: &World, _view: &View, width_px: u32, height_px: u32) -> RgbaImage {
    let Colour([red, green, blue]) = world.theme(&world.level.settings.theme).ground[0];
    RgbaImage::from_pixel(width_px, height_px, image::Rgba([red, green, blue, u8::MAX]))
}

struct Canvas<'image> {
    pixmap: PixmapMut<'image>,
    view: View,
}

impl Canvas<'_> {
    fn props(&mut self, world: &World) {
        for prop in world.scenery.props() {
            let asset = &world.catalog[prop.asset];
            let radius_px = 0.35 * asset.width_m * f64::from(prop.scale) * self.view.px_per_m;
            let colour = if matches!(asset.group.as_str(), "Trees" | "Plants") { FOLIAGE } else { STONE };
            let [x, y] = self.view.to_px(prop.map);
            if let Some(disc) = PathBuilder::from_circle(x, y, radius_px as f32) {
                self.pixmap.fill_path(&disc, &paint(colour, 190), FillRule::Winding, Transform::identity(), None);
            }
        }
    }

    fn road(&mut self, world: &World) {
        let road = &world.road;
        let runs = road.segments().chunk_by(|a, b| a.style == b.style).flat_map(|run| run.chunks(STRIP_SEGMENTS));
        let mut strips: Vec<(&[Segment], Vec<&Frame>)> = Vec::new();
        let mut first = 0;
        for run in runs {
            // One segment more, so that no hairline shows between strips.
            let last = (first + run.len()).min(road.segments().len() - 1);
            strips.push((run, [&run[0].near].into_iter().chain((first..=last).map(|index| road.far(index))).collect()));
            first += run.len();
        }
        strips.sort_by(|a, b| a.0[0].near.position.y.total_cmp(&b.0[0].near.position.y));
        for (_, frames) in &strips {
            self.ribbon(frames, OUTLINE_PX, CHALK);
        }
        for (run, frames) in &strips {
            let asphalt = world.theme(road.theme_at(run[0].distance_m).to).road[1].mix(INK, 0.35);
            let colour = match run[0].style.surface {
                Surface::Asphalt => asphalt,
                Surface::Dirt => Colour([150, 104, 62]),
                Surface::Ice => Colour([160, 214, 240]),
                Surface::Boost => Colour([255, 160, 40]),
            };
            match run[0].style.passage {
                Passage::Ground => self.ribbon(frames, 0.0, colour),
                Passage::Tunnel => self.ribbon(frames, 0.0, colour.mix(INK, 0.7)),
                Passage::Bridge => {
                    self.ribbon(&frames[..frames.len() - 1], OUTLINE_PX, CHALK);
                    self.ribbon(frames, 0.0, colour.mix(CHALK, 0.15));
                }
            }
        }
    }

    /// Fills the road between these cross-sections, `margin_px` wider on each side.
    fn ribbon(&mut self, frames: &[&Frame], margin_px: f64, colour: Colour) {
        let reach_px = |width_m: f64| (width_m * self.view.px_per_m).max(THINNEST_ROAD_PX / 2.0) + margin_px;
        let edge = |frame: &Frame, px: f64| self.view.to_px(frame.map() + frame.right() * px / self.view.px_per_m);
        let left = frames.iter().map(|frame| edge(frame, -reach_px(frame.left_m)));
        let right = frames.iter().rev().map(|frame| edge(frame, reach_px(frame.right_m)));
        if let Some(outline) = polyline(left.chain(right)) {
            self.pixmap.fill_path(&outline, &paint(colour, u8::MAX), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn start_line(&mut self, world: &World) {
        let Some(first) = world.road.segments().first() else { return };
        let grid = world.objects.markers().find(|marker| matches!(marker.kind, chicane_formats::Kind::StartGrid(_)));
        let frame = grid.and_then(|grid| world.road.frame_of(grid.place.anchor()?)).unwrap_or(first.near);
        let overhang = frame.right() * THINNEST_ROAD_PX / self.view.px_per_m;
        let [left, right] = frame.edges().map(on_map);
        let Some(line) = polyline([left - overhang, right + overhang].map(|end| self.view.to_px(end))) else { return };
        for (width, colour) in [(5.0, INK), (2.5, CHALK)] {
            let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            self.pixmap.stroke_path(&line, &paint(colour, u8::MAX), &stroke, Transform::identity(), None);
        }
    }
}

fn polyline(points: impl IntoIterator<Item = [f32; 2]>) -> Option<resvg::tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for [x, y] in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.finish()
}

fn paint(Colour([red, green, blue]): Colour, alpha: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
