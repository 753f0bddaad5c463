//! The dialog that asks for a player's or a team's name.

use chicane_core::Context;
use chicane_core::ui::{rows, theme, widgets};
use chicane_formats::Colour;
use chicane_pipeline::results::{PlayerId, Profile, ResultsError, Store};
use egui::{Key, TextEdit, Ui};

use super::Results;

const DIALOG_WIDTH: f32 = 340.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    RenamePlayer,
    SwitchPlayer,
    CreateTeam,
    RenameTeam,
}

/// A name that is being typed.
#[derive(Clone)]
pub(super) struct Naming {
    purpose: Purpose,
    name: String,
    colour: Colour,
    /// Why the last name wasn't taken.
    refusal: Option<String>,
    wants_focus: bool,
}

impl Naming {
    pub fn new(purpose: Purpose, name: &str, colour: Colour) -> Self {
        Self { purpose, name: name.to_owned(), colour, refusal: None, wants_focus: true }
    }

    /// Returns whether Enter was pressed in the name's field.
    fn fields(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY);
        let field = rows::row(ui, "Name", "", |ui| ui.add(field).accessible_name("New name"));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        match self.purpose {
            Purpose::RenamePlayer => {}
            Purpose::SwitchPlayer => widgets::note(ui, "A name that isn't known yet makes a new profile."),
            Purpose::CreateTeam | Purpose::RenameTeam => {
                rows::colours(ui, "Colour", "Of the team's cars.", std::slice::from_mut(&mut self.colour));
            }
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(theme::ERROR, refusal);
        }
        is_entered
    }

    /// Does what the name was asked for. Returns the profile of whoever is the player then.
    fn carry_out(&self, store: &Store, mut player: PlayerId) -> Result<Profile, ResultsError> {
        match self.purpose {
            Purpose::RenamePlayer => store.rename_player(player, &self.name)?,
            Purpose::SwitchPlayer => {
                player = store.player_named(&self.name)?;
                store.choose_profile(player)?;
            }
            Purpose::CreateTeam => {
                store.create_team(player, &self.name, self.colour)?;
            }
            Purpose::RenameTeam => store.restyle_team(player, &self.name, self.colour)?,
        }
        store.profile(player)
    }
}

pub(super) fn dialog(results: &mut Results, cx: &Context) {
    let Some(mut naming) = results.naming.take() else { return };
    let (title, verb) = match naming.purpose {
        Purpose::RenamePlayer => ("Rename the player", "Rename"),
        Purpose::SwitchPlayer => ("Switch player", "Switch"),
        Purpose::CreateTeam => ("Create a team", "Create"),
        Purpose::RenameTeam => ("Rename the team", "Rename"),
    };
    let mut is_confirmed = false;
    let mut is_cancelled = false;
    let is_closed = widgets::form(&cx.egui, title, DIALOG_WIDTH, |ui| {
        is_confirmed = naming.fields(ui);
        widgets::dialog_buttons(ui, |ui| {
            is_confirmed |= widgets::primary_button(ui, verb).clicked();
            is_cancelled = ui.button("Cancel").clicked();
        });
    });
    if is_confirmed {
        submit(results, cx, naming);
    } else if !is_closed && !is_cancelled {
        results.naming = Some(naming);
    }
}

/// A name that is refused brings the dialog back, with the reason.
fn submit(results: &mut Results, cx: &Context, naming: Naming) {
    let Some(player) = results.player() else { return };
    let submitted = naming.clone();
    results.service(cx).ask(
        move |store| submitted.carry_out(store, player),
        move |results, _, done| {
            match done {
                Ok(profile) => {
                    if let Some(Ok(standing)) = &mut results.standing {
                        standing.profile = profile;
                    }
                }
                Err(error) => {
                    results.naming = Some(Naming { refusal: Some(error.to_string()), wants_focus: true, ..naming });
                }
            }
            results.refresh();
        },
    );
}
