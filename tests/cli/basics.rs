use crate::studio::Studio;

#[test]
fn a_new_level_of_each_template_passes_a_strict_check() {
    for template in ["arcade", "race", "balloon"] {
        let studio = Studio::with_level(template);
        assert_eq!(studio.json("info a.level.ron")["mode"], template);
        assert_eq!(studio.json("check a.level.ron --strict")["ok"], true);
    }
}

#[test]
fn new_overwrites_nothing_without_force() {
    let studio = Studio::new();
    studio.write("a.level.ron", "mine");
    studio.run("new a.level.ron --template arcade").fails(1, "--force");
    assert_eq!(studio.text("a.level.ron"), "mine");
    studio.ok("new a.level.ron --template arcade --force");
    assert_eq!(studio.json("info a.level.ron")["name"], "a");
}

#[test]
fn info_agrees_with_the_segment_table() {
    let studio = Studio::with_level("arcade");
    let info = studio.json("info a.level.ron");
    studio.ok("export a.level.ron -o a.csv");
    let table = studio.text("a.csv");
    assert_eq!(table.lines().next(), Some("index,distance_m,x_m,y_m,z_m,curve,left_m,right_m,bank_deg"));
    assert_eq!(table.lines().nth(3), Some("2,2,0,0,-2,0,10,10,0"));
    assert_eq!(info["segments"], table.lines().count() - 1);
    assert_eq!(info["length_m"].as_f64(), info["segments"].as_f64());
    assert_eq!(info["closed"], false);
    assert!(info["props"].as_u64().unwrap() > 100);
}

#[test]
fn wrong_usage_exits_with_2_and_bad_input_with_1() {
    let studio = Studio::with_level("arcade");
    studio.run("chek").fails(2, "neither a subcommand nor a file");
    studio.run("new b.level.ron --template kart").fails(2, "arcade, race, balloon");
    studio.run("export a.level.ron -o a.obj").fails(2, ".chpack");
    studio.run("render a.level.ron -o a.png --size 9000x10").fails(2, "8192");
    studio.run("render a.level.ron -o a.png --at nan").fails(2, "number of metres");
    studio.run("simulate a.level.ron --bots 0").fails(2, "nobody drives");
    for command in ["", "info", "check", "simulate", "export -o x.chpack", "render -o x.png"] {
        studio.run(&format!("{command} gone.level.ron")).fails(1, "gone.level.ron");
    }
    studio.run("export a.level.ron -o nowhere/a.csv").fails(1, "can't be written");
    studio.run("render a.level.ron --view map -o a.level.ron").fails(1, "is an input");
}

#[test]
fn each_view_is_drawn_at_the_size_that_is_asked_for() {
    let studio = Studio::with_level("arcade");
    for view in ["map", "retro", "3d"] {
        studio.ok(&format!("render a.level.ron -o {view}.png --view {view} --size 161x90 --at 200"));
        let picture = image::open(studio.path(&format!("{view}.png"))).unwrap().into_rgb8();
        let colours: std::collections::BTreeSet<_> = picture.pixels().map(|pixel| pixel.0).collect();
        assert_eq!(picture.dimensions(), (161, 90));
        assert!(colours.len() > 100, "the {view} view is nearly blank");
    }
}

#[test]
fn completions_know_the_subcommands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Studio::new().ok(&format!("completions {shell}")).stdout;
        assert!(script.contains("simulate") && script.contains("telemetry"), "{shell}");
    }
}

#[test]
fn help_and_completions_cover_the_subcommands_that_need_a_window_too() {
    let studio = Studio::new();
    let help = studio.ok("-h").stdout;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed: Vec<&str> = lines.map_while(|line| line.split_whitespace().next()).collect();
    assert_eq!(
        listed.join(" "),
        "play new import dress info check bake simulate report render export build diff merge git-setup \
         results samples schema completions help"
    );
    let script = studio.ok("completions bash").stdout;
    assert!(script.contains("--fullscreen") && script.contains("--view"));
}
