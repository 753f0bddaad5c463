//! One page of a list, with headings that sort it and the things that can be done with each row.

use chicane_game::balloon::BONUSES;
use chicane_pipeline::results::*;
use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::{service, write};
use crate::ui::{text, theme, widgets};
use crate::{Editor, files};

const PLACE_WIDTH: f32 = 36.0;
const ACTIONS_WIDTH: f32 = 66.0;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some((query, page)) = editor.results.browser.shown.clone() else { return };
    if page.rows.is_empty() {
        return show_empty(ui, &query);
    }
    // Times and scores are never both there, within one level.
    let is_for_points = editor.level().mode == chicane_formats::Mode::Balloon;
    let unused =
        (query.board != BoardId::default()).then_some(if is_for_points { Column::Time } else { Column::Score });
    let columns: Vec<Column> = query.list.columns().iter().copied().filter(|&column| Some(column) != unused).collect();
    let gaps = ui.spacing().item_spacing.x * (columns.len() + 2) as f32;
    let unit = (ui.available_width() - PLACE_WIDTH - ACTIONS_WIDTH - gaps).max(0.0)
        / columns.iter().map(|&column| look(column).1).sum::<f32>();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.horizontal(|ui| {
        cell(ui, PLACE_WIDTH, |_| {});
        columns.iter().for_each(|&column| cell(ui, unit * look(column).1, |ui| heading(ui, editor, &query, column)));
    });
    let scroll = ScrollArea::vertical().id_salt((query.list as u8, query.page)).auto_shrink(false);
    scroll.show_rows(ui, theme::ROW_HEIGHT, page.rows.len(), |ui, range| {
        for (index, row) in range.clone().zip(&page.rows[range]) {
            let fill = if row.is_own {
                theme::ACCENT_FILL
            } else if index % 2 == 0 {
                theme::BAR
            } else {
                theme::PANEL
            };
            ui.painter().rect_filled(
                egui::Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), theme::ROW_HEIGHT)),
                theme::RADIUS,
                fill,
            );
            ui.horizontal(|ui| {
                let place = u64::from(query.page * PAGE_ROWS) + index as u64 + 1;
                cell(ui, PLACE_WIDTH, |ui| drop(ui.weak(format!(" {place}"))));
                columns.iter().for_each(|&column| {
                    cell(ui, unit * look(column).1, |ui| drop(ui.add(Label::new(figure(row, column)).truncate())))
                });
                ui.push_id(row.id, |ui| actions(ui, editor, query.list, row));
            });
        }
    });
}

fn show_empty(ui: &mut Ui, query: &Query) {
    let (title, advice) = match query.list {
        _ if !query.search.is_empty() => ("No name has that in it", "Try fewer letters, or another list."),
        _ if query.friends_only => {
            ("No friends are in this list", "Click the heart on a player's row to make them a friend.")
        }
        List::Teams => ("No team has results here", "Create a team on the left, and invite players to it."),
        List::Invites => ("Everybody has a team", "Open a colleague's replay to add them as a player."),
        List::Players | List::Runs => {
            ("Nobody has played this level", "Finish a lap or a flight, or open a colleague's replay.")
        }
    };
    widgets::empty_state(ui, Icon::Trophy, title, advice);
}

/// A column's heading, and its share of the width.
fn look(column: Column) -> (&'static str, f32) {
    match column {
        Column::Name => ("Name", 2.0),
        Column::Team => ("Team", 1.5),
        Column::Members => ("Members", 1.3),
        Column::Time => ("Best lap", 1.3),
        Column::Score => ("Score", 1.1),
        Column::Wins => ("Wins", 1.0),
        Column::Losses => ("Losses", 1.1),
        Column::Runs => ("Played", 1.1),
        Column::Played => ("Date", 1.8),
    }
}

fn figure(row: &Row, column: Column) -> String {
    let outcome = |outcome: Option<Outcome>| outcome.map_or("–".to_owned(), |outcome| outcome.to_string());
    match column {
        Column::Name => row.name.clone(),
        Column::Team => row.team.clone(),
        Column::Members => text::grouped(row.members.into()),
        Column::Time => outcome(row.time),
        Column::Score => outcome(row.score),
        Column::Wins => text::grouped(row.wins.into()),
        Column::Losses => text::grouped(row.losses.into()),
        Column::Runs => text::grouped(row.runs.into()),
        Column::Played => row.played.clone(),
    }
}

fn cell(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui)) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, theme::ROW_HEIGHT), egui::Sense::hover());
    content(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center))));
}

fn heading(ui: &mut Ui, editor: &mut Editor, query: &Query, column: Column) {
    let (label, is_sorted) = (look(column).0, query.sort == column);
    let arrow = if query.descending { Icon::ChevronDown } else { Icon::ChevronUp };
    let name = RichText::new(label).color(if is_sorted { theme::STRONG } else { theme::SUBDUED });

    let button = if is_sorted { Button::new((name, widgets::glyph(arrow))) } else { Button::new(name) };
    if ui.add(button.frame(false).truncate()).accessible_name(format!("Sort by {}", label.to_lowercase())).clicked() {
        let browser = &mut editor.results.browser;
        let best_is_highest = !matches!(column, Column::Name | Column::Team | Column::Time);
        browser.query.descending = if is_sorted { !query.descending } else { best_is_highest };
        (browser.query.sort, browser.query.page, browser.is_sorted_by_user) = (column, 0, true);
    }
}

fn actions(ui: &mut Ui, editor: &mut Editor, list: List, row: &Row) {
    let (id, name) = (row.id, &row.name);
    let mut toggle =
        |icon: Icon, label: String, on: bool| widgets::icon_toggle(ui, icon, &label, on).on_hover_text(label);
    match list {
        List::Runs if row.has_replay && toggle(Icon::Play, format!("Watch the run of {name}"), false).clicked() => {
            watch(editor, RunId(id))
        }
        List::Runs => {}
        _ if row.is_own => {}
        List::Teams => {
            let is_chosen = editor.results.opponents == Some(TeamId(id));
            if toggle(Icon::Swords, format!("Race against {name}"), is_chosen).clicked() {
                editor.results.opponents = (!is_chosen).then_some(TeamId(id));
                editor.results.refresh();
            }
        }
        List::Invites if row.is_invited => drop(ui.weak("Invited")),
        List::Invites => {
            if toggle(Icon::UserPlus, format!("Invite {name}"), false).clicked() {
                write(editor, move |store, player| store.invite(player, PlayerId(id)));
            }
        }
        List::Players => {
            let befriends = !row.is_friend;
            if toggle(Icon::Heart, format!("Friends with {name}"), row.is_friend).clicked() {
                write(editor, move |store, player| store.set_friends(player, PlayerId(id), befriends));
            }
            if row.is_friend {
                egui::Popup::menu(&toggle(Icon::Gift, format!("Give {name} a bonus"), false))
                    .show(|ui| gift_menu(ui, editor, PlayerId(id)));
            }
        }
    }
}

fn gift_menu(ui: &mut Ui, editor: &mut Editor, friend: PlayerId) {
    let held = editor.results.standing().map_or([0; 3], |standing| standing.profile.bonuses);
    for (bonus, count) in BONUSES.into_iter().zip(held) {
        let label = format!("Give a {}", bonus.label().to_lowercase());
        if ui
            .add_enabled(count > 0, Button::new(&label).right_text(format!("{count} left")))
            .accessible_name(&label)
            .clicked()
        {
            write(editor, move |store, player| store.give(player, friend, bonus));
        }
    }
}

/// Opens a run's replay, by way of a file that the next such replay replaces.
fn watch(editor: &mut Editor, run: RunId) {
    let path = editor.home.join("watched-run.chreplay");
    let file = path.clone();
    service(editor).ask(
        move |store| {
            let bytes = store
                .replay(run)?
                .ok_or_else(|| ResultsError::Refused("That run's replay is no longer kept.".into()))?;
            chicane_formats::io::write_atomically(&file, &bytes)
                .map_err(|error| ResultsError::Refused(error.to_string()))
        },
        move |editor, written| match written {
            Ok(()) => files::open_path(editor, &path),
            Err(error) => editor.notices.error(error),
        },
    );
}
