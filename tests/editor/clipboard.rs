use chicane_core::document::Document;
use chicane_formats::*;
use egui::{Event, Key, Modifiers};

use crate::driver::User;
use crate::road::ring;

impl User {
    /// Copies the selection, and returns what the clipboard then holds.
    pub fn copy(&mut self) -> String {
        self.harness.event(Event::Copy);
        self.frames(1);
        let text = self.harness.output().platform_output.commands.iter().find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        text.unwrap()
    }
}

#[test]
fn a_pasted_prefab_brings_its_definition_and_its_own_art_to_a_level_in_another_folder() {
    let (mut source, mut ids) = (User::new(), IdSource::seeded(3));
    for folder in ["art", "far/away"] {
        std::fs::create_dir_all(source.file(folder)).unwrap();
    }
    image::RgbaImage::from_pixel(8, 8, image::Rgba([200, 60, 60, 255])).save(source.file("art/sign.png")).unwrap();
    let mut level = Level::new("Source", Mode::Arcade, &mut ids);
    level.assets = ["sign", "unused"]
        .map(|id| CustomAsset { id: id.into(), path: "art/sign.png".into(), ..CustomAsset::default() })
        .to_vec();
    let parts = vec![PrefabPart { asset: "sign".into(), ..PrefabPart::default() }];
    let prefab = Prefab { id: ids.fresh(), name: "Signs".into(), parts };
    let kind = Kind::Prefab(PrefabInstance { prefab: prefab.id });
    level.prefabs.push(prefab.into());
    level.add(Object { kind, place: Place::Free { x_m: 5.0, z_m: 5.0 }, ..Object::default() }, &mut ids);
    let file = source.file("source.level.ron");
    source.editor_mut().act(|cx| cx.open(Document::new(level, Some(file))));
    source.frames(2);
    source.shortcut(Modifiers::COMMAND, Key::A);
    let text = source.copy();

    let mut target = User::new();
    target.editor_mut().act(|cx| cx.open(Document::new(ring(), Some(source.file("far/away/target.level.ron")))));
    target.frames(2);
    for _ in 0..2 {
        target.harness.event(Event::Paste(text.clone()));
        target.frames(1);
    }
    let (level, world) = (target.level(), target.editor().cx.world());
    assert_eq!(level.assets.iter().map(|asset| asset.path.as_str()).collect::<Vec<_>>(), ["../../art/sign.png"]);
    assert_eq!(level.prefabs.len(), 1);
    assert!(world.catalog.failures().is_empty());
    assert_eq!(world.scenery.props().filter(|prop| world.catalog[prop.asset].id == "sign").count(), 2);
}
