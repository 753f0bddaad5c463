//! Laying out the road: drawing a spline, adding sections, and spans.

mod draw;
mod handles;
pub mod sections;
mod span;

use chicane_formats::{Id, RoadForm, RoadPlan};
use chicane_world::road::edit::{convert_to_spline, insert_point};
use chicane_world::road::presets::Preset;
use egui::Key;
use lucide_icons::Icon;

pub use self::sections::describe as describe_section;
pub use self::span::{StretchDrag, describe as describe_span, rows as span_rows};
use crate::Editor;
use crate::document::Edit;
use crate::document::Selection;
use crate::feature::Feature;
use crate::shell::command::{Action, Menu, plain};
use crate::viewport::{ToolGroup, ToolKind};

pub const DRAW_TOOL: &str = "tool.road";

/// An action for each preset. They are spelt out because an action's function can't capture anything.
macro_rules! preset {
    ($id:literal, $preset:ident, $icon:ident) => {
        Action::new($id, Preset::$preset.label(), Icon::$icon, |editor| sections::add(editor, Preset::$preset))
            .menu(Menu::AddSection, 0)
            .enabled(sections::can_add)
    };
}

pub static FEATURE: Feature = Feature {
    actions: &[
        preset!("section.straight", Straight, MoveUp),
        preset!("section.left", LeftCurve, CornerUpLeft),
        preset!("section.right", RightCurve, CornerUpRight),
        preset!("section.s_curves", SCurves, Route),
        preset!("section.hill", Hill, TrendingUp),
        preset!("section.descent", Dip, TrendingDown),
        preset!("section.rolling_hills", RollingHills, Mountain),
        preset!("section.bumps", Bumps, Activity),
        preset!("section.level_out", BackToStartHeight, ArrowDownToLine),
        Action::new("section.earlier", "Move sections earlier", Icon::ArrowLeft, |editor| sections::step(editor, -1))
            .menu(Menu::Level, 1)
            .enabled(sections::any_selected),
        Action::new("section.later", "Move sections later", Icon::ArrowRight, |editor| sections::step(editor, 1))
            .menu(Menu::Level, 1)
            .enabled(sections::any_selected),
        Action::new("road.convert", "Convert sections to a spline", Icon::Spline, convert)
            .menu(Menu::Level, 1)
            .enabled(|editor| editor.level().road().is_some_and(|road| !road.sections().is_empty())),
        Action::new("road.close", "Close the loop", Icon::RefreshCw, toggle_loop)
            .menu(Menu::Level, 1)
            .enabled(|editor| editor.level().road().is_some_and(|road| road.points().len() >= 3))
            .checked(|editor| editor.world().road.is_closed()),
        Action::new("road.start_here", "Start the lap at this point", Icon::Flag, start_here)
            .menu(Menu::Level, 1)
            .enabled(|editor| {
                editor.world().road.is_closed()
                    && editor.document.selection.len() == 1
                    && !sections::any_selected(editor)
                    && !editor.document.selected_pieces().is_empty()
            }),
    ],
    tools: &[
        ToolKind {
            id: DRAW_TOOL,
            label: "Draw the road",
            icon: Icon::PenTool,
            group: ToolGroup::Road,
            keys: &[plain(Key::R)],
            available: Editor::is_driving_level,
            make: || Box::<draw::DrawTool>::default(),
            settings: Some(draw::settings),
        },
        ToolKind {
            id: "tool.span",
            label: "Add a span",
            icon: Icon::MoveHorizontal,
            group: ToolGroup::Road,
            keys: &[plain(Key::N)],
            available: |editor| editor.is_driving_level() && !editor.world().road.is_empty(),
            make: || Box::<span::SpanTool>::default(),
            settings: Some(span::settings),
        },
    ],
    handles: handles::add,
    ..Feature::NONE
};

pub struct State {
    /// The whole width of a new spline's first point. Later points take their neighbour's.
    first_width_m: f64,
    /// What the span tool lays down.
    span: chicane_formats::Span,
}

impl Default for State {
    fn default() -> Self {
        let span = chicane_formats::Span { surface: Some(chicane_formats::Surface::Dirt), ..Default::default() };
        Self { first_width_m: 20.0, span }
    }
}

fn is_spline(road: &RoadPlan) -> bool {
    matches!(road.form, RoadForm::Spline(_))
}

pub fn convert(editor: &mut Editor) {
    editor.document.edit("Convert to a spline", |edit| convert_to_spline(edit.level, &edit.before.road, edit.ids));
}

/// Splits a spline at a distance, and selects the new point. Sections are left as they are.
pub fn insert_point_at(editor: &mut Editor, distance_m: f64) {
    editor.document.edit("Insert a point", |edit| {
        if let Some(id) = insert_point(edit.level, &edit.before.road, distance_m, edit.ids) {
            *edit.selection = Selection::from([id]);
        }
    });
}

fn toggle_loop(editor: &mut Editor) {
    let label = if editor.world().road.is_closed() { "Open the loop" } else { "Close the loop" };
    editor.document.edit(label, |edit| edit.level.roads.iter_mut().for_each(|road| road.closed ^= true));
}

fn start_here(editor: &mut Editor) {
    let Some(index) = editor.document.selected_pieces().pop_first() else { return };
    editor.document.edit("Move the start", |edit| {
        edit.level.road_mut().and_then(RoadPlan::points_mut).into_iter().for_each(|points| points.rotate_left(index));
    });
}

/// Gives a level whose road has no pieces an empty one of the wanted form, in the style that it had.
fn ensure_road(edit: &mut Edit<'_>, empty: impl FnOnce(Id) -> RoadPlan) {
    if edit.before.road.pieces().is_empty() {
        let style = edit.level.road().map(|road| road.style).unwrap_or_default();
        edit.level.roads = vec![RoadPlan { style, ..empty(edit.ids.fresh()) }];
    }
}
