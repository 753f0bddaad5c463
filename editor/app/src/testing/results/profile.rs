//! The present player: their figures, bonuses, team and invites.

use chicane_core::context::Question;
use chicane_core::ui::{text, theme, widgets};
use chicane_core::{Context, Subject};
use chicane_formats::Colour;
use chicane_game::balloon::BONUSES;
use chicane_pipeline::results::{Profile, Store, Team};
use chicane_player::icon_of;
use egui::{Align, Button, Label, Layout, RichText, Ui};
use lucide_icons::Icon;

use super::Results;
use super::naming::{Naming, Purpose};

const NEW_TEAM_COLOUR: Colour = Colour([236, 72, 120]);

pub(super) fn show(results: &mut Results, ui: &mut Ui, cx: &mut Context) {
    let Some(profile) = results.standing().map(|standing| standing.profile.clone()) else { return };
    player(results, ui, &profile);
    ui.horizontal(|ui| bonuses(results, ui, cx, &profile));
    if !profile.givers.is_empty() {
        widgets::note(ui, &format!("With gifts from {}", profile.givers.join(", ")));
    }
    ui.separator();
    if let Some(team) = &profile.team {
        return own_team(results, ui, cx, team);
    }
    for team in &profile.invites {
        invite(results, ui, cx, team);
    }
    if widgets::button(ui, Icon::Plus, "Create a team…").clicked() {
        results.naming = Some(Naming::new(Purpose::CreateTeam, "", NEW_TEAM_COLOUR));
    }
}

fn player(results: &mut Results, ui: &mut Ui, profile: &Profile) {
    let buttons = [(Icon::Users, "Switch player"), (Icon::Pencil, "Rename the player")];
    let [switches, renames] = titled(ui, widgets::glyph(Icon::User), &profile.name, buttons);
    if switches {
        results.naming = Some(Naming::new(Purpose::SwitchPlayer, "", Colour::default()));
    } else if renames {
        results.naming = Some(Naming::new(Purpose::RenamePlayer, &profile.name, Colour::default()));
    }
    let runs = text::counted(profile.runs as usize, "run");
    let friends = text::counted(profile.friends as usize, "friend");
    widgets::note(ui, &format!("{runs} · {} won · {} lost · {friends}", profile.wins, profile.losses));
}

/// A name with two buttons, which are given from the right. Returns which were clicked.
fn titled(ui: &mut Ui, icon: RichText, name: &str, buttons: [(Icon, &str); 2]) -> [bool; 2] {
    let mut clicked = [false; 2];
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            clicked = buttons.map(|(icon, label)| widgets::icon_button(ui, icon, label).clicked());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(icon);
                ui.add(Label::new(RichText::new(name).font(theme::bold(theme::TEXT_SIZE))).truncate());
            });
        });
    });
    clicked
}

fn bonuses(results: &mut Results, ui: &mut Ui, cx: &mut Context, profile: &Profile) {
    for (index, bonus) in BONUSES.into_iter().enumerate() {
        let count = profile.bonuses[index];
        let is_armed = results.armed[index];
        let label = format!("Start the next flight with a {}", bonus.label().to_lowercase());
        let button = Button::selectable(is_armed && count > 0, (widgets::glyph(icon_of(bonus)), count.to_string()));
        let response = ui.add_enabled(count > 0, button).accessible_name(&label).on_hover_text(label);
        let how_to_earn = "A win or a personal best earns a bonus, and friends can give them.";
        if response.on_disabled_hover_text(how_to_earn).clicked() {
            results.armed[index] = !is_armed;
            cx.driver = results.driver();
        }
    }
}

fn flag_of(team: &Team) -> RichText {
    widgets::glyph(Icon::Flag).color(theme::colour(team.colour))
}

fn own_team(results: &mut Results, ui: &mut Ui, cx: &mut Context, team: &Team) {
    let buttons = [(Icon::LogOut, "Leave the team"), (Icon::Pencil, "Rename the team")];
    let [leaves, renames] = titled(ui, flag_of(team), &team.name, buttons);
    if leaves {
        ask_to_leave(results, cx, team);
    } else if renames {
        results.naming = Some(Naming::new(Purpose::RenameTeam, &team.name, team.colour));
    }
    widgets::note(ui, &team.members.join(", "));
}

fn ask_to_leave(results: &Results, cx: &mut Context, team: &Team) {
    let loss = if team.members.len() > 1 { "Only an invite brings you back." } else { "It ends with its last member." };
    let leave = results.address().then(|results, cx| results.write(cx, Store::leave_team));
    let question = Question::new(format!("Leave {}?", team.name), format!("{loss} This can't be undone."));
    question.answer("Leave", leave).ask(cx);
}

fn invite(results: &mut Results, ui: &mut Ui, cx: &Context, team: &Team) {
    let title = format!("{} invite you", team.name);
    let decline = format!("Decline {}", team.name);
    let accept = format!("Join {}", team.name);
    let [declines, accepts] = titled(ui, flag_of(team), &title, [(Icon::X, &decline), (Icon::Check, &accept)]);
    if declines || accepts {
        let id = team.id;
        results.write(cx, move |store, player| store.answer_invite(player, id, accepts));
    }
}
