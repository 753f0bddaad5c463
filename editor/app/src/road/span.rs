//! Spans: their tool, their rows and their names.

use chicane_formats::{Anchor, Kind, Object, Passage, Place, Span, Surface};
use chicane_world::road::RoadPosition;
use chicane_world::{Road, World};
use egui::Ui;
use glam::DVec2;

use crate::Editor;
use crate::inspector::{PASSAGES, SURFACES, theme_options};
use crate::ui::{rows, text, theme};
use crate::viewport::{Overlay, Phase, Pointer, Tool};

/// A drag along the road, which marks a stretch in either direction and across the start line.
pub struct StretchDrag {
    pub start: RoadPosition,
    pub now: RoadPosition,
    /// Negative against the driving direction.
    travelled_m: f64,
}

impl StretchDrag {
    pub fn from(road: &Road, map: DVec2) -> Option<Self> {
        road.nearest(map).map(|start| Self { start, now: start, travelled_m: 0.0 })
    }

    pub fn move_to(&mut self, road: &Road, map: DVec2) {
        let now = road.follow(map, self.now.segment);
        let step_m = now.distance_m - self.now.distance_m;
        let laps = if road.is_closed() { (step_m / road.length_m()).round() } else { 0.0 };
        (self.now, self.travelled_m) = (now, self.travelled_m + step_m - laps * road.length_m());
    }

    pub fn length_m(&self) -> f64 {
        self.travelled_m.abs()
    }

    /// Its two ends in driving order, once it is long enough to mean something.
    pub fn ends(&self, road: &Road) -> Option<(Anchor, Anchor)> {
        let (start_m, end_m) = match self.travelled_m {
            _ if self.length_m() >= road.length_m() => (0.0, road.length_m()),
            2.0.. => (self.start.distance_m, self.now.distance_m),
            ..-2.0 => (self.now.distance_m, self.start.distance_m),
            _ => return None,
        };
        road.anchor_at(start_m).zip(road.anchor_at(end_m))
    }
}

#[derive(Default)]
pub(super) struct SpanTool {
    drag: Option<StretchDrag>,
    hover_m: Option<f64>,
}

impl Tool for SpanTool {
    fn hint(&self, _editor: &Editor) -> String {
        "Drag along the road to give a stretch the settings in the inspector".to_owned()
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        let road = editor.world().road.clone();
        match (phase, &mut self.drag) {
            (Phase::Hover, _) => self.hover_m = road.nearest(pointer.map()).map(|near| near.distance_m),
            (Phase::Press, _) => {
                self.drag = StretchDrag::from(&road, pointer.map());
                editor.document.begin("Add a span");
            }
            (Phase::Drag, Some(drag)) => {
                drag.move_to(&road, pointer.map());
                self.hover_m = Some(drag.now.distance_m);
                editor.document.update(|edit| {
                    let (start, end) = drag.ends(&road)?;
                    Some(edit.add_selected(Object::new(
                        Kind::Span(Span { end, ..editor.road.span.clone() }),
                        Place::by_road(start, 0.0),
                    )))
                });
            }
            (Phase::Release, _) => {
                self.drag = None;
                editor.document.commit();
            }
            _ => {}
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        if let Some(frame) = self.hover_m.filter(|_| overlay.has_pointer).map(|at_m| editor.world().road.frame_at(at_m))
        {
            overlay.bold_path(frame.edges(), (3.0, theme::SPAN));
            self.drag.iter().for_each(|drag| overlay.label(frame.position, text::metres(drag.length_m())));
        }
    }
}

pub(super) fn settings(ui: &mut Ui, editor: &mut Editor) {
    if let Some(change) = rows(ui, editor.document.world(), &[&editor.road.span]) {
        change(&mut editor.road.span);
    }
}

/// What a span sets, in a few words.
pub fn describe(world: &World, span: &Span) -> String {
    fn name<T: PartialEq>(names: &[(T, &str)], value: T) -> String {
        names.iter().find(|name| name.0 == value).map_or("", |name| name.1).to_owned()
    }
    let switched = |on: bool, what: &str| if on { what.to_owned() } else { format!("No {}", what.to_lowercase()) };
    let parts = [
        span.passage.map(|passage| name::<Passage>(PASSAGES, passage)),
        span.theme.as_ref().map(|theme| world.theme(theme).name.clone()),
        span.surface.map(|surface| name::<Surface>(SURFACES, surface)),
        span.lanes.map(|lanes| text::counted(lanes as usize, "lane")),
        span.left_barrier.or(span.right_barrier).map(|on| switched(on, "Barrier")),
        span.kerbs.map(|on| switched(on, "Kerbs")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "Span".to_owned() } else { parts.join(", ") }
}

type SpanChange = Box<dyn Fn(&mut Span)>;

/// The rows of one or more spans, and the change that the user made.
pub fn rows(ui: &mut Ui, world: &World, spans: &[&Span]) -> Option<SpanChange> {
    let on_off = [(true, "On"), (false, "Off")];
    let lanes: Vec<(u32, String)> = (1..=12).map(|lanes| (lanes, lanes.to_string())).collect();
    let changes = [
        row(ui, spans, ("Surface", "Dirt and ice grip less, and boost speeds a car up."), SURFACES, |span| {
            &mut span.surface
        }),
        row(ui, spans, ("Lanes", "How many lanes are marked."), &lanes, |span| &mut span.lanes),
        row(ui, spans, ("Kerbs", "Striped kerbs along both edges."), &on_off, |span| &mut span.kerbs),
        row(ui, spans, ("Left barrier", "A wall along the left edge."), &on_off, |span| &mut span.left_barrier),
        row(ui, spans, ("Right barrier", "A wall along the right edge."), &on_off, |span| &mut span.right_barrier),
        row(ui, spans, ("Built as", "A bridge and a tunnel leave the ground as it is."), PASSAGES, |span| {
            &mut span.passage
        }),
        row(
            ui,
            spans,
            ("Theme", "Backdrop, fog and colours. It blends in at the start."),
            &theme_options(world),
            |span| &mut span.theme,
        ),
    ];
    changes.into_iter().flatten().next()
}

/// A setting that a span may leave as the road has it.
fn row<T: PartialEq + Clone + 'static>(
    ui: &mut Ui,
    spans: &[&Span],
    (label, help): (&str, &str),
    options: &[(T, impl AsRef<str>)],
    field: fn(&mut Span) -> &mut Option<T>,
) -> Option<SpanChange> {
    let set = options.iter().map(|(value, name)| (Some(value.clone()), name.as_ref()));
    let options: Vec<(Option<T>, &str)> = std::iter::once((None, "As the road")).chain(set).collect();
    let current = rows::shared(spans.iter().map(|&span| field(&mut span.clone()).take()));
    let chosen = rows::choice(ui, label, help, current.as_ref(), &options)?;
    Some(Box::new(move |span| *field(span) = chosen.clone()))
}
