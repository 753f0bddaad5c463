//! The verdict in the top bar.

use chicane_core::Context;
use chicane_core::preferences::SPEEDS_OVERLAY;
use chicane_core::ui::text::{grouped, lap_time, metres};
use chicane_core::ui::{theme, widgets};
use chicane_pipeline::verdict::{FLIGHT_S, Outcome};
use chicane_world::maths::on_map;
use egui::{Button, Color32, Response, RichText, Ui};
use lucide_icons::Icon;

use super::failure_label;

/// Changes in lap time smaller than this round to nothing.
const LEAST_CHANGE_S: f64 = 0.005;
/// How much of the map is shown round the place where the bot failed.
const FAILURE_VIEW_M: f64 = 80.0;

/// An outcome in words.
struct Headline {
    icon: Icon,
    colour: Color32,
    text: String,
    /// What kind of lap it is, if it is one.
    kind: &'static str,
    help: String,
}

/// What follows the headline: how the last edit changed the outcome.
#[derive(Default)]
struct Change {
    text: String,
    colour: Color32,
}

/// `provisional_s` stands in for a lap that is yet to be driven.
pub(super) fn show(ui: &mut Ui, cx: &mut Context, provisional_s: Option<f64>) {
    ui.add_space(theme::SPACE);
    let judge = &cx.derived.judge;
    let ruling = judge.ruling(cx.raced());
    if let Some(Err(reason)) = ruling {
        ui.weak("No verdict").on_hover_text(reason.to_string());
        return;
    }
    let Some((verdict, _)) = judge.latest() else {
        ui.weak("Testing…");
        return;
    };
    let outcome = verdict.outcome;
    let mut headline = Headline::of(outcome);
    let mut change = Change::default();
    if let Some(time_s) = provisional_s.filter(|_| ruling.is_none()) {
        headline.text = format!("Lap ≈{}", lap_time(time_s));
        change = judge
            .last_settled()
            .map(|before| Change::between(before.outcome, Outcome::Lap { time_s }))
            .unwrap_or_default();
    } else if ruling.is_none() {
        headline.colour = theme::SUBDUED;
        change = Change { text: "testing…".to_owned(), colour: theme::SUBDUED };
    } else if let Some(before) = judge.before() {
        change = Change::between(before.outcome, outcome);
    }
    if button(ui, headline, change).clicked() {
        show_on_road(cx, outcome);
    }
}

fn button(ui: &mut Ui, headline: Headline, change: Change) -> Response {
    let name = format!("Verdict: {} {}", headline.text, change.text);
    let icon = widgets::glyph(headline.icon).color(headline.colour);
    let text = RichText::new(headline.text).font(theme::bold(theme::TEXT_SIZE + 1.0)).color(headline.colour);
    let change = RichText::new(change.text).color(change.colour);
    ui.add(Button::new((icon, text, RichText::new(headline.kind).color(theme::SUBDUED), change)))
        .accessible_name(name.trim())
        .on_hover_text(headline.help)
}

/// Goes to where the bot failed, or else switches its speeds on or off.
fn show_on_road(cx: &mut Context, outcome: Outcome) {
    if let Outcome::Failed { position, distance_m, .. } = outcome {
        let map = on_map(position);
        cx.frame([map - FAILURE_VIEW_M, map + FAILURE_VIEW_M]);
        cx.move_cursor_on_lap(distance_m);
    } else {
        cx.preferences.toggle(SPEEDS_OVERLAY);
    }
}

impl Headline {
    fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Lap { time_s } => Self {
                icon: Icon::Timer,
                colour: theme::STRONG,
                text: format!("Lap {}", lap_time(time_s)),
                kind: "standing",
                help: "The bot's lap from a standing start, with no traffic, and its change since the last edit. \
                       Click to show or hide its speed on the road."
                    .to_owned(),
            },
            Outcome::Score(score) => Self {
                icon: Icon::Trophy,
                colour: theme::STRONG,
                text: format!("Score {}", grouped(score.into())),
                kind: "",
                help: format!("The autopilot's score in {FLIGHT_S} seconds, and its change since the last edit."),
            },
            Outcome::Failed { cause, distance_m, .. } => Self {
                icon: Icon::TriangleAlert,
                colour: theme::ERROR,
                text: "Can't finish".to_owned(),
                kind: "",
                help: format!("{} {} along the road. Click to go there.", failure_label(cause), metres(distance_m)),
            },
        }
    }
}

impl Change {
    /// Empty if either is a failure.
    fn between(before: Outcome, now: Outcome) -> Self {
        match (before, now) {
            (Outcome::Lap { time_s: before_s }, Outcome::Lap { time_s })
                if (time_s - before_s).abs() >= LEAST_CHANGE_S =>
            {
                Self::judged(format!("({:+.2})", time_s - before_s), time_s < before_s)
            }
            (Outcome::Score(before), Outcome::Score(score)) if score != before => {
                let gain = i64::from(score) - i64::from(before);
                Self::judged(format!("({gain:+})"), gain > 0)
            }
            (_, Outcome::Failed { .. }) | (Outcome::Failed { .. }, _) => Self::default(),
            _ => Self { text: "(no change)".to_owned(), colour: theme::SUBDUED },
        }
    }

    fn judged(text: String, is_better: bool) -> Self {
        Self { text, colour: if is_better { theme::GOOD } else { theme::WARNING } }
    }
}
