//! The role, rules and style of the side road that is selected, and the rows of a selected junction.

use chicane_core::document::Document;
use chicane_core::roads;
use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::{text, widgets};
use chicane_formats::Id;
use chicane_formats::details::Owner;
use chicane_formats::network::{End, Role};
use chicane_world::maths::rounded;
use chicane_world::network::edit::{detach, slide_junction};
use chicane_world::network::{Mouth, NetworkRoad, RoadPlace};
use egui::Ui;
use lucide_icons::Icon;

use super::{details, level};

/// The rules that only a pit lane has.
const PIT_FIELDS: [&str; 2] = ["pit_boxes", "stop_time_s"];
/// Those that mean nothing on a road that is on no lap.
const VISIT_FIELDS: [&str; 2] = ["least_visits", "most_visits"];

/// Shows the side road that the selection is on, if that is one road.
pub(super) fn show(ui: &mut Ui, document: &mut Document) {
    let world = document.world().clone();
    let Some(id) = rows::shared(document.selected_roads().map(|member| member.id)) else { return };
    let Some((side, plan)) = roads::side_road(&world, id).zip(world.level.road_by_id(id)) else { return };
    widgets::section(ui, "Side road", true, |ui| {
        details::show_some(ui, document, &[Owner::Road(id)], |field| has_rule(side, field));
        rows::fact(ui, "Length", text::metres(side.road.length_m()));
        for (label, mouth) in [("Leaves", side.leaves), ("Joins", side.joins)] {
            let place = |Mouth { parent, .. }: Mouth| {
                format!("{}, {}", world.level.road_label(parent.road), text::metres(parent.distance_m))
            };
            rows::fact(ui, label, mouth.map_or("Nothing".to_owned(), place));
        }
    });
    widgets::section(ui, "Side road's style", false, |ui| level::road_style(ui, document, plan));
}

fn has_rule(side: &NetworkRoad, field: &str) -> bool {
    match side.role {
        Some(Role::Pit) => true,
        Some(Role::Scenery) => !PIT_FIELDS.contains(&field) && !VISIT_FIELDS.contains(&field),
        _ => !PIT_FIELDS.contains(&field),
    }
}

/// Shows the junction whose point is all that is selected.
pub(super) fn show_junction(ui: &mut Ui, document: &mut Document) {
    let world = document.world().clone();
    let point = rows::shared(document.selection.iter().copied());
    let Some((side, end)) = point.and_then(|point| roads::end_at(&world, point)) else { return };
    let Some(mouth) = side.mouth(end) else { return };
    widgets::section(ui, "Junction", true, |ui| {
        let parent = mouth.parent;
        let range = 0.0..=roads::with_id(&world, parent.road).length_m();
        let distance = Number::new("Distance", "m", range, "How far along its parent it is.");
        if let Some(distance_m) = distance.show(ui, &[rounded(parent.distance_m, 1)]) {
            let to = RoadPlace::new(parent.road, distance_m);
            document.tweak("Slide the junction", |edit| {
                // Out of reach of its next point, it stays where it last was.
                slide_junction(edit.level, edit.before.network(), side.id, end, to).ok();
            });
        }
        angle_rows(ui, document, side.id, end, mouth);
        if widgets::button(ui, Icon::Unlink, "Detach").clicked() {
            document.edit("Detach the junction", |edit| detach(edit.level, edit.before.network(), side.id, end));
        }
    });
}

fn angle_rows(ui: &mut Ui, document: &mut Document, road: Id, end: End, mouth: &Mouth) {
    let Some(mut junction) = document.level().junction(road, end) else { return };
    let before = junction;
    let angle_deg = rounded(mouth.angle_rad.to_degrees(), 1);
    let angle = Number::new("Angle", "°", 0.0..=90.0, "Between the two roads. 0 is tangent, and 90 makes a T.");
    if let Some(angle_deg) = angle.show(ui, &[angle_deg]) {
        junction.angle_deg = Some(angle_deg);
    }
    let help = "It is tangent, unless the next point lies well off to the side.";
    if let Some(is_automatic) = rows::flag(ui, "Automatic angle", help, &[before.angle_deg.is_none()]) {
        junction.angle_deg = (!is_automatic).then_some(angle_deg);
    }
    if junction != before {
        document.tweak("Set the junction's angle", |edit| edit.level.set_junction(road, end, Some(junction)));
    }
}
