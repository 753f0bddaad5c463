//! Choosing the bot to watch. It is the one that the preview's camera follows.

use chicane_game::race::Race;
use chicane_game::replay::Recording;
use chicane_game::{RacerReport, Rules};
use chicane_world::maths::on_map;
use egui::{CursorIcon, Ui};
use lucide_icons::Icon;

use crate::Editor;
use crate::preview::Wheel;
use crate::ui::{rows, theme, widgets};
use crate::viewport::{Overlay, Phase, Pointer, Tool};

/// How close to a car the pointer must be. Cars move, so it is generous.
const REACH_POINTS: f32 = 24.0;
/// A zoom at which a car's thoughts can be told apart.
const CLOSE_UP_POINTS_PER_M: f64 = 5.0;

pub(super) struct Watched<'editor> {
    pub recording: &'editor Recording,
    pub race: &'editor Race,
    pub index: usize,
}

impl Watched<'_> {
    pub fn cars(&self) -> Vec<RacerReport<'_>> {
        self.race.racers(self.recording.venue())
    }

    pub fn car(&self) -> RacerReport<'_> {
        self.cars().swap_remove(self.index)
    }
}

/// The racer on show, if the preview has a race on the open level.
pub(super) fn watched(editor: &Editor) -> Option<Watched<'_>> {
    let (session, recording) = (editor.preview.session()?, editor.preview.recording()?);
    let race = recording.game().as_race().filter(|_| recording.venue().world.level.id == editor.level().id)?;
    let index = if session.wheel == Wheel::Person { 0 } else { session.focus };
    (index < recording.setup().entrants.len()).then_some(Watched { recording, race, index })
}

fn choose(editor: &mut Editor, index: usize) {
    editor.preview.player.session_mut().into_iter().for_each(|session| session.focus = index);
    editor.ctx.request_repaint();
}

pub(super) fn follow(editor: &mut Editor) {
    let Some(index) = watched(editor).map(|watched| watched.index) else { return };
    if let Some(actor) = editor.preview.session().and_then(|session| session.scene().actors.get(index).copied()) {
        editor.map.look_at(on_map(actor.pose.position), editor.map.view.points_per_m);
    }
}

#[derive(Default)]
pub(super) struct WatchTool {
    hovered: Option<usize>,
}

impl Tool for WatchTool {
    fn hint(&self, _editor: &Editor) -> String {
        "Click a car to see what its bot sees. Pause and step to study one moment".to_owned()
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        self.hovered = watched(editor).and_then(|watched| {
            let gaps = watched.cars().into_iter().map(|car| pointer.points_to(car.pose.position)).enumerate();
            gaps.filter(|(_, gap)| *gap < REACH_POINTS).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
        });
        if let (Phase::Press, Some(index)) = (phase, self.hovered) {
            choose(editor, index);
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        let Some(watched) = watched(editor).filter(|_| overlay.has_pointer) else { return };
        if let Some(car) =
            self.hovered.filter(|index| *index != watched.index).and_then(|index| watched.cars().get(index).cloned())
        {
            overlay.label(car.pose.position, format!("{}, {}", car.name, car.driver));
        }
    }

    fn cursor(&self) -> CursorIcon {
        if self.hovered.is_some() { CursorIcon::PointingHand } else { CursorIcon::Default }
    }
}

pub(super) fn settings(ui: &mut Ui, editor: &mut Editor) {
    let help = "Zooms in on the car, and keeps it in the middle of the map.";
    if let Some(follows) = rows::flag(ui, "Map follows", help, &[editor.race.map_follows]) {
        editor.race.map_follows = follows;
        if follows {
            editor.map.look_at(editor.map.view.centre, CLOSE_UP_POINTS_PER_M);
            ui.ctx().request_repaint();
        }
    }
    let Some(watched) = watched(editor) else {
        return widgets::note(ui, "The cars are listed here once the preview has a race to show.");
    };
    ui.add_space(theme::SPACE / 2.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut chosen = None;
    for (index, (car, entrant)) in watched.cars().iter().zip(&watched.recording.setup().entrants).enumerate() {
        let icon = if watched.race.learnt(index).is_some() { Icon::GraduationCap } else { Icon::Bot };
        let detail = format!("{} {:.0}%", car.driver, entrant.skill * 100.0);
        if widgets::list_row(ui, icon, car.name, &detail, index == watched.index).clicked() {
            chosen = Some(index);
        }
    }
    chosen.into_iter().for_each(|index| choose(editor, index));
}
