//! An attacker may aim at the head, the heart, an arm, a leg or the torso.

use bevy::prelude::{InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use super::wound_conditions::{bleed, bulk, concussion, holds_something, inflict, limb_injury, part_struck};
use crate::content::{DamageKind, Dice, Half, InjuryDef, Part, RuleId, Spot};
use crate::engine::combat::{damage, death};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterDamage, BeforeAttack, Declarations, PlanAttack};
use crate::engine::plans::{Damage, Declaration};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{Creature, Creatures, Health, Planner, Priority, WorldExt, conditions};

pub static RULE: Rule = Rule {
    id: RuleId::of("aimed-strikes"),
    name: "Aimed strikes",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::LimbWounds],
    opt_in: false,
    needs: &[RuleId::of("wound-conditions")],
    excludes: &[],
    summary: "An attacker may name the head, the heart, an arm, a leg or the torso.",
    clauses: &[
        "An attacker may name a part. The head, heart, arm, leg and torso take {penalties} off the attack, in that order.",
        "Head: disadvantage too. Physical damage over {kills}% of the target's hit points kills, or knocks out if non-lethal. {concusses} or more bludgeoning: concussion.",
        "Heart. Over {heart.0} piercing: bleeds {heart_bleed.0} a round (Medicine DC {heart_bleed.1}). Over {heart.0} bludgeoning: bruised. {heart.1} or more bludgeoning: a broken rib, and prone.",
        "Arm. Over {limb.0}: drops what it holds. Over {limb.2} bludgeoning: broken. Over {limb.3} slashing: missing.",
        "Leg. Over {limb.1}: prone. Over {limb.2} bludgeoning: broken. Over {limb.3} slashing: missing.",
        "Torso. Over {torso}: prone.",
    ],
    rulings: &[
        "The head counts maximum hit points. The heart is part of the torso.",
        "An aimed limb severs by this table and an unaimed one by the T of `physical-wounds`. Other effects add to those of the other two rules.",
        "Only a weapon attack can be aimed, and only at a part that the target has. It takes the right limb, or the left if only the right is injured.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(penalties, "Taken from an attack on the head, heart, arm, leg and torso"),
        setting!(kills, "The percentage of hit points that kills through the head"),
        setting!(concusses, "The bludgeoning from which the head is concussed"),
        setting!(heart, "The damage over which the heart is hurt, and from which a rib breaks"),
        setting!(heart_bleed, "What a pierced heart bleeds, and its Medicine DC"),
        setting!(limb, "The damage over which an arm drops, a leg fells, a limb breaks and is severed"),
        setting!(torso, "The damage over which the torso fells"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    penalties: [u8; 5],
    kills: u8,
    concusses: u8,
    heart: (u8, u8),
    heart_bleed: (Dice, u8),
    limb: [u8; 4],
    torso: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            penalties: [5, 3, 1, 1, 0],
            kills: 75,
            concusses: 10,
            heart: (10, 20),
            heart_bleed: (Dice::new(1, 10), 20),
            limb: [4, 10, 10, 15],
            torso: 30,
        }
    }
}

/// A consequence of a hit on a body part.
enum Consequence {
    /// An injury that severs the part, and so is applied after the hit's other effects on it.
    Severing(InjuryDef),
    Death,
    Fall,
    Injury(InjuryDef),
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, offer)
        .add_read_only_system(Priority::Early, aim)
        .add_read_only_system(Priority::Late, foresee)
        .add_system(Priority::Normal, call)
        .add_system(Priority::Early, land)
        .add_system(Priority::Late, sever);
}

fn offer(mut asked: InMut<Declarations>, settings: Res<Settings>) {
    let Settings {
        penalties,
        kills,
        concusses,
        heart: (heart, rib),
        limb: [drops, fells, breaks, severs],
        torso,
        ..
    } = *settings;
    let limb = format!("Over {breaks} bludgeoning breaks it, and over {severs} slashing takes it off.");
    let texts = [
        (
            "Head",
            format!(
                "Disadvantage. Over {kills}% of its hit points kills, and {concusses} bludgeoning concusses."
            ),
        ),
        (
            "Heart",
            format!(
                "Over {heart} piercing bleeds, over {heart} bludgeoning bruises, and {rib} breaks a rib."
            ),
        ),
        ("Arm", format!("Over {drops} damage disarms. {limb}")),
        ("Leg", format!("Over {fells} damage fells. {limb}")),
        ("Torso", format!("Over {torso} damage fells.")),
    ];
    for ((spot, penalty), (name, text)) in Spot::ALL.into_iter().zip(penalties).zip(texts) {
        let text = if penalty > 0 { format!("-{penalty} to hit. {text}") } else { text };
        asked.list.push(Declaration { id: spot.tag(), name, text, verdict: Ok(()) });
    }
}

/// Returns the body part that an aimed spot refers to, if the creature has one.
fn part_at(victim: Creature<impl Copy>, spot: Spot) -> Option<Part> {
    let part =
        [Part::Head, Part::Torso, Part::Arm(Half::Right), Part::Leg(Half::Right), Part::Torso][spot as usize];
    [part, part.mirrored()].into_iter().find(|&it| victim.has_part(it))
}

fn aim(
    InMut(PlanAttack { attack, verdict }): InMut<PlanAttack>,
    creatures: Creatures,
    settings: Res<Settings>,
) -> Applies {
    let spot = Spot::among(attack.declared()).ok_or("the strike is aimed at a part of the body")?;
    let is_single = Spot::ALL.iter().filter(|it| attack.declared().contains(&it.tag())).count() == 1;
    *verdict = (verdict.clone().and(RULE.require(is_single, "A strike is aimed at one part.")))
        .and(RULE.require(part_at(creatures.get(attack.target), spot).is_some(), "It has no such part."));
    let reason = || RULE.reason(format!("aimed at the {spot:?}").to_lowercase());
    attack.test.add(-i32::from(settings.penalties[spot as usize]), reason());
    attack.test.disadvantage.extend((spot == Spot::Head).then(reason));
    Ok(())
}

fn sequels(victim: Creature, spot: Spot, part: Part, taken: &[(i32, DamageKind)]) -> Vec<Consequence> {
    let settings = victim.world.resource::<Settings>();
    let sum =
        |is: &dyn Fn(DamageKind) -> bool| taken.iter().filter(|it| is(it.1)).map(|it| it.0).sum::<i32>();
    let [blunt, point, edge] = [DamageKind::Bludgeoning, DamageKind::Piercing, DamageKind::Slashing]
        .map(|kind| sum(&|it| it == kind));
    let (all, [drops, fells, breaks, severs]) = (sum(&|_| true), settings.limb.map(i32::from));
    let (hurts, cracks) = (i32::from(settings.heart.0), blunt >= i32::from(settings.heart.1) + bulk(victim));
    let injury = |holds: bool, injury: InjuryDef| holds.then_some(Consequence::Injury(injury));
    let list = match spot {
        Spot::Head => {
            let kills = i64::from(blunt + point + edge) * 100
                > i64::from(victim.max_hp()) * i64::from(settings.kills);
            [
                kills.then_some(Consequence::Death),
                injury(blunt >= settings.concusses.into(), concussion()),
                None,
                None,
            ]
        }
        Spot::Heart => [
            injury(point > hurts, bleed(&settings.heart_bleed.0, settings.heart_bleed.1, part)),
            injury(blunt > hurts, InjuryDef::of("bruised")),
            injury(cracks, InjuryDef::of("broken-rib")),
            cracks.then_some(Consequence::Fall),
        ],
        Spot::Arm | Spot::Leg => [
            injury(all > drops && holds_something(victim, part), InjuryDef::of("dropped").at(part)),
            (spot == Spot::Leg && all > fells).then_some(Consequence::Fall),
            injury(blunt > breaks + bulk(victim), limb_injury(part, "broken-arm", "broken-leg")),
            (edge > severs + bulk(victim))
                .then(|| Consequence::Severing(limb_injury(part, "missing-arm", "missing-leg"))),
        ],
        Spot::Torso => [(all > settings.torso.into()).then_some(Consequence::Fall), None, None, None],
    };
    list.into_iter().flatten().collect()
}

/// Notes on an attack plan what average damage would cause, and credits the computer with its value.
fn foresee(InMut(PlanAttack { attack, .. }): InMut<PlanAttack>, planner: Planner) {
    let victim = planner.get(attack.target);
    let Some((spot, part)) = Spot::among(attack.declared()).and_then(|it| Some((it, part_at(victim, it)?)))
    else {
        return;
    };
    let Damage { wounds, .. } = attack.average_damage(victim.other(attack.test.who));
    let taken: Vec<_> =
        damage::after_defences(victim, &wounds).iter().map(|it| (it.amount, it.kind)).collect();
    let (left, mut worth) = ((victim.hp() - taken.iter().map(|it| it.0).sum::<i32>()).max(0), 0);
    for sequel in sequels(victim, spot, part, &taken) {
        let condition = |id| {
            planner
                .game()
                .content()
                .conditions
                .get(id)
                .map(|it| (it.name.to_lowercase(), if victim.has(id) { 0 } else { -i32::from(it.worth) }))
        };
        let (name, gain) = match &sequel {
            Consequence::Death => Some(("a kill".into(), left)),
            Consequence::Fall => condition(&conditions::PRONE),
            Consequence::Injury(injury) | Consequence::Severing(injury) => condition(&injury.id),
        }
        .unwrap_or_default();
        attack.notes.push(format!("By average damage: {name}"));
        worth += gain;
    }
    attack.price -= attack.chance().of(worth.min(left));
}

fn call(InMut(BeforeAttack(attack)): InMut<BeforeAttack>, world: &mut World) {
    if let Some(spot) = Spot::among(attack.declared()) {
        world.explain_of_two(
            &RULE,
            attack.test.who,
            attack.target,
            message!("aims", "{who} aims at {other}'s {spot}.", spot = format!("{spot:?}").to_lowercase()),
        );
    }
}

/// Returns the body part that an aimed attack hit and the consequences, if the target survived.
fn consequences_of(world: &mut World, after: &mut AfterDamage) -> Option<(Part, Vec<Consequence>)> {
    let who = after.blow.target;
    let spot = Spot::among(&after.blow.declared).filter(|_| !world.creature(who).is_dead())?;
    let part = part_struck(world, after)?;
    Some((part, sequels(world.creature(who), spot, part, &after.taken)))
}

fn sever(InMut(after): InMut<AfterDamage>, world: &mut World) {
    let (who, Some((part, sequels))) = (after.blow.target, consequences_of(world, after)) else { return };
    for sequel in sequels {
        if let Consequence::Severing(injury) = sequel {
            world.explain(&RULE, who, message!("blow-takes-off", "The blow takes {who}'s {part} off.", part));
            inflict(world, &RULE, who, injury);
        }
    }
}

fn land(InMut(after): InMut<AfterDamage>, world: &mut World) -> Applies {
    let who = after.blow.target;
    let (part, sequels) = consequences_of(world, after).ok_or("the damage is from an aimed strike")?;
    only_if(!sequels.is_empty(), "the damage is enough to tell on that part")?;
    if sequels.iter().any(|it| matches!(it, Consequence::Fall | Consequence::Injury(_))) {
        world.explain(&RULE, who, message!("blow-tells", "The blow tells on {who}'s {part}.", part));
    }
    for sequel in sequels {
        match sequel {
            Consequence::Severing(_) => {}
            Consequence::Death if !death::is_spared(world, &after.blow) => {
                world.explain(
                    &RULE,
                    who,
                    message!("blow-head-end", "The blow to the head is the end of {who}."),
                );
                death::kill(world, who);
            }
            Consequence::Death
                if crate::engine::combat::conditions::is_immune(
                    world.creature(who),
                    &conditions::UNCONSCIOUS,
                ) => {}
            Consequence::Death => {
                world.explain(
                    &RULE,
                    who,
                    message!("blow-head-knocks", "The blow to the head knocks {who} out."),
                );
                world.edit(who, |health: &mut Health| health.hp = 0);
                crate::engine::combat::conditions::give(world, who, &conditions::STABLE);
            }
            Consequence::Fall => crate::engine::combat::conditions::knock_prone(world, who),
            Consequence::Injury(injury) => inflict(world, &RULE, who, injury),
        }
    }
    Ok(())
}
