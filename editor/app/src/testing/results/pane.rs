//! The Results pane: the player's profile beside the lists.

use chicane_core::Context;
use chicane_core::ui::{text, theme, widgets};
use chicane_pipeline::results::{BoardId, List, PAGE_ROWS};
use egui::{Align, ComboBox, DragValue, Layout, Ui, vec2};
use lucide_icons::Icon;

use super::browser::{self, Browser, Scope};
use super::standing::Standing;
use super::{Results, profile, table};

const PROFILE_WIDTH: f32 = 214.0;
const SCOPE_WIDTH: f32 = 120.0;
const SEARCH_WIDTH: f32 = 120.0;

pub(super) fn show(results: &mut Results, ui: &mut Ui, cx: &mut Context) {
    match &results.standing {
        None => return,
        Some(Err(cause)) => return widgets::empty_state(ui, Icon::DatabaseZap, "No results can be shown", cause),
        Some(Ok(_)) => {}
    }
    let height = ui.available_height();
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let column = Layout::top_down(Align::Min);
        ui.allocate_ui_with_layout(vec2(PROFILE_WIDTH, height), column, |ui| {
            ui.spacing_mut().item_spacing.x = theme::SPACE / 2.0;
            ui.push_id("profile", |ui| widgets::scrolling(ui, |ui| profile::show(results, ui, cx)));
        });
        ui.painter().vline(ui.cursor().left(), ui.max_rect().y_range(), (1.0, theme::SEPARATOR));
        ui.allocate_ui_with_layout(vec2(ui.available_width(), height), column, |ui| {
            ui.spacing_mut().item_spacing.x = theme::SPACE / 2.0;
            widgets::padded(ui, |ui| lists(results, ui, cx));
        });
    });
}

fn lists(results: &mut Results, ui: &mut Ui, cx: &Context) {
    if let Some(Ok(standing)) = &results.standing {
        ui.horizontal(|ui| controls(&mut results.browser, ui, standing));
    }
    browser::fetch(results, cx);
    table::show(results, ui, cx);
}

fn controls(browser: &mut Browser, ui: &mut Ui, standing: &Standing) {
    let before = browser.wanted(standing);
    for (list, label) in List::ALL.into_iter().zip(["Players", "Teams", "Invites", "Runs"]) {
        if ui.selectable_value(&mut browser.query.list, list, label).changed() {
            browser.is_sorted_by_user = false;
        }
    }
    if before.list != List::Invites
        && let Some(board) = scope_list(ui, standing, before.list, before.board)
    {
        browser.scope = Scope::Board(board);
    }
    ui.allocate_ui(vec2(SEARCH_WIDTH, theme::ROW_HEIGHT), |ui| {
        widgets::search(ui, "Find a name", &mut browser.query.search)
    });
    let friends = widgets::icon_toggle(ui, Icon::Heart, "Friends only", browser.query.friends_only);
    if friends.on_hover_text("Friends only").clicked() {
        browser.query.friends_only = !browser.query.friends_only;
    }
    if browser.wanted(standing) != before {
        browser.query.page = 0;
    }
    let total = browser.shown.as_ref().map_or(0, |(_, page)| page.total);
    if total > PAGE_ROWS {
        let pages = total.div_ceil(PAGE_ROWS);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| pager(&mut browser.query.page, ui, pages));
    }
}

/// Returns the board that was chosen.
fn scope_list(ui: &mut Ui, standing: &Standing, list: List, current: BoardId) -> Option<BoardId> {
    let options = scope_options(standing, list);
    let current_name = options.iter().find(|(board, _)| *board == current).map_or("This level", |(_, name)| name);
    let mut chosen = None;
    let shown = ComboBox::from_id_salt("scope").width(SCOPE_WIDTH).selected_text(current_name).show_ui(ui, |ui| {
        for (board, name) in &options {
            if ui.selectable_label(*board == current, name).clicked() {
                chosen = Some(*board);
            }
        }
    });
    let help = "Every edit that could change a run makes a new revision, with its own ranking.";
    shown.response.accessible_name("Revision").on_hover_text(help);
    chosen
}

/// The boards that a list can be of, with their names.
fn scope_options(standing: &Standing, list: List) -> Vec<(BoardId, String)> {
    let mut options = Vec::new();
    if list != List::Runs {
        options.push((BoardId::default(), "All levels".to_owned()));
    }
    let present = standing.present_board();
    for board in &standing.boards {
        let name =
            if Some(board.id) == present { "This revision".to_owned() } else { format!("As at {}", board.played) };
        options.push((board.id, name));
    }
    options
}

/// Laid out from the right. `page` counts from 0, and is shown from 1.
fn pager(page: &mut u32, ui: &mut Ui, pages: u32) {
    let mut number = *page + 1;
    let goes_on = widgets::icon_button_if(ui, number < pages, Icon::ChevronRight, "Next page").clicked();
    ui.weak(format!("of {}", text::grouped(pages.into())));
    ui.add(DragValue::new(&mut number).range(1..=pages)).accessible_name("Page");
    let goes_back = widgets::icon_button_if(ui, *page > 0, Icon::ChevronLeft, "Previous page").clicked();

    *page = number - 1;
    if goes_on {
        *page += 1;
    }
    if goes_back {
        *page = page.saturating_sub(1);
    }
}
