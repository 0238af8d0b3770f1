//! What a rest would take, and what each hero could get from it.

use serde::Serialize;

use super::{Client, Entry};
use crate::content::words::capitalised;
use crate::content::{Aim, Face, Outcome, Rest, Side, Skill};
use crate::engine::campaign::town;
use crate::engine::combat::{first_aid, injuries, injury_cures};
use crate::engine::commands::{Command, RestPlan, Target, Verdict};
use crate::engine::magic::powers::price;
use crate::engine::query::{KnownPower, powers};
use crate::engine::rest::{plan, resting};
use crate::engine::state::{ActiveCondition, Creature, Id, Injury, Seconds, WorldExt, campaign, clock};

/// A hero who could give or help with care, and that hero's Medicine bonus.
#[derive(Clone, Debug, Serialize)]
pub struct Carer {
    pub id: Id,
    pub name: String,
    pub medicine: i32,
}

/// A healing spell or potion that could be used on a hero's injuries.
#[derive(Clone, Debug, Serialize)]
pub struct Remedy {
    pub healer: String,
    pub power: String,
    pub command: Command,
}

#[derive(Clone, Debug, Serialize)]
pub struct RestingHero {
    pub id: Id,
    pub name: String,
    pub face: Face,
    pub hp: i32,
    pub max_hp: i32,
    pub hit_dice_left: u8,
    pub hit_dice_text: String,
    /// Whether the rest would do the hero any good.
    pub benefits: Verdict,
    /// Exhaustion and injuries, each with its cure.
    pub ailments: Vec<Entry>,
    pub needs_care: bool,
    pub remedies: Vec<Remedy>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RestView {
    /// The time in the game's world now.
    pub clock: Seconds,
    /// How long the rest takes, or how long it has taken.
    pub time: String,
    pub heroes: Vec<RestingHero>,
    pub healers: Vec<Carer>,
    pub helpers: Vec<Carer>,
}

fn remedies(patient: Creature) -> Vec<Remedy> {
    let mut list: Vec<Remedy> = Vec::new();
    for healer in patient.world.side(Side::Party).filter(|_| injuries::of(patient).next().is_some()) {
        for KnownPower { def, .. } in
            powers::known(healer).filter(|it| matches!(it.def.aim, Aim::Creatures(_)))
        {
            let heals =
                def.outcomes.iter().any(|it| matches!(it, Outcome::Heal(_) | Outcome::HealWithAbility(_)));
            let outcomes = price::bestowed(patient, def);
            let is_helped = |it: &Injury| {
                injury_cures::is_cured_by(it, &outcomes)
                    || (heals && (it.severity.is_some() || it.bleed().is_some() || it.takes_magic()))
            };
            let target = Target::Creatures(vec![patient.id]);
            let command = Command::Use { by: healer.id, power: def.id.clone(), target, slot: None };
            if injuries::of(patient).any(|it| is_helped(it.1)) && list.iter().all(|it| it.command != command)
            {
                list.push(Remedy { healer: healer.name().to_string(), power: def.name.clone(), command });
            }
        }
    }
    list
}

fn resting_hero(who: Creature, kind: Rest) -> RestingHero {
    let (content, left) = (who.game_state.content(), resting::hit_dice_left(who));
    let exhaustion =
        (who.exhaustion() > 0).then(|| Entry::new("Exhaustion", format!("Level {}", who.exhaustion())));
    let injury = |(active, injury): (&ActiveCondition, &Injury)| {
        let mut cures = capitalised(&injury_cures::cure_in_words(content, injury).join("; "));
        if injury.severity.is_some() && injury.magic > 0 {
            cures += &format!(", with {} healing spent on it", injury.magic);
        }
        Entry::new(injuries::name(content, active), cures)
    };
    RestingHero {
        id: who.id,
        name: who.name().to_string(),
        face: who.sheet.face(),
        hp: who.hp(),
        max_hp: who.max_hp(),
        hit_dice_left: left,
        hit_dice_text: format!("{left} of {} hit dice (d{})", who.sheet.level, who.sheet.hit_die),
        benefits: resting::benefits(who, kind),
        ailments: exhaustion.into_iter().chain(injuries::of(who).map(injury)).collect(),
        needs_care: first_aid::needs_care(who, kind),
        remedies: remedies(who),
    }
}

impl Client<'_> {
    /// The plan for a rest that the computer would make.
    pub fn suggested_rest(self, kind: Rest) -> RestPlan {
        RestPlan::suggested(self.world(), kind)
    }

    /// A rest that is being planned, or that `began` at a time. There is none in a fight or after the game's end.
    pub fn rest(self, kind: Rest, began: Option<Seconds>) -> Option<RestView> {
        let (world, now) = (self.world(), self.world().progress().clock);
        let is_a_day = kind == Rest::Long && campaign::is_in_camp(world);
        let carers = |is_fit: fn(Creature) -> bool| {
            let carer = |it: Creature| Carer {
                id: it.id,
                name: it.name().to_string(),
                medicine: it.sheet.skill(Skill::Medicine),
            };
            world.side(Side::Party).filter(|&it| is_fit(it)).map(carer).collect()
        };
        (!self.is_fighting() && world.progress().ending.is_none()).then(|| RestView {
            clock: now,
            time: match began {
                Some(began) => format!("{} went by.", capitalised(&clock::span(now.since(began)))),
                None if is_a_day && town::is_here(world) => {
                    "It takes a day at the inn, which feeds the party.".into()
                }
                None if is_a_day => "It takes a day in camp, and a ration for each hero.".into(),
                None => {
                    let risk = if resting::is_secure(world) { "" } else { " This is no secure place." };
                    format!("It takes {}.{risk}", clock::span(resting::length(world, kind)))
                }
            },
            heroes: world
                .side(Side::Party)
                .filter(|it| it.is_character())
                .map(|it| resting_hero(it, kind))
                .collect(),
            healers: carers(plan::can_tend),
            helpers: carers(plan::can_help),
        })
    }
}
