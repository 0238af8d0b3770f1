//! The cures that end an injury without treatment: spells, healing, fire and rest.

use bevy::prelude::World;

use super::conditions;
use super::injuries::{edit, find, of, serials};
use crate::content::{Content, Cure, Effect, Outcome, Rest};
use crate::engine::hooks::{AfterTreatment, RunHooks};
use crate::engine::state::{Id, Injury, InjuryId, OutcomeSet, WorldExt};

/// Ends one injury.
pub fn end(world: &mut World, who: Id, serial: InjuryId) {
    conditions::remove_where(world, who, |active| {
        active.injury.as_ref().is_some_and(|it| it.serial == serial)
    });
}

/// Marks an injury as treated, whether or not the treatment ends it.
pub fn note_treated(world: &mut World, who: Id, serial: InjuryId) {
    if let Some(active) =
        find(world.creature(who), serial).filter(|it| !it.1.is_tended).map(|it| it.0.clone())
    {
        edit(world, who, serial, |it, _| it.is_tended = true);
        world.announce(AfterTreatment { who, active });
    }
}

fn cure(world: &mut World, who: Id, works: impl Fn(&Injury, &Cure) -> bool) {
    for serial in serials(world.creature(who), |injury| injury.cures.iter().any(|it| works(injury, it))) {
        note_treated(world, who, serial);
        end(world, who, serial);
    }
}

/// Whether a power ends an injury outright.
pub fn is_cured_by(injury: &Injury, power: &OutcomeSet) -> bool {
    // Healing Word has the same level as Cure Wounds, so its smaller die tells them apart.
    let is_strong = |outcome: &Outcome| match outcome {
        Outcome::Heal(dice) => {
            power.spell >= Some(2) || (power.spell.is_some() && dice.each().any(|sides| sides >= 8))
        }
        _ => false,
    };
    injury.cures.iter().any(|cure| match cure {
        Cure::Spell(id) => power.power.as_ref() == Some(id),
        Cure::HealingSpell => power.outcomes.iter().any(is_strong),
        _ => false,
    })
}

/// Ends each of a creature's injuries that a power cures outright.
pub fn by_power(world: &mut World, who: Id, power: &OutcomeSet) {
    cure(world, who, |injury, _| is_cured_by(injury, power));
}

pub(super) fn by_healing(world: &mut World, who: Id) {
    cure(world, who, |_, it| *it == Cure::Healing);
}

pub(super) fn by_fire(world: &mut World, who: Id) {
    cure(world, who, |_, it| *it == Cure::Fire);
}

pub(super) fn on_dropping(world: &mut World, who: Id) {
    serials(world.creature(who), |it| it.cures.contains(&Cure::Dropping))
        .into_iter()
        .for_each(|it| end(world, who, it));
}

/// Counts magical healing towards each injury that it can cure, and ends those that have had enough.
pub(super) fn soak(world: &mut World, who: Id, amount: i32) {
    let turn = Some((world.progress().clock, world.fight().map(|fight| fight.current)));

    for serial in serials(world.creature(who), Injury::takes_magic) {
        edit(world, who, serial, |it, _| {
            let is_stale =
                it.healed_on != turn && it.cures.iter().any(|it| matches!(it, Cure::MagicAtOnce(_)));
            (it.magic, it.healed_on) = (amount.saturating_add(if is_stale { 0 } else { it.magic }), turn);
        });
    }
    cure(
        world,
        who,
        |injury, it| matches!(*it, Cure::Magic(needs) | Cure::MagicAtOnce(needs) if injury.magic >= needs.into()),
    );
}

/// Applies the start of a rest to a creature's injuries. Every bleed stops, treated or not, and every fading
/// penalty shrinks.
pub fn by_rest(world: &mut World, who: Id, kind: Rest) {
    cure(world, who, |injury, it| match *it {
        Cure::Rest(needs) => needs <= kind,
        Cure::Bandages => kind == Rest::Long && injury.is_tended,
        _ => false,
    });
    serials(world.creature(who), |it| it.bleed().is_some()).into_iter().for_each(|it| end(world, who, it));
    let fades = |injury: &Injury| {
        injury.effects.iter().any(|it| matches!(*it, Effect::Fading(_, size) if size > injury.faded))
    };
    for serial in of(world.creature(who)).filter(|it| fades(it.1)).map(|it| it.1.serial).collect::<Vec<_>>() {
        edit(world, who, serial, |it, _| it.faded += 1);
    }
}

/// Describes each cure that would end an injury, with its progress so far.
pub fn cure_in_words(content: &Content, injury: &Injury) -> Vec<String> {
    let one = |cure: &Cure| match *cure {
        Cure::Spell(ref id) => content.powers.get(id).map_or_else(|| id.to_string(), |it| it.name.clone()),
        Cure::HealingSpell => "Cure Wounds or a stronger spell".into(),
        Cure::Magic(1) => "any magical healing".into(),
        Cure::Magic(needs) => format!("{} more magical healing", i32::from(needs) - injury.magic),
        Cure::MagicAtOnce(needs) => format!("{needs} magical healing in one turn"),
        Cure::Healing => "any healing".into(),
        Cure::FirstAid(dc) => format!("first aid, DC {dc}"),
        Cure::Action => "an action".into(),
        Cure::Care(needs, _) if injury.cared >= needs => "time".into(),
        Cure::Care(needs, dc) => format!("care in rests: {} of {needs} checks at DC {dc} made", injury.cared),
        Cure::Save(ability, dc) => format!("a DC {dc} {} save", ability.name()),
        Cure::Fire => "fire".into(),
        Cure::Rest(kind) => format!("a {kind:?} rest").to_lowercase(),
        Cure::Bandages if injury.is_tended => "a long rest".into(),
        Cure::Bandages => "being tended in a long rest".into(),
        Cure::Dropping => "dropping to 0 hit points".into(),
        Cure::Severity(_) => {
            format!("long rests, care and magic (Severity {})", injury.severity.unwrap_or(0))
        }
    };
    injury.cures.iter().map(one).collect()
}
