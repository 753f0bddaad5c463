//! The things that can be done with each row of a list.

use chicane_core::Context;
use chicane_core::ui::widgets;
use chicane_formats::io::write_atomically;
use chicane_game::balloon::BONUSES;
use chicane_pipeline::results::{List, PlayerId, ResultsError, Row, RunId, Store, TeamId};
use egui::{Button, Popup, Response, Ui};
use lucide_icons::Icon;

use super::Results;

pub(super) fn show(results: &mut Results, ui: &mut Ui, cx: &Context, list: List, row: &Row) {
    match list {
        List::Runs => for_run(results, ui, cx, row),
        _ if row.is_own => {}
        List::Teams => for_team(results, ui, row),
        List::Invites => for_player_without_team(results, ui, cx, row),
        List::Players => for_player(results, ui, cx, row),
    }
}

fn toggle(ui: &mut Ui, icon: Icon, label: String, is_on: bool) -> Response {
    widgets::icon_toggle(ui, icon, &label, is_on).on_hover_text(label)
}

fn for_run(results: &mut Results, ui: &mut Ui, cx: &Context, row: &Row) {
    if row.has_replay && toggle(ui, Icon::Play, format!("Watch the run of {}", row.name), false).clicked() {
        watch(results, cx, RunId(row.id));
    }
}

fn for_team(results: &mut Results, ui: &mut Ui, row: &Row) {
    let team = TeamId(row.id);
    let is_chosen = results.opponents == Some(team);
    if toggle(ui, Icon::Swords, format!("Race against {}", row.name), is_chosen).clicked() {
        results.opponents = if is_chosen { None } else { Some(team) };
        results.refresh();
    }
}

fn for_player_without_team(results: &mut Results, ui: &mut Ui, cx: &Context, row: &Row) {
    let other = PlayerId(row.id);
    if row.is_invited {
        ui.weak("Invited");
    } else if toggle(ui, Icon::UserPlus, format!("Invite {}", row.name), false).clicked() {
        results.write(cx, move |store, player| store.invite(player, other));
    }
}

fn for_player(results: &mut Results, ui: &mut Ui, cx: &Context, row: &Row) {
    let other = PlayerId(row.id);
    if toggle(ui, Icon::Heart, format!("Friends with {}", row.name), row.is_friend).clicked() {
        let befriends = !row.is_friend;
        results.write(cx, move |store, player| store.set_friends(player, other, befriends));
    }
    if row.is_friend {
        let button = toggle(ui, Icon::Gift, format!("Give {} a bonus", row.name), false);
        Popup::menu(&button).show(|ui| gift_menu(results, ui, cx, other));
    }
}

fn gift_menu(results: &mut Results, ui: &mut Ui, cx: &Context, friend: PlayerId) {
    for (bonus, count) in BONUSES.into_iter().zip(results.bonuses_held()) {
        let label = format!("Give a {}", bonus.label().to_lowercase());
        let button = Button::new(&label).right_text(format!("{count} left"));
        if ui.add_enabled(count > 0, button).accessible_name(&label).clicked() {
            results.write(cx, move |store, player| store.give(player, friend, bonus));
        }
    }
}

/// Opens a run's replay, by way of a file that the next such replay replaces.
fn watch(results: &mut Results, cx: &Context, run: RunId) {
    let file = cx.home.join("watched-run.chreplay");
    let write_replay = move |store: &Store| {
        let Some(bytes) = store.replay(run)? else {
            return Err(ResultsError::Refused("That run's replay is no longer kept.".into()));
        };
        write_atomically(&file, &bytes).map_err(|error| ResultsError::Refused(error.to_string()))?;
        Ok(file.clone())
    };
    results.service(cx).ask(write_replay, |_, cx, written| match written {
        Ok(file) => cx.open_file(file),
        Err(error) => cx.notices.error(error),
    });
}
