//! The design report: what the ace's lap says of each corner, what to change, and how that compares with an older version.

mod compare;
mod corners;
mod lap;
mod overlay;
mod pane;
mod racing;

use std::path::PathBuf;
use std::sync::Arc;

use chicane_core::context::{Home, Menu, PathRequest};
use chicane_core::derived::Stage;
use chicane_core::names::{file_name, file_stem};
use chicane_core::preferences::Switch;
use chicane_core::queue::Queue;
use chicane_core::subject::{Action, Pane};
use chicane_core::view::Overlay;
use chicane_core::{Context, Subject};
use chicane_formats::io;
use chicane_pipeline::report::{self, Report, ReportError};
use chicane_world::World;
use chicane_world::maths::on_map;
use lucide_icons::Icon;

use self::compare::Comparing;
use self::racing::Races;

const PANE_ID: &str = "report";
const SAVE: &str = "report.save";
const COMPARE: &str = "report.compare";
const OVERLAY: Switch = Switch::off("overlay.report");
const OVERLAY_GROUP: u8 = 6;
/// How much of the map is shown round a place that is clicked.
const VIEW_M: f64 = 120.0;

/// It is worked out only while its pane or its overlay shows, and never during a drag.
pub struct DesignReport {
    stage: Stage<World, Result<Arc<Report>, ReportError>>,
    tab: pane::Tab,
    races: Races,
    comparing: Comparing,
    /// Answers with what to tell the user.
    saving: Queue<String>,
}

impl Default for DesignReport {
    fn default() -> Self {
        let (stage, tab) = (Stage::new("design report"), pane::Tab::default());
        Self { stage, tab, races: Races::default(), comparing: Comparing::default(), saving: Queue::default() }
    }
}

impl Subject for DesignReport {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::<Self>::new("report.show", "Show the design report", Icon::ClipboardCheck, |_, cx| {
            cx.preferences.set(OVERLAY, true);
            cx.reveal(PANE_ID);
        })
        .menu(Menu::Level, Menu::BOTS_GROUP)
        .enabled(|_, cx| is_race(cx)),
        Action::new(COMPARE, "Compare with a file…", Icon::GitCompare, Self::ask_for_older)
            .menu(Menu::Level, Menu::BOTS_GROUP)
            .enabled(|_, cx| is_race(cx)),
        Action::new(SAVE, "Save the report as a page…", Icon::FileText, Self::ask_for_page)
            .menu(Menu::File, Menu::EXPORT_GROUP)
            .enabled(|subject, cx| subject.current(cx).is_some()),
        Action::<Self>::overlay(OVERLAY, "Report: cuts, sight and run-off", Icon::ClipboardCheck, OVERLAY_GROUP)
            .enabled(|_, cx| is_race(cx)),
    ];

    const PANES: &'static [Pane<Self>] =
        &[Pane::new(PANE_ID, "Report", Icon::ClipboardCheck, Home::Bottom, pane::show)
            .closed_at_first()
            .available(is_race)];

    fn update(&mut self, cx: &mut Context) {
        self.stage.poll();
        if cx.preferences.is_on(OVERLAY) || self.comparing.is_on() {
            self.catch_up(cx);
        }
        self.races.update(cx);
        let latest = self.latest().cloned();
        self.comparing.update(cx, latest);
        for saved in self.saving.finished() {
            match saved {
                Ok(done) => cx.notices.done(done),
                Err(cause) => cx.notices.error(format!("The report was not saved.\n{cause}")),
            }
        }
    }

    fn level_opened(&mut self, cx: &mut Context) {
        cx.player.older_ghost = None;
        *self = Self { saving: std::mem::take(&mut self.saving), ..Self::default() };
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.stage.is_running() || self.races.is_busy() || self.comparing.is_busy() || self.saving.is_busy()
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        self.comparing.paint(overlay);
        if let Some(report) = self.current(cx).filter(|_| cx.preferences.is_on(OVERLAY)) {
            overlay::paint(report, overlay);
        }
    }
}

impl DesignReport {
    /// It may be of an earlier edit.
    fn latest(&self) -> Option<&Arc<Report>> {
        self.stage.last()?.as_ref().ok()
    }

    /// The report on the level exactly as it now is.
    pub fn current(&self, cx: &Context) -> Option<&Arc<Report>> {
        self.latest().filter(|report| Arc::ptr_eq(&report.venue.world, cx.raced()))
    }

    fn catch_up(&mut self, cx: &Context) {
        if !self.stage.is_due(cx.raced()) {
            return;
        }
        self.stage.cancel();
        // It waits for the verdict, so that it takes no time from that.
        let is_ready = is_race(cx) && !cx.document.in_gesture() && cx.derived.judge.ruling(cx.raced()).is_some();
        if let Some(venue) = cx.derived.exact_venue(cx.raced()).filter(|_| is_ready) {
            self.stage
                .start(&cx.egui, cx.raced(), move |_, (), cancel| Some(report::report(&venue, cancel).map(Arc::new)));
        }
    }

    fn ask_for_older(&mut self, cx: &mut Context) {
        let compare = self.address().with_path(|subject: &mut Self, cx, path| {
            subject.comparing.with_file(cx, path);
            subject.tab = pane::Tab::Compare;
            cx.reveal(PANE_ID);
        });
        PathRequest::open("Compare with an older version", &[("Level", ".level.ron")]).ask(cx, compare);
    }

    fn ask_for_page(&mut self, cx: &mut Context) {
        let request = PathRequest::save("Save the report", &[("Web page", ".html")], &file_stem(&cx.document));
        request.ask(cx, self.address().with_path(Self::save_page));
    }

    fn save_page(&mut self, cx: &mut Context, path: PathBuf) {
        let Some(report) = self.current(cx).cloned() else {
            return cx.notices.error("The report was not saved, because the level has changed. Try again.");
        };
        let (racing, against) = (self.races.of(&report).cloned(), self.comparing.with(&report));
        self.saving.push(&cx.egui, move || {
            let page =
                report::page(&report, racing.as_ref(), against.as_ref().map(|(old, comparison)| (&**old, comparison)));
            io::write_atomically(&path, page.as_bytes()).map_err(|error| error.to_string())?;
            Ok(format!("Saved {}", file_name(&path)))
        });
    }
}

fn is_race(cx: &Context) -> bool {
    cx.mode().has_bots() && !cx.raced().road.is_empty()
}

/// Shows a distance along the lap.
fn go_to(cx: &mut Context, distance_m: f64) {
    let distance_m = cx.raced().road.confine(distance_m);
    let map = on_map(cx.raced().road.frame_at(distance_m).position);
    cx.frame([map - VIEW_M, map + VIEW_M]);
    cx.move_cursor_on_lap(distance_m);
}
