//! What the town's healers offer each hero, and who could replace a dead one.

use std::sync::Arc;

use serde::Serialize;

use crate::client::Client;
use crate::content::{HeroDef, Town};
use crate::engine::campaign::town;
use crate::engine::combat::injuries;
use crate::engine::commands::CampaignCommand;
use crate::engine::state::conditions::PETRIFIED;
use crate::engine::state::{Creature, Id, WorldExt};

#[derive(Clone, Debug, Serialize)]
pub struct PatientView {
    pub id: Id,
    pub name: String,
    /// The hero's hit points, exhaustion and injuries, in a line.
    pub state: String,
    /// The spells that would do some good, each as its name and price, and its command.
    pub spells: Vec<(String, CampaignCommand)>,
    /// If the hero is dead or petrified: who could take the place, each with its command.
    pub recruits: Vec<(String, CampaignCommand)>,
}

fn recruits(lost: Creature) -> Vec<(String, CampaignCommand)> {
    let recruit = |hero: &Arc<HeroDef>| {
        // A ready-made hero who has been in the party lends its build to somebody new.
        let is_taken = town::is_name_taken(lost.world, &hero.name);
        let name = town::next_recruit(lost.world).filter(|_| is_taken).unwrap_or(&hero.name);
        let build = HeroDef { name: name.into(), ..HeroDef::clone(hero) };
        (format!("{name}, {} {}", hero.ancestry, hero.class), CampaignCommand::Replace(lost.id, build.into()))
    };
    lost.world.content().heroes.values().map(recruit).collect()
}

fn patient(town: &Town, who: Creature) -> PatientView {
    let mut state = vec![if who.is_dead() {
        "Dead".into()
    } else {
        format!("{} of {} hit points", who.hp(), who.max_hp())
    }];
    state
        .extend((who.exhaustion() > 0 && !who.is_dead()).then(|| format!("exhaustion {}", who.exhaustion())));
    state.extend(injuries::of(who).map(|it| injuries::name(who.world.content(), it.0)));
    let mut spells = Vec::new();
    for (id, price) in &town.healing {
        let heal = CampaignCommand::Heal(who.id, id.clone());
        if let Some(spell) =
            who.world.content().powers.get(id).filter(|_| town::price(who.world, &heal).is_ok())
        {
            spells.push((format!("{}: {price}", spell.name), heal));
        }
    }
    PatientView {
        id: who.id,
        name: who.name().to_string(),
        state: state.join(", "),
        spells,
        recruits: if who.is_dead() || who.has(&PETRIFIED) { recruits(who) } else { Vec::new() },
    }
}

impl Client<'_> {
    /// Every hero, living or dead, if the party is in town.
    pub fn patients(self) -> Option<Vec<PatientView>> {
        let town = town::here(self.world())?;
        Some(self.world().creatures().filter(|it| it.is_character()).map(|who| patient(town, who)).collect())
    }
}
