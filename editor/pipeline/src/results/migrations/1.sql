-- A `key` is a name in small letters, for sorting and searching.
CREATE TABLE teams (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL,
    colour TEXT NOT NULL
);
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL,
    team INTEGER REFERENCES teams
);
CREATE INDEX players_by_team ON players (team, key);
CREATE TABLE last_profile (only INTEGER PRIMARY KEY CHECK (only = 1), player INTEGER NOT NULL REFERENCES players);
CREATE TABLE friends (
    player INTEGER NOT NULL REFERENCES players,
    friend INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (player, friend)
) WITHOUT ROWID;
CREATE TABLE invites (
    player INTEGER NOT NULL REFERENCES players,
    team INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    PRIMARY KEY (player, team)
) WITHOUT ROWID;
-- One row for each unspent bonus. One that was earned has no giver.
CREATE TABLE bonuses (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    kind INTEGER NOT NULL,
    giver INTEGER REFERENCES players
);
CREATE INDEX bonuses_by_player ON bonuses (player, kind);

-- A board is one revision of one level, in one game. Board 0 stands for all of them, and has no row.
CREATE TABLE boards (
    id INTEGER PRIMARY KEY,
    level TEXT NOT NULL,
    revision TEXT NOT NULL,
    mode TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (level, revision, mode)
);
-- Here and in the standings, no time is infinity and no score is -1, so that both sort as the worst.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    board INTEGER NOT NULL REFERENCES boards,
    player INTEGER NOT NULL REFERENCES players,
    key TEXT NOT NULL,
    team INTEGER,
    time_s REAL NOT NULL,
    score INTEGER NOT NULL,
    won INTEGER,
    played INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    UNIQUE (board, player, fingerprint)
);
CREATE INDEX runs_by_name ON runs (board, key, player);
CREATE INDEX runs_by_date ON runs (board, played, key, player);
CREATE INDEX runs_by_time ON runs (board, time_s, key, player);
CREATE INDEX runs_by_score ON runs (board, score, key, player);
CREATE TABLE replays (run INTEGER PRIMARY KEY REFERENCES runs, bytes BLOB NOT NULL);

-- Totals, kept up to date as runs are added. Each column has an index that also holds what lists filter by,
-- so that any page of any order is one walk along one index.
CREATE TABLE player_standings (
    board INTEGER NOT NULL,
    owner INTEGER NOT NULL REFERENCES players,
    key TEXT NOT NULL,
    team_key TEXT NOT NULL DEFAULT '',
    time_s REAL NOT NULL DEFAULT 9e999,
    score INTEGER NOT NULL DEFAULT -1,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    runs INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (owner, board)
) WITHOUT ROWID;
CREATE INDEX players_by_name ON player_standings (board, key, owner, team_key);
CREATE INDEX players_by_team_name ON player_standings (board, team_key, key, owner);
CREATE INDEX players_by_time ON player_standings (board, time_s, key, owner, team_key);
CREATE INDEX players_by_score ON player_standings (board, score, key, owner, team_key);
CREATE INDEX players_by_wins ON player_standings (board, wins, key, owner, team_key);
CREATE INDEX players_by_losses ON player_standings (board, losses, key, owner, team_key);
CREATE INDEX players_by_runs ON player_standings (board, runs, key, owner, team_key);

CREATE TABLE team_standings (
    board INTEGER NOT NULL,
    owner INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    key TEXT NOT NULL,
    members INTEGER NOT NULL DEFAULT 0,
    time_s REAL NOT NULL DEFAULT 9e999,
    score INTEGER NOT NULL DEFAULT -1,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    runs INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (owner, board)
) WITHOUT ROWID;
CREATE INDEX teams_by_name ON team_standings (board, key, owner);
CREATE INDEX teams_by_members ON team_standings (board, members, key, owner);
CREATE INDEX teams_by_time ON team_standings (board, time_s, key, owner);
CREATE INDEX teams_by_score ON team_standings (board, score, key, owner);
CREATE INDEX teams_by_wins ON team_standings (board, wins, key, owner);
CREATE INDEX teams_by_losses ON team_standings (board, losses, key, owner);
CREATE INDEX teams_by_runs ON team_standings (board, runs, key, owner);

CREATE TRIGGER player_added AFTER INSERT ON players BEGIN
    INSERT INTO player_standings (board, owner, key) VALUES (0, new.id, new.key);
END;
CREATE TRIGGER player_changed AFTER UPDATE ON players BEGIN
    UPDATE player_standings SET key = new.key, team_key = coalesce((SELECT key FROM teams WHERE id = new.team), '')
        WHERE owner = new.id;
    UPDATE team_standings SET members = members - 1 WHERE owner = old.team;
    UPDATE team_standings SET members = members + 1 WHERE owner = new.team;
END;
CREATE TRIGGER player_renamed AFTER UPDATE OF key ON players BEGIN
    UPDATE runs SET key = new.key
        WHERE player = new.id AND board IN (SELECT board FROM player_standings WHERE owner = new.id);
END;
CREATE TRIGGER team_added AFTER INSERT ON teams BEGIN
    INSERT INTO team_standings (board, owner, key) VALUES (0, new.id, new.key);
END;
CREATE TRIGGER team_renamed AFTER UPDATE OF key ON teams BEGIN
    UPDATE team_standings SET key = new.key WHERE owner = new.id;
    UPDATE player_standings SET team_key = new.key WHERE owner IN (SELECT id FROM players WHERE team = new.id);
END;
