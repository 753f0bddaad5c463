//! Shows what an elevation file will make of the level, and remakes that in the background as its options change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_core::Context;
use chicane_core::names::file_name;
use chicane_core::ui::{theme, widgets};
use chicane_core::worker::Worker;
use chicane_formats::elevation::ElevationFile;
use chicane_world::land::{self, Laid, LandError, LandOptions};
use chicane_world::{Cancel, World};
use egui::{Label, Rect, RichText, ScrollArea, Sense, Spinner, Ui, Vec2};

use super::TITLE;
use super::options::Options;
use super::relief::Relief;

const WIDTH: f32 = 760.0;
const PICTURE_SIDE: f32 = 400.0;

pub(super) struct Dialog {
    path: PathBuf,
    /// What is being laid.
    world: Arc<World>,
    /// `None` until the file's header has been read.
    options: Option<Options>,
    worker: Worker<Answer>,
    /// The last that was made. It stays on show while the next is made.
    outcome: Option<Result<Trial, String>>,
}

struct Trial {
    laid: Laid,
    relief: Option<Relief>,
}

enum Answer {
    Opened(Options),
    Tried(Box<Trial>),
    Refused(LandError),
}

impl Dialog {
    pub fn new(cx: &Context, path: &Path) -> Self {
        let mut dialog = Self {
            path: path.to_owned(),
            world: cx.world().clone(),
            options: None,
            worker: Worker::default(),
            outcome: None,
        };
        dialog.remake(cx);
        dialog
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Gives itself back while it stays open.
    pub fn show(mut self, cx: &mut Context) -> Option<Self> {
        self.poll(cx);
        let (chosen_before, mut is_accepted, mut is_cancelled) = (self.chosen(), false, false);
        let is_closed = widgets::form(&cx.egui, &format!("Lay the level on {}", file_name(&self.path)), WIDTH, |ui| {
            self.body(ui);
            widgets::dialog_buttons(ui, |ui| {
                is_accepted =
                    widgets::default_button(ui, !self.is_busy() && matches!(self.outcome, Some(Ok(_))), "Lay it");
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        if is_closed || is_cancelled {
            return None;
        }
        // The level's file may have been loaded again under the dialog.
        if self.chosen() != chosen_before || !Arc::ptr_eq(&self.world.level, cx.level()) {
            self.remake(cx);
        } else if is_accepted {
            let level = self.outcome?.ok()?.laid.level;
            cx.document.edit(TITLE, |edit| *edit.level = level);
            return None;
        }
        Some(self)
    }

    fn chosen(&self) -> Option<LandOptions> {
        self.options.as_ref().map(|options| options.chosen)
    }

    fn remake(&mut self, cx: &Context) {
        self.world = cx.world().clone();
        let (egui, path, world, chosen) = (cx.egui.clone(), self.path.clone(), self.world.clone(), self.chosen());
        self.worker.request(&cx.egui, move |(), cancel| {
            answer(&egui, &path, &world, chosen, cancel).unwrap_or_else(Answer::Refused)
        });
    }

    fn poll(&mut self, cx: &Context) {
        match self.worker.poll() {
            Some(Ok(Answer::Opened(options))) => {
                self.options = Some(options);
                self.remake(cx);
            }
            Some(Ok(Answer::Tried(trial))) => self.outcome = Some(Ok(*trial)),
            Some(Ok(Answer::Refused(error))) => self.outcome = Some(Err(format!("{} {error}", file_name(&self.path)))),
            Some(Err(fault)) => self.outcome = Some(Err(fault)),
            None => {}
        }
    }

    fn body(&mut self, ui: &mut Ui) {
        let side =
            PICTURE_SIDE.min(ui.ctx().content_rect().height() - 180.0).min(ui.available_width() * 0.55).max(160.0);
        ui.horizontal_top(|ui| {
            self.picture(ui, side);
            ui.add_space(theme::SPACE);
            ui.vertical(|ui| {
                ScrollArea::vertical().max_height(side).min_scrolled_height(side).auto_shrink(false).show(ui, |ui| {
                    if let Some(options) = &mut self.options {
                        options.rows(ui);
                        ui.separator();
                    }
                    self.report(ui);
                });
            });
        });
    }

    fn picture(&self, ui: &mut Ui, side: f32) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, theme::RADIUS, theme::MAP_GROUND);
        if let Some(Ok(Trial { relief: Some(relief), .. })) = &self.outcome {
            relief.paint(&painter, rect);
        }
        if self.is_busy() {
            Spinner::new().paint_at(ui, Rect::from_min_size(rect.min + Vec2::splat(10.0), Vec2::splat(16.0)));
        }
    }

    fn report(&self, ui: &mut Ui) {
        match &self.outcome {
            Some(Ok(trial)) => {
                for note in &trial.laid.notes {
                    ui.add(Label::new(format!("{note}.")).wrap());
                }
            }
            Some(Err(failure)) => {
                ui.add(Label::new(RichText::new(failure).color(theme::ERROR)).wrap());
            }
            None => widgets::note(ui, "Reading the file…"),
        }
    }
}

/// With nothing chosen yet, it reads only the file's header.
fn answer(
    egui: &egui::Context,
    path: &Path,
    world: &World,
    chosen: Option<LandOptions>,
    cancel: &Cancel,
) -> Result<Answer, LandError> {
    let mut file = ElevationFile::open(path)?;
    let Some(chosen) = chosen else { return Ok(Answer::Opened(Options::guess(world, &file))) };
    let laid = land::lay(&world.level, &mut file, &chosen, cancel)?;
    let relief = Relief::of(egui, &World::build(laid.level.clone(), world.catalog.clone()));
    Ok(Answer::Tried(Box::new(Trial { laid, relief })))
}
