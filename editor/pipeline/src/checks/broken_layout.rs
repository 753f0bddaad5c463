//! A layout that names a road which is gone, or whose roads make no lap.

use chicane_formats::network::Layout;
use chicane_formats::{IdSource, Level};
use chicane_world::World;

use super::{Problem, Remedy};

pub(super) fn check(world: &World) -> Vec<Problem> {
    let problems = world.level.layouts().iter().filter_map(|layout| {
        let (name, message) = (&layout.name, fault(world, layout)?);
        let problem = Problem::error("broken-layout", message).mentioning(name);
        Some(problem.fix(KeepWhatWorks(name.clone())).fix(DeleteLayout(name.clone())))
    });
    problems.collect()
}

fn fault(world: &World, layout: &Layout) -> Option<String> {
    let level = &world.level;
    if let Some(road) = layout.via.iter().chain(&layout.open).find(|road| level.road_by_id(**road).is_none()) {
        return Some(format!("The layout {:?} has the road \"{road}\", which is gone", layout.name));
    }
    let refusal = world.network().way_of_layout(level, layout).err()?.to_string();
    Some(refusal.replacen("the", "The", 1))
}

#[derive(Debug)]
struct KeepWhatWorks(String);

impl Remedy for KeepWhatWorks {
    fn label(&self) -> String {
        "Take out what it can't use".into()
    }

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        let (network, mut layouts) = (world.network().built(), level.layouts().to_vec());
        let Some(layout) = layouts.iter_mut().find(|layout| layout.name == self.0) else { return };
        layout.open.retain(|road| level.road_by_id(*road).is_some());
        for road in std::mem::take(&mut layout.via) {
            layout.via.push(road);
            if network.way_via(&layout.via).is_none() {
                layout.via.pop();
            }
        }
        if network.way_of_layout(level, layout).is_err() {
            layout.start = None;
        }
        level.set_layouts(layouts);
    }
}

#[derive(Debug)]
struct DeleteLayout(String);

impl Remedy for DeleteLayout {
    fn label(&self) -> String {
        "Delete the layout".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        let mut layouts = level.layouts().to_vec();
        layouts.retain(|layout| layout.name != self.0);
        level.set_layouts(layouts);
    }
}
