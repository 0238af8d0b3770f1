//! Martial classes have stamina, for called shots, features and arcana points.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Rest, RuleId, Tag};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{Paying, Pools, RestEnd};
use crate::engine::plans::Pool;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creature, CreatureData, Creatures, Id, Priority, QueryById, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("stamina-points"),
    name: "Stamina points",
    topic: RuleTopic::Resources,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Martial classes have stamina, for called shots, features and arcana points.",
    clauses: &[
        "Some classes have stamina, for called shots, class features and a few magic items.",
        "A short rest refills it.",
        "It can pay for arcana points one for one, and points spent that way come back only with a long rest.",
    ],
    rulings: &[
        "Barbarians, fighters, monks, paladins, rangers and rogues have level + proficiency bonus + {extra}. So does anything with `Tag(\"stamina\")`.",
        "A feature or an item with `fuel` can be used again for stamina once it is used up: Second Wind takes 4.",
        "Stamina pays for a spell by itself, when the arcana points fall short.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(extra, "Added to level + proficiency bonus")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    extra: i8,
}

/// The tag of creatures that have stamina, and the id of the stamina pool.
pub const STAMINA: Tag = Tag::of("stamina");

/// The stamina that a creature has spent.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SpentStamina {
    #[serde(rename = "spent")]
    spent: i32,
    /// The stamina spent on arcana points, which a short rest does not restore.
    #[serde(rename = "burnt")]
    burnt: i32,
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<SpentStamina>("weary")
        .add_read_only_system(Priority::Normal, show)
        .add_system(Priority::Normal, fuel)
        .add_system(Priority::Normal, refill);
}

fn weary(world: &World, who: Id) -> SpentStamina {
    world.component(who).copied().unwrap_or_default()
}

/// Returns a creature's maximum and remaining stamina, if it has any. `settings` is `None` while the rule is
/// off.
fn pool(
    who: Creature<impl Copy>,
    weary: Option<&SpentStamina>,
    settings: Option<&Settings>,
) -> Option<(i32, i32)> {
    let settings = settings.filter(|_| who.is_tagged(STAMINA))?;
    let most = (i32::from(who.sheet.level) + who.sheet.proficiency() + i32::from(settings.extra)).max(0);
    Some((most, (most - weary.map_or(0, |it| it.spent + it.burnt)).max(0)))
}

/// Returns a creature's remaining stamina, which is 0 while the rule is off.
pub fn left(who: Creature) -> i32 {
    pool(who, who.world.component(who.id), who.world.get_resource()).map_or(0, |(_, left)| left)
}

/// A system parameter that reads creatures' stamina, for this rule and the rules that spend it.
#[derive(SystemParam)]
pub struct Stamina<'w, 's> {
    settings: Option<Res<'w, Settings>>,
    weary: QueryById<'w, 's, SpentStamina>,
}

impl Stamina<'_, '_> {
    /// Returns a creature's maximum and remaining stamina, if it has any.
    pub fn of(&self, who: CreatureData) -> Option<(i32, i32)> {
        pool(who, self.weary.get(who.id), self.settings.as_deref())
    }
}

/// Spends stamina, which comes back after a rest of the kind `until`.
pub fn spend(world: &mut World, who: Id, amount: i32, until: Rest) {
    let mut weary = weary(world, who);
    *if until == Rest::Long { &mut weary.burnt } else { &mut weary.spent } += amount;
    world.insert_component(who, weary);
    world.explain(&RULE, who, message!("spends-stamina", "{who} spends {amount} stamina.", amount));
}

fn show(mut shown: InMut<Pools>, creatures: Creatures, stamina: Stamina) {
    let who = creatures.get(shown.who);
    if let Some((most, left)) = stamina.of(who) {
        let text = "Stamina, for called shots and some features. A short rest refills it.".into();
        shown.pools.push(Pool { id: STAMINA, name: "Stamina".into(), left, most: Some(most), text });
    }
}

fn fuel(paying: InMut<Paying>, world: &mut World) {
    if paying.pool == STAMINA {
        spend(world, paying.who, paying.amount.into(), Rest::Short);
    }
}

fn refill(InMut(&mut RestEnd { who, kind, .. }): InMut<RestEnd>, world: &mut World) {
    world.edit_component(who, |weary: &mut SpentStamina| {
        *weary = SpentStamina { spent: 0, burnt: if kind == Rest::Long { 0 } else { weary.burnt } };
    });
}
