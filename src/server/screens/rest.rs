//! A rest that has been proposed. Each player fills in their own hero's part of its plan, and then agrees to it.

use super::{Screen, sheet};
use crate::client::{RestView, RestingHero};
use crate::content::Rest;
use crate::engine::commands::{Care, RestPlan};
use crate::engine::state::Id;
use crate::server::intent::Intent;
use crate::server::protocol::{Block, Button, Ink, Panel};

impl Screen<'_> {
    fn with_plan(
        &self,
        label: impl Into<String>,
        plan: &RestPlan,
        change: impl FnOnce(&mut RestPlan),
    ) -> Button {
        let mut changed = plan.clone();
        change(&mut changed);
        self.button(label, Intent::PlanRest(changed))
    }

    fn hit_dice(&self, own: &RestingHero, plan: &RestPlan) -> [Block; 2] {
        let most = plan.hit_dice.get(&own.id).copied();
        let enough = self.with_plan("Enough", plan, |it| _ = it.hit_dice.remove(&own.id)).lit(most.is_none());
        let counts = (0..=own.hit_dice_left).map(|count| {
            self.with_plan(count.to_string(), plan, |it| _ = it.hit_dice.insert(own.id, count))
                .lit(most == Some(count))
        });
        [
            Block::heading(format!("Spend from {}", own.hit_dice_text)),
            Block::buttons([enough].into_iter().chain(counts)),
        ]
    }

    /// Returns the ways in which a hero could care for a patient: as the healer, as the helper, or with magic.
    fn care(&self, hero: Id, patient: &RestingHero, rest: &RestView, plan: &RestPlan) -> Vec<Button> {
        let now = plan.care.iter().find(|it| it.patient == patient.id).copied();
        let with = |label: &str, is_on: bool, care: Care| {
            let change = |plan: &mut RestPlan| {
                plan.care.retain(|it| it.healer != hero && (is_on || it.patient != patient.id));
                plan.care.iter_mut().for_each(|it| it.helper = it.helper.filter(|&it| it != hero));
                plan.care.extend((!is_on).then_some(care));
            };
            self.with_plan(label, plan, change).lit(is_on)
        };
        let mut buttons = Vec::new();
        if patient.needs_care && rest.healers.iter().any(|it| it.id == hero) {
            buttons.push(with(
                "Tend",
                now.is_some_and(|it| it.healer == hero),
                Care { healer: hero, patient: patient.id, helper: None },
            ));
        }
        if let Some(care) = now.filter(|it| {
            it.healer != hero && it.patient != hero && rest.helpers.iter().any(|it| it.id == hero)
        }) {
            buttons.push(with("Help", care.helper == Some(hero), Care { helper: Some(hero), ..care }));
        }
        let remedies = patient.remedies.iter().filter(|it| it.command.actor() == Some(hero));
        buttons.into_iter().chain(remedies.map(|it| self.command(&it.power, it.command.clone()))).collect()
    }

    pub(super) fn rest(&self) -> Option<Panel> {
        let (index, proposal) = self.room.proposals.iter().enumerate().find(|it| it.1.rest().is_some())?;
        let (plan, hero, replies) = (proposal.rest()?, self.hero()?, self.replies(index, "Rest"));
        let rest = self.client.rest(plan.kind, None).filter(|_| replies.len() > 1)?;
        let mut blocks = vec![Block::text(&rest.time, Ink::Cream)];
        for who in &rest.heroes {
            blocks.push(Block::heading(format!("{}: {} of {} hit points", who.name, who.hp, who.max_hp)));
            blocks.extend(who.benefits.as_ref().err().map(|it| Block::text(it.to_string(), Ink::Bad)));
            blocks.extend(who.ailments.iter().cloned().map(sheet::entry));
            blocks.extend(
                Some(self.care(hero, who, &rest, plan)).filter(|it| !it.is_empty()).map(Block::buttons),
            );
        }
        let own = rest.heroes.iter().find(|it| {
            it.id == hero && plan.kind == Rest::Short && it.hp < it.max_hp && it.hit_dice_left > 0
        });
        blocks.extend(own.into_iter().flat_map(|it| self.hit_dice(it, plan)));
        blocks.push(Block::buttons(replies));
        Some(Panel::new(&proposal.words, blocks))
    }
}
