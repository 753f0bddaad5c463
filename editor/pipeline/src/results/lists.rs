//! The paged lists. Their SQL is put together from the fixed texts here; what a user typed is only ever a value.

use super::{BoardId, Outcome, PlayerId, Result, Store, key_of_name};

/// Rows on a full page.
pub const PAGE_ROWS: u32 = 50;

/// What a page's rows are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum List {
    /// Each player's best and totals.
    #[default]
    Players,
    /// Each team's, from the runs that its members made while in it.
    Teams,
    /// The players who have no team.
    Invites,
    /// Single runs. It needs one revision's board.
    Runs,
}

/// What a list can be sorted by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Column {
    /// The player's or team's name, in any letter case.
    #[default]
    Name,
    /// The name of the player's team.
    Team,
    /// How many players a team has.
    Members,
    /// The best lap. No time sorts as the slowest.
    Time,
    /// The best score. No score sorts as the lowest.
    Score,
    /// Races finished in first place.
    Wins,
    /// Races finished in any other place.
    Losses,
    /// How many runs are kept.
    Runs,
    /// When a run was played.
    Played,
}

impl List {
    /// In the order that the Results pane shows them.
    pub const ALL: [Self; 4] = [Self::Players, Self::Teams, Self::Invites, Self::Runs];

    /// The columns that it can be sorted by.
    pub fn columns(self) -> &'static [Column] {
        use Column::*;
        match self {
            Self::Players => &[Name, Team, Time, Score, Wins, Losses, Runs],
            Self::Teams => &[Name, Members, Time, Score, Wins, Losses, Runs],
            Self::Invites => &[Name, Time, Score, Wins, Losses, Runs],
            Self::Runs => &[Name, Time, Score, Played],
        }
    }
}

impl Column {
    fn sql(self) -> &'static str {
        match self {
            Self::Name => "key",
            Self::Team => "team_key",
            Self::Members => "members",
            Self::Time => "time_s",
            Self::Score => "score",
            Self::Wins => "wins",
            Self::Losses => "losses",
            Self::Runs => "runs",
            Self::Played => "played",
        }
    }
}

/// One page of one list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// What the rows are.
    pub list: List,
    /// Whose runs count. The default counts those of all levels.
    pub board: BoardId,
    /// Whose friends and whose team the rows are marked for.
    pub viewer: PlayerId,
    /// A column that the list doesn't have stands for its first.
    pub sort: Column,
    /// Whether the largest comes first.
    pub descending: bool,
    /// Part of a name, in any case.
    pub search: String,
    /// Only the viewer and their friends, or those players' teams.
    pub friends_only: bool,
    /// From 0.
    pub page: u32,
}

/// The answer to a [`Query`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// At most [`PAGE_ROWS`].
    pub rows: Vec<Row>,
    /// On all pages together.
    pub total: u32,
}

/// A player, a team or a run. What its list doesn't have is left empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// The number in its `PlayerId`, `TeamId` or `RunId`.
    pub id: i64,
    /// The player's or the team's.
    pub name: String,
    /// The name of the player's team.
    pub team: String,
    /// How many players a team has.
    pub members: u32,
    /// The best lap.
    pub time: Option<Outcome>,
    /// The best score.
    pub score: Option<Outcome>,
    /// Races finished in first place.
    pub wins: u32,
    /// Races finished in any other place.
    pub losses: u32,
    /// How many runs it sums up.
    pub runs: u32,
    /// In local time.
    pub played: String,
    /// The viewer, their team or their run.
    pub is_own: bool,
    /// Of the viewer.
    pub is_friend: bool,
    /// By the viewer's team.
    pub is_invited: bool,
    /// Whether a run's replay is still kept.
    pub has_replay: bool,
}

// In every statement, ?1 is the board, ?2 the viewer and ?3 the search.
const CIRCLE: &str = "SELECT friend FROM friends WHERE player = ?2 UNION SELECT ?2";

const PLAYER_ROW: &str = "SELECT players.name, coalesce(teams.name, ''), 0, time_s, score, wins, losses, runs, '', owner = ?2,
    EXISTS (SELECT 1 FROM friends WHERE player = ?2 AND friend = owner),
    EXISTS (SELECT 1 FROM invites WHERE player = owner AND team = (SELECT team FROM players WHERE id = ?2)), 0
    FROM player_standings JOIN players ON players.id = owner LEFT JOIN teams ON teams.id = team WHERE board = ?1 AND owner = ?3";
const TEAM_ROW: &str = "SELECT name, '', members, time_s, score, wins, losses, runs, '',
    owner IS (SELECT team FROM players WHERE id = ?2), 0, 0, 0
    FROM team_standings JOIN teams ON id = owner WHERE board = ?1 AND owner = ?3";
const RUN_ROW: &str = "SELECT players.name, coalesce(teams.name, ''), 0, time_s, score, won IS 1, won IS 0, 1,
    coalesce(strftime('%Y-%m-%d %H:%M', played, 'unixepoch', 'localtime'), ''), player = ?2, 0, 0,
    EXISTS (SELECT 1 FROM replays WHERE run = runs.id)
    FROM runs JOIN players ON players.id = player LEFT JOIN teams ON teams.id = runs.team WHERE board = ?1 AND runs.id = ?3";

impl Query {
    /// The table and the conditions on it. A `+` keeps SQLite off an index: a list walks the one that gives its
    /// order, unless it is of friends, who are few and are looked up.
    fn source(&self) -> String {
        let table = match self.list {
            List::Players => "player_standings WHERE",
            List::Invites => "player_standings WHERE +team_key = '' AND",
            List::Teams => "team_standings WHERE",
            List::Runs => "runs WHERE",
        };
        let whose = match self.list {
            _ if !self.friends_only => "board = ?1 AND ?2 NOTNULL".to_owned(),
            List::Players | List::Invites => format!("+board = ?1 AND owner IN ({CIRCLE})"),
            List::Teams => format!("+board = ?1 AND owner IN (SELECT team FROM players WHERE id IN ({CIRCLE}))"),
            List::Runs => format!("board = ?1 AND player IN ({CIRCLE})"),
        };
        let search = if self.search.trim().is_empty() { "?3 = ''" } else { "instr(key, ?3)" };
        format!("{table} {whose} AND {search}")
    }

    /// Ends in an id, so that rows which tie keep their places from page to page.
    fn order(&self) -> String {
        let columns = self.list.columns();
        let sort = if columns.contains(&self.sort) { self.sort } else { columns[0] };
        let mut terms = if self.list == List::Runs {
            vec![sort.sql(), "key", "player", "id"]
        } else {
            vec![sort.sql(), "key", "owner"]
        };
        terms.dedup();
        let unindexed = if self.friends_only { "+" } else { "" };
        let direction = if self.descending { " DESC" } else { "" };
        terms.iter().map(|term| format!("{unindexed}{term}{direction}")).collect::<Vec<_>>().join(", ")
    }
}

impl Store {
    /// Reads one page. A page past the end has no rows.
    pub fn page(&self, query: &Query) -> Result<Page> {
        let (id, details) = match query.list {
            List::Players | List::Invites => ("owner", PLAYER_ROW),
            List::Teams => ("owner", TEAM_ROW),
            List::Runs => ("id", RUN_ROW),
        };
        let (source, order, skipped) = (query.source(), query.order(), i64::from(query.page) * i64::from(PAGE_ROWS));
        let (board, viewer, search) = (query.board.0, query.viewer.0, key_of_name(query.search.trim()));
        // One snapshot, whatever another editor writes meanwhile.
        let _reading = self.database.is_autocommit().then(|| self.database.unchecked_transaction()).transpose()?;
        let sql = format!("SELECT {id} FROM {source} ORDER BY {order} LIMIT {PAGE_ROWS} OFFSET ?4");
        let ids: Vec<i64> = self.rows(&sql, (board, viewer, &search, skipped), |row| row.get(0))?;
        let total = match ids.len() as u32 {
            count @ 1..PAGE_ROWS => query.page * PAGE_ROWS + count,
            0 if query.page == 0 => 0,
            _ => self.value(&format!("SELECT count(*) FROM {source}"), (board, viewer, &search))?.unwrap_or(0),
        };
        let mut page = Page { rows: Vec::new(), total };
        for id in ids {
            page.rows.extend(self.rows(details, [board, viewer, id], |row| read_row(id, row))?);
        }
        Ok(page)
    }
}

fn read_row(id: i64, row: &rusqlite::Row) -> rusqlite::Result<Row> {
    let (name, team, members, time_s, score, wins, losses, runs, played, is_own, is_friend, is_invited, has_replay) =
        row.try_into()?;
    let [time, score] = Outcome::from_columns(time_s, score);
    Ok(Row {
        id,
        name,
        team,
        members,
        time,
        score,
        wins,
        losses,
        runs,
        played,
        is_own,
        is_friend,
        is_invited,
        has_replay,
    })
}
