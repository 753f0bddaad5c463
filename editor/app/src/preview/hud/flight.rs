use chicane_game::Input;
use chicane_game::replay::Recording;
use egui::{Align2, Vec2, vec2};

use super::Hud;
use super::canvas::{ALARM, FAINT, INK};
use crate::ui::text::grouped;

pub(super) fn paint(hud: &mut Hud<'_>) {
    let (canvas, game) = (&hud.canvas, hud.recording.game());
    let score = grouped(game.score().unwrap_or_default().into());
    let to_beat = hud.rival.and_then(|rival| rival.score);
    let title = to_beat.map_or("SCORE".to_owned(), |score| format!("TO BEAT {}", grouped(score.into())));
    let plate = canvas.plate(Align2::LEFT_TOP, vec2(136.0, 56.0), Vec2::ZERO);
    canvas.text(canvas.at(plate.left_top(), 11.0, 14.0), Align2::LEFT_CENTER, title, 10.0, FAINT);
    canvas.figure(canvas.at(plate.left_top(), 11.0, 36.0), Align2::LEFT_CENTER, &score, 26.0, INK);
    if game.is_over() {
        canvas.banner("GAME OVER", &score, ALARM);
    }
}

/// Adds the pointer to the keys' input: its place over the picture, from 0 to 1, and whether its button is down.
pub fn with_pointer(mut input: Input, pointer: Option<(Vec2, bool)>, _recording: &Recording) -> Input {
    input.wipe = pointer.map(|(place, _)| [place.x, place.y].map(|share| (share * 255.0) as u8));
    input
}
