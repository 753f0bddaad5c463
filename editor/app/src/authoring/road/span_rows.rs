//! The inspector's rows for spans, and for the one that the span tool lays down.

use chicane_core::document::Document;
use chicane_core::names::{PASSAGES, SURFACES, theme_options};
use chicane_core::ui::rows;
use chicane_formats::{Kind, Span};
use chicane_world::World;
use egui::Ui;

const ON_OFF: &[(bool, &str)] = &[(true, "On"), (false, "Off")];
const MOST_LANES: u32 = 12;

type SpanChange = Box<dyn Fn(&mut Span)>;

/// The rows of the selected objects, if they are all spans.
pub(super) fn of_selection(ui: &mut Ui, document: &mut Document) {
    let mut spans = Vec::new();
    for object in document.selected_objects() {
        let Kind::Span(span) = &object.kind else { return };
        spans.push(span);
    }
    if spans.is_empty() {
        return;
    }
    let Some(change) = show(ui, document.world(), &spans) else { return };
    document.tweak("Change the span", |edit| {
        edit.each_selected(|object| {
            if let Kind::Span(span) = &mut object.kind {
                change(span);
            }
        });
    });
}

/// The rows of one or more spans, and the change that the user made.
pub(super) fn show(ui: &mut Ui, world: &World, spans: &[&Span]) -> Option<SpanChange> {
    let lanes: Vec<(u32, String)> = (1..=MOST_LANES).map(|lanes| (lanes, lanes.to_string())).collect();
    let themes = theme_options(world);
    let mut form = Form { ui, spans, change: None };
    form.row("Surface", "Dirt and ice grip less, and boost speeds a car up.", SURFACES, |span| &mut span.surface);
    form.row("Lanes", "How many lanes are marked.", &lanes, |span| &mut span.lanes);
    form.row("Kerbs", "Striped kerbs along both edges.", ON_OFF, |span| &mut span.kerbs);
    form.row("Left barrier", "A wall along the left edge.", ON_OFF, |span| &mut span.left_barrier);
    form.row("Right barrier", "A wall along the right edge.", ON_OFF, |span| &mut span.right_barrier);
    form.row("Built as", "A bridge and a tunnel leave the ground as it is.", PASSAGES, |span| &mut span.passage);
    form.row("Theme", "Backdrop, fog and colours. It blends in at the start.", &themes, |span| &mut span.theme);
    form.change
}

/// Rows on their way to the screen, and the first change that was made in any of them.
struct Form<'a> {
    ui: &'a mut Ui,
    spans: &'a [&'a Span],
    change: Option<SpanChange>,
}

impl Form<'_> {
    /// A setting that a span may leave as the road has it.
    fn row<T: PartialEq + Clone + 'static>(
        &mut self,
        label: &str,
        help: &str,
        values: &[(T, impl AsRef<str>)],
        field: fn(&mut Span) -> &mut Option<T>,
    ) {
        let mut options = vec![(None, "As the road")];
        for (value, name) in values {
            options.push((Some(value.clone()), name.as_ref()));
        }
        let value_in = |span: &Span| field(&mut span.clone()).take();
        let current = rows::shared(self.spans.iter().copied().map(value_in));
        if let Some(chosen) = rows::choice(self.ui, label, help, current.as_ref(), &options) {
            self.change.get_or_insert(Box::new(move |span| *field(span) = chosen.clone()));
        }
    }
}
