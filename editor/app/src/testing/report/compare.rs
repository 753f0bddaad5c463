//! The level against an older version: a file, or a step of its history.

use std::path::PathBuf;
use std::sync::Arc;

use chicane_core::Context;
use chicane_core::names::file_name;
use chicane_core::ui::{plot, text, theme, widgets};
use chicane_core::view::Overlay;
use chicane_core::worker::Worker;
use chicane_formats::Level;
use chicane_game::replay::Ghost;
use chicane_pipeline::report::{self, Comparison, Report};
use chicane_pipeline::verdict::verdict;
use chicane_pipeline::{LevelSource, venue_for};
use chicane_world::{Cancel, World};
use egui::{ComboBox, ScrollArea, Ui};
use egui_plot::{HLine, Line};
use lucide_icons::Icon;

use super::{COMPARE, go_to};

#[derive(Default)]
pub(super) struct Comparing {
    /// What the older version is called. Empty while there is none.
    title: String,
    worker: Worker<Result<(Report, Ghost), String>>,
    old: Option<Arc<Report>>,
    /// With the newer report that it is of.
    comparison: Option<(Arc<Report>, Comparison)>,
}

impl Comparing {
    pub fn is_on(&self) -> bool {
        !self.title.is_empty()
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// The older version's report, and how `report` differs from it.
    pub fn with(&self, report: &Report) -> Option<(Arc<Report>, Comparison)> {
        self.old.clone().map(|old| (old.clone(), Comparison::between(&old, report)))
    }

    pub fn with_file(&mut self, cx: &mut Context, path: PathBuf) {
        self.start(cx, file_name(&path), move || LevelSource::File(path).world().map_err(|error| error.to_string()));
    }

    fn with_step(&mut self, cx: &mut Context, title: String, level: Arc<Level>) {
        let catalog = cx.world().catalog.clone();
        self.start(cx, title, move || Ok(World::build(Level::clone(&level), catalog)));
    }

    fn start(
        &mut self,
        cx: &mut Context,
        title: String,
        world: impl FnOnce() -> Result<Arc<World>, String> + Send + 'static,
    ) {
        self.stop(cx);
        self.title = title;
        let layout = cx.raced().level.chosen_layout().map(|layout| layout.name.clone());
        self.worker.request(&cx.egui, move |(), cancel| drive(world()?, layout.as_deref(), cancel));
    }

    fn stop(&mut self, cx: &mut Context) {
        self.worker.cancel();
        (self.title, self.old, self.comparison, cx.player.older_ghost) = Default::default();
    }

    pub fn update(&mut self, cx: &mut Context, latest: Option<Arc<Report>>) {
        match self.worker.poll().map(Result::flatten) {
            Some(Ok((report, ghost))) => (self.old, cx.player.older_ghost) = (Some(Arc::new(report)), Some(ghost)),
            Some(Err(cause)) => {
                cx.notices.error(format!("{} can't be compared.\n{cause}", self.title));
                self.stop(cx);
            }
            None => {}
        }
        let is_due =
            |report: &Arc<Report>| self.comparison.as_ref().is_none_or(|(compared, _)| !Arc::ptr_eq(compared, report));
        if let Some((old, report)) = self.old.as_ref().zip(latest.filter(is_due)) {
            self.comparison = Some((report.clone(), Comparison::between(old, &report)));
        }
    }

    /// The older road's edges.
    pub fn paint(&self, overlay: &Overlay<'_>) {
        let Some(road) = self.old.as_ref().map(|old| &old.venue.world.road) else { return };
        let frames = overlay.frames_along(road, 0.0, road.length_m());
        for side in 0..2 {
            overlay.bold_path(frames.iter().map(|(_, frame)| frame.edges()[side]), (1.5, theme::INFO));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.horizontal(|ui| self.controls(ui, cx));
        let Some((report, comparison)) = &self.comparison else {
            let advice =
                "Choose a step of the history or a file. Its road shows on the map, and its ghost in the preview.";
            return widgets::empty_state(
                ui,
                Icon::GitCompare,
                if self.is_on() { "Driving…" } else { "Nothing to compare with" },
                advice,
            );
        };
        let mut clicked_m = None;
        ui.columns_const(|[left, right]| {
            let times = format!(
                "{} {}, was {}",
                text::lap_time(report.drive.time_s),
                report.drive.kind(),
                text::lap_time(comparison.old_time_s)
            );
            let gains: Vec<[f64; 2]> = comparison.along.iter().map(|&[gone_m, gain_s, _]| [gone_m, gain_s]).collect();
            let plot =
                plot::titled(left, "Time gained along the lap", &format!("{:+.2} s: {times}", comparison.gain_s));
            plot.include_y(-0.1).include_y(0.1).show(left, |plot| {
                plot.hline(HLine::new("", 0.0).color(theme::SUBDUED));
                plot.line(Line::new("Gained", gains).color(theme::ACCENT).width(1.5));
                clicked_m = plot
                    .pointer_coordinate()
                    .filter(|_| plot.response().clicked())
                    .map(|point| report.drive.start_m() + point.x);
            });
            if comparison.corners.is_empty() {
                widgets::note(right, "No corner has changed.");
            }
            ScrollArea::vertical().auto_shrink(false).show(right, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for change in &comparison.corners {
                    if widgets::list_row(ui, Icon::Spline, &change.to_string(), "", false).clicked() {
                        clicked_m = Some(change.at_m);
                    }
                }
            });
        });
        if let Some(distance_m) = clicked_m {
            go_to(cx, distance_m);
        }
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut Context) {
        let (history, mut chosen) = (cx.document.history(), None);
        let title = if self.is_on() { &self.title } else { "A step of the history" };
        let list = ComboBox::from_id_salt("older").selected_text(title).width(220.0).show_ui(ui, |ui| {
            for (step, label) in history.labels().enumerate() {
                let title = if step == 0 { "Before any change".to_owned() } else { format!("{step}. {label}") };
                if ui.selectable_label(false, &title).clicked() {
                    chosen = history.level_after(step).map(|level| (title, level.clone()));
                }
            }
        });
        list.response.accessible_name("Older version");
        if let Some((title, level)) = chosen {
            self.with_step(cx, title, level);
        }
        cx.command(COMPARE).button(ui, cx);
        if self.is_on() && widgets::button(ui, Icon::X, "Stop comparing").clicked() {
            self.stop(cx);
        }
    }
}

/// In `layout`, where it has that.
fn drive(world: Arc<World>, layout: Option<&str>, cancel: &Cancel) -> Result<(Report, Ghost), String> {
    let in_layout = layout.and_then(|name| world.level.in_layout(name).ok());
    let world = in_layout.map_or(world.clone(), |level| World::build(level, world.catalog.clone()));
    let venue = venue_for(&world, world.level.mode, cancel).map_err(|error| error.to_string())?;
    let report = report::report(&venue, cancel).map_err(|cause| format!("It has no report, because {cause}."))?;
    Ok((report, verdict(&venue, cancel).map_err(|error| error.to_string())?.ghost))
}
