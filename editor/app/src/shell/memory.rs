//! Hands freed memory back to the system when the editor comes to rest.
//!
//! The allocator does that only as it allocates. On a long road a drag leaves it with tens of megabytes of old roads,
//! which an idle editor would keep.

use chicane_core::{Context, Subject};

#[derive(Default)]
pub struct Memory {
    has_leftovers: bool,
}

impl Subject for Memory {
    fn after_edit(&mut self, _: &mut Context) {
        self.has_leftovers = true;
    }

    fn update(&mut self, cx: &mut Context) {
        if self.has_leftovers && !cx.document.in_gesture() && !cx.derived.is_busy(&cx.document) {
            self.has_leftovers = false;
            mimalloc::collect(true);
        }
    }
}
