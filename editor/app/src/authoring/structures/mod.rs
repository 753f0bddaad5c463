//! A course's structures and markers: walls, ramps, platforms, checkpoints, the start grid and blocks.

mod handles;
mod place;
mod placed;
mod standing;
mod wall;

use chicane_core::context::ToolGroup;
use chicane_core::subject::{Tool, ToolKind, plain};
use chicane_core::ui::rows;
use chicane_core::view::Handle;
use chicane_core::{Context, Subject};
use chicane_formats::{Platform, Ramp, Tunable, Wall};
use egui::{Key, Ui};
use lucide_icons::Icon;

use self::place::PlaceTool;
use self::placed::Placed;
use self::wall::WallTool;

/// The figures that the next of each structure gets.
#[derive(Default)]
pub struct Structures {
    next_wall: Wall,
    next_ramp: Ramp,
    next_platform: Platform,
}

impl Subject for Structures {
    const TOOLS: &'static [ToolKind<Self>] = &[
        ToolKind {
            keys: &[plain(Key::L)],
            settings: Some(|structures, ui, _| figure_rows(&mut structures.next_wall, ui)),
            ..course_tool("tool.wall", "Wall", Icon::BrickWall, || Box::new(WallTool::default()))
        },
        ToolKind {
            settings: Some(|structures, ui, _| figure_rows(&mut structures.next_ramp, ui)),
            ..course_tool("tool.ramp", "Ramp", Icon::TriangleRight, || PlaceTool::boxed(Placed::Ramp))
        },
        ToolKind {
            settings: Some(|structures, ui, _| figure_rows(&mut structures.next_platform, ui)),
            ..course_tool("tool.platform", "Platform", Icon::RectangleHorizontal, || PlaceTool::boxed(Placed::Platform))
        },
        course_tool("tool.checkpoint", "Checkpoint", Icon::FlagTriangleRight, || PlaceTool::boxed(Placed::Checkpoint)),
        course_tool("tool.start-grid", "Start grid", Icon::Grid2x2, || PlaceTool::boxed(Placed::StartGrid)),
        course_tool("tool.block", "Block", Icon::Box, || PlaceTool::boxed(Placed::Block)),
    ];

    fn level_opened(&mut self, _: &mut Context) {
        *self = Self::default();
    }

    fn handles(&self, cx: &Context, handles: &mut Vec<Handle>) {
        handles::add(cx, handles);
    }
}

/// A tool of the Course group, with no shortcut and no settings.
const fn course_tool(
    id: &'static str,
    label: &'static str,
    icon: Icon,
    make: fn() -> Box<dyn Tool<Structures>>,
) -> ToolKind<Structures> {
    ToolKind {
        id,
        label,
        icon,
        group: ToolGroup::Course,
        keys: &[],
        available: |cx| cx.mode().has_road(),
        make,
        settings: None,
    }
}

fn figure_rows<T: Tunable>(figures: &mut T, ui: &mut Ui) {
    if let Some(change) = rows::tunables(ui, &[&*figures]) {
        change.apply(figures);
    }
}
