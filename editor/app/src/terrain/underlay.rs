//! The land under the map: pictures from afar, and its own triangles close up.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chicane_formats::TILE_CELLS;
use chicane_world::Terrain;
use chicane_world::terrain::{Face, Patch};
use egui::{Color32, ColorImage, Context, Mesh, Painter, Rect, TextureHandle, TextureOptions, vec2};
use glam::IVec2;

use crate::Editor;
use crate::map::MapView;
use crate::ui::pictures::WHOLE;
use crate::viewport::{ToolGroup, View};
use crate::worker::Worker;

/// The map is drawn from the finest patches whose cells cover at least this many points.
const LEAST_CELL_POINTS: f64 = 2.0;
/// From this many points a cell, a picture would blur.
const TRIANGLES_FROM_POINTS: f64 = 9.0;
const PICTURE_PX: u32 = 128;
/// Enough for the tiles under a brush, so that a stroke shows at once. All else is left to the worker.
const FRAME_BUDGET: Duration = Duration::from_millis(3);
const JOB_PATCHES: usize = 16;
/// Unless it is being painted, the land is dimmed so that the road and the overlays stand out.
const DIMMED: Color32 = Color32::from_rgb(150, 152, 160);

/// One patch, as the map draws it.
enum Art {
    Picture(TextureHandle),
    /// The colours of each face's corners.
    Triangles(Vec<[[u8; 3]; 3]>),
}

/// Each patch's art, with the key of what it shows.
type Sheets = BTreeMap<Patch, (u64, Art)>;

/// What the map wants to show.
#[derive(Clone)]
struct Order {
    terrain: Arc<Terrain>,
    patches: Vec<Patch>,
    close_up: bool,
}

impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.terrain, &other.terrain) && (&self.patches, self.close_up) == (&other.patches, other.close_up)
    }
}

impl Order {
    /// Draws, one at a time, the patches that `sheets` lacks or shows out of date.
    fn late_sheets(self, ctx: Context, sheets: &Sheets) -> impl Iterator<Item = (Patch, (u64, Art))> + use<> {
        let Self { terrain, patches, close_up } = self;
        let fits = |(_, art): &&(u64, Art)| matches!(art, Art::Triangles(_)) == close_up;
        let shown: Vec<Option<u64>> = patches.iter().map(|patch| Some(sheets.get(patch).filter(fits)?.0)).collect();
        patches.into_iter().zip(shown).filter_map(move |(patch, key)| match key {
            Some(key) if key == terrain.picture_key(patch) => None,
            _ => Some((patch, draw(&ctx, &terrain, patch, close_up))),
        })
    }
}

#[derive(Default)]
pub(super) struct Underlay {
    sheets: Sheets,
    worker: Worker<Sheets>,
    /// The order that the sheets meet, once the worker has answered.
    met: Option<Order>,
}

impl Underlay {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub fn collect(&mut self) {
        let Some(Ok(sheets)) = self.worker.poll() else { return };
        if sheets.len() == JOB_PATCHES {
            self.met = None;
        }
        self.sheets.extend(sheets);
    }

    pub fn clear(&mut self) {
        self.worker.cancel();
        (self.sheets, self.met) = (Sheets::new(), None);
    }

    fn update(&mut self, ctx: &Context, order: Order, is_painting: bool) {
        // Patches of another zoom fill the gaps until this one is whole.
        if order.patches.iter().all(|patch| self.sheets.contains_key(patch)) {
            self.sheets.retain(|patch, _| order.patches.contains(patch));
        }
        if self.met.as_ref() == Some(&order) {
            return;
        }
        if is_painting {
            let (start, mut late) = (Instant::now(), order.clone().late_sheets(ctx.clone(), &self.sheets));
            self.sheets.extend(std::iter::from_fn(|| (start.elapsed() < FRAME_BUDGET).then(|| late.next())?));
        }
        if !self.worker.is_busy() {
            let late = self.met.insert(order).clone().late_sheets(ctx.clone(), &self.sheets);
            self.worker.request(ctx, |_, _| late.take(JOB_PATCHES).collect());
        }
    }
}

fn draw(ctx: &Context, terrain: &Terrain, patch: Patch, close_up: bool) -> (u64, Art) {
    let art = if close_up {
        Art::Triangles(terrain.tile(patch).face_colours(terrain.swatches()))
    } else {
        let image =
            ColorImage::from_rgba_premultiplied([PICTURE_PX as usize; 2], &terrain.picture(patch, PICTURE_PX).rgba);
        Art::Picture(ctx.load_texture("land", image, TextureOptions::LINEAR))
    };
    (terrain.picture_key(patch), art)
}

pub(super) fn paint(editor: &mut Editor, painter: &Painter, view: &MapView) {
    let is_painting = editor.tools.kind().group == ToolGroup::Terrain;
    if !editor.is_driving_level() || !(editor.terrain.on_map || is_painting) {
        return;
    }
    let terrain = editor.world().terrain.clone();
    let zoom = terrain.zoom_for(LEAST_CELL_POINTS / view.points_per_m);
    let patches = terrain.patches_in(view.visible(), zoom).collect();
    let close_up = terrain.cell_size_m() * view.points_per_m >= TRIANGLES_FROM_POINTS;
    let underlay = &mut editor.terrain.underlay;
    underlay.update(painter.ctx(), Order { terrain: terrain.clone(), patches, close_up }, is_painting);

    let tint = if is_painting { Color32::WHITE } else { DIMMED };
    let of_zoom = |this: bool| underlay.sheets.iter().filter(move |(patch, _)| (patch.zoom == zoom) == this);
    for (patch, (_, art)) in of_zoom(false).chain(of_zoom(true)) {
        let [low, high] = terrain.bounds(*patch).map(|corner| view.screen_of(corner));
        let rect = Rect::from_min_max(low, high);
        match art {
            _ if !rect.intersects(view.rect) => continue,
            Art::Picture(picture) => painter.image(picture.id(), rect, WHOLE, tint),
            Art::Triangles(colours) => painter.add(triangles(colours, rect, view.rect, tint)),
        };
    }
}

/// The faces of a patch that covers `rect`, as far as they lie in `pane`.
fn triangles(colours: &[[[u8; 3]; 3]], rect: Rect, pane: Rect, tint: Color32) -> Mesh {
    let cell = rect.width() / TILE_CELLS as f32;
    let [first, last] = [pane.min, pane.max].map(|corner| {
        let cells = (corner - rect.min) / cell;
        IVec2::new(cells.x as i32, cells.y as i32).clamp(IVec2::ZERO, IVec2::splat(TILE_CELLS as i32 - 1))
    });
    let mut mesh = Mesh::default();
    for face in Face::all(first, last) {
        let (row, slot) = face.slot();
        for (corner, [red, green, blue]) in face.corners().into_iter().zip(colours[row * 2 * TILE_CELLS + slot]) {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.colored_vertex(
                rect.min + vec2(corner.x as f32, corner.y as f32) * cell,
                Color32::from_rgb(red, green, blue) * tint,
            );
        }
    }
    mesh
}
