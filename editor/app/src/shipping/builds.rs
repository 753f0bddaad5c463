//! Asks what a playable build is for, and where it goes.

use std::path::PathBuf;
use std::rc::Rc;

use chicane_core::Context;
use chicane_core::context::{PathRequest, Question};
use chicane_pipeline::export::System;

pub(super) struct Build {
    pub system: System,
    /// That system's player program.
    pub player: PathBuf,
    pub out: PathBuf,
}

/// Runs `then` once all is chosen. `stem` is the start of the name to suggest.
pub(super) fn ask(cx: &mut Context, stem: String, then: impl Fn(&mut Context, Build) + 'static) {
    let text = "A build is a zip with a small player and the levels. Testers unzip it and start the player. \
                Their runs and notes collect in one folder, which you can drop on the editor.";
    let (mut question, then) = (Question::new("What do your testers use?", text), Rc::new(then));
    for system in System::ALL {
        let (then, stem) = (then.clone(), format!("{stem}-{}", system.label().to_lowercase()));
        let with_player = move |cx: &mut Context, player: PathBuf| {
            let request = PathRequest::save("Export a playable build", &[("Zip archive", ".zip")], &stem);
            request.ask(cx, move |cx, out| then(cx, Build { system, player, out }));
        };
        question = question.answer(system.label(), move |cx| match system.usual_player() {
            player if player.exists() => with_player(cx, player),
            _ => PathRequest::open("Find that system's chicane-play", &[("Program", "")]).ask(cx, with_player),
        });
    }
    question.ask(cx);
}
