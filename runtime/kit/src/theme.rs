//! Every colour, size and font of the editor.

use std::sync::Arc;

use chicane_formats::{Colour, Surface};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle,
    Visuals, vec2,
};

/// The background of every pane, and the darkest grey.
pub const PANEL: Color32 = Color32::from_rgb(0x12, 0x13, 0x16);
/// Menu bar, tab bars and status bar.
pub const BAR: Color32 = Color32::from_rgb(0x1b, 0x1c, 0x20);
/// Behind text fields, and buttons at rest.
pub const FIELD: Color32 = Color32::from_rgb(0x25, 0x27, 0x2c);
/// Behind a widget that is under the pointer, pressed or open.
pub const HOVER: Color32 = Color32::from_rgb(0x32, 0x35, 0x3c);
/// Thin lines between panes and between groups of rows.
pub const SEPARATOR: Color32 = Color32::from_rgb(0x2a, 0x2c, 0x32);
/// Ordinary words and icons.
pub const TEXT: Color32 = Color32::from_rgb(0xd2, 0xd3, 0xd6);
/// Words that must stand out: titles, and whatever is under the pointer.
pub const STRONG: Color32 = Color32::WHITE;
/// Words that matter less: the labels of rows, hints and details.
pub const SUBDUED: Color32 = Color32::from_rgb(0x93, 0x95, 0x9c);
/// The orange of what is selected or switched on, and of a dialog's main button.
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0x8a, 0x24);
/// Behind selected rows and buttons.
pub const ACCENT_FILL: Color32 = Color32::from_rgb(0x4d, 0x30, 0x17);
/// Words on a fill of [`ACCENT`].
pub const ON_ACCENT: Color32 = Color32::from_rgb(0x1a, 0x0e, 0x02);
/// Green, for what succeeded or improved.
pub const GOOD: Color32 = Color32::from_rgb(0x5f, 0xd0, 0x8c);
/// Yellow, for what deserves a look but stops nothing.
pub const WARNING: Color32 = Color32::from_rgb(0xf5, 0xc5, 0x42);
/// Red, for what failed or must be mended.
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x6b, 0x6b);
/// Blue, for guides, handles and news that is neither good nor bad.
pub const INFO: Color32 = Color32::from_rgb(0x62, 0xb4, 0xff);
/// Behind labels and controls that float over a view.
pub const SCRIM: Color32 = Color32::from_rgba_premultiplied(0x10, 0x11, 0x14, 0xe4);
/// Around lines and dots that are drawn over a view, so that they show on any ground.
pub const HALO: Color32 = Color32::from_black_alpha(150);

/// What the map shows where nothing is drawn.
pub const MAP_GROUND: Color32 = Color32::from_rgb(0x17, 0x20, 0x1c);
/// The map's ruled lines, faint enough to lie over any ground.
pub const MAP_GRID: Color32 = Color32::from_rgba_premultiplied(16, 16, 16, 16);
/// The white lines along a road on the map.
pub const ROAD_EDGE: Color32 = Color32::from_rgb(0xe8, 0xe8, 0xe4);
/// The red dashes on a road's edge on the map.
pub const KERB: Color32 = Color32::from_rgb(0xd9, 0x48, 0x3b);
/// Mown grass on the map.
pub const VERGE: Color32 = Color32::from_rgb(104, 168, 76);
/// Paved run-off on the map.
pub const RUN_OFF: Color32 = Color32::from_rgb(128, 131, 150);
/// Gravel on the map.
pub const GRAVEL: Color32 = Color32::from_rgb(198, 184, 156);
/// Sand on the map.
pub const SAND: Color32 = Color32::from_rgb(232, 204, 136);
/// A hedge on the map.
pub const HEDGE: Color32 = Color32::from_rgb(24, 92, 52);
/// A road's edge on the map, where it has a barrier.
pub const BARRIER: Color32 = Color32::from_rgb(0xa9, 0xc4, 0xde);
/// Objects that change the road over a stretch of it.
pub const SPAN: Color32 = Color32::from_rgb(0xc3, 0x9b, 0xff);
/// Scenery: props, prefabs and the rules that scatter them.
pub const SCATTER: Color32 = Color32::from_rgb(0x9b, 0xe5, 0x7a);
/// Walls, ramps and platforms.
pub const STRUCTURE: Color32 = Color32::from_rgb(0xe0, 0xd6, 0xc2);
/// What a game's rules use: start grids, checkpoints, blocks and a flight's markers.
pub const MARKER: Color32 = Color32::from_rgb(0x6e, 0xe7, 0xf0);

/// The height of a list's row, and the side of an icon button, in points.
pub const ROW_HEIGHT: f32 = 24.0;
/// The usual margin, in points. Other gaps are multiples of it.
pub const SPACE: f32 = 8.0;
/// How round the corners of widgets and cards are, in points.
pub const RADIUS: u8 = 4;
/// The font size of body text and buttons, in points.
pub const TEXT_SIZE: f32 = 12.0;
/// The font size of legends and tags, in points.
pub const SMALL_SIZE: f32 = 10.5;
/// The font size of a dialog's title, in points.
pub const HEADING_SIZE: f32 = 16.0;
/// The font size of an icon in a button or beside text, in points.
pub const ICON_SIZE: f32 = 14.0;

/// A road surface's colour on the map.
pub fn surface(surface: Surface) -> Color32 {
    match surface {
        Surface::Asphalt => Color32::from_rgb(0x4b, 0x4e, 0x57),
        Surface::Dirt => Color32::from_rgb(0x9a, 0x6f, 0x45),
        Surface::Ice => Color32::from_rgb(0xa5, 0xd8, 0xea),
        Surface::Boost => Color32::from_rgb(0xe8, 0xb9, 0x23),
    }
}

/// A level's colour, for egui.
pub fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The usual typeface, at `size` points. It has the icons too.
pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

/// The heavy typeface, at `size` points. It exists only from the frame after [`install`].
pub fn bold(size: f32) -> FontId {
    FontId::new(size, bold_family())
}

fn bold_family() -> FontFamily {
    FontFamily::Name("bold".into())
}

/// Sets the fonts and the style. The fonts are ready from the next frame.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, regular(SMALL_SIZE)),
            (TextStyle::Body, regular(TEXT_SIZE)),
            (TextStyle::Button, regular(TEXT_SIZE)),
            (TextStyle::Monospace, FontId::monospace(TEXT_SIZE)),
            (TextStyle::Heading, bold(HEADING_SIZE)),
        ]
        .into();
        style.spacing.item_spacing = vec2(SPACE - 2.0, SPACE / 2.0);
        style.spacing.button_padding = vec2(SPACE, 3.0);
        style.spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT - 2.0);
        style.spacing.window_margin = Margin::same(16);
        style.spacing.menu_margin = Margin::same(6);
        style.spacing.tooltip_width = 320.0;
        style.spacing.combo_height = 320.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.4;
        style.visuals = visuals();
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let files = [
        ("regular", chicane_assets::FONT_REGULAR),
        ("bold", chicane_assets::FONT_BOLD),
        ("icons", lucide_icons::LUCIDE_FONT_BYTES),
    ];
    for (name, bytes) in files {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
    }
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    for (family, first) in [(FontFamily::Proportional, "regular"), (bold_family(), "bold")] {
        let mut names = vec![first.to_owned(), "icons".to_owned()];
        names.extend_from_slice(&fallbacks);
        fonts.families.insert(family, names);
    }
    fonts
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::dark();
    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, FIELD, TEXT),
        (&mut widgets.hovered, HOVER, STRONG),
        (&mut widgets.active, HOVER, STRONG),
        (&mut widgets.open, HOVER, STRONG),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.2, text);
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, SEPARATOR);
    visuals.selection.bg_fill = ACCENT_FILL;
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.text_cursor.blink = false;
    let shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: Color32::from_black_alpha(120) };
    Visuals {
        weak_text_color: Some(SUBDUED),
        hyperlink_color: ACCENT,
        faint_bg_color: BAR,
        extreme_bg_color: FIELD,
        warn_fg_color: WARNING,
        error_fg_color: ERROR,
        panel_fill: PANEL,
        window_fill: BAR,
        window_stroke: Stroke::new(1.0, HOVER),
        window_corner_radius: CornerRadius::same(2 * RADIUS),
        menu_corner_radius: CornerRadius::same(RADIUS + 2),
        window_shadow: shadow,
        popup_shadow: shadow,
        slider_trailing_fill: true,
        indent_has_left_vline: false,
        ..visuals
    }
}
