//! Groups of props that are placed many times. Changing a part of any instance changes them all.

use std::rc::Rc;
use std::sync::Arc;

use chicane_core::Context;
use chicane_core::context::Question;
use chicane_core::document::{Document, Edit};
use chicane_core::ui::{text, theme};
use chicane_core::view::outline::beside;
use chicane_core::view::{Handle, placement};
use chicane_formats::{
    Id, Kind, Level, Object, Place, Prefab, PrefabInstance, PrefabPart, SharedPart, Tunable, details,
};
use chicane_world::maths::{at_height, on_map, rounded};
use chicane_world::{Pose, World};
use glam::DVec2;

use super::Assets;

/// Past this many parts, handles would only be clutter.
const MOST_HANDLES: usize = 200;

/// Where an instance stands, which its parts are measured from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pose: Pose,
    scale: f64,
    /// -1 for a mirrored instance, and otherwise 1.
    hand: f64,
}

impl Origin {
    pub fn of(world: &World, instance: &Object) -> Option<Self> {
        let hand = if *world.level.detail(&details::MIRRORED, instance.id) { -1.0 } else { 1.0 };
        Some(Self { pose: placement::pose_in(world, instance)?, scale: instance.scale, hand })
    }

    /// Where a part stands, level with the instance.
    pub fn pose_of(self, part: &PrefabPart) -> Pose {
        let heading_rad = self.pose.heading_rad + self.hand * part.yaw_deg.to_radians();
        Pose { position: at_height(self.map_of(part), self.pose.position.y), heading_rad }
    }

    fn map_of(self, part: &PrefabPart) -> DVec2 {
        on_map(beside(self.pose, part.right_m * self.hand * self.scale, part.ahead_m * self.scale))
    }

    /// The metres to the right and ahead that put a part at `map`.
    fn offset_to(self, map: DVec2) -> (f64, f64) {
        let (right_m, ahead_m) = placement::offset_from(self.pose, self.scale, map);
        (right_m * self.hand, ahead_m)
    }
}

pub(super) fn instance_of(prefab: Id) -> Object {
    Object { kind: Kind::Prefab(PrefabInstance { prefab }), ..Object::default() }
}

pub(super) fn find(level: &Level, id: Id) -> Option<&Arc<Prefab>> {
    level.prefabs.iter().find(|prefab| prefab.id == id)
}

pub(super) fn change(level: &mut Level, id: Id, change: impl FnOnce(&mut Prefab)) {
    if let Some(prefab) = level.prefabs.iter_mut().find(|prefab| prefab.id == id) {
        change(Arc::make_mut(prefab));
    }
}

pub(super) fn instances(level: &Level, prefab: Id) -> Vec<Id> {
    level.objects.ids_where(|object| matches!(&object.kind, Kind::Prefab(instance) if instance.prefab == prefab))
}

/// The selected instances, each with its prefab.
pub(super) fn selected(document: &Document) -> impl Iterator<Item = (&Object, &Arc<Prefab>)> {
    document.selected_objects().filter_map(|object| {
        let Kind::Prefab(instance) = &object.kind else { return None };
        Some((object, find(document.level(), instance.prefab)?))
    })
}

fn selected_props(document: &Document) -> impl Iterator<Item = &Object> {
    document.selected_objects().filter(|object| matches!(object.kind, Kind::Prop(_)))
}

pub(super) fn can_make(document: &Document) -> bool {
    selected_props(document).next().is_some()
}

/// Replaces the selected props with an instance of a new prefab, which leaves each where it was.
pub(super) fn make(assets: &mut Assets, cx: &mut Context) {
    let mut props = Vec::new();
    for prop in selected_props(&cx.document) {
        if let Some(pose) = placement::pose(&cx.document, prop) {
            props.push((prop.clone(), pose));
        }
    }
    if props.is_empty() {
        return;
    }
    let tile = cx.document.shown_tile;
    let made = cx.document.edit("Make a prefab", |edit| group(edit, &props, tile));
    assets.chosen_prefab = made.flatten();
    cx.reveal(super::ASSETS_PANE);
}

/// Returns the id of the prefab that `props` have become.
fn group(edit: &mut Edit<'_>, props: &[(Object, Pose)], tile: Option<Id>) -> Option<Id> {
    let (first_prop, _) = props.first()?;
    let places = props.iter().map(|(_, pose)| on_map(pose.position));
    let middle = places.sum::<DVec2>() / props.len() as f64;

    let id = edit.ids.fresh();
    let mut instance = instance_of(id);
    instance.place = place_like(first_prop, &instance, middle, edit.before, tile);
    instance.properties = props.iter().flat_map(|(prop, _)| prop.properties.clone()).collect();

    let origin = Origin::of(edit.before, &instance)?;
    let parts = props.iter().map(|(prop, pose)| part_of(prop, *pose, origin)).collect();
    let name = free_name(edit.level);
    edit.level.prefabs.push(Arc::new(Prefab { id, name, parts }));
    for (prop, _) in props {
        edit.level.objects.remove(prop.id);
    }
    edit.add_selected(instance);
    Some(id)
}

/// The place that puts `object` at `map`: free if `model` is, and otherwise by the road or on the tile.
fn place_like(model: &Object, object: &Object, map: DVec2, world: &World, tile: Option<Id>) -> Place {
    match model.place {
        Place::Free { .. } => placement::free(map),
        Place::Road { .. } | Place::Tile { .. } => placement::place_at(world, tile, object, map),
    }
}

fn part_of(prop: &Object, pose: Pose, origin: Origin) -> PrefabPart {
    let (right_m, ahead_m) = origin.offset_to(on_map(pose.position));
    let yaw_deg = placement::yaw_deg(pose.heading_rad - origin.pose.heading_rad);
    PrefabPart { asset: prop.assets().concat(), right_m, ahead_m, lift_m: prop.lift_m, yaw_deg, scale: prop.scale }
}

fn free_name(level: &Level) -> String {
    let mut names = (1..).map(|number| format!("Prefab {number}"));
    names.find(|name| level.prefabs.iter().all(|prefab| prefab.name != *name)).unwrap_or_default()
}

pub(super) fn can_unpack(document: &Document) -> bool {
    // Most levels have none, which spares a look through a large selection.
    !document.level().prefabs.is_empty() && selected(document).next().is_some()
}

/// Replaces each selected instance with props that no longer follow its prefab.
pub(super) fn unpack(document: &mut Document) {
    let mut instances = Vec::new();
    let mut props = Vec::new();
    for (instance, prefab) in selected(document) {
        instances.push(instance.id);
        for part in &prefab.parts {
            props.extend(prop_of(part, instance, document.world(), document.shown_tile));
        }
    }
    document.edit("Turn into single props", |edit| {
        for instance in instances {
            edit.level.objects.remove(instance);
        }
        edit.selection.clear();
        for prop in props {
            let id = edit.level.add(prop, edit.ids);
            edit.selection.insert(id);
        }
    });
}

fn prop_of(part: &PrefabPart, instance: &Object, world: &World, tile: Option<Id>) -> Option<Object> {
    let origin = Origin::of(world, instance)?;
    let mut prop = Object {
        scale: rounded(instance.scale * part.scale, 3),
        lift_m: rounded(instance.lift_m + part.lift_m * instance.scale, 2),
        properties: instance.properties.clone(),
        ..Object::prop(&part.asset, instance.place)
    };
    prop.clamp_to_ranges();
    prop.place = place_like(instance, &prop, origin.map_of(part), world, tile);
    let wanted_rad = origin.pose_of(part).heading_rad;
    let unturned_rad = placement::pose_in(world, &prop)?.heading_rad;
    prop.yaw_deg = placement::yaw_deg(wanted_rad - unturned_rad);
    Some(prop)
}

/// Deletes a prefab. If it has instances, they go too, once the user has agreed.
pub(super) fn delete(cx: &mut Context, prefab: &Prefab) {
    let id = prefab.id;
    let instances = instances(cx.level(), id);
    if instances.is_empty() {
        delete_with(&mut cx.document, id, &[]);
        return;
    }
    let text = format!("“{}” has {} in this level.", prefab.name, text::counted(instances.len(), "instance"));
    Question::new("Delete it, and its instances?", text)
        .answer("Delete", move |cx| delete_with(&mut cx.document, id, &instances))
        .ask(cx);
}

fn delete_with(document: &mut Document, prefab: Id, instances: &[Id]) {
    document.edit("Delete a prefab", |edit| {
        for &instance in instances {
            edit.level.objects.remove(instance);
        }
        edit.level.remove_part(&SharedPart::Prefab(prefab));
        edit.level.share(SharedPart::Prefab(prefab), None);
    });
}

/// A handle on each part of a lone selected instance.
pub(super) fn handles(document: &Document, handles: &mut Vec<Handle>) {
    if document.selection.len() != 1 {
        return;
    }
    let Some((instance, prefab)) = selected(document).next() else { return };
    if prefab.parts.len() > MOST_HANDLES {
        return;
    }
    let Some(origin) = Origin::of(document.world(), instance) else { return };
    for (index, part) in prefab.parts.iter().enumerate() {
        // One on the instance's own spot would leave nothing to drag the whole by.
        if part.right_m == 0.0 && part.ahead_m == 0.0 {
            continue;
        }
        let id = prefab.id;
        handles.push(Handle {
            position: origin.pose_of(part).position,
            label: "Move this part in every instance",
            colour: theme::SCATTER,
            drag: Rc::new(move |edit, target| move_part(edit.level, id, index, origin, target)),
        });
    }
}

fn move_part(level: &mut Level, prefab: Id, index: usize, origin: Origin, target: DVec2) {
    let (right_m, ahead_m) = origin.offset_to(target);
    change(level, prefab, |prefab| {
        let part = &mut prefab.parts[index];
        part.right_m = right_m;
        part.ahead_m = ahead_m;
    });
}
