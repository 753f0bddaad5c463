//! The manual's examples, run as a reader would run them.

use std::path::Path;

use crate::studio::{Ran, Studio};

/// Follows a page from top to bottom in an empty folder: `sh` blocks are run, a `ron` block is saved under the name in
/// its opening comment, and a `yaml` block's `chicane` steps are run. Returns how many blocks that was.
fn follow(page: &str) -> usize {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let text = std::fs::read_to_string(root.join("docs").join(page)).unwrap().replace("\r\n", "\n");
    let studio = Studio::new();
    studio.write("examples/read_pack.py", std::fs::read(root.join("examples/read_pack.py")).unwrap());
    let program_folder = Path::new(env!("CARGO_BIN_EXE_chicane")).parent().unwrap().to_owned();
    let others = std::env::var_os("PATH").unwrap();
    let search_path = std::env::join_paths([program_folder].into_iter().chain(std::env::split_paths(&others))).unwrap();
    let run = |script: &str| {
        let ran = Ran::of(studio.command("sh").args(["-ec", script]).env("PATH", &search_path));
        assert!(ran.status == 0 && !ran.stderr.contains("error"), "{page}:\n{script}\n{ran:#?}");
    };
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let followed = blocks.filter(|&(language, code)| {
        match language {
            "sh" => run(code),
            "ron" => studio.write(code.lines().next().and_then(|line| line.strip_prefix("// ")).unwrap(), code),
            "yaml" => code
                .lines()
                .filter_map(|line| line.split_once("run: chicane "))
                .for_each(|(_, words)| run(&format!("chicane {words}"))),
            _ => return false,
        }
        true
    });
    followed.count()
}

#[test]
fn the_command_line_pages_examples_run() {
    assert!(follow("command-line.md") > 0);
}

#[test]
fn the_pipelines_pages_examples_run() {
    assert!(follow("pipelines.md") > 0);
}

#[test]
fn the_formats_pages_examples_open() {
    assert!(follow("formats.md") > 0);
}

#[test]
fn the_command_line_page_names_every_subcommand_and_flag() {
    let page = include_str!("../../docs/command-line.md");
    let studio = Studio::new();
    let help = studio.ok("-h").stdout;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    for command in listed.filter(|command| *command != "help") {
        assert!(page.contains(&format!("`chicane {command}")), "{command} is not on the page");
        let help = studio.ok(&format!("{command} -h")).stdout;
        let flags = help
            .split_whitespace()
            .filter(|word| word.starts_with("--"))
            .map(|word| word.trim_end_matches([']', ',', '.']));
        for flag in flags.filter(|flag| !["--help", "--output"].contains(flag)) {
            assert!(page.contains(flag), "{command} {flag} is not on the page");
        }
    }
}
