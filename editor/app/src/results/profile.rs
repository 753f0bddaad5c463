//! The present player: their figures, bonuses, team and invites.

use chicane_formats::Colour;
use chicane_game::balloon::BONUSES;
use chicane_pipeline::results::{Profile, ResultsError, Store, Team};
use egui::{Align, Button, Key, Label, Layout, RichText, TextEdit, Ui};
use lucide_icons::Icon;

use super::{service, write};
use crate::Editor;
use crate::balloon::icon_of;
use crate::shell::question::Question;
use crate::ui::{rows, text, theme, widgets};

const NEW_TEAM_COLOUR: Colour = Colour([236, 72, 120]);

/// A name that is being typed.
pub(super) struct Naming {
    purpose: Purpose,
    name: String,
    colour: Colour,
    /// Why the last name wasn't taken.
    refusal: Option<String>,
    wants_focus: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    RenamePlayer,
    SwitchPlayer,
    CreateTeam,
    RenameTeam,
}

fn ask_name(editor: &mut Editor, purpose: Purpose, name: &str, colour: Colour) {
    editor.results.naming = Some(Naming { purpose, name: name.to_owned(), colour, refusal: None, wants_focus: true });
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(profile) = editor.results.standing().map(|standing| standing.profile.clone()) else { return };
    let [switch, rename] = titled(
        ui,
        widgets::glyph(Icon::User),
        &profile.name,
        [(Icon::Users, "Switch player"), (Icon::Pencil, "Rename the player")],
    );
    if switch || rename {
        let (purpose, name) =
            if switch { (Purpose::SwitchPlayer, "") } else { (Purpose::RenamePlayer, profile.name.as_str()) };
        ask_name(editor, purpose, name, Colour::default());
    }
    let Profile { runs, wins, losses, friends, .. } = profile;
    widgets::note(
        ui,
        &format!(
            "{} · {wins} won · {losses} lost · {}",
            text::counted(runs as usize, "run"),
            text::counted(friends as usize, "friend")
        ),
    );
    ui.horizontal(|ui| bonuses(ui, editor, &profile));
    if !profile.givers.is_empty() {
        widgets::note(ui, &format!("With gifts from {}", profile.givers.join(", ")));
    }
    ui.separator();
    match &profile.team {
        Some(team) => own_team(ui, editor, team),
        None => {
            profile.invites.iter().for_each(|team| invite(ui, editor, team));
            if widgets::button(ui, Icon::Plus, "Create a team…").clicked() {
                ask_name(editor, Purpose::CreateTeam, "", NEW_TEAM_COLOUR);
            }
        }
    }
}

/// A name with two buttons, which are given from the right. Returns which were clicked.
fn titled(ui: &mut Ui, icon: RichText, name: &str, buttons: [(Icon, &str); 2]) -> [bool; 2] {
    let row = |ui: &mut Ui| {
        let clicked = buttons.map(|(icon, label)| widgets::icon_button(ui, icon, label).clicked());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(icon);
            ui.add(Label::new(RichText::new(name).font(theme::bold(theme::TEXT_SIZE))).truncate());
        });
        clicked
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

fn bonuses(ui: &mut Ui, editor: &mut Editor, profile: &Profile) {
    for ((bonus, count), armed) in BONUSES.into_iter().zip(profile.bonuses).zip(&mut editor.results.armed) {
        let label = format!("Start the next flight with a {}", bonus.label().to_lowercase());
        let button = Button::selectable(*armed && count > 0, (widgets::glyph(icon_of(bonus)), count.to_string()));
        let response = ui.add_enabled(count > 0, button).accessible_name(&label).on_hover_text(label);
        *armed ^= response
            .on_disabled_hover_text("A win or a personal best earns a bonus, and friends can give them.")
            .clicked();
    }
}

fn flag_of(team: &Team) -> RichText {
    widgets::glyph(Icon::Flag).color(theme::colour(team.colour))
}

fn own_team(ui: &mut Ui, editor: &mut Editor, team: &Team) {
    let [leave, rename] =
        titled(ui, flag_of(team), &team.name, [(Icon::LogOut, "Leave the team"), (Icon::Pencil, "Rename the team")]);
    if leave {
        let loss =
            if team.members.len() > 1 { "Only an invite brings you back." } else { "It ends with its last member." };
        Question::new(format!("Leave {}?", team.name), format!("{loss} This can't be undone."))
            .answer("Leave", |editor| write(editor, Store::leave_team))
            .ask(editor);
    } else if rename {
        ask_name(editor, Purpose::RenameTeam, &team.name, team.colour);
    }
    widgets::note(ui, &team.members.join(", "));
}

fn invite(ui: &mut Ui, editor: &mut Editor, team: &Team) {
    let (decline, accept, id) = (format!("Decline {}", team.name), format!("Join {}", team.name), team.id);
    let [declines, accepts] =
        titled(ui, flag_of(team), &format!("{} invite you", team.name), [(Icon::X, &decline), (Icon::Check, &accept)]);
    if declines || accepts {
        write(editor, move |store, player| store.answer_invite(player, id, accepts));
    }
}

pub(super) fn name_dialog(editor: &mut Editor) {
    let Some(mut naming) = editor.results.naming.take() else { return };
    let (title, verb) = match naming.purpose {
        Purpose::RenamePlayer => ("Rename the player", "Rename"),
        Purpose::SwitchPlayer => ("Switch player", "Switch"),
        Purpose::CreateTeam => ("Create a team", "Create"),
        Purpose::RenameTeam => ("Rename the team", "Rename"),
    };
    let (mut confirmed, mut cancelled) = (false, false);
    let closed = widgets::form(&editor.ctx, title, 340.0, |ui| {
        let field = TextEdit::singleline(&mut naming.name).desired_width(f32::INFINITY);
        let field = rows::row(ui, "Name", "", |ui| ui.add(field).accessible_name("New name"));
        confirmed = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut naming.wants_focus) {
            field.request_focus();
        }
        match naming.purpose {
            Purpose::SwitchPlayer => widgets::note(ui, "A name that isn't known yet makes a new profile."),
            Purpose::RenamePlayer => {}
            _ => drop(rows::colours(ui, "Colour", "Of the team's cars.", std::slice::from_mut(&mut naming.colour))),
        }
        naming.refusal.iter().for_each(|refusal| drop(ui.colored_label(theme::ERROR, refusal)));
        widgets::dialog_buttons(ui, |ui| {
            confirmed |= widgets::primary_button(ui, verb).clicked();
            cancelled = ui.button("Cancel").clicked();
        });
    });
    if confirmed {
        submit(editor, naming);
    } else if !closed && !cancelled {
        editor.results.naming = Some(naming);
    }
}

/// A name that is refused brings the dialog back, with the reason.
fn submit(editor: &mut Editor, naming: Naming) {
    let Some(player) = editor.results.standing().map(|standing| standing.profile.id) else { return };
    let (purpose, name, colour) = (naming.purpose, naming.name.clone(), naming.colour);
    let work = move |store: &Store| -> Result<Profile, ResultsError> {
        let mut player = player;
        match purpose {
            Purpose::RenamePlayer => store.rename_player(player, &name)?,
            Purpose::CreateTeam => store.create_team(player, &name, colour).map(drop)?,
            Purpose::RenameTeam => store.restyle_team(player, &name, colour)?,
            Purpose::SwitchPlayer => {
                player = store.player_named(&name)?;
                store.choose_profile(player)?;
            }
        }
        store.profile(player)
    };
    service(editor).ask(work, move |editor, done| {
        let state = &mut editor.results;
        match (done, &mut state.standing) {
            (Ok(profile), Some(Ok(standing))) => standing.profile = profile,
            (Ok(_), _) => {}
            (Err(error), _) => {
                state.naming = Some(Naming { refusal: Some(error.to_string()), wants_focus: true, ..naming })
            }
        }
        state.refresh();
    });
}
