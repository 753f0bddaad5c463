//! The land under the map: pictures from afar, and its own triangles close up.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chicane_core::ui::pictures::WHOLE;
use chicane_core::view::{MapView, View};
use chicane_core::worker::Worker;
use chicane_formats::TILE_CELLS;
use chicane_world::Terrain;
use chicane_world::terrain::{Face, Patch};
use egui::{Color32, ColorImage, Mesh, Painter, Pos2, Rect, Shape, TextureHandle, TextureOptions, vec2};
use glam::IVec2;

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

/// The red, green and blue of each of a face's corners.
type FaceColours = [[u8; 3]; 3];

enum Art {
    Picture(TextureHandle),
    Triangles(Vec<FaceColours>),
}

impl Art {
    fn mesh(&self, placing: Placing) -> Mesh {
        match self {
            Self::Picture(picture) => {
                let mut mesh = Mesh::with_texture(picture.id());
                mesh.add_rect_with_uv(placing.rect, WHOLE, placing.tint);
                mesh
            }
            Self::Triangles(colours) => triangles(colours, placing),
        }
    }
}

/// One patch, as the map draws it.
struct Sheet {
    /// The key of what it shows.
    key: u64,
    art: Art,
    /// As it was last painted.
    painted: Option<(Placing, Arc<Mesh>)>,
}

/// A sheet covers `rect`, as far as that lies in `pane`.
#[derive(Clone, Copy, PartialEq)]
struct Placing {
    rect: Rect,
    pane: Rect,
    tint: Color32,
}

type Sheets = BTreeMap<Patch, Sheet>;

impl Sheet {
    fn draw(egui: &egui::Context, terrain: &Terrain, patch: Patch, close_up: bool) -> Self {
        let art = if close_up {
            Art::Triangles(terrain.tile(patch).face_colours(terrain.swatches()))
        } else {
            let picture = terrain.picture(patch, PICTURE_PX);
            let image = ColorImage::from_rgba_premultiplied([PICTURE_PX as usize; 2], &picture.rgba);
            Art::Picture(egui.load_texture("land", image, TextureOptions::LINEAR))
        };
        Self { key: terrain.picture_key(patch), art, painted: None }
    }

    fn is_close_up(&self) -> bool {
        matches!(self.art, Art::Triangles(_))
    }

    fn shape(&mut self, placing: Placing) -> Shape {
        self.painted.take_if(|(last, _)| *last != placing);
        let (_, mesh) = self.painted.get_or_insert_with(|| (placing, Arc::new(self.art.mesh(placing))));
        Shape::Mesh(mesh.clone())
    }
}

/// What the map wants to show.
#[derive(Clone)]
struct Order {
    terrain: Arc<Terrain>,
    patches: Vec<Patch>,
    close_up: bool,
}

impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.terrain, &other.terrain) && self.patches == other.patches && self.close_up == other.close_up
    }
}

impl Order {
    /// Draws, one at a time, the patches that `sheets` lacks or shows out of date.
    ///
    /// Even comparing keys is left until a sheet is asked for, so that it happens on the thread that draws.
    fn late_sheets(self, egui: egui::Context, sheets: &Sheets) -> impl Iterator<Item = (Patch, Sheet)> + use<> {
        let Self { terrain, patches, close_up } = self;
        let mut shown_keys = Vec::with_capacity(patches.len());
        for patch in patches {
            let shown = sheets.get(&patch).filter(|sheet| sheet.is_close_up() == close_up);
            shown_keys.push((patch, shown.map(|sheet| sheet.key)));
        }
        shown_keys.into_iter().filter_map(move |(patch, shown_key)| {
            let is_current = shown_key.is_some_and(|key| key == terrain.picture_key(patch));
            if is_current { None } else { Some((patch, Sheet::draw(&egui, &terrain, patch, close_up))) }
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
        // A full job may have left some patches for another.
        if sheets.len() == JOB_PATCHES {
            self.met = None;
        }
        self.sheets.extend(sheets);
    }

    pub fn clear(&mut self) {
        self.worker.cancel();
        self.sheets.clear();
        self.met = None;
    }

    pub fn paint(&mut self, terrain: &Arc<Terrain>, painter: &Painter, view: &MapView, is_painting: bool) {
        let zoom = terrain.zoom_for(LEAST_CELL_POINTS / view.points_per_m);
        let order = Order {
            terrain: terrain.clone(),
            patches: terrain.patches_in(view.visible(), zoom).collect(),
            close_up: terrain.cell_size_m() * view.points_per_m >= TRIANGLES_FROM_POINTS,
        };
        self.update(painter.ctx(), order, is_painting);

        let tint = if is_painting { Color32::WHITE } else { DIMMED };
        let (mut stand_ins, mut wanted) = (Vec::new(), Vec::new());
        for (&patch, sheet) in &mut self.sheets {
            let [low, high] = terrain.bounds(patch).map(|corner| view.screen_of(corner));
            let rect = Rect::from_min_max(low, high);
            if rect.intersects(view.rect) {
                let shapes = if patch.zoom == zoom { &mut wanted } else { &mut stand_ins };
                shapes.push(sheet.shape(Placing { rect, pane: view.rect, tint }));
            }
        }
        painter.extend(stand_ins.into_iter().chain(wanted));
    }

    fn update(&mut self, egui: &egui::Context, order: Order, is_painting: bool) {
        // Patches of another zoom fill the gaps until this one is whole.
        let has_others = self.sheets.len() > order.patches.len();
        if has_others && order.patches.iter().all(|patch| self.sheets.contains_key(patch)) {
            self.sheets.retain(|patch, _| order.patches.contains(patch));
        }
        if self.met.as_ref() == Some(&order) {
            return;
        }
        if is_painting {
            self.draw_within_budget(egui, order.clone());
        }
        if !self.worker.is_busy() {
            if let Some(older) = self.met.replace(order.clone()) {
                self.worker.retire(older);
            }
            let late = order.late_sheets(egui.clone(), &self.sheets);
            self.worker.request(egui, |_, _| late.take(JOB_PATCHES).collect());
        }
    }

    fn draw_within_budget(&mut self, egui: &egui::Context, order: Order) {
        let start = Instant::now();
        let mut late = order.late_sheets(egui.clone(), &self.sheets);
        while start.elapsed() < FRAME_BUDGET
            && let Some((patch, sheet)) = late.next()
        {
            self.sheets.insert(patch, sheet);
        }
    }
}

fn triangles(colours: &[FaceColours], Placing { rect, pane, tint }: Placing) -> Mesh {
    let cell_side = rect.width() / TILE_CELLS as f32;
    let nearest_cell = |screen: Pos2| {
        let cells = (screen - rect.min) / cell_side;
        IVec2::new(cells.x as i32, cells.y as i32).clamp(IVec2::ZERO, IVec2::splat(TILE_CELLS as i32 - 1))
    };
    let mut mesh = Mesh::default();
    for face in Face::all(nearest_cell(pane.min), nearest_cell(pane.max)) {
        let (row, slot) = face.slot();
        let face_colours = colours[row * 2 * TILE_CELLS + slot];
        for (corner, [red, green, blue]) in face.corners().into_iter().zip(face_colours) {
            let screen = rect.min + vec2(corner.x as f32, corner.y as f32) * cell_side;
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.colored_vertex(screen, Color32::from_rgb(red, green, blue) * tint);
        }
    }
    mesh
}
