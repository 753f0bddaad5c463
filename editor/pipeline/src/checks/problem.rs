use std::fmt::Debug;
use std::sync::Arc;

use chicane_formats::{Id, IdSource, Level};
use chicane_world::World;
use glam::DVec3;

/// How much a problem matters. Errors sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The level can't be exported.
    Error,
    /// The level plays, though probably not as it was meant to.
    Warning,
}

impl Severity {
    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// One thing that is wrong with a level.
#[derive(Clone, Debug)]
pub struct Problem {
    /// Its kind, such as `road-folds`. Levels store it with an accepted warning, so it never changes.
    pub code: &'static str,
    /// Whether it stops an export.
    pub severity: Severity,
    /// What is wrong, in words for the designer.
    pub message: String,
    /// The piece, object or tile that it is about.
    pub subject: Option<Id>,
    /// Where in the world to look.
    pub position: Option<DVec3>,
    /// A name or path by which to find its line in the level's file, where it has no subject.
    pub(super) mention: Option<String>,
    /// The likeliest first.
    pub fixes: Vec<Fix>,
    /// Whether it is a warning that the designer has chosen to keep.
    pub accepted: bool,
}

impl Problem {
    /// An error about the level as a whole, with no fix.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        Self {
            code,
            severity,
            message,
            subject: None,
            position: None,
            mention: None,
            fixes: Vec::new(),
            accepted: false,
        }
    }

    pub(crate) fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    pub(crate) fn about(self, subject: impl Into<Option<Id>>) -> Self {
        Self { subject: subject.into(), ..self }
    }

    pub(crate) fn at(self, position: impl Into<Option<DVec3>>) -> Self {
        Self { position: position.into(), ..self }
    }

    pub(super) fn mentioning(self, text: &str) -> Self {
        Self { mention: Some(text.to_owned()), ..self }
    }

    pub(crate) fn fix(mut self, remedy: impl Remedy) -> Self {
        self.fixes.push(Fix(Arc::new(remedy)));
        self
    }

    /// Whether it stops an export.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(super) fn rank(&self) -> (bool, Severity) {
        (self.accepted, self.severity)
    }
}

/// The data of one kind of quick fix, and the edit that it stands for.
///
/// The level may have changed since the check ran, so a remedy names things by id and does nothing if they are gone.
pub(crate) trait Remedy: Debug + Send + Sync + 'static {
    /// What its button says, which also names its undo step.
    fn label(&self) -> String;

    /// `world` is `level` as it was built before this edit.
    fn apply(&self, level: &mut Level, world: &World, ids: &mut IdSource);

    /// The asset that the designer must first choose a file for. Such a remedy makes no edit by itself.
    fn asset_to_relink(&self) -> Option<&str> {
        None
    }
}

/// A quick fix of any kind.
#[derive(Clone, Debug)]
pub struct Fix(Arc<dyn Remedy>);

impl Fix {
    /// What its button says, which also names its undo step.
    pub fn label(&self) -> String {
        self.0.label()
    }

    /// `world` is `level` as it was built before this edit.
    pub fn apply(&self, level: &mut Level, world: &World, ids: &mut IdSource) {
        self.0.apply(level, world, ids);
        level.drop_orphaned_details_since(&world.level);
    }

    /// The asset that the designer must first choose a file for. Such a fix makes no edit by itself.
    pub fn asset_to_relink(&self) -> Option<&str> {
        self.0.asset_to_relink()
    }
}
