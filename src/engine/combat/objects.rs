//! Attacking objects: shut doors, panels of conjured walls, and webs or nets that hold a creature.

use bevy::prelude::World;

use super::attack::{hindrances, weapon_bonus};
use super::{conditions, damage, spending};
use crate::content::{DamageKind, Dice, DoorKind, Effect, ObjectDef, Side};
use crate::engine::character::{gear, weapons};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::dungeon::{doors, noticing};
use crate::engine::events::{DamagePart, Label, Note, WriteJournal, journal};
use crate::engine::hooks::PlanObjectAttack;
use crate::engine::magic::stone_walls;
use crate::engine::movement::falling;
use crate::engine::plans::{AttackOccasion, D20Kind, D20Test, WeaponAttack};
use crate::engine::query::budget;
use crate::engine::state::{ActiveCondition, Conditions, Creature, Door, DoorState, Id, WorldExt};
use crate::grid::{Feet, Space, Square};

/// The identity of an attackable object.
#[derive(Clone, Debug)]
enum ObjectId {
    Door(Id),
    /// The conjured wall's panel that covers this square.
    Panel(Square),
    /// A web or a net, as the creature that it holds and the condition that it gives.
    Bond(Id, Box<ActiveCondition>),
}

/// An object that can be attacked.
#[derive(Clone, Debug)]
pub struct Object {
    which: ObjectId,
    pub def: ObjectDef,
    /// The object's remaining hit points.
    pub hp: i32,
    pub space: Space,
}

/// Returns the web or the net that holds a creature.
pub fn bond(victim: Creature) -> Option<Object> {
    victim.active_conditions().iter().find_map(|active| {
        let def = victim.game_state.content().conditions.get(&active.id)?.object.clone()?;
        let hp = i32::from(def.hp) - i32::from(active.damage.unwrap_or(0));
        Some(Object { which: ObjectId::Bond(victim.id, active.clone().into()), def, hp, space: victim.space })
    })
}

fn panel(world: &World, at: Square) -> Option<Object> {
    let (def, hp) = stone_walls::panel_at(world, at)?;
    let space = Space::cube(at, world.layout().map.cell(at).floor);
    Some(Object { which: ObjectId::Panel(at), def: def.clone(), hp: hp.into(), space })
}

fn door(world: &World, at: Square) -> Option<Object> {
    let is_there = |door: &Door| {
        door.door_state == DoorState::Shut
            && door.def.kind != DoorKind::Secret
            && door.def.place().squares().contains(&at)
    };
    let (id, door) = world.with_component::<Door>().find(|it| is_there(it.1))?;
    let def =
        ObjectDef { name: "door".into(), ac: doors::DOOR_ARMOUR, hp: door.def.hp, ..ObjectDef::default() };
    let space = Space::cube(at, world.map().cell(at).floor);
    Some(Object { which: ObjectId::Door(id), def, hp: door.def.hp.into(), space })
}

/// Returns the object in a square, if a side knows of it.
pub fn at(world: &World, side: Side, square: Square) -> Option<Object> {
    let mut held = world.present().filter(|it| it.space.footprint().contains(square) && it.is_known_to(side));
    held.find_map(bond).or_else(|| panel(world, square)).or_else(|| door(world, square))
}

/// Whether a creature knows of any web, net or conjured wall that it could attack.
pub fn are_any(who: Creature) -> bool {
    stone_walls::squares(who.world).next().is_some()
        || who.present().any(|it| it.is_known_to(who.side()) && bond(it).is_some())
}

/// Returns the squares of the conjured walls that can be broken.
pub fn wall_squares(world: &World) -> impl Iterator<Item = Square> {
    stone_walls::squares(world)
}

/// A planned attack on an object.
pub struct ObjectAttack {
    pub object: Object,
    pub test: D20Test,
    pub damage: Vec<(Dice, DamageKind)>,
}

impl Object {
    /// Returns the attack roll against the object, for a weapon or a spell with this name and attack bonus.
    pub fn test(&self, by: Creature, kind: D20Kind, name: &str, bonus: i32) -> D20Test {
        let is_ranged = matches!(kind, D20Kind::AttackObject { melee: false, .. });
        let mut test =
            D20Test::new(by, kind, format!("{name} attack on the {}", self.def.name), &[("to hit", bonus)]);
        let is_crowded = by.enemies().any(|it| it.is_beside(by) && !it.is_incapacitated() && it.sees(by));
        test.disadvantage.extend((is_ranged && is_crowded).then(|| "an enemy within 5 ft".into()));
        test.against(self.def.ac)
    }

    /// Checks that the object is within a distance of a creature and in its line of effect. A wall would
    /// block its own line, so its face counts.
    pub fn is_within(&self, by: Creature, distance: Feet, too_far: Refusal) -> Verdict {
        require(by.game_state.metric().reaches(by.space, self.space, distance), too_far)?;
        require(by.game_state.has_line(by.space, self.space), Refusal::NoLine)
    }

    /// Deals damage to the object, and destroys it at 0 hit points.
    pub fn damage(&self, world: &mut World, wounds: &[DamagePart]) {
        self.lose(world, self.damage_taken(wounds));
    }

    fn damage_taken(&self, wounds: &[DamagePart]) -> i32 {
        wounds.iter().map(|it| self.def.takes(it.amount, it.kind)).sum()
    }

    /// Takes hit points from the object, ignoring its defences.
    pub fn lose(&self, world: &mut World, amount: i32) {
        let (name, left) = (&self.def.name, (self.hp - amount).max(0) as u16);

        match &self.which {
            ObjectId::Door(id) => doors::damage_door(world, *id, amount),
            ObjectId::Panel(at) => {
                world.narrate(Note::ObjectDamaged { name: Label::new(name), amount, left });
                stone_walls::set_panel(world, *at, left);
            }
            ObjectId::Bond(victim, active) => {
                world.say(*victim, Note::BondDamaged { name: Label::new(name), amount, left });
                conditions::remove_where(world, *victim, |it| left == 0 && *it == **active);
                let owner = active.source.and_then(|it| world.find(it)).filter(|_| left == 0);
                let ruined = owner.and_then(|it| {
                    Some((it.id, it.gear().find(|it| Some(&it.1.id) == self.def.item.as_ref())?.0))
                });
                ruined.into_iter().for_each(|(owner, item)| gear::consume(world, owner, item));
                world.edit(*victim, |Conditions(list)| {
                    list.iter_mut()
                        .filter(|it| **it == **active)
                        .for_each(|it| it.damage = Some(self.def.hp - left));
                });
                falling::check_support(world, *victim);
            }
        }
    }
}

impl ObjectAttack {
    /// Plans a weapon attack on the object in a square, if it is in reach or range.
    pub fn with_weapon(by: Creature, square: Square, with: usize) -> Result<ObjectAttack, Refusal> {
        let attack = by.sheet.attacks.get(with).ok_or(Refusal::NotKnown)?;
        let one_handed = crate::engine::query::weapons::in_one_hand(by, attack);
        let attack = one_handed.as_ref().unwrap_or(attack);
        let object = at(by.world, by.side(), square).ok_or(Refusal::NoObject)?;
        match attack.range {
            Some((normal, long)) => object.is_within(by, normal.max(long), Refusal::OutOfRange)?,
            None => object.is_within(by, attack.reach, Refusal::OutOfReach)?,
        }
        let ability = attack.ability(&by.sheet.abilities);
        let kind = D20Kind::AttackObject { melee: attack.range.is_none(), is_weapon: true, ability };
        let mut test = object.test(by, kind, &attack.name, attack.to_hit.into());
        test.disadvantage.extend(hindrances(
            by,
            attack,
            by.game_state.metric().distance(by.space, object.space),
        ));
        let is_off_hand = WeaponAttack::planned(by, with, &[]).occasion == AttackOccasion::OffHand;
        let mut dice = super::attack::weapon_dice(attack, is_off_hand);
        for applied in by.status.effects.iter() {
            if let Some((to_hit, damage)) = weapon_bonus(by, attack, applied) {
                (to_hit != 0).then(|| test.add(to_hit, &applied.name));
                dice = dice.plus(damage);
            } else if let Effect::CriticalOn(face) = applied.effect {
                test.critical_on = test.critical_on.min(face.into());
            }
        }
        let damage = [(dice, attack.kind)].into_iter().chain(attack.plus.iter().cloned()).collect();
        let PlanObjectAttack { test, damage, .. } =
            by.consult(PlanObjectAttack { test, damage, weapon: attack.clone(), is_off_hand });
        Ok(ObjectAttack { object, test, damage })
    }

    /// Returns the average damage that a hit deals to the object.
    pub fn average(&self) -> i32 {
        self.damage.iter().map(|(dice, kind)| self.object.def.takes(dice.average(), *kind)).sum()
    }

    /// Rolls the attack, and deals its damage on a hit. Returns whether it hit.
    pub fn resolve(self, world: &mut World) -> bool {
        let (who, label, critical_on) = (self.test.who, self.test.label.clone(), self.test.critical_on);
        noticing::reveal(world, who);
        let roll = self.test.roll(world);
        if roll.success {
            let wound = |(dice, kind): &(Dice, DamageKind)| {
                let dice =
                    dice.clone().and(&dice.bare(), (roll.natural() >= critical_on && !roll.amended).into());
                damage::roll(world, Some(who), &dice, *kind, label.clone())
            };
            let wounds: Vec<DamagePart> = self.damage.iter().map(wound).collect();
            let amount = self.object.damage_taken(&wounds);
            // The party learns of an unseen attacker's blows only when the object gives way.
            if amount < self.object.hp && !world.creature(who).is_known_to(Side::Party) {
                journal::in_secret(world, |world| self.object.lose(world, amount));
            } else {
                self.object.lose(world, amount);
            }
        }
        roll.success
    }
}

/// Plans a weapon attack on the object in a square, if the creature can make it and pay for it.
pub fn plan(by: Creature, square: Square, with: usize) -> Result<ObjectAttack, Refusal> {
    budget::attack_payment(by, Some(with))?;
    ObjectAttack::with_weapon(by, square, with)
}

pub(super) fn attack(world: &mut World, by: Id, square: Square, with: usize) -> Verdict {
    let attack = ObjectAttack::with_weapon(world.creature(by), square, with)?;
    spending::pay_for_attack(world, by, Some(with));
    weapons::draw(world, by, with);
    if matches!(attack.test.kind, D20Kind::AttackObject { melee: false, .. }) {
        weapons::spend_shot(world, by, with, square);
    }
    attack.resolve(world);
    if world.fight().is_none() {
        weapons::gather(world);
    }
    Ok(())
}

/// Deals an area's damage to the webs and nets on its victims.
pub fn damage_bonds(world: &mut World, victims: &[Id], wounds: &[DamagePart]) {
    for &victim in victims {
        let is_hurt = |it: &Object| wounds.iter().any(|wound| it.def.takes(wound.amount, wound.kind) > 0);
        bond(world.creature(victim)).filter(is_hurt).into_iter().for_each(|it| it.damage(world, wounds));
    }
}

/// Deals an area's damage to each door and each panel of a conjured wall that is in it, or at its edge.
pub fn wreck(world: &mut World, squares: &[Square], wounds: &[DamagePart]) {
    doors::damage_doors(
        world,
        squares,
        wounds.iter().map(|it| ObjectDef::default().takes(it.amount, it.kind)).sum(),
    );
    for at in stone_walls::panels_beside(world, squares) {
        panel(world, at).into_iter().for_each(|it| it.damage(world, wounds));
    }
}
