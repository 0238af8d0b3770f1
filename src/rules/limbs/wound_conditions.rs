//! Reeling, concussion, bruises, broken, missing and scorched limbs, for other rules to inflict.

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{
    Ability, ConditionId, Cure, Dice, Effect, Half, InjuryDef, Part, Property, RuleId, Spot, Standing, Unit,
};
use crate::engine::combat::{d20_rolls, injuries};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterDamage, AfterInjury, ConditionGain, RestStart};
use crate::engine::plans::Damage;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creature, Creatures, GameState, Id, Priority, Until, WorldExt, conditions};
use crate::grid::Size;

pub static RULE: Rule = Rule {
    id: RuleId::of("wound-conditions"),
    name: "Wound conditions",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::LimbWounds],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Reeling, concussion, bruises, broken, missing and scorched limbs, for other rules to inflict.",
    clauses: &[
        "Reeling: -4 on attacks. Dazzled: the same, for {dazzled} round(s).",
        "Concussion: reeling for {reeling} rounds. It lasts an hour; resting in that time takes a DC {coma_dc} Constitution save, or a coma.",
        "A broken leg: half walking speed, Dexterity -2. A broken arm: cannot use what it holds, Strength -2. Missing: Constitution -2 too. A broken rib: Constitution -2, and 5 off maximum hit points.",
        "A scorched arm, leg or torso is as a broken one, and is cured by bandages and a long rest. A scorched head: a DC {scorched_dc} Constitution save or unconscious, until a DC 20 save or a DC 15 Medicine check. A scorched body has all of these.",
        "Broken bones need Cure Wounds or a stronger healing spell; potions do nothing for them. Missing limbs are past ordinary medicine. Bleeding stops with bandages, fire, a potion or healing magic.",
        "The bloodless do not bleed. Those blind by nature cannot reel; those immune to unconsciousness can neither reel nor be knocked out. One with several heads or eyes reels only when all are struck.",
        "Thresholds to break or sever are {size} higher above Medium, and {size} lower below Medium or for a small frame.",
    ],
    rulings: &[
        "The Medicine check on a scorched head needs no water to hand.",
        "The set calls reeling dazed, and dazzled blinded. The two do not add up.",
        "Bruised is -1 on Strength and Dexterity checks until a short rest.",
        "A -2 changes the score, and with it attacks, damage and armour class, but not maximum hit points.",
        "Magical healing ends a coma, and Regenerate restores a limb.",
        "A useless left arm drops the shield and bars two-handed weapons. A useless right arm bars every weapon until an action, or the end of the fight, moves it to the left.",
        "Picking up what was dropped takes an action.",
        "Being tended during the long rest counts as bandages.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(reeling, "The rounds for which a concussion makes a creature reel"),
        setting!(dazzled, "The rounds for which a creature is dazzled"),
        setting!(coma_dc, "The save against resting with a concussion"),
        setting!(scorched_dc, "The save against a scorched head"),
        setting!(size, "What size adds to, or takes from, a threshold to break or sever"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    reeling: Dice,
    dazzled: Dice,
    coma_dc: u8,
    scorched_dc: u8,
    size: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { reeling: Dice::new(2, 4), dazzled: Dice::flat(4), coma_dc: 15, scorched_dc: 10, size: 2 }
    }
}

static CONCUSSION: ConditionId = ConditionId::of("concussion");

static REELING: ConditionId = ConditionId::of("reeling");

/// The marker condition implied by every condition that exists only under this rule.
static WOUNDED: ConditionId = ConditionId::of("wounded");

/// How many of a creature's heads have been hit since it last gained the reeling condition.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct HeadsHit(u8);

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<HeadsHit>("struck")
        .add_read_only_system(Priority::Normal, allow)
        .add_system(Priority::Normal, follow)
        .add_system(Priority::Late, risk_coma);
}

fn is_never_out(who: Creature<impl Copy>) -> bool {
    who.is(&Effect::ImmuneTo(conditions::UNCONSCIOUS.clone()))
}

fn allow(mut gain: InMut<ConditionGain>, creatures: Creatures, game: Res<GameState>) {
    let (who, content) = (creatures.get(gain.who), game.content());
    let is_house = content.conditions.get(&gain.wanted).is_some_and(|it| it.standing == Standing::House);
    let is_spared = match gain.wanted.as_ref() {
        "reeling" => who.sheet.body.eyeless || is_never_out(who),
        "dazzled" => who.sheet.body.eyeless,
        _ => false,
    };
    if is_house && content.implies(&gain.wanted, &WOUNDED) && !is_spared {
        (gain.given, gain.changed_by) = (Some(gain.wanted.clone()), Some(&RULE));
    }
}

/// Applies the follow-on effect of a concussion (reeling) or of a scorched head (a saving throw or
/// unconsciousness).
fn follow(InMut(&mut AfterInjury { who, ref active }): InMut<AfterInjury>, world: &mut World) {
    let (settings, victim) = (world.resource::<Settings>().clone(), world.creature(who));
    if active.id == CONCUSSION && crate::engine::combat::conditions::as_given(victim, &REELING).is_some() {
        let (struck, heads) = (
            world.component::<HeadsHit>(who).map_or(1, |it| it.0.saturating_add(1)),
            victim.sheet.body.heads.unwrap_or(1),
        );
        world.insert_component(who, HeadsHit(struck % heads.max(1)));
        if struck >= heads {
            inflict(world, &RULE, who, InjuryDef::of("reeling").lasting(&settings.reeling, Unit::Rounds));
        }
    } else if world.content().implies(&active.id, &ConditionId::of("scorched-head"))
        && !is_never_out(victim)
        && victim.is_present()
        && !d20_rolls::saves(world, who, Ability::Con, settings.scorched_dc)
    {
        inflict(world, &RULE, who, InjuryDef::of("heatstruck"));
    }
}

fn risk_coma(_: InMut<RestStart>, world: &mut World) {
    for who in world.heroes() {
        if world.creature(who).has(&CONCUSSION) && world.fight().is_none() {
            world.explain(&RULE, who, message!("lies-down-concussion", "{who} lies down with a concussion."));
            if !d20_rolls::saves(world, who, Ability::Con, world.resource::<Settings>().coma_dc) {
                inflict(world, &RULE, who, InjuryDef::of("coma"));
            }
        }
    }
}

/// Inflicts an injury on a creature, credited to a rule.
pub fn inflict(world: &mut World, rule: &Rule, who: Id, injury: InjuryDef) {
    injuries::inflict(world, Some(&rule.id), who, injury, 0);
}

/// Returns the damage threshold T(n): `n` + the target's Constitution modifier + a level, which is the
/// attacker's if it is a hero and otherwise the target's.
pub fn threshold(world: &World, blow: &Damage, n: u8) -> i32 {
    let victim = world.creature(blow.target);
    let hero = blow.from.map(|it| world.creature(it.0)).filter(|it| it.is_character());
    i32::from(n) + victim.modifier(Ability::Con) + i32::from(hero.unwrap_or(victim).sheet.level)
}

/// Returns what a creature's size and build add to a threshold to break or sever.
pub fn bulk(who: Creature) -> i32 {
    let is_slight = who.sheet.size < Size::Medium || who.sheet.body.slight;
    i32::from(who.world.resource::<Settings>().size)
        * (i32::from(who.sheet.size > Size::Medium) - i32::from(is_slight))
}

/// Returns the body part that damage hit: the part aimed at, or else a d10 result that is rolled once and
/// cached.
pub fn part_struck(world: &mut World, after: &mut AfterDamage) -> Option<Part> {
    let who = after.blow.target;
    world.creature(who).nearest_part(Part::Torso)?;
    let is_hurt = |world: &World, part| {
        injuries::of(world.creature(who)).any(|it| it.1.at == Some(part) && it.0.until == Until::Removed)
    };
    let sound = |world: &World, part: Part| {
        if is_hurt(world, part) && !is_hurt(world, part.mirrored()) { part.mirrored() } else { part }
    };
    let part = after.part.unwrap_or_else(|| match Spot::among(&after.blow.declared) {
        Some(Spot::Head) => Part::Head,
        Some(Spot::Heart | Spot::Torso) => Part::Torso,
        Some(Spot::Arm) => sound(world, Part::Arm(Half::Right)),
        Some(Spot::Leg) => sound(world, Part::Leg(Half::Right)),
        None => match throw::roll_and_record(
            world,
            Some(&RULE),
            Some(who),
            RollPurpose::Table,
            &Dice::new(1, 10),
            "rolling for the part",
        ) {
            ..=1 => Part::Head,
            2..=6 => Part::Torso,
            7 => Part::Arm(Half::Left),
            8 => Part::Arm(Half::Right),
            9 => Part::Leg(Half::Left),
            _ => Part::Leg(Half::Right),
        },
    });
    after.part = after.part.or_else(|| world.creature(who).nearest_part(part));
    after.part
}

/// Returns a bleed that first aid at a DC, magical healing or fire closes.
pub fn bleed(loss: &Dice, dc: u8, part: Part) -> InjuryDef {
    InjuryDef::bleed(loss.clone(), vec![Cure::FirstAid(dc), Cure::Magic(1), Cure::Fire]).at(part)
}

/// Returns a concussion that lasts an hour.
pub fn concussion() -> InjuryDef {
    InjuryDef::of("concussion").lasting(&Dice::flat(1), Unit::Hours)
}

/// Returns the dazzled injury, with its duration from the settings.
pub fn dazzle(world: &World) -> InjuryDef {
    InjuryDef::of("dazzled").lasting(&world.resource::<Settings>().dazzled, Unit::Rounds)
}

/// Returns the injury `arm` if the part is an arm, and otherwise the injury `leg`.
pub fn limb_injury(part: Part, arm: &'static str, leg: &'static str) -> InjuryDef {
    InjuryDef::of(if part.hand().is_some() { arm } else { leg }).at(part)
}

/// Whether a creature holds something in the hand that a part ends in.
pub fn holds_something(who: Creature, part: Part) -> bool {
    let mut held = who.sheet.attacks.iter().filter(|it| !it.is(Property::Natural) && it.barred.is_none());
    match part.hand() {
        Some(Half::Right) => held.any(|it| !it.is(Property::LeftHand)),
        Some(Half::Left) => {
            who.has_shield()
                || held.next().is_some_and(|it| it.is(Property::TwoHanded) || it.is(Property::LeftHand))
        }
        None => false,
    }
}
