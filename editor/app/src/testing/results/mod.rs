//! Results, players and teams. The store is on a thread of its own, and the UI shows what was last read from it.

mod browser;
mod naming;
mod pane;
mod profile;
mod row_actions;
mod service;
mod standing;
mod table;

use std::sync::Arc;

use chicane_core::context::{Driver, Home};
use chicane_core::subject::Pane;
use chicane_core::worker::catching;
use chicane_core::{Context, Request, Subject};
use chicane_formats::{FlightKind, Level};
use chicane_game::balloon::BONUSES;
use chicane_pipeline::results::{PlayerId, ResultsError, Run, Store, TeamId};
use lucide_icons::Icon;

use self::browser::{Browser, Scope};
use self::naming::Naming;
use self::service::Service;
use self::standing::Standing;

/// What was last read from the results store, and what the user has chosen among it.
#[derive(Default)]
pub struct Results {
    /// Started by the first job.
    service: Option<Service>,
    /// What was last read, or why nothing could be.
    standing: Option<Result<Standing, String>>,
    /// The level that `standing` is read for. `None` asks for it to be read again.
    read_for: Option<Arc<Level>>,
    is_reading: bool,
    had_focus: bool,
    browser: Browser,
    naming: Option<Naming>,
    /// The team that races against the player's.
    opponents: Option<TeamId>,
    /// Which of [`BONUSES`] the next flight begins with.
    armed: [bool; BONUSES.len()],
}

impl Subject for Results {
    const PANES: &'static [Pane<Self>] = &[Pane::new("results", "Results", Icon::Trophy, Home::Bottom, pane::show)];

    fn update(&mut self, cx: &mut Context) {
        for reply in self.service(cx).take_replies() {
            reply(self, cx);
            cx.driver = self.driver();
        }
        // Another editor may have written while this one was in the background.
        let has_focus = cx.egui.input(|input| input.focused);
        if has_focus && !self.had_focus {
            self.refresh();
        }
        self.had_focus = has_focus;
        self.read_standing_if_due(cx);
    }

    fn level_opened(&mut self, _: &mut Context) {
        self.browser.scope = Scope::default();
    }

    fn respond(&mut self, cx: &mut Context, request: Request) -> Option<Request> {
        match request {
            Request::SpendBonuses => self.spend_bonuses(cx),
            Request::KeepRun(make) => self.keep_run(cx, make),
            other => return Some(other),
        }
        None
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.service.as_ref().is_some_and(Service::is_busy)
    }

    fn dialogs(&mut self, cx: &mut Context) {
        naming::dialog(self, cx);
    }
}

impl Results {
    fn service(&mut self, cx: &Context) -> &mut Service {
        self.service.get_or_insert_with(|| Service::start(&cx.home, cx.egui.clone()))
    }

    fn standing(&self) -> Option<&Standing> {
        self.standing.as_ref()?.as_ref().ok()
    }

    fn player(&self) -> Option<PlayerId> {
        self.standing().map(|standing| standing.profile.id)
    }

    /// What `cx.driver` is to be, after any change to the standing or to the armed bonuses.
    fn driver(&self) -> Driver {
        let Some(standing) = self.standing() else { return Driver::default() };
        Driver {
            name: Some(standing.profile.name.clone()),
            team: standing.profile.team.clone(),
            opponents: standing.opponents.clone(),
            bonuses: self.bonuses_to_spend(),
            best: standing.best,
            rivals: standing.rivals.clone(),
        }
    }

    /// Has everything read again. What is on show stays until then.
    fn refresh(&mut self) {
        self.read_for = None;
        self.browser.forget_pages();
    }

    /// Ids from a store that was set aside mean nothing in the new one.
    fn forget_ids(&mut self) {
        self.standing = None;
        self.opponents = None;
        self.browser = Browser::default();
        self.refresh();
    }

    fn read_standing_if_due(&mut self, cx: &Context) {
        let level = &cx.raced().level;
        let is_current = self.read_for.as_ref().is_some_and(|read_for| Arc::ptr_eq(read_for, level));
        if self.is_reading || is_current || cx.document.in_gesture() {
            return;
        }
        self.read_for = Some(level.clone());
        self.is_reading = true;
        let level = level.clone();
        let player = self.player();
        let opponents = self.opponents;
        self.service(cx).ask(
            move |store| Standing::read(store, &level, player, opponents),
            |results, _, standing| {
                results.is_reading = false;
                results.standing = Some(standing.map_err(|error| error.to_string()));
            },
        );
    }

    /// Changes the store as the present player, and says why if that can't be done.
    fn write(&mut self, cx: &Context, change: impl Fn(&Store, PlayerId) -> Result<(), ResultsError> + Send + 'static) {
        let Some(player) = self.player() else { return };
        self.service(cx).ask(
            move |store| change(store, player),
            |results, cx, done| {
                if let Err(error) = done {
                    cx.notices.error(error);
                }
                results.refresh();
            },
        );
    }

    /// How many the player has of each of [`BONUSES`].
    fn bonuses_held(&self) -> [u32; BONUSES.len()] {
        self.standing().map(|standing| standing.profile.bonuses).unwrap_or_default()
    }

    /// The bonuses that are both armed and still held.
    fn bonuses_to_spend(&self) -> Vec<FlightKind> {
        let held = self.bonuses_held();
        let mut bonuses = Vec::new();
        for (index, bonus) in BONUSES.into_iter().enumerate() {
            if self.armed[index] && held[index] > 0 {
                bonuses.push(bonus);
            }
        }
        bonuses
    }

    fn spend_bonuses(&mut self, cx: &mut Context) {
        let bonuses = self.bonuses_to_spend();
        if !cx.mode().has_tiles() || bonuses.is_empty() {
            return;
        }
        self.armed.fill(false);
        cx.driver = self.driver();
        self.write(cx, move |store, player| {
            for &bonus in &bonuses {
                store.spend(player, bonus)?;
            }
            Ok(())
        });
    }

    /// Keeps a run, the player's own or a colleague's. One that is already kept is not added again.
    ///
    /// It is made on the store's thread, which the editor waits for as it closes.
    fn keep_run(&mut self, cx: &Context, make: impl Fn() -> Option<Run> + Send + 'static) {
        let add = move |store: &Store| {
            let Some(run) = catching(&make).map_err(ResultsError::Refused)? else { return Ok(None) };
            let player = run.player.clone();
            let earned = store.add_run(run)?;
            Ok(earned.map(|bonus| (player, bonus)))
        };
        self.service(cx).ask(add, |results, cx, earned| {
            let own_name = results.standing().map(|standing| &standing.profile.name);
            match earned {
                Ok(Some((player, bonus))) if own_name == Some(&player) => {
                    cx.notices.done(format!("That run earned a {} bonus", bonus.label().to_lowercase()));
                }
                Ok(_) => {}
                Err(error) => cx.notices.error(format!("That run wasn't kept.\n{error}")),
            }
            results.refresh();
        });
    }
}
