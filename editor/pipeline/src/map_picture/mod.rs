//! A level from above, drawn without a graphics device.

mod marks;
mod roadsides;
mod thumbnail;

use chicane_assets::Asset;
use chicane_formats::{Colour, Kind, Mode, Passage, Place, Surface};
use chicane_world::course::structure_outline;
use chicane_world::maths::{box_around, on_map};
use chicane_world::road::{Frame, Segment};
use chicane_world::terrain::{Picture, Tile};
use chicane_world::{Road, World};
use glam::DVec2;
use image::RgbaImage;
use rayon::prelude::*;
use resvg::tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Paint, PathBuilder, PixmapMut, PixmapPaint, PixmapRef, Stroke,
    Transform,
};

pub(crate) use self::marks::marked_map_picture;
pub use self::thumbnail::thumbnail;

/// The share of the picture that the level spans.
const FILL_SHARE: f64 = 0.86;
/// What a level with no extent shows.
const LEAST_SPAN_M: f64 = 100.0;
/// A road stays this wide however far away it is, so that a long one can be seen.
const THINNEST_ROAD_PX: f64 = 3.0;
const OUTLINE_PX: f64 = 1.2;
/// Road is drawn in strips of this many segments, lowest first, so that a bridge covers what it crosses.
const STRIP_SEGMENTS: usize = 48;
/// The least that a cell of ground covers. Finer cells would cost time and show nothing more.
const CELL_PX: f64 = 2.0;
const MOST_CELLS_ACROSS: f64 = 1024.0;
const LARGEST_PICTURE_PX: u32 = 512;
/// How much of its asset's width a prop's disc has as its radius.
const PROP_RADIUS_SHARE: f64 = 0.35;
const MARKER_RADIUS_M: f64 = 2.0;
const DISC_ALPHA: u8 = 200;

const INK: Colour = Colour([24, 26, 34]);
const CHALK: Colour = Colour([255, 248, 236]);
const FOLIAGE: Colour = Colour([26, 92, 58]);
const RAMP: Colour = Colour([255, 196, 56]);
const BARRIER: Colour = Colour([226, 58, 52]);
const STONE: Colour = Colour([214, 200, 178]);

/// The whole level, with north up.
pub fn map_picture(world: &World, width_px: u32, height_px: u32) -> RgbaImage {
    let view = View::fitting(world, DVec2::new(width_px.into(), height_px.into()));
    let mut image = RgbaImage::from_pixel(width_px, height_px, image::Rgba([0, 0, 0, u8::MAX]));
    if let Some(pixmap) = PixmapMut::from_bytes(&mut image, width_px, height_px) {
        let mut canvas = Canvas { pixmap, view };
        if world.level.mode == Mode::Balloon {
            canvas.flight_tiles(world);
        } else {
            canvas.ground(world);
            canvas.roadsides(world);
            canvas.props(world);
            canvas.roads(world);
            canvas.closures(world);
            canvas.structures(world);
            canvas.start_line(world);
        }
    }
    image
}

/// Which part of the map the picture shows.
pub(crate) struct View {
    top_left: DVec2,
    pub px_per_m: f64,
}

impl View {
    pub fn fitting(world: &World, size_px: DVec2) -> Self {
        let [low, high] = world.network().built().bounds().or_else(|| bounds_of_objects(world)).unwrap_or_default();
        let px_per_m = (size_px / (high - low).max(DVec2::splat(LEAST_SPAN_M))).min_element() * FILL_SHARE;
        Self { top_left: (low + high - size_px / px_per_m) / 2.0, px_per_m }
    }

    pub fn to_px(&self, map: DVec2) -> [f32; 2] {
        ((map - self.top_left) * self.px_per_m).as_vec2().into()
    }
}

fn bounds_of_objects(world: &World) -> Option<[DVec2; 2]> {
    let corners = world.objects.structures().flat_map(|structure| structure_outline(world, structure));
    let places = world.level.objects.iter().filter_map(|object| Some(world.pose_of(object)?.position));
    box_around(corners.chain(places).map(on_map))
}

/// Some segments of one road that have one style, and the cross-sections along them.
struct Strip<'road> {
    road: &'road Road,
    run: &'road [Segment],
    frames: Vec<&'road Frame>,
}

impl<'road> Strip<'road> {
    fn all_of(road: &'road Road) -> Vec<Self> {
        let runs = road.segments().chunk_by(|a, b| a.style == b.style).flat_map(|run| run.chunks(STRIP_SEGMENTS));
        let (mut strips, mut first) = (Vec::new(), 0);
        for run in runs {
            // One segment more, so that no hairline shows between strips.
            let last = (first + run.len()).min(road.segments().len() - 1);
            let frames = [&run[0].near].into_iter().chain((first..=last).map(|index| road.far(index))).collect();
            strips.push(Self { road, run, frames });
            first += run.len();
        }
        strips
    }
}

struct Canvas<'image> {
    pixmap: PixmapMut<'image>,
    view: View,
}

impl Canvas<'_> {
    fn size_px(&self) -> DVec2 {
        DVec2::new(self.pixmap.width().into(), self.pixmap.height().into())
    }

    fn ground(&mut self, world: &World) {
        let (terrain, view) = (&world.terrain, &self.view);
        let cell_px = CELL_PX.max(self.size_px().max_element() / MOST_CELLS_ACROSS);
        let zoom = terrain.zoom_for(cell_px / view.px_per_m);
        let patches = terrain.patches_in([view.top_left, view.top_left + self.size_px() / view.px_per_m], zoom);
        let pictures = patches.collect::<Vec<_>>().into_par_iter().map(|patch| {
            let corners_px = terrain.bounds(patch).map(|corner| view.to_px(corner));
            (corners_px, terrain.picture(patch, picture_side_px(corners_px)))
        });
        for (corners_px, picture) in pictures.collect::<Vec<_>>() {
            self.picture(&picture, corners_px);
        }
    }

    /// A balloon level has no map, so its tile set is laid out side by side, over and over.
    fn flight_tiles(&mut self, world: &World) {
        let (tiles, size_px) = (&world.level.flight_tiles, self.size_px());
        let side_m = world.terrain.tile_side_m();
        let side_px = (size_px.x * size_px.y / tiles.len().max(1) as f64).sqrt().max(1.0);
        self.view = View { top_left: DVec2::ZERO, px_per_m: side_px / side_m };
        let counts = (size_px / side_px).ceil().as_uvec2();
        let slots =
            (0..counts.y).flat_map(|row| (0..counts.x).map(move |column| DVec2::new(column.into(), row.into())));
        for (slot, tile) in slots.zip(tiles.iter().cycle()) {
            let corners_px = [slot, slot + 1.0].map(|corner| self.view.to_px(corner * side_m));
            let land = Tile::of_flight(&tile.paint, &world.level.settings.terrain);
            self.picture(&land.picture(world.terrain.swatches(), picture_side_px(corners_px)), corners_px);
            for object in world.objects.on_flight_tile(tile.id) {
                let Place::Tile { x_m, z_m, .. } = object.place else { continue };
                let map = (slot + 0.5) * side_m + DVec2::new(x_m, z_m);
                match &object.kind {
                    Kind::Prop(prop) => {
                        self.prop(&world.catalog[world.catalog.resolve(&prop.asset)], map, object.scale)
                    }
                    _ => self.disc(map, MARKER_RADIUS_M * object.scale, CHALK),
                }
            }
        }
    }

    /// Stretches a picture over whole pixels, so that neighbours meet with no seam.
    fn picture(&mut self, picture: &Picture, corners_px: [[f32; 2]; 2]) {
        let [[left, top], [right, bottom]] = corners_px.map(|corner| corner.map(f32::round));
        let side_px = picture.side_px as f32;
        let place = Transform::from_row((right - left) / side_px, 0.0, 0.0, (bottom - top) / side_px, left, top);
        let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        if let Some(source) = PixmapRef::from_bytes(&picture.rgba, picture.side_px, picture.side_px) {
            self.pixmap.draw_pixmap(0, 0, source, &smooth, place, None);
        }
    }

    fn props(&mut self, world: &World) {
        world.scenery.props().for_each(|prop| self.prop(&world.catalog[prop.asset], prop.map, prop.scale.into()));
    }

    fn prop(&mut self, asset: &Asset, map: DVec2, scale: f64) {
        let colour = if matches!(asset.group.as_str(), "Trees" | "Plants") { FOLIAGE } else { STONE };
        self.disc(map, PROP_RADIUS_SHARE * asset.width_m * scale, colour);
    }

    fn disc(&mut self, map: DVec2, radius_m: f64, colour: Colour) {
        let [x, y] = self.view.to_px(map);
        if let Some(disc) = PathBuilder::from_circle(x, y, (radius_m * self.view.px_per_m) as f32) {
            self.pixmap.fill_path(&disc, &paint(colour, DISC_ALPHA), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn roads(&mut self, world: &World) {
        let roads = world.network().built().roads().iter();
        let mut strips: Vec<Strip<'_>> = roads.flat_map(|member| Strip::all_of(&member.road)).collect();
        // Roads meet on the ground, where the earlier keeps its surface. Bridges then cover what is lower.
        if !world.level.side_roads().is_empty() {
            strips.reverse();
        }
        let layer_m = |strip: &Strip<'_>| match strip.run[0].style.passage {
            _ if world.level.side_roads().is_empty() => strip.run[0].near.position.y,
            Passage::Tunnel => f64::NEG_INFINITY,
            Passage::Ground => f64::MIN,
            Passage::Bridge => strip.run[0].near.position.y,
        };
        strips.sort_by(|a, b| layer_m(a).total_cmp(&layer_m(b)));
        for strip in &strips {
            self.ribbon(&strip.frames, OUTLINE_PX, CHALK);
        }
        for Strip { road, run, frames } in &strips {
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

    fn closures(&mut self, world: &World) {
        let stroke = Stroke { width: 2.5, line_cap: LineCap::Round, ..Stroke::default() };
        for ends in world.network().closures() {
            let Some(line) = polyline(ends.map(|end| self.view.to_px(on_map(end)))) else { continue };
            self.pixmap.stroke_path(&line, &paint(BARRIER, u8::MAX), &stroke, Transform::identity(), None);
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

    fn structures(&mut self, world: &World) {
        for structure in world.objects.structures() {
            let corners = structure_outline(world, structure);
            let round = corners.iter().chain(corners.first()).map(|&corner| self.view.to_px(on_map(corner)));
            let Some(outline) = polyline(round) else { continue };
            let fill = paint(if matches!(structure.kind, Kind::Ramp(_)) { RAMP } else { STONE }, u8::MAX);
            self.pixmap.stroke_path(&outline, &paint(INK, u8::MAX), &Stroke::default(), Transform::identity(), None);
            self.pixmap.fill_path(&outline, &fill, FillRule::Winding, Transform::identity(), None);
        }
    }

    fn start_line(&mut self, world: &World) {
        if world.road.is_empty() {
            return;
        }
        let frame = world.road.frame_at(chicane_world::mesh::start_distance_m(world));
        let overhang = frame.right() * THINNEST_ROAD_PX / self.view.px_per_m;
        let [left, right] = frame.edges().map(on_map);
        let Some(line) = polyline([left - overhang, right + overhang].map(|end| self.view.to_px(end))) else { return };
        for (width, colour) in [(5.0, INK), (2.5, CHALK)] {
            let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            self.pixmap.stroke_path(&line, &paint(colour, u8::MAX), &stroke, Transform::identity(), None);
        }
    }
}

fn picture_side_px([[left, _], [right, _]]: [[f32; 2]; 2]) -> u32 {
    ((right - left).ceil() as u32).clamp(1, LARGEST_PICTURE_PX)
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
