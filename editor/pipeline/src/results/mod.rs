//! Play-test results, players and teams, in one SQLite file that several editors can have open at once.

mod carry_over;
mod export;
mod lists;
mod players;
mod run;
mod runs;
mod teams;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

pub use self::export::write_csv;
pub use self::lists::{Column, List, PAGE_ROWS, Page, Query, Row};
pub use self::players::{PlayerId, Profile};
pub use self::run::{Outcome, Revision, Run};
pub use self::runs::{Board, BoardId, Rival, RunId, StoredRun};
pub use self::teams::{Team, TeamId};

/// The store's name in Chicane's home folder.
pub const FILE_NAME: &str = "results.sqlite";
/// The most letters in the name of a player or a team.
pub const LONGEST_NAME: usize = 64;
/// Each takes the file from the version before to its own. A released one never changes.
const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql")];
/// How long to wait for another editor to finish writing.
const PATIENCE: Duration = Duration::from_secs(10);
/// Enough to hold the index that a list is walking, in a store of 100,000 players.
const CACHE_KIB: i64 = 32 << 10;

/// Why the store couldn't do something.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResultsError {
    /// SQLite failed. [`Self::is_damage`] says whether the file is to blame.
    #[error("the results can't be reached: {0}")]
    Database(#[from] rusqlite::Error),
    /// The home folder can't be made, or the file can't be moved.
    #[error("the results can't be reached: {0}")]
    File(#[from] std::io::Error),
    /// The file has this format version, from a later release. It is left as it is.
    #[error("the results were written by a newer Chicane, in format {0}: update this one to read them")]
    Newer(u32),
    /// Something that the rules don't allow, in words for the user.
    #[error("{0}")]
    Refused(String),
}

impl ResultsError {
    /// Whether the file itself is broken, so that [`Store::start_afresh`] is the way on.
    pub fn is_damage(&self) -> bool {
        let Self::Database(error) = self else { return false };
        matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
    }
}

type Result<T, E = ResultsError> = std::result::Result<T, E>;

/// An open results file.
pub struct Store {
    database: Connection,
    /// An earlier release's boards that were searched in vain for a replay to carry them over by.
    boards_without_replay: RefCell<BTreeSet<i64>>,
}

impl Store {
    /// Opens the store in `home`, and makes it or brings it up to date if need be.
    pub fn open(home: &Path) -> Result<Self> {
        std::fs::create_dir_all(home)?;
        let database = Connection::open(home.join(FILE_NAME))?;
        database.busy_timeout(PATIENCE)?;
        database.pragma_update(None, "foreign_keys", true)?;
        database.pragma_update(None, "cache_size", -CACHE_KIB)?;
        let store = Self { database, boards_without_replay: RefCell::default() };
        if store.version()? < MIGRATIONS.len() {
            store.all_or_nothing(|store| {
                // Another editor may have migrated it while this one waited for the lock.
                MIGRATIONS[store.version()?..].iter().try_for_each(|sql| store.database.execute_batch(sql))?;
                Ok(store.database.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?)
            })?;
        }
        Ok(store)
    }

    /// Moves a damaged store to a new name beside it, and opens an empty one. Close the old one first.
    pub fn start_afresh(home: &Path) -> Result<(Self, PathBuf)> {
        let mut names = (1..).map(|number| home.join(format!("results-damaged-{number}.sqlite")));
        let aside = names.find(|path| !path.exists()).unwrap_or_default();
        std::fs::rename(home.join(FILE_NAME), &aside)?;
        Ok((Self::open(home)?, aside))
    }

    /// Runs `work` as one transaction, which no other editor can come between. They nest.
    pub fn all_or_nothing<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        if !self.database.is_autocommit() {
            return work(self);
        }
        let transaction = rusqlite::Transaction::new_unchecked(&self.database, TransactionBehavior::Immediate)?;
        let done = work(self)?;
        transaction.commit()?;
        Ok(done)
    }

    fn version(&self) -> Result<usize> {
        match self.database.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? {
            version if version as usize > MIGRATIONS.len() => Err(ResultsError::Newer(version)),
            version => Ok(version as usize),
        }
    }

    /// Runs one statement, and returns how many rows it changed.
    fn change(&self, sql: &str, values: impl rusqlite::Params) -> Result<usize> {
        Ok(self.database.prepare_cached(sql)?.execute(values)?)
    }

    fn rows<T>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.database.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }

    /// The first column of the first row, if there is one.
    fn value<T: rusqlite::types::FromSql>(&self, sql: &str, values: impl rusqlite::Params) -> Result<Option<T>> {
        Ok(self.rows(sql, values, |row| row.get(0))?.into_iter().next())
    }
}

fn refused<T>(reason: impl Into<String>) -> Result<T> {
    Err(ResultsError::Refused(reason.into()))
}

/// A typed name without the spaces round it.
fn checked_name(name: &str) -> Result<&str> {
    match name.trim() {
        "" => refused("A name can't be empty."),
        name if name.chars().count() > LONGEST_NAME => refused(format!("A name has at most {LONGEST_NAME} letters.")),
        name if name.contains(char::is_control) => refused("A name is one line of text."),
        name => Ok(name),
    }
}

/// What a name is sorted and searched by. Letter by letter, so that part of a name has part of its key.
fn key_of_name(name: &str) -> String {
    name.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}
