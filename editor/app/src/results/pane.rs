//! The Results pane: the player's profile beside the lists.

use chicane_pipeline::results::{BoardId, List, PAGE_ROWS};
use egui::{Align, ComboBox, Layout, Ui, vec2};
use lucide_icons::Icon;

use super::browser::{self, Scope};
use super::{Standing, State, profile, table};
use crate::Editor;
use crate::ui::{text, theme, widgets};

const PROFILE_WIDTH: f32 = 214.0;
const SCOPE_WIDTH: f32 = 120.0;
const SEARCH_WIDTH: f32 = 120.0;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    match &editor.results.standing {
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
            ui.push_id("profile", |ui| widgets::scrolling(ui, |ui| profile::show(ui, editor)));
        });
        ui.painter().vline(ui.cursor().left(), ui.max_rect().y_range(), (1.0, theme::SEPARATOR));
        ui.allocate_ui_with_layout(vec2(ui.available_width(), height), column, |ui| {
            ui.spacing_mut().item_spacing.x = theme::SPACE / 2.0;
            widgets::padded(ui, |ui| {
                ui.horizontal(|ui| controls(ui, &mut editor.results));
                browser::fetch(editor);
                table::show(ui, editor);
            });
        });
    });
}

fn controls(ui: &mut Ui, state: &mut State) {
    let Some(Ok(standing)) = &state.standing else { return };
    let (before, browser) = (state.browser.wanted(standing), &mut state.browser);
    for (list, label) in List::ALL.into_iter().zip(["Players", "Teams", "Invites", "Runs"]) {
        if ui.selectable_value(&mut browser.query.list, list, label).changed() {
            browser.is_sorted_by_user = false;
        }
    }
    if before.list != List::Invites {
        browser.scope = scope_list(ui, standing, before.list, before.board).map_or(browser.scope, Scope::Board);
    }
    ui.allocate_ui(vec2(SEARCH_WIDTH, theme::ROW_HEIGHT), |ui| {
        widgets::search(ui, "Find a name", &mut browser.query.search)
    });
    let friends = widgets::icon_toggle(ui, Icon::Heart, "Friends only", browser.query.friends_only);
    browser.query.friends_only ^= friends.on_hover_text("Friends only").clicked();
    if browser.wanted(standing) != before {
        browser.query.page = 0;
    }
    let total = browser.shown.as_ref().map_or(0, |(_, page)| page.total);
    if total > PAGE_ROWS {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            pager(ui, &mut browser.query.page, total.div_ceil(PAGE_ROWS))
        });
    }
}

fn scope_list(ui: &mut Ui, standing: &Standing, list: List, current: BoardId) -> Option<BoardId> {
    let present = standing.present_board();
    let revisions = standing.boards.iter().map(|board| match Some(board.id) == present {
        true => (board.id, "This revision".to_owned()),
        false => (board.id, format!("As at {}", board.played)),
    });
    let all = (list != List::Runs).then(|| (BoardId::default(), "All levels".to_owned()));
    let options: Vec<(BoardId, String)> = all.into_iter().chain(revisions).collect();
    let name = options.iter().find(|(board, _)| *board == current).map_or("This level", |(_, name)| name);
    let shown = ComboBox::from_id_salt("scope").width(SCOPE_WIDTH).selected_text(name).show_ui(ui, |ui| {
        options
            .iter()
            .filter(|(board, name)| ui.selectable_label(*board == current, name).clicked())
            .last()
            .map(|(board, _)| *board)
    });
    shown
        .response
        .accessible_name("Revision")
        .on_hover_text("Every edit that could change a run makes a new revision, with its own ranking.");
    shown.inner.flatten()
}

/// Laid out from the right.
fn pager(ui: &mut Ui, page: &mut u32, pages: u32) {
    let next = widgets::icon_button_if(ui, *page + 1 < pages, Icon::ChevronRight, "Next page").clicked();
    ui.weak(format!("of {}", text::grouped(pages.into())));
    let mut number = *page + 1;
    ui.add(egui::DragValue::new(&mut number).range(1..=pages)).accessible_name("Page");
    let previous = widgets::icon_button_if(ui, *page > 0, Icon::ChevronLeft, "Previous page").clicked();
    *page = (number - 1 + u32::from(next)).saturating_sub(previous.into());
}
