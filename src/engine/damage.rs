//! Damage and healing.

use std::sync::Arc;

use bevy::prelude::World;
use serde::{Deserialize, Serialize};

use super::dm::amend;
use super::journal::{Happened, Record};
use super::luck::{Purpose, Thrown};
use super::points::{DamageDice, DamageRolled};
use super::*;
use crate::content::{DamageKind, Dice, Effect};
use crate::grid::{Footprint, Square};

/// Damage of one type, and how it came to be this much.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wound {
    pub amount: i32,
    pub kind: DamageKind,
    /// The working: its dice, and whatever halved or doubled it.
    pub working: String,
    /// It comes from a weapon that is not magical.
    #[serde(default)]
    pub mundane: bool,
    /// It comes of a spell, a magic weapon or other magic.
    #[serde(skip)]
    pub magical: bool,
    /// It is hit points lost, and no damage of any type.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_loss: bool,
    /// The most that its dice could have come to.
    #[serde(skip)]
    pub most: i32,
}

impl Wound {
    /// The wound that these dice deal on average, for a preview.
    pub fn typical(dice: &Dice, kind: DamageKind) -> Wound {
        Wound::new(dice.average(), kind, String::new())
    }

    /// This much damage, if that is not below 0.
    pub fn new(amount: i32, kind: DamageKind, working: String) -> Wound {
        Wound {
            amount: amount.max(0),
            kind,
            working,
            mundane: false,
            magical: false,
            is_loss: false,
            most: 0,
        }
    }

    /// The same wound at `times` halves of its size.
    pub fn scaled(mut self, halves: i32, why: &str) -> Wound {
        (self.amount, self.most) = (self.amount * halves / 2, self.most * halves / 2);
        self.working += &format!(", {why}");
        self
    }
}

/// Halves some wounds as one total, so that only one half point is ever lost to rounding.
pub fn halved(wounds: impl IntoIterator<Item = Wound>, why: &str) -> Vec<Wound> {
    let mut odd = 0;
    let halve = |mut wound: Wound| {
        wound.amount += odd;
        odd = wound.amount % 2;
        wound.scaled(1, why)
    };
    wounds.into_iter().map(halve).collect()
}

/// Rolls damage.
pub fn roll(world: &mut World, roller: Option<Id>, dice: &Dice, kind: DamageKind, label: &str) -> Wound {
    roll_as(world, roller, &DamageDice { dice: dice.clone(), ..Default::default() }, kind, label)
}

impl DamageDice {
    /// Everything that is rolled and added.
    pub fn all(&self) -> Dice {
        self.critical.iter().fold(self.dice.clone(), |dice, more| dice.and(more, 1))
    }
}

pub(super) fn roll_as(
    world: &mut World,
    roller: Option<Id>,
    dice: &DamageDice,
    kind: DamageKind,
    label: &str,
) -> Wound {
    let thrown = luck::throw(world, roller, Purpose::Damage, &dice.all(), format_args!("{label} damage"));
    let notes: String = dice.notes.iter().map(|note| format!(", {note}")).collect();
    for rule in dice.notes.iter().filter_map(|note| note.rule.clone()) {
        world.resource_mut::<Tally>().add(rule.into());
    }
    let wound = Wound {
        amount: thrown.total(),
        most: thrown.dice.most(),
        ..Wound::new(0, kind, format!("{label} {thrown}{notes}"))
    };
    let wound = world.announce(DamageRolled { roller, thrown, steady: dice.steady, wound }).wound;
    Wound { amount: wound.amount.max(0), ..wound }
}

/// What a blow is dealt with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    /// A weapon, or a natural one, hand to hand.
    Melee,
    /// The same, from afar.
    Shot,
    Spell,
    /// A creature's breath, or another power of its own.
    Power,
    /// A flask, a trap or a fall.
    Other,
}

/// Damage on its way to a creature.
#[derive(Clone, Debug)]
pub struct Blow {
    pub target: Id,
    pub wounds: Vec<Wound>,
    pub critical: bool,
    pub means: Means,
    /// Its victim's save against it was a natural 1.
    pub botched: bool,
    /// Who struck it, and from where. A fall, an impact or a fire has nobody.
    pub from: Option<(Id, Footprint)>,
    /// The area that it came over: its centre, and its squares.
    pub area: Option<(Footprint, Arc<[Square]>)>,
    pub explosive: bool,
    /// The DM has ruled that it throws nobody.
    pub gentle: bool,
    /// It cannot take the last hit point.
    pub spares: bool,
    /// At 0 hit points it knocks out, and does not kill.
    pub nonlethal: bool,
    /// What its attacker declared.
    pub declared: Vec<crate::content::Tag>,
}

impl Blow {
    /// Damage from nobody in particular.
    pub fn new(target: Id, wounds: Vec<Wound>) -> Blow {
        Blow {
            target,
            wounds,
            critical: false,
            means: Means::Other,
            botched: false,
            from: None,
            area: None,
            explosive: false,
            gentle: false,
            spares: false,
            nonlethal: false,
            declared: Vec::new(),
        }
    }

    /// Whether it comes of a spell or a magic weapon.
    pub fn is_magic(&self) -> bool {
        self.means == Means::Spell || (self.is_by_weapon() && self.wounds.iter().any(|it| !it.mundane))
    }

    /// Whether it is a weapon's hit.
    pub fn is_by_weapon(&self) -> bool {
        matches!(self.means, Means::Melee | Means::Shot)
    }
}

/// How much a creature takes of some wounds in all.
pub fn total_after_defences(target: Creature, wounds: &[Wound]) -> i32 {
    match wounds {
        [wound] => defences(target, wound).fold(wound.amount, |amount, (halves, _)| amount * halves / 2),
        _ => after_defences(target, wounds).iter().map(|wound| wound.amount).sum(),
    }
}

/// What a creature's immunity, resistance and vulnerability multiply a wound by, in halves, and why.
fn defences(target: Creature, wound: &Wound) -> impl Iterator<Item = (i32, &'static str)> + use<> {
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
    let first = if is_immune { Some((0, "immune")) } else { resists.then_some((1, "halved by resistance")) };
    first.into_iter().chain((is_vulnerable && !is_immune).then_some((4, "doubled by vulnerability")))
}

/// What a creature takes of some wounds, after immunity, resistance and vulnerability.
pub fn after_defences(target: Creature, wounds: &[Wound]) -> Vec<Wound> {
    let mut by_kind: Vec<Wound> = Vec::new();
    for wound in wounds {
        match by_kind.iter_mut().find(|same| same.kind == wound.kind) {
            Some(same) => {
                same.amount += wound.amount;
                same.working += &format!(" + {}", wound.working);
            }
            None => by_kind.push(wound.clone()),
        }
    }
    let defend =
        |wound: Wound| defences(target, &wound).fold(wound, |wound, (halves, why)| wound.scaled(halves, why));
    by_kind.into_iter().map(defend).collect()
}

/// Deals a blow, and everything that follows from it. Gives the damage of each type, after resistance.
pub fn deal(world: &mut World, blow: Blow) -> Vec<(i32, DamageKind)> {
    chain::link(world, |world| land(world, blow))
}

fn land(world: &mut World, blow: Blow) -> Vec<(i32, DamageKind)> {
    let points::Harming { blow, sequels } = world.announce(points::Harming { blow, sequels: Vec::new() });
    let (who, target) = (blow.target, world.creature(blow.target));
    if target.is_dead() || blow.wounds.is_empty() {
        return Vec::new();
    }
    let mut wounds = after_defences(target, &blow.wounds);
    if let Some(amount) = amend::next_figure(world) {
        wounds = vec![Wound::new(amount, wounds[0].kind, super::describe::RULING.into())];
    }
    let mut most = if blow.spares { (target.hp() - 1).max(0) } else { i32::MAX };
    for wound in &mut wounds {
        wound.amount = wound.amount.min(most);
        most -= wound.amount;
    }
    let taken: Vec<_> = wounds.iter().map(|wound| (wound.amount, wound.kind)).collect();
    let total: i32 = taken.iter().map(|(amount, _)| amount).sum();
    let (stood, is_injured) = (target.space, target.status.is_injured);
    let (before, absorbed) = (target.hp(), total.min(target.health().temporary));
    let (lost, hp) = (total - absorbed, (before - total + absorbed).max(0));
    let takes = |kind: &DamageKind| taken.iter().any(|it| it.0 > 0 && it.1 == *kind);
    let sears =
        target.effects().any(|it| matches!(it, Effect::Regenerates(_, kinds) if kinds.iter().any(takes)));
    world.edit(who, |health: &mut Health| {
        (health.hp, health.temporary, health.seared) =
            (hp, health.temporary - absorbed, health.seared || sears);
    });
    if absorbed > 0 {
        wounds[0].working += &format!(", {absorbed} from temporary hit points");
    }
    world.record(Happened::Damaged { who, wounds, hp });
    if total > 0 {
        conditions::remove_with(world, who, &Effect::EndsOnDamage);
        if is_injured && takes(&DamageKind::Fire) {
            injuries::by_fire(world, who);
        }
        if hp == 0 && lost > 0 {
            death::run_out(world, &blow, lost, before, takes(&DamageKind::Radiant));
        }
        super::heads::wound(world, who, total, takes(&DamageKind::Fire));
        super::concentration::shake(world, who, total);
        super::upkeep::after_damage(world, who, blow.from.map(|it| it.0));
    }
    if blow.area.is_none() && blow.from.is_some() && blow.wounds.iter().any(|it| it.kind == DamageKind::Fire)
    {
        super::zones::ignite(world, &stood.footprint().squares().collect::<Vec<_>>());
    }
    for (rule, row) in sequels {
        tables::befall_after(world, rule, who, None, row, &taken);
    }
    world.announce(points::AfterDamage { blow, taken, stood, part: None }).taken
}

/// Takes hit points from a creature, down to `least`. That is no damage, and nothing that damage brings follows.
pub fn lose(world: &mut World, who: Id, dice: &Dice, least: i32, why: &str) {
    let before = world.creature(who).hp();
    if before <= least {
        return;
    }
    let thrown = luck::throw(world, Some(who), Purpose::Damage, dice, why);
    let amount = amend::next_figure(world).unwrap_or(thrown.total()).clamp(0, before - least);
    let wound =
        Wound { is_loss: true, ..Wound::new(amount, DamageKind::Slashing, format!("{why} {thrown}")) };
    world.edit(who, |health: &mut Health| health.hp -= amount);
    world.record(Happened::Damaged { who, wounds: vec![wound], hp: before - amount });
    if amount == before {
        death::run_out(world, &Blow::new(who, Vec::new()), 0, before, true);
    }
}

/// Heals by magic, which may also mend injuries or be spent on one.
pub(super) fn heal_by_magic(
    world: &mut World,
    who: Id,
    by: Option<Id>,
    mut amount: i32,
    thrown: Option<Thrown>,
) {
    let patient = world.creature(who);
    if patient.status.is_injured && !patient.is(&Effect::NoHealing) {
        amount = world.announce(points::Healing { who, by, amount }).amount;
        if amount == 0 {
            return;
        }
        injuries::soak(world, who, amount);
    }
    heal(world, who, amount, thrown);
}

/// Heals a creature that can be healed.
pub fn heal(world: &mut World, who: Id, amount: i32, thrown: Option<Thrown>) {
    match world.creature(who).why(&Effect::NoHealing) {
        None => restore(world, who, amount, thrown),
        Some(why) if thrown.is_some() && !world.creature(who).is_dead() => {
            world.say(who, format!("{{who}} cannot be healed: {why}."))
        }
        Some(_) => {}
    }
}

/// Gives a living creature hit points, whether or not it can be healed.
pub fn restore(world: &mut World, who: Id, amount: i32, thrown: Option<Thrown>) {
    let creature = world.creature(who);
    let amount = amend::next_figure(world).unwrap_or(amount).min(creature.max_hp() - creature.hp()).max(0);
    let hp = creature.hp() + amount;
    if !creature.is_dead() {
        world.record(Happened::Healed { who, amount, thrown, hp });
        if amount > 0 {
            death::get_up(world, who, hp);
            injuries::by_healing(world, who);
        }
    }
}

/// Gives temporary hit points for some minutes, or else until a long rest, unless the creature has more already.
pub(super) fn bolster(world: &mut World, who: Id, amount: i32, minutes: Option<u16>) {
    if world.creature(who).is(&Effect::NoTemporaryHitPoints) {
        return world.say(who, "{who} cannot gain temporary hit points.");
    }
    let until = minutes.map(|it| world.flow().clock.plus(super::Seconds::minutes(it)));
    if amount >= world.creature(who).health().temporary {
        world.edit(who, |health: &mut Health| (health.temporary, health.temporary_until) = (amount, until));
    }
    world.say(who, format!("{{who}} gains {amount} temporary hit points."));
}

/// Lowers a creature's maximum hit points. With none left, it dies.
pub(super) fn drain(world: &mut World, who: Id, amount: i32) {
    let is_fatal = amount >= world.creature(who).max_hp();
    if amount > 0 {
        world.say(who, format!("{{who}}'s maximum hit points fall by {amount}."));
        world.edit(who, |health: &mut Health| health.drained += amount);
        conditions::refresh(world, who);
    }
    if is_fatal {
        death::slay(world, who);
    }
}
