//! One custom property with two values, as a git merge can leave.

use chicane_formats::details::{HiddenProperty, Owner};
use chicane_formats::{IdSource, Level, Properties, Property};
use chicane_world::World;

use super::{Problem, Remedy};

pub(super) fn check(world: &World) -> Vec<Problem> {
    world.level.hidden_properties().into_iter().map(|hidden| problem(world, hidden)).collect()
}

fn problem(world: &World, hidden: HiddenProperty) -> Problem {
    let object = hidden.owner.id().and_then(|id| world.level.objects.get(id));
    let whose = object.map_or("The level".to_owned(), |object| format!("A {}", object.kind.label().to_lowercase()));
    let (name, value) = (&hidden.name, spelt(&hidden.value));
    let message = format!("{whose} has the property \"{name}\" twice, so its earlier value, {value}, is not used");
    let problem = Problem::error("repeated-property", message);
    let mut problem = match object {
        Some(object) => problem.about(object.id).at(world.pose_of(object).map(|pose| pose.position)),
        None => problem.mentioning(name),
    };
    for keep in [Keep::Both, Keep::Earlier, Keep::Later] {
        problem = problem.fix(Choose { hidden: hidden.clone(), keep });
    }
    problem
}

fn spelt(value: &Property) -> String {
    match value {
        Property::Text(text) => format!("{text:?}"),
        Property::Number(number) => number.to_string(),
        Property::Flag(flag) => flag.to_string(),
        Property::Colour(colour) => (*colour).into(),
    }
}

#[derive(Clone, Copy, Debug)]
enum Keep {
    Both,
    Earlier,
    Later,
}

#[derive(Debug)]
struct Choose {
    hidden: HiddenProperty,
    keep: Keep,
}

impl Remedy for Choose {
    fn label(&self) -> String {
        match self.keep {
            Keep::Both => "Keep both, under two names",
            Keep::Earlier => "Keep the earlier value",
            Keep::Later => "Keep the later value",
        }
        .into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        if !level.remove_hidden_property(&self.hidden) {
            return;
        }
        let Some(properties) = properties_of(level, self.hidden.owner) else { return };
        let name = match self.keep {
            Keep::Both => free_name(&self.hidden.name, |name| properties.contains_key(name)),
            Keep::Earlier => self.hidden.name.clone(),
            Keep::Later => return,
        };
        properties.insert(name, self.hidden.value.clone());
    }
}

fn properties_of(level: &mut Level, owner: Owner) -> Option<&mut Properties> {
    match owner.id() {
        Some(id) => level.objects.get_mut(id).map(|object| &mut object.properties),
        None => Some(&mut level.properties),
    }
}

/// `wanted`, or else the first of `wanted-2`, `wanted-3` and so on that is not taken.
fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    name
}
