//! Carries out what a page asks for.

use std::collections::BTreeSet;

use super::{Room, Visitor};
use crate::client::{Client, pointing, typed_dice};
use crate::content::Rest;
use crate::engine::commands::{CampaignCommand, Command, Refusal, RestPlan};
use crate::engine::events::Viewer;
use crate::engine::questions::AnswerKind;
use crate::engine::state::{Id, Seat};
use crate::host::{Host, Pause};
use crate::server::choices::{Aimed, Choices, Dialog};
use crate::server::intent::{Deed, Intent};
use crate::server::invitation::{self, Player, Role, Setting};
use crate::server::proposal::Proposal;
use crate::server::protocol::{LONGEST_NAME, Request};
use crate::server::screens::turn_key;

/// Why a request did nothing, in words for its player.
type Turned = String;

fn turned(why: impl ToString) -> Turned {
    why.to_string()
}

/// Returns the answer that a line of typed dice gives the open question.
fn typed_answer(client: Client, text: &str) -> Result<Command, Turned> {
    let question = client.question().ok_or(turned(Refusal::NoSuchAnswer))?;
    let AnswerKind::Faces(dice) = &question.answers else { return Err(turned(Refusal::NoSuchAnswer)) };
    typed_dice::read(text, dice, question.edge).map(Command::Answer)
}

impl Room {
    pub(super) fn answer(&mut self, host: &mut Host, visitor: &mut Visitor, request: Request) {
        let plays = visitor.role == Role::Host || self.hero_of(visitor).is_some();
        match request {
            Request::Hello { token, is_own } if !visitor.has_said_hello => self.greet(visitor, token, is_own),
            Request::Size { page, screen } => {
                [visitor.tv.page, visitor.tv.screen] =
                    [page, screen].map(|size| size.map(|it| it.max(100).into()))
            }
            Request::Point { x, y } if plays => {
                let client = host.client_for(Viewer::Party);
                let at =
                    pointing::at(&client.board(), [x, y], client.aims_at_walls(&visitor.choices.selection));
                (visitor.choices.aimed, visitor.choices.notice) =
                    (at.map(|it| Aimed::Point([x, y], it)), None);
            }
            Request::Interrupt
                if plays && host.pause().is_none() && host.is_under_way() && host.is_computers_turn() =>
            {
                host.toggle_pause()
            }
            Request::Press { view, button, text } if view == visitor.view && !visitor.intents.is_empty() => {
                let intent = std::mem::take(&mut visitor.intents).into_iter().nth(button as usize);
                visitor.view = visitor.view.wrapping_add(1);
                // The game may have changed since the view was made, if another page's request came first.
                let is_fresh = self.shown_revision == Some(host.revision());
                visitor.choices.notice = match intent {
                    Some(Intent::Do(..) | Intent::Dice | Intent::Pause) if !is_fresh => {
                        Some("The game has moved on. Look again.".into())
                    }
                    Some(intent) => self.carry_out(host, visitor, intent, &text).err(),
                    None => None,
                };
            }
            Request::Hello { .. } | Request::Point { .. } | Request::Interrupt | Request::Press { .. } => {}
        }
    }

    fn hero_of(&self, visitor: &Visitor) -> Option<Id> {
        Some(self.invitation.player(visitor.token.as_ref()?)?.hero)
    }

    fn greet(&mut self, visitor: &mut Visitor, token: Option<String>, is_own: bool) {
        visitor.has_said_hello = true;
        match token.and_then(|it| self.invitation.player(&it)).filter(|_| visitor.role == Role::Player) {
            Some(player) if !is_own && self.is_there(player) => {
                visitor.spare_token = Some(player.token.clone())
            }
            Some(player) => self.seat(visitor, player.token.clone()),
            None => {}
        }
    }

    /// Puts a page in a seat, with the choices that the seat's last page had made.
    fn seat(&mut self, visitor: &mut Visitor, token: String) {
        let still_open =
            self.visitors.values().find(|it| it.token.as_ref() == Some(&token)).map(|it| it.choices.clone());
        let mut fresh = Choices::new();
        fresh.selection.party_follows = self.invitation.players.len() == 1;
        visitor.choices = still_open.or(self.parked.remove(&token)).unwrap_or(fresh);
        visitor.token = Some(token);
    }

    fn take(&mut self, host: &mut Host, visitor: &mut Visitor, hero: Id, name: &str) -> Result<(), Turned> {
        if self.invitation.has(Setting::Locked) || self.invitation.player_of(hero).is_some() {
            return Err("That hero is no longer free.".into());
        }
        let name = name.trim().chars().filter(|it| !it.is_control()).take(LONGEST_NAME).collect();
        let token = invitation::token().map_err(turned)?;
        self.invitation.players.push(Player {
            token: token.clone(),
            hero,
            name,
            goes_along: false,
            notes: Vec::new(),
            notes_read: 0,
        });
        // One who was alone has been leading the party, which would now need this player's leave at every step.
        self.visitors.values_mut().for_each(|it| it.choices.selection.party_follows &= it.role == Role::Host);
        self.seat(visitor, token);
        self.taken_back.push(hero);
        self.settle(host);
        Ok(())
    }

    fn carry_out(
        &mut self,
        host: &mut Host,
        visitor: &mut Visitor,
        intent: Intent,
        text: &str,
    ) -> Result<(), Turned> {
        let (hero, token) = (self.hero_of(visitor), visitor.token.clone().unwrap_or_default());
        let choices = &mut visitor.choices;
        match intent {
            Intent::Take(hero) => self.take(host, visitor, hero, text)?,
            Intent::Resume(token) => self.seat(visitor, token),
            _ if hero.is_none() && visitor.role != Role::Host => {}
            Intent::Leave => self.invitation.players.retain(|it| it.token != token),
            Intent::Select(selection) => (choices.selection, choices.aimed) = (selection, None),
            Intent::Aim(aimed) => choices.aimed = aimed,
            Intent::Open(dialog) => choices.dialog = dialog,
            Intent::Do(words, deed) => {
                let stays_open = matches!(deed.command(), Some(Command::Campaign(it)) if it.is_one_of_many());
                self.attempt(host, hero, words, deed)?;
                choices.put_down();
                choices.dialog.take_if(|it| !(stays_open && matches!(it, Dialog::Market | Dialog::Road(_))));
            }
            Intent::Dice => self.attempt(
                host,
                hero,
                String::new(),
                typed_answer(host.client_for(Viewer::Party), text)?.into(),
            )?,
            Intent::Rumour => {
                let (command, _) = host
                    .client_for(Viewer::Party)
                    .rumour(crate::lab::fresh_seed())
                    .ok_or("Nobody has heard of one.")?;
                self.attempt(
                    host,
                    hero,
                    "Hear of a random dungeon".into(),
                    Command::Campaign(command).into(),
                )?;
            }
            Intent::PlanRest(plan) => self.plan_rest(host, hero, plan),
            Intent::Reply(index, agrees) => self.reply(index, hero, agrees),
            Intent::GoAlong(goes_along) => {
                self.invitation.player_mut(&token).into_iter().for_each(|it| it.goes_along = goes_along)
            }
            Intent::Pause => host.toggle_pause(),
            Intent::HandOver(who, seat) => host.hand_over_at_once(who, seat).map_err(turned)?,
            Intent::PutNotesAway => {
                self.invitation.player_mut(&token).into_iter().for_each(|it| it.notes_read = it.notes.len());
                self.handouts.retain(|own, _| Some(*own) != hero);
            }
            Intent::Manage(management) => self.manage(host, management).map_err(turned)?,
            Intent::SendNote(to) => self.send_note(to, text),
        }
        Ok(())
    }

    /// Carries out a deed, or proposes it if it is not for a hero's player alone to decide. The host, who has no hero, needs nobody's leave.
    fn attempt(
        &mut self,
        host: &mut Host,
        hero: Option<Id>,
        words: String,
        deed: Deed,
    ) -> Result<(), Turned> {
        let client = host.client_for(Viewer::Party);
        let (is_own, needs_the_dm) = (
            hero.is_none_or(|it| deed.is_up_to(it, client)),
            match deed.command() {
                Some(Command::Campaign(CampaignCommand::Rise(..))) => client.dm_gives_levels(),
                _ => deed.is_a_move() && self.invitation.has(Setting::ApprovesMoves),
            },
        );
        match hero.filter(|_| !is_own || needs_the_dm) {
            Some(_) if client.has_question() => Err(turned(Refusal::QuestionOpen)),
            Some(by) => {
                self.proposals.retain(|it| it.by != by && (is_own || it.agreed.is_none()));
                self.proposals.push(Proposal {
                    by,
                    words,
                    deed,
                    agreed: (!is_own).then(|| [by].into()),
                    needs_the_dm,
                    turn: turn_key(client),
                });
                Ok(())
            }
            None => self.do_now(host, deed).map_err(turned),
        }
    }

    /// Proposes a rest, which its proposer too has yet to agree to. If one is proposed already, this changes its plan.
    fn plan_rest(&mut self, host: &Host, hero: Option<Id>, plan: RestPlan) {
        let client = host.client_for(Viewer::Party);
        let Some(by) = hero.or(client.heroes().first().map(|it| it.0)) else { return };
        let (kind, deed) = (plan.kind, Deed::from(Command::RestBy(plan)));
        if let Some(open) = self.proposals.iter_mut().find(|it| it.rest().is_some_and(|it| it.kind == kind)) {
            open.deed = deed;
            return;
        }
        let words = if kind == Rest::Short { "A short rest" } else { "A long rest" }.into();
        self.proposals.retain(|it| it.agreed.is_none());
        self.proposals.push(Proposal {
            by,
            words,
            deed,
            agreed: Some(BTreeSet::new()),
            needs_the_dm: false,
            turn: turn_key(client),
        });
    }

    fn reply(&mut self, index: usize, hero: Option<Id>, agrees: bool) {
        match self.proposals.get_mut(index) {
            Some(proposal) if agrees => proposal.agreed.iter_mut().for_each(|it| it.extend(hero)),
            Some(_) => self.turn_down(index, hero),
            None => {}
        }
    }

    /// Drops a proposal that a hero's player, or else the host, has refused.
    pub(super) fn turn_down(&mut self, index: usize, by: Option<Id>) {
        let proposal = self.proposals.remove(index);
        if by != Some(proposal.by) {
            let who = if by.is_some() { "Another player" } else { "The DM" };
            self.tell(proposal.by, format!("{who} says no to: {}", proposal.words));
        }
    }

    /// Shows a notice on the pages of a hero's player.
    pub(super) fn tell(&mut self, hero: Id, notice: String) {
        let token = self.invitation.player_of(hero).map(|it| &it.token);
        let pages = self.visitors.values_mut().filter(|it| it.token.is_some() && it.token.as_ref() == token);
        pages.for_each(|it| it.choices.notice = Some(notice.clone()));
    }

    /// Carries out a deed. With nobody at a keyboard, the computer then plays the heroes that nobody has picked.
    pub(super) fn do_now(&mut self, host: &mut Host, deed: Deed) -> Result<(), Refusal> {
        let client = host.client_for(Viewer::Party);
        let has_host = self.has_host() || self.invitation.players.is_empty();
        let is_free =
            |&hero: &Id| self.invitation.player_of(hero).is_none() && client.is_played_by_a_person(hero);
        let free: Vec<Id> = client.heroes().into_iter().map(|it| it.0).filter(is_free).collect();
        let is_a_players_move = deed.is_a_move()
            && matches!(&deed, Deed::Plan(it) if !it.commands.iter().any(|it| it.actor().is_some_and(|it| free.contains(&it))));
        if !has_host
            && is_a_players_move
            && host.awaits_command()
            && !matches!(host.pause(), Some(Pause::Closing { .. }))
        {
            free.into_iter().try_for_each(|it| host.hand_over(it, Seat::Computer))?;
        }
        deed.carry_out(host)
    }
}
