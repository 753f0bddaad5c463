//! The trackside tool: a drag along one side of a road lays a kerb, a run-off or a barrier there.

use chicane_core::document::Edit;
use chicane_core::subject::Tool;
use chicane_core::ui::{rows, text, theme, widgets};
use chicane_core::view::{Overlay, Phase, Pointer};
use chicane_core::{Context, roads};
use chicane_formats::circuit::{Barrier, Kerb, Roadside, WIDEST_ROADSIDE_M};
use chicane_formats::details::{self, Owner};
use chicane_formats::{Kind, Object, Place, Span};
use chicane_world::World;
use chicane_world::maths::rounded;
use chicane_world::road::Frame;
use egui::Ui;
use glam::DVec2;

use super::Trackside;
use crate::authoring::stretch::StretchDrag;

/// A run-off that is dragged along the very edge is still this deep.
const LEAST_DEPTH_M: f64 = 4.0;

/// What a drag lays down.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Preset {
    Kerb(Kerb),
    /// The band with this index in [`Roadside::bands_m`].
    Band(usize),
    Barrier(Barrier),
}

impl Default for Preset {
    fn default() -> Self {
        Self::Kerb(Kerb::Flat)
    }
}

const PRESETS: [(Preset, &str); 12] = [
    (Preset::Kerb(Kerb::Flat), "Flat kerb"),
    (Preset::Kerb(Kerb::Raised), "Raised kerb"),
    (Preset::Band(1), "Verge"),
    (Preset::Band(2), "Paved run-off"),
    (Preset::Band(3), "Gravel trap"),
    (Preset::Band(4), "Sand trap"),
    (Preset::Barrier(Barrier::GuardRail), "Guard rail"),
    (Preset::Barrier(Barrier::Concrete), "Concrete wall"),
    (Preset::Barrier(Barrier::Tyres), "Tyre wall"),
    (Preset::Barrier(Barrier::CatchFence), "Catch fence"),
    (Preset::Barrier(Barrier::Hedge), "Hedge"),
    (Preset::Barrier(Barrier::Boards), "Advertising boards"),
];

impl Preset {
    fn label(self) -> &'static str {
        PRESETS.iter().find(|(preset, _)| *preset == self).map_or("", |(_, label)| label)
    }

    fn set(self, roadside: &mut Roadside, out_m: f64) {
        match self {
            Self::Kerb(kerb) => roadside.kerb = Some(kerb),
            Self::Band(band) => *roadside.bands_m_mut()[band] = Some(out_m.max(LEAST_DEPTH_M)),
            Self::Barrier(barrier) => (roadside.barrier, roadside.barrier_m) = (Some(barrier), Some(out_m)),
        }
    }
}

/// A place beside a road.
#[derive(Clone, Copy)]
struct Beside {
    frame: Frame,
    side: usize,
    out_m: f64,
}

impl Beside {
    fn of(frame: Frame, map: DVec2, side: Option<usize>) -> Self {
        let lateral_m = (map - frame.map()).dot(frame.right());
        let side = side.unwrap_or(usize::from(lateral_m > 0.0));
        let out_m = if side == 0 { -lateral_m - frame.left_m } else { lateral_m - frame.right_m };
        Self { frame, side, out_m: rounded(out_m.clamp(0.0, WIDEST_ROADSIDE_M), 1) }
    }

    fn nearest(world: &World, map: DVec2) -> Option<Self> {
        let (road, near) = roads::nearest(world, map)?;
        Some(Self::of(road.frame_at(near.distance_m), map, None))
    }
}

#[derive(Default)]
pub(super) struct TracksideTool {
    drag: Option<StretchDrag>,
    at: Option<Beside>,
}

impl Tool<Trackside> for TracksideTool {
    fn hint(&self, trackside: &Trackside, _: &Context) -> String {
        match trackside.preset {
            Preset::Kerb(_) => "Drag along one edge of the road",
            _ => "Drag along one side of the road · Where you let go sets how far out it reaches",
        }
        .to_owned()
    }

    fn pointer(&mut self, trackside: &mut Trackside, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        let world = cx.world();
        match phase {
            Phase::Hover => self.at = Beside::nearest(world, pointer.map()),
            Phase::Press => {
                self.at = Beside::nearest(world, pointer.map());
                self.drag = StretchDrag::from(world, pointer.map());
                cx.document.begin(format!("Add {}", trackside.preset.label().to_lowercase()));
            }
            Phase::Drag => {
                let Some((drag, at)) = self.drag.as_mut().zip(self.at.as_mut()) else { return };
                drag.move_to(world, pointer.map());
                *at = Beside::of(
                    roads::with_id(world, drag.road).frame_at(drag.now.distance_m),
                    pointer.map(),
                    Some(at.side),
                );
                cx.document.update(|edit| add(edit, drag, *at, trackside.preset));
            }
            Phase::Release => {
                self.drag = None;
                cx.document.commit();
            }
            Phase::DoubleClick | Phase::SecondaryClick => {}
        }
    }

    fn overlay(&self, trackside: &Trackside, _: &Context, overlay: &mut Overlay<'_>) {
        let Some(Beside { frame, side, out_m }) = self.at.filter(|_| overlay.has_pointer) else { return };
        let has_depth = !matches!(trackside.preset, Preset::Kerb(_));
        let sign = if side == 0 { -1.0 } else { 1.0 };
        let [edge, end] =
            [0.0, if has_depth { out_m } else { 0.0 }].map(|out_m| frame.point(frame.lateral_m(sign) + sign * out_m));
        overlay.bold_path([edge, end], (2.0, theme::SPAN));
        overlay.dot(end, 4.0, theme::SPAN);
        let figures = [
            self.drag.as_ref().map(|drag| text::metres(drag.length_m())),
            has_depth.then(|| format!("{out_m:.1} m out")),
        ];
        let figures: Vec<String> = figures.into_iter().flatten().collect();
        if !figures.is_empty() {
            overlay.label(end, figures.join(" · "));
        }
    }
}

fn add(edit: &mut Edit<'_>, drag: &StretchDrag, at: Beside, preset: Preset) {
    let Some((start, end)) = drag.ends(edit.before) else { return };
    let span = Object::new(Kind::Span(Span { end, ..Span::default() }), Place::by_road(start, 0.0));
    let id = edit.add_selected(Object { name: preset.label().to_owned(), ..span });
    edit.level.change_roadside(Owner::Object(id), at.side, |roadside| preset.set(roadside, at.out_m));
    // The two tapers of a short span must leave it a middle.
    let taper_m = edit.level.detail(&details::TAPER_M, id).min((drag.length_m() / 3.0).round());
    edit.level.set_detail(&details::TAPER_M, id, taper_m);
}

pub(super) fn settings(trackside: &mut Trackside, ui: &mut Ui, cx: &mut Context) {
    if let Some(preset) = rows::choice(ui, "Lays", "What a drag adds.", Some(&trackside.preset), &PRESETS) {
        trackside.preset = preset;
    }
    widgets::note(ui, "Or have all of it placed for you, from the ace's lap:");
    cx.command(super::DRESS).button(ui, cx);
}
