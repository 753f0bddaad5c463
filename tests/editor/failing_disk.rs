//! Saves that the disk refuses. Each test runs itself again, in a process that a shell has hobbled.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

use egui::{Key, Modifiers};

use crate::driver::User;
use crate::files::was_told;

const LEVEL_VARIABLE: &str = "CHICANE_LEVEL_ON_FAILING_DISK";

#[test]
fn a_save_that_runs_out_of_room_says_so_and_leaves_the_old_file_whole() {
    match std::env::var_os(LEVEL_VARIABLE) {
        Some(path) => {
            let mut user = fail_to_save(path.as_ref(), "File too large");
            user.until(|user| was_told(user, "can't be backed up"));
        }
        // Past a limit on the size of files, a write fails halfway, as it does on a full disk.
        None => run_again("a_save_that_runs_out_of_room", "trap '' XFSZ; ulimit -f 2; exec"),
    }
}

#[test]
fn a_save_in_a_read_only_folder_says_so_and_leaves_the_old_file_whole() {
    if let Some(path) = std::env::var_os(LEVEL_VARIABLE) {
        return drop(fail_to_save(path.as_ref(), "Permission denied"));
    }
    let is_root = fs::metadata("/proc/self").unwrap().uid() == 0;
    let obeying = if is_root { "setpriv --bounding-set -dac_override --inh-caps -dac_override" } else { "" };
    run_again("a_save_in_a_read_only_folder", &format!("trap 'chmod u+w .' EXIT; chmod a-w .; {obeying}"));
}

fn fail_to_save(path: &Path, cause: &str) -> User {
    let mut user = User::new();
    user.editor_mut().act(|cx| cx.open_file(path));
    user.frames(2);
    user.set("Name", "Edited");
    user.shortcut(Modifiers::COMMAND, Key::S);
    assert!(user.editor().cx.notices.texts().any(|notice| notice.contains("wasn't saved") && notice.contains(cause)));
    assert!(user.editor().cx.document.is_unsaved());
    user
}

/// Runs the test with this name after `prefix`, in a folder that holds one level.
fn run_again(test: &str, prefix: &str) {
    let (folder, old) = (tempfile::tempdir().unwrap(), chicane_pipeline::samples::all()[0].text);
    let path = folder.path().join("a.level.ron");
    fs::write(&path, old).unwrap();
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{prefix} \"$0\" {test}")).arg(std::env::current_exe().unwrap());
    let run = shell.current_dir(folder.path()).env(LEVEL_VARIABLE, &path).output().unwrap();
    assert!(String::from_utf8_lossy(&run.stdout).contains("1 passed"), "{run:?}");
    assert_eq!(fs::read_to_string(&path).unwrap(), old);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "a draft was left behind");
}
