//! The tool behind every round brush, and the fill.

use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::subject::Tool;
use chicane_core::ui::theme;
use chicane_core::view::{Ground, Overlay, Phase, Pointer};
use chicane_world::maths::{on_map, rounded};
use chicane_world::terrain::paint::{Brush, Effect, Stroke, fill, pick};
use egui::Modifiers;
use glam::{DVec2, DVec3};

use super::{Terrain, canvas};

/// A brush that is held still dabs this often.
const DWELL_S: f64 = 0.08;
const ERASER_FALLOFF: f64 = 0.25;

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

    fn brush(self, terrain: &Terrain, ground_m: f64) -> Brush {
        let effect = match self {
            Self::Paint | Self::Fill => Effect::Swatch(terrain.swatch),
            Self::Shade => Effect::Shade((terrain.shade * 255.0).round() as u8),
            Self::Erase => Effect::Erase,
            Self::Raise => Effect::Raise,
            Self::Lower => Effect::Lower,
            Self::Smooth => Effect::Smooth,
            Self::Flatten => Effect::Flatten { height_m: ground_m },
        };
        let mut brush = Brush {
            effect,
            radius_m: terrain.radius_m,
            strength: terrain.strength,
            falloff: terrain.falloff,
            mask: terrain.masked.then_some(terrain.mask),
        };
        // Half an erasure would leave paint that can't be seen, and its tile in the file.
        if self == Self::Erase {
            brush.strength = 1.0;
            brush.falloff = ERASER_FALLOFF;
        }
        brush
    }
}

pub(super) struct BrushTool {
    work: Work,
    hover: Option<DVec3>,
    held: Option<Held>,
}

/// A stroke that is under way.
struct Held {
    stroke: Stroke,
    last_dab_s: f64,
}

impl BrushTool {
    pub fn new(work: Work) -> Self {
        Self { work, hover: None, held: None }
    }

    fn press(&mut self, terrain: &mut Terrain, cx: &mut Context, pointer: &Pointer<'_>) {
        let work = self.work.with(pointer.modifiers);
        let map = pointer.map();
        terrain.swatch = terrain.chosen_swatch(cx.world()).id;
        cx.document.begin(work.label());
        if work == Work::Fill {
            let swatch = if pointer.modifiers.shift { None } else { Some(terrain.swatch) };
            canvas::paint(&mut cx.document, map, |canvas, at| fill(canvas, at, swatch));
            return;
        }
        let ground_m = Ground::of(&cx.document).height_at(map);
        let brush = work.brush(terrain, ground_m);
        let stroke = canvas::paint(&mut cx.document, map, |canvas, at| Stroke::begin(brush, canvas, at));
        self.held = stroke.map(|stroke| Held { stroke, last_dab_s: cx.egui.time() });
    }

    fn drag(&mut self, cx: &mut Context, pointer: &Pointer<'_>) {
        let Some(Held { stroke, last_dab_s }) = &mut self.held else { return };
        let before = *stroke;
        let now_s = cx.egui.time();
        let dwells = self.work.is_gradual() && now_s - *last_dab_s >= DWELL_S;
        canvas::paint(&mut cx.document, pointer.map(), |canvas, at| {
            stroke.move_to(canvas, at);
            if dwells && *stroke == before {
                stroke.dwell(canvas);
            }
        });
        if dwells || *stroke != before {
            *last_dab_s = now_s;
        }
        cx.egui.request_repaint_after_secs(DWELL_S as f32);
    }
}

/// Sets the brushes to the swatch and the shade of the ground at a place.
fn pick_paint(terrain: &mut Terrain, document: &Document, map: DVec2) {
    if let Some((swatch, shade)) = canvas::read(document, map, pick).flatten() {
        terrain.swatch = swatch;
        terrain.shade = rounded(f64::from(shade) / 255.0, 2);
    }
}

fn height_and_slope(ground: &Ground, map: DVec2) -> String {
    let (tile, offset) = ground.tile_at(map);
    let normal = tile.normal(tile.face_at(map + offset));
    let slope_deg = normal.angle_between(DVec3::Y).to_degrees();
    format!("{:.1} m · {slope_deg:.0}°", ground.height_at(map))
}

impl Tool<Terrain> for BrushTool {
    fn hint(&self, _: &Terrain, _: &Context) -> String {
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

    fn pointer(&mut self, terrain: &mut Terrain, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        self.hover = Some(pointer.ground);
        match phase {
            Phase::Press if terrain.should_offer_spline(cx) => terrain.offer_spline(cx),
            Phase::Press => self.press(terrain, cx, pointer),
            Phase::Drag => self.drag(cx, pointer),
            Phase::Release => {
                self.held = None;
                cx.document.commit();
            }
            Phase::SecondaryClick => pick_paint(terrain, &cx.document, pointer.map()),
            Phase::Hover | Phase::DoubleClick => {}
        }
    }

    fn overlay(&self, terrain: &Terrain, cx: &Context, overlay: &mut Overlay<'_>) {
        if !overlay.has_pointer || self.work == Work::Fill {
            return;
        }
        let Some(hover) = self.hover else { return };
        let ground = Ground::of(&cx.document);
        let centre = on_map(hover);
        let brush = self.work.brush(terrain, 0.0);
        let radius_m = brush.reach_m(cx.world().terrain.cell_size_m());
        ground.drape_ring(overlay, centre, radius_m, (1.5, theme::STRONG));
        if self.work.is_gradual() {
            ground.drape_ring(overlay, centre, radius_m * (1.0 - brush.falloff), (1.0, theme::ACCENT));
        }
        let is_sculpting = matches!(self.work, Work::Raise | Work::Lower | Work::Flatten);
        if is_sculpting || terrain.masked {
            overlay.label(hover, height_and_slope(&ground, centre));
        }
    }
}
