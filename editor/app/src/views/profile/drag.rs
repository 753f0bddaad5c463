//! What the pointer does in the profile: drag a grip or a bar, stretch or reorder a section, or scrub.

use chicane_core::document::{Document, road_edits};
use chicane_core::{Context, roads};
use chicane_formats::Id;
use chicane_world::network::RoadPlace;
use egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Ui};

use super::bars::{self, Hold};
use super::{Grip, Profile, Quantity, Scales, edits, pieces};

/// How close the pointer must be to a grip.
const REACH: f32 = 7.0;
/// How close it must be to the end of a section.
const END_REACH: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) enum Drag {
    Grip(Grip),
    /// The end of the section with this index.
    Stretch(usize),
    Reorder(usize),
    Bar(Id, Hold),
    Scrub,
}

impl Profile {
    /// Returns the grip that is held or under the pointer.
    pub(super) fn interact(
        &mut self,
        ui: &Ui,
        cx: &mut Context,
        response: &Response,
        scales: &Scales,
        strip: Rect,
    ) -> Option<Grip> {
        let origin = ui.input(|input| input.pointer.press_origin());
        let latest = ui.input(|input| input.pointer.latest_pos());
        let modifiers = ui.input(|input| input.modifiers);
        let starts = response.drag_started_by(PointerButton::Primary);
        if (starts || response.clicked())
            && let Some(pressed_at) = origin.or(latest)
        {
            let drag = Drag::at(pressed_at, cx, scales, strip);
            drag.begin(&mut cx.document, scales, modifiers.shift, starts);
            self.drag = Some(drag);
        }
        if let Some(drag) = self.drag
            && let Some(pointer) = latest
        {
            if matches!(drag, Drag::Scrub) {
                let at_m = scales.axis.distance_at(pointer.x);
                let length_m = roads::with_id(cx.world(), scales.axis.road).length_m();
                cx.cursor.move_to_place(RoadPlace::new(scales.axis.road, at_m.clamp(0.0, length_m)));
            } else if !response.clicked()
                && let Some(origin) = origin
            {
                drag.follow(&mut cx.document, scales, origin, pointer, modifiers.alt);
            }
        }

        let current = match self.drag {
            Some(drag) => drag,
            None => Drag::at(response.hover_pos()?, cx, scales, strip),
        };
        if self.drag.is_some() && !response.dragged() {
            self.drag = None;
            cx.document.commit();
        }
        if response.double_clicked() && matches!(current, Drag::Scrub) {
            road_edits::insert_point_at(&mut cx.document, RoadPlace::new(scales.axis.road, cx.cursor.distance_m));
        }
        ui.ctx().set_cursor_icon(current.cursor());
        if let Drag::Grip(grip) = current { Some(grip) } else { None }
    }
}

impl Drag {
    /// What a press at a place would start.
    fn at(pointer: Pos2, cx: &Context, scales: &Scales, strip: Rect) -> Self {
        let document = &cx.document;
        if let Some((id, hold)) = scales.bars.under(cx, pointer, scales.bar_room) {
            return Self::Bar(id, hold);
        }
        if strip.height() > 0.0 && strip.y_range().contains(pointer.y) {
            let road = &document.world().road;
            let at_m = scales.axis.distance_at(pointer.x - END_REACH);
            let index = road.segments()[road.index_at(at_m)].piece as usize;
            let piece = &road.pieces()[index];
            let end_x = scales.axis.x_of(piece.start_m + piece.length_m);
            let is_on_end = (end_x - pointer.x).abs() <= END_REACH;
            return if is_on_end { Self::Stretch(index) } else { Self::Reorder(index) };
        }
        let gap_to = |grip: &Grip| grip.at.distance(pointer);
        let in_reach = pieces::usable_grips(document, scales).into_iter().filter(|grip| gap_to(grip) <= REACH);
        match in_reach.min_by(|a, b| gap_to(a).total_cmp(&gap_to(b))) {
            Some(grip) => Self::Grip(grip),
            None => Self::Scrub,
        }
    }

    /// Selects its piece, and opens a gesture. Dragging a piece that is selected takes the rest of the selection along.
    fn begin(self, document: &mut Document, scales: &Scales, adds: bool, is_dragged: bool) {
        let (index, label) = match self {
            Self::Grip(grip) => (grip.piece, change_label(grip.quantity)),
            Self::Stretch(index) => (index, "Stretch the section"),
            Self::Reorder(index) => (index, "Reorder sections"),
            Self::Bar(id, hold) => {
                if !adds {
                    document.selection.clear();
                }
                document.selection.insert(id);
                return document.begin(if hold == Hold::Whole {
                    "Move the stretch"
                } else {
                    "Move the end of the stretch"
                });
            }
            Self::Scrub => return,
        };
        let id = roads::with_id(document.world(), scales.axis.road).pieces()[index].id;
        let keeps_selection = adds || (is_dragged && document.selection.contains(&id));
        if !keeps_selection {
            document.selection.clear();
        }
        document.selection.insert(id);
        document.begin(label);
    }

    /// Updates the open gesture for a pointer that went down at `origin`.
    fn follow(self, document: &mut Document, scales: &Scales, origin: Pos2, pointer: Pos2, lifts_the_rest: bool) {
        let at_m = scales.axis.distance_at(pointer.x);
        match self {
            Self::Grip(grip) => {
                let gain = f64::from(origin.y - pointer.y) * scales.lane(grip.quantity).per_point();
                document.update(|edit| edits::change_selected(edit, grip, gain, lifts_the_rest));
            }
            Self::Stretch(index) => {
                document.update(|edit| edits::end_section_at(edit, index, at_m));
            }
            Self::Reorder(_) => {
                document.update(|edit| edits::move_selected_to(edit, at_m));
            }
            Self::Bar(id, hold) => {
                let ahead_m = (at_m - scales.axis.distance_at(origin.x)).round();
                document.update(|edit| bars::shift(edit, id, hold, ahead_m));
            }
            Self::Scrub => {}
        }
    }

    fn cursor(self) -> CursorIcon {
        match self {
            Self::Grip(_) => CursorIcon::ResizeVertical,
            Self::Stretch(_) | Self::Bar(_, Hold::Start | Hold::End) => CursorIcon::ResizeHorizontal,
            Self::Reorder(_) | Self::Bar(_, Hold::Whole) => CursorIcon::Grab,
            Self::Scrub => CursorIcon::Default,
        }
    }
}

/// The history's name for a grip's drag.
fn change_label(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Height => "Change the height",
        Quantity::Curve => "Change the curve",
        Quantity::Bank => "Change the bank",
        // The speed lane has no grips.
        Quantity::Width | Quantity::Speed => "Change the width",
    }
}
