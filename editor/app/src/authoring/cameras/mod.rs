//! The trackside cameras, as handles that can be dragged.

use std::rc::Rc;
use std::sync::{Arc, Weak};

use chicane_core::context::Menu;
use chicane_core::document::Edit;
use chicane_core::preferences::Switch;
use chicane_core::subject::Action;
use chicane_core::ui::theme;
use chicane_core::view::{Handle, Overlay};
use chicane_core::{Context, Subject};
use chicane_formats::{details, limits};
use chicane_world::World;
use chicane_world::cameras::trackside;
use chicane_world::maths::{on_map, rounded};
use glam::{DVec2, DVec3};
use lucide_icons::Icon;

const CAMERAS_OVERLAY: Switch = Switch::off("overlay.cameras");

#[derive(Default)]
pub struct Cameras {
    /// Empty while they are not on show.
    eyes: Vec<DVec3>,
    world: Weak<World>,
}

impl Subject for Cameras {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::overlay(CAMERAS_OVERLAY, "Trackside cameras", Icon::Video, 1),
        Action::<Self>::new("level.cameras", "Let the cameras place themselves", Icon::Video, |_, cx| {
            cx.document.edit("Place the cameras again", |edit| {
                edit.level.set_detail(&details::CAMERAS, edit.level.id, Vec::new())
            });
        })
        .menu(Menu::Play, 3)
        .enabled(|_, cx| !cx.level().detail(&details::CAMERAS, cx.level().id).is_empty()),
    ];

    fn update(&mut self, cx: &mut Context) {
        if !cx.preferences.is_on(CAMERAS_OVERLAY) || !cx.mode().has_road() {
            *self = Self::default();
        } else if self.world.as_ptr() != Arc::as_ptr(cx.raced()) {
            *self = Self { eyes: trackside(cx.raced()), world: Arc::downgrade(cx.raced()) };
        }
    }

    fn overlay(&self, _: &Context, overlay: &mut Overlay<'_>) {
        self.eyes.iter().for_each(|&eye| overlay.badge(eye, Icon::Video, theme::INFO));
    }

    /// Moving one fixes the others where they are.
    fn handles(&self, _: &Context, handles: &mut Vec<Handle>) {
        let places: Rc<[DVec2]> = self.eyes.iter().take(limits::CAMERAS).map(|&eye| on_map(eye)).collect();
        for (index, &position) in self.eyes.iter().enumerate().take(places.len()) {
            let places = places.clone();
            let drag = move |edit: &mut Edit<'_>, target: DVec2| {
                let moved =
                    places.iter().enumerate().map(|(other, &place)| if other == index { target } else { place });
                edit.level.set_detail(
                    &details::CAMERAS,
                    edit.level.id,
                    moved.map(|map| (rounded(map.x, 2), rounded(map.y, 2))).collect(),
                );
            };
            handles.push(Handle { position, label: "Move the camera", colour: theme::INFO, drag: Rc::new(drag) });
        }
    }
}
