//! Adds what a clip holds to the open level.

use std::collections::BTreeMap;
use std::path::Path;

use chicane_core::document::Edit;
use chicane_core::document::road_edits::ensure_road;
use chicane_core::ui::rows;
use chicane_core::view::placement;
use chicane_core::{Context, roads};
use chicane_formats::{Anchor, Id, Object, Place, RoadPlan, Section};
use chicane_world::maths::{box_around, rounded};
use chicane_world::scenery::Stance;
use chicane_world::{Road, World};
use glam::DVec2;

use super::{Clip, Copied, side_roads};

/// How far a copy lands from its original when the pointer doesn't say where.
const STEP_ASIDE_M: f64 = 12.0;

/// The id of each copied piece, road or object, by that of its original.
pub(super) type NewIds = BTreeMap<Id, Id>;

/// Where a clip's contents go.
struct Landing {
    /// The place under the pointer, if that is over a view.
    pointer: Option<DVec2>,
    /// From where things were on the map to where they go.
    shift: DVec2,
    /// The first road with a piece that is selected, and the index of the piece after the last such.
    after: Option<(Id, usize)>,
    /// The balloon tile on show.
    tile: Option<Id>,
}

impl Clip {
    /// Adds its contents, centred on `pointer` if that is over a view, and selects them.
    pub(super) fn put(self, cx: &mut Context, label: &str, pointer: Option<DVec2>) {
        cx.cancel_gesture();
        let landing = Landing {
            pointer,
            shift: pointer.map_or(DVec2::splat(STEP_ASIDE_M), |pointer| pointer - self.middle()),
            after: cx.document.selected_roads().find_map(|member| {
                let last = cx.document.selected_pieces_of(&member.road).pop_last()?;
                // Nothing can come after the junction that a side road ends at.
                let most = member.road.pieces().len() - usize::from(member.joins.is_some());
                Some((member.id, most.min(last + 1)))
            }),
            tile: if cx.mode().has_tiles() { cx.document.shown_tile } else { None },
        };
        let folder = cx.document.folder().map(Path::to_owned);
        let outcome = cx.document.edit(label, |edit| {
            self.needs.supply(edit.level, folder.as_deref());
            edit.selection.clear();
            let mut copy_ids = NewIds::new();
            let pieces_fit = self.put_pieces(edit, &landing, &mut copy_ids);
            let roads_fit = self.put_side_roads(edit, &landing, &mut copy_ids);
            self.put_riders(edit, &mut copy_ids);
            let objects_fit = self.put_objects(edit, &landing, &mut copy_ids);
            let details = edit.level.paste_details(&self.details, &copy_ids);
            self.keep_under_pointer(edit, &landing, &copy_ids);
            let mut all_joined = true;
            for copy in self.side_roads.iter().filter_map(|original| copy_ids.get(&original.id)) {
                all_joined &= side_roads::rejoin(edit, *copy, &copy_ids);
            }
            (pieces_fit && roads_fit && objects_fit, all_joined, details)
        });
        let Some((all_fit, all_joined, details)) = outcome else { return };
        if let Err(invalid) = details {
            cx.notices.warning(format!("Names and other details were left out: {invalid}."));
        }
        if !all_joined {
            cx.notices.warning("A side road has no road near one of its ends. Drag that end onto a road to join it.");
        }
        if !all_fit {
            cx.notices.warning("Some of that needs another kind of road or level than this one, and was left out.");
        }
    }

    fn middle(&self) -> DVec2 {
        let points = self.points.iter().chain(self.side_roads.iter().flat_map(|road| &road.points));
        let points = points.map(|point| DVec2::new(point.x_m, point.z_m));
        let objects = self.objects.iter().map(|copied| copied.map);
        box_around(points.chain(objects)).map_or(DVec2::ZERO, |[low, high]| low.midpoint(high))
    }

    /// Returns false if the level's road is of the other form.
    fn put_pieces(&self, edit: &mut Edit<'_>, landing: &Landing, copy_ids: &mut NewIds) -> bool {
        if self.sections.is_empty() && self.points.is_empty() {
            return true;
        }
        let piece_count = edit.before.road.pieces().len();
        ensure_road(edit, |id| self.empty_road(id));
        let section_ids = self.sections.iter().map(|section| section.id);
        let point_ids = self.points.iter().map(|point| point.id);
        let new_ids: NewIds = section_ids.chain(point_ids).map(|old| (old, edit.ids.fresh())).collect();

        let (road, at) = landing.after.unwrap_or((edit.level.roads[0].id, piece_count));
        let Some(road) = edit.level.road_by_id_mut(road) else { return false };
        if self.points.is_empty()
            && let Some(sections) = road.sections_mut()
        {
            let copies = self.sections.iter().map(|section| Section { id: new_ids[&section.id], ..*section });
            sections.splice(at..at, copies);
        } else if self.sections.is_empty()
            && let Some(points) = road.points_mut()
        {
            let copies = self.points.iter().map(|point| side_roads::shifted(point, new_ids[&point.id], landing.shift));
            points.splice(at..at, copies);
        } else {
            return false;
        }
        edit.selection.extend(new_ids.values());
        copy_ids.extend(new_ids);
        true
    }

    /// Returns false if the level has no main road for them to be side roads of.
    fn put_side_roads(&self, edit: &mut Edit<'_>, landing: &Landing, copy_ids: &mut NewIds) -> bool {
        if !edit.level.mode.has_road() || edit.level.roads.is_empty() {
            return self.side_roads.is_empty();
        }
        for original in &self.side_roads {
            side_roads::put(edit, original, landing.shift, copy_ids);
        }
        true
    }

    /// Adds what stood on the pieces that have been put.
    fn put_riders(&self, edit: &mut Edit<'_>, copy_ids: &mut NewIds) {
        for object in &self.on_sections {
            if object.place.anchor().is_some_and(|anchor| copy_ids.contains_key(&anchor.piece)) {
                let id = edit.level.add(on_copied_pieces(object, copy_ids), edit.ids);
                copy_ids.insert(object.id, id);
            }
        }
    }

    /// A road of the form that its pieces need.
    fn empty_road(&self, id: Id) -> RoadPlan {
        if self.points.is_empty() {
            RoadPlan::from_sections(id, Vec::new())
        } else {
            RoadPlan::from_points(id, Vec::new(), false)
        }
    }

    /// Returns false if any had to be left out.
    fn put_objects(&self, edit: &mut Edit<'_>, landing: &Landing, copy_ids: &mut NewIds) -> bool {
        let world = edit.before;
        let own_road = |side_road: Option<Id>| side_road.map_or(&*world.road, |id| roads::with_id(world, id));
        // What came from one road goes to the one under the pointer. From several, each keeps to its own.
        let anchored = self.objects.iter().filter(|copied| copied.along_m.is_some());
        let one_road = rows::shared(anchored.map(|copied| copied.side_road)).map(|side_road| {
            let aimed_at = landing.pointer.and_then(|pointer| roads::nearest(world, pointer));
            aimed_at.map_or(own_road(side_road), |(road, _)| road)
        });
        let ahead_m = self.slide_m(one_road.unwrap_or(&world.road), landing.pointer);
        let is_aimed = self.objects.len() == 1 && landing.pointer.is_some();
        let mut all_fit = true;
        for copied in &self.objects {
            let road = one_road.unwrap_or(own_road(copied.side_road));
            if let Some(object) = copied.placed(world, road, landing, ahead_m, is_aimed) {
                let id = edit.level.add(object, edit.ids);
                edit.selection.insert(id);
                copy_ids.insert(copied.object.id, id);
            } else {
                all_fit = false;
            }
        }
        all_fit
    }

    /// A lone prop was put down as its original stands, and that may be gone, or in another level.
    fn keep_under_pointer(&self, edit: &mut Edit<'_>, landing: &Landing, copy_ids: &NewIds) {
        if let ([copied], Some(_)) = (&self.objects[..], landing.pointer)
            && let Some(&copy) = copy_ids.get(&copied.object.id)
        {
            let stances = [Stance::of(&edit.before.level, copied.object.id), Stance::of(edit.level, copy)];
            if let Some(object) = edit.level.objects.get_mut(copy) {
                placement::keep_middle(edit.before, object, stances);
            }
        }
    }

    /// How far anchored objects go along the road: until the first is at the pointer, or clear of their originals.
    fn slide_m(&self, road: &Road, pointer: Option<DVec2>) -> f64 {
        let mut first_m = f64::INFINITY;
        let mut longest_m = STEP_ASIDE_M;
        for (start_m, length_m) in self.objects.iter().filter_map(|copied| copied.along_m) {
            first_m = first_m.min(start_m);
            longest_m = longest_m.max(length_m);
        }
        match pointer.and_then(|pointer| road.nearest(pointer)) {
            Some(near) => near.distance_m - first_m,
            None => longest_m,
        }
    }
}

/// A copy of an object, anchored to the copies of its pieces.
fn on_copied_pieces(original: &Object, new_ids: &NewIds) -> Object {
    let on_copy = |anchor: Anchor| match new_ids.get(&anchor.piece) {
        Some(&piece) => Anchor { piece, ..anchor },
        None => anchor,
    };
    let mut object = original.clone();
    if let Place::Road { piece, along, offset } = object.place {
        object.place = Place::by_road(on_copy(Anchor { piece, along }), offset);
    }
    if let Some(end) = object.kind.end_mut() {
        *end = on_copy(*end);
    }
    object
}

impl Copied {
    /// The object in its new place, or `None` for a stretch that has no road to lie on.
    ///
    /// One that `is_aimed` alone goes right under the pointer, rather than keeping its offset from the road.
    fn placed(&self, world: &World, road: &Road, landing: &Landing, ahead_m: f64, is_aimed: bool) -> Option<Object> {
        let mut object = self.object.clone();
        let is_stretch = object.kind.end().is_some();
        let has_road = landing.tile.is_none() && !road.is_empty();
        if has_road
            && (is_stretch || !is_aimed)
            && let Place::Road { offset, .. } = object.place
            && let Some((start_m, length_m)) = self.along_m
        {
            let slid = |distance_m: f64| road.anchor_at(road.confine(distance_m + ahead_m));
            if let Some(end) = object.kind.end_mut() {
                *end = slid(start_m + length_m)?;
            }
            object.place = Place::by_road(slid(start_m)?, offset);
            return Some(object);
        }
        if is_stretch {
            return None;
        }
        let map = (self.map + landing.shift).map(|metres| rounded(metres, 2));
        object.place = match object.place {
            Place::Free { .. } if landing.tile.is_none() => Place::Free { x_m: map.x, z_m: map.y },
            _ => placement::place_at(world, landing.tile, &object, map),
        };
        Some(object)
    }
}
