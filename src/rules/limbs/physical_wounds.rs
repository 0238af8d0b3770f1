//! Slashing damage opens bleeds and severs, bludgeoning bruises and concusses, and piercing goes through.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use super::wound_conditions::{
    bleed, bulk, concussion, holds_something, inflict, limb_injury, part_struck, threshold,
};
use crate::content::{
    Ability, CheckOrSave, ConditionId, Cost, CreatureKind, DamageKind, Dice, InjuryDef, Part, Property,
    RuleId, Spot, Tag,
};
use crate::engine::combat::{d20_rolls, damage, death, first_aid, injuries, injury_cures, spending};
use crate::engine::events::{DamagePart, DamageStep, WriteJournal, message};
use crate::engine::hooks::{AfterAttack, AfterDamage, OfferTaken, Offers};
use crate::engine::plans::{AttackPlan, D20Test, Damage, DamageSource, Offer};
use crate::engine::query::budget;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{Creature, InjuryId, Planner, Priority, WorldExt};
use crate::grid::Feet;

pub static RULE: Rule = Rule {
    id: RuleId::of("physical-wounds"),
    name: "Physical wounds",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::LimbWounds],
    opt_in: false,
    needs: &[RuleId::of("wound-conditions")],
    excludes: &[],
    summary: "Blades open bleeds and sever, clubs bruise and concuss, and points go through.",
    clauses: &[
        "T(n) is n + the target's Constitution modifier + the player's level. One blow must deal more than T.",
        "Slashing, in melee: over a tier's T it bleeds each round, until closed by Medicine or by fire. The tiers, as (T, bleed, Medicine DC), are {cuts}.",
        "When such a wound opens on an arm that holds something: a Constitution save, DC {drop_dc} + damage, or it is dropped.",
        "Any slashing over T({severs}) severs the limb; a humanoid dies without its head.",
        "A bludgeoning weapon: over T({bruises}) bruises. On the head it concusses.",
        "A piercing weapon: over T({pierces}) goes through to whatever is behind, and bleeds {hole} a round until closed by Medicine, whose DC is the first of {hole_dc}. A shot loses 5 ft of range per size above Medium of the body it passed.",
        "Stuck ammunition comes out on a Strength check, DC {pull_dc} for a shaft and a bullet, or is snapped off with no roll (not a bullet), which makes the Medicine DC the second of {hole_dc}.",
    ],
    rulings: &[
        "The level is the attacker's if it is a hero, else the target's (challenge rounded up, for a monster).",
        "An unaimed blow rolls its part on a d10: 1 head, 2-6 torso, 7-8 an arm, 9-10 a leg, the left on an odd roll. The head is concussed over the same T.",
        "A blow gives only its highest tier, and never severs a torso. Bleeds add up and tick as the victim's turn starts.",
        "Going through uses the same attack roll on the next creature in line, for the damage above T({pierces}); in melee that is one right behind. Ammunition sticks when nothing is there to hit.",
        "Pulling or snapping takes an action, and comes before any bandage.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(cuts, "For each tier of a cut: its T, its bleed and its Medicine DC"),
        setting!(drop_dc, "The save to keep hold, before the damage"),
        setting!(severs, "The T that severs"),
        setting!(bruises, "The T that bruises"),
        setting!(pierces, "The T that goes through"),
        setting!(hole, "What that bleeds"),
        setting!(hole_dc, "The Medicine DC for it, and with a shaft snapped off"),
        setting!(pull_dc, "The Strength check to pull out a shaft, and a bullet"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    cuts: Vec<(u8, u8, u8)>,
    drop_dc: u8,
    severs: u8,
    bruises: u8,
    pierces: u8,
    hole: Dice,
    hole_dc: (u8, u8),
    pull_dc: (u8, u8),
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            cuts: vec![(4, 1, 3), (10, 3, 10), (15, 5, 15)],
            drop_dc: 5,
            severs: 30,
            bruises: 10,
            pierces: 14,
            hole: Dice::flat(3),
            hole_dc: (10, 15),
            pull_dc: (5, 10),
        }
    }
}

static SHAFT: ConditionId = ConditionId::of("stuck-shaft");

static BULLET: ConditionId = ConditionId::of("stuck-bullet");

const PULL: Tag = Tag::of("pull-out");

const SNAP: Tag = Tag::of("snap-off");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_system(Priority::Normal, cut)
        .add_system(Priority::Normal, bruise)
        .add_system(Priority::Early, pierce);
    rule.while_anyone_has([&SHAFT, &BULLET])
        .add_read_only_system(Priority::Normal, offer)
        .add_system(Priority::Normal, extract);
}

fn cut(InMut(after): InMut<AfterDamage>, world: &mut World) -> Applies {
    let (who, damage, settings) =
        (after.blow.target, after.of(DamageKind::Slashing), world.resource::<Settings>());
    let (victim, is_over) = (world.creature(who), |n: u8, more: i32| {
        damage > 0 && damage > threshold(world, &after.blow, n) + more
    });
    let tiers = settings
        .cuts
        .iter()
        .copied()
        .filter(|it| after.blow.means == DamageSource::Melee && is_over(it.0, 0));
    let (tier, severs) =
        (tiers.max().filter(|_| victim.sheet.has_blood()), is_over(settings.severs, bulk(victim)));
    let (drop_dc, is_humanoid) =
        (i32::from(settings.drop_dc) + damage, victim.sheet.kind == CreatureKind::Humanoid);
    only_if(tier.is_some() || severs, "slashing damage in melee is over its threshold")?;
    only_if(!victim.is_dead(), "the target lives")?;
    let part = part_struck(world, after).ok_or("the target has a part to strike")?;
    if severs && part == Part::Head && is_humanoid && !death::is_spared(world, &after.blow) {
        world.explain(&RULE, who, message!("blow-takes-head", "The blow takes {who}'s head off."));
        death::kill(world, who);
        return Ok(());
    }
    if let Some((_, loss, dc)) = tier {
        world.explain(&RULE, who, message!("blade-opens", "The blade opens {who}'s {part}.", part));
        inflict(world, &RULE, who, bleed(&Dice::flat(loss.into()), dc, part));
    }
    if severs && part.is_limb() && Spot::among(&after.blow.declared).is_none() {
        world.explain(&RULE, who, message!("blow-takes-off", "The blow takes {who}'s {part} off.", part));
        inflict(world, &RULE, who, limb_injury(part, "missing-arm", "missing-leg"));
    } else if tier.is_some()
        && holds_something(world.creature(who), part)
        && !d20_rolls::saves(world, who, Ability::Con, drop_dc)
    {
        inflict(world, &RULE, who, InjuryDef::of("dropped").at(part));
    }
    Ok(())
}

fn bruise(InMut(after): InMut<AfterDamage>, world: &mut World) -> Applies {
    let (who, damage) = (after.blow.target, after.of(DamageKind::Bludgeoning));
    let is_heavy = damage > threshold(world, &after.blow, world.resource::<Settings>().bruises).max(0);
    only_if(is_heavy && after.blow.is_by_weapon(), "a weapon's bludgeoning damage is over its threshold")?;
    only_if(!world.creature(who).is_dead(), "the target lives")?;
    let part = part_struck(world, after).ok_or("the target has a part to strike")?;
    world.explain(&RULE, who, message!("blow-batters", "The blow batters {who}'s {part}.", part));
    inflict(world, &RULE, who, InjuryDef::of("bruised"));
    if part == Part::Head {
        inflict(world, &RULE, who, concussion());
    }
    Ok(())
}

/// Returns the next creature in the line of a weapon that has gone through its target.
fn behind<'w>(world: &'w World, attack: &AttackPlan, range: Option<Feet>) -> Option<Creature<'w>> {
    let victim = world.creature(attack.target);
    let way = attack.test.from.footprint().towards(victim.space.footprint())?;
    let slowed = Feet::SQUARE * victim.sheet.size.steps_above(crate::grid::Size::Medium).max(0);
    let depth = Feet::SQUARE * (victim.sheet.size.span() - 1);
    let left = range.map_or(Feet::SQUARE, |it| {
        it - world.metric().distance(attack.test.from, victim.space) - depth - slowed
    });
    let start = victim.space.footprint().nearest_to(attack.test.from.at);
    let squares =
        (1..).map(|steps| start.along(way, steps)).skip_while(|&it| victim.space.footprint().contains(it));
    let mut squares = squares
        .take(left.squares().max(0) as usize)
        .take_while(|&it| world.map().is_open(it) && world.map().has_line(start, it));
    squares.find_map(|at| {
        world.present().find(|it| it.id != attack.test.who && it.space.footprint().contains(at))
    })
}

fn pierce(InMut(AfterAttack { attack, roll, taken, .. }): InMut<AfterAttack>, world: &mut World) -> Applies {
    let (who, settings, blow) = (attack.target, world.resource::<Settings>(), attack.blow([], false));
    let damage: i32 = taken.iter().flatten().filter(|it| it.1 == DamageKind::Piercing).map(|it| it.0).sum();
    let excess = damage - threshold(world, &blow, settings.pierces).max(0);
    let weapon =
        attack.strike.as_ref().and_then(|it| world.creature(attack.test.who).sheet.attacks.get(it.with));
    let weapon = weapon.filter(|_| excess > 0).ok_or("a weapon's piercing damage is over its threshold")?;
    let next =
        behind(world, attack, weapon.range.map(|it| it.0.max(it.1))).map(|it| (it.id, it.armour_class()));
    let sticks = weapon.range.is_some() && next.is_none();
    let stuck = if weapon.is(Property::Bullet) { &BULLET } else { &SHAFT };
    let (hole, dc) = (settings.hole.clone(), settings.hole_dc.0);
    let part = match Spot::among(attack.declared()) {
        Some(Spot::Head) => Part::Head,
        _ => Part::Torso,
    };
    world.explain(
        &RULE,
        who,
        if sticks {
            message!("lodges", "The shot lodges in {who}.")
        } else {
            message!("goes-through", "The point goes through {who}.")
        },
    );
    let wound = bleed(&hole, dc, part);
    inflict(
        world,
        &RULE,
        who,
        if sticks { InjuryDef { id: stuck.clone(), cures: None, ..wound } } else { wound },
    );
    match next {
        Some((other, armour)) if roll.critical || roll.total >= armour => {
            world.explain_of_two(
                &RULE,
                who,
                other,
                message!("comes-out-into", "It comes out of {who}, and into {other}."),
            );
            let wound = DamagePart::new(
                excess,
                DamageKind::Piercing,
                vec![DamageStep::Source("the rest of the blow".into())],
            );
            damage::deal(
                world,
                Damage { target: other, declared: Vec::new(), ..attack.blow([wound], false) },
            );
        }
        Some((other, _)) => world.explain(&RULE, other, message!("misses", "It misses {who}.")),
        None => {}
    }
    Ok(())
}

/// Returns the injury of the ammunition stuck in a creature, and whether that is a bullet.
fn stuck(patient: Creature) -> Option<(InjuryId, bool)> {
    injuries::of(patient)
        .find(|it| it.0.id == SHAFT || it.0.id == BULLET)
        .map(|it| (it.1.serial, it.0.id == BULLET))
}

fn pull(by: Creature, is_bullet: bool) -> D20Test {
    let (shaft, bullet) = by.world.resource::<Settings>().pull_dc;
    D20Test::of(by, CheckOrSave::Check(Ability::Str)).against(if is_bullet { bullet } else { shaft })
}

fn offer(InMut(Offers { who, list }): InMut<Offers>, planner: Planner) {
    let by = planner.get(*who);
    for (patient, (_, is_bullet)) in planner.side(by.side()).filter_map(|it| Some((it, stuck(it)?))) {
        let verdict = budget::can_pay(by, Cost::Action).and(first_aid::check_can_treat(by, patient));
        let offer = |id, name, text| Offer {
            target: Some(patient.id),
            cost: Cost::Action,
            ..Offer::new(id, name, text, verdict.clone())
        };
        let text = "Pull out what is stuck in a wound, with a Strength check, so that it can be bound.";
        list.push(Offer {
            odds: pull(by, is_bullet).chance().to_string(),
            worth: 3,
            ..offer(PULL, "Pull it out", text)
        });
        let text = "Snap off a shaft with no roll. The wound can then be bound, at a higher DC.";
        list.extend((!is_bullet).then(|| offer(SNAP, "Snap it off", text)));
    }
}

fn extract(InMut(&mut OfferTaken { who, ref action, target }): InMut<OfferTaken>, world: &mut World) {
    let found =
        target.filter(|_| [PULL, SNAP].contains(action)).and_then(|it| Some((it, stuck(world.find(it)?)?)));
    let Some((patient, (serial, is_bullet))) = found else { return };
    spending::pay(world, who, Cost::Action);
    world.explain_of_two(
        &RULE,
        who,
        patient,
        message!("takes-hold-what", "{who} takes hold of what is stuck in {other}."),
    );
    if *action == SNAP || pull(world.creature(who), is_bullet).roll(world).success {
        let &Settings { ref hole, hole_dc: (clean, snapped), .. } = world.resource();
        let part =
            injuries::of(world.creature(patient)).find(|it| it.1.serial == serial).and_then(|it| it.1.at);
        let wound = bleed(hole, if *action == SNAP { snapped } else { clean }, part.unwrap_or(Part::Torso));
        injury_cures::note_treated(world, patient, serial);
        injury_cures::end(world, patient, serial);
        inflict(world, &RULE, patient, wound);
    }
}
