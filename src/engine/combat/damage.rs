//! Rolling and dealing damage, with immunity, resistance and vulnerability.

use bevy::prelude::World;

use super::{conditions, death, effect_chain, injury_cures, reactions, tables, upkeep};
use crate::content::{DamageKind, Dice, Effect, Side};
use crate::engine::clauses::trace;
use crate::engine::clauses::trace::Subject;
use crate::engine::commands::Answer;
use crate::engine::dice::{RollPurpose, amendments, throw};
use crate::engine::events::{DamagePart, DamageStep, GameEvent, Ignored, Label, WriteJournal};
use crate::engine::hooks::{AfterDamage, BeforeDamage, DamageDice, DamageRolled, RunHooks};
use crate::engine::magic::{concentration, shapes, zones};
use crate::engine::plans::Damage;
use crate::engine::query::learning;
use crate::engine::questions::{Prompt, RollReason, answer_log};
use crate::engine::state::{
    CounterOwner, Counters, Creature, Health, Id, Sighting, Statistics, WorldExt, tally,
};

/// Rolls damage.
pub fn roll(
    world: &mut World,
    roller: Option<Id>,
    dice: &Dice,
    kind: DamageKind,
    label: impl Into<Label>,
) -> DamagePart {
    roll_as(world, roller, &DamageDice { dice: dice.clone(), ..Default::default() }, kind, &label.into())
}

/// Rolls damage whose dice the rules may have changed.
pub fn roll_as(
    world: &mut World,
    roller: Option<Id>,
    dice: &DamageDice,
    kind: DamageKind,
    label: &Label,
) -> DamagePart {
    let (mut all, reason) = (dice.all(), || RollReason::Damage(label.clone()));
    while let Some(Answer::MoreDice(more, _)) =
        answer_log::take_change(world, || Prompt::RealDice { roller, reason: reason() })
    {
        all = all.and(&more, 1);
    }
    let mut thrown = throw::roll(world, roller, RollPurpose::Damage, &all, reason());
    if let (count @ 1.., highest) = dice.rerolls {
        let is_low = |&(face, sides, _): &(u32, u32, usize)| face <= (sides / 2).min(highest.into());
        let each = thrown
            .faces
            .iter()
            .zip(thrown.dice.each())
            .zip(0..)
            .map(|((&face, sides), place)| (face, sides, place));
        let mut low: Vec<_> = each.filter(is_low).collect();
        low.sort_by_key(|it| it.0);
        for (_, sides, place) in low.into_iter().take(count.into()) {
            thrown.faces[place] =
                throw::roll(world, roller, RollPurpose::Damage, &Dice::new(1, sides), "a low die, again")
                    .total() as u32;
        }
    }
    for rule in dice.notes.iter().filter_map(|note| note.rule.clone()) {
        world.resource_mut::<Statistics>().add(rule.into());
    }
    let changes = dice.notes.iter().cloned().map(DamageStep::Changed);
    let working = [DamageStep::Rolled(label.clone(), thrown.clone())].into_iter().chain(changes).collect();
    let wound =
        DamagePart { amount: thrown.total(), most: thrown.dice.most(), ..DamagePart::new(0, kind, working) };
    let hook = DamageRolled { roller, thrown, steady: dice.steady, wound };
    let wound =
        if let Some(who) = roller { trace::before(world, who, hook) } else { world.announce(hook) }.wound;
    DamagePart { amount: wound.amount.max(0), ..wound }
}

/// Returns the total damage that a creature would take, after immunity, resistance and vulnerability.
pub fn total_after_defences(target: Creature, wounds: &[DamagePart]) -> i32 {
    match wounds {
        [wound] => defences(target, wound).fold(wound.amount, |amount, (halves, _)| amount * halves / 2),
        _ => sum(&after_defences(target, wounds)),
    }
}

/// Returns what some damage would come to, as far as a side knows the target's defences.
pub fn expected_by(side: Side, target: Creature, wounds: &[DamagePart]) -> i32 {
    let (plain, real) = (sum(wounds), total_after_defences(target, wounds));
    if plain == real || learning::knows_defences(side, target) { real } else { plain }
}

/// Has the other side count the hit points that a creature has lost, or regained if negative, if it is watching.
pub(super) fn note_loss(world: &mut World, who: Id, amount: i32) {
    world.edit(who, |it: &mut Sighting| {
        it.lost = it.lost.saturating_add(if it.seen { amount } else { 0 }).clamp(0, u16::MAX.into())
    });
}

fn sum(wounds: &[DamagePart]) -> i32 {
    wounds.iter().map(|it| it.amount).sum()
}

/// Returns the multipliers, in halves, that a creature's immunity, resistance and vulnerability apply to some
/// damage, each with its reason.
fn defences(target: Creature, wound: &DamagePart) -> impl Iterator<Item = (i32, &'static str)> + use<> {
    let (is_mundane, mut is_immune, mut resists, mut is_vulnerable) =
        (wound.mundane && wound.kind.is_physical(), false, false, false);
    for effect in target.effects() {
        match *effect {
            Effect::Immune(kind) => is_immune |= kind == wound.kind,
            Effect::ImmuneToAll => is_immune = true,
            Effect::ImmuneToMundane => is_immune |= is_mundane,
            Effect::Resists(kind) => resists |= kind == wound.kind,
            Effect::ResistsAll => resists = true,
            Effect::ResistsMundane => resists |= is_mundane,
            Effect::ResistsNonmagical => resists |= wound.kind.is_physical() && !wound.magical,
            Effect::Vulnerable(kind) => is_vulnerable |= kind == wound.kind,
            _ => {}
        }
    }
    let (is_immune, resists) =
        (is_immune && wound.ignores < Ignored::Immunity, resists && wound.ignores < Ignored::Resistance);
    let first = if is_immune { Some((0, "immune")) } else { resists.then_some((1, "halved by resistance")) };
    first.into_iter().chain((is_vulnerable && !is_immune).then_some((4, "doubled by vulnerability")))
}

/// Returns the damage of each type that a creature would take, after immunity, resistance and vulnerability.
pub fn after_defences(target: Creature, wounds: &[DamagePart]) -> Vec<DamagePart> {
    let mut by_kind: Vec<DamagePart> = Vec::new();
    for wound in wounds {
        // A magical part and a mundane part of one type may meet different defences.
        let is_alike = |other: &DamagePart| {
            other.kind == wound.kind && defences(target, other).eq(defences(target, wound))
        };
        match by_kind.iter_mut().find(|other| is_alike(other)) {
            Some(same) => {
                same.amount += wound.amount;
                same.working.0.push(DamageStep::Plus);
                same.working.0.extend_from_slice(&wound.working.0);
            }
            None => by_kind.push(wound.clone()),
        }
    }
    let defend = |wound: DamagePart| {
        defences(target, &wound).fold(wound, |wound, (halves, why)| wound.scaled(halves, why.into()))
    };
    by_kind.into_iter().map(defend).collect()
}

/// Deals damage, with all its consequences. Returns the damage taken of each type, after resistance.
pub fn deal(world: &mut World, blow: Damage) -> Vec<(i32, DamageKind)> {
    effect_chain::link(world, |world| land(world, blow))
}

fn land(world: &mut World, blow: Damage) -> Vec<(i32, DamageKind)> {
    let BeforeDamage { blow, sequels } =
        trace::before(world, blow.target, BeforeDamage { blow, sequels: Vec::new() });
    let (who, target) = (blow.target, world.creature(blow.target));
    if target.is_dead() || blow.wounds.is_empty() {
        return Vec::new();
    }
    let mut wounds = after_defences(target, &blow.wounds);
    let is_defended = target.is_known_to(target.side().other()) && sum(&wounds) != sum(&blow.wounds);
    if let Some(amount) = amendments::next_figure(world) {
        wounds = vec![DamagePart::new(amount, wounds[0].kind, vec![DamageStep::Ruling])];
    }
    let mut most = if blow.spares { (target.hp() - 1).max(0) } else { i32::MAX };
    for wound in &mut wounds {
        wound.amount = wound.amount.min(most);
        most -= wound.amount;
    }
    let taken: Vec<_> = wounds.iter().map(|wound| (wound.amount, wound.kind)).collect();
    let total: i32 = taken.iter().map(|(amount, _)| amount).sum();
    let (stood, is_injured, was_down) = (target.space, target.status.is_injured, target.is_down());
    let (before, absorbed) = (target.hp(), total.min(target.health().temporary));
    let (lost, hp) = (total - absorbed, (before - total + absorbed).max(0));
    let reverts = hp == 0 && shapes::has_own_hit_points(target);
    let takes = |kind: &DamageKind| taken.iter().any(|it| it.0 > 0 && it.1 == *kind);
    let sears =
        target.effects().any(|it| matches!(it, Effect::Regenerates(_, kinds) if kinds.iter().any(takes)));
    world.edit(who, |health: &mut Health| {
        (health.hp, health.temporary, health.cannot_regenerate) =
            (hp, health.temporary - absorbed, health.cannot_regenerate || sears);
    });
    if is_defended {
        world.resource_mut::<Counters>().0.insert((learning::DEFENCES_SEEN, CounterOwner::Creature(who)), 1);
    }
    if absorbed > 0 {
        wounds[0].working.0.push(DamageStep::Absorbed(absorbed));
    }
    world.record(GameEvent::Damaged { who, wounds, hp });
    note_loss(world, who, before - hp);

    tally::add_damage(world, blow.from.map(|it| it.0), who, total, before - hp);

    if total > 0 {
        conditions::remove_with(world, who, &Effect::EndsOnDamage);
        if is_injured && takes(&DamageKind::Fire) {
            injury_cures::by_fire(world, who);
        }
        if reverts {
            shapes::revert(world, &blow, lost - before, &taken);
        } else if hp == 0 && lost > 0 {
            death::drop_to_zero(world, &blow, lost, before, &taken);
            if !was_down {
                tally::add_felled(world, blow.from.map(|it| it.0), who);
            }
        }

        concentration::save_after_damage(world, who, total);
        upkeep::after_damage(world, who, blow.from.map(|it| it.0));
        blow.from.iter().for_each(|by| reactions::offer_retort(world, who, by.0));
    }
    if blow.area.is_none() && blow.from.is_some() && blow.wounds.iter().any(|it| it.kind == DamageKind::Fire)
    {
        zones::ignite(world, &stood.footprint().squares().collect::<Vec<_>>());
    }
    for (rule, row) in sequels {
        tables::apply_row_after_damage(world, rule, who, None, row, &taken);
    }
    if reverts {
        // The form has borne the rest, so only the excess can wound the creature's own body.
        let excess = taken
            .iter()
            .map(|&(amount, kind)| (amount * (lost - before).max(0) / total.max(1), kind))
            .collect();
        trace::after(world, who, Subject::Damage, AfterDamage { blow, taken: excess, stood, part: None });
        taken
    } else {
        trace::after(world, who, Subject::Damage, AfterDamage { blow, taken, stood, part: None }).taken
    }
}

/// Takes hit points from a creature, down to `least`. The loss is not damage, so it triggers nothing that
/// damage does.
pub fn lose(world: &mut World, who: Id, dice: &Dice, least: i32, why: impl Into<Label>) {
    let why = why.into();
    let before = world.creature(who).hp();
    if before <= least {
        return;
    }
    let thrown = throw::roll(world, Some(who), RollPurpose::Damage, dice, why.clone());
    let amount = amendments::next_figure(world).unwrap_or(thrown.total()).clamp(0, before - least);
    let wound = DamagePart {
        is_loss: true,
        ..DamagePart::new(amount, DamageKind::Slashing, vec![DamageStep::Rolled(why, thrown)])
    };
    world.edit(who, |health: &mut Health| health.hp -= amount);
    note_loss(world, who, amount);
    world.record(GameEvent::Damaged { who, wounds: vec![wound], hp: before - amount });
    if amount == before && shapes::has_own_hit_points(world.creature(who)) {
        shapes::revert(world, &Damage::new(who, Vec::new()), 0, &[]);
    } else if amount == before {
        death::drop_to_zero(world, &Damage::new(who, Vec::new()), 0, before, &[]);
    }
}
