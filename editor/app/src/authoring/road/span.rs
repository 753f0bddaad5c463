//! The span tool: a drag along the road gives a stretch its own settings.

use chicane_core::Context;
use chicane_core::document::Edit;
use chicane_core::subject::Tool;
use chicane_core::ui::{text, theme};
use chicane_core::view::{Overlay, Phase, Pointer};
use chicane_formats::{Kind, Object, Place, Span};
use chicane_world::network::RoadPlace;
use egui::Ui;

use super::{Road, span_rows};
use crate::authoring::stretch::StretchDrag;

#[derive(Default)]
pub(super) struct SpanTool {
    drag: Option<StretchDrag>,
    hover: Option<RoadPlace>,
}

impl Tool<Road> for SpanTool {
    fn hint(&self, _: &Road, _: &Context) -> String {
        "Drag along the road to give a stretch the settings in the inspector".to_owned()
    }

    fn pointer(&mut self, settings: &mut Road, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        let world = cx.world();
        match phase {
            Phase::Hover => {
                let nearest = world.network().nearest(pointer.map());
                self.hover = nearest.map(|(road, near)| RoadPlace::new(road, near.distance_m));
            }
            Phase::Press => {
                self.drag = StretchDrag::from(world, pointer.map());
                cx.document.begin("Add a span");
            }
            Phase::Drag => {
                let Some(drag) = &mut self.drag else { return };
                drag.move_to(world, pointer.map());
                self.hover = Some(RoadPlace::new(drag.road, drag.now.distance_m));
                cx.document.update(|edit| add_span(edit, drag, &settings.span));
            }
            Phase::Release => {
                self.drag = None;
                cx.document.commit();
            }
            Phase::DoubleClick | Phase::SecondaryClick => {}
        }
    }

    fn overlay(&self, _: &Road, cx: &Context, overlay: &mut Overlay<'_>) {
        if !overlay.has_pointer {
            return;
        }
        let Some(frame) = self.hover.and_then(|place| cx.world().network().frame_at(place)) else { return };
        overlay.bold_path(frame.edges(), (3.0, theme::SPAN));
        if let Some(drag) = &self.drag {
            overlay.label(frame.position, text::metres(drag.length_m()));
        }
    }
}

fn add_span(edit: &mut Edit<'_>, drag: &StretchDrag, model: &Span) {
    if let Some((start, end)) = drag.ends(edit.before) {
        let span = Span { end, ..model.clone() };
        edit.add_selected(Object::new(Kind::Span(span), Place::by_road(start, 0.0)));
    }
}

pub(super) fn settings(road: &mut Road, ui: &mut Ui, cx: &mut Context) {
    if let Some(change) = span_rows::show(ui, cx.world(), &[&road.span]) {
        change(&mut road.span);
    }
}
