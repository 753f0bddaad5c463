//! Where the selected objects are. A row shows only if all of them have its figure.

use chicane_core::document::Document;
use chicane_core::roads;
use chicane_core::ui::rows::{self, Number};
use chicane_core::view::placement;
use chicane_formats::limits::COORDINATE_M;
use chicane_formats::{Anchor, Kind, Object, Place};
use chicane_world::maths::{on_map, rounded};
use chicane_world::{Road, World};
use egui::Ui;

use super::objects::change_selected;

pub(super) fn show(ui: &mut Ui, document: &mut Document, world: &World, objects: &[&Object]) {
    anchored_row(ui, document, world, objects);
    // A distance means nothing across roads.
    if let Some(road) = rows::shared(objects.iter().map(|object| roads::of_object(world, object).id())) {
        if roads::side_road(world, road).is_some() {
            rows::fact(ui, "Road", world.level.road_label(road));
        }
        distance_rows(ui, document, roads::with_id(world, road), objects);
    }
    if objects.iter().all(|object| stands_in_one_place(object)) {
        for coordinate in [Coordinate::Offset, Coordinate::X, Coordinate::Z] {
            coordinate.show(ui, document, objects);
        }
    }
}

fn stands_in_one_place(object: &Object) -> bool {
    object.kind.end().is_none()
}

/// A figure of each object, or none at all if any of them lacks it.
fn figures_of(objects: &[&Object], read: impl Fn(&Object) -> Option<f64>) -> Vec<f64> {
    let figures: Option<Vec<f64>> = objects.iter().map(|object| read(object)).collect();
    figures.unwrap_or_default()
}

fn anchored_row(ui: &mut Ui, document: &mut Document, world: &World, objects: &[&Object]) {
    let can_be_freed = |object: &&Object| stands_in_one_place(object) && !matches!(object.kind, Kind::BotOffset(_));
    if world.road.is_empty() || !objects.iter().all(can_be_freed) {
        return;
    }
    let flags: Vec<bool> = objects.iter().map(|object| object.place.anchor().is_some()).collect();
    let help = "An anchored object stays by its stretch of road when the road is reshaped.";
    if let Some(anchored) = rows::flag(ui, "Anchored", help, &flags) {
        change_selected(document, "Set anchored", |object| set_anchored(world, object, anchored));
    }
}

/// Anchors an object to the road or frees it, without moving or turning it.
fn set_anchored(world: &World, object: &mut Object, anchored: bool) {
    let Some(before) = placement::pose_in(world, object) else { return };
    let map = on_map(before.position);
    let place = if anchored {
        roads::nearest(world, map).and_then(|(road, near)| placement::by_road(world, road, object, &near))
    } else {
        Some(placement::free(map))
    };
    let Some(place) = place else { return };
    object.place = place;
    if let Some(after) = placement::pose_in(world, object) {
        let turned_rad = before.heading_rad - after.heading_rad;
        object.yaw_deg = placement::yaw_deg(object.yaw_deg.to_radians() + turned_rad);
    }
}

fn distance_rows(ui: &mut Ui, document: &mut Document, road: &Road, objects: &[&Object]) {
    let mut anchor_row = |label: &str, help: &str, anchor_of: fn(&Object) -> Option<Anchor>| {
        let distances_m = figures_of(objects, |object| {
            let distance_m = road.distance_of(anchor_of(object)?)?;
            Some(rounded(distance_m, 1))
        });
        let new_m = Number::new(label, "m", 0.0..=road.length_m(), help).show(ui, &distances_m)?;
        road.anchor_at(new_m)
    };
    if let Some(anchor) = anchor_row("Distance", "How far along the road it is.", |object| object.place.anchor()) {
        change_selected(document, "Set distance", |object| {
            if let Place::Road { offset, .. } = object.place {
                object.place = Place::by_road(anchor, offset);
            }
        });
    }
    if let Some(anchor) = anchor_row("Ends at", "How far along the road it ends.", |object| object.kind.end()) {
        change_selected(document, "Set the end", |object| {
            if let Some(end) = object.kind.end_mut() {
                *end = anchor;
            }
        });
    }
}

/// A figure of a place. One by the road has an offset, and any other has an X and a Z.
#[derive(Clone, Copy)]
enum Coordinate {
    Offset,
    X,
    Z,
}

impl Coordinate {
    fn show(self, ui: &mut Ui, document: &mut Document, objects: &[&Object]) {
        let values = figures_of(objects, |object| {
            let mut place = object.place;
            self.of(&mut place).copied()
        });
        let row = self.row();
        let Some(value) = row.show(ui, &values) else { return };
        change_selected(document, rows::set_label(row.label), |object| {
            if let Some(figure) = self.of(&mut object.place) {
                *figure = value;
            }
        });
    }

    fn row(self) -> Number<'static> {
        match self {
            Self::Offset => {
                Number::new("Offset", "", -10_000.0..=10_000.0, "-1 is the road's left edge, and 1 its right.")
            }
            Self::X => Number::new("X", "m", -COORDINATE_M..=COORDINATE_M, "Position to the east."),
            Self::Z => Number::new("Z", "m", -COORDINATE_M..=COORDINATE_M, "Position to the south."),
        }
    }

    fn of(self, place: &mut Place) -> Option<&mut f64> {
        match (self, place) {
            (Self::Offset, Place::Road { offset, .. }) => Some(offset),
            (Self::X, Place::Free { x_m, .. } | Place::Tile { x_m, .. }) => Some(x_m),
            (Self::Z, Place::Free { z_m, .. } | Place::Tile { z_m, .. }) => Some(z_m),
            _ => None,
        }
    }
}
