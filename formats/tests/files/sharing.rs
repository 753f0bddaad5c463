use std::fs;
use std::path::Path;
use std::sync::Arc;

use chicane_formats::*;

const FILES: [&str; 3] = ["art/night.palette.ron", "art/statue.asset.ron", "art/camp.prefab.ron"];

/// Saves `levels/a.level.ron`, which shares a palette, an asset and a prefab from `art/`.
fn save_sharing_level(root: &Path) -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("A", Mode::Race, &mut ids);
    let prefab = Prefab { id: ids.fresh(), name: "Camp".into(), parts: vec![PrefabPart::default()] };
    let parts = [SharedPart::Palette, SharedPart::Asset("statue".into()), SharedPart::Prefab(prefab.id)];
    level.palette = Some(Arc::new(Palette { name: "Night".into(), ..Palette::default() }));
    level.assets.push(CustomAsset { id: "statue".into(), path: "../art/statue.png".into(), ..CustomAsset::default() });
    level.prefabs.push(Arc::new(prefab));
    for (part, file) in parts.into_iter().zip(FILES) {
        level.share(part, Some(format!("../{file}")));
    }
    ["art", "levels"].iter().for_each(|folder| fs::create_dir(root.join(folder)).unwrap());
    level.save(&root.join("levels/a.level.ron")).unwrap();
    level
}

#[test]
fn a_change_to_a_shared_part_reaches_every_level_that_uses_it() {
    let root = tempfile::tempdir().unwrap();
    let (first, first_file) = (save_sharing_level(root.path()), root.path().join("levels/a.level.ron"));
    assert_eq!(Level::load(&first_file).unwrap(), first);
    assert!(!fs::read_to_string(&first_file).unwrap().contains("Night"));

    let mut second = Level::default();
    FILES.iter().for_each(|file| _ = second.link_shared_file(&root.path().join(file), Some(root.path())).unwrap());
    assert_eq!(second.assets[0].path, "art/statue.png");
    second.assets[0].width_m = 9.0;
    Arc::make_mut(&mut second.prefabs[0]).parts.clear();
    second.save(&root.path().join("b.level.ron")).unwrap();

    let first = Level::load(&first_file).unwrap();
    assert_eq!((first.assets[0].width_m, first.prefabs[0].parts.len()), (9.0, 0));
}

#[test]
fn saving_leaves_an_unchanged_shared_file_alone() {
    let root = tempfile::tempdir().unwrap();
    let (level, palette) = (save_sharing_level(root.path()), root.path().join(FILES[0]));
    let commented = format!("// For the night stages.\n{}", fs::read_to_string(&palette).unwrap());
    fs::write(&palette, &commented).unwrap();
    level.save(&root.path().join("levels/a.level.ron")).unwrap();
    assert_eq!(fs::read_to_string(&palette).unwrap(), commented);
}

#[test]
fn a_level_opens_without_a_missing_shared_file_but_not_with_a_broken_one() {
    let root = tempfile::tempdir().unwrap();
    save_sharing_level(root.path());
    let (file, palette) = (root.path().join("levels/a.level.ron"), root.path().join(FILES[0]));
    fs::remove_file(&palette).unwrap();
    let level = Level::load(&file).unwrap();
    assert!(level.palette.is_none() && level.shared_path(&SharedPart::Palette).is_some());

    fs::write(&palette, "(\n  nam: 1)").unwrap();
    assert!(Level::load(&file).unwrap_err().to_string().contains("night.palette.ron:2:"));
}

#[test]
fn a_level_saved_into_another_folder_keeps_its_assets_and_shared_files() {
    let root = tempfile::tempdir().unwrap();
    let mut level = save_sharing_level(root.path());
    level.rebase_paths(Some(&root.path().join("levels")), Some(root.path()));
    level.save(&root.path().join("moved.level.ron")).unwrap();
    let moved = Level::load(&root.path().join("moved.level.ron")).unwrap();
    assert_eq!(moved.assets[0].path, "art/statue.png");
    assert!(moved.palette.is_some() && moved.prefabs.len() == 1);
}

#[test]
fn saving_never_writes_a_shared_part_over_a_file_of_another_kind() {
    let root = tempfile::tempdir().unwrap();
    let (mut level, diary) = (save_sharing_level(root.path()), root.path().join("diary.txt"));
    fs::write(&diary, "mine").unwrap();
    level.share(SharedPart::Palette, Some("../diary.txt".into()));
    let error = level.save(&root.path().join("levels/a.level.ron")).unwrap_err();
    assert!(error.to_string().contains("doesn't end in .palette.ron"), "{error}");
    assert_eq!(fs::read_to_string(&diary).unwrap(), "mine");
}
