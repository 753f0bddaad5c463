//! Which page of which list is wanted, and the pages that have been read.

use chicane_pipeline::results::{BoardId, Column, List, PAGE_ROWS, Page, Query};

use super::{Standing, service};
use crate::Editor;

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
        let board = match (self.query.list, self.scope) {
            (List::Invites, _) => BoardId::default(),
            (List::Runs, Scope::Board(board)) if board != BoardId::default() => board,
            (List::Runs, _) => {
                standing.present_board().or(standing.boards.first().map(|board| board.id)).unwrap_or_default()
            }
            (_, Scope::Board(board)) => board,
            (_, Scope::Usual) => standing.present_board().unwrap_or_default(),
        };
        let is_for_points = standing.revision.mode == chicane_formats::Mode::Balloon;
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

    fn kept(&self, query: &Query) -> Option<&(Query, Page)> {
        self.pages.iter().find(|(known, _)| known == query)
    }
}

impl Standing {
    /// The board of the level as it now is, if that has been played.
    pub(super) fn present_board(&self) -> Option<BoardId> {
        let is_present = |hash: &str, mode: &str| hash == self.revision.hash && mode == self.revision.mode.name();
        self.boards.iter().find(|board| is_present(&board.hash, &board.mode)).map(|board| board.id)
    }
}

/// Shows the wanted page if it has been read, and reads it or else the page after it. One is read at a time, so
/// quick typing skips the searches in between.
pub(super) fn fetch(editor: &mut Editor) {
    let Some(wanted) = editor.results.standing().map(|standing| editor.results.browser.wanted(standing)) else {
        return;
    };
    let browser = &mut editor.results.browser;
    let missing = match browser.kept(&wanted).cloned() {
        None => Some(wanted),
        Some((_, page)) if page.rows.is_empty() && wanted.page > 0 => {
            browser.query.page = page.total.saturating_sub(1) / PAGE_ROWS;
            editor.ctx.request_repaint();
            None
        }
        Some((query, page)) => {
            let next = Query { page: query.page + 1, ..wanted };
            let has_next = next.page * PAGE_ROWS < page.total;
            browser.shown = Some((query, page));
            Some(next).filter(|next| has_next && browser.kept(next).is_none())
        }
    };
    let Some(query) = missing.filter(|_| !browser.is_reading) else { return };
    browser.is_reading = true;
    let asked = query.clone();
    service(editor).ask(
        move |store| store.page(&asked),
        |editor, page| {
            let page = page.inspect_err(|error| editor.notices.error(error)).unwrap_or_default();
            let browser = &mut editor.results.browser;
            browser.is_reading = false;
            browser.pages.insert(0, (query, page));
            browser.pages.truncate(MOST_KEPT);
        },
    );
}
