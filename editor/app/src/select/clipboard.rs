//! Copy, paste and duplicate. The clipboard holds RON, so it works between windows.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use chicane_formats::io::{parse_ron, ron_options};
use chicane_formats::{
    Anchor, CustomAsset, Id, Kind, Level, Object, Place, Prefab, RoadPlan, Section, SharedPart, SplinePoint,
};
use chicane_world::maths::{box_around, on_map, rounded};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Editor;
use crate::document::{Document, Edit};
use crate::viewport::placement;

const HEADING: &str = "// Chicane clipboard\n";
/// How far a copy lands from its original when the pointer doesn't say where.
const STEP_ASIDE_M: f64 = 12.0;

#[derive(Serialize, Deserialize)]
struct Clip {
    sections: Vec<Section>,
    points: Vec<SplinePoint>,
    /// The objects that stand wholly on those sections, and go where they go.
    on_sections: Vec<Object>,
    objects: Vec<Copied>,
    needs: Needs,
}

/// The prefabs and own art that the copied objects name, which another level may lack. Paths are full ones.
#[derive(Serialize, Deserialize)]
struct Needs {
    prefabs: Vec<Arc<Prefab>>,
    assets: Vec<CustomAsset>,
}

impl Needs {
    fn of<'a>(document: &Document, objects: impl Iterator<Item = &'a Object> + Clone) -> Self {
        let level = document.level();
        let is_placed = |prefab: &&Arc<Prefab>| {
            objects.clone().any(|object| matches!(&object.kind, Kind::Prefab(instance) if instance.prefab == prefab.id))
        };
        let prefabs: Vec<Arc<Prefab>> = level.prefabs.iter().filter(is_placed).cloned().collect();
        let parts = prefabs.iter().flat_map(|prefab| &prefab.parts).map(|part| part.asset.as_str());
        let named: BTreeSet<&str> = parts.chain(objects.flat_map(|object| object.assets())).collect();
        let assets = level.assets.iter().filter(|asset| named.contains(asset.id.as_str()));
        let assets = rebased(assets.cloned().collect(), document.folder(), None);
        Self { prefabs, assets }
    }

    /// What the level has under the same id already is left as it is.
    fn supply(&self, level: &mut Level, folder: Option<&Path>) {
        for prefab in &self.prefabs {
            if !level.has_part(&SharedPart::Prefab(prefab.id)) {
                level.prefabs.push(prefab.clone());
            }
        }
        for asset in rebased(self.assets.clone(), None, folder) {
            if !level.has_part(&SharedPart::Asset(asset.id.clone())) {
                level.assets.push(asset);
            }
        }
    }
}

fn rebased(assets: Vec<CustomAsset>, from: Option<&Path>, to: Option<&Path>) -> Vec<CustomAsset> {
    let mut holder = Level { assets, ..Level::default() };
    holder.rebase_paths(from, to);
    holder.assets
}

/// An object, with its place in terms that hold in another level too.
#[derive(Serialize, Deserialize)]
struct Copied {
    object: Object,
    map: DVec2,
    /// Where it starts along the road, and its length.
    along_m: Option<(f64, f64)>,
}

pub(super) fn copy(editor: &mut Editor) {
    if let Ok(text) = ron_options().to_string(&Clip::of(&editor.document)) {
        editor.ctx.copy_text(format!("{HEADING}{text}"));
    }
}

pub fn paste(editor: &mut Editor, text: &str) {
    match parse_ron::<Clip>(text) {
        Ok(clip) => clip.put(editor, "Paste", editor.tools.ground_under_pointer().map(on_map)),
        Err(_) => editor.notices.warning("The clipboard holds nothing that was copied from a level."),
    }
}

pub(super) fn duplicate(editor: &mut Editor) {
    Clip::of(&editor.document).put(editor, "Duplicate", None);
}

impl Clip {
    fn of(document: &Document) -> Self {
        let (world, is_selected) = (document.world(), |id: Id| document.selection.contains(&id));
        let road = world.level.road();
        let sections: Vec<Section> =
            road.iter().flat_map(|road| road.sections()).filter(|section| is_selected(section.id)).copied().collect();
        let points =
            road.iter().flat_map(|road| road.points()).filter(|point| is_selected(point.id)).copied().collect();
        let rides_along = |object: &Object| {
            let ends = [object.place.anchor(), object.kind.end().or(object.place.anchor())];
            !sections.is_empty() && ends.iter().all(|end| end.is_some_and(|anchor| is_selected(anchor.piece)))
        };
        let on_sections: Vec<Object> =
            world.level.objects.iter().filter(|object| rides_along(object)).cloned().collect();
        let objects = document.selected_objects().filter(|object| !rides_along(object)).filter_map(|object| {
            let stretch = world.road.stretch_of(object).map(|stretch| (stretch.start_m, stretch.length_m));
            let along_m = stretch.or_else(|| Some((world.road.distance_of(object.place.anchor()?)?, 0.0)));
            Some(Copied { object: object.clone(), map: on_map(placement::pose_in(world, object)?.position), along_m })
        });
        let objects: Vec<Copied> = objects.collect();
        let needs = Needs::of(document, on_sections.iter().chain(objects.iter().map(|copied| &copied.object)));
        Self { sections, points, on_sections, objects, needs }
    }

    /// Adds its contents, centred on `pointer` if that is over a view, and selects them.
    fn put(self, editor: &mut Editor, label: &str, pointer: Option<DVec2>) {
        editor.cancel_gesture();
        let points = self.points.iter().map(|point| DVec2::new(point.x_m, point.z_m));
        let middle = box_around(points.chain(self.objects.iter().map(|copied| copied.map)));
        let middle = middle.map_or(DVec2::ZERO, |[low, high]| low.midpoint(high));
        let shift = pointer.map_or(DVec2::splat(STEP_ASIDE_M), |pointer| pointer - middle);
        let after = editor.document.selected_pieces().last().map(|last| last + 1);
        let tile = editor.document.shown_tile.filter(|_| !editor.is_driving_level());
        let folder = editor.document.folder().map(Path::to_owned);
        let fitted = editor.document.edit(label, |edit| {
            self.needs.supply(edit.level, folder.as_deref());
            edit.selection.clear();
            let pieces_fit = self.put_pieces(edit, after, shift);
            self.put_objects(edit, tile, pointer, shift) && pieces_fit
        });
        if fitted == Some(false) {
            editor.notices.warning("Some of that needs another kind of road or level than this one, and was left out.");
        }
    }

    fn put_pieces(&self, edit: &mut Edit<'_>, after: Option<usize>, shift: DVec2) -> bool {
        if self.sections.is_empty() && self.points.is_empty() {
            return true;
        }
        if edit.before.road.pieces().is_empty() {
            let id = edit.ids.fresh();
            let spline = RoadPlan::from_points(id, Vec::new(), false);
            edit.level.roads =
                vec![if self.points.is_empty() { RoadPlan::from_sections(id, Vec::new()) } else { spline }];
        }
        let old_ids = self.sections.iter().map(|section| section.id).chain(self.points.iter().map(|point| point.id));
        let ids: BTreeMap<Id, Id> = old_ids.map(|old| (old, edit.ids.fresh())).collect();
        let (road, at) = (&mut edit.level.roads[0], after.unwrap_or(edit.before.road.pieces().len()));
        if let Some(sections) = road.sections_mut().filter(|_| self.points.is_empty()) {
            sections.splice(at..at, self.sections.iter().map(|section| Section { id: ids[&section.id], ..*section }));
        } else if let Some(points) = road.points_mut().filter(|_| self.sections.is_empty()) {
            let moved = |point: &SplinePoint| SplinePoint {
                id: ids[&point.id],
                x_m: rounded(point.x_m + shift.x, 2),
                z_m: rounded(point.z_m + shift.y, 2),
                ..*point
            };
            points.splice(at..at, self.points.iter().map(moved));
        } else {
            return false;
        }
        edit.selection.extend(ids.values());
        for mut object in self.on_sections.iter().cloned() {
            let renamed =
                |anchor: Anchor| Anchor { piece: ids.get(&anchor.piece).copied().unwrap_or(anchor.piece), ..anchor };
            if let Place::Road { piece, along, offset } = object.place {
                object.place = Place::by_road(renamed(Anchor { piece, along }), offset);
            }
            object.kind.end_mut().into_iter().for_each(|end| *end = renamed(*end));
            edit.level.add(object, edit.ids);
        }
        true
    }

    fn put_objects(&self, edit: &mut Edit<'_>, tile: Option<Id>, pointer: Option<DVec2>, shift: DVec2) -> bool {
        let road = &edit.before.road;
        let first_m = self.objects.iter().filter_map(|copied| Some(copied.along_m?.0)).fold(f64::INFINITY, f64::min);
        let longest_m = self.objects.iter().filter_map(|copied| Some(copied.along_m?.1)).fold(STEP_ASIDE_M, f64::max);
        let ahead_m =
            pointer.and_then(|pointer| road.nearest(pointer)).map_or(longest_m, |near| near.distance_m - first_m);
        let placed = |copied: &Copied| -> Option<Object> {
            let (mut object, map) = (copied.object.clone(), (copied.map + shift).map(|metres| rounded(metres, 2)));
            let is_lone_prop = self.objects.len() == 1 && pointer.is_some() && object.kind.end().is_none();
            object.place = match (object.place, copied.along_m, tile) {
                (Place::Road { offset, .. }, Some((start_m, length_m)), None) if !road.is_empty() && !is_lone_prop => {
                    let anchor = |distance_m: f64| road.anchor_at(road.confine(distance_m + ahead_m));
                    if let Some(end) = object.kind.end_mut() {
                        *end = anchor(start_m + length_m)?;
                    }
                    Place::by_road(anchor(start_m)?, offset)
                }
                _ if object.kind.end().is_some() => return None,
                (Place::Free { .. }, _, None) => Place::Free { x_m: map.x, z_m: map.y },
                _ => placement::place_at(edit.before, tile, &object, map),
            };
            Some(object)
        };
        let objects: Vec<Object> = self.objects.iter().filter_map(placed).collect();
        let all_fit = objects.len() == self.objects.len();
        for object in objects {
            let id = edit.level.add(object, edit.ids);
            edit.selection.insert(id);
        }
        all_fit
    }
}
