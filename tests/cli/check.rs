use chicane_formats::{AcceptedWarning, IdSource, Object, Place};

use crate::studio::{Studio, sprite};

fn line_of(text: &str, needle: &str) -> usize {
    text.lines().position(|line| line.contains(needle)).unwrap() + 1
}

#[test]
fn a_broken_level_gets_its_file_line_and_column() {
    let studio = Studio::with_level("arcade");
    let text = studio.text("a.level.ron").replace("  mode:", "  mood:");
    studio.write("a.level.ron", &text);
    studio.run("check a.level.ron").fails(1, &format!("a.level.ron:{}:3: error: ", line_of(&text, "mood")));
    let report = studio.run("check a.level.ron --json").with_status(1).json();
    assert_eq!((&report["ok"], &report["problems"][0]["file"]), (&false.into(), &"a.level.ron".into()));
}

#[test]
fn conflict_markers_are_named_as_such() {
    let studio = Studio::with_level("arcade");
    let conflict = "<<<<<<< HEAD\n  mode: Race,\n=======\n  mode: Arcade,\n>>>>>>> theirs";
    studio.write("a.level.ron", studio.text("a.level.ron").replace("  mode: Arcade,", conflict));
    studio.run("check a.level.ron").fails(1, "git conflict markers");
}

#[test]
fn a_warning_names_its_line_and_fails_only_a_strict_check_until_it_is_accepted() {
    let studio = Studio::with_level("arcade");
    let mut rock = None;
    studio.edit("a.level.ron", |level| {
        let place = Place::Road { piece: level.road().unwrap().sections()[1].id, along: 0.5, offset: 0.0 };
        rock = Some(level.add(Object::prop("rock", place), &mut IdSource::random()));
    });
    let line = line_of(&studio.text("a.level.ron"), &rock.unwrap().to_string());
    assert!(studio.ok("check a.level.ron").stdout.starts_with(&format!("a.level.ron:{line}: warning: A solid prop")));
    studio.run("check a.level.ron --strict").fails(1, "1 warning");
    studio.edit("a.level.ron", |level| {
        level.accepted.insert(AcceptedWarning { code: "prop-on-road".into(), subject: rock });
    });
    assert_eq!(studio.json("check a.level.ron --strict")["problems"], serde_json::json!([]));
}

#[test]
fn a_folder_is_searched_for_levels_and_packs_and_each_level_is_checked_once() {
    let studio = Studio::with_level("arcade");
    studio.write("deep/er/b.level.ron", studio.text("a.level.ron"));
    studio.write(".git/c.level.ron", "not a level");
    studio.write("all.pack.ron", r#"(title: "All", levels: ["a.level.ron", "deep/er/b.level.ron"])"#);
    assert_eq!(studio.json("check .")["levels"], 2);

    studio.write("all.pack.ron", "(title: \"All\", levels: [\n\"a.level.ron\",\n\"gone.level.ron\"])");
    studio.run("check .").fails(1, "all.pack.ron:3:2: error: the level gone.level.ron");
    std::fs::create_dir(studio.path("empty")).unwrap();
    studio.run("check empty").fails(1, "holds no levels");
}

#[test]
fn a_truncated_image_and_a_path_in_the_wrong_case_are_errors_on_the_assets_line() {
    let studio = Studio::with_level("arcade");
    studio.use_asset("a.level.ron", "statue", "art/statue.png");
    let place = format!("a.level.ron:{}: error: ", line_of(&studio.text("a.level.ron"), "art/statue.png"));

    studio.write("art/Statue.png", sprite(1));
    let listing = studio.run("check a.level.ron").with_status(1).stdout;
    assert!(listing.starts_with(&place) && listing.contains("letter case"), "{listing}");

    std::fs::remove_file(studio.path("art/Statue.png")).unwrap();
    studio.write("art/statue.png", &sprite(1)[..70]);
    let listing = studio.run("check a.level.ron").with_status(1).stdout;
    assert!(listing.starts_with(&place) && listing.contains("art/statue.png"), "{listing}");

    studio.write("art/statue.png", sprite(1));
    studio.ok("check a.level.ron --strict");
}
