//! Signals that arrive while an output is being written.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::PROGRAM;
use crate::studio::{Ran, Studio};

const SIGINT: i32 = 2;

/// A simulation that writes `out.csv` for far longer than any test lasts.
struct LongRun<'studio> {
    studio: &'studio Studio,
    process: Child,
}

impl<'studio> LongRun<'studio> {
    /// Returns once it is writing. `before` is run first, in the same shell.
    fn start(studio: &'studio Studio, before: &str) -> Self {
        let script = format!("{before}\nexec \"$0\" simulate a.level.ron --ticks 2000000 --telemetry out.csv");
        // Whatever runs the tests may be ignoring these signals, and a child would too.
        let shell = ["--default-signal", "sh", "-c", &script, PROGRAM];
        let process = studio.command("env").args(shell).stdout(Stdio::null()).spawn().unwrap();
        let mut run = Self { studio, process };
        run.wait_for_more_rows();
        run
    }

    fn wait_for_more_rows(&mut self) {
        let wanted_bytes = draft_bytes(self.studio).unwrap_or(0) + 100_000;
        while draft_bytes(self.studio).unwrap_or(0) < wanted_bytes {
            assert_eq!(self.process.try_wait().unwrap(), None, "it has ended");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn send(&self, signal: &str) {
        let script = format!("kill -s {signal} {}", self.process.id());
        Ran::of(self.studio.command("sh").args(["-c", &script])).with_status(0);
    }
}

impl Drop for LongRun<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The size of the draft in the studio, if there is one.
fn draft_bytes(studio: &Studio) -> Option<u64> {
    let mut entries = studio.path("").read_dir().unwrap().flatten();
    let draft = entries.find(|entry| entry.file_name().to_string_lossy().starts_with(".chicane-"))?;
    Some(draft.metadata().ok()?.len())
}

#[test]
fn an_interrupted_command_leaves_no_draft_and_the_earlier_output_whole() {
    let studio = Studio::with_level("arcade");
    studio.write("out.csv", "the earlier run");
    // The last is a script's background job.
    for (before, signal) in [("", "INT"), ("", "TERM"), ("", "HUP"), ("trap '' INT", "TERM")] {
        let mut run = LongRun::start(&studio, before);
        run.send(signal);
        assert_eq!(run.process.wait().unwrap().signal(), Some(SIGINT), "{signal}");
        assert_eq!(draft_bytes(&studio), None, "{signal}");
        assert_eq!(studio.text("out.csv"), "the earlier run");
    }
}

#[test]
fn a_command_under_nohup_outlives_its_terminal() {
    let studio = Studio::with_level("arcade");
    let mut run = LongRun::start(&studio, "trap '' HUP");
    run.send("HUP");
    run.wait_for_more_rows();
}
