use std::path::PathBuf;
use std::sync::Arc;

use chicane_formats::{Level, Mode};
use chicane_world::World;
use glam::DVec2;

use crate::document::Document;
use crate::feature::FEATURES;
use crate::preferences::Preferences;
use crate::shell::notices::Notices;
use crate::ui::pictures::Pictures;
use crate::viewport::Toolbox;
use crate::*;

/// The place on the road that the map, the 3D view, the profile and the preview share.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoadCursor {
    pub distance_m: f64,
    /// Rises each time that the user moves the cursor, so that a view can tell when to follow it.
    pub moves: u64,
}

impl RoadCursor {
    pub fn move_to(&mut self, distance_m: f64) {
        *self = Self { distance_m, moves: self.moves + 1 };
    }
}

/// The part of the map that the user last asked to see.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    pub bounds: [DVec2; 2],
    /// Rises with each request, so that a view can tell when to follow it.
    pub requests: u64,
}

/// All of the editor's state: first what every subject shares, and then each subject's own.
pub struct Editor {
    pub ctx: egui::Context,
    /// `None` where there is nothing to draw with, as in tests that render no pictures.
    pub graphics: Option<egui_wgpu::RenderState>,
    /// The folder of settings, recovery files and results.
    pub home: PathBuf,
    pub preferences: Preferences,
    pub document: Document,
    pub tools: Toolbox,
    pub cursor: RoadCursor,
    pub framing: Framing,
    pub notices: Notices,
    pub pictures: Pictures,
    /// Set while the keys drive a car or fly a camera. Only the Play menu's shortcuts and those with Ctrl fire then.
    pub keys_captured: bool,

    pub assets: assets::State,
    pub balloon: balloon::State,
    pub files: files::State,
    pub import: import::State,
    pub map: map::State,
    pub nav: nav::State,
    pub packs: packs::State,
    pub playtest: playtest::State,
    pub preview: preview::State,
    pub problems: problems::State,
    pub profile: profile::State,
    pub race: race::State,
    pub results: results::State,
    pub road: road::State,
    pub scenery: scenery::State,
    pub select: select::State,
    pub shell: shell::State,
    pub stress: stress::State,
    pub terrain: terrain::State,
    pub view3d: view3d::State,
}

impl Editor {
    /// An editor at its welcome screen.
    pub fn new(ctx: egui::Context, graphics: Option<egui_wgpu::RenderState>, home: PathBuf) -> Self {
        ui::theme::install(&ctx);
        let mut notices = Notices::default();
        let preferences = Preferences::load(&home, &mut notices);
        ctx.set_zoom_factor(preferences.zoom);
        Self {
            shell: shell::State::new(&preferences),
            files: files::State::new(&home),
            preview: preview::State::new(&ctx, graphics.as_ref(), &home),
            ctx,
            graphics,
            home,
            preferences,
            document: Document::new(Level::default(), None),
            tools: Toolbox::default(),
            cursor: RoadCursor::default(),
            framing: Framing::default(),
            notices,
            pictures: Pictures::default(),
            keys_captured: false,
            assets: Default::default(),
            balloon: Default::default(),
            import: Default::default(),
            map: Default::default(),
            nav: Default::default(),
            packs: Default::default(),
            playtest: Default::default(),
            problems: Default::default(),
            profile: Default::default(),
            race: Default::default(),
            results: Default::default(),
            road: Default::default(),
            scenery: Default::default(),
            select: Default::default(),
            stress: Default::default(),
            terrain: Default::default(),
            view3d: Default::default(),
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        self.document.level()
    }

    pub fn world(&self) -> &Arc<World> {
        self.document.world()
    }

    /// Whether the level is played on a road, rather than flown.
    pub fn is_driving_level(&self) -> bool {
        self.level().mode != Mode::Balloon
    }

    /// Replaces the open level, without asking. [`files::unless_unsaved`] asks first.
    pub fn open(&mut self, document: Document) {
        self.cancel_gesture();
        preview::release(self);
        self.document = document;
        self.tools = Toolbox::default();
        self.cursor = RoadCursor { distance_m: 0.0, ..self.cursor };
        self.keys_captured = false;
        select::frame_level(self);
        FEATURES.iter().for_each(|feature| (feature.level_opened)(self));
        shell::command::Command::restore_overlays(self);
        self.ctx.request_repaint();
    }

    /// Takes over the work of an editor whose window is gone: its level, history, notes and recovery copy.
    pub fn carry_on_from(&mut self, mut earlier: Self) {
        earlier.document.commit();
        if earlier.shell.has_level() {
            self.open(earlier.document);
        }
        self.playtest.notebook = earlier.playtest.notebook;
        self.files.carry_on_from(earlier.files);
    }

    /// The one way out of a drag, for Escape, lost focus, a change of tool and a change of level.
    pub fn cancel_gesture(&mut self) {
        self.document.cancel();
        self.tools.restart();
        self.ctx.stop_dragging();
    }

    /// Has the map and the 3D view show this part of the map.
    pub fn frame(&mut self, bounds: [DVec2; 2]) {
        self.framing = Framing { bounds, requests: self.framing.requests + 1 };
    }

    /// Whether any background work is under way.
    pub fn is_busy(&self) -> bool {
        FEATURES.iter().any(|feature| (feature.is_busy)(self))
    }
}
