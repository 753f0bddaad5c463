//! Which page of which list is wanted, and the pages that have been read.

use chicane_core::Context;
use chicane_pipeline::results::{BoardId, Column, List, PAGE_ROWS, Page, Query};

use super::Results;
use super::standing::Standing;

/// Pages kept at once: the one on show, the next, and a few to go back to.
const MOST_KEPT: usize = 8;

/// Whose runs a list counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Scope {
    /// The level as it now is, or all levels until that has a run.
    #[default]
    Usual,
    Board(BoardId),
}

#[derive(Default)]
pub(super) struct Browser {
    /// Its board and viewer are filled in by [`Self::wanted`].
    pub query: Query,
    pub scope: Scope,
    /// Until the user picks a column, a list has the best first.
    pub is_sorted_by_user: bool,
    pages: Vec<(Query, Page)>,
    /// It stays on show while another is read.
    pub shown: Option<(Query, Page)>,
    is_reading: bool,
}

impl Browser {
    pub fn forget_pages(&mut self) {
        self.pages.clear();
    }

    pub fn wanted(&self, standing: &Standing) -> Query {
        let board = self.wanted_board(standing);
        let is_for_points = standing.revision.mode.has_tiles();
        let (sort, descending) = match self.query.list {
            _ if self.is_sorted_by_user => (self.query.sort, self.query.descending),
            List::Invites => (Column::Name, false),
            List::Runs => (Column::Played, true),
            _ if board == BoardId::default() => (Column::Wins, true),
            _ if is_for_points => (Column::Score, true),
            _ => (Column::Time, false),
        };
        Query { board, viewer: standing.profile.id, sort, descending, ..self.query.clone() }
    }

    fn wanted_board(&self, standing: &Standing) -> BoardId {
        let all_levels = BoardId::default();
        match (self.query.list, self.scope) {
            (List::Invites, _) => all_levels,
            (List::Runs, Scope::Board(board)) if board != all_levels => board,
            (List::Runs, _) => {
                let first_board = standing.boards.first().map(|board| board.id);
                standing.present_board().or(first_board).unwrap_or(all_levels)
            }
            (_, Scope::Board(board)) => board,
            (_, Scope::Usual) => standing.present_board().unwrap_or(all_levels),
        }
    }

    /// Sorts by a column, best first, or the other way round if what is on show is sorted by it already.
    pub fn sort_by(&mut self, column: Column, shown: &Query) {
        let best_is_highest = !matches!(column, Column::Name | Column::Team | Column::Time);
        self.query.descending = if shown.sort == column { !shown.descending } else { best_is_highest };
        self.query.sort = column;
        self.query.page = 0;
        self.is_sorted_by_user = true;
    }

    fn kept(&self, query: &Query) -> Option<&Page> {
        self.pages.iter().find(|(known, _)| known == query).map(|(_, page)| page)
    }

    /// Shows the wanted page if it has been read. Returns what is to be read next: that page, or else the one after.
    fn turn_to(&mut self, egui: &egui::Context, wanted: Query) -> Option<Query> {
        let Some(page) = self.kept(&wanted).cloned() else { return Some(wanted) };
        let is_past_end = page.rows.is_empty() && wanted.page > 0;
        if is_past_end {
            self.query.page = page.total.saturating_sub(1) / PAGE_ROWS;
            egui.request_repaint();
            return None;
        }
        let next = Query { page: wanted.page + 1, ..wanted.clone() };
        let has_next = next.page * PAGE_ROWS < page.total;
        self.shown = Some((wanted, page));
        (has_next && self.kept(&next).is_none()).then_some(next)
    }

    fn keep(&mut self, query: Query, page: Page) {
        self.pages.insert(0, (query, page));
        self.pages.truncate(MOST_KEPT);
    }
}

/// Shows the wanted page if it has been read, and reads it or else the page after it. One is read at a time, so
/// quick typing skips the searches in between.
pub(super) fn fetch(results: &mut Results, cx: &Context) {
    let Some(standing) = results.standing() else { return };
    let wanted = results.browser.wanted(standing);
    let Some(missing) = results.browser.turn_to(&cx.egui, wanted) else { return };
    if results.browser.is_reading {
        return;
    }
    results.browser.is_reading = true;
    let asked = missing.clone();
    results.service(cx).ask(
        move |store| store.page(&asked),
        |results, cx, page| {
            if let Err(error) = &page {
                cx.notices.error(error);
            }
            results.browser.is_reading = false;
            results.browser.keep(missing, page.unwrap_or_default());
        },
    );
}
