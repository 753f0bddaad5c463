use std::path::PathBuf;

use super::{Context, Request};

/// A file that the user is to choose.
#[derive(Clone)]
pub struct PathRequest {
    /// The dialog's heading.
    pub title: &'static str,
    /// Each kind of file's name, and its ending with the dot. A kind with several endings is listed once for each.
    pub kinds: &'static [(&'static str, &'static str)],
    /// The name to suggest, when the path is for writing.
    pub new_name: Option<String>,
}

impl PathRequest {
    /// For a file to read.
    pub fn open(title: &'static str, kinds: &'static [(&'static str, &'static str)]) -> Self {
        Self { title, kinds, new_name: None }
    }

    /// For a file to write. A name typed without one of the endings gets the first. Replacing a file is confirmed.
    pub fn save(title: &'static str, kinds: &'static [(&'static str, &'static str)], stem: &str) -> Self {
        let (_, usual_ending) = kinds[0];
        Self { title, kinds, new_name: Some(format!("{stem}{usual_ending}")) }
    }

    /// Shows the dialog, and runs `then` only if a path is chosen.
    pub fn ask(self, cx: &mut Context, then: impl FnOnce(&mut Context, PathBuf) + 'static) {
        cx.request(Request::AskForPath(self, Box::new(then)));
    }

    /// The one of its endings that a file's name has, in any letter case.
    pub fn ending_of(&self, name: &str) -> Option<&'static str> {
        let name = name.to_lowercase();
        self.kinds.iter().map(|&(_, ending)| ending).find(|ending| name.ends_with(ending))
    }
}
