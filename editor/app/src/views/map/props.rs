//! Draws the props on the map. Meshes are kept while the view holds still, so an edit costs the chunks that it changes.

use std::collections::BTreeSet;

use chicane_core::Context;
use chicane_core::view::{MapView, View};
use chicane_formats::Id;
use chicane_world::scenery::{Placements, PropChunk};
use egui::Painter;

use super::prop_batch::{Batch, MARGIN_M, Meshes};

#[derive(Default)]
pub(super) struct Props {
    /// What the kept meshes were made for.
    view: MapView,
    hidden: BTreeSet<Id>,
    decals: Layer,
    standing: Layer,
}

impl Props {
    pub fn paint(&mut self, painter: &Painter, view: &MapView, cx: &Context) {
        if self.view != *view || self.hidden != cx.visibility.hidden {
            *self = Self { view: *view, hidden: cx.visibility.hidden.clone(), ..Self::default() };
        }
        let [standing, decals] = cx.world().scenery.layers();
        self.decals.paint(painter, decals, Batch::of_decals(cx, view));
        self.standing.paint(painter, standing, Batch::of_standing(cx, view));
        if let Some(tile) = cx.document.shown_tile {
            Batch::of_standing(cx, view).with_flight_tile(tile).paint(painter);
        }
    }
}

#[derive(Default)]
struct Layer {
    /// The keys of the chunks that the last frame showed, sorted.
    shown: Vec<u64>,
    /// Those of the chunks in `meshes`.
    kept: Vec<u64>,
    meshes: Meshes,
}

impl Layer {
    fn paint(&mut self, painter: &Painter, placements: &Placements, batch: Batch<'_>) {
        let is_in_view =
            |chunk: &&PropChunk| batch.view.shows([chunk.bounds[0] - MARGIN_M, chunk.bounds[1] + MARGIN_M]);
        let (lasting, fresh): (Vec<&PropChunk>, Vec<&PropChunk>) = placements
            .chunks()
            .map(|chunk| &**chunk)
            .filter(is_in_view)
            .partition(|chunk| self.shown.binary_search(&chunk.key).is_ok());

        if !keys_of(&lasting).eq(self.kept.iter().copied()) {
            self.kept = keys_of(&lasting).collect();
            self.meshes = batch.clone().with_chunks(&lasting);
        }
        self.meshes.paint(painter);
        batch.with_chunks(&fresh).paint(painter);

        self.shown = keys_of(&lasting).chain(keys_of(&fresh)).collect();
        self.shown.sort_unstable();
    }
}

fn keys_of(chunks: &[&PropChunk]) -> impl Iterator<Item = u64> {
    chunks.iter().map(|chunk| chunk.key)
}
