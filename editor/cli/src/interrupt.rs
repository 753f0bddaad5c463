//! Ctrl-C, SIGTERM and a closed terminal end the program at once, and leave no draft of an output behind.

use chicane_formats::io;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED_STATUS: i32 = 130;

pub fn clean_up_when_interrupted() {
    let stop = || io::end_without_drafts(end_as_interrupted);
    // `set_handler` takes over signals that are being ignored, which would defeat `nohup`. `try_set_handler` then
    // does nothing, but nor does it in a script's background job, which ignores only Ctrl-C.
    // Either way the program works without a handler, so a failure is no reason to stop.
    let _ = if is_known_to_heed_hang_up() { ctrlc::set_handler(stop) } else { ctrlc::try_set_handler(stop) };
}

/// Only Linux tells safe code which signals are ignored.
fn is_known_to_heed_hang_up() -> bool {
    const HANG_UP_BIT: u128 = 1;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let Some(ignored) = status.lines().find_map(|line| line.strip_prefix("SigIgn:")) else { return false };
    u128::from_str_radix(ignored.trim(), 16).is_ok_and(|signals| signals & HANG_UP_BIT == 0)
}

fn end_as_interrupted() -> ! {
    // A shell leaves its loop only if the program dies of the signal, and only `exec` safely takes the handler off.
    #[cfg(unix)]
    {
        use std::os::unix::process::CommandExt;
        let _ = std::process::Command::new("/bin/sh").args(["-c", "kill -s INT $$"]).exec();
    }
    std::process::exit(INTERRUPTED_STATUS)
}
