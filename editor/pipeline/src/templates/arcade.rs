//! A short coast road with a hill and some bends.

use chicane_formats::{IdSource, Level, Object, Place, RoadPlan, Scatter, Section, Side};
use chicane_world::road::presets::Preset;

use super::scatter;

/// Each section's length a phase, curve and hill.
const SECTIONS: [(u32, f64, f64); 8] = [
    (60, 0.0, 0.0),
    (60, 3.0, 6.0),
    (60, 0.0, 22.0),
    (55, -4.0, -10.0),
    (40, 0.0, -8.0),
    (45, 4.0, 6.0),
    (45, -3.0, 8.0),
    (70, 2.0, -12.0),
];
/// As dense as 200 cars are on a full-length road.
const TRAFFIC_CARS: u32 = 40;

pub(super) fn fill(level: &mut Level, ids: &mut IdSource) {
    let section = |&(phase, curve, hill_m)| Section {
        id: ids.fresh(),
        enter: phase,
        hold: phase,
        leave: phase,
        curve,
        hill_m,
        ..Section::default()
    };
    let mut sections: Vec<Section> = SECTIONS.iter().map(section).collect();
    sections.extend(Preset::BackToStartHeight.sections(&sections, ids));
    for object in scenery(&sections) {
        level.add(object, ids);
    }
    level.roads = vec![RoadPlan::from_sections(ids.fresh(), sections)];
    level.settings_mut().traffic.cars = TRAFFIC_CARS;
}

fn scenery(sections: &[Section]) -> Vec<Object> {
    let stretch = |first: usize, last: usize| [sections[first].id, sections[last].id];
    let last = sections.len() - 1;
    let prop = |asset, index: usize, along, offset| {
        Object::prop(asset, Place::Road { piece: sections[index].id, along, offset })
    };
    let band =
        |spacing_m, near_offset, far_offset| Scatter { spacing_m, near_offset, far_offset, ..Scatter::default() };
    let signs = |side| Scatter { side, jitter: 0.0, ..band(22.0, 1.15, 1.15) };
    vec![
        prop("billboard-chicane", 0, 0.55, -1.2),
        prop("billboard-surf", 0, 0.85, 1.2),
        prop("lighthouse", 2, 0.95, 2.2),
        prop("billboard-diner", 4, 0.6, -1.2),
        prop("beach-hut", last, 0.4, 1.6),
        scatter("Palms", stretch(0, 1), &[("palm", 2.0), ("palm-tall", 1.0)], band(16.0, 1.5, 2.2)),
        scatter("Woods", stretch(2, 5), &[("oak", 2.0), ("cypress", 1.0), ("birch", 1.0)], band(12.0, 1.6, 4.5)),
        scatter("Shore", stretch(6, last), &[("palm", 3.0), ("boulder", 1.0)], band(15.0, 1.5, 3.5)),
        scatter(
            "Shrubs",
            stretch(0, last),
            &[("bush", 2.0), ("bush-flowering", 2.0), ("rock", 1.0)],
            band(14.0, 1.3, 5.0),
        ),
        scatter("Left bend signs", stretch(3, 3), &[("sign-left", 1.0)], signs(Side::Right)),
        scatter("Right bend signs", stretch(5, 5), &[("sign-right", 1.0)], signs(Side::Left)),
    ]
}
