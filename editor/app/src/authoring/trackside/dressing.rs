//! The command that dresses the circuit, off the UI thread and as one step of the history.

use std::sync::Arc;

use chicane_core::Context;
use chicane_core::ui::{rows, text, widgets};
use chicane_core::worker::Worker;
use chicane_formats::Level;
use chicane_pipeline::dress::{DressError, Dressed, Style, dress};

#[derive(Default)]
pub(super) struct Dressing {
    style: Style,
    is_asking: bool,
    /// Answers with the level that it started from too.
    worker: Worker<(Arc<Level>, Result<Dressed, DressError>)>,
}

impl Dressing {
    pub fn ask(&mut self) {
        self.is_asking = true;
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub fn forget(&mut self) {
        self.is_asking = false;
        self.worker.cancel();
    }

    pub fn show_dialog(&mut self, cx: &mut Context) {
        if !self.is_asking {
            return;
        }
        let (mut starts, mut cancels) = (false, false);
        let closes = widgets::dialog(&cx.egui, "Dress the circuit", 380.0, |ui| {
            let styles = Style::ALL.map(|style| (style, style.label()));
            self.style = rows::choice(ui, "Style", "", Some(&self.style), &styles).unwrap_or(self.style);
            widgets::note(ui, describe(self.style));
            widgets::note(
                ui,
                "It follows the ace's lap. It replaces its own earlier work, and leaves whatever you have changed.",
            );
            widgets::dialog_buttons(ui, |ui| {
                starts = widgets::default_button(ui, true, "Dress");
                cancels = ui.button("Cancel").clicked();
            });
        });
        self.is_asking = !(starts || cancels || closes);
        if starts {
            self.start(cx);
        }
    }

    pub fn update(&mut self, cx: &mut Context) {
        // Its edit would end a drag that is under way.
        if cx.document.in_gesture() {
            return;
        }
        match self.worker.poll() {
            Some(Ok((from, _))) if !Arc::ptr_eq(&from, cx.level()) => self.start(cx),
            Some(Ok((_, Ok(dressed)))) => {
                let summary = format!("The circuit is dressed.\n{dressed}");
                if cx.document.edit("Dress the circuit", |edit| *edit.level = dressed.level).is_some() {
                    cx.notices.done(summary);
                }
            }
            Some(Ok((_, Err(cause)))) => cx.notices.error(format!("The level was not dressed, because {cause}.")),
            Some(Err(cause)) => cx.notices.error(format!("The level was not dressed.\n{cause}")),
            None => {}
        }
    }

    fn start(&mut self, cx: &Context) {
        let (world, style) = (cx.world().clone(), self.style);
        self.worker.request(&cx.egui, move |(), cancel| {
            (world.level.clone(), dress(&world.level, &world.catalog, style, cancel))
        });
    }
}

fn describe(style: Style) -> &'static str {
    match style {
        Style::Street => "Kerbs, walls and catch fences close by, short paved escapes, stands and houses.",
        Style::Rally => "Open verges, guard rail round the bends, crowds, and forest close by.",
        _ => "Kerbs, gravel traps and tyre walls, guard rail, brake boards, pit buildings, stands and woods.",
    }
}

pub(super) fn remove(cx: &mut Context) {
    let level = cx.level().clone();
    cx.document
        .edit("Remove the dressing", |edit| edit.level.objects.remove_where(|object| level.is_dressing(object.id)));
    let removed = level.objects.len() - cx.level().objects.len();
    cx.notices.done(format!("Removed {}. Whatever you had changed stays.", text::counted(removed, "object")));
}
