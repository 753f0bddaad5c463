//! A swatch's gradient as a bar, with stops to drag.

use chicane_core::ui::{rows, theme, widgets};
use chicane_formats::Swatch;
use chicane_world::maths::rounded;
use egui::{Mesh, Painter, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

const STEPS: u32 = 24;
const BAR_HEIGHT: f32 = 24.0;
const KNOB_RADIUS: f32 = 7.0;

/// Fills `rect` with a swatch, from shade 0 at the left to 1 at the right.
pub(super) fn paint(painter: &Painter, rect: Rect, swatch: &Swatch) {
    let mut mesh = Mesh::default();
    for step in 0..=STEPS {
        let shade = step as f32 / STEPS as f32;
        for down in [0.0, 1.0] {
            mesh.colored_vertex(rect.lerp_inside(vec2(shade, down)), theme::colour(swatch.colour_at(shade)));
        }
    }
    for step in 0..STEPS {
        let top_left = 2 * step;
        mesh.add_triangle(top_left, top_left + 1, top_left + 2);
        mesh.add_triangle(top_left + 2, top_left + 1, top_left + 3);
    }
    painter.add(mesh);
}

/// A bar as wide as there is room for, less a knob's radius at each end.
fn bar(ui: &mut Ui, name: &str, swatch: &Swatch, sense: Sense) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), sense);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Slider, true, name));
    let rect = rect.shrink2(vec2(KNOB_RADIUS, 0.0));
    paint(ui.painter(), rect, swatch);
    (rect, response)
}

fn shade_at(bar: Rect, pointer: Pos2) -> f64 {
    let share = (pointer.x - bar.left()) / bar.width();
    rounded(share.clamp(0.0, 1.0).into(), 2)
}

fn knob(ui: &Ui, bar: Rect, shade: f32, swatch: &Swatch, is_chosen: bool) -> Rect {
    let centre = pos2(bar.left() + bar.width() * shade, bar.center().y);
    let rim = Stroke::new(2.0, if is_chosen { theme::ACCENT } else { theme::STRONG });
    ui.painter().circle_filled(centre, KNOB_RADIUS + 1.5, theme::HALO);
    ui.painter().circle(centre, KNOB_RADIUS - 1.5, theme::colour(swatch.colour_at(shade)), rim);
    Rect::from_center_size(centre, Vec2::new(2.0 * KNOB_RADIUS, BAR_HEIGHT))
}

/// The shade brush's target, on a swatch.
pub fn shade_picker(ui: &mut Ui, swatch: &Swatch, shade: &mut f64) {
    let (bar, response) = bar(ui, "Shade along the gradient", swatch, Sense::click_and_drag());
    if let Some(pointer) = response.interact_pointer_pos() {
        *shade = shade_at(bar, pointer);
    }
    knob(ui, bar, *shade as f32, swatch, true);
}

/// Stops keep their order in the list as they pass one another, so that a drag holds on to its own.
pub(super) fn edit(ui: &mut Ui, swatch: &mut Swatch, chosen: &mut usize) {
    let (bar, response) = bar(ui, "Gradient", swatch, Sense::click());
    if response.clicked()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        let shade = shade_at(bar, pointer) as f32;
        swatch.stops.push((shade, swatch.colour_at(shade)));
        *chosen = swatch.stops.len() - 1;
    }
    response.on_hover_text("Drag a stop to move it. Click the bar to add one.");
    let Some(last) = swatch.stops.len().checked_sub(1) else { return };
    *chosen = last.min(*chosen);
    for index in 0..=last {
        stop_knob(ui, bar, swatch, index, chosen);
    }
    stop_row(ui, swatch, *chosen);
}

/// A press chooses the stop, and a drag moves it.
fn stop_knob(ui: &Ui, bar: Rect, swatch: &mut Swatch, index: usize, chosen: &mut usize) {
    let (shade, colour) = swatch.stops[index];
    let rect = knob(ui, bar, shade, swatch, index == *chosen);
    let response = ui.interact(rect, ui.scope_id().with(index), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Slider, true, format!("Colour stop {}", index + 1)));
    let Some(pointer) = response.interact_pointer_pos() else { return };
    *chosen = index;
    if response.dragged() {
        swatch.stops[index] = (shade_at(bar, pointer) as f32, colour);
    }
}

fn stop_row(ui: &mut Ui, swatch: &mut Swatch, index: usize) {
    rows::row(ui, "Stop", "The colour of the chosen stop.", |ui| {
        rows::colour_button(ui, "Stop colour", &mut swatch.stops[index].1);
        if widgets::icon_button_if(ui, swatch.stops.len() > 1, Icon::Minus, "Remove the stop").clicked() {
            swatch.stops.remove(index);
        }
    });
}
