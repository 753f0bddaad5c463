//! Copies one tile's paint and sculpting, and stamps it on others.

use chicane_world::maths::on_map;
use chicane_world::terrain::paint::Stamp;
use egui::Ui;
use glam::{DVec2, DVec3};

use super::ground::{self, Ground};
use crate::Editor;
use crate::ui::{rows, theme, widgets};
use crate::viewport::{Overlay, Phase, Pointer, Tool};

const STEPS_PER_SIDE: u32 = 32;

#[derive(Default)]
pub(super) struct StampTool {
    hover: Option<DVec3>,
}

fn copy(editor: &mut Editor, map: DVec2) {
    let coord = Ground::of(&editor.document).coord_at(map);
    match ground::read_canvas(&editor.document, map, |canvas, _| Stamp::copy(canvas, coord)) {
        Some(stamp) if !stamp.is_blank() => {
            editor.terrain.stamp = Some(stamp);
            editor.notices.done("Copied the tile. Click another to stamp it.");
        }
        _ => editor.notices.warning("Nothing is painted or sculpted on that tile, so there is nothing to copy."),
    }
}

impl Tool for StampTool {
    fn hint(&self, editor: &Editor) -> String {
        match editor.terrain.stamp {
            Some(_) => "Click stamps the copy · Shift+click mirrors it · Right-click copies another tile",
            None => "Click a painted tile to copy it",
        }
        .to_owned()
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        self.hover = Some(pointer.ground);
        match (phase, &editor.terrain.stamp) {
            (Phase::SecondaryClick, _) | (Phase::Press, None) => copy(editor, pointer.map()),
            (Phase::Press, Some(stamp)) => {
                let coord = Ground::of(&editor.document).coord_at(pointer.map());
                let mirrored = editor.terrain.stamp_mirrored != pointer.modifiers.shift;
                editor.document.begin("Stamp a tile");
                ground::paint(&mut editor.document, pointer.map(), |canvas, _| stamp.press(canvas, coord, mirrored));
            }
            (Phase::Release, _) => editor.document.commit(),
            _ => {}
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        let Some(hover) = self.hover.filter(|_| overlay.has_pointer) else { return };
        let ground = Ground::of(&editor.document);
        let (tile, offset) = ground.tile_at(on_map(hover));
        let [low, high] = tile.bounds().map(|corner| corner - offset);
        let corners = [low, low.with_x(high.x), high, low.with_y(high.y), low];
        for side in corners.windows(2) {
            let line =
                (0..=STEPS_PER_SIDE).map(|step| side[0].lerp(side[1], f64::from(step) / f64::from(STEPS_PER_SIDE)));
            ground.drape(overlay, line, (2.0, theme::ACCENT));
        }
        let mirrored = editor.terrain.stamp_mirrored != editor.ctx.input(|input| input.modifiers.shift);
        let label = match editor.terrain.stamp {
            None => "Copy",
            Some(_) if mirrored => "Stamp mirrored",
            Some(_) => "Stamp",
        };
        overlay.label(hover, label);
    }
}

pub(super) fn settings(ui: &mut Ui, editor: &mut Editor) {
    let state = &mut editor.terrain;
    let mirrored = rows::flag(ui, "Mirrored", "Swaps east and west.", &[state.stamp_mirrored]);
    state.stamp_mirrored = mirrored.unwrap_or(state.stamp_mirrored);
    widgets::note(ui, "A copy holds a tile's paint and sculpting. It is laid over the seeded land where you stamp it.");
}
