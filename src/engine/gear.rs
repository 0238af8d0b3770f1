//! Items: finding them, handing them over, dropping them, and what their cards say.

use std::sync::Arc;

use bevy::prelude::{Component, World};
use serde::{Deserialize, Serialize};

use super::journal::Record;
use super::points::{Burden, Examining};
use super::*;
use crate::content::{Ability, Basic, Cost, Gold, ItemDef, ItemId, Tag};
use crate::grid::{Place, Square};

/// How one item differs from others of its kind.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ItemState {
    pub is_unknown: bool,
    /// It is packed away, and neither worn nor wielded.
    pub is_stowed: bool,
    /// The charges that are gone.
    pub drawn: u8,
    /// The uses of its power that its last bearer had spent.
    pub spent: u8,
    /// Its bearer has yet to attune to it.
    pub is_unattuned: bool,
    /// What acid has taken off its damage or its armour class.
    pub corroded: u8,
}

impl ItemState {
    /// Whether it does anything for its bearer.
    pub fn is_in_use(self) -> bool {
        !self.is_unknown && !self.is_stowed
    }
}

/// Where an item that nobody carries is.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lying(pub Square);

/// What is done with an item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ItemDeed {
    Give(Id),
    Drop,
    /// From the floor, or from the dead.
    Take,
    Stow,
    Ready,
    /// Whatever a house rule offers.
    Special(Tag),
}

/// How an item stands.
pub fn state(world: &World, item: Id) -> ItemState {
    world.part(item).copied().unwrap_or_default()
}

/// Changes that, and what follows for its bearer.
pub fn restate(world: &mut World, who: Id, item: Id, state: ItemState) {
    world.put(item, state);
    refit(world, who);
}

/// An item's kind.
pub fn kind(world: &World, item: Id) -> Option<&Arc<ItemDef>> {
    world.content().items.get(&world.part::<Item>(item)?.0)
}

/// What the party calls an item.
pub fn name(world: &World, item: Id) -> &str {
    match kind(world, item) {
        Some(def) if !state(world, item).is_unknown => &def.name,
        Some(def) if !def.looks.is_empty() => &def.looks,
        _ => "Something strange",
    }
}

/// What the rules in force say of an item that a creature carries.
pub fn examine(who: Creature, item: Id) -> Examining {
    let facts = super::attunement::fact(who, item)
        .into_iter()
        .chain(super::weapons::fact(who, item))
        .chain(super::corrosion::fact(who, item))
        .collect();
    who.consult(Examining { who: who.id, item, facts, offers: Vec::new(), share: (1, 1) })
}

/// What a merchant pays for an item: half its price, unless it is as good as coin.
pub fn worth(who: Creature, item: Id) -> Gold {
    let Some(def) = kind(who.world, item) else { return Gold(0) };
    let left = def.charges.map_or((1, 1), |most| (most.saturating_sub(state(who.world, item).drawn), most));
    def.price.share(examine(who, item).share).share(left).share((1, if def.valuable { 1 } else { 2 }))
}

/// The pounds that a creature can carry: 15 for each point of Strength, doubled for each size above Medium.
pub(super) fn capacity(sheet: &crate::content::CreatureDef) -> i32 {
    let pounds = 15 * sheet.abilities.score(Ability::Str);
    if sheet.size == crate::grid::Size::Tiny { pounds / 2 } else { pounds << (sheet.size.span() - 1) }
}

/// How much a creature carries. In the base game that is pounds.
pub fn burden(who: Creature) -> Burden {
    let capacity = capacity(who.sheet);
    who.consult(Burden {
        who: who.id,
        carried: who.load(),
        unit: "lb",
        capacity,
        steps: Vec::new(),
        weigh: i32::from,
    })
}

/// Whether a creature could take on one more item.
pub fn has_room(who: Creature, def: &ItemDef) -> Verdict {
    let burden = burden(who);
    let more = (burden.weigh)(def.pounds);
    require(more == 0 || burden.carried + more <= burden.capacity, Refusal::TooHeavy)
}

/// Works out a hero's attacks and armour again from what it has in use.
pub fn refit(world: &mut World, who: Id) {
    let hero = world.creature(who);
    let mut sheet = crate::content::CreatureDef::clone(hero.own_sheet());
    let gear: Vec<ItemDef> =
        hero.gear_in_use().map(|(item, def)| super::corrosion::weakened(world, item, def)).collect();
    sheet.outfit(&gear.iter().collect::<Vec<_>>());
    world.put(who, Sheet(sheet.into()));
    refresh(world, who);
}

/// Takes in a change to a creature's items that leaves it with the same weapons and armour.
pub fn refresh(world: &mut World, who: Id) {
    conditions::refresh(world, who);
    world.announce(points::Refitted(who));
}

/// Makes an item, and has a creature carry it.
pub fn grant(world: &mut World, who: Id, kind: &ItemId) {
    let item = world.create(Item(kind.clone()));
    receive(world, who, item);
}

pub(super) fn receive(world: &mut World, who: Id, item: Id) {
    world.take::<Lying>(item);
    let spent = state(world, item).spent;
    if let Some(power) = kind(world, item).and_then(|it| it.power.clone()).filter(|_| spent > 0) {
        world.edit(who, |Spent { uses, .. }| {
            _ = uses.entry(power).and_modify(|own| *own = spent.max(*own)).or_insert(spent)
        });
    }
    if kind(world, item).is_some_and(|it| it.attunement.is_some()) {
        world.put(item, ItemState { is_unattuned: true, ..state(world, item) });
    }
    world.edit(who, |Gear(gear)| gear.push(item));
    refit(world, who);
}

/// Takes an item from a creature.
pub(super) fn part_with(world: &mut World, who: Id, item: Id) {
    let power = kind(world, item).and_then(|it| it.power.as_ref());
    let spent = power.and_then(|id| world.creature(who).own::<Spent>().uses.get(id)).copied().unwrap_or(0);
    if spent != state(world, item).spent {
        world.put(item, ItemState { spent, ..state(world, item) });
    }
    world.edit(who, |Gear(gear)| gear.retain(|&carried| carried != item));
    // A stat block that has its attacks written in keeps them, and a potion changes nobody's.
    if kind(world, item).is_some_and(|it| it.weapon.is_some() || it.armour.is_some() || it.shield.is_some()) {
        refit(world, who);
    } else {
        refresh(world, who);
    }
}

/// Does away with an item that a creature carries.
pub fn consume(world: &mut World, who: Id, item: Id) {
    part_with(world, who, item);
    world.take::<Item>(item);
}

/// Takes one use from an item, and does away with it if that was its last.
pub fn draw_on(world: &mut World, who: Id, item: Id) {
    let (state, most) = (state(world, item), kind(world, item).and_then(|it| it.charges).unwrap_or(1));
    let drawn = state.drawn.saturating_add(1);
    if drawn < most { world.put(item, ItemState { drawn, ..state }) } else { consume(world, who, item) }
}

/// A creature comes upon an item. One that it has no room for stays at its feet.
pub(super) fn find(world: &mut World, who: Id, kind: &ItemId) {
    let item = world.create((Item(kind.clone()), Lying(world.creature(who).space.at)));
    world.announce(points::Looting { item });
    let has_room = self::kind(world, item).is_some_and(|def| has_room(world.creature(who), def).is_ok());
    let verb = if has_room { "takes" } else { "has no room for" };
    world.say(who, format!("{{who}} {verb}: {}.", name(world, item)));
    if has_room {
        receive(world, who, item);
    }
}

/// The items that a creature could take, each with the body that it is on. Between fights, a dead friend's are all in reach.
pub fn within_reach(who: Creature) -> Vec<(Id, Option<Id>)> {
    let (world, is_calm) = (who.world, who.scene.fight().is_none());
    let is_near = |at: Square| journey::is_in_camp(world) || fixtures::within_reach(who, Place::In(at));
    let lying = world.all::<Lying>().filter(|it| is_near(it.1.0)).map(|it| (it.0, None));
    let bodies = world.creatures().filter(|it| it.is_dead() && it.is_known_to(who.side()));
    let bodies = bodies.filter(|it| (is_calm && it.side() == who.side()) || who.is_beside(*it));
    lying.chain(bodies.flat_map(|body| body.gear().map(move |it| (it.0, Some(body.id))))).collect()
}

/// What a deed would cost a creature, if it can be done. Between fights, heroes pass things along at no cost.
pub fn plan(who: Creature, item: Id, deed: &ItemDeed) -> Result<Cost, Refusal> {
    let (world, is_fighting) = (who.world, who.scene.fight().is_some());
    let is_there = match deed {
        ItemDeed::Take => within_reach(who).iter().any(|it| it.0 == item),
        _ => who.gear().any(|it| it.0 == item),
    };
    let def = kind(world, item).filter(|_| is_there).ok_or(Refusal::NoSuchItem)?;
    match *deed {
        ItemDeed::Special(ref action) => {
            let offer = examine(who, item).offers.into_iter().find(|it| it.id == *action);
            return offer.ok_or(Refusal::NoSuchRule)?.verdict.map(|()| Cost::Free);
        }
        ItemDeed::Give(to) => {
            let other =
                world.find(to).filter(|it| it.is_present() && it.side() == who.side() && to != who.id);
            let other = other.filter(|it| it.summoner().is_none()).ok_or(Refusal::BadTarget)?;
            require(!is_fighting || who.is_beside(other), Refusal::OutOfReach).and(has_room(other, def))?;
        }
        ItemDeed::Take => has_room(who, def)?,
        ItemDeed::Ready => require(!state(world, item).is_unknown, Refusal::Unidentified)?,
        ItemDeed::Drop | ItemDeed::Stow => {}
    }
    require(!is_fighting || (def.armour.is_none() && def.piece.is_none()), Refusal::NoTimeForArmour)?;
    match is_fighting {
        false => Ok(Cost::Free),
        true if who.budget().turn.interacted || def.shield.is_some() => budget::price(who, Basic::Handle),
        true => budget::can_act(who).map(|()| Cost::Free),
    }
}

pub(super) fn handle(world: &mut World, who: Id, item: Id, deed: &ItemDeed) -> Verdict {
    let (cost, name, state) =
        (plan(world.creature(who), item, deed)?, name(world, item).to_string(), state(world, item));
    if world.fight().is_some() && !matches!(deed, ItemDeed::Special(_)) {
        budget::pay_for_basic(world, who, cost);
        world.edit(who, |budget: &mut budget::Budget| budget.turn.interacted = true);
    }
    match *deed {
        ItemDeed::Give(to) => {
            world.say_of_two(who, to, format!("{{who}} gives {{other}}: {name}."));
            part_with(world, who, item);
            receive(world, to, item);
        }
        ItemDeed::Drop => {
            world.say(who, format!("{{who}} drops: {name}."));
            world.put(item, Lying(world.creature(who).space.at));
            part_with(world, who, item);
        }
        ItemDeed::Take => {
            let body =
                within_reach(world.creature(who)).into_iter().find(|it| it.0 == item).and_then(|it| it.1);
            if let Some(body) = body {
                part_with(world, body, item);
                if !world.creature(body).is_character() {
                    world.announce(points::Looting { item });
                }
            }
            world.say(who, format!("{{who}} takes: {}.", self::name(world, item)));
            receive(world, who, item);
        }
        ItemDeed::Stow | ItemDeed::Ready => {
            let is_stowed = *deed == ItemDeed::Stow;
            world.say(who, format!("{{who}} {}: {name}.", if is_stowed { "packs away" } else { "gets out" }));
            restate(world, who, item, ItemState { is_stowed, ..state });
        }
        ItemDeed::Special(ref action) => {
            _ = world.announce(points::Perform { who, action: action.clone(), target: Some(item) })
        }
    }
    Ok(())
}
