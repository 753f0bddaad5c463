//! The run's cars on the map.

use chicane_core::Context;
use chicane_core::ui::theme;
use chicane_core::view::Overlay;
use lucide_icons::Icon;

const DOT_POINTS: f32 = 3.5;
const MODEL_M_PER_POINT: f64 = 0.5;

pub(super) fn show(cx: &Context, overlay: &mut Overlay<'_>) {
    let Some(recording) = cx.player.recording() else { return };
    let is_on_open_level = recording.venue().world.level.id == cx.level().id;
    if !is_on_open_level || cx.mode().has_tiles() || cx.player.peek_m.is_some() {
        return;
    }
    let racers = recording.game().racers(recording.venue());
    let Some((player, others)) = racers.split_first() else { return };
    // From close by in 3D, they are there as their models.
    let is_small = |position| overlay.view.is_map() || overlay.view.metres_per_point(position) > MODEL_M_PER_POINT;
    for racer in others.iter().filter(|racer| is_small(racer.pose.position)) {
        let team = recording.setup().teams.get(usize::from(racer.team));
        let colour = team.map_or(theme::TEXT, |(_, colour)| theme::colour(*colour));
        overlay.dot(racer.pose.position, DOT_POINTS, colour);
    }
    if is_small(player.pose.position) {
        overlay.badge(player.pose.position, Icon::CarFront, theme::STRONG);
    }
}
