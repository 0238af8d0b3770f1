//! Fire scorches, cold numbs, lightning dazzles, force knocks prone, and radiant or necrotic damage sears.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use super::wound_conditions::{dazzle, inflict, limb_injury, part_struck, threshold};
use super::{holy, sparks};
use crate::content::{ConditionId, Cost, DamageKind, Dice, InjuryDef, Outcome, Part, RuleId, Tag, Unit};
use crate::engine::combat::{conditions, damage, first_aid, injuries, injury_cures, spending};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterDamage, OfferTaken, Offers};
use crate::engine::movement::falling;
use crate::engine::plans::{Damage, DamageSource, Offer};
use crate::engine::query::budget;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{ActiveCondition, Creatures, Id, Priority, Seconds, Until, WorldExt};
use crate::grid::Feet;

pub static RULE: Rule = Rule {
    id: RuleId::of("elemental-wounds"),
    name: "Elemental wounds",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::LimbWounds],
    opt_in: false,
    needs: &[RuleId::of("wound-conditions")],
    excludes: &[],
    summary: "Fire scorches, cold numbs, lightning dazzles, force fells, and holy or unholy power sears.",
    clauses: &[
        "Fire closes bleeding wounds, and still burns if held there. Magical fire over T({fire.0}) scorches the part; over T({fire.1}) it sets the target ablaze for 1 fire a round, and after {blaze} round(s) of that its whole body is scorched.",
        "Cold from T({cold.0}): bonus actions cost an action, and on a leg -5 ft. From T({cold.1}): actions cost the whole turn, and on a leg -10 ft. From T({cold.2}): the part is useless, and on a leg half speed. On the head: stunned for {cold_stun} rounds.",
        "Poison can poison.",
        "Necrotic, from an evil source only: what it kills cannot be revived. Undead gain from it. On a celestial or a good creature it is a critical hit, and dazzles, scorches and frightens.",
        "Radiant, from a good source only: on evil creatures and undead it is a critical hit, and dazzles, scorches and frightens. Others take the usual damage and are dazzled.",
        "Lightning can dazzle, and charges electrical weapons. On a corpse not killed by necrotic damage, roll a d20: {revives_on} or more revives it, wounds and all; one less revives it stiff.",
        "Thunder over T({thunder}) deafens for {deafness} rounds.",
        "Force from T({force.0}) knocks prone. From T({force.1}) it also pushes back {pushes.0} ft, and from T({force.2}) {pushes.1} ft.",
    ],
    rulings: &[
        "T and the parts are those of `physical-wounds`. Fire is magical unless it comes from a flask, a torch, a trap or being alight.",
        "The chill lasts a minute, and stuns the head from the third tier. Poison over T({poison}) poisons for a minute, and lightning over T({lightning}) dazzles.",
        "Undead heal by the necrotic damage. The fright lasts a minute, an action puts out a blaze, and every celestial counts as an angel. Only an attack roll can become a critical hit.",
        "A corpse gets one unmodified try, from lightning over its square or from a neighbour with a lightning spell or an electrical item. It rises with 1 hit point, and when stiff with 2 levels of exhaustion.",
        "A charged weapon adds 1d6 lightning to the next weapon attack. A torch held to a wound deals 1d4 fire.",
        "A push goes to the nearest square; with `knockback`, the longer throw counts.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(fire, "The T that scorches, and that sets ablaze"),
        setting!(blaze, "The rounds ablaze that scorch the whole body"),
        setting!(cold, "The T of each tier of cold"),
        setting!(cold_stun, "The rounds for which a frozen head stuns"),
        setting!(poison, "The T that poisons"),
        setting!(lightning, "The T that dazzles"),
        setting!(revives_on, "The d20 that revives a corpse; one less revives it stiff"),
        setting!(thunder, "The T that deafens"),
        setting!(deafness, "The rounds that it deafens for"),
        setting!(force, "The T that fells, that pushes, and that pushes far"),
        setting!(pushes, "The feet of those pushes"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    fire: (u8, u8),
    blaze: u8,
    cold: [u8; 3],
    cold_stun: Dice,
    poison: u8,
    lightning: u8,
    revives_on: u8,
    thunder: u8,
    deafness: Dice,
    force: [u8; 3],
    pushes: (Dice, Dice),
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            fire: (4, 14),
            blaze: 8,
            cold: [4, 10, 15],
            cold_stun: Dice::new(1, 4),
            poison: 10,
            lightning: 10,
            revives_on: 10,
            thunder: 10,
            deafness: Dice::new(2, 8),
            force: [10, 20, 30],
            pushes: (Dice::new(1, 6), Dice::new(1, 10)),
        }
    }
}

static BLEEDING: ConditionId = ConditionId::of("bleeding");

static TORCHLIGHT: ConditionId = ConditionId::of("torchlight");

const CAUTERISE: Tag = Tag::of("cauterise");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_system(Priority::Normal, burn)
        .add_system(Priority::Normal, chill)
        .add_system(Priority::Normal, afflict)
        .add_system(Priority::Late, fell);
    holy::plugin(rule);
    sparks::plugin(rule);
    rule.while_anyone_has([&BLEEDING])
        .add_read_only_system(Priority::Normal, offer_torch)
        .add_system(Priority::Normal, cauterise);
}

/// Returns the lowest d20 roll on which lightning revives a corpse.
pub(super) fn revives_on(world: &World) -> i32 {
    world.resource::<Settings>().revives_on.into()
}

/// Returns by how much the damage of one type exceeds the [`threshold`] T(n), if there is any and the target
/// lives.
fn margin(world: &World, after: &AfterDamage, kind: DamageKind, n: u8) -> Option<i32> {
    let damage = Some(after.of(kind)).filter(|&it| it > 0 && !world.creature(after.blow.target).is_dead())?;
    Some(damage - threshold(world, &after.blow, n))
}

/// Scorches the body part that the damage hit.
pub(super) fn scorch(world: &mut World, after: &mut AfterDamage) {
    let Some(part) = part_struck(world, after) else { return };
    let injury = match part {
        Part::Head => InjuryDef::of("scorched-head"),
        Part::Torso => InjuryDef::of("scorched-torso"),
        limb => limb_injury(limb, "scorched-arm", "scorched-leg"),
    };
    world.explain(&RULE, after.blow.target, message!("scorched", "{who}'s {part} is scorched.", part));
    inflict(world, &RULE, after.blow.target, injury);
}

fn burn(InMut(after): InMut<AfterDamage>, world: &mut World) -> Applies {
    let (who, &Settings { fire: (scorches, kindles), blaze, .. }) = (after.blow.target, world.resource());
    let is_magical = after.blow.means != DamageSource::Other;
    let [scorches, kindles] =
        [scorches, kindles].map(|n| is_magical && margin(world, after, DamageKind::Fire, n) > Some(0));
    for serial in
        injuries::serials(world.creature(who), |it| it.bleed().is_some() && after.of(DamageKind::Fire) > 0)
    {
        injury_cures::note_treated(world, who, serial);
        injury_cures::end(world, who, serial);
    }
    if scorches {
        scorch(world, after);
    }
    if kindles && !world.creature(who).has(&ConditionId::of("ablaze")) {
        let then = vec![Outcome::Injure(InjuryDef::of("scorched-body").into())];
        world.explain(&RULE, who, message!("catches-fire", "{who} catches fire."));
        inflict(
            world,
            &RULE,
            who,
            InjuryDef { then, ..InjuryDef::of("ablaze").lasting(&Dice::flat(blaze.into()), Unit::Turns) },
        );
    }
    only_if(scorches || kindles, "fire damage from an attack or a spell is over its threshold")
}

fn for_rounds(world: &mut World, who: Id, condition: &ConditionId, dice: &Dice) {
    let rounds = throw::roll_and_record(
        world,
        Some(&RULE),
        Some(who),
        RollPurpose::Other,
        dice,
        "rolling for the rounds that it lasts",
    );
    let until = Until::Time(world.progress().clock.plus(Seconds::ROUND.times(rounds.max(1) as u32)));
    conditions::add(world, who, ActiveCondition::new(condition, until));
}

fn chill(InMut(after): InMut<AfterDamage>, world: &mut World) -> Applies {
    let (who, settings) = (after.blow.target, world.resource::<Settings>());
    let tier = settings
        .cold
        .iter()
        .rposition(|&n| margin(world, after, DamageKind::Cold, n) >= Some(0))
        .ok_or("cold damage reaches its threshold")?;
    let stun = settings.cold_stun.clone();
    let part = part_struck(world, after).ok_or("the target has a part to strike")?;
    let on_leg = [["numb", "numb-leg"], ["stiff", "stiff-leg"], ["frozen", "frozen-leg"]][tier];
    world.explain(&RULE, who, message!("cold-bites-into", "The cold bites into {who}'s {part}.", part));
    let injury = InjuryDef::of(on_leg[usize::from(matches!(part, Part::Leg(_)))]).at(part);
    inflict(world, &RULE, who, injury.lasting(&Dice::flat(1), Unit::Minutes));
    if tier == 2 && part == Part::Head {
        for_rounds(world, who, &crate::engine::state::conditions::STUNNED, &stun);
    }
    Ok(())
}

/// Applies the effects of heavy poison, lightning and thunder damage: poisoned, dazzled and deafened.
fn afflict(InMut(after): InMut<AfterDamage>, world: &mut World) -> Applies {
    let (who, settings) = (after.blow.target, world.resource::<Settings>());
    let [poisons, dazzles, deafens] = [
        (DamageKind::Poison, settings.poison),
        (DamageKind::Lightning, settings.lightning),
        (DamageKind::Thunder, settings.thunder),
    ]
    .map(|(kind, n)| margin(world, after, kind, n) > Some(0));
    only_if(poisons || dazzles || deafens, "poison, lightning or thunder damage is over its threshold")?;
    if poisons {
        world.explain(&RULE, who, message!("poison-takes-hold", "The poison takes hold of {who}."));
        conditions::add(
            world,
            who,
            ActiveCondition::new(
                &crate::engine::state::conditions::POISONED,
                Until::Time(world.progress().clock.plus(Seconds::minutes(1))),
            ),
        );
    }
    if dazzles {
        world.explain(&RULE, who, message!("flash-eyes", "The flash is in {who}'s eyes."));
        inflict(world, &RULE, who, dazzle(world));
    }
    if deafens {
        for_rounds(
            world,
            who,
            &crate::engine::state::conditions::DEAFENED,
            &world.resource::<Settings>().deafness.clone(),
        );
    }
    Ok(())
}

fn fell(InMut(after): InMut<AfterDamage>, world: &mut World) -> Applies {
    let (who, settings) = (after.blow.target, world.resource::<Settings>());
    let tier = settings
        .force
        .iter()
        .rposition(|&n| margin(world, after, DamageKind::Force, n) >= Some(0))
        .ok_or("force damage reaches its threshold")?;
    let dice = [None, Some(&settings.pushes.0), Some(&settings.pushes.1)][tier].cloned();
    world.explain(&RULE, who, message!("force-bowls-over", "The force bowls {who} over."));
    if let Some((dice, from)) =
        dice.zip(after.blow.area.as_ref().map(|it| it.0).or(after.blow.from.map(|it| it.1)))
    {
        let feet = throw::roll_and_record(
            world,
            Some(&RULE),
            Some(who),
            RollPurpose::Other,
            &dice,
            "rolling for the feet of the push",
        );
        let thrown = Feet::SQUARE * after.stood.at.steps_to(world.creature(who).space.at);
        falling::push(world, who, from, Feet(feet + 2).floored() - thrown);
    }
    conditions::knock_prone(world, who);
    Ok(())
}

fn offer_torch(InMut(Offers { who, list }): InMut<Offers>, creatures: Creatures) {
    let by = creatures.get(*who);
    for patient in creatures.side(by.side()).filter(|it| it.has(&BLEEDING) && by.has(&TORCHLIGHT)) {
        let verdict = budget::can_pay(by, Cost::Action).and(first_aid::check_can_treat(by, patient));
        let text = "Hold the torch to a creature's wounds: 1d4 fire, and every bleed closes.";
        let loss: i32 = injuries::of(patient).filter_map(|it| it.1.bleed()).map(Dice::average).sum();
        let worth = if patient.hp() > 4 { 2 * loss - 4 } else { 0 };
        list.push(Offer {
            target: Some(patient.id),
            cost: Cost::Action,
            worth,
            ..Offer::new(CAUTERISE, "Cauterise", text, verdict)
        });
    }
}

fn cauterise(InMut(&mut OfferTaken { who, ref action, target }): InMut<OfferTaken>, world: &mut World) {
    if let Some(patient) = target.filter(|_| *action == CAUTERISE) {
        spending::pay(world, who, Cost::Action);
        world.explain_of_two(
            &RULE,
            who,
            patient,
            message!("holds-torch-wounds", "{who} holds a torch to {other}'s wounds."),
        );
        let wound = damage::roll(world, Some(who), &Dice::new(1, 4), DamageKind::Fire, "torch");
        damage::deal(world, Damage::new(patient, vec![wound]));
    }
}
