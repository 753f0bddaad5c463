//! Choosing the bot to watch. It is the one that the preview's camera follows.

use chicane_core::subject::Tool;
use chicane_core::ui::{rows, theme, widgets};
use chicane_core::view::{Overlay, Phase, Pointer};
use chicane_core::{Context, Request};
use chicane_game::race::Race;
use chicane_game::replay::Recording;
use chicane_game::{RacerReport, Rules};
use chicane_player::Wheel;
use chicane_world::maths::on_map;
use egui::{CursorIcon, Ui};
use lucide_icons::Icon;

use super::{Bots, READINGS_PANE, WATCH_TOOL};

/// How close to a car the pointer must be. Cars move, so it is generous.
const REACH_POINTS: f32 = 24.0;
/// A zoom at which a car's thoughts can be told apart.
const CLOSE_UP_POINTS_PER_M: f64 = 5.0;

/// One racer of the running race.
pub(super) struct Watched<'a> {
    pub recording: &'a Recording,
    pub race: &'a Race,
    pub index: usize,
}

impl<'a> Watched<'a> {
    /// The racer on show, if the preview has a race on the open level.
    pub fn on_show(cx: &'a Context) -> Option<Self> {
        let session = cx.player.session()?;
        let recording = session.recording()?;
        let race = recording.game().as_race()?;
        let index = if session.wheel == Wheel::Person { 0 } else { session.focus };
        let is_on_open_level = recording.venue().world.level.id == cx.level().id;
        let is_entered = index < recording.setup().entrants.len();
        (is_on_open_level && is_entered).then_some(Self { recording, race, index })
    }

    pub fn cars(&self) -> Vec<RacerReport<'_>> {
        self.race.racers(self.recording.venue())
    }

    pub fn car(&self) -> RacerReport<'_> {
        self.cars().swap_remove(self.index)
    }

    pub fn is_learner(&self) -> bool {
        self.race.learnt(self.index).is_some()
    }

    /// The index of the nearest car within reach of the pointer.
    fn car_under(&self, pointer: &Pointer<'_>) -> Option<usize> {
        let gaps = self.cars().into_iter().map(|car| pointer.points_to(car.pose.position));
        let within_reach = gaps.enumerate().filter(|(_, gap)| *gap < REACH_POINTS);
        let (index, _) = within_reach.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(index)
    }
}

/// What outlasts the watching tool.
#[derive(Default)]
pub(super) struct Watching {
    /// Whether the map keeps the watched car in its middle.
    map_follows: bool,
    /// Whether the tool was in use in the last frame.
    was_in_use: bool,
}

impl Watching {
    pub fn update(&mut self, cx: &mut Context) {
        let is_in_use = cx.tools.kind().id == WATCH_TOOL;
        if is_in_use && !self.was_in_use {
            cx.reveal(READINGS_PANE);
        }
        self.was_in_use = is_in_use;
        if is_in_use && self.map_follows {
            follow(cx);
        }
    }

    /// The tool's rows.
    pub fn settings(&mut self, ui: &mut Ui, cx: &mut Context) {
        let help = "Zooms in on the car, and keeps it in the middle of the map.";
        if let Some(follows) = rows::flag(ui, "Map follows", help, &[self.map_follows]) {
            self.map_follows = follows;
            if follows {
                cx.request(Request::LookAt { centre: cx.map_view.centre, points_per_m: CLOSE_UP_POINTS_PER_M });
            }
        }
        let Some(watched) = Watched::on_show(cx) else {
            return widgets::note(ui, "The cars are listed here once the preview has a race to show.");
        };
        if let Some(index) = car_list(&watched, ui) {
            choose(cx, index);
        }
    }
}

/// Returns the index of the car that was clicked.
fn car_list(watched: &Watched<'_>, ui: &mut Ui) -> Option<usize> {
    ui.add_space(theme::SPACE / 2.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let entrants = &watched.recording.setup().entrants;
    let mut clicked = None;
    for (index, (car, entrant)) in watched.cars().iter().zip(entrants).enumerate() {
        let icon = if watched.race.learnt(index).is_some() { Icon::GraduationCap } else { Icon::Bot };
        let detail = format!("{} {:.0}%", car.driver, entrant.skill * 100.0);
        if widgets::list_row(ui, icon, car.name, &detail, index == watched.index).clicked() {
            clicked = Some(index);
        }
    }
    clicked
}

fn choose(cx: &mut Context, index: usize) {
    if let Some(session) = cx.player.session_mut() {
        session.focus = index;
    }
    cx.egui.request_repaint();
}

fn follow(cx: &mut Context) {
    let Some(watched) = Watched::on_show(cx) else { return };
    let Some(session) = cx.player.session() else { return };
    let Some(actor) = session.scene().actors.get(watched.index).copied() else { return };
    let centre = on_map(actor.pose.position);
    // Each request brings another frame, so a paused race must not send one.
    if centre != cx.map_view.centre {
        cx.request(Request::LookAt { centre, points_per_m: cx.map_view.points_per_m });
    }
}

#[derive(Default)]
pub(super) struct WatchTool {
    hovered: Option<usize>,
}

impl Tool<Bots> for WatchTool {
    fn hint(&self, _: &Bots, _: &Context) -> String {
        "Click a car to see what its bot sees. Pause and step to study one moment".to_owned()
    }

    fn pointer(&mut self, _: &mut Bots, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        self.hovered = Watched::on_show(cx).and_then(|watched| watched.car_under(pointer));
        if phase == Phase::Press
            && let Some(index) = self.hovered
        {
            choose(cx, index);
        }
    }

    fn overlay(&self, _: &Bots, cx: &Context, overlay: &mut Overlay<'_>) {
        if overlay.has_pointer
            && let Some(hovered) = self.hovered
            && let Some(watched) = Watched::on_show(cx)
            && hovered != watched.index
            && let Some(car) = watched.cars().get(hovered)
        {
            overlay.label(car.pose.position, format!("{}, {}", car.name, car.driver));
        }
    }

    fn cursor(&self) -> CursorIcon {
        if self.hovered.is_some() { CursorIcon::PointingHand } else { CursorIcon::Default }
    }
}
