//! The player's place in the open level.

use chicane_formats::Level;
use chicane_pipeline::results::{
    Board, BoardId, Outcome, PlayerId, Profile, ResultsError, Revision, Rival, Store, Team, TeamId,
};

pub(super) struct Standing {
    pub profile: Profile,
    pub revision: Revision,
    pub boards: Vec<Board>,
    pub best: Option<Outcome>,
    pub rivals: Vec<Rival>,
    pub opponents: Option<Team>,
}

impl Standing {
    /// For `player`, or for the usual one if the store doesn't know them.
    pub fn read(
        store: &Store,
        level: &Level,
        player: Option<PlayerId>,
        opponents: Option<TeamId>,
    ) -> Result<Self, ResultsError> {
        let profile = match player.map(|player| store.profile(player)) {
            None | Some(Err(ResultsError::Refused(_))) => store.profile(usual_player(store)?)?,
            Some(profile) => profile?,
        };
        let revision = store.revision_of(level)?;
        Ok(Self {
            boards: store.boards(level.id)?,
            best: store.best(profile.id, &revision)?,
            rivals: store.rivals(profile.id, &revision)?,
            opponents: opponents.and_then(|team| store.team(team).ok()),
            profile,
            revision,
        })
    }

    /// The board of the level as it now is, if that has been played.
    pub fn present_board(&self) -> Option<BoardId> {
        let is_present = |board: &&Board| board.hash == self.revision.hash && board.mode == self.revision.mode.name();
        self.boards.iter().find(is_present).map(|board| board.id)
    }
}

/// The last profile that was used, or else one named after the user's account, so that colleagues' runs differ.
fn usual_player(store: &Store) -> Result<PlayerId, ResultsError> {
    if let Some(player) = store.last_profile()? {
        return Ok(player);
    }
    let account = std::env::var("USER").or_else(|_| std::env::var("USERNAME")).unwrap_or_default();
    let player = store.player_named(&account).or_else(|_| store.player_named("Player"))?;
    store.choose_profile(player)?;
    Ok(player)
}
