use chicane_formats::{IdSource, Level, Mode, Object, Place, RoadPlan, Section};
use chicane_pipeline::export::{Report, export_level};
use chicane_render::view3d::Census;

use crate::driver::User;

/// North over a hill and down again, and then a bend each way.
fn hill_and_bends() -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Hill", Mode::Arcade, &mut ids);
    let shapes = [(300, 0.0, 12.0), (300, 0.0, -12.0), (150, 4.0, 0.0), (150, -4.0, 0.0)];
    let sections =
        shapes.map(|(hold, curve, hill_m)| Section { id: ids.fresh(), hold, curve, hill_m, ..Section::default() });
    level.roads = vec![RoadPlan::from_sections(ids.fresh(), sections.into())];
    level.settings_mut().traffic.cars = 0;
    level
}

#[test]
fn the_statistics_pane_shows_the_levels_figures_and_follows_an_edit() {
    let mut user = User::with_pictures().editing(hill_and_bends());
    user.command("Pane: Statistics");
    user.settle();
    for figure in ["900 m", "12 m", "2: 1 left, 1 right", "most "] {
        assert!(user.sees(figure), "{figure}");
    }

    let triangles = |user: &User, distance_m| Census::of(user.editor().cx.world()).triangles_at(distance_m);
    let before = [0.0, 400.0].map(|distance_m| triangles(&user, distance_m));
    user.editor_mut().cx.document.edit("Plant", |edit| {
        for index in 0..37 {
            edit.add_selected(Object::prop("oak", Place::Free { x_m: 25.0, z_m: -60.0 - f64::from(index) }));
        }
    });
    user.settle();
    assert!(triangles(&user, 0.0) > before[0] + 37 && triangles(&user, 400.0) == before[1]);
    let written = export_level(user.editor().cx.world(), None, &user.file("hill.chpack")).unwrap();
    assert!(user.sees("37") && user.sees(&Report::size_text(written.bytes)));
    user.picture("statistics");
}
