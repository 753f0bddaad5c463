//! Asks for a path: in the system's dialog where there is one, and otherwise in the editor's own.

mod system;
mod typed;

use std::path::{Path, PathBuf};

use chicane_core::context::{PathRequest, Question, WithPath};
use chicane_core::names::file_name;
use chicane_core::{Context, Request, Subject};

use self::system::SystemDialog;
use self::typed::TypedDialog;

#[derive(Default)]
pub struct PathDialog {
    asking: Option<Asking>,
}

struct Asking {
    request: PathRequest,
    /// Where the dialog starts, and what a relative path is from.
    folder: PathBuf,
    dialog: Dialog,
    then: WithPath,
}

enum Dialog {
    System(SystemDialog),
    Typed(TypedDialog),
}

/// How a dialog stands after a frame.
enum Answer {
    Undecided,
    Chosen(PathBuf),
    Cancelled,
    /// The system's dialog is missing, or the user would rather type.
    TypeInstead,
}

impl Subject for PathDialog {
    fn respond(&mut self, cx: &mut Context, request: Request) -> Option<Request> {
        let Request::AskForPath(request, then) = request else { return Some(request) };
        let folder = first_folder(cx);
        let dialog = if cx.preferences.typed_paths {
            Dialog::Typed(TypedDialog::new(&request, &folder))
        } else {
            Dialog::System(SystemDialog::open(&cx.egui, &request, &folder))
        };
        self.asking = Some(Asking { request, folder, dialog, then });
        None
    }

    fn dialogs(&mut self, cx: &mut Context) {
        let Some(mut asking) = self.asking.take() else { return };
        let answer = match &mut asking.dialog {
            Dialog::System(system) => system.show(&cx.egui, &asking.request),
            Dialog::Typed(typed) => typed.show(&cx.egui, &asking.request, &asking.folder),
        };
        match answer {
            Answer::Chosen(path) => asking.finish(cx, path),
            Answer::Cancelled => {}
            Answer::Undecided => self.asking = Some(asking),
            Answer::TypeInstead => {
                asking.dialog = Dialog::Typed(TypedDialog::new(&asking.request, &asking.folder));
                self.asking = Some(asking);
            }
        }
    }
}

impl PathDialog {
    /// Gives up asking for a path, as Cancel does.
    pub fn close(&mut self) {
        self.asking = None;
    }
}

fn first_folder(cx: &Context) -> PathBuf {
    let last_file = cx.document.path().or(cx.preferences.recent_files.first().map(PathBuf::as_path));
    match last_file.and_then(Path::parent) {
        Some(folder) => folder.to_owned(),
        None => std::env::current_dir().unwrap_or_default(),
    }
}

impl Asking {
    fn finish(self, cx: &mut Context, mut path: PathBuf) {
        let Self { request, dialog, then, .. } = self;
        if request.new_name.is_none() {
            return then(cx, path);
        }
        let name = file_name(&path);
        let lacks_ending = request.ending_of(&name).is_none();
        if lacks_ending {
            let (_, usual_ending) = request.kinds[0];
            path.set_file_name(format!("{}{usual_ending}", name.trim_end_matches(".ron")));
        }
        // The system's dialog has asked already, unless the name has changed since.
        let was_asked = matches!(dialog, Dialog::System(_)) && !lacks_ending;
        if was_asked || !path.exists() {
            return then(cx, path);
        }
        Question::new("Replace the file?", format!("{} exists already.", path.display()))
            .answer("Replace", |cx| then(cx, path))
            .ask(cx);
    }
}
