//! Draws kerbs, run-off and barriers on the map.

use std::sync::{Arc, Weak};

use chicane_core::document::Document;
use chicane_core::ui::theme;
use chicane_core::view::{MapView, View};
use chicane_core::worker::Worker;
use chicane_formats::circuit::Barrier;
use chicane_world::World;
use chicane_world::course::Part;
use chicane_world::maths::on_map;
use chicane_world::roadside::Slab;
use egui::{Color32, Mesh, Painter, Pos2, Shape};

/// A kerb's stripes show from this zoom. Further out it is one colour.
const STRIPED_POINTS_PER_M: f64 = 1.2;
/// Far out, slabs are joined until they are this long on the screen.
const LEAST_POINTS: f64 = 3.0;
/// Below this zoom there is nothing to see.
const LEAST_POINTS_PER_M: f64 = 0.05;

/// The roadsides of one world in one view.
struct Drawing {
    world: Weak<World>,
    view: MapView,
    /// The ground, and the barriers.
    meshes: [Arc<Mesh>; 2],
}

/// Laying roadsides out takes most of a frame, so during a drag a worker does it, and they follow a frame behind.
#[derive(Default)]
pub(super) struct Roadsides {
    last: Option<Drawing>,
    worker: Worker<Drawing>,
}

impl Roadsides {
    pub fn paint(&mut self, painter: &Painter, view: &MapView, document: &Document) {
        let world = document.world();
        if world.roadsides().is_empty() || view.points_per_m < LEAST_POINTS_PER_M {
            self.worker.cancel();
            self.last = None;
            return;
        }
        if let Some(Ok(drawing)) = self.worker.poll() {
            self.last = Some(drawing);
        }
        let drawing = match self.last.take().filter(|last| last.view == *view) {
            Some(last) if last.world.as_ptr() == Arc::as_ptr(world) => last,
            Some(last) if document.in_gesture() => {
                if !self.worker.is_busy() {
                    let (world, view) = (world.clone(), *view);
                    self.worker.request(painter.ctx(), move |(), _| draw(&world, &view));
                }
                last
            }
            _ => {
                self.worker.cancel();
                draw(world, view)
            }
        };
        painter.extend(drawing.meshes.clone().map(Shape::Mesh));
        self.last = Some(drawing);
    }
}

fn draw(world: &Arc<World>, view: &MapView) -> Drawing {
    let roadsides = world.roadsides();
    let (mut ground, mut barriers) = (Mesh::default(), Mesh::default());
    for member in world.network().roads() {
        for (index, piece) in member.road.pieces().iter().enumerate() {
            let reach_m = roadsides.most_reach_m(member.id, index);
            if reach_m > 0.0 && view.shows([piece.bounds[0] - reach_m, piece.bounds[1] + reach_m]) {
                for slab in joined(roadsides.slabs(member.id, piece.segments.clone()), view) {
                    for side in 0..2 {
                        add_side(&mut ground, &mut barriers, view, &slab, side);
                    }
                }
            }
        }
    }
    Drawing { world: Arc::downgrade(world), view: *view, meshes: [ground, barriers].map(Arc::new) }
}

fn joined<'a>(slabs: impl Iterator<Item = Slab<'a>>, view: &MapView) -> Vec<Slab<'a>> {
    let mut joined: Vec<Slab<'a>> = Vec::new();
    for slab in slabs {
        match joined.last_mut().filter(|last| (last.rows() as f64) * view.points_per_m < LEAST_POINTS) {
            Some(last) => last.ends[1] = slab.ends[1],
            None => joined.push(slab),
        }
    }
    joined
}

fn add_side(ground: &mut Mesh, barriers: &mut Mesh, view: &MapView, slab: &Slab<'_>, side: usize) {
    let lines = slab.ends.map(|end| {
        let edge = view.screen_of(on_map(end.point(side, 0.0)));
        (edge, view.screen_of(on_map(end.point(side, 100.0))) - edge)
    });
    let at = |end: usize, out_m: f64| lines[end].0 + lines[end].1 * (out_m / 100.0) as f32;
    let quad = |[near_m, far_m]: [[f64; 2]; 2]| [at(0, near_m[0]), at(0, near_m[1]), at(1, far_m[1]), at(1, far_m[0])];
    // Kerbs come first, and may be drawn wider than they are.
    let bands: Vec<_> = slab.bands(side).collect();
    for &(part, ends_m) in bands.iter().rev() {
        let least_m = if matches!(part, Part::Kerb | Part::RaisedKerb) { 2.0 / view.points_per_m } else { 0.0 };
        add_quad(
            ground,
            quad(ends_m.map(|[from_m, to_m]| [from_m, to_m.max(least_m)])),
            colour_of(part, view, slab, side),
        );
    }
    if let Some(fencing) = slab.ends[0].flanks[side].fencing {
        let width_m = fencing.thickness_m.max(1.5 / view.points_per_m);
        let ends_m = slab.ends.map(|end| [0.0, width_m].map(|extra_m| end.flanks[side].barrier_m + extra_m));
        add_quad(barriers, quad(ends_m), barrier_colour(fencing.profile));
    }
}

fn colour_of(part: Part, view: &MapView, slab: &Slab<'_>, side: usize) -> Color32 {
    let stripe = if view.points_per_m < STRIPED_POINTS_PER_M { 0 } else { slab.ends[0].row / 2 % 2 };
    match part {
        Part::Kerb | Part::RaisedKerb => match slab.ends[0].paint.kerb_colours[side] {
            Some(colours) => theme::colour(colours[stripe]),
            None => [theme::KERB, theme::ROAD_EDGE][stripe],
        },
        Part::RunOff => theme::RUN_OFF,
        Part::Gravel => theme::GRAVEL,
        Part::Sand => theme::SAND,
        _ => theme::VERGE,
    }
}

fn barrier_colour(profile: Barrier) -> Color32 {
    match profile {
        Barrier::Tyres => theme::PANEL,
        Barrier::Hedge => theme::HEDGE,
        Barrier::Boards => theme::WARNING,
        _ => theme::BARRIER,
    }
}

fn add_quad(mesh: &mut Mesh, corners: [Pos2; 4], colour: Color32) {
    let first = mesh.vertices.len() as u32;
    for corner in corners {
        mesh.colored_vertex(corner, colour);
    }
    mesh.add_triangle(first, first + 1, first + 2);
    mesh.add_triangle(first, first + 2, first + 3);
}
