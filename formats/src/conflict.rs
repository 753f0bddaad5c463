//! What a merge couldn't decide, kept in the level until a designer does.

use serde::{Deserialize, Serialize};

use crate::Id;
use crate::details::DetailValue;

/// One thing that both sides of a merge changed. The level holds one side's version, and this holds the other's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Conflict {
    /// What the two sides did, in words.
    pub text: String,
    /// The road, piece, object or tile that it is about, if it is one.
    pub subject: Option<Id>,
    /// Whether the level holds the version of the branch that was merged in.
    pub holds_theirs: bool,
    /// The edit that gives the other version, as JSON.
    pub other: String,
}

impl DetailValue for Vec<Conflict> {
    fn exported(&self) -> Option<serde_json::Value> {
        None
    }
}
