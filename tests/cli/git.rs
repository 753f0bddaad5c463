//! Levels in a real git repository.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::{Id, IdSource, Level, Object, Place, TileCoord, details};
use chicane_world::road::edit::{insert_point, remove_pieces};
use chicane_world::{Road, World};

use crate::studio::{Ran, Studio};

const FILE: &str = "a.level.ron";

fn git(studio: &Studio, line: &str) -> Ran {
    let mut git = studio.command("git");
    git.env("GIT_CONFIG_GLOBAL", studio.path("none")).args([
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.invalid",
    ]);
    Ran::of(git.args(line.split_whitespace()))
}

fn repository() -> (Studio, Level) {
    let studio = Studio::with_level("race");
    studio.edit(FILE, |level| {
        for (index, piece) in level.roads[0].piece_ids().collect::<Vec<_>>().into_iter().enumerate() {
            let place = Place::Road { piece, along: 0.6, offset: 4.0 };
            level.objects.insert(Object { id: prop(index), ..Object::prop("oak", place) });
        }
    });
    git(&studio, "init -q -b base").with_status(0);
    studio.ok("git-setup");
    git(&studio, "add -A").with_status(0);
    git(&studio, "commit -qm base").with_status(0);
    let level = Level::load(&studio.path(FILE)).unwrap();
    (studio, level)
}

fn prop(index: usize) -> Id {
    format!("prop{index}").parse().unwrap()
}

/// What an edit is made to. Two edits clash only if they are to the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Point(usize),
    Prop(usize),
    Cell(usize),
    Laps,
}

/// `way` chooses what is done to it, and `side` gives each branch figures of its own.
fn apply(level: &mut Level, base: &Level, (target, way): (Target, u8), side: u8) {
    let (road, ids) = (Road::of_plan_in(level, &level.roads[0]), &mut IdSource::random());
    match target {
        Target::Point(index) => {
            let id = base.roads[0].points()[index].id;
            let piece = road.piece(id).unwrap();
            match way {
                0 => remove_pieces(level, &road, &BTreeSet::from([id])),
                1 => {
                    _ = insert_point(level, &road, piece.start_m + piece.length_m * (0.3 + 0.2 * f64::from(side)), ids)
                        .unwrap()
                }
                2 => _ = level.add(Object::prop("pine", Place::Road { piece: id, along: 0.8, offset: -4.0 }), ids),
                _ => {
                    level.roads[0].points_mut().unwrap().iter_mut().find(|point| point.id == id).unwrap().bank_deg =
                        11.0 + f64::from(side)
                }
            }
        }
        Target::Prop(index) if way == 0 => _ = level.objects.remove(prop(index)),
        Target::Prop(index) => level.objects.get_mut(prop(index)).unwrap().lift_m = 1.0 + f64::from(side),
        Target::Cell(index) => {
            Arc::make_mut(level.tiles.entry(TileCoord { x: 9, z: 9 }).or_default()).raise_cm[0][index] =
                7 + i16::from(side)
        }
        Target::Laps => level.settings_mut().race.laps = 7 + u32::from(side),
    }
}

/// Whether `merged` has what an edit gave `own`.
fn has(merged: &Level, own: &Level, base: &Level, (target, way): (Target, u8)) -> bool {
    let point =
        |level: &Level, id: Id| level.roads[0].points().iter().find(|point| point.id == id).map(|point| point.bank_deg);
    let cell = |level: &Level, index: usize| level.tiles[&TileCoord { x: 9, z: 9 }].raise_cm[0][index];
    match target {
        Target::Point(_) if way == 1 => {
            own.roads[0].piece_ids().all(|id| point(base, id).is_some() || point(merged, id).is_some())
        }
        Target::Point(_) if way == 2 => {
            let world = World::build(merged.clone(), Catalog::builtin());
            let mut added = own.objects.iter().filter(|object| !base.objects.contains(object.id));
            added.all(|object| merged.objects.get(object.id).is_some_and(|object| world.pose_of(object).is_some()))
        }
        Target::Point(index) => {
            point(merged, base.roads[0].points()[index].id) == point(own, base.roads[0].points()[index].id)
        }
        Target::Prop(index) => {
            merged.objects.get(prop(index)).map(|it| it.lift_m) == own.objects.get(prop(index)).map(|it| it.lift_m)
        }
        Target::Cell(index) => cell(merged, index) == cell(own, index),
        Target::Laps => merged.settings.race.laps == own.settings.race.laps,
    }
}

/// The level with every conflict settled for one side.
fn settled_for(side: &str, merged: &Level) -> Level {
    let mut level = merged.clone();
    for _ in merged.detail(&details::CONFLICTS, merged.id) {
        let world = World::build(level.clone(), Catalog::builtin());
        let problem = chicane_pipeline::checks::check_world(&world)
            .into_iter()
            .find(|problem| problem.code == "merge-conflict")
            .unwrap();
        problem.fixes.iter().find(|fix| fix.label().ends_with(side)).unwrap().apply(
            &mut level,
            &world,
            &mut IdSource::random(),
        );
    }
    level
}

#[test]
fn random_pairs_of_edits_merge_through_git_and_lose_nothing() {
    let (studio, base) = repository();
    let points = base.roads[0].points().len();
    let mut conflicts = 0;
    for seed in 0..std::env::var("CHICANE_MERGES").map_or(24, |count| count.parse().unwrap()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut targets: Vec<Target> =
            (0..points).flat_map(|index| [Target::Point(index), Target::Prop(index)]).collect();
        targets.extend([Target::Cell(0), Target::Cell(1), Target::Cell(2), Target::Laps]);
        random.shuffle(&mut targets);
        let overlaps = seed % 2 == 1;
        let edits = [0, if overlaps { 2 } else { 5 }]
            .map(|first| targets[first..first + 5].iter().map(|&target| (target, random.u8(0..4))).collect::<Vec<_>>());
        let sides = [0, 1].map(|side| {
            let mut level = base.clone();
            edits[usize::from(side)].iter().for_each(|&edit| apply(&mut level, &base, edit, side));
            git(&studio, &format!("checkout -qfB side{side} base")).with_status(0);
            level.save(&studio.path(FILE)).unwrap();
            git(&studio, "commit -qam edit").with_status(0);
            level
        });
        let [one, other] = [(0, 1), (1, 0)].map(|(ours, theirs)| {
            git(&studio, &format!("checkout -qfB merged side{ours}")).with_status(0);
            let ran = git(&studio, &format!("merge --no-edit side{theirs}"));
            let merged = Level::load(&studio.path(FILE)).unwrap();
            let has_conflicts = !merged.detail(&details::CONFLICTS, merged.id).is_empty();
            assert_eq!(ran.status != 0, has_conflicts, "seed {seed}: {ran:#?}");
            assert!(overlaps || !has_conflicts, "seed {seed}: {edits:?} {ran:#?}");
            conflicts += usize::from(has_conflicts);
            for (name, side) in [("ours", ours), ("theirs", theirs)] {
                let settled = settled_for(name, &merged);
                for &edit in &edits[side] {
                    assert!(has(&settled, &sides[side], &base, edit), "seed {seed} lost {edit:?} of {name}: {edits:?}");
                }
            }
            (!has_conflicts).then(|| merged.to_ron())
        });
        assert_eq!(one, other, "seed {seed}");
    }
    assert!(conflicts > 0);
}

#[test]
fn git_diff_speaks_of_trees_and_laps_and_setting_up_twice_changes_nothing() {
    let (studio, _) = repository();
    studio.ok("git-setup");
    assert_eq!(git(&studio, "status --porcelain").stdout, "");
    std::fs::copy(studio.path(FILE), studio.path("old.level.ron")).unwrap();
    studio.edit(FILE, |level| {
        level.objects.remove_where(|object| [prop(1), prop(2)].contains(&object.id));
        level.settings_mut().car.grip_mps2 = 25.0;
    });
    let told = git(&studio, "diff").with_status(0).stdout;
    for wanted in ["a.level.ron\n", "  2 trees removed", "grip 20 m/s² to 25 m/s²", "Standing lap -"] {
        assert!(told.contains(wanted), "{wanted} is not in {told}");
    }
    assert_eq!(
        studio.json("diff old.level.ron a.level.ron --no-lap -o map.png")["changes"][1]["places_m"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    let map = image::open(studio.path("map.png")).unwrap().into_rgb8();
    assert!(map.pixels().filter(|pixel| pixel[0] > 180 && pixel[1] < 70 && pixel[2] < 70).count() > 100);
    assert_eq!(studio.ok("diff a.level.ron a.level.ron").stdout, "No changes\n");
}

#[test]
fn a_side_that_cannot_be_read_leaves_ours_as_it_is() {
    let studio = Studio::with_level("race");
    let before = studio.bytes(FILE);
    studio.write("theirs", "(version: 1, nmae: 3)");
    studio.run("merge a.level.ron a.level.ron theirs").fails(1, "theirs can't be read");
    assert_eq!(studio.bytes(FILE), before);
}
