//! Copy, paste and duplicate. The clipboard holds RON, so it works between windows.

mod needs;
mod put;

use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::view::placement;
use chicane_formats::details::{DetailBundle, Owner};
use chicane_formats::io::{parse_ron, ron_options};
use chicane_formats::{Object, Section, SplinePoint};
use chicane_world::maths::on_map;
use chicane_world::{Road, World};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use self::needs::Needs;

const HEADING: &str = "// Chicane clipboard\n";

/// A copy of a selection.
#[derive(Serialize, Deserialize)]
struct Clip {
    sections: Vec<Section>,
    points: Vec<SplinePoint>,
    /// The objects that stand wholly on those sections, and go where they go.
    on_sections: Vec<Object>,
    objects: Vec<Copied>,
    needs: Needs,
    /// Those of all the pieces and objects above.
    #[serde(default)]
    details: DetailBundle,
}

/// An object, with its place in terms that hold in another level too.
#[derive(Serialize, Deserialize)]
struct Copied {
    object: Object,
    map: DVec2,
    /// Where it starts along the road, and its length.
    along_m: Option<(f64, f64)>,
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
        if let Some(road) = world.level.road() {
            sections.extend(road.sections().iter().filter(|section| selection.contains(&section.id)));
            points.extend(road.points().iter().filter(|point| selection.contains(&point.id)));
        }

        let rides_along = |object: &Object| {
            let Some(start) = object.place.anchor() else { return false };
            let end = object.kind.end().unwrap_or(start);
            !sections.is_empty() && selection.contains(&start.piece) && selection.contains(&end.piece)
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
        let details = world.level.copy_details(owners);
        Self { sections, points, on_sections, objects, needs, details }
    }
}

impl Copied {
    fn of(world: &World, object: &Object) -> Option<Self> {
        let pose = placement::pose_in(world, object)?;
        Some(Self {
            object: object.clone(),
            map: on_map(pose.position),
            along_m: start_and_length_m(&world.road, object),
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
