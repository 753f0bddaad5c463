//! An X display for real windows.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// A process that is killed when this is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// The server, and the value of `DISPLAY` that reaches it.
pub fn start_display() -> (Running, String) {
    let arguments = ["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"];
    let mut server = Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().expect("Xvfb: run ./dev test");
    let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (Running(server), format!(":{number}"))
}
