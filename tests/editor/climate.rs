//! The hour, the weather, the sky and the trackside cameras.

use chicane_formats::{Colour, IdSource, Level, Mode, Weather, details};
use chicane_pipeline::templates;
use chicane_world::cameras::trackside;
use chicane_world::maths::on_map;
use egui::vec2;
use egui_kittest::kittest::Queryable;

use crate::driver::User;

pub fn starter() -> Level {
    templates::level(Mode::Race, "Ring", &mut IdSource::seeded(1))
}

#[test]
fn scrubbing_the_hour_is_one_step_and_each_weather_has_its_lap() {
    let mut user = User::new().editing(starter());
    user.click("Hour and weather section");
    user.click("Set the hour");
    let slider = user.harness.get_by_role(egui::Role::Slider).rect();
    user.drag_through(&[slider.center(), slider.center() + vec2(20.0, 0.0), slider.right_center() - vec2(8.0, 0.0)]);
    let hour = |user: &User| *user.level().detail(&details::HOUR, user.level().id);
    assert!(hour(&user).unwrap() > 22.0);
    user.choose("Weather", "Rain");
    user.settle();
    assert_eq!(*user.level().detail(&details::WEATHER, user.level().id), Weather::Rain);
    assert!(user.sees("Rain lap") && user.sees("Snow lap") && !user.sees("Can't finish"));
    user.undo();
    user.undo();
    assert_eq!(hour(&user), Some(14.5));
}

#[test]
fn a_trackside_camera_is_dragged_and_the_others_stay() {
    let mut user = User::new().editing(starter());
    user.command("Trackside cameras");
    let before = trackside(user.editor().cx.world());
    let from = user.on_map(on_map(before[2]));
    user.drag(from, from + vec2(30.0, 0.0));
    let after = trackside(user.editor().cx.world());
    assert!(user.on_map(on_map(after[2])).distance(from + vec2(30.0, 0.0)) < 1.0);
    assert!(after.len() == before.len() && after[3].distance(before[3]) < 0.05);
    user.command("Let the cameras place themselves");
    assert_eq!(trackside(user.editor().cx.world()), before);
}

#[test]
fn a_colour_can_be_typed_as_hex() {
    let mut user = User::new().editing(starter());
    user.click("Theme colours section");

    user.click("Sky");
    user.set("Hex", "1A2b3c");
    let world = user.editor().cx.world();
    assert_eq!(world.theme(&world.level.settings.theme).sky, Colour([0x1a, 0x2b, 0x3c]));
}
