//! A theme, palette, prefab or shared file that is named but not there.

use std::collections::BTreeMap;

use chicane_formats::{Id, IdSource, Kind, Level, Settings, SharedPart, Span};
use chicane_world::World;

use super::edits::Delete;
use super::{Problem, Remedy};

pub(super) fn check(world: &World) -> Vec<Problem> {
    themes(world).chain(palette(world)).chain(prefabs(world)).chain(shared_files(&world.level)).collect()
}

fn themes(world: &World) -> impl Iterator<Item = Problem> {
    let spans = world.objects.spans().filter_map(|object| match &object.kind {
        Kind::Span(Span { theme: Some(theme), .. }) => Some((theme, Some(object))),
        _ => None,
    });
    let uses = [(&world.level.settings.theme, None)].into_iter().chain(spans);
    uses.filter(|(id, _)| world.themes().all(|theme| theme.id != **id)).map(|(id, span)| {
        let problem = Problem::error("missing-theme", format!("There is no theme called \"{id}\""));
        match span {
            Some(span) => problem.about(span.id).at(world.pose_of(span).map(|pose| pose.position)),
            None => problem.mentioning(id),
        }
        .fix(UsualTheme { span: span.map(|span| span.id) })
    })
}

fn palette(world: &World) -> Option<Problem> {
    let id = &world.level.settings.terrain.palette;
    let known = world.level.palette.is_some() || world.catalog.palettes().iter().any(|palette| palette.id == *id);
    let problem = Problem::error("missing-palette", format!("There is no palette called \"{id}\""));
    (!known).then(|| problem.mentioning(id).fix(UsualPalette))
}

fn prefabs(world: &World) -> impl Iterator<Item = Problem> {
    let mut instances: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
    for object in world.level.objects.iter() {
        if let Kind::Prefab(instance) = &object.kind {
            instances.entry(instance.prefab).or_default().push(object.id);
        }
    }
    for prefab in &world.level.prefabs {
        instances.remove(&prefab.id);
    }
    instances.into_iter().map(|(prefab, instances)| {
        let pose = world.level.objects.get(instances[0]).and_then(|first| world.pose_of(first));
        let message = format!("There is no prefab with the id \"{prefab}\", so its instances show nothing");
        let problem = Problem::error("missing-prefab", message).about(instances[0]);
        problem.at(pose.map(|pose| pose.position)).fix(Delete(instances))
    })
}

fn shared_files(level: &Level) -> impl Iterator<Item = Problem> {
    level.shared.iter().filter(|shared| !level.has_part(&shared.part)).map(|shared| {
        let message = format!("The shared file {} is missing, or its path is in the wrong letter case", shared.path);
        Problem::error("missing-file", message).mentioning(&shared.path).fix(Unlink(shared.part.clone()))
    })
}

#[derive(Debug)]
struct Unlink(SharedPart);

impl Remedy for Unlink {
    fn label(&self) -> String {
        "Stop using this file".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.share(self.0.clone(), None);
    }
}

#[derive(Debug)]
struct UsualTheme {
    span: Option<Id>,
}

impl Remedy for UsualTheme {
    fn label(&self) -> String {
        if self.span.is_some() { "Use the level's theme" } else { "Use the default theme" }.into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        let Some(span) = self.span else {
            level.settings_mut().theme = Settings::default().theme;
            return;
        };
        if let Some(Kind::Span(span)) = level.objects.get_mut(span).map(|object| &mut object.kind) {
            span.theme = None;
        }
    }
}

#[derive(Debug)]
struct UsualPalette;

impl Remedy for UsualPalette {
    fn label(&self) -> String {
        "Use the default palette".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.settings_mut().terrain.palette = Settings::default().terrain.palette;
    }
}
