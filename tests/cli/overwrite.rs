//! Output flags that are pointed at the wrong file.

use crate::studio::{Studio, sprite};

const TRACK: &str = "x_m,y_m\n0,0\n200,0\n200,200\n0,200\n0,0\n";

/// Runs `command` with `file` as its last word, and asserts that it is refused and that the file is as it was.
#[track_caller]
fn assert_spared(studio: &Studio, command: &str, file: &str, cause: &str) {
    let before = studio.bytes(file);
    studio.run(&format!("{command} {file}")).fails(1, cause);
    assert!(studio.bytes(file) == before, "{command} changed {file}");
}

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let studio = Studio::with_level("race");
    studio.write("other.level.ron", studio.bytes("a.level.ron"));
    studio.write("misnamed.csv", studio.bytes("a.level.ron"));
    studio.write("merging.level.ron", "<<<<<<< HEAD");
    studio.write("all.pack.ron", r#"(title: "All", levels: ["a.level.ron"])"#);
    studio.write("notes.txt", "mine");
    studio.write("track.csv", TRACK);

    for command in [
        "results --csv",
        "simulate a.level.ron --telemetry",
        "simulate a.level.ron --record",
        "render a.level.ron --view map -o",
    ] {
        for level in ["other.level.ron", "misnamed.csv", "merging.level.ron"] {
            assert_spared(&studio, command, level, "is a level");
        }
        assert_spared(&studio, command, "all.pack.ron", "is a pack's source");
        assert_spared(&studio, command, "notes.txt", "exists, and is not");
    }
    for command in ["bake a.level.ron -o", "new --force", "import track.csv --force -o"] {
        assert_spared(&studio, command, "all.pack.ron", "is a pack's source");
    }
    assert_spared(&studio, "bake a.level.ron -o", "notes.txt", "is not a level");
    assert_spared(&studio, "export a.level.ron -o", "misnamed.csv", "is a level");
}

#[test]
fn an_output_replaces_its_own_kind_under_any_name() {
    let studio = Studio::with_level("arcade");
    for command in [
        "results --csv",
        "simulate a.level.ron --ticks 5 --telemetry",
        "simulate a.level.ron --ticks 5 --record",
        "render a.level.ron --view map --size 64x64 -o",
    ] {
        // As `mktemp` leaves it.
        studio.write("out", "");
        studio.ok(&format!("{command} out"));
        let first = studio.bytes("out");
        studio.ok(&format!("{command} out"));
        assert!(!first.is_empty() && studio.bytes("out") == first, "{command}");
    }
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let studio = Studio::with_level("arcade");
    studio.write("art/statue.png", sprite(1));
    studio.use_asset("a.level.ron", "statue", "art/statue.png");
    studio.write("all.pack.ron", r#"(title: "All", levels: ["a.level.ron"])"#);
    studio.write("in.csv", "throttle,brake,steer\n1,0,0\n");

    assert_spared(&studio, "render a.level.ron --view map -o", "art/statue.png", "is an input");
    assert_spared(&studio, "render all.pack.ron --view map -o", "art/statue.png", "is an input");
    assert_spared(&studio, "simulate a.level.ron --inputs in.csv --telemetry", "in.csv", "is an input");
    studio.run("simulate a.level.ron --telemetry run --record ./run").fails(2, "the same file");
}

#[test]
fn a_command_that_replaces_a_different_level_says_so() {
    let studio = Studio::with_level("race");
    studio.write("track.csv", TRACK);
    for command in [
        "bake a.level.ron -o sunset-run.level.ron",
        "import track.csv --force -o sunset-run.level.ron",
        "new sunset-run.level.ron --force",
        "samples . --force",
    ] {
        studio.ok("new sunset-run.level.ron --name Coast --force");
        let said = studio.ok(command).stderr;
        assert!(said.contains("Replaced a different level, \"Coast\""), "{command}: {said}");
    }
    for command in ["bake a.level.ron -o a.level.ron", "samples . --force"] {
        assert!(!studio.ok(command).stderr.contains("Replaced"), "{command}");
    }
}
