//! The preview that a first tap brings up, with the button that a second tap presses.

use super::{Screen, board};
use crate::client::{ClickPlan, OnPress, Pointing, Selection, Tool, pointing};
use crate::engine::commands::{Command, Target};
use crate::engine::state::Id;
use crate::server::choices::Aimed;
use crate::server::intent::{Deed, Intent};
use crate::server::protocol::{Block, Button, Frame, Ink, SecondTap};

impl Screen<'_> {
    fn cancel(&self) -> Button {
        self.button("Cancel", Intent::Aim(None))
    }

    /// Shows a plan under a heading, with the buttons that carry it out and drop it.
    fn add_preview(&self, frame: &mut Frame, heading: &str, text: &str, plan: &ClickPlan, confirm: Button) {
        let preview = &plan.preview;
        let odds = Some(&preview.headline).filter(|it| *it != heading);
        let lines = odds.into_iter().chain(&preview.lines).map(String::as_str).filter(|it| !it.is_empty());
        frame.marks.extend(preview.marks.iter().flat_map(|it| board::mark(&self.common.view, it)));
        frame.dock.push(Block::heading(heading));
        frame.dock.extend(preview.warnings.iter().map(|it| Block::text(format!("⚠ {it}"), Ink::Bad)));
        frame.dock.push(Block::text(lines.map(str::trim).collect::<Vec<_>>().join(" · "), Ink::Cream));
        frame.dock.push(Block::text(text, Ink::Faded));
        frame.dock.push(Block::buttons([self.cancel(), confirm.lit(true)]));
    }

    /// What the party knows of the creature that is pointed at.
    fn about(&self, frame: &mut Frame, at: Pointing) -> Option<Block> {
        let token = self.common.view.token(at.creature?)?;
        let mut known: Vec<String> = token.conditions.iter().map(|it| it.name.clone()).collect();
        known.extend(token.exact.then(|| format!("{} of {} hit points", token.health.0, token.health.1)));
        if let Some(foe) = self.client.foe(token.id) {
            known.extend(foe.known);
            frame.marks.extend(
                (self.choices.selection.tool == Tool::Hand).then(|| board::squares(foe.reach, Ink::Bad, 0.1)),
            );
        }
        Some(Block::text(format!("{}: {}", token.name, known.join(" · ")), Ink::Faded))
    }

    /// Returns where a second tap is for the same thing as the first at a point: its square, or its half of a square that is shared.
    fn second_tap(&self, [x, y]: [f32; 2], at: Pointing, press: u32) -> SecondTap {
        let mut tap = SecondTap::on(at.square, press);
        let middle = tap.from[1] + 0.5;
        let other =
            pointing::token_at(&self.common.view, [x, middle + if y < middle { 0.25 } else { -0.25 }]);
        if other.filter(|it| !it.dead).map(|it| it.id) != at.creature {
            *if y < middle { &mut tap.to[1] } else { &mut tap.from[1] } = middle;
        }
        tap
    }

    fn add_point(&self, frame: &mut Frame, point: [f32; 2], at: Pointing) {
        let (client, selection, about) = (self.client, &self.choices.selection, self.about(frame, at));
        frame.marks.push(board::squares([at.square], Ink::Cream, 0.0));
        let friend = client.click_chooses(selection, at);
        match self.acting().filter(|_| friend.is_none()).map(|_| client.click(selection, at)) {
            Some(Ok(mut plan)) => {
                plan.preview
                    .lines
                    .extend(client.vantages(selection).get(&at.square).into_iter().flat_map(|it| it.lines()));
                let (mut more, words) = (selection.clone(), plan.preview.headline.clone());
                let confirm = match &mut more.tool {
                    Tool::Power { picked, .. } if client.wants_more_targets(selection, &plan) => {
                        picked.extend(at.creature);
                        self.button("Add this target", Intent::Select(more))
                    }
                    _ => self.deed(
                        "Do it",
                        match at.creature {
                            Some(it) => format!("{words} ({})", self.name_of(it)),
                            None if self
                                .player()
                                .is_some_and(|it| !Deed::from(plan.clone()).is_up_to(it.hero, client)) =>
                            {
                                format!("{words}, with the party")
                            }
                            None => words.clone(),
                        },
                        plan.clone(),
                    ),
                };
                frame.second_tap =
                    confirm.refusal.is_none().then(|| self.second_tap(point, at, confirm.press));
                self.add_preview(frame, &words, "", &plan, confirm);
            }
            Some(Err(why)) => {
                frame.dock.push(Block::text(why.to_string(), Ink::Bad));
                self.add_tool(frame);
            }
            None => {}
        }
        frame.dock.splice(frame.dock.len().saturating_sub(1)..frame.dock.len().saturating_sub(1), about);
        if let Some(friend) =
            friend.filter(|&it| self.standing.owns(client, it) && Some(it) != selection.creature)
        {
            let mut other = selection.clone();
            other.choose(Some(friend));
            frame.dock.push(Block::buttons([
                self.button(format!("Play {}", self.name_of(friend)), Intent::Select(other))
            ]));
        }
    }

    fn add_action(&self, frame: &mut Frame, name: &str) -> Option<()> {
        let action = self.actions().into_iter().flatten().find(|it| it.name == name && it.verdict.is_ok())?;
        let plan = match action.on_press {
            OnPress::Send(command) => {
                ClickPlan { preview: self.client.preview(&command), ..ClickPlan::single(command) }
            }
            _ => self.client.form_up(&self.choices.selection)?,
        };
        let heading = if plan.preview.headline.starts_with(name) { &plan.preview.headline } else { name };
        self.add_preview(frame, heading, &action.text, &plan, self.deed("Do it", name, plan.clone()));
        Some(())
    }

    /// Shows how to aim the action that is picked, with the choice of its slot and its shape.
    fn add_tool(&self, frame: &mut Frame) -> Option<()> {
        let selection = &self.choices.selection;
        let advice = self.client.aiming_advice(selection).filter(|_| self.acting().is_some())?;
        let with =
            |label: &str, tool| self.button(label, Intent::Select(Selection { tool, ..selection.clone() }));
        let mut buttons = vec![with("Cancel", Tool::Hand)];
        if let (Some(casting), Tool::Power { id, slot, picked, ring }) =
            (self.client.casting(selection), selection.tool.clone())
        {
            let own = self.acting().and_then(|it| self.common.view.token(it));
            let at = own.map(|it| Pointing { square: it.space.at, creature: Some(it.id), thing: None });
            let on_myself = at.filter(|&it| {
                self.client.click(selection, it).is_ok_and(|plan| {
                    plan.commands
                        .iter()
                        .all(|it| matches!(it, Command::Use { target: Target::Creatures(_), .. }))
                })
            });
            buttons.extend(on_myself.map(|it| {
                self.button(
                    "Myself",
                    Intent::Aim(Some(Aimed::Point([it.square.x, it.square.y].map(|it| it as f32 + 0.5), it))),
                )
            }));
            buttons.extend(casting.slot.map(|(level, next)| with(&format!("Level {level} slot ▸"), next)));
            buttons.extend(
                casting
                    .can_be_a_ring
                    .then(|| with("Ring", Tool::Power { id, slot, picked, ring: !ring }).lit(ring)),
            );
            buttons.extend(casting.cast_now.map(|it| self.command("Cast now", it).lit(true)));
        }
        frame.dock.extend([Block::text(advice.replace("Click", "Tap"), Ink::Cream), Block::buttons(buttons)]);
        Some(())
    }

    /// Shows what the player is aiming, if anything. Returns whether there is.
    pub(super) fn add_aim(&self, frame: &mut Frame) -> bool {
        let (client, selection) = (self.client, &self.choices.selection);
        if self.acting().is_some() && selection.tool == Tool::Hand && self.host.awaits_command() {
            frame.marks.push(board::squares(client.movement_range(selection), Ink::Sky, 0.06));
            frame.marks.extend(
                client
                    .vantages(selection)
                    .into_iter()
                    .filter(|it| it.1.flanks.is_some())
                    .map(|it| board::label(it.0, "⚔", Ink::Good)),
            );
        }
        if let Tool::Power { picked, .. } = &selection.tool {
            let times = |who: Id| format!("×{}", picked.iter().filter(|it| **it == who).count());
            let tokens = picked.iter().filter_map(|&it| self.common.view.token(it));
            frame.marks.extend(tokens.map(|it| board::label(it.space.at, times(it.id), Ink::Brass)));
        }
        let shown = match &self.choices.aimed {
            // A creature that has since left the point, or come to it, makes it another tap.
            Some(Aimed::Point(point, at)) => {
                (pointing::at(&self.common.view, *point, client.aims_at_walls(selection)) == Some(*at))
                    .then(|| self.add_point(frame, *point, *at))
            }
            Some(Aimed::Action(name)) => self.add_action(frame, name),
            Some(Aimed::Hint) => client.suggestion().filter(|it| Some(it.who) == self.acting()).map(|hint| {
                let confirm = self.deed("Take the hint", &hint.summary, hint.plan.clone());
                self.add_preview(frame, &hint.summary, &hint.reason, &hint.plan, confirm);
            }),
            Some(Aimed::EndTurn) => client.unused_turn().map(|name| {
                let plan = ClickPlan::single(Command::EndTurn);
                self.add_preview(
                    frame,
                    "End the turn?",
                    &format!("{name} has done nothing yet."),
                    &plan,
                    self.command("End it", Command::EndTurn),
                );
            }),
            None => None,
        };
        shown.or_else(|| self.add_tool(frame)).is_some()
    }
}
