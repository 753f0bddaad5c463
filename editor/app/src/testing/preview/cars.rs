//! The run's cars on the map.

use chicane_core::Context;
use chicane_core::ui::theme;
use chicane_core::view::Overlay;
use lucide_icons::Icon;

const DOT_POINTS: f32 = 3.5;

pub(super) fn show(cx: &Context, overlay: &mut Overlay<'_>) {
    let Some(recording) = cx.player.recording() else { return };
    let is_on_open_level = recording.venue().world.level.id == cx.level().id;
    if !is_on_open_level || cx.mode().has_tiles() || cx.player.peek_m.is_some() {
        return;
    }
    let racers = recording.game().racers(recording.venue());
    let Some((player, others)) = racers.split_first() else { return };
    for racer in others {
        let team = recording.setup().teams.get(usize::from(racer.team));
        let colour = team.map_or(theme::TEXT, |(_, colour)| theme::colour(*colour));
        overlay.dot(racer.pose.position, DOT_POINTS, colour);
    }
    overlay.badge(player.pose.position, Icon::CarFront, theme::STRONG);
}
