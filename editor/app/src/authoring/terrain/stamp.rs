//! Copies one tile's paint and sculpting, and stamps it on others.

use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::subject::Tool;
use chicane_core::ui::{rows, theme, widgets};
use chicane_core::view::{Ground, Overlay, Phase, Pointer};
use chicane_world::maths::on_map;
use chicane_world::terrain::paint::Stamp;
use egui::Ui;
use glam::{DVec2, DVec3};

use super::{Terrain, canvas};

const STEPS_PER_SIDE: u32 = 32;

#[derive(Default)]
pub(super) struct StampTool {
    hover: Option<DVec3>,
}

fn copy(terrain: &mut Terrain, cx: &mut Context, map: DVec2) {
    let coord = Ground::of(&cx.document).coord_at(map);
    match canvas::read(&cx.document, map, |canvas, _| Stamp::copy(canvas, coord)) {
        Some(stamp) if !stamp.is_blank() => {
            terrain.stamp = Some(stamp);
            cx.notices.done("Copied the tile. Click another to stamp it.");
        }
        _ => cx.notices.warning("Nothing is painted or sculpted on that tile, so there is nothing to copy."),
    }
}

fn press(stamp: &Stamp, document: &mut Document, map: DVec2, mirrored: bool) {
    let coord = Ground::of(document).coord_at(map);
    document.begin("Stamp a tile");
    canvas::paint(document, map, |canvas, _| stamp.press(canvas, coord, mirrored));
}

fn outline_tile(ground: &Ground, overlay: &Overlay<'_>, map: DVec2) {
    let (tile, offset) = ground.tile_at(map);
    let [low, high] = tile.bounds().map(|corner| corner - offset);
    let corners = [low, low.with_x(high.x), high, low.with_y(high.y)];
    for (index, from) in corners.into_iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        let side = (0..=STEPS_PER_SIDE).map(|step| from.lerp(to, f64::from(step) / f64::from(STEPS_PER_SIDE)));
        ground.drape(overlay, side, (2.0, theme::ACCENT));
    }
}

impl Tool<Terrain> for StampTool {
    fn hint(&self, terrain: &Terrain, _: &Context) -> String {
        let hint = match terrain.stamp {
            Some(_) => "Click stamps the copy · Shift+click mirrors it · Right-click copies another tile",
            None => "Click a painted tile to copy it",
        };
        hint.to_owned()
    }

    fn pointer(&mut self, terrain: &mut Terrain, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        self.hover = Some(pointer.ground);
        match (phase, &terrain.stamp) {
            (Phase::SecondaryClick, _) | (Phase::Press, None) => copy(terrain, cx, pointer.map()),
            (Phase::Press, Some(stamp)) => {
                let mirrored = terrain.stamp_mirrored != pointer.modifiers.shift;
                press(stamp, &mut cx.document, pointer.map(), mirrored);
            }
            (Phase::Release, _) => cx.document.commit(),
            _ => {}
        }
    }

    fn overlay(&self, terrain: &Terrain, cx: &Context, overlay: &mut Overlay<'_>) {
        if !overlay.has_pointer {
            return;
        }
        let Some(hover) = self.hover else { return };
        outline_tile(&Ground::of(&cx.document), overlay, on_map(hover));
        let mirrored = terrain.stamp_mirrored != cx.egui.input(|input| input.modifiers.shift);
        let label = match terrain.stamp {
            None => "Copy",
            Some(_) if mirrored => "Stamp mirrored",
            Some(_) => "Stamp",
        };
        overlay.label(hover, label);
    }
}

pub(super) fn settings(terrain: &mut Terrain, ui: &mut Ui) {
    if let Some(mirrored) = rows::flag(ui, "Mirrored", "Swaps east and west.", &[terrain.stamp_mirrored]) {
        terrain.stamp_mirrored = mirrored;
    }
    widgets::note(ui, "A copy holds a tile's paint and sculpting. It is laid over the seeded land where you stamp it.");
}
