//! Gaining a level, and preparing spells.

use super::{Screen, sheet};
use crate::client::{OptionView, PickView};
use crate::content::{Advance, Chosen, PickKind, PowerId};
use crate::engine::commands::{CampaignCommand, Command};
use crate::engine::state::Id;
use crate::server::choices::Dialog;
use crate::server::protocol::{Block, Panel};

/// Returns what is taken in some lists, with one of them changed.
fn taken_with(picks: &[PickView], place: usize, taken: Vec<Chosen>) -> Vec<Chosen> {
    picks
        .iter()
        .enumerate()
        .flat_map(|(index, it)| if index == place { taken.clone() } else { it.taken.clone() })
        .collect()
}

impl Screen<'_> {
    /// The buttons that lead to a hero's next level and to its spells, if it has either to choose.
    pub(super) fn growth(&self, hero: Id) -> Option<Block> {
        let rising = self.client.suggested_level(hero).map(|it| {
            let is_earned = !self.client.dm_gives_levels();
            let label =
                format!("{} level {}", if is_earned { "Rise to" } else { "Ask the DM for" }, it.level);
            self.opening(&label, Dialog::LevelUp(it.into())).lit(is_earned)
        });
        let prepared = || {
            Advance::default()
                .with_chosen(self.client.hero_preparations(hero).into_iter().flat_map(|it| it.taken))
                .powers
        };
        let preparing = self
            .client
            .prepares_spells(hero)
            .then(|| self.opening("Prepare spells", Dialog::Prepare(prepared())));
        (rising.is_some() || preparing.is_some()).then(|| Block::buttons(rising.into_iter().chain(preparing)))
    }

    /// Returns an option with the buttons that take it and drop it. `with` gives the form that each leads to.
    fn option(
        &self,
        pick: &PickView,
        option: &OptionView,
        with: impl Fn(Vec<Chosen>) -> Dialog,
    ) -> Vec<Block> {
        let times = pick.taken.iter().filter(|it| **it == option.value).count();
        let dropping = || {
            let mut taken = pick.taken.clone();
            taken.iter().position(|it| *it == option.value).map(|place| taken.remove(place));
            self.opening(if pick.kind == PickKind::Points { "−1" } else { "✓ Taken" }, with(taken)).lit(true)
        };
        let taking = || {
            let kept = if pick.count == 1 { &[] } else { &pick.taken[..] };
            let button = self.opening(
                if pick.kind == PickKind::Points { "+1" } else { "Take" },
                with([kept, std::slice::from_ref(&option.value)].concat()),
            );
            button.refused((kept.len() >= pick.count).then_some("Take another off first."))
        };
        let aside = option
            .level
            .map(|it| if it == 0 { "Cantrip".into() } else { format!("Level {it}") })
            .unwrap_or_default();
        match pick.kind {
            PickKind::Points if times > 0 => vec![
                Block::entry(&option.name, format!("+{times}"), "", [taking()]),
                Block::buttons([dropping()]),
            ],
            _ => vec![Block::entry(
                &option.name,
                aside,
                &option.text,
                [if times > 0 { dropping() } else { taking() }],
            )],
        }
    }

    fn picks(&self, picks: &[PickView], with: impl Fn(Vec<Chosen>) -> Dialog) -> Vec<Block> {
        let mut blocks = Vec::new();
        for (place, pick) in picks.iter().enumerate() {
            blocks.push(Block::heading(match pick.kind {
                PickKind::Optional => format!("{}, if you like", pick.name),
                _ => format!("{}: {} of {}", pick.name, pick.taken.len(), pick.count),
            }));
            blocks.extend(
                pick.options
                    .iter()
                    .flat_map(|it| self.option(pick, it, |taken| with(taken_with(picks, place, taken)))),
            );
        }
        blocks
    }

    pub(super) fn level_up(&self, chosen: &Advance) -> Option<Panel> {
        let hero = self
            .hero()
            .filter(|&it| self.client.suggested_level(it).is_some_and(|it| it.level == chosen.level))?;
        let ((name, due), mut blocks) = (self.client.next_level(hero, chosen)?, Vec::new());
        if due.classes.len() > 1 {
            let class = |(class, name): &(_, String)| {
                self.opening(
                    name,
                    Dialog::LevelUp(Advance { class: Clone::clone(class), ..chosen.with_chosen([]) }.into()),
                )
                .lit(*class == chosen.class)
            };
            blocks.extend([
                Block::heading("The class of this level"),
                Block::buttons(due.classes.iter().map(class)),
            ]);
        }
        blocks.extend(due.gains.into_iter().map(sheet::entry));
        blocks.extend(self.picks(&due.picks, |all| Dialog::LevelUp(chosen.with_chosen(all).into())));
        let rising = self.command(
            &format!("Rise to level {}", chosen.level),
            Command::Campaign(CampaignCommand::Rise(hero, due.completed.into())),
        );
        blocks.push(Block::buttons([self.closing("Later"), rising.lit(true)]));
        Some(Panel::new(format!("{name} rises to level {}", chosen.level), blocks))
    }

    pub(super) fn preparing(&self, prepared: &[PowerId]) -> Option<Panel> {
        let hero = self.hero()?;
        let lists =
            Vec::from_iter(self.client.hero_preparations(hero).iter().map(|it| it.with_prepared(prepared)));
        let mut blocks =
            self.picks(&lists, |all| Dialog::Prepare(Advance::default().with_chosen(all).powers));
        let done =
            self.command("Prepare", Command::Campaign(CampaignCommand::Prepare(hero, prepared.to_vec())));
        blocks.push(Block::buttons([self.closing("Cancel"), done.lit(true)]));
        Some(Panel::new("Prepare spells", blocks))
    }
}
