//! What holds a run: the pause menu, the result, and a note that is being typed.

use chicane_formats::replay::Note;
use chicane_game::replay::Recording;
use egui::{Align2, Rect, Ui, ViewportCommand, vec2};

use super::{PlayApp, list};
use crate::playtest::{NoteField, blank_note};
use crate::preview::{Session, Wheel};
use crate::ui::{text, theme, widgets};

const MENU_WIDTH: f32 = 300.0;
const ROW_HEIGHT: f32 = 34.0;

pub(super) enum Overlay {
    Menu { title: String, choices: &'static [Choice], chosen: usize },
    Note(Note, NoteField),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    Resume,
    Restart,
    Next,
    Watch,
    PinNote,
    SaveReplay,
    FullScreen,
    Levels,
    Quit,
}

impl Choice {
    const PAUSED: &[Self] = &[
        Self::Resume,
        Self::Restart,
        Self::Next,
        Self::PinNote,
        Self::SaveReplay,
        Self::FullScreen,
        Self::Levels,
        Self::Quit,
    ];
    const ENDED: &[Self] = &[Self::Next, Self::Restart, Self::Watch, Self::SaveReplay, Self::Levels, Self::Quit];

    /// Its label, and the key that does the same during play.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Resume => ("Resume", "Esc"),
            Self::Restart => ("Play again", ""),
            Self::Next => ("Next level", ""),
            Self::Watch => ("Watch the replay", ""),
            Self::PinNote => ("Pin a note", "T"),
            Self::SaveReplay => ("Save the replay", ""),
            Self::FullScreen => ("Full screen", "F11"),
            Self::Levels => ("Choose a level", ""),
            Self::Quit => ("Quit", ""),
        }
    }

    fn is_offered(self, app: &PlayApp) -> bool {
        match self {
            Self::Next => app.has_next(),
            Self::Levels => app.playlist.levels.len() > 1,
            _ => true,
        }
    }

    fn take(self, app: &mut PlayApp) {
        match self {
            Self::Resume => app.overlay = None,
            Self::Restart => app.restart(),
            Self::Next => app.load(app.level + 1),
            Self::Watch => {
                app.overlay = None;
                if let Some(session) = app.player.session_mut() {
                    session.wheel = Wheel::Spectator;
                    session.seek(0);
                }
            }
            Self::PinNote => app.overlay = Overlay::note(app),
            Self::SaveReplay => app.save_replay(),
            Self::FullScreen => app.toggle_full_screen(),
            Self::Levels => {
                app.in_menu = true;
                app.restart();
            }
            Self::Quit => app.ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }
}

impl Overlay {
    pub fn pause() -> Self {
        Self::Menu { title: "Paused".into(), choices: Choice::PAUSED, chosen: 0 }
    }

    pub fn result(app: &PlayApp) -> Self {
        let title = app.player.session().and_then(Session::recording).map(outcome).unwrap_or_default();
        Self::Menu { title, choices: Choice::ENDED, chosen: 0 }
    }

    pub fn note(app: &PlayApp) -> Option<Self> {
        Some(Self::Note(blank_note(app.player.session()?.recording()?)?, NoteField::default()))
    }
}

fn outcome(run: &Recording) -> String {
    let racers = run.game().racers(run.venue());
    match (run.game().score(), racers.first().filter(|player| player.finished)) {
        (Some(score), _) => format!("You scored {}", text::grouped(score.into())),
        (None, Some(player)) if racers.len() > 1 => format!("Place {} of {}", player.position, racers.len()),
        (None, Some(player)) => {
            format!("Finished in {}", text::lap_time(player.laps.iter().map(|lap| lap.time_s).sum()))
        }
        (None, None) => "You didn't finish".to_owned(),
    }
}

pub(super) fn show(ui: &Ui, screen: Rect, app: &mut PlayApp) {
    if app.loader.is_busy() {
        ui.painter().rect_filled(screen, 0, theme::SCRIM);
        ui.painter().text(
            screen.center(),
            Align2::CENTER_CENTER,
            "Loading…",
            theme::bold(theme::HEADING_SIZE),
            theme::TEXT,
        );
    }
    match app.overlay.take() {
        Some(Overlay::Menu { title, choices, mut chosen }) => {
            let taken = menu(app, &title, choices, &mut chosen);
            app.overlay = Some(Overlay::Menu { title, choices, chosen });
            taken.into_iter().for_each(|choice| choice.take(app));
        }
        Some(Overlay::Note(mut note, mut field)) => match field.show(&app.ctx, "Pin a note", "Pin", &mut note.text) {
            None => app.overlay = Some(Overlay::Note(note, field)),
            Some(is_kept) => {
                // Back to the pause menu, so that the car isn't away before the hands are back on the keys.
                app.overlay = Some(Overlay::pause());
                if is_kept {
                    app.player.session_mut().into_iter().for_each(|session| session.notes.push(note.clone()));
                    app.save_replay();
                }
            }
        },
        None => {}
    }
    if app.keeper.is_busy() {
        app.ctx.request_repaint_after_secs(0.1);
    }
}

fn menu(app: &PlayApp, title: &str, choices: &[Choice], chosen: &mut usize) -> Option<Choice> {
    let choices: Vec<Choice> = choices.iter().copied().filter(|choice| choice.is_offered(app)).collect();
    let mut taken = list::keys(&app.ctx, chosen, choices.len()).then(|| choices[*chosen]);
    let closed = widgets::dialog(&app.ctx, title, MENU_WIDTH, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, &choice) in choices.iter().enumerate() {
            let (label, key) = choice.words();
            let (rect, row) = list::row(ui, label, ROW_HEIGHT, index == *chosen);
            let words = rect.shrink2(vec2(12.0, 0.0));
            ui.painter().text(words.left_center(), Align2::LEFT_CENTER, label, theme::bold(14.0), theme::STRONG);
            ui.painter().text(
                words.right_center(),
                Align2::RIGHT_CENTER,
                key,
                theme::regular(theme::TEXT_SIZE),
                theme::SUBDUED,
            );
            taken = taken.or(row.clicked().then_some(choice));
        }
    });
    taken.or(choices.iter().copied().find(|&choice| closed && choice == Choice::Resume))
}
