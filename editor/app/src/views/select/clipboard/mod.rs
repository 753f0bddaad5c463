//! Copy, paste and duplicate. The clipboard holds RON, so it works between windows.

mod needs;
mod put;
mod side_roads;

use chicane_core::document::{Document, Selection};
use chicane_core::view::placement;
use chicane_core::{Context, roads};
use chicane_formats::details::{DetailBundle, Owner};
use chicane_formats::io::{parse_ron, ron_options};
use chicane_formats::{Id, Object, Section, SplinePoint};
use chicane_world::maths::on_map;
use chicane_world::{Road, World};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use self::needs::Needs;
use self::side_roads::CopiedRoad;

const HEADING: &str = "// Chicane clipboard\n";

/// A copy of a selection.
#[derive(Serialize, Deserialize)]
struct Clip {
    sections: Vec<Section>,
    points: Vec<SplinePoint>,
    /// The side roads that were selected whole. Their points are not among `points`.
    #[serde(default)]
    side_roads: Vec<CopiedRoad>,
    /// The objects that stand wholly on those sections and side roads, and go where they go.
    on_sections: Vec<Object>,
    objects: Vec<Copied>,
    needs: Needs,
    /// Those of all the pieces, roads and objects above.
    #[serde(default)]
    details: DetailBundle,
}

/// An object, with its place in terms that hold in another level too.
#[derive(Serialize, Deserialize)]
struct Copied {
    object: Object,
    map: DVec2,
    /// Where it starts along its road, and its length.
    along_m: Option<(f64, f64)>,
    /// That road, if it is a side road.
    #[serde(default)]
    side_road: Option<Id>,
}

pub(super) fn copy(cx: &Context) {
    if let Ok(text) = ron_options().to_string(&Clip::of(&cx.document)) {
        cx.egui.copy_text(format!("{HEADING}{text}"));
    }
}

pub(super) fn paste(cx: &mut Context, text: &str) {
    let Ok(clip) = parse_ron::<Clip>(text) else {
        return cx.notices.warning("The clipboard holds nothing that was copied from a level.");
    };
    let pointer = cx.tools.ground_under_pointer().map(on_map);
    clip.put(cx, "Paste", pointer);
}

pub(super) fn duplicate(cx: &mut Context) {
    Clip::of(&cx.document).put(cx, "Duplicate", None);
}

impl Clip {
    fn of(document: &Document) -> Self {
        let world = document.world();
        let selection = &document.selection;
        let mut sections: Vec<Section> = Vec::new();
        let mut points: Vec<SplinePoint> = Vec::new();
        let mut side_roads: Vec<CopiedRoad> = Vec::new();
        for member in document.selected_roads() {
            let Some(plan) = world.level.road_by_id(member.id) else { continue };
            let as_built = plan.points().iter().map(|point| side_roads::as_built(member, point));
            let is_whole = selection.contains(&plan.id) || plan.piece_ids().all(|id| selection.contains(&id));
            if is_whole && member.role.is_some() {
                side_roads.push(CopiedRoad { id: plan.id, style: plan.style, points: as_built.collect() });
            } else {
                sections.extend(plan.sections().iter().filter(|section| selection.contains(&section.id)));
                points.extend(as_built.filter(|point| selection.contains(&point.id)));
            }
        }

        let mut carriers: Selection = side_roads.iter().flat_map(|road| &road.points).map(|point| point.id).collect();
        carriers.extend(sections.iter().map(|section| section.id));
        let rides_along = |object: &Object| {
            let Some(start) = object.place.anchor() else { return false };
            let end = object.kind.end().unwrap_or(start);
            carriers.contains(&start.piece) && carriers.contains(&end.piece)
        };
        let on_sections: Vec<Object> =
            world.level.objects.iter().filter(|object| rides_along(object)).cloned().collect();
        let loose = document.selected_objects().filter(|object| !rides_along(object));
        let objects: Vec<Copied> = loose.filter_map(|object| Copied::of(world, object)).collect();

        let mut every_object: Vec<&Object> = on_sections.iter().collect();
        every_object.extend(objects.iter().map(|copied| &copied.object));
        let needs = Needs::of(document, &every_object);

        let mut owners: Vec<Owner> = every_object.iter().map(|object| Owner::Object(object.id)).collect();
        owners.extend(sections.iter().map(|section| Owner::Piece(section.id)));
        owners.extend(points.iter().map(|point| Owner::Piece(point.id)));
        for road in &side_roads {
            owners.push(Owner::Road(road.id));
            owners.extend(road.points.iter().map(|point| Owner::Piece(point.id)));
        }
        let details = world.level.copy_details(owners);
        Self { sections, points, side_roads, on_sections, objects, needs, details }
    }
}

impl Copied {
    fn of(world: &World, object: &Object) -> Option<Self> {
        let pose = placement::pose_in(world, object)?;
        let road = roads::of_object(world, object);
        Some(Self {
            object: object.clone(),
            map: on_map(pose.position),
            along_m: start_and_length_m(road, object),
            side_road: roads::side_road(world, road.id()).map(|side| side.id),
        })
    }
}

fn start_and_length_m(road: &Road, object: &Object) -> Option<(f64, f64)> {
    if let Some(stretch) = road.stretch_of(object) {
        return Some((stretch.start_m, stretch.length_m));
    }
    let start_m = road.distance_of(object.place.anchor()?)?;
    Some((start_m, 0.0))
}
