//! The tool behind every round brush, and the fill.

use chicane_world::maths::{on_map, rounded};
use chicane_world::terrain::paint::{Brush, Effect, Stroke, fill, pick};
use egui::Modifiers;
use glam::DVec3;

use super::ground::{self, Ground};
use super::{State, offers_spline};
use crate::Editor;
use crate::ui::theme;
use crate::viewport::{Overlay, Phase, Pointer, Tool};

/// A brush that is held still dabs this often.
const DWELL_S: f64 = 0.08;

/// What a brush tool does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    Paint,
    Shade,
    Fill,
    Erase,
    Raise,
    Lower,
    Smooth,
    Flatten,
}

impl Work {
    pub const fn label(self) -> &'static str {
        match self {
            Self::Paint => "Paint a swatch",
            Self::Shade => "Paint shade",
            Self::Fill => "Fill with a swatch",
            Self::Erase => "Erase to the base",
            Self::Raise => "Raise the ground",
            Self::Lower => "Lower the ground",
            Self::Smooth => "Smooth the ground",
            Self::Flatten => "Flatten the ground",
        }
    }

    /// Whether it builds up, with a strength and a falloff.
    pub fn is_gradual(self) -> bool {
        !matches!(self, Self::Paint | Self::Fill)
    }

    /// Shift swaps raising and lowering.
    fn with(self, modifiers: Modifiers) -> Self {
        match self {
            Self::Raise if modifiers.shift => Self::Lower,
            Self::Lower if modifiers.shift => Self::Raise,
            _ => self,
        }
    }

    fn brush(self, state: &State, ground_m: f64) -> Brush {
        let effect = match self {
            Self::Paint | Self::Fill => Effect::Swatch(state.swatch),
            Self::Shade => Effect::Shade((state.shade * 255.0).round() as u8),
            Self::Erase => Effect::Erase,
            Self::Raise => Effect::Raise,
            Self::Lower => Effect::Lower,
            Self::Smooth => Effect::Smooth,
            Self::Flatten => Effect::Flatten { height_m: ground_m },
        };
        let State { radius_m, strength, falloff, .. } = *state;
        // Half an erasure would leave paint that can't be seen, and its tile in the file.
        let (strength, falloff) = if self == Self::Erase { (1.0, ERASER_FALLOFF) } else { (strength, falloff) };
        Brush { effect, radius_m, strength, falloff, mask: state.masked.then_some(state.mask) }
    }
}

const ERASER_FALLOFF: f64 = 0.25;

pub(super) struct BrushTool {
    work: Work,
    hover: Option<DVec3>,
    /// The stroke under way, and when it last dabbed.
    stroke: Option<(Stroke, f64)>,
}

impl BrushTool {
    pub fn new(work: Work) -> Self {
        Self { work, hover: None, stroke: None }
    }

    fn press(&mut self, pointer: &Pointer<'_>, editor: &mut Editor) {
        let (work, map) = (self.work.with(pointer.modifiers), pointer.map());
        editor.terrain.swatch = super::palette::chosen(editor).id;
        editor.document.begin(work.label());
        if work == Work::Fill {
            let swatch = (!pointer.modifiers.shift).then_some(editor.terrain.swatch);
            ground::paint(&mut editor.document, map, |canvas, at| fill(canvas, at, swatch));
            return;
        }
        let brush = work.brush(&editor.terrain, Ground::of(&editor.document).height_at(map));
        let stroke = ground::paint(&mut editor.document, map, |canvas, at| Stroke::begin(brush, canvas, at));
        self.stroke = stroke.map(|stroke| (stroke, editor.ctx.time()));
    }

    fn drag(&mut self, pointer: &Pointer<'_>, editor: &mut Editor) {
        let Some((stroke, dabbed_s)) = &mut self.stroke else { return };
        let (before, now_s) = (*stroke, editor.ctx.time());
        let dwells = self.work.is_gradual() && now_s - *dabbed_s >= DWELL_S;
        ground::paint(&mut editor.document, pointer.map(), |canvas, at| {
            stroke.move_to(canvas, at);
            if dwells && *stroke == before {
                stroke.dwell(canvas);
            }
        });
        if dwells || *stroke != before {
            *dabbed_s = now_s;
        }
        editor.ctx.request_repaint_after_secs(DWELL_S as f32);
    }
}

impl Tool for BrushTool {
    fn hint(&self, _editor: &Editor) -> String {
        let what = match self.work {
            Work::Fill => {
                return "Click fills the joined ground of one swatch · Shift+click erases it · Right-click picks"
                    .into();
            }
            Work::Paint => "Drag paints the swatch",
            Work::Shade => "Drag moves the ground along its gradient",
            Work::Erase => "Drag takes paint and sculpting back to the seeded land",
            Work::Raise => "Drag or hold raises · Shift lowers",
            Work::Lower => "Drag or hold lowers · Shift raises",
            Work::Smooth => "Drag or hold smooths",
            Work::Flatten => "Drag levels the ground at the height where you press",
        };
        format!("{what} · Right-click picks · [ and ] change the size · Esc cancels")
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        self.hover = Some(pointer.ground);
        match phase {
            Phase::Press if !offers_spline(editor) => self.press(pointer, editor),
            Phase::Drag => self.drag(pointer, editor),
            Phase::Release => {
                self.stroke = None;
                editor.document.commit();
            }
            Phase::SecondaryClick => {
                if let Some((swatch, shade)) = ground::read_canvas(&editor.document, pointer.map(), pick).flatten() {
                    (editor.terrain.swatch, editor.terrain.shade) = (swatch, rounded(f64::from(shade) / 255.0, 2));
                }
            }
            _ => {}
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        let Some(hover) = self.hover.filter(|_| overlay.has_pointer && self.work != Work::Fill) else { return };
        let (ground, centre, brush) =
            (Ground::of(&editor.document), on_map(hover), self.work.brush(&editor.terrain, 0.0));
        let radius_m = brush.reach_m(editor.world().terrain.cell_size_m());
        ground.drape_ring(overlay, centre, radius_m, (1.5, theme::STRONG));
        if self.work.is_gradual() {
            ground.drape_ring(overlay, centre, radius_m * (1.0 - brush.falloff), (1.0, theme::ACCENT));
        }
        let is_sculpting = matches!(self.work, Work::Raise | Work::Lower | Work::Flatten);
        if is_sculpting || editor.terrain.masked {
            let (tile, offset) = ground.tile_at(centre);
            let slope_deg = tile.normal(tile.face_at(centre + offset)).angle_between(DVec3::Y).to_degrees();
            overlay.label(hover, format!("{:.1} m · {slope_deg:.0}°", ground.height_at(centre)));
        }
    }
}
