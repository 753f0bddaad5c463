//! Asks before work is dropped.

use chicane_core::context::{Question, Then, twice};
use chicane_core::{Context, Request};
use chicane_formats::replay::Note;

/// Whether closing the open level would lose anything.
pub(super) fn has_work_to_lose(cx: &Context) -> bool {
    has_changes(cx) || !cx.unkept_work().is_empty()
}

/// Whether saving the level would keep something that is in no file now.
pub(super) fn has_changes(cx: &Context) -> bool {
    let is_in_replay =
        |note: &Note| cx.document.source_replay().is_some_and(|replay| replay.heading.notes.contains(note));
    let has_loose_notes = !cx.notebook.has_file() && !cx.notebook.notes().all(is_in_replay);
    cx.document.is_unsaved() || has_loose_notes
}

/// Runs `then` once the open level's work is saved, or the user has chosen to drop it.
pub(super) fn unless_unsaved(cx: &mut Context, then: Then) {
    cx.document.end_tweak();
    cx.cancel_gesture();
    let Some(&unkept) = cx.unkept_work().first() else { return ask_about_changes(cx, then) };
    let [after_keeping, without_keeping] = twice(then);
    let text = format!("“{}” has {} that isn't in the level yet.", cx.level().name, unkept.what);
    let keep = move |cx: &mut Context| {
        cx.request(Request::Run(unkept.keep));
        cx.later(|cx| ask_about_changes(cx, after_keeping));
    };
    Question::new("Keep this work?", text)
        .answer("Keep it", keep)
        .answer("Don't keep it", |cx| ask_about_changes(cx, without_keeping))
        .ask(cx);
}

fn ask_about_changes(cx: &mut Context, then: Then) {
    if !has_changes(cx) {
        return then(cx);
    }
    let [after_saving, without_saving] = twice(then);
    Question::new("Save your changes?", format!("“{}” has changes that aren't saved.", cx.document.title()))
        // On a slow disk, more can be edited while it is saved.
        .answer("Save", |cx| cx.save(|cx| ask_about_changes(cx, after_saving)))
        .answer("Don't save", without_saving)
        .ask(cx);
}
