//! The `chicane-cli` program. `main.rs` tests each subcommand in depth, through `chicane`.

#[cfg(target_os = "linux")]
mod interrupt;
mod manual;
#[allow(dead_code, reason = "the tests of `chicane` use the rest")]
mod studio;

use studio::Studio;

const PROGRAM: &str = env!("CARGO_BIN_EXE_chicane-cli");

#[test]
fn a_track_goes_from_its_file_to_a_pack_that_a_bot_finishes() {
    let studio = Studio::new();
    studio.write("square.csv", "x_m,y_m\n0,0\n30,0\n30,30\n0,30\n0,0\n");
    studio.ok("import square.csv -o a.level.ron --length 600 --width 12 --barriers");
    assert_eq!(studio.json("check a.level.ron --strict")["ok"], true);
    assert_eq!(studio.json("bake a.level.ron")["complete"], true);
    assert_eq!(studio.json("export a.level.ron -o a.chpack")["bytes"], studio.bytes("a.chpack").len());
    assert_eq!(studio.json("info a.chpack")["closed"], true);
    assert_eq!(studio.json("simulate a.chpack --laps 1")["cars"][0]["finished"], true);
}

#[test]
fn the_pipelines_pages_examples_run() {
    assert!(manual::follow("pipelines.md") > 0);
}

#[test]
fn play_and_render_name_the_program_that_does_them() {
    let studio = Studio::new();
    studio.run("play a.level.ron --fullscreen").fails(2, "`chicane play`");
    studio.run("render a.level.ron -o a.png").fails(2, "`chicane render`");
    studio.run("render --help").fails(2, "`chicane render`");
}

#[test]
#[cfg(unix)]
fn bash_completes_a_subcommands_flag_for_this_program() {
    let studio = Studio::new();
    studio.write("script.bash", studio.ok("completions bash").stdout);
    let press_tab = r#"
        . ./script.bash
        [[ $(complete -p chicane-cli) =~ -F\ ([^ ]+) ]]
        COMP_WORDS=(chicane-cli simulate --te) COMP_CWORD=2
        "${BASH_REMATCH[1]}" chicane-cli --te simulate
        echo "${COMPREPLY[*]}""#;
    let ran = studio::Ran::of(studio.command("bash").args(["-c", press_tab]));
    assert_eq!(ran.stdout, "--telemetry\n", "{ran:#?}");
}
