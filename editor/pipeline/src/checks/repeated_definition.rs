//! Two themes, assets, prefabs or swatches with one id, or two files for one shared part. Only one of them is used.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane_formats::{IdSource, Level, SharedPart};
use chicane_world::World;

use super::{Problem, Remedy};

/// A list of a level's whose entries are found by id.
#[derive(Clone, Copy, Debug)]
enum List {
    Themes,
    Assets,
    Prefabs,
    Swatches,
    SharedFiles,
}

pub(super) fn check(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    for list in [List::Themes, List::Assets, List::Prefabs, List::Swatches, List::SharedFiles] {
        let mut seen = BTreeSet::new();
        let repeated: BTreeSet<String> =
            list.ids(&world.level).into_iter().filter(|id| !seen.insert(id.clone())).collect();
        for id in repeated {
            let problem = Problem::warning("repeated-definition", list.message(&id)).mentioning(&id);
            let keep = |end| KeepOne { list, id: id.clone(), end };
            let (used, unused) =
                if let List::Assets = list { (End::Last, End::First) } else { (End::First, End::Last) };
            problems.push(problem.fix(keep(used)).fix(keep(unused)));
        }
    }
    problems
}

impl List {
    fn ids(self, level: &Level) -> Vec<String> {
        match self {
            Self::Themes => level.themes.iter().map(|theme| theme.id.clone()).collect(),
            Self::Assets => level.assets.iter().map(|asset| asset.id.clone()).collect(),
            Self::Prefabs => level.prefabs.iter().map(|prefab| prefab.id.to_string()).collect(),
            Self::Swatches => {
                let swatches = level.palette.iter().flat_map(|palette| &palette.swatches);
                swatches.map(|swatch| swatch.id.0.to_string()).collect()
            }
            Self::SharedFiles => level.shared.iter().map(|shared| part_name(&shared.part)).collect(),
        }
    }

    fn message(self, id: &str) -> String {
        match self {
            Self::Themes => format!("Two themes have the id \"{id}\", and only the first is used"),
            Self::Assets => format!("Two assets have the id \"{id}\", and only one is used"),
            Self::Prefabs => format!("Two prefabs have the id \"{id}\", and only the first is used"),
            Self::Swatches => format!("Two swatches have the id {id}, and only one is used"),
            Self::SharedFiles => format!("Two shared files hold {id}: the first is read, and saving writes over both"),
        }
    }

    fn remove(self, level: &mut Level, index: usize) {
        match self {
            Self::Themes => _ = level.themes.remove(index),
            Self::Assets => _ = level.assets.remove(index),
            Self::Prefabs => _ = level.prefabs.remove(index),
            Self::Swatches => {
                if let Some(palette) = &mut level.palette {
                    Arc::make_mut(palette).swatches.remove(index);
                }
            }
            Self::SharedFiles => _ = level.shared.remove(index),
        }
    }
}

fn part_name(part: &SharedPart) -> String {
    match part {
        SharedPart::Palette => "the palette".to_owned(),
        SharedPart::Asset(id) => format!("the asset \"{id}\""),
        SharedPart::Prefab(id) => format!("the prefab \"{id}\""),
    }
}

#[derive(Clone, Copy, Debug)]
enum End {
    First,
    Last,
}

#[derive(Debug)]
struct KeepOne {
    list: List,
    id: String,
    end: End,
}

impl Remedy for KeepOne {
    fn label(&self) -> String {
        match self.end {
            End::First => "Keep only the first".into(),
            End::Last => "Keep only the last".into(),
        }
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        let ids = self.list.ids(level);
        let indices: Vec<usize> = (0..ids.len()).filter(|&index| ids[index] == self.id).collect();
        let kept = match self.end {
            End::First => indices.first(),
            End::Last => indices.last(),
        };
        // From the back, so that each index still holds when its turn comes.
        for index in indices.iter().rev().filter(|&index| Some(index) != kept) {
            self.list.remove(level, *index);
        }
    }
}
