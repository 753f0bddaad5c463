//! Runs the manual's examples as a reader would.

use std::path::Path;

use crate::PROGRAM;
use crate::studio::{Ran, Studio};

/// Follows a page from top to bottom in an empty folder: `sh` blocks are run, a `ron` block is saved under the name in
/// its opening comment, and a `yaml` block's steps that call Chicane are run. Returns how many blocks that was.
pub fn follow(page: &str) -> usize {
    follow_in(&Studio::new(), page)
}

/// The same, in a folder that holds the files that a reader would bring.
pub fn follow_in(studio: &Studio, page: &str) -> usize {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let text = std::fs::read_to_string(root.join("docs").join(page)).unwrap().replace("\r\n", "\n");

    studio.write("examples/read_pack.py", std::fs::read(root.join("examples/read_pack.py")).unwrap());
    let program_folder = Path::new(PROGRAM).parent().unwrap().to_owned();
    let others = std::env::var_os("PATH").unwrap();
    let search_path = std::env::join_paths([program_folder].into_iter().chain(std::env::split_paths(&others))).unwrap();
    let run = |script: &str| {
        let ran = Ran::of(studio.command("sh").args(["-ec", script]).env("PATH", &search_path));
        assert!(ran.status == 0 && !ran.stderr.contains("error"), "{page}:\n{script}\n{ran:#?}");
    };

    let mut followed = 0;
    for block in text.split("```").skip(1).step_by(2) {
        match block.split_once('\n') {
            Some(("sh", script)) => run(script),
            Some(("ron", contents)) => {
                let name = contents.lines().next().and_then(|line| line.strip_prefix("// ")).unwrap();
                studio.write(name, contents);
            }
            Some(("yaml", job)) => {
                let steps = job.lines().filter_map(|line| line.trim_start().strip_prefix("- run: "));
                for step in steps.filter(|step| step.starts_with("chicane")) {
                    run(step);
                }
            }
            _ => continue,
        }
        followed += 1;
    }
    followed
}
