//! The inspector's rows for the figures that follow from a point's place, and for the selected stretch.

use chicane_core::document::Document;
use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::{text, widgets};
use chicane_core::{Context, roads};
use chicane_formats::Id;
use chicane_world::maths::rounded;
use chicane_world::road::reshape::Figure;
use egui::Ui;

use super::point::Point;
use super::{BANK, EVEN_GRADE, FREE_DIRECTION, MIRROR, SMOOTH, STRAIGHTEN, commands};

pub(super) fn show(ui: &mut Ui, cx: &mut Context) {
    let world = cx.world().clone();
    let lone = Point::selected_alone(&cx.document).and_then(|point| Point::with_id(&world, point.id()));
    if let Some(point) = lone.filter(|point| !point.member.road.is_empty()) {
        // At the road's end the leg that leads there is the one to type, as it is while drawing.
        let (title, from) = match point.previous().filter(|_| point.next().is_none()) {
            Some(previous) => ("From the last point", previous),
            None => ("To the next point", point),
        };
        widgets::section(ui, title, true, |ui| leg_rows(ui, &mut cx.document, from));
        if !roads::is_junction(&world, point.id()) {
            widgets::section(ui, "At this point", true, |ui| point_rows(ui, cx, point));
        }
    } else if commands::has_stretch(&cx.document, 2) {
        widgets::section(ui, "Reshape", true, |ui| {
            buttons(ui, cx, &[STRAIGHTEN, SMOOTH, EVEN_GRADE, BANK, MIRROR, FREE_DIRECTION])
        });
    }
}

fn leg_rows(ui: &mut Ui, document: &mut Document, from: Point<'_>) {
    let (road, id) = (&from.member.road, from.id());
    let length = match road.straight_m(id) {
        Some(_) => {
            Number::new("Straight length", "m", 0.0..=20_000.0, "From the end of one corner to the start of the next.")
        }
        None => Number::new("Distance", "m", 1.0..=20_000.0, "In a straight line between the two points."),
    };
    let fields = [
        (
            Figure::Angle,
            Number::new(
                "Angle",
                "°",
                -179.0..=179.0,
                "How far it turns from the line before. Positive is to the right.",
            ),
        ),
        (Figure::Length, length),
        (Figure::Heading, Number::new("Heading", "°", 0.0..=360.0, "Clockwise from north.")),
        (Figure::Grade, Number::new("Grade", "%", -100.0..=100.0, "The climb between the two points.")),
    ];
    // Each of these moves the next point, which a junction won't allow.
    let is_free = from.next().is_some_and(|next| !roads::is_junction(document.world(), next.id()));
    ui.add_enabled_ui(is_free, |ui| {
        for (figure, field) in fields {
            let Some(value) = figure.of(document.level(), road, id) else { continue };
            // A field would change a value that is out of its range just by showing it.
            let shown = rounded(value, 2).clamp(*field.range.start(), *field.range.end());
            if let Some(value) = field.show(ui, &[shown]) {
                document.tweak(rows::set_label(field.label), |edit| {
                    figure.set(edit.level, roads::of_piece(edit.before, id), id, value)
                });
            }
        }
    });
}

fn point_rows(ui: &mut Ui, cx: &mut Context, point: Point<'_>) {
    let Some(corner) = point.corner() else {
        direction_row(ui, &mut cx.document, point.id(), point.frame().heading_rad);
        return buttons(ui, cx, &[FREE_DIRECTION]);
    };
    if (corner.radius_m() - cx.level().point_form(point.id()).radius_m).abs() > 0.05 {
        rows::fact(ui, "Radius as built", format!("{:.1} m", corner.radius_m()));
    }
    rows::fact(ui, "Corner length", text::metres(corner.length_m()));
    buttons(ui, cx, &[BANK]);
}

fn direction_row(ui: &mut Ui, document: &mut Document, point: Id, heading_rad: f64) {
    let field =
        Number::new("Direction", "°", 0.0..=360.0, "The way that the road passes the point, clockwise from north.");
    if let Some(heading_deg) = field.show(ui, &[rounded(heading_rad.to_degrees().rem_euclid(360.0), 2)]) {
        document.tweak(rows::set_label(field.label), |edit| {
            edit.level.change_point_form(point, |form| form.heading_deg = Some(heading_deg))
        });
    }
}

fn buttons(ui: &mut Ui, cx: &mut Context, ids: &[&str]) {
    for id in ids {
        let command = cx.command(id);
        if command.is_enabled() {
            command.button(ui, cx);
        }
    }
}
