//! Dressing a circuit.

use std::path::Path;
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::details::Owner;
use chicane_formats::{IdSource, Kind, Level, Mode};
use chicane_game::Venue;
use chicane_pipeline::checks::{check_venue, check_world};
use chicane_pipeline::dress::{DressError, Dressed, Style, dress};
use chicane_pipeline::templates;
use chicane_pipeline::verdict::verdict;
use chicane_world::fit::{ImportOptions, import_file};
use chicane_world::maths::{forward, on_map};
use chicane_world::road::edit::insert_point;
use chicane_world::{Cancel, World};

fn dressed(level: &Level, style: Style) -> Dressed {
    dress(level, &Catalog::builtin(), style, &Cancel::default()).unwrap()
}

fn world_of(level: &Level) -> Arc<World> {
    World::build(level.clone(), Catalog::builtin())
}

fn starter() -> Level {
    templates::level(Mode::Race, "Starter", &mut IdSource::seeded(1))
}

/// Nothing that dressing made stands on a road, or has its middle within another prop.
fn assert_nothing_is_in_the_way(world: &World) {
    let props: Vec<_> = world.scenery.props().collect();
    for prop in props.iter().filter(|prop| world.level.is_dressing(prop.source)) {
        let asset = &world.catalog[prop.asset];
        let (_, near) = world.network().nearest(prop.map).unwrap();
        assert!(near.offset.abs() > 1.0 || asset.id == "footbridge", "{} is on the road at {}", asset.id, prop.map);
        let (low, high) = asset.model().unwrap().bounds();
        let (half_m, ahead) =
            (on_map((high - low).as_dvec3()) * f64::from(prop.scale) / 2.0, forward(prop.heading_rad.into()));
        for other in props.iter().filter(|other| other.source != prop.source) {
            let away = other.map - prop.map;
            assert!(
                away.dot(ahead.perp()).abs() > half_m.x || away.dot(ahead).abs() > half_m.y,
                "{} at {}",
                asset.id,
                prop.map
            );
        }
    }
}

/// Returns the share by which the ace's lap is slower for it.
fn assert_sound(bare: &Level, dressed: &Dressed) -> f64 {
    let venues = [bare, &dressed.level].map(|level| Venue::for_race(world_of(level)));
    let problems = [check_world(&venues[1].world), check_venue(&venues[1], &Cancel::default())].concat();
    assert!(
        problems.is_empty(),
        "{}: {:?}",
        bare.name,
        problems.iter().map(|problem| &problem.message).collect::<Vec<_>>()
    );
    assert_nothing_is_in_the_way(&venues[1].world);
    let [before, after] = venues.map(|venue| verdict(&venue, &Cancel::default()).unwrap());
    assert_eq!(after.incidents, [], "{}", bare.name);
    after.outcome.lap_s().unwrap() / before.outcome.lap_s().unwrap() - 1.0
}

#[test]
fn every_style_gives_a_sound_level_that_saves_and_opens() {
    let level = starter();
    for style in Style::ALL {
        let dressed = dressed(&level, style);
        assert!(assert_sound(&level, &dressed) < 0.01, "{style:?}");
        assert!(Level::from_ron(&dressed.level.to_ron()).unwrap() == dressed.level);
    }
}

#[test]
fn dressing_again_replaces_its_own_work_and_leaves_the_designers() {
    let first = dressed(&starter(), Style::Permanent).level;
    let reopened = Level::from_ron(&first.to_ron()).unwrap();
    assert!(dressed(&reopened, Style::Permanent).level == first);

    let mut edited = first.clone();
    let named = |name: &str| first.objects.ids_where(|object| object.name == name)[0];
    let (trap, tree) = (
        named("Run-off"),
        first.objects.ids_where(|object| first.is_dressing(object.id) && matches!(object.kind, Kind::Prop(_)))[0],
    );
    (0..2).for_each(|side| edited.change_roadside(Owner::Object(trap), side, |roadside| roadside.sand_m = Some(5.0)));
    edited.objects.get_mut(tree).unwrap().scale = 0.5;
    // Objects that only follow an edit of their road are not the designer's for that.
    let road = world_of(&edited).road.clone();
    for share in [0.7, 0.3] {
        let road_now = world_of(&edited).road.clone();
        insert_point(&mut edited, &road_now, road.length_m() * share, &mut IdSource::seeded((share * 100.0) as u64))
            .unwrap();
    }

    let again = dressed(&edited, Style::Permanent);
    assert_eq!(again.replaced, first.objects.len() - starter().objects.len() - 2);
    for kept in [trap, tree] {
        assert_eq!(again.level.objects.get(kept), edited.objects.get(kept));
    }
    let traps = |level: &Level| level.objects.ids_where(|object| object.name == "Run-off").len();
    assert!(traps(&again.level) <= traps(&first), "no second trap is laid over the designer's");
}

#[test]
fn a_link_that_only_a_layout_takes_gets_run_off_and_the_default_layout_stays() {
    let level = Level::from_ron(include_str!("../../../../samples/heron-park.level.ron")).unwrap();
    let link = level.layouts().iter().find(|layout| layout.name == "Club").unwrap().via[0];
    let level = dressed(&level, Style::Permanent).level;
    assert_eq!(level.chosen_layout().unwrap().name, "Grand Prix");
    let world = world_of(&level);
    let link = world.network().built().road(link).unwrap();
    assert!(world.objects.spans().any(|span| span.name == "Run-off" && link.stretch_of(span).is_some()));
}

#[test]
fn a_level_with_no_road_is_refused() {
    for mode in Mode::ALL {
        let level = Level::new("Empty", mode, &mut IdSource::seeded(1));
        assert_eq!(
            dress(&level, &Catalog::builtin(), Style::Permanent, &Cancel::default()).err(),
            Some(DressError::NoRoad)
        );
    }
}

#[test]
#[ignore = "reads the circuits in CHICANE_REFERENCE"]
fn each_reference_circuit_is_dressed_safely_and_costs_the_ace_no_time() {
    let folder = Path::new(&std::env::var_os("CHICANE_REFERENCE").unwrap()).join("circuits/tracks");
    let mut circuits = 0;
    for file in std::fs::read_dir(folder).unwrap() {
        let bare = import_file(&file.unwrap().path(), &ImportOptions::default()).unwrap().level;
        let dressed = dressed(&bare, Style::Permanent);
        let slower = assert_sound(&bare, &dressed);
        let (short, turns) = (dressed.short_turns().len(), dressed.run_offs.len());
        println!("{}: {:+.3}%, {short} of {turns} turns short of run-off", bare.name, slower * 100.0);
        assert!(slower <= 0.002 && short * 5 <= turns, "{}: {slower}, {dressed}", bare.name);
        circuits += 1;
    }
    assert_eq!(circuits, 8);
}
