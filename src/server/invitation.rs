//! A game's codes and seats. They are kept on the disk, so that pages come back to their seats when the game continues, and apart from the save,
//! so that a save can be shared.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::addresses::USUAL_PORT;
use crate::content::{FileError, Source, home};
use crate::engine::state::Id;
use crate::host::Host;

/// The 32 characters of codes. Those that look like others are left out.
const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

/// The length of a code in an address, which gives 60 bits.
const CODE_LENGTH: usize = 12;

/// The length of a secret that nobody types, which gives 130 bits.
const TOKEN_LENGTH: usize = 26;

fn secret(length: usize) -> io::Result<String> {
    let mut bytes = vec![0; length];
    getrandom::fill(&mut bytes).map_err(|it| io::Error::other(it.to_string()))?;
    Ok(bytes.into_iter().map(|it| char::from(ALPHABET[usize::from(it) % ALPHABET.len()])).collect())
}

/// Returns a secret that cannot be guessed, from the system's generator.
pub fn token() -> io::Result<String> {
    secret(TOKEN_LENGTH)
}

/// What an address lets a visitor do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    Table,
    Host,
}

/// The code in the address of each [`Role`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Codes([String; 3]);

impl Codes {
    pub fn role_of(&self, code: &str) -> Option<Role> {
        [Role::Player, Role::Table, Role::Host]
            .into_iter()
            .find(|&it| self.0[it as usize].eq_ignore_ascii_case(code))
    }
}

/// A player who has picked a hero.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub token: String,
    pub hero: Id,
    pub name: String,
    /// Whether the player agrees to whatever another proposes for the party.
    pub goes_along: bool,
    /// The DM's notes, and how many of them the player has put away.
    pub notes: Vec<String>,
    pub notes_read: usize,
}

/// One of the host's switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setting {
    Locked,
    SheetsOnly,
    ApprovesMoves,
}

impl Setting {
    pub const ALL: [Setting; 3] = [Setting::Locked, Setting::SheetsOnly, Setting::ApprovesMoves];

    /// The switch's name, and what it does.
    pub fn name_and_text(self) -> (&'static str, &'static str) {
        match self {
            Setting::Locked => (
                "Lock the seats",
                "Nobody else can pick a hero. Those who have one can still come back to it.",
            ),
            Setting::SheetsOnly => (
                "Sheets and dice only",
                "For a table with miniatures. Phones show no board and make no moves.",
            ),
            Setting::ApprovesMoves => {
                ("Approve moves first", "A move or an action from a phone waits until you allow it.")
            }
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub address: SocketAddr,
    pub(super) codes: Codes,
    pub(super) players: Vec<Player>,
    pub(super) settings: Vec<Setting>,
    /// The file that keeps the invitation, if any, and what was last written to it.
    #[serde(skip)]
    kept: Option<(PathBuf, String)>,
}

/// Returns the file for a game's invitation.
fn path_for(host: &Host) -> PathBuf {
    home::path_for("invitations", &host.name(), "json")
}

impl Invitation {
    /// Returns an invitation with new codes, which is kept nowhere.
    pub fn new() -> io::Result<Invitation> {
        let codes = Codes([secret(CODE_LENGTH)?, secret(CODE_LENGTH)?, secret(CODE_LENGTH)?]);
        Ok(Invitation {
            address: (Ipv4Addr::LOCALHOST, USUAL_PORT).into(),
            codes,
            players: Vec::new(),
            settings: Vec::new(),
            kept: None,
        })
    }

    /// Returns the invitation to a game: the one that it had before if it is `continued`, or else a new one.
    pub fn to(host: &Host, is_continued: bool) -> io::Result<Invitation> {
        let path = path_for(host);
        let earlier =
            is_continued.then(|| serde_json::from_str(&Source::read(&path).ok()?.text).ok()).flatten();
        Ok(Invitation { kept: Some((path, String::new())), ..earlier.map_or_else(Invitation::new, Ok)? })
    }

    /// Whether this is the invitation to a game.
    pub fn is_to(&self, host: &Host) -> bool {
        self.kept.as_ref().is_some_and(|it| it.0 == path_for(host))
    }

    pub fn url(&self, role: Role) -> String {
        format!("http://{}/{}", self.address, self.codes.0[role as usize])
    }

    pub fn has(&self, setting: Setting) -> bool {
        self.settings.contains(&setting)
    }

    pub fn player_of(&self, hero: Id) -> Option<&Player> {
        self.players.iter().find(|it| it.hero == hero)
    }

    pub(super) fn player(&self, token: &str) -> Option<&Player> {
        self.players.iter().find(|it| it.token == token)
    }

    pub(super) fn player_mut(&mut self, token: &str) -> Option<&mut Player> {
        self.players.iter_mut().find(|it| it.token == token)
    }

    /// Writes the invitation if it has changed, to a file that only its owner can read.
    pub(super) fn save_changes(&mut self) -> Result<(), FileError> {
        let text = serde_json::to_string(self).unwrap_or_default();
        let Some((path, written)) = self.kept.as_mut().filter(|it| it.1 != text) else { return Ok(()) };
        *written = text;
        let write = || -> io::Result<()> {
            let folder = path.parent().unwrap_or(path);
            std::fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(written.as_bytes())?;
            Ok(file.persist(&*path).map(drop)?)
        };
        write().map_err(|cause| FileError::new(&*path, format!("the seats were not saved: {cause}")))
    }

    /// Deletes the invitation's file, so that its codes never work again.
    pub fn withdraw(&self) -> Result<(), FileError> {
        self.kept
            .iter()
            .try_for_each(|(path, _)| std::fs::remove_file(path).map_err(|it| FileError::new(path, it)))
    }
}
