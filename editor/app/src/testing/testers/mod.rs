//! What came back from a playable build: every tester's notes, laps and crashes, listed and on the map.

mod folder;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use chicane_core::context::{Home, Menu, PathRequest};
use chicane_core::preferences::Switch;
use chicane_core::subject::{Action, Pane};
use chicane_core::ui::legend::Legend;
use chicane_core::ui::text::{counted, lap_time};
use chicane_core::ui::{table, theme, widgets};
use chicane_core::view::Overlay;
use chicane_core::worker::Worker;
use chicane_core::{Context, Request, Subject};
use chicane_formats::paths;
use chicane_formats::replay::REPLAY_ENDING;
use egui::{Stroke, Ui};
use lucide_icons::Icon;

use self::folder::Haul;

const PANE_ID: &str = "testers";
const OPEN_FOLDER: &str = "testers.open";
const RUNS_OVERLAY: Switch = Switch::on("overlay.testers");

#[derive(Default)]
pub struct Testers {
    /// They are read again for each level that opens, since a build has several.
    folders: BTreeSet<PathBuf>,
    reader: Worker<Haul>,
    haul: Haul,
}

impl Subject for Testers {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new(OPEN_FOLDER, "Read testers' runs…", Icon::Inbox, Self::ask).menu(Menu::Play, 3),
        Action::overlay(RUNS_OVERLAY, "Testers' runs", Icon::Inbox, 1),
    ];

    const PANES: &'static [Pane<Self>] =
        &[Pane::new(PANE_ID, "Testers", Icon::Inbox, Home::Bottom, Self::show).closed_at_first()];

    fn open_file(&mut self, cx: &mut Context, path: &Path) -> bool {
        if path.is_dir() {
            self.folders.insert(path.to_owned());
            self.read(cx);
        }
        path.is_dir()
    }

    fn level_opened(&mut self, cx: &mut Context) {
        self.haul = Haul::default();
        if !self.folders.is_empty() {
            self.read(cx);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        match self.reader.poll() {
            Some(Ok(haul)) => self.take_in(cx, haul),
            Some(Err(panic)) => cx.notices.error(format!("The testers' runs can't be read.\n{panic}")),
            None => {}
        }
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.reader.is_busy()
    }

    fn status(&mut self, ui: &mut Ui, _: &mut Context) {
        if self.reader.is_busy() {
            ui.weak("Reading testers' runs…");
        }
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        if self.haul.drives.is_empty() || !cx.preferences.is_on(RUNS_OVERLAY) || cx.level().mode.has_tiles() {
            return;
        }
        for drive in &self.haul.drives {
            overlay.path(drive.line.iter().copied(), Stroke::new(1.5, theme::INFO.gamma_multiply(0.7)));
        }
        for &crash in self.haul.drives.iter().flat_map(|drive| drive.crashes.iter().flatten()) {
            overlay.dot(crash, 4.0, theme::ERROR);
        }
        let keys = vec![(theme::INFO, "Line driven".to_owned()), (theme::ERROR, "Crash or reset".to_owned())];
        overlay.legend(Legend::Keys { title: "Testers' runs".to_owned(), keys });
    }
}

impl Testers {
    fn ask(&mut self, cx: &mut Context) {
        let request = PathRequest::open("Choose any replay in the testers' folder", &[("Replay", REPLAY_ENDING)]);
        request.ask(cx, |cx, file| cx.open_file(paths::folder_of(&file)));
    }

    fn read(&mut self, cx: &Context) {
        let (folders, level) = (self.folders.clone(), cx.has_level().then(|| cx.level().id));
        self.reader.request(&cx.egui, move |(), cancel| folder::read(&folders, level, cancel));
    }

    fn take_in(&mut self, cx: &mut Context, haul: Haul) {
        self.haul = haul;
        if let Some(first) = self.haul.failures.first() {
            cx.notices.error(format!("{} can't be read.\n{first}", counted(self.haul.failures.len(), "replay")));
        }
        if self.haul.drives.is_empty() {
            return cx.notices.warning(self.summary());
        }
        cx.notebook.merge(&mut cx.notices, self.haul.drives.iter().flat_map(|drive| drive.notes.iter().cloned()));
        for result in self.haul.drives.iter().filter_map(|drive| drive.result.clone()) {
            cx.request(Request::KeepRun(Box::new(move || Some(result.as_ref().clone()))));
        }
        cx.reveal(PANE_ID);
    }

    fn summary(&self) -> String {
        let Haul { drives, duplicates, elsewhere, .. } = &self.haul;
        let notes = drives.iter().map(|drive| drive.notes.len()).sum();
        let mut summary = match (drives.len(), elsewhere.len()) {
            (0, 0) => "There is no replay in that folder.".to_owned(),
            (0, _) => "None of the testers' runs is on the open level.".to_owned(),
            (runs, _) => format!("{} on this level, with {}.", counted(runs, "run"), counted(notes, "note")),
        };
        if *duplicates > 0 {
            summary += &format!(" {} ignored.", counted(*duplicates, "duplicate"));
        }
        if !elsewhere.is_empty() {
            let levels: Vec<String> = elsewhere.iter().map(|(name, runs)| format!("“{name}” ({runs})")).collect();
            summary += &format!(" Open {} to see the others.", levels.join(" or "));
        }
        summary
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let drives = &self.haul.drives;
        if drives.is_empty() {
            let advice =
                "Drop the replays folder of a playable build on this window, to see every note, lap and crash.";
            widgets::empty_state(ui, Icon::Inbox, "No testers' runs", advice);
            ui.vertical_centered(|ui| cx.command(OPEN_FOLDER).button(ui, cx));
            return;
        }
        let clicked = widgets::padded(ui, |ui| {
            widgets::note(ui, &format!("{} Click a run to watch it.", self.summary()));
            table::show(ui, ["Tester", "Laps", "Best lap", "Crashes", "Notes"], drives.len(), |row| {
                let drive = &drives[row];
                let crashes = drive.crashes.as_ref().map_or("unknown".to_owned(), |crashes| crashes.len().to_string());
                let best = drive.best_lap_s.map_or("none".to_owned(), lap_time);
                [drive.tester.clone(), drive.laps.to_string(), best, crashes, drive.notes.len().to_string()]
                    .map(|cell| (cell, theme::TEXT))
            })
        });
        if let Some(row) = clicked {
            cx.open_file(&drives[row].file);
        }
    }
}
