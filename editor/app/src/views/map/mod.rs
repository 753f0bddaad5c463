//! The map: the level from above.

mod fittings;
mod grid;
mod prop_batch;
mod props;
mod road;
mod roadside;
mod runs;

use chicane_core::context::{Framing, Home};
use chicane_core::interact::{floating_controls, interact};
use chicane_core::scrolling::Scrolling;
use chicane_core::subject::{Others, Pane};
use chicane_core::ui::theme;
use chicane_core::view::MapView;
use chicane_core::{Context, Request, Subject};
use egui::{Align2, CursorIcon, Key, Painter, PointerButton, Pos2, Rect, Response, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

/// The map pane. What it shows is [`Context::map_view`].
#[derive(Default)]
pub struct Map {
    /// The last framing request that it followed.
    framed: u64,
    /// Until the user pans or zooms, the framed part stays framed as the pane changes size.
    keeps_framing: bool,
    roadsides: roadside::Roadsides,
    props: props::Props,
}

impl Subject for Map {
    const PANES: &'static [Pane<Self>] = &[Pane::hosting("map", "Map", Icon::Map, Home::Centre, Self::show)];

    fn respond(&mut self, cx: &mut Context, request: Request) -> Option<Request> {
        let Request::LookAt { centre, points_per_m } = request else { return Some(request) };
        cx.map_view.centre = centre;
        cx.map_view.points_per_m = points_per_m;
        self.keeps_framing = false;
        None
    }
}

impl Map {
    fn show(&mut self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Map view"));
        cx.map_view.rect = rect;
        self.follow_framing(&cx.framing, &mut cx.map_view);
        let before = cx.map_view;
        let navigating = navigate(ui, &response, &mut cx.map_view, cx.preferences.scrolling);
        let view = cx.map_view;
        if view != before {
            self.keeps_framing = false;
        }

        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, theme::MAP_GROUND);
        others.underlay(cx, &painter, &view);
        grid::paint(&painter, &view);
        if cx.mode().has_road() {
            self.roadsides.paint(&painter, &view, &cx.document);
            road::paint(&painter, &view, &cx.document);
            fittings::paint(&painter, &view, &cx.document);
        }
        self.props.paint(&painter, &view, cx);
        interact(ui, cx, others, &response, &view, navigating);
        grid::paint_scale(&painter, &view);
        controls(ui, cx, rect);

        let is_empty = cx.world().road.pieces().is_empty() && cx.level().objects.is_empty();
        if cx.mode().has_road() && is_empty {
            paint_advice(&painter, rect);
        }
    }

    fn follow_framing(&mut self, framing: &Framing, view: &mut MapView) {
        if self.framed != framing.requests {
            self.framed = framing.requests;
            self.keeps_framing = true;
        }
        if self.keeps_framing {
            view.frame(framing.bounds);
        }
    }
}

/// Pans and zooms. Returns whether the pointer is busy with that.
fn navigate(ui: &Ui, response: &Response, view: &mut MapView, scrolling: Scrolling) -> bool {
    let holds_space = ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused();
    let pans_by_button = response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary);
    let panning = pans_by_button || (holds_space && response.dragged());
    if panning {
        view.pan(response.drag_delta());
    }
    if let Some(pointer) = response.hover_pos() {
        scroll(ui, pointer, view, scrolling);
        if panning {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if holds_space {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
    }
    panning || holds_space
}

/// Two fingers on a touchpad pan. A wheel or a pinch zooms.
fn scroll(ui: &Ui, pointer: Pos2, view: &mut MapView, scrolling: Scrolling) {
    let scrolled = ui.input(|input| input.smooth_scroll_delta());
    let mut zoom = ui.input(|input| input.zoom_delta());
    if scrolling.pans(ui) {
        view.pan(scrolled);
    } else {
        // Even a pan by nothing brings the middle back within the map's limits.
        view.pan(egui::Vec2::ZERO);
        zoom *= (scrolled.y / 200.0).exp();
    }
    view.zoom(pointer, zoom.into());
}

fn controls(ui: &mut Ui, cx: &mut Context, pane: Rect) {
    let room = Rect::from_min_size(pane.right_top() + vec2(-38.0, theme::SPACE), vec2(30.0, 200.0));
    floating_controls(ui, "map controls", room, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        cx.command("view.frame_level").icon_button(ui, cx);
        cx.command("view.snap").icon_button(ui, cx);
    });
}

fn paint_advice(painter: &Painter, pane: Rect) {
    let advice = "No road yet.\nWith the Road tool, click here to draw one, or add sections in the inspector.";
    let width = pane.width().min(300.0) - 40.0;
    let galley = painter.layout(advice.into(), theme::regular(13.0), theme::TEXT, width);
    let card = Align2::CENTER_TOP.anchor_size(pane.center_top() + vec2(0.0, 24.0), galley.size());
    painter.rect_filled(card.expand(10.0), theme::RADIUS, theme::SCRIM);
    painter.galley(card.min, galley, theme::TEXT);
}
