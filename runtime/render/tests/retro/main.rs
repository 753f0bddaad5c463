//! The retro view: its projection, and its pictures. Set `CHICANE_PICTURES` to a folder to keep them.

mod forks;
mod pictures;
mod projection;

use chicane_formats::{IdSource, Level, Mode, RoadPlan, Section};

/// An arcade level of sections, each given as enter, hold, leave, curve and hill.
fn level_of(sections: &[[f64; 5]]) -> Level {
    let mut ids = IdSource::seeded(1);
    let sections = sections.iter().map(|&[enter, hold, leave, curve, hill_m]| {
        let [enter, hold, leave] = [enter, hold, leave].map(|length_m| length_m as u32);
        Section { id: ids.fresh(), enter, hold, leave, curve, hill_m, ..Section::default() }
    });
    let sections = sections.collect();
    Level { roads: vec![RoadPlan::from_sections(ids.fresh(), sections)], ..Level::new("Test", Mode::Arcade, &mut ids) }
}
