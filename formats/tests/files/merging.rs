//! Two designers on two git branches.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use chicane_formats::*;

fn git(folder: &Path, line: &str) {
    let mut command = Command::new("git");
    // Nothing of the user's own settings, or of a repository that runs these tests from a hook.
    command.current_dir(folder).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    let output =
        command.args(["-c", "user.name=Test", "-c", "user.email=test"]).args(line.split(' ')).output().unwrap();
    assert!(
        output.status.success(),
        "git {line}: {}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
}

/// Adds a prop by one piece and a free one on one tile, and paints that tile.
fn work(level: &mut Level, piece: usize, tile: TileCoord) {
    let mut ids = IdSource::seeded(100 + piece as u64);
    let piece = level.road().unwrap().sections()[piece].id;
    level.add(Object::prop("oak", Place::Road { piece, along: 0.5, offset: 2.0 }), &mut ids);
    let [x_m, z_m] = [tile.x, tile.z].map(|index| f64::from(index) * 128.0 + 9.0);
    level.add(Object::prop("rock", Place::Free { x_m, z_m }), &mut ids);
    let mut paint = MapTile::default();
    paint.raise_cm[4][5] = 250;
    level.tiles.insert(tile, Arc::new(paint));
}

#[test]
fn branches_that_add_props_in_different_places_and_paint_different_tiles_merge_cleanly() {
    let mut ids = IdSource::seeded(1);
    let mut base = Level::new("Shared", Mode::Arcade, &mut ids);
    let sections = (0..3).map(|_| Section { id: ids.fresh(), hold: 100, ..Section::default() }).collect();
    base.roads = vec![RoadPlan::from_sections(ids.fresh(), sections)];

    // Neighbouring pieces and tiles are the closest that two edits can be.
    for theirs in [TileCoord { x: 0, z: 1 }, TileCoord { x: 1, z: 0 }, TileCoord { x: -1, z: -3 }] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, file) = (folder.path(), folder.path().join("a.level.ron"));
        base.save(&file).unwrap();
        ["init -q -b base", "add .", "commit -qm base"].iter().for_each(|line| git(folder, line));
        let mut expected = base.clone();
        for (branch, piece, tile) in [("ours", 0, TileCoord::default()), ("theirs", 1, theirs)] {
            git(folder, &format!("checkout -q -b {branch} base"));
            let mut level = Level::load(&file).unwrap();
            work(&mut level, piece, tile);
            work(&mut expected, piece, tile);
            level.save(&file).unwrap();
            git(folder, "commit -qam work");
        }
        git(folder, "merge -q -m merge ours");
        assert_eq!(Level::load(&file).unwrap(), expected);
    }
}
