//! All that a subject is handed besides its own state.

mod command;
mod driver;
mod path_request;
mod question;
mod request;
mod road_cursor;
mod toolbox;
mod visibility;

use std::path::PathBuf;
use std::sync::Arc;

use chicane_formats::{Level, Mode};
use chicane_game::Setup;
use chicane_player::Player;
use chicane_world::World;
use glam::DVec2;

pub use self::command::{Command, CommandKind, Home, Menu, PaneInfo};
pub use self::driver::Driver;
pub use self::path_request::PathRequest;
pub use self::question::Question;
pub use self::request::{Address, Request, Then, Visit, WithPath, twice};
pub use self::road_cursor::RoadCursor;
pub(crate) use self::toolbox::Press;
pub use self::toolbox::{DRAW_TOOL, SELECT_TOOL, ToolGroup, ToolInfo, Toolbox};
pub use self::visibility::Visibility;
use crate::derived::Derived;
use crate::document::Document;
use crate::notebook::Notebook;
use crate::preferences::Preferences;
use crate::ui::notices::Notices;
use crate::ui::pictures::Pictures;
use crate::view::MapView;

/// The prop that tools place until another is chosen.
pub const FIRST_PROP: &str = "palm";

/// The part of the map that the user last asked to see.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    /// The lowest corner of a box on the map, and the highest.
    pub bounds: [DVec2; 2],
    /// Rises with each request, so that a view can tell when to follow it.
    pub requests: u64,
}

/// What fills the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The welcome screen, before any level has been opened.
    Start,
    /// The welcome screen, asked for again with a level open.
    Welcome,
    /// The panes.
    Panes,
}

/// A subject's work that is not in the level, and that would go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unkept {
    /// What it is, to follow "has": `a training result`.
    pub what: &'static str,
    /// The id of the command that puts it into the level.
    pub keep: &'static str,
}

/// The editor's shared state.
pub struct Context {
    /// For input, repainting and workers.
    pub egui: egui::Context,
    /// `None` where there is nothing to draw with, as in tests that render no pictures.
    pub graphics: Option<egui_wgpu::RenderState>,
    /// The folder of settings, recovery files and results.
    pub home: PathBuf,
    /// Stored whenever they change.
    pub preferences: Preferences,
    /// What fills the window.
    pub screen: Screen,
    /// The open level, with its history and selection.
    pub document: Document,
    /// Testers' notes on the open level.
    pub notebook: Notebook,
    /// All that is slow to work out from the open level.
    pub derived: Derived,
    /// What is hidden, and what is locked.
    pub visibility: Visibility,
    /// The ids of the props picked in the library, never none. Tools place the last, or mix them all.
    pub chosen_props: Vec<String>,
    /// The tool in use.
    pub tools: Toolbox,
    /// The place on the road that the views share.
    pub cursor: RoadCursor,
    /// What the views were last asked to show.
    pub framing: Framing,
    /// The map, as it was last drawn.
    pub map_view: MapView,
    /// The running game. Starting and replacing runs is the preview's job: send it a [`Request`].
    pub player: Player,
    /// Who plays it.
    pub driver: Driver,
    /// Short messages in the window's corner.
    pub notices: Notices,
    /// Small pictures of the catalog's assets.
    pub pictures: Pictures,
    /// Set while the keys drive a car or fly a camera. Only the Play menu's shortcuts and those with Ctrl fire then.
    pub keys_captured: bool,
    pub(crate) commands: Vec<Command>,
    pub(crate) unkept: Vec<Unkept>,
    pub(crate) is_road_coloured: bool,
    requests: Vec<Request>,
}

impl Context {
    /// At the welcome screen, with the preferences that `home` holds.
    pub fn new(egui: egui::Context, graphics: Option<egui_wgpu::RenderState>, home: PathBuf) -> Self {
        let mut notices = Notices::default();
        Self {
            preferences: Preferences::load(&home, &mut notices),
            screen: Screen::Start,
            document: Document::new(Level::default(), None),
            notebook: Notebook::default(),
            derived: Derived::default(),
            visibility: Visibility::default(),
            chosen_props: vec![FIRST_PROP.to_owned()],
            tools: Toolbox::default(),
            cursor: RoadCursor::default(),
            framing: Framing::default(),
            map_view: MapView::default(),
            player: Player::new(&egui, graphics.as_ref(), &home),
            driver: Driver::default(),
            notices,
            pictures: Pictures::default(),
            keys_captured: false,
            commands: Vec::new(),
            unkept: Vec::new(),
            is_road_coloured: false,
            requests: Vec::new(),
            egui,
            graphics,
            home,
        }
    }

    /// The open level, with any gesture that is under way.
    pub fn level(&self) -> &Arc<Level> {
        self.document.level()
    }

    /// The world of [`Self::level`].
    pub fn world(&self) -> &Arc<World> {
        self.document.world()
    }

    /// The world that is raced, checked and exported, which follows the chosen layout. Ask [`Derived`] about this one.
    pub fn raced(&self) -> &Arc<World> {
        self.document.raced()
    }

    /// The open level's game. Ask it what it has, rather than which it is.
    pub fn mode(&self) -> Mode {
        self.level().mode
    }

    /// False until the first level is opened.
    pub fn has_level(&self) -> bool {
        self.screen != Screen::Start
    }

    /// Whether the panes are on screen, rather than the welcome screen.
    pub fn is_editing(&self) -> bool {
        self.screen == Screen::Panes
    }

    /// What subjects hold that would be lost with the open level.
    pub fn unkept_work(&self) -> &[Unkept] {
        &self.unkept
    }

    /// Whether some overlay fills the road with colour, so that a lesser one should make way.
    pub fn is_road_coloured(&self) -> bool {
        self.is_road_coloured
    }

    /// How a run on the open level begins.
    pub fn setup(&self) -> Setup {
        let level = self.level();
        let mut setup = if level.mode.has_bots() { Setup::for_race(&level.settings.race) } else { Setup::default() };
        self.driver.dress(level.mode, &mut setup);
        setup
    }

    /// The one way out of a drag, for Escape, lost focus, a change of tool and a change of level.
    pub fn cancel_gesture(&mut self) {
        self.document.cancel();
        self.tools.restart();
        self.egui.stop_dragging();
    }

    /// Has the map and the 3D view show this part of the map.
    pub fn frame(&mut self, bounds: [DVec2; 2]) {
        self.framing = Framing { bounds, requests: self.framing.requests + 1 };
    }

    /// Makes the tool with this id the one in use.
    pub fn use_tool(&mut self, id: &str) {
        let CommandKind::Tool(tool) = self.command(id).kind() else { panic!("{id} is not a tool") };
        self.document.end_tweak();
        self.document.cancel();
        self.tools.choose(tool);
    }

    /// Puts `document` in place of the open one, and drops all that was about that. Subjects are yet to be told.
    pub fn replace_document(&mut self, document: Document) {
        // Notes on a recorded copy were always meant for the real level.
        if !self.document.is_copy_of(&document) {
            self.notebook = Notebook::default();
        }
        self.document = document;
        self.screen = Screen::Panes;
        self.notebook.follow_file(self.document.path(), self.egui.time(), &mut self.notices);
        self.derived = Derived::default();
        self.visibility = Visibility::default();
        self.tools.reset();
        self.cursor = RoadCursor { moves: self.cursor.moves, ..RoadCursor::default() };
        self.keys_captured = false;
    }
}
