//! The level in figures: its road, its props, what it costs to draw, and what it weighs.

mod figures;
mod pane;

use std::path::Path;

use chicane_core::context::Home;
use chicane_core::derived::Stage;
use chicane_core::subject::Pane;
use chicane_core::{Context, Subject};
use chicane_pipeline::export::{ExportError, Report, measure_pack};
use chicane_world::World;
use lucide_icons::Icon;

use self::figures::{Shape, Triangles};

/// Its figures are worked out only while its pane shows.
pub struct Statistics {
    shape: Stage<World, Shape>,
    triangles: Stage<World, Triangles>,
    pack: Stage<World, Result<Report, ExportError>>,
}

impl Default for Statistics {
    fn default() -> Self {
        Self { shape: Stage::new("statistics"), triangles: Stage::new("triangle count"), pack: Stage::new("pack size") }
    }
}

impl Subject for Statistics {
    const PANES: &'static [Pane<Self>] =
        &[Pane::new("statistics", "Statistics", Icon::ChartLine, Home::Bottom, pane::show).closed_at_first()];

    fn update(&mut self, _: &mut Context) {
        self.shape.poll();
        self.triangles.poll();
        self.pack.poll();
    }

    fn level_opened(&mut self, _: &mut Context) {
        *self = Self::default();
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.shape.is_running() || self.triangles.is_running() || self.pack.is_running()
    }
}

impl Statistics {
    /// The quick figures follow a drag. The slow ones wait for it to end.
    fn catch_up(&mut self, cx: &Context) {
        let world = cx.raced();
        if self.shape.is_due(world) && !self.shape.is_running() {
            self.shape.start(&cx.egui, world, |world, (), _| Some(Shape::of(&world)));
        }
        if cx.document.in_gesture() {
            return;
        }
        if self.triangles.is_due(world) {
            self.triangles.start(&cx.egui, world, |world, (), cancel| Triangles::along(&world, cancel));
        }
        if self.pack.is_due(world) {
            let file = cx.document.path().map(Path::to_owned);
            self.pack
                .start(&cx.egui, world, move |world, (), cancel| Some(measure_pack(&world, file.as_deref(), cancel)));
        }
    }
}
