//! Groups of props that are placed many times. Changing a part of any instance changes them all.

use std::sync::Arc;

use chicane_formats::{Id, Kind, Level, Object, Place, Prefab, PrefabInstance, PrefabPart, SharedPart, Tunable};
use chicane_world::maths::{at_height, on_map, rounded};
use chicane_world::{Pose, World};
use glam::DVec2;

use crate::Editor;
use crate::document::{Edit, Selection};
use crate::shell::question::Question;
use crate::ui::{text, theme};
use crate::viewport::outline::beside;
use crate::viewport::{Handle, placement};

/// Past this many parts, handles would only be clutter.
const MOST_HANDLES: usize = 200;

/// Where an instance stands, which its parts are measured from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pose: Pose,
    scale: f64,
}

impl Origin {
    pub fn of(world: &World, instance: &Object) -> Option<Self> {
        Some(Self { pose: placement::pose_in(world, instance)?, scale: instance.scale })
    }

    pub fn map_of(self, part: &PrefabPart) -> DVec2 {
        on_map(beside(self.pose, part.right_m * self.scale, part.ahead_m * self.scale))
    }

    /// The metres to the right and ahead that put a part at `map`.
    fn offset_to(self, map: DVec2) -> (f64, f64) {
        placement::offset_from(self.pose, self.scale, map)
    }
}

pub(super) fn instance_of(prefab: Id) -> Object {
    Object { kind: Kind::Prefab(PrefabInstance { prefab }), ..Object::default() }
}

pub(super) fn find(level: &Level, id: Id) -> Option<&Arc<Prefab>> {
    level.prefabs.iter().find(|prefab| prefab.id == id)
}

pub(super) fn change(level: &mut Level, id: Id, change: impl FnOnce(&mut Prefab)) {
    level.prefabs.iter_mut().find(|prefab| prefab.id == id).map(Arc::make_mut).map(change);
}

pub(super) fn instances(level: &Level, prefab: Id) -> Vec<Id> {
    level.objects.ids_where(|object| matches!(&object.kind, Kind::Prefab(instance) if instance.prefab == prefab))
}

/// The selected instances, each with its prefab.
pub(super) fn selected(editor: &Editor) -> impl Iterator<Item = (&Object, &Arc<Prefab>)> {
    editor.document.selected_objects().filter_map(|object| match &object.kind {
        Kind::Prefab(instance) => Some((object, find(editor.level(), instance.prefab)?)),
        _ => None,
    })
}

pub(super) fn can_make(editor: &Editor) -> bool {
    editor.document.selected_objects().any(|object| matches!(object.kind, Kind::Prop(_)))
}

/// Replaces the selected props with an instance of a new prefab, which leaves each where it was.
pub(super) fn make(editor: &mut Editor) {
    let (world, tile) = (editor.world().clone(), editor.document.shown_tile);
    let props = editor.document.selected_objects().filter(|object| matches!(object.kind, Kind::Prop(_)));
    let props: Vec<(Object, Pose)> =
        props.filter_map(|prop| Some((prop.clone(), placement::pose(&editor.document, prop)?))).collect();
    if props.is_empty() {
        return;
    }
    let middle = props.iter().map(|(_, pose)| on_map(pose.position)).sum::<DVec2>() / props.len() as f64;
    let made = editor.document.edit("Make a prefab", |edit| {
        let id = edit.ids.fresh();
        let mut instance = instance_of(id);
        instance.place = place_like(&props[0].0, &instance, middle, &world, tile);
        instance.properties = props.iter().flat_map(|(prop, _)| prop.properties.clone()).collect();
        let origin = Origin::of(&world, &instance)?;
        let parts = props.iter().map(|(prop, pose)| part_of(prop, *pose, origin)).collect();
        edit.level.prefabs.push(Arc::new(Prefab { id, name: free_name(edit.level), parts }));
        props.iter().for_each(|(prop, _)| drop(edit.level.objects.remove(prop.id)));
        edit.add_selected(instance);
        Some(id)
    });
    editor.assets.chosen_prefab = made.flatten();
    crate::shell::dock::reveal(editor, super::pane::PANE.id);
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

/// Replaces each selected instance with props that no longer follow its prefab.
pub(super) fn unpack(editor: &mut Editor) {
    let (world, tile) = (editor.world().clone(), editor.document.shown_tile);
    let instances: Vec<Id> = selected(editor).map(|(instance, _)| instance.id).collect();
    let props = selected(editor)
        .flat_map(|(instance, prefab)| prefab.parts.iter().filter_map(|part| prop_of(part, instance, &world, tile)));
    let props: Vec<Object> = props.collect();
    editor.document.edit("Turn into single props", |edit| {
        instances.into_iter().for_each(|instance| drop(edit.level.objects.remove(instance)));
        *edit.selection = props.into_iter().map(|prop| edit.level.add(prop, edit.ids)).collect::<Selection>();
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
    let unturned_rad = placement::pose_in(world, &prop)?.heading_rad;
    Some(Object {
        yaw_deg: placement::yaw_deg(origin.pose.heading_rad + part.yaw_deg.to_radians() - unturned_rad),
        ..prop
    })
}

/// Deletes a prefab. If it has instances, they go too, once the user has agreed.
pub(super) fn delete(editor: &mut Editor, prefab: &Prefab) {
    let (id, instances) = (prefab.id, instances(editor.level(), prefab.id));
    let text = format!("“{}” has {} in this level.", prefab.name, text::counted(instances.len(), "instance"));
    let is_unused = instances.is_empty();
    let delete = move |editor: &mut Editor| {
        editor.document.edit("Delete a prefab", |edit| {
            instances.into_iter().for_each(|instance| drop(edit.level.objects.remove(instance)));
            edit.level.remove_part(&SharedPart::Prefab(id));
            edit.level.share(SharedPart::Prefab(id), None);
        });
    };
    if is_unused {
        return delete(editor);
    }
    Question::new("Delete it, and its instances?", text).answer("Delete", delete).ask(editor);
}

/// A handle on each part of a lone selected instance.
pub(super) fn handles(editor: &Editor, handles: &mut Vec<Handle>) {
    let Some((instance, prefab)) = selected(editor).next().filter(|_| editor.document.selection.len() == 1) else {
        return;
    };
    let Some(origin) = Origin::of(editor.world(), instance).filter(|_| prefab.parts.len() <= MOST_HANDLES) else {
        return;
    };
    // One on the instance's own spot would leave nothing to drag the whole by.
    let movable = prefab.parts.iter().enumerate().filter(|(_, part)| (part.right_m, part.ahead_m) != (0.0, 0.0));
    handles.extend(movable.map(|(index, part)| {
        let id = prefab.id;
        let drag = move |edit: &mut Edit<'_>, target: DVec2| {
            change(edit.level, id, |prefab| {
                (prefab.parts[index].right_m, prefab.parts[index].ahead_m) = origin.offset_to(target)
            });
        };
        let position = at_height(origin.map_of(part), origin.pose.position.y);
        Handle { position, label: "Move this part in every instance", colour: theme::SCATTER, drag: Box::new(drag) }
    }));
}
