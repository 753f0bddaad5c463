//! Medal times from the bot's lap.

use chicane_core::Context;
use chicane_core::ui::text::lap_time;
use chicane_pipeline::verdict::medals_for;

/// On the level as it now is.
pub(super) fn bot_lap_s(cx: &Context) -> Option<f64> {
    cx.derived.judge.current(cx.world())?.outcome.lap_s()
}

pub(super) fn set(cx: &mut Context) {
    let Some(lap_s) = bot_lap_s(cx) else { return };
    let medals = medals_for(lap_s);
    cx.document.edit("Set medals", |edit| edit.level.settings_mut().medals = medals);
    let [gold, silver, bronze] = [medals.gold_s, medals.silver_s, medals.bronze_s].map(lap_time);
    cx.notices.done(format!("Gold {gold}, silver {silver}, bronze {bronze}"));
}
