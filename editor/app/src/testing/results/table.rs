//! One page of a list, with headings that sort it.

use chicane_core::Context;
use chicane_core::ui::{text, theme, widgets};
use chicane_pipeline::results::{BoardId, Column, List, Outcome, PAGE_ROWS, Query, Row};
use egui::{Align, Button, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::browser::Browser;
use super::{Results, row_actions};

const PLACE_WIDTH: f32 = 36.0;
const ACTIONS_WIDTH: f32 = 66.0;

pub(super) fn show(results: &mut Results, ui: &mut Ui, cx: &Context) {
    let Some((query, page)) = results.browser.shown.clone() else { return };
    if page.rows.is_empty() {
        return show_empty(ui, &query);
    }
    let columns = with_widths(ui, &columns_of(&query, cx.mode().has_tiles()));
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.horizontal(|ui| {
        // The column of places has no heading.
        cell(ui, PLACE_WIDTH);
        for &(column, width) in &columns {
            heading(&mut results.browser, &mut cell(ui, width), &query, column);
        }
    });
    let scroll = ScrollArea::vertical().id_salt((query.list as u8, query.page)).auto_shrink(false);
    scroll.show_rows(ui, theme::ROW_HEIGHT, page.rows.len(), |ui, range| {
        for index in range {
            let row = &page.rows[index];
            paint_background(ui, row, index);
            ui.horizontal(|ui| {
                let place = u64::from(query.page * PAGE_ROWS) + index as u64 + 1;
                cell(ui, PLACE_WIDTH).weak(format!(" {place}"));
                for &(column, width) in &columns {
                    cell(ui, width).add(Label::new(figure(row, column)).truncate());
                }
                ui.push_id(row.id, |ui| row_actions::show(results, ui, cx, query.list, row));
            });
        }
    });
}

fn columns_of(query: &Query, is_for_points: bool) -> Vec<Column> {
    let mut columns = query.list.columns().to_vec();
    // Times and scores are never both there, within one level.
    if query.board != BoardId::default() {
        let unused = if is_for_points { Column::Time } else { Column::Score };
        columns.retain(|&column| column != unused);
    }
    columns
}

/// Shares out the width that the places and the actions leave.
fn with_widths(ui: &Ui, columns: &[Column]) -> Vec<(Column, f32)> {
    let gaps = ui.spacing().item_spacing.x * (columns.len() + 2) as f32;
    let room = (ui.available_width() - PLACE_WIDTH - ACTIONS_WIDTH - gaps).max(0.0);
    let shares: f32 = columns.iter().map(|&column| share_of_width(column)).sum();
    columns.iter().map(|&column| (column, room / shares * share_of_width(column))).collect()
}

fn paint_background(ui: &Ui, row: &Row, index: usize) {
    let fill = if row.is_own {
        theme::ACCENT_FILL
    } else if index.is_multiple_of(2) {
        theme::BAR
    } else {
        theme::PANEL
    };
    let rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), theme::ROW_HEIGHT));
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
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

fn title(column: Column) -> &'static str {
    match column {
        Column::Name => "Name",
        Column::Team => "Team",
        Column::Members => "Members",
        Column::Time => "Best lap",
        Column::Score => "Score",
        Column::Wins => "Wins",
        Column::Losses => "Losses",
        Column::Runs => "Played",
        Column::Played => "Date",
    }
}

fn share_of_width(column: Column) -> f32 {
    match column {
        Column::Name => 2.0,
        Column::Played => 1.8,
        Column::Team => 1.5,
        Column::Members | Column::Time => 1.3,
        Column::Score | Column::Losses | Column::Runs => 1.1,
        Column::Wins => 1.0,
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

/// Takes the next `width` of a row, and gives it to be filled.
fn cell(ui: &mut Ui, width: f32) -> Ui {
    let (rect, _) = ui.allocate_exact_size(vec2(width, theme::ROW_HEIGHT), Sense::hover());
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)))
}

fn heading(browser: &mut Browser, ui: &mut Ui, shown: &Query, column: Column) {
    let name = RichText::new(title(column));
    let button = if shown.sort == column {
        let arrow = if shown.descending { Icon::ChevronDown } else { Icon::ChevronUp };
        Button::new((name.color(theme::STRONG), widgets::glyph(arrow)))
    } else {
        Button::new(name.color(theme::SUBDUED))
    };
    let label = format!("Sort by {}", title(column).to_lowercase());
    if ui.add(button.frame(false).truncate()).accessible_name(label).clicked() {
        browser.sort_by(column, shown);
    }
}
