//! Results, players and teams. The store is on a thread of its own, and the UI shows what was last read from it.

mod browser;
mod pane;
mod profile;
mod service;
mod table;

use std::sync::Arc;

use chicane_formats::replay::Replay;
use chicane_formats::{FlightKind, Level, Mode};
use chicane_game::Setup;
use chicane_game::balloon::BONUSES;
use chicane_game::replay::Recording;
use chicane_pipeline::results::*;
use lucide_icons::Icon;

use self::browser::Browser;
use self::service::Service;
use crate::Editor;
use crate::feature::Feature;
use crate::shell::dock::{Home, Pane};
use crate::worker::catching;

pub static FEATURE: Feature = Feature {
    panes: &[Pane {
        id: "results",
        title: "Results",
        icon: Icon::Trophy,
        home: Home::Bottom,
        open_at_first: true,
        available: |_| true,
        show: pane::show,
    }],
    update,
    level_opened: |editor| editor.results.browser.scope = browser::Scope::default(),
    is_busy: |editor| editor.results.service.as_ref().is_some_and(Service::is_busy),
    dialogs: profile::name_dialog,
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    service: Option<Service>,
    /// What was last read, or why nothing could be.
    standing: Option<Result<Standing, String>>,
    /// The level that `standing` is read for. `None` asks for it to be read again.
    read_for: Option<Arc<Level>>,
    is_reading: bool,
    had_focus: bool,
    browser: Browser,
    naming: Option<profile::Naming>,
    /// The team that races against the player's.
    opponents: Option<TeamId>,
    /// Which of [`BONUSES`] the next flight begins with.
    armed: [bool; 3],
}

/// The player's place in the open level.
struct Standing {
    profile: Profile,
    revision: Revision,
    boards: Vec<Board>,
    best: Option<Outcome>,
    rivals: Vec<Rival>,
    opponents: Option<Team>,
}

impl State {
    fn standing(&self) -> Option<&Standing> {
        self.standing.as_ref()?.as_ref().ok()
    }

    /// Has everything read again. What is on show stays until then.
    fn refresh(&mut self) {
        self.read_for = None;
        self.browser.forget_pages();
    }

    /// Ids from a store that was set aside mean nothing in the new one.
    fn forget_ids(&mut self) {
        (self.standing, self.opponents, self.browser) = (None, None, Browser::default());
        self.refresh();
    }

    /// The bonuses that are both armed and still held.
    fn bonuses_to_spend(&self) -> Vec<FlightKind> {
        let held = self.standing().map_or([0; 3], |standing| standing.profile.bonuses);
        (0..BONUSES.len()).filter(|&index| self.armed[index] && held[index] > 0).map(|index| BONUSES[index]).collect()
    }
}

fn service(editor: &mut Editor) -> &mut Service {
    editor.results.service.get_or_insert_with(|| Service::start(&editor.home, editor.ctx.clone()))
}

fn update(editor: &mut Editor) {
    service(editor).take_replies().into_iter().for_each(|reply| reply(editor));
    // Another editor may have written while this one was in the background.
    let has_focus = editor.ctx.input(|input| input.focused);
    if has_focus && !editor.results.had_focus {
        editor.results.refresh();
    }
    editor.results.had_focus = has_focus;

    let (state, level) = (&mut editor.results, editor.document.history().level().clone());
    if state.is_reading || state.read_for.as_ref().is_some_and(|read_for| Arc::ptr_eq(read_for, &level)) {
        return;
    }
    (state.read_for, state.is_reading) = (Some(level.clone()), true);
    let (player, opponents) = (state.standing().map(|standing| standing.profile.id), state.opponents);
    service(editor).ask(
        move |store| read_standing(store, &level, player, opponents),
        |editor, standing| {
            editor.results.is_reading = false;
            editor.results.standing = Some(standing.map_err(|error| error.to_string()));
        },
    );
}

fn read_standing(
    store: &Store,
    level: &Level,
    player: Option<PlayerId>,
    opponents: Option<TeamId>,
) -> Result<Standing, ResultsError> {
    let profile = match player.map(|player| store.profile(player)) {
        None | Some(Err(ResultsError::Refused(_))) => store.profile(usual_player(store)?)?,
        Some(profile) => profile?,
    };
    let revision = Revision::of(level);
    Ok(Standing {
        boards: store.boards(level.id)?,
        best: store.best(profile.id, &revision)?,
        rivals: store.rivals(profile.id, &revision)?,
        opponents: opponents.and_then(|team| store.team(team).ok()),
        profile,
        revision,
    })
}

/// The last profile that was used, or else one named after the user's account, so that colleagues' runs differ.
fn usual_player(store: &Store) -> Result<PlayerId, ResultsError> {
    if let Some(player) = store.last_profile()? {
        return Ok(player);
    }
    let account = std::env::var("USER").or_else(|_| std::env::var("USERNAME")).unwrap_or_default();
    let player = store.player_named(&account).or_else(|_| store.player_named("Player"))?;
    store.choose_profile(player).map(|()| player)
}

/// Changes the store as the present player, and says why if that can't be done.
fn write(editor: &mut Editor, change: impl Fn(&Store, PlayerId) -> Result<(), ResultsError> + Send + 'static) {
    let Some(player) = editor.results.standing().map(|standing| standing.profile.id) else { return };
    service(editor).ask(
        move |store| change(store, player),
        |editor, done| {
            done.unwrap_or_else(|error| editor.notices.error(error));
            editor.results.refresh();
        },
    );
}

/// Gives a player's run their name, their team's colours and members, and the bonuses that they have armed.
pub fn dress(editor: &Editor, setup: &mut Setup) {
    let Some(Standing { profile, opponents, .. }) = editor.results.standing() else { return };
    let Some(player) = setup.entrants.first_mut() else { return };
    player.name.clone_from(&profile.name);
    let side = player.team;
    for (team, side) in [(&profile.team, side), (opponents, side ^ 1)] {
        team.iter().for_each(|team| team.fill_grid(setup, side));
    }
    if editor.level().mode == Mode::Balloon {
        setup.bonuses = editor.results.bonuses_to_spend();
    }
}

/// Spends the bonuses that [`dress`] gave to the run which has just begun.
pub fn run_began(editor: &mut Editor) {
    let bonuses = editor.results.bonuses_to_spend();
    if editor.level().mode == Mode::Balloon && !bonuses.is_empty() {
        editor.results.armed = [false; 3];
        write(editor, move |store, player| bonuses.iter().try_for_each(|&bonus| store.spend(player, bonus)));
    }
}

/// A recording's result, taken at its end, with its replay. `None` without a lap or a score.
pub fn run_of(recording: &Recording, replay: &Replay) -> Option<Run> {
    let mut ended = recording.clone();
    ended.seek(u64::MAX);
    Run::of(ended.game(), ended.venue(), replay.to_bytes().ok()?)
}

/// Keeps a run, the player's own or a colleague's. One that is already kept is not added again.
///
/// It is made on the store's thread, which the editor waits for as it closes.
pub fn add_run(editor: &mut Editor, make: impl Fn() -> Option<Run> + Send + 'static) {
    service(editor).ask(
        move |store| {
            let Some(run) = catching(&make).map_err(ResultsError::Refused)? else { return Ok(None) };
            let player = run.player.clone();
            Ok(store.add_run(run)?.map(|bonus| (player, bonus)))
        },
        move |editor, earned| {
            let own_name = editor.results.standing().map(|standing| &standing.profile.name);
            match earned {
                Ok(Some((player, bonus))) if own_name == Some(&player) => {
                    editor.notices.done(format!("That run earned a {} bonus", bonus.label().to_lowercase()))
                }
                Ok(_) => {}
                Err(error) => editor.notices.error(format!("That run wasn't kept.\n{error}")),
            }
            editor.results.refresh();
        },
    );
}

pub fn player_name(editor: &Editor) -> Option<&str> {
    Some(&editor.results.standing()?.profile.name)
}

/// The player's best on the level as it now is.
pub fn best(editor: &Editor) -> Option<Outcome> {
    editor.results.standing()?.best
}

/// The friend who is next ahead of `own`, on the level as it now is.
pub fn next_to_beat(editor: &Editor, own: Option<Outcome>) -> Option<&Rival> {
    Rival::next_to_beat(&editor.results.standing()?.rivals, own)
}
