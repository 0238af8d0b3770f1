//! Picking a hero, and the host's list of who is there.

use super::{Screen, Standing};
use crate::engine::state::{Id, Stance};
use crate::server::addresses;
use crate::server::intent::{Intent, Management};
use crate::server::invitation::{Player, Role, Setting};
use crate::server::protocol::{Block, Ink, LONGEST_NAME, LONGEST_NOTE, Panel};

const NAME: &str = "Your name, if you like";

impl Player {
    /// Returns the player's name, which may have been left empty.
    pub fn shown_name(&self) -> &str {
        if self.name.is_empty() { "A player" } else { &self.name }
    }
}

impl Screen<'_> {
    fn face_of(&self, hero: Id) -> Option<String> {
        self.common.view.token(hero).map(|it| self.common.pictures.face(&it.face, Stance::Ally))
    }

    pub(super) fn pick_a_hero(&self, spare_token: Option<&str>) -> Panel {
        let (invitation, mut blocks) = (&self.room.invitation, Vec::from_iter(self.notice()));
        let is_locked = invitation.has(Setting::Locked);
        blocks.push(if is_locked {
            Block::text("The host has locked the seats.", Ink::Bad)
        } else {
            Block::Field { name: NAME.into(), longest: LONGEST_NAME as u32 }
        });
        for (hero, name) in self.client.heroes() {
            let about = self.client.sheet(hero).map(|it| it.summary).unwrap_or_default();
            let (aside, button) = match invitation.player_of(hero) {
                Some(player) if Some(&*player.token) == spare_token => {
                    (about, Some(self.button("Play here", Intent::Resume(player.token.clone()))))
                }
                Some(player) => (format!("{} plays this hero", player.shown_name()), None),
                None => (
                    about,
                    (!is_locked).then(|| self.button("Play", Intent::Take(hero)).with_field(NAME).lit(true)),
                ),
            };
            blocks.push(Block::entry(name, aside, "", button).pictured(self.face_of(hero)));
        }
        Panel::new(format!("{}: pick a hero", self.client.status().title), blocks)
    }

    pub(super) fn seats(&self) -> Option<Panel> {
        matches!(self.standing, Standing::Host).then_some(())?;
        let (invitation, heroes) = (&self.room.invitation, self.client.heroes());
        let manage = |label: &str, management| self.button(label, Intent::Manage(management));
        let join = invitation.url(Role::Player);
        let mut blocks = vec![
            Block::Code { rows: addresses::qr_code(&join) },
            Block::text(format!("Players: {join}\nA TV: {}", invitation.url(Role::Table)), Ink::Cream),
        ];
        blocks.extend([
            Block::heading("Seats"),
            Block::Field { name: "A note".into(), longest: LONGEST_NOTE as u32 },
        ]);
        for (hero, name) in &heroes {
            let mut playing = self.choices.selection.clone();
            playing.choose(Some(*hero));
            let mut buttons = vec![self.button("Play", Intent::Select(playing)).showing_the_board()];
            let player = invitation.player_of(*hero);
            if player.is_some() {
                buttons.extend([
                    self.button("Send the note", Intent::SendNote(*hero)).with_field("A note"),
                    manage("Remove", Management::Remove(*hero)),
                ]);
                buttons.extend(
                    heroes
                        .iter()
                        .filter(|it| it.0 != *hero)
                        .map(|it| manage(&format!("Move to {}", it.1), Management::Move(*hero, it.0))),
                );
            }
            let who = match player {
                Some(player) => format!(
                    "{}{}",
                    player.shown_name(),
                    if self.room.is_there(player) { "" } else { ", away" }
                ),
                None if self.client.is_left_to_the_computer(*hero) => "The computer".into(),
                None => "Free".into(),
            };
            blocks.push(Block::entry(name, who, "", buttons).pictured(self.face_of(*hero)));
        }
        let switch = |((name, text), is_on, management): ((&str, &str), bool, _)| {
            Block::entry(name, "", text, [manage(if is_on { "On" } else { "Off" }, management).lit(is_on)])
        };
        blocks.push(Block::heading("Switches"));
        blocks.extend(self.room.switches(self.client).map(switch));
        Some(Panel::new("Seats", blocks))
    }
}
