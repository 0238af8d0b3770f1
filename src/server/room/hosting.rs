//! What the host does with a room, from the window or from the host's page.

use super::Room;
use crate::client::Client;
use crate::engine::commands::{Answer, Command, DmCommand, Verdict};
use crate::engine::events::Viewer;
use crate::engine::plans::BoardMark;
use crate::engine::questions::Respondent;
use crate::engine::state::{Id, Roller, Seat};
use crate::host::Host;
use crate::server::intent::Management;
use crate::server::invitation::{Player, Role, Setting};
use crate::server::pictures::Picture;
use crate::server::proposal::Proposal;
use crate::server::protocol::LONGEST_NOTE;
use crate::server::screens::turn_key;
use crate::server::table::{TableSetup, Tv};

impl Room {
    /// Returns the host's switches: each one's name and text, whether it is on, and what flips it.
    pub fn switches(
        &self,
        client: Client,
    ) -> impl Iterator<Item = ((&'static str, &'static str), bool, Management)> + use<> {
        let own =
            Setting::ALL.map(|it| (it.name_and_text(), self.invitation.has(it), Management::Switch(it)));
        let real_dice = ("Real dice", "Players roll their own dice, and type the faces on their phones.");
        own.into_iter().chain([(
            real_dice,
            client.seats().real_dice.contains(&Roller::Heroes),
            Management::SwitchRealDice,
        )])
    }

    pub fn manage(&mut self, host: &mut Host, management: Management) -> Verdict {
        self.shown = None;
        match management {
            Management::Move(from, to) => [from, to]
                .into_iter()
                .for_each(|it| self.tell(it, "The host has given you another hero.".into())),
            Management::Remove(hero) => self.tell(hero, "The host has freed your seat.".into()),
            _ => {}
        }
        let (players, settings) = (&mut self.invitation.players, &mut self.invitation.settings);
        match management {
            Management::Move(from, to) => {
                for player in players.iter_mut().filter(|it| [from, to].contains(&it.hero)) {
                    player.hero = if player.hero == from { to } else { from };
                }
                self.handouts.retain(|hero, _| ![from, to].contains(hero));
                self.proposals.clear();
                self.taken_back.push(to);
            }
            Management::Remove(hero) => {
                players.retain(|it| it.hero != hero);
                self.handouts.remove(&hero);
                self.proposals.retain(|it| it.by != hero);
            }
            Management::Switch(setting) if settings.contains(&setting) => {
                settings.retain(|it| *it != setting)
            }
            Management::Switch(setting) => settings.push(setting),
            Management::SwitchRealDice => {
                let mut seats = host.game().seats().clone();
                seats.real_dice = &seats.real_dice ^ &[Roller::Heroes].into();
                return host.submit_now(&Command::Dm(DmCommand::Seats(seats)), None);
            }
            Management::Decide(index, _) if index >= self.proposals.len() => {}
            Management::Decide(index, false) => self.turn_down(index, None),
            Management::Decide(index, true) => {
                (self.proposals[index].agreed, self.proposals[index].needs_the_dm) = (None, false)
            }
        }
        Ok(())
    }

    pub fn send_note(&mut self, hero: Id, text: &str) {
        let player = self.invitation.players.iter_mut().find(|it| it.hero == hero && !text.trim().is_empty());
        player.into_iter().for_each(|it| it.notes.push(text.trim().chars().take(LONGEST_NOTE).collect()));
        self.shown = None;
    }

    pub fn send_picture(&mut self, hero: Id, picture: Picture) {
        self.handouts.entry(hero).or_default().push(picture);
        self.shown = None;
    }

    pub fn set_table(&mut self, setup: TableSetup) {
        if std::mem::replace(&mut self.table, setup) != self.table {
            self.shown = None;
        }
    }

    /// One of the TVs that are connected, which stays the same while they do.
    pub fn first_tv(&self) -> Option<Tv> {
        self.visitors.values().find(|it| it.role == Role::Table).map(|it| it.tv)
    }

    /// The players who are there and have yet to agree to a proposal.
    pub(in crate::server) fn undecided(&self, proposal: &Proposal) -> Vec<&Player> {
        let is_needed = |it: &&Player| self.is_there(it) && (!it.goes_along || it.hero == proposal.by);
        let has_agreed =
            |it: &&Player| proposal.agreed.as_ref().is_none_or(|agreed| agreed.contains(&it.hero));
        self.invitation.players.iter().filter(is_needed).filter(|it| !has_agreed(it)).collect()
    }

    /// What the first proposal that waits would look like on the board.
    pub fn proposed_marks(&self) -> &[BoardMark] {
        self.proposals.first().map_or(&[], Proposal::marks)
    }

    /// Each proposal that waits, in words, for the host to allow or refuse by its index.
    pub fn waiting(&self, host: &Host) -> Vec<String> {
        let heroes = host.client_for(Viewer::Party).heroes();
        let name = |hero: Id| heroes.iter().find(|it| it.0 == hero).map_or("Somebody", |it| &it.1);
        let words = |it: &Proposal| match self
            .undecided(it)
            .iter()
            .map(|it| name(it.hero))
            .collect::<Vec<_>>()
            .join(", ")
        {
            others if others.is_empty() => format!("{}: {}", name(it.by), it.words),
            others => format!("{}: {} (waiting for {others})", name(it.by), it.words),
        };
        self.proposals.iter().map(words).collect()
    }

    /// Takes newly picked heroes back from the computer, and carries out a proposal that nobody is holding up any more.
    pub fn settle(&mut self, host: &mut Host) {
        self.taken_back.retain(|&it| {
            host.client_for(Viewer::Party).is_left_to_the_computer(it)
                && host.hand_over(it, Seat::Person).is_err()
        });
        // Dice that are no player's to roll would wait for ever where there is no host.
        while !self.has_host()
            && host.game().question().is_some_and(|it| it.seat == Respondent::Table)
            && host.submit_now(&Command::Answer(Answer::Roll), None).is_ok()
        {}
        if self.proposals.is_empty() {
            return;
        }
        let (turn, count) = (turn_key(host.client_for(Viewer::Party)), self.proposals.len());
        self.proposals.retain(|it| it.turn == turn);
        // A rest that nobody has agreed to yet is still being planned.
        let is_agreed = |it: &Proposal| {
            !it.needs_the_dm
                && self.undecided(it).is_empty()
                && it.agreed.as_ref().is_none_or(|it| !it.is_empty())
        };
        if let Some(index) = self.proposals.iter().position(is_agreed).filter(|_| host.awaits_command()) {
            let Proposal { by, deed, .. } = self.proposals.remove(index);
            self.do_now(host, deed).err().into_iter().for_each(|why| self.tell(by, why.to_string()));
        }
        self.shown.take_if(|_| self.proposals.len() != count);
    }
}
