//! Damage from a bigger attacker, or from a blast, throws its target back.

use bevy::prelude::{InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Ability, DamageKind, Dice, Effect, RuleId, Skill};
use crate::engine::combat::{conditions, d20_rolls, damage};
use crate::engine::dungeon::doors;
use crate::engine::events::{DamagePart, MoveKind, WriteJournal, message};
use crate::engine::hooks::{AfterDamage, PreviewDamage};
use crate::engine::movement::{Obstacle, falling};
use crate::engine::plans::Damage;
use crate::engine::questions::{ChoiceOption, ask};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creature, Planner, Priority, WorldExt};
use crate::grid::{Direction, Feet};

pub static RULE: Rule = Rule {
    id: RuleId::of("knockback"),
    name: "Knockback",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::Legacy],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A bigger attacker's blow, or a blast, throws its victim 5 ft for every {damage_per_square} damage.",
    clauses: &[
        "Damage of these types ({kinds}), or explosive damage, from an attacker at least one size bigger throws the target 5 ft per {damage_per_square} damage taken, and at least 5 ft. An explosive spell does so too.",
        "Against a wall, floor or object: both take {impact} bludgeoning per full 10 ft thrown{full_impact?, counting the whole throw however soon it is stopped|}.",
        "Against a creature: the same impact, rolled once. That one makes a DC {save_dc} Dexterity save, or takes it too and falls prone.",
        "The thrown creature makes a DC {acrobatics_dc} Acrobatics check or falls prone.",
        "A diffuse creature is thrown only by an area that covers its whole space.",
        "Psychic and poison damage throw nothing, even from an explosion. The DM may exempt any attack.",
    ],
    rulings: &[
        "Round down to whole squares; no damage, no throw.",
        "The way is straight away from the attacker's centre, in the nearest of eight directions. Throws are level.",
        "A blast ignores size and throws away from its own centre. One at the very centre is thrown away from whoever set it off or, by a trap, back the way that it came.",
        "Impact counts the feet really travelled; the setting `full_impact` counts the full throw.",
        "The thrown creature stops in the last free square and takes the impact whatever the other's save. Impact throws nobody further.",
        "A creature crosses a pit in mid-throw and falls if it stops above one.",
        "Doors have hit points and can break. Chests and furnishings are too low to stop a throw.",
        "Only the qualifying part of the damage counts, after resistance. \"Explosive\" is a tag on a spell, trap or attack.",
        "A DM who is playing is asked before each throw, and an attack with the property `Gentle` is always exempt. The dead are not thrown, and a throw counts towards any push from the same spell.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(kinds, "The types of damage that throw without a blast"),
        setting!(damage_per_square, "The damage that throws 5 ft"),
        setting!(impact, "The damage for each full 10 ft thrown"),
        setting!(full_impact, "Impact counts the whole throw, however soon it is stopped"),
        setting!(save_dc, "The Dexterity save of one who is thrown into"),
        setting!(acrobatics_dc, "The check to stay standing after a throw"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    kinds: Vec<DamageKind>,
    damage_per_square: u8,
    impact: Dice,
    full_impact: bool,
    save_dc: u8,
    acrobatics_dc: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            kinds: vec![DamageKind::Bludgeoning, DamageKind::Force],
            damage_per_square: 5,
            impact: Dice::new(1, 6),
            full_impact: false,
            save_dc: 15,
            acrobatics_dc: 15,
        }
    }
}

/// The longest knockback, which limits the dice of its impact.
const LONGEST: Feet = Feet(2000);

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_system(Priority::Normal, throw)
        .add_read_only_system(Priority::Normal, foresee);
}

/// Returns the direction and distance that damage throws its target, if it does.
fn knockback_of(
    target: Creature,
    settings: &Settings,
    blow: &Damage,
    taken: impl Iterator<Item = (i32, DamageKind)>,
) -> Option<(Direction, Feet)> {
    let footprint = target.space.footprint();
    let is_blast = blow.explosive && blow.area.is_some();
    let bigger = blow.from.is_some_and(|(attacker, _)| target.other(attacker).sheet.size > target.sheet.size);
    let engulfed =
        blow.area.as_ref().is_some_and(|(_, area)| footprint.squares().all(|it| area.contains(&it)));
    if blow.gentle || target.is_dead() || !(is_blast || bigger) || (target.is(&Effect::Diffuse) && !engulfed)
    {
        return None;
    }
    let throws = |kind| {
        !matches!(kind, DamageKind::Psychic | DamageKind::Poison)
            && (blow.explosive || settings.kinds.contains(&kind))
    };
    let damage: i32 = taken.filter(|&(_, kind)| throws(kind)).map(|(amount, _)| amount).sum();
    let centre = blow.area.as_ref().map(|area| area.0).filter(|_| is_blast);
    let ahead = target.budget().run.filter(|_| is_blast).map(|(way, _)| footprint.moved(way));
    let mut origins = centre.into_iter().chain(blow.from.map(|it| it.1)).chain(ahead);
    let way = origins.find_map(|from| from.towards(footprint))?;
    let squares = (damage / i32::from(settings.damage_per_square.max(1))).clamp(1, LONGEST.squares());
    (damage > 0).then_some((way, Feet::SQUARE * squares))
}

fn throw(InMut(after): InMut<AfterDamage>, world: &mut World) -> Applies {
    let (way, distance) = knockback_of(
        world.creature(after.blow.target),
        world.resource(),
        &after.blow,
        after.taken.iter().copied(),
    )
    .ok_or("the damage is of a kind, and large enough, to throw a creature of that size")?;
    let (who, settings) = (after.blow.target, world.resource::<Settings>().clone());
    let prompt = message!("would-throw", "The blow would throw {who} {distance}.", distance).about(who);
    if !ask::dm_allows(
        world,
        prompt,
        [ChoiceOption::word("yes", "Throw"), ChoiceOption::word("no", "Exempt it")],
    ) {
        return Err("the DM allows it");
    }
    let flight = falling::trajectory(world.creature(who), way, distance, |_| true);
    let into = match flight.obstacle {
        Some(Obstacle::Creature(_)) => "into someone",
        _ => "into something solid",
    };
    let text = match flight.travelled {
        far if flight.obstacle.is_none() => message!("thrown", "{who} is thrown {far}.", far),
        Feet::ZERO => message!("slammed", "{who} is slammed {into}.", into),
        far => message!("thrown-into", "{who} is thrown {far}, {into}.", far, into),
    };
    world.explain(&RULE, who, text);
    falling::carry(world, who, flight.to, MoveKind::Thrown);

    if let Some(obstacle) = flight.obstacle {
        let counted = if settings.full_impact { distance } else { flight.travelled };
        let dice = Dice::default().and(&settings.impact, (counted.0 / 10) as u32);
        let rolled = (counted.0 >= 10)
            .then(|| damage::roll(world, Some(who), &dice, DamageKind::Bludgeoning, "impact"));
        let impact: Vec<DamagePart> = rolled.into_iter().collect();
        damage::deal(world, Damage::new(who, impact.clone()));
        match obstacle {
            Obstacle::Wall => {}
            Obstacle::Door(door) => {
                doors::damage_door(world, door, impact.iter().map(|wound| wound.amount).sum())
            }
            Obstacle::Creature(other) => {
                if !d20_rolls::saves(world, other, Ability::Dex, settings.save_dc) {
                    damage::deal(world, Damage::new(other, impact));
                    conditions::knock_prone(world, other);
                }
            }
        }
    }
    let is_awake = !world.creature(who).is_dead()
        && !world.creature(who).has(&crate::engine::state::conditions::UNCONSCIOUS);
    if is_awake && !d20_rolls::passes(world, who, Skill::Acrobatics, settings.acrobatics_dc) {
        conditions::knock_prone(world, who);
    }
    falling::arrive(world, who);
    Ok(())
}

fn foresee(
    InMut(PreviewDamage { blow, preview }): InMut<PreviewDamage>,
    planner: Planner,
    settings: Res<Settings>,
) {
    let target = planner.get(blow.target);
    let taken =
        damage::after_defences(target, &blow.wounds).into_iter().map(|wound| (wound.amount, wound.kind));
    if let Some(((way, distance), (attacker, _))) =
        knockback_of(target, &settings, blow, taken).zip(blow.from)
    {
        let side = planner.get(attacker).side();
        let flight = falling::trajectory(target, way, distance, |other| other.is_known_to(side));
        if flight.travelled > Feet::ZERO {
            preview.lines.push(format!("{}: thrown {} by average damage", target.name(), flight.travelled));
            preview.landing(target, flight.to, flight.fall);
        }
    }
}
