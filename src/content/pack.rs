//! Content packs, and the library that they add up to.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Aim, AttackDef, ConditionDef, ConditionId, CreatureDef, CreatureId, Effect, Fault, ItemDef, ItemId,
    Outcome, PowerDef, PowerId, Resolve,
};
use crate::grid::Feet;

/// The longest speed, and the widest area, that content may give.
const FURTHEST: Feet = Feet(500);

/// A file of definitions. One with an id that is already known replaces the earlier one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pack {
    /// The version of this format.
    pub version: u32,
    pub conditions: Vec<ConditionDef>,
    pub powers: Vec<PowerDef>,
    pub items: Vec<ItemDef>,
    pub creatures: Vec<CreatureDef>,
}

impl Pack {
    /// The newest version of the format.
    pub const VERSION: u32 = 1;
}

impl Default for Pack {
    fn default() -> Pack {
        let version = Pack::VERSION;
        Pack { version, conditions: vec![], powers: vec![], items: vec![], creatures: vec![] }
    }
}

/// Every definition that a game can use, by id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Content {
    pub conditions: BTreeMap<ConditionId, Arc<ConditionDef>>,
    pub powers: BTreeMap<PowerId, Arc<PowerDef>>,
    pub items: BTreeMap<ItemId, Arc<ItemDef>>,
    pub creatures: BTreeMap<CreatureId, Arc<CreatureDef>>,
}

fn find<'c, K: Ord + AsRef<str>, V>(what: &str, all: &'c BTreeMap<K, V>, id: &K) -> Result<&'c V, Fault> {
    all.get(id).ok_or_else(|| Fault::unknown(what, id.as_ref(), all.keys()))
}

impl Content {
    /// This content with a pack added, once everything that the pack refers to has been found.
    pub fn with(mut self: Arc<Self>, pack: &Pack) -> Result<Arc<Content>, Fault> {
        if *pack == Pack::default() {
            return Ok(self);
        }
        Fault::check_version(pack.version, Pack::VERSION)?;
        check_distinct(pack.conditions.iter().map(|def| def.id.as_ref()))?;
        check_distinct(pack.powers.iter().map(|def| def.id.as_ref()))?;
        check_distinct(pack.items.iter().map(|def| def.id.as_ref()))?;
        check_distinct(pack.creatures.iter().map(|def| def.id.as_ref()))?;
        let all = Arc::make_mut(&mut self);
        all.conditions.extend(pack.conditions.iter().map(|def| (def.id.clone(), def.clone().into())));
        all.powers.extend(pack.powers.iter().map(|def| (def.id.clone(), def.clone().into())));
        all.items.extend(pack.items.iter().map(|def| (def.id.clone(), def.clone().into())));
        all.creatures.extend(pack.creatures.iter().map(|def| (def.id.clone(), def.clone().into())));
        for condition in &pack.conditions {
            condition.includes.iter().try_for_each(|id| self.find_condition(id).map(drop))?;
            self.check_effects(&condition.effects)?;
        }
        pack.powers.iter().try_for_each(|power| self.check_power(power))?;
        for item in &pack.items {
            check_named(item.id.as_ref(), &item.name)?;
            item.power.iter().try_for_each(|id| self.find_power(id).map(drop))?;
            self.check_effects(&item.effects)?;
        }
        pack.creatures.iter().try_for_each(|creature| self.check_creature(creature))?;
        Ok(self)
    }

    /// A condition, or a fault that suggests the nearest.
    pub fn find_condition(&self, id: &ConditionId) -> Result<&Arc<ConditionDef>, Fault> {
        find("condition", &self.conditions, id)
    }

    /// A power, or a fault that suggests the nearest.
    pub fn find_power(&self, id: &PowerId) -> Result<&Arc<PowerDef>, Fault> {
        find("spell or feature", &self.powers, id)
    }

    /// An item, or a fault that suggests the nearest.
    pub fn find_item(&self, id: &ItemId) -> Result<&Arc<ItemDef>, Fault> {
        find("item", &self.items, id)
    }

    /// A creature, or a fault that suggests the nearest.
    pub fn find_creature(&self, id: &CreatureId) -> Result<&Arc<CreatureDef>, Fault> {
        find("creature", &self.creatures, id)
    }

    pub(super) fn check_creature(&self, creature: &CreatureDef) -> Result<(), Fault> {
        check_named(creature.id.as_ref(), &creature.name)?;
        let fault = |cause: String| Err(Fault::quoting(creature.id.as_ref(), cause));
        if creature.hp == 0 {
            return fault("a creature needs at least 1 hit point".into());
        }
        if [creature.speed, creature.fly].iter().any(|speed| !(Feet::ZERO..=FURTHEST).contains(speed)) {
            return fault(format!("a speed runs from 0 to {FURTHEST}"));
        }
        creature
            .emblem
            .iter()
            .try_for_each(|name| super::embedded::check_picture("emblems", "emblem", name))?;
        creature.powers.iter().try_for_each(|id| self.find_power(id).map(drop))?;
        creature.gear.iter().try_for_each(|id| self.find_item(id).map(drop))?;
        creature.traits.iter().try_for_each(|it| self.check_effects(&it.effects))?;
        let riders = creature.attacks.iter().flat_map(|attack: &AttackDef| &attack.rider);
        riders.into_iter().try_for_each(|rider| self.check_outcomes(&rider.outcomes))
    }

    fn check_power(&self, power: &PowerDef) -> Result<(), Fault> {
        check_named(power.id.as_ref(), &power.name)?;
        let fault = |cause: String| Err(Fault::quoting(power.id.as_ref(), cause));
        match (power.aim, power.resolve) {
            (Aim::Area(shape), _) if !(Feet::ZERO..=FURTHEST).contains(&shape.extent()) => {
                return fault(format!("an area runs from 0 to {FURTHEST}"));
            }
            (Aim::Creatures(0) | Aim::Missiles(0), _) => return fault("it needs at least one target".into()),
            (_, Resolve::HitPointPool(_, 0)) => return fault("a die needs at least one side".into()),
            _ if power.spell > Some(9) => return fault("a spell's level runs from 0 to 9".into()),
            _ => {}
        }
        power.shares.iter().try_for_each(|id| self.find_power(id).map(drop))?;
        self.check_outcomes(&power.outcomes)
    }

    pub(super) fn check_outcomes(&self, outcomes: &[Outcome]) -> Result<(), Fault> {
        outcomes.iter().try_for_each(|outcome| match outcome {
            Outcome::Apply(id, _) | Outcome::Cure(id) => self.find_condition(id).map(drop),
            _ => Ok(()),
        })
    }

    fn check_effects(&self, effects: &[Effect]) -> Result<(), Fault> {
        effects.iter().try_for_each(|effect| match effect {
            Effect::ImmuneTo(id) => self.find_condition(id).map(drop),
            _ => Ok(()),
        })
    }
}

fn check_distinct<'p>(mut ids: impl Iterator<Item = &'p str>) -> Result<(), Fault> {
    let mut seen = std::collections::BTreeSet::new();
    match ids.find(|&id| !id.is_empty() && !seen.insert(id)) {
        Some(id) => Err(Fault::near(&format!("id:\"{id}\""), format!("\"{id}\" is defined twice"))),
        None => Ok(()),
    }
}

fn check_named(id: &str, name: &str) -> Result<(), Fault> {
    if id.is_empty() || name.trim().is_empty() {
        let known = if id.is_empty() { name } else { id };
        return Err(Fault::quoting(known, "a definition needs both an `id` and a `name`"));
    }
    Ok(())
}
