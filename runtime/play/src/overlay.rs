//! What holds a run: the pause menu, the result, and a note that is being typed.

use chicane_formats::replay::Note;
use chicane_game::replay::Recording;
use chicane_kit::note_field::NoteField;
use chicane_kit::{text, theme, widgets};
use chicane_player::{Player, blank_note};
use egui::{Align2, Painter, Rect, Response, Ui, vec2};

use crate::choice::Choice;
use crate::{PlayApp, list};

const MENU_WIDTH: f32 = 300.0;
const ROW_HEIGHT: f32 = 34.0;

pub(crate) enum Overlay {
    Menu { title: String, choices: &'static [Choice], chosen: usize },
    Note(Note, NoteField),
}

impl Overlay {
    pub fn pause() -> Self {
        Self::Menu { title: "Paused".into(), choices: Choice::PAUSED, chosen: 0 }
    }

    pub fn result(player: &Player) -> Self {
        let title = player.recording().map(outcome).unwrap_or_default();
        Self::Menu { title, choices: Choice::ENDED, chosen: 0 }
    }

    pub fn note(player: &Player) -> Option<Self> {
        let note = blank_note(player.recording()?)?;
        Some(Self::Note(note, NoteField::default()))
    }
}

fn outcome(run: &Recording) -> String {
    if let Some(score) = run.game().score() {
        return format!("You scored {}", text::grouped(score.into()));
    }
    let racers = run.game().racers(run.venue());
    let Some(player) = racers.first().filter(|player| player.finished) else {
        return "You didn't finish".to_owned();
    };
    if racers.len() > 1 {
        return format!("Place {} of {}", player.position, racers.len());
    }
    let time_s = player.laps.iter().map(|lap| lap.time_s).sum();
    format!("Finished in {}", text::lap_time(time_s))
}

pub(crate) fn show(app: &mut PlayApp, ui: &Ui, screen: Rect) {
    if app.loader.is_busy() {
        paint_loading(ui.painter(), screen);
    }
    match app.overlay.take() {
        Some(Overlay::Menu { title, choices, mut chosen }) => {
            let taken = menu(app, &title, choices, &mut chosen);
            app.overlay = Some(Overlay::Menu { title, choices, chosen });
            if let Some(choice) = taken {
                choice.take(app);
            }
        }
        Some(Overlay::Note(note, field)) => note_dialog(app, note, field),
        None => {}
    }
    if app.keeper.is_busy() {
        app.egui.request_repaint_after_secs(0.1);
    }
}

fn paint_loading(painter: &Painter, screen: Rect) {
    painter.rect_filled(screen, 0, theme::SCRIM);
    painter.text(screen.center(), Align2::CENTER_CENTER, "Loading…", theme::bold(theme::HEADING_SIZE), theme::TEXT);
}

fn note_dialog(app: &mut PlayApp, mut note: Note, mut field: NoteField) {
    let Some(is_kept) = field.show(&app.egui, "Pin a note", "Pin", &mut note.text) else {
        app.overlay = Some(Overlay::Note(note, field));
        return;
    };
    // Back to the pause menu, so that the car isn't away before the hands are back on the keys.
    app.overlay = Some(Overlay::pause());
    if is_kept {
        app.pin(note);
        app.save_replay();
    }
}

/// Returns the choice that was taken. Closing the menu resumes, where that is one.
fn menu(app: &PlayApp, title: &str, choices: &[Choice], chosen: &mut usize) -> Option<Choice> {
    let offered: Vec<Choice> = choices.iter().copied().filter(|choice| choice.is_offered(app)).collect();
    let is_entered = list::keys(&app.egui, chosen, offered.len());
    let mut taken = is_entered.then(|| offered[*chosen]);
    let is_closed = widgets::dialog(&app.egui, title, MENU_WIDTH, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, &choice) in offered.iter().enumerate() {
            if menu_row(ui, choice, index == *chosen).clicked() && taken.is_none() {
                taken = Some(choice);
            }
        }
    });
    if taken.is_none() && is_closed && offered.contains(&Choice::Resume) {
        return Some(Choice::Resume);
    }
    taken
}

fn menu_row(ui: &mut Ui, choice: Choice, is_chosen: bool) -> Response {
    let (label, key) = choice.words();
    let (rect, response) = list::row(ui, label, ROW_HEIGHT, is_chosen);
    let words = rect.shrink2(vec2(12.0, 0.0));
    let painter = ui.painter();
    painter.text(words.left_center(), Align2::LEFT_CENTER, label, theme::bold(14.0), theme::STRONG);
    painter.text(words.right_center(), Align2::RIGHT_CENTER, key, theme::regular(theme::TEXT_SIZE), theme::SUBDUED);
    response
}
