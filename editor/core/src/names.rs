//! What the editor calls things, in lists, choices and messages.

use std::path::Path;

use chicane_assets::{Catalog, Role};
use chicane_formats::{Id, Kind, LEVEL_ENDING, Object, Passage, Section, Span, Surface, details};
use chicane_world::World;
use lucide_icons::Icon;

use crate::document::Document;
use crate::ui::text;

/// Every surface, with its name.
pub const SURFACES: &[(Surface, &str)] =
    &[(Surface::Asphalt, "Asphalt"), (Surface::Dirt, "Dirt"), (Surface::Ice, "Ice"), (Surface::Boost, "Boost")];
/// Every way that a road can be built, with its name.
pub const PASSAGES: &[(Passage, &str)] =
    &[(Passage::Ground, "On the ground"), (Passage::Bridge, "Bridge"), (Passage::Tunnel, "Tunnel")];

/// The ids and names of the assets that have a role.
pub fn asset_options(catalog: &Catalog, role: Role) -> Vec<(String, String)> {
    let with_role = catalog.assets().iter().filter(|asset| asset.role == role);
    with_role.map(|asset| (asset.id.clone(), asset.name.clone())).collect()
}

/// The ids and names of the themes.
pub fn theme_options(world: &World) -> Vec<(String, String)> {
    let in_force = world.themes().filter(|&theme| std::ptr::eq(world.theme(&theme.id), theme));
    in_force.map(|theme| (theme.id.clone(), theme.name.clone())).collect()
}

/// What lists call an object: its own name, or else what it is.
pub fn name_of(world: &World, object: &Object) -> String {
    let asset_name = |id: &str| world.catalog.find(id).map_or(id.to_owned(), |asset| world.catalog[asset].name.clone());
    match &object.kind {
        _ if !object.name.is_empty() => object.name.clone(),
        Kind::Prop(prop) => asset_name(&prop.asset),
        Kind::Scatter(rule) if !rule.props.is_empty() => {
            let names: Vec<String> = rule.props.iter().map(|choice| asset_name(&choice.asset)).collect();
            names.join(", ")
        }
        Kind::Span(span) => describe_span(world, object.id, span),
        Kind::Prefab(instance) => {
            let prefab = world.level.prefabs.iter().find(|prefab| prefab.id == instance.prefab);
            prefab.map_or("Missing prefab".to_owned(), |prefab| prefab.name.clone())
        }
        kind => kind.label().to_owned(),
    }
}

/// What a span sets, in a few words.
fn describe_span(world: &World, id: Id, span: &Span) -> String {
    let switched = |on: bool, what: &str| if on { what.to_owned() } else { format!("No {}", what.to_lowercase()) };
    let parts = [
        span.passage.map(|passage| name_in(PASSAGES, passage)),
        span.theme.as_ref().map(|theme| world.theme(theme).name.clone()),
        world.level.detail(&details::SPAN_HOUR, id).map(text::time_of_day),
        world.level.detail(&details::SPAN_WEATHER, id).map(|weather| weather.label().to_owned()),
        span.surface.map(|surface| name_in(SURFACES, surface)),
        span.lanes.map(|lanes| text::counted(lanes as usize, "lane")),
        span.left_barrier.or(span.right_barrier).map(|on| switched(on, "Barrier")),
        span.kerbs.map(|on| switched(on, "Kerbs")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "Span".to_owned() } else { parts.join(", ") }
}

fn name_in<T: PartialEq>(names: &[(T, &str)], value: T) -> String {
    names.iter().find(|(named, _)| *named == value).map_or("", |(_, name)| name).to_owned()
}

/// A section's shape, in a word or two.
pub fn describe_section(section: &Section) -> (Icon, &'static str) {
    match (section.curve, section.hill_m) {
        (..0.0, 0.0) => (Icon::CornerUpLeft, "Left"),
        (..0.0, ..0.0) => (Icon::CornerUpLeft, "Left, down"),
        (..0.0, _) => (Icon::CornerUpLeft, "Left, up"),
        (0.0, 0.0) => (Icon::MoveUp, "Straight"),
        (0.0, ..0.0) => (Icon::TrendingDown, "Descent"),
        (0.0, _) => (Icon::TrendingUp, "Hill"),
        (_, 0.0) => (Icon::CornerUpRight, "Right"),
        (_, ..0.0) => (Icon::CornerUpRight, "Right, down"),
        _ => (Icon::CornerUpRight, "Right, up"),
    }
}

/// A name for the open level's files, without an ending.
pub fn file_stem(document: &Document) -> String {
    if let Some(path) = document.path() {
        return file_name(path).trim_end_matches(LEVEL_ENDING).to_owned();
    }
    slug(&document.title())
}

/// A name as part of a file's: `grand-prix` for `Grand Prix`.
pub fn slug(name: &str) -> String {
    Some(chicane_formats::paths::slug(name)).filter(|slug| !slug.is_empty()).unwrap_or("level".to_owned())
}

/// `Coast road` for `coast-road.level.ron`.
pub fn title_of(path: &Path, ending: &str) -> String {
    let words = file_name(path).trim_end_matches(ending).replace(['-', '_'], " ");
    let mut letters = words.chars();
    let Some(first) = letters.next() else { return String::new() };
    first.to_uppercase().chain(letters).collect()
}

/// The last part of a path, as text.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
