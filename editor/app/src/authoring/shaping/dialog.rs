//! Asks for the one figure that a command needs.

use chicane_core::Context;
use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::widgets;
use egui::Ui;

use super::commands;

const WIDTH: f32 = 340.0;
const USUAL_BANK_DEG: f64 = 6.0;

pub(super) enum Dialog {
    Bank {
        most_deg: f64,
    },
    LapLength {
        length_m: f64,
        /// `None` unless some of the lap's points are selected, and others aren't.
        moves_selection: Option<bool>,
    },
}

impl Dialog {
    pub fn bank() -> Self {
        Self::Bank { most_deg: USUAL_BANK_DEG }
    }

    pub fn lap_length(cx: &Context) -> Self {
        let road = &cx.world().road;
        let is_partly_selected = (1..road.pieces().len()).contains(&cx.document.selected_pieces().len());
        Self::LapLength { length_m: road.length_m().round(), moves_selection: is_partly_selected.then_some(false) }
    }

    /// Returns itself while it is still open.
    pub fn show(mut self, cx: &mut Context) -> Option<Self> {
        let (title, verb) = match self {
            Self::Bank { .. } => ("Bank by curvature", "Apply the bank"),
            Self::LapLength { .. } => ("Scale the lap to a length", "Set the length"),
        };
        let (mut is_confirmed, mut is_cancelled) = (false, false);
        let is_closed = widgets::form(&cx.egui, title, WIDTH, |ui| {
            self.fields(ui);
            widgets::dialog_buttons(ui, |ui| {
                is_confirmed = widgets::default_button(ui, true, verb);
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        if !is_confirmed {
            return (!is_closed && !is_cancelled).then_some(self);
        }
        match self {
            Self::Bank { most_deg } => commands::bank(cx, most_deg),
            Self::LapLength { length_m, moves_selection } => {
                commands::set_lap_length(cx, length_m, moves_selection == Some(true))
            }
        }
        None
    }

    fn fields(&mut self, ui: &mut Ui) {
        match self {
            Self::Bank { most_deg } => {
                Number::new("Steepest bank", "°", 0.0..=45.0, "").edit(ui, most_deg);
                widgets::note(ui, "The tightest bend of the stretch gets this much, and wider ones get less.");
            }
            Self::LapLength { length_m, moves_selection } => {
                Number::new("Lap length", "m", 50.0..=100_000.0, "").edit(ui, length_m);
                if let Some(is_on) = moves_selection {
                    *is_on = rows::flag(ui, "Selected points only", "", &[*is_on]).unwrap_or(*is_on);
                }
                let note = match moves_selection {
                    Some(true) => {
                        "The selected points move out or in together. The others stay, and so does every radius."
                    }
                    _ => "Every road and radius is scaled. Widths, heights and painted ground stay as they are.",
                };
                widgets::note(ui, note);
            }
        }
    }
}
