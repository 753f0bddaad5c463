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
const LEAST_CELL_POINTS: f64 = 3.5;
/// From this many points a cell, a picture would blur.
const TRIANGLES_FROM_POINTS: f64 = 9.0;
const PICTURE_PX: u32 = 128;
/// Enough for the tiles under a brush, so that a stroke shows at once. The rest are left to the worker.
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

#[derive(Default)]
pub(super) struct Underlay {
    sheets: Sheets,
    worker: Worker<Sheets>,
}

impl Underlay {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub fn collect(&mut self) {
        self.sheets.extend(self.worker.poll().into_iter().flatten().flatten());
    }

    pub fn clear(&mut self) {
        self.worker.cancel();
        self.sheets.clear();
    }

    fn update(&mut self, ctx: &Context, terrain: &Arc<Terrain>, wanted: &[Patch], close_up: bool) {
        let is_current = |patch: &Patch| {
            let shows = |(key, art): &(u64, Art)| {
                *key == terrain.picture_key(*patch) && matches!(art, Art::Triangles(_)) == close_up
            };
            self.sheets.get(patch).is_some_and(shows)
        };
        let mut late = wanted.iter().copied().filter(|patch| !is_current(patch)).collect::<Vec<_>>().into_iter();
        let start = Instant::now();
        while start.elapsed() < FRAME_BUDGET
            && let Some(patch) = late.next()
        {
            self.sheets.insert(patch, draw(ctx, terrain, patch, close_up));
        }
        if late.len() > 0 && !self.worker.is_busy() {
            let (own_ctx, terrain) = (ctx.clone(), terrain.clone());
            let drawn =
                late.rev().take(JOB_PATCHES).map(move |patch| (patch, draw(&own_ctx, &terrain, patch, close_up)));
            self.worker.request(ctx, |_, _| drawn.collect());
        }
        // Patches of another zoom fill the gaps until this one is whole.
        if wanted.iter().all(|patch| self.sheets.contains_key(patch)) {
            self.sheets.retain(|patch, _| wanted.contains(patch));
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
    let wanted: Vec<Patch> = terrain.patches_in(view.visible(), zoom).collect();
    let underlay = &mut editor.terrain.underlay;
    underlay.update(
        painter.ctx(),
        &terrain,
        &wanted,
        terrain.cell_size_m() * view.points_per_m >= TRIANGLES_FROM_POINTS,
    );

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
