//! The map: the level from above.

mod props;
mod road;
mod view;

use egui::{
    Align2, CursorIcon, Key, Painter, PointerButton, Rect, Response, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use glam::DVec2;
use lucide_icons::Icon;

pub use self::view::MapView;
use crate::Editor;
use crate::feature::{FEATURES, Feature};
use crate::shell::command::Command;
use crate::shell::dock::{Home, Pane};
use crate::ui::{text, theme};
use crate::viewport::{self, View};

pub static FEATURE: Feature = Feature {
    panes: &[Pane {
        id: "map",
        title: "Map",
        icon: Icon::Map,
        home: Home::Centre,
        open_at_first: true,
        available: |_| true,
        show,
    }],
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    /// As it was last drawn.
    pub view: MapView,
    /// The last framing request that it followed.
    framed: u64,
    /// Until the user pans or zooms, the framed part stays framed as the pane changes size.
    keeps_framing: bool,
}

impl State {
    /// Moves the map alone, as if the user had panned and zoomed it.
    pub fn look_at(&mut self, centre: glam::DVec2, points_per_m: f64) {
        (self.view.centre, self.view.points_per_m, self.keeps_framing) = (centre, points_per_m, false);
    }
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Map view"));
    let map = &mut editor.map;
    map.view.rect = rect;
    map.keeps_framing |= std::mem::replace(&mut map.framed, editor.framing.requests) != editor.framing.requests;
    if map.keeps_framing {
        map.view.frame(editor.framing.bounds);
    }
    let before = map.view;
    let panning = navigate(ui, &response, &mut map.view);
    map.keeps_framing &= map.view == before;

    let (view, painter) = (map.view, ui.painter_at(rect));
    painter.rect_filled(rect, 0, theme::MAP_GROUND);
    FEATURES.iter().for_each(|feature| (feature.underlay)(editor, &painter, &view));
    paint_grid(&painter, &view);
    if editor.is_driving_level() {
        road::paint(&painter, &view, &editor.world().road);
    }
    props::paint(&painter, &view, editor);
    viewport::interact(ui, editor, &response, &view, panning);
    paint_scale(&painter, &view);

    let corner = Rect::from_min_size(rect.right_top() + vec2(-38.0, theme::SPACE), vec2(30.0, 200.0));
    viewport::floating_controls(ui, "map controls", corner, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ["view.frame_level", "view.snap"].into_iter().for_each(|id| Command::named(id).icon_button(ui, editor));
    });
    if editor.is_driving_level() && editor.world().road.pieces().is_empty() && editor.level().objects.is_empty() {
        let advice = "No road yet.\nWith the Road tool, click here to draw one, or add sections in the inspector.";
        let galley = painter.layout(advice.into(), theme::regular(13.0), theme::TEXT, rect.width().min(300.0) - 40.0);
        let card = Align2::CENTER_TOP.anchor_size(rect.center_top() + vec2(0.0, 24.0), galley.size());
        painter.rect_filled(card.expand(10.0), theme::RADIUS, theme::SCRIM);
        painter.galley(card.min, galley, theme::TEXT);
    }
}

/// Pans and zooms. Returns whether the pointer is busy with that.
fn navigate(ui: &Ui, response: &Response, view: &mut MapView) -> bool {
    let holds_space = ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused();
    let drags = |button: PointerButton| response.dragged_by(button);
    let panning =
        drags(PointerButton::Middle) || drags(PointerButton::Secondary) || (holds_space && response.dragged());
    if panning {
        view.pan(response.drag_delta());
    }
    if let Some(pointer) = response.hover_pos() {
        let (scroll, pinch, source) =
            ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta(), input.scroll_source()));
        let is_trackpad = source == Some(egui::MouseWheelSource::Trackpad);
        view.pan(if is_trackpad { scroll } else { egui::Vec2::ZERO });
        view.zoom(pointer, f64::from(pinch * if is_trackpad { 1.0 } else { (scroll.y / 200.0).exp() }));
        if panning || holds_space {
            ui.ctx().set_cursor_icon(if panning { CursorIcon::Grabbing } else { CursorIcon::Grab });
        }
    }
    panning || holds_space
}

fn paint_grid(painter: &Painter, view: &MapView) {
    let (step_m, [low, high]) = (text::round_step(70.0 / view.points_per_m), view.visible());
    let lines = |low: f64, high: f64| {
        ((low / step_m).ceil() as i64..=(high / step_m).floor() as i64).map(|line| line as f64 * step_m)
    };
    let stroke = Stroke::new(1.0, theme::MAP_GRID);
    for x in lines(low.x, high.x) {
        painter.vline(view.screen_of(DVec2::new(x, 0.0)).x, view.rect.y_range(), stroke);
    }
    for z in lines(low.y, high.y) {
        painter.hline(view.rect.x_range(), view.screen_of(DVec2::new(0.0, z)).y, stroke);
    }
}

fn paint_scale(painter: &Painter, view: &MapView) {
    let length_m = text::round_step(40.0 / view.points_per_m);
    let start = view.rect.left_bottom() + vec2(16.0, -14.0);
    let end = pos2(start.x + (length_m * view.points_per_m) as f32, start.y);
    painter.rect_filled(Rect::from_min_max(start - vec2(8.0, 22.0), end + vec2(8.0, 6.0)), theme::RADIUS, theme::SCRIM);
    painter.line(vec![start - vec2(0.0, 4.0), start, end, end - vec2(0.0, 4.0)], Stroke::new(1.0, theme::TEXT));
    let middle = start.lerp(end, 0.5) - vec2(0.0, 5.0);
    painter.text(middle, Align2::CENTER_BOTTOM, text::metres(length_m), theme::regular(theme::SMALL_SIZE), theme::TEXT);
}
