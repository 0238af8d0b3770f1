//! The actions of a page's creature: the short bar under the board, and the tab with them all.

use super::Screen;
use crate::client::{Action, ActionKind, AimChoice, Basic, OnPress, Page, Selection, Tool};
use crate::content::Tag;
use crate::engine::commands::Command;
use crate::server::choices::{Aimed, Dialog};
use crate::server::intent::Intent;
use crate::server::pictures;
use crate::server::protocol::{Block, Button, Frame, Ink, Panel};

impl Screen<'_> {
    /// The creature's own actions, the basic ones and the house rules'.
    pub(super) fn actions(&self) -> [Vec<Action>; 3] {
        let (client, selection) = (self.client, &self.choices.selection);
        let Some(by) = self.acting().filter(|_| self.has_board() && !client.is_in_camp()) else {
            return Default::default();
        };
        let mut basic = client.basic_actions(selection, &self.common.view);
        // At a keyboard the best hero searches, but a phone has only its own.
        for action in basic
            .iter_mut()
            .filter(|it| it.kind == ActionKind::Basic(Basic::Search) && selection.page != Page::Ready)
        {
            (action.verdict, action.on_press) =
                (client.check(&Command::Search { by }), OnPress::Send(Command::Search { by }));
            action.text = "Search the room for traps and secret doors.".into();
        }
        let of_rules =
            if selection.page == Page::Ready { Vec::new() } else { client.rule_actions(selection) };
        [client.own_actions(selection), basic, of_rules]
    }

    fn action_button(&self, action: &Action, label: &str) -> Button {
        let (selection, is_on) =
            (self.choices.selection.clone(), action.is_selected(&self.choices.selection));
        let intent = match action.on_press.clone() {
            OnPress::PickTarget(tool) => {
                Intent::Select(Selection { tool: if is_on { Tool::Hand } else { tool }, ..selection })
            }
            OnPress::ShowPage(page) => Intent::Select(Selection {
                page: if is_on { Page::Top } else { page },
                tool: Tool::Hand,
                ..selection
            }),
            OnPress::Toggle(tag) => {
                let others = selection.declared.iter().filter(|it| **it != tag).cloned();
                Intent::Select(Selection {
                    declared: others.chain((!is_on).then(|| tag.clone())).collect(),
                    ..selection
                })
            }
            OnPress::Send(_) | OnPress::FormUp => Intent::Aim(Some(Aimed::Action(action.name.clone()))),
            OnPress::PlanRest(plan) => Intent::PlanRest(plan),
            OnPress::AimStrike => Intent::Open(Some(Dialog::AimedStrike(AimChoice::default()))),
        };
        let is_page = matches!(action.on_press, OnPress::ShowPage(_));
        let button = self
            .button(label, intent)
            .lit(is_on || self.choices.aimed == Some(Aimed::Action(action.name.clone())));
        Button { shows_board: !is_page, ..button }.refused(action.verdict.as_ref().err().filter(|_| !is_on))
    }

    pub(super) fn add_actions(&self, frame: &mut Frame) {
        let picture = |action: &Action| match &action.kind {
            ActionKind::Own { pictures, .. } => pictures::art("icons", pictures.iter().map(Tag::as_ref)),
            _ => None,
        };
        let (all, mut blocks) = (self.actions(), Vec::new());
        for (heading, actions) in ["Attacks, spells and items", "Everybody's", "House rules"]
            .into_iter()
            .zip(&all)
            .filter(|it| !it.1.is_empty())
        {
            blocks.push(Block::heading(heading));
            for action in actions {
                let verb = if matches!(action.on_press, OnPress::ShowPage(_)) { "Open" } else { "Pick" };
                blocks.push(
                    Block::entry(
                        &action.name,
                        &action.note,
                        &action.text,
                        [self.action_button(action, verb)],
                    )
                    .pictured(picture(action)),
                );
            }
        }
        if !blocks.is_empty() {
            frame.tabs.insert(0, Panel::new("Actions", blocks));
        }
        // A declaration is for the creature's own attacks, so it only puzzles on another's turn.
        let is_idle = |it: &Action| {
            matches!(it.on_press, OnPress::Toggle(_)) && self.client.whose_turn() != self.acting()
        };
        let is_shown =
            |it: &&Action| (it.is_useful && !is_idle(it)) || it.is_selected(&self.choices.selection);
        let declared = all.iter().flatten().filter(|it| matches!(&it.on_press, OnPress::Toggle(tag) if self.choices.selection.declared.contains(tag)));
        frame.dock.extend(declared.map(|it| Block::entry(&it.name, "is on", &it.text, [])));
        let quick = |it: &Action| Button {
            note: it.note.clone(),
            picture: picture(it),
            ..self.action_button(it, &it.name)
        };
        frame.quick = all.iter().flatten().filter(is_shown).map(quick).collect();
        if self.acting().is_some() && self.has_board() && !self.client.is_in_camp() {
            let selection = self.choices.selection.clone();
            match self.client.whose_turn() {
                _ if !self.client.is_fighting() => {
                    let leading = Intent::Select(Selection {
                        party_follows: !selection.party_follows,
                        ..selection.clone()
                    });
                    frame
                        .quick
                        .insert(0, self.button("Lead the party", leading).lit(selection.party_follows));
                }
                turn if turn == self.acting() => {
                    frame.quick.push(self.button("Hint", Intent::Aim(Some(Aimed::Hint))))
                }
                _ => {}
            }
        }
    }

    pub(super) fn aimed_strike(&self, choice: AimChoice) -> Option<Panel> {
        let strike =
            self.client.aimed_strike(&self.choices.selection, choice).filter(|_| self.acting().is_some())?;
        let option = |name: &str, choice, is_lit| self.opening(name, Dialog::AimedStrike(choice)).lit(is_lit);
        let mut blocks = vec![
            Block::buttons(strike.enemies.iter().map(|(id, name)| {
                option(name, AimChoice { target: Some(*id), ..choice }, *id == strike.target)
            })),
            Block::buttons(strike.weapons.iter().map(|(with, name)| {
                option(name, AimChoice { weapon: Some(*with), ..choice }, *with == strike.weapon)
            })),
        ];
        for spot in strike.spots {
            blocks.push(match spot.plan {
                Ok(plan) => {
                    let text =
                        [&[spot.text][..], &plan.preview.lines, &plan.preview.warnings].concat().join("\n");
                    Block::entry(
                        spot.name,
                        plan.preview.headline.clone(),
                        text,
                        [self.deed("Strike", plan.preview.headline.clone(), plan)],
                    )
                }
                Err(why) => Block::text(format!("{}: {why}", spot.name), Ink::Faded),
            });
        }
        blocks.push(Block::buttons([self.closing("Cancel")]));
        Some(Panel::new("Aim a strike", blocks))
    }
}
