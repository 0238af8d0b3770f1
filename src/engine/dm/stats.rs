//! The numbers on a creature's sheet that the DM can set.

use std::sync::Arc;

use bevy::prelude::World;

use crate::content::{Effect, Trait};
use crate::engine::character::status;
use crate::engine::clauses;
use crate::engine::commands::Stat;
use crate::engine::events::{Label, Note, journal};
use crate::engine::query::{budget, powers};
use crate::engine::state::{Creature, Health, Id, Spent, StatBlock, WorldExt};

/// A number that the DM can set, as it stands.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Settable {
    pub stat: Stat,
    pub name: String,
    pub value: i32,
    /// The value after a rest, for a number that is spent.
    pub most: Option<i32>,
}

/// Returns every number of a creature's that the DM can set.
pub fn of(who: Creature) -> Vec<Settable> {
    let row = |stat, name: &str, value: i32, most| Settable { stat, name: name.into(), value, most };
    let mut all = vec![
        row(Stat::MaxHitPoints, "Maximum", who.max_hp(), None),
        row(Stat::TemporaryHitPoints, "Temporary", who.health().temporary, None),
        row(Stat::ArmourClass, "Armour class", who.armour_class(), None),
    ];
    for ((level, &most), &spent) in
        (1..=9).zip(&who.sheet.slots).zip(&who.spent().slots).filter(|it| *it.0.1 > 0)
    {
        all.push(row(
            Stat::Slots(level),
            &format!("Level {level} slots"),
            most.saturating_sub(spent).into(),
            Some(most.into()),
        ));
    }
    for power in powers::known(who).filter(|it| it.item.is_none() && it.def.shares.is_none()) {
        let (id, stat) = (&power.def.id, Stat::Uses(power.def.id.clone()));
        if let Some(left) = power.uses_left(who).filter(|_| all.iter().all(|it| it.stat != stat)) {
            let most = left.saturating_add(who.spent().uses.get(id).copied().unwrap_or(0));
            all.push(row(stat, &power.def.name, left.into(), Some(most.into())));
        }
    }
    let counters = budget::pools(who).into_iter().filter(|it| clauses::counter_key(who, &it.id).is_some());
    all.extend(counters.map(|it| row(Stat::Counter(it.id), &it.name, it.left, it.most)));
    all
}

fn set_armour_class(world: &mut World, who: Id, more: i32) {
    world.edit(who, |StatBlock(def)| {
        let traits = &mut Arc::make_mut(def).traits;
        let before = traits.extract_if(.., |it| it.id() == StatBlock::RULING).flat_map(|it| it.effects);
        let total = more
            + before
                .map(|it| if let Effect::ArmourClass(bonus) = it { bonus.into() } else { 0 })
                .sum::<i32>();
        let effects = vec![Effect::ArmourClass(total.clamp(-99, 99) as i8)];
        let ruling = Trait::new("Adjusted armour", "The DM has set this armour class.", effects);
        traits.extend((total != 0).then_some(Trait { id: Some(StatBlock::RULING), ..ruling }));
    });
}

/// Sets one of the numbers that [`of`] lists.
pub(super) fn set(world: &mut World, who: Id, stat: &Stat, to: u16) {
    let Some(now) = of(world.creature(who)).into_iter().find(|it| it.stat == *stat) else { return };
    let (to, most) = (i32::from(to), now.most.unwrap_or(0));
    let spent = (most - to).clamp(0, u8::MAX.into()) as u8;
    match stat {
        Stat::MaxHitPoints => world.edit(who, |StatBlock(def)| {
            Arc::make_mut(def).hp = (i32::from(def.hp) + to - now.value).clamp(1, u16::MAX.into()) as u16
        }),
        Stat::TemporaryHitPoints => {
            world.edit(who, |health: &mut Health| (health.temporary, health.temporary_until) = (to, None))
        }
        Stat::ArmourClass => set_armour_class(world, who, to - now.value),
        &Stat::Slots(level) => {
            let index = usize::from(level - 1);
            world.edit(who, |it: &mut Spent| it.slots[index] = spent);
            world.edit(who, |StatBlock(def)| {
                Arc::make_mut(def)
                    .slots
                    .get_mut(index)
                    .into_iter()
                    .for_each(|it| *it = (*it).max(to.min(9) as u8))
            });
        }
        Stat::Uses(id) => world.edit(who, |it: &mut Spent| _ = it.uses.insert(id.clone(), spent)),
        Stat::Counter(id) => {
            if let Some(key) = clauses::counter_key(world.creature(who), id) {
                world.resource_mut::<crate::engine::state::Counters>().0.insert(key, to);
                clauses::watch_refills(world);
            }
        }
    }
    status::refresh(world, who);
    let most_hp = world.creature(who).max_hp();
    world.edit(who, |health: &mut Health| health.hp = health.hp.min(most_hp));
    let value = of(world.creature(who)).into_iter().find(|it| it.stat == *stat).map_or(to, |it| it.value);
    journal::tell_dm(world, Some(who), Note::DmSet { what: Label::new(&now.name), value });
}
