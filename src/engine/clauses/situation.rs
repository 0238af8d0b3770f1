//! What is known at a trigger, in one form whatever its hook.

use std::sync::Arc;

use bevy::prelude::World;

use crate::content::{ConditionId, DamageKind, Properties, Rest, Tag};
use crate::engine::events::{D20Roll, Label};
use crate::engine::plans::{AttackOccasion, AttackPlan, D20Kind, D20Test, Damage, DamageSource, PowerUse};
use crate::engine::state::{Id, WorldExt};
use crate::grid::{Feet, Space};

/// The result of a d20 test.
#[derive(Clone, Copy)]
pub struct RollResult {
    pub face: i32,
    /// The face that counts for a natural 1 or 20, or 0 if the DM has set the result.
    pub natural: i32,
    pub total: i32,
    pub needs: Option<i32>,
    pub success: bool,
    /// Whether no bonus can change the result.
    pub is_fixed: bool,
}

/// What is known at a trigger. Whatever does not concern the trigger has its default value.
#[derive(Clone, Default)]
pub struct Situation {
    /// The creature that the trigger is about, or `None` if it is about each creature in turn.
    pub subject: Option<Id>,
    pub attacker: Option<Id>,
    pub target: Option<Id>,
    /// A creature and the space that it acts from, which in a preview is not yet its own.
    pub from: Option<(Id, Space)>,
    /// The space that a step is taken from.
    pub stepped_from: Option<Space>,
    pub roll: Option<D20Kind>,
    /// The conditions that a saving throw would avoid or end.
    pub avoids: Vec<ConditionId>,
    /// The advantage left after disadvantage has cancelled its share.
    pub edge: i32,
    /// Whether failing the roll would be serious.
    pub is_serious: bool,
    pub result: Option<RollResult>,
    pub is_critical: bool,
    /// Whether an attack is in melee, if there is an attack.
    pub is_melee: Option<bool>,
    /// Whether an attack is made from within 5 ft.
    pub is_adjacent: bool,
    pub is_magical: bool,
    /// The properties of the weapon of an attack on an object. Those of any other are in `roll`.
    pub properties: Option<Box<Properties>>,
    pub means: Option<DamageSource>,
    /// The name of the roll, which for an attack is that of its weapon or spell.
    pub name: Option<Label>,
    pub occasion: Option<AttackOccasion>,
    pub declared: Vec<Tag>,
    /// The damage of each type. Before a hit's damage is rolled, this is its average.
    pub damage: Vec<(i32, DamageKind)>,
    pub has_saved: bool,
    pub is_in_area: bool,
    pub is_fall: bool,
    pub used: Option<Arc<PowerUse>>,
    /// The level of the spell slot that was spent.
    pub slot: u8,
    /// The hit points that a power has restored to others.
    pub healed: i32,
    pub feet: Feet,
    pub rest: Option<Rest>,
    pub condition: Option<ConditionId>,
}

impl Situation {
    /// Creates a situation in which only the creature is known.
    pub fn of(subject: Id) -> Situation {
        Situation { subject: Some(subject), ..Situation::default() }
    }

    pub fn of_test(test: &D20Test) -> Situation {
        let (target, is_melee) = match test.kind {
            D20Kind::Attack { target, melee, .. } => (Some(target), Some(melee)),
            _ => (None, None),
        };
        Situation {
            attacker: target.map(|_| test.who).or(test.cause.by),
            is_magical: test.cause.is_magic,
            means: test.cause.is_spell.then_some(DamageSource::Spell),
            target,
            from: Some((test.who, test.from)),
            roll: Some(test.kind.clone()),
            name: Some(test.label.clone()),
            edge: test.edge(),
            avoids: test.avoids.clone(),
            is_serious: test.is_serious,
            is_melee,
            ..Situation::of(test.who)
        }
    }

    /// Describes an attack, as something that happens to its attacker or to its target.
    pub fn of_attack(attack: &AttackPlan, is_attackers: bool) -> Situation {
        let means = match attack.test.kind {
            D20Kind::Attack { weapon: None, .. } => DamageSource::Spell,
            D20Kind::Attack { melee: true, .. } => DamageSource::Melee,
            _ => DamageSource::Shot,
        };
        Situation {
            subject: Some(if is_attackers { attack.test.who } else { attack.target }),
            means: Some(means),

            occasion: attack.occasion(),
            is_adjacent: attack.is_adjacent,
            is_magical: !attack.mundane,
            declared: attack.declared().to_vec(),
            slot: attack.spell_level,
            ..Situation::of_test(&attack.test)
        }
    }

    /// Describes damage, as something that happens to its dealer or to its target.
    pub fn of_damage(blow: &Damage, is_dealers: bool) -> Option<Situation> {
        let attacker = blow.from.map(|it| it.0);
        Some(Situation {
            attacker,
            target: Some(blow.target),
            is_critical: blow.critical,
            is_melee: blow.is_by_weapon().then_some(blow.means == DamageSource::Melee),
            means: Some(blow.means),
            declared: blow.declared.clone(),
            damage: blow.wounds.iter().map(|it| (it.amount, it.kind)).collect(),
            has_saved: blow.saved,
            is_fall: blow.is_fall,
            is_magical: blow.wounds.iter().any(|it| it.magical),
            slot: blow.spell_level,
            is_in_area: blow.area.is_some(),
            ..Situation::of(if is_dealers { attacker? } else { blow.target })
        })
    }

    pub fn of_use(used: &PowerUse) -> Situation {
        Situation { used: Some(used.clone().into()), slot: used.level, ..Situation::of(used.who) }
    }

    /// Returns the situation with a roll's result added.
    pub fn after(self, roll: &D20Roll) -> Situation {
        let natural = if roll.amended { 0 } else { roll.natural() };
        let is_fixed =
            roll.fails.is_some() || roll.amended || roll.critical || (roll.against.is_some() && natural == 1);
        let D20Roll { face, total, needs, success, .. } = *roll;
        let result = Some(RollResult { face, natural, total, needs, success, is_fixed });
        Situation { result, is_critical: roll.critical, from: None, ..self }
    }

    /// Returns the properties of the attack's weapon, if there is one.
    pub fn weapon_properties(&self) -> Option<&Properties> {
        match &self.roll {
            Some(D20Kind::Attack { weapon, .. }) => weapon.as_ref(),
            _ => self.properties.as_deref(),
        }
    }

    pub fn total_damage(&self) -> i32 {
        self.damage.iter().map(|it| it.0).sum()
    }

    /// Returns the creatures that the trigger is about: its own, or else everybody, the party first.
    pub fn subjects(&self, world: &World) -> Vec<Id> {
        let mut all: Vec<Id> =
            self.subject.map_or_else(|| world.present().map(|it| it.id).collect(), |it| vec![it]);
        all.sort_by_key(|&it| !world.creature(it).is_hero());
        all
    }
}
