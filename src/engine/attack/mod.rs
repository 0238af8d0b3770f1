//! Attack rolls, by weapon and by spell: what one that could be made is made of.

mod cover;
mod resolve;

use bevy::prelude::World;
pub use cover::{Cover, cover, cover_behind};
pub(super) use resolve::strike;
pub use resolve::with_weapon;
use smallvec::SmallVec;

use super::budget::Swing;
use super::conditions;
use super::conditions::{DISTRACTED, DODGING, SURPRISED, UNCONSCIOUS};
use super::d20::{Chance, Kind, Modifier, Test};
use super::damage::Means;
use super::damage::{Blow, Wound};
use super::journal::Reason;
use super::points::{Aiming, DamageDice, Declaration, Declarations};
use super::weapons;
use super::*;
use crate::content::{AttackDef, DamageKind, Dice, Effect, Properties, Property, Rolls, Tag, When};
use crate::grid::{Feet, Size};

/// Declares that a melee hit is to knock out, and not to kill.
pub const SPARE: Tag = Tag::of("spare");

/// How a creature comes to be attacking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occasion {
    #[default]
    Turn,
    OffHand,
    Opportunity,
    /// An opportunity attack that a fumble has given, and that cannot be fumbled itself.
    Riposte,
    /// It was readied, or a power or a rule gave it.
    Granted,
}

/// A weapon attack that a creature means to make.
#[derive(Clone, Debug, Default)]
pub struct Strike {
    /// The attack's place in the stat block.
    pub with: usize,
    pub declared: Vec<Tag>,
    pub occasion: Occasion,
}

impl Strike {
    /// One with nothing declared.
    pub fn new(with: usize, occasion: Occasion) -> Strike {
        Strike { with, declared: Vec::new(), occasion }
    }

    /// A creature's next, on its own turn.
    pub fn planned(who: Creature, with: usize, declared: &[Tag]) -> Strike {
        let is_off_hand =
            who.budget().turn.attacks_made > 0 && budget::swing(who, Some(with)) == Ok(Swing::OffHand);
        Strike {
            with,
            declared: declared.to_vec(),
            occasion: if is_off_hand { Occasion::OffHand } else { Occasion::Turn },
        }
    }
}

/// An attack that could be made: its roll and its damage.
#[derive(Clone, Debug)]
pub struct Prospect {
    pub target: Id,
    pub test: Test,
    /// The dice of an ordinary hit, each with the name of what gives them.
    pub damage: SmallVec<[(Dice, DamageKind, Label); 1]>,
    pub explosive: bool,
    /// How it is made, if with a weapon.
    pub strike: Option<Strike>,
    /// Why any hit is a critical hit.
    pub sure_critical: Option<Reason>,
    /// What its declarations use up, in hit points, for the computer to weigh.
    pub price: i32,
    /// What else a preview says of it.
    pub notes: Vec<String>,
    gentle: bool,
    mundane: bool,
    /// It uses the attacker's once-a-turn extra damage.
    extra: bool,
}

/// What a creature may declare with a weapon attack.
pub fn declarations(who: Creature) -> Vec<Declaration> {
    let text = "A melee hit that takes the last hit point knocks out, and does not kill.".into();
    let spare = Declaration { id: SPARE, name: "Spare", text, verdict: Ok(()) };
    who.consult(Declarations { who: who.id, list: vec![spare] }).list
}

/// Refuses to let a creature harm its charmer.
pub(super) fn may_harm(by: Creature, target: Creature) -> Verdict {
    let charmed =
        by.status.effects.iter().any(|it| it.effect == Effect::SparesSource && it.source == Some(target.id));
    require(!charmed, Refusal::Charmed)
}

/// Whether a creature has run far enough, this turn, for an attack's charge.
fn is_charging(by: Creature, attack: &AttackDef) -> bool {
    let run = by.budget().run.filter(|_| by.has_turn()).map(|run| run.1);
    attack.charge.as_ref().is_some_and(|it| run >= Some(it.0))
}

fn ally_beside(by: Creature, target: Creature) -> bool {
    by.allies().any(|ally| ally.id != target.id && !ally.is_incapacitated() && ally.is_beside(target))
}

impl Prospect {
    /// An attack roll that is known to be in range, with no damage yet.
    pub(super) fn new(
        by: Creature,
        target: Creature,
        name: impl Into<Label>,
        bonus: i32,
        melee: bool,
        weapon: Option<(&AttackDef, Occasion)>,
    ) -> Prospect {
        let kind = Kind::Attack {
            target: target.id,
            melee,
            ability: weapon.map_or(by.sheet.casting, |it| it.0.ability(&by.sheet.abilities)),
            weapon: weapon.filter(|it| !it.0.is(Property::Spell)).map(|(attack, occasion)| {
                let mut properties = Properties::from_slice(&attack.properties);
                if occasion == Occasion::OffHand {
                    properties.push(Property::LeftHand);
                }
                properties
            }),
        };
        let mut test = Test::new(by, kind, name, &[("to hit", bonus)]);
        let (near, sees, is_seen) = (by.space.steps_to(target.space) <= 1, by.sees(target), target.sees(by));
        let against = [
            Rolls::AttacksAgainst,
            if near { Rolls::AttacksAgainstFromNear } else { Rolls::AttacksAgainstFromAfar },
        ];
        // Nobody dodges what they cannot see coming, and nobody is their own distraction.
        let counts = |it: &&status::Applied| match it.condition.as_ref() {
            Some(id) if *id == DODGING => is_seen,
            Some(id) if *id == DISTRACTED => it.source != Some(by.id),
            _ => true,
        };
        for applied in target.status.effects.iter().filter(counts) {
            test.apply(target, by, applied, |rolls| against.contains(&rolls));
        }
        if !sees {
            test.disadvantage.push("cannot see the target".into());
        }
        // That it sees nothing is part of being unconscious, and no second reason.
        if !is_seen && !target.has(&UNCONSCIOUS) {
            test.advantage.push("unseen by the target".into());
        }
        let crowds = |enemy: Creature| {
            !enemy.is_hidden() && enemy.is_beside(by) && !enemy.is_incapacitated() && enemy.sees(by)
        };
        if !melee && by.present_near(Some(by.side().other()), by.space, 1).any(crowds) {
            test.disadvantage.push("an enemy within 5 ft".into());
        }
        if let Some(why) = by.why(&Effect::PackTactics).filter(|_| ally_beside(by, target)) {
            test.advantage.push(why.into());
        }
        let bonuses = target.armour_bonuses().map(|(name, value)| Modifier { value, reason: name.into() });
        test.raised = bonuses.chain(cover(by, target).bonus()).collect();
        test.needs = Some(i32::from(target.sheet.ac) + test.raised.iter().map(|it| it.value).sum::<i32>());
        let is_deadly = |it: &&status::Applied| matches!(&it.effect, Effect::CriticalAgainst(is) if target.meets(is, Some(by)));
        let sure_critical = (near && target.is(&Effect::Helpless)).then(|| "helpless".into());
        let sure_critical = sure_critical
            .or_else(|| by.status.effects.iter().find(is_deadly).map(|it| Reason::from(&it.name)));
        Prospect {
            target: target.id,
            test,
            damage: SmallVec::new(),
            explosive: false,
            gentle: false,
            sure_critical,
            strike: None,
            price: 0,
            notes: Vec::new(),
            mundane: false,
            extra: false,
        }
    }

    /// An attack with one of a creature's weapons, if the target is in reach or range.
    pub fn weapon(by: Creature, target: Creature, strike: &Strike) -> Result<Prospect, Refusal> {
        let attack = by.sheet.attacks.get(strike.with).ok_or(Refusal::NotKnown)?;
        may_harm(by, target)?;
        weapons::check(by, attack)?;
        require(attack.needs.as_ref().is_none_or(|is| target.meets(is, Some(by))), Refusal::BadTarget)?;
        match attack.range {
            Some((normal, long)) => require(by.distance_to(target) <= normal.max(long), Refusal::OutOfRange)?,
            None => {
                require(by.scene.metric().reaches(by.space, target.space, attack.reach), Refusal::OutOfReach)?
            }
        }
        require(by.scene.has_line(by.space, target.space), Refusal::NoLine)?;
        for id in &strike.declared {
            declarations(by).into_iter().find(|it| it.id == *id).ok_or(Refusal::NoSuchRule)?.verdict?;
        }
        let (prospect, verdict) = Prospect::regardless(by, target, strike)?;
        verdict.map(|()| prospect)
    }

    /// The same wherever the target is, with what the house rules say to it.
    pub(super) fn regardless(
        by: Creature,
        target: Creature,
        strike: &Strike,
    ) -> Result<(Prospect, Verdict), Refusal> {
        let attack = by.sheet.attacks.get(strike.with).ok_or(Refusal::NotKnown)?;
        require(by.id != target.id, Refusal::BadTarget)?;
        let stabbing =
            weapons::stabs(by, attack, target).then(|| AttackDef { range: None, ..attack.clone() });
        let adapted = stabbing.or_else(|| weapons::in_one_hand(by, attack));
        let attack = adapted.as_ref().unwrap_or(attack);
        let mut it = Prospect::new(
            by,
            target,
            &attack.name,
            attack.to_hit.into(),
            attack.range.is_none(),
            Some((attack, strike.occasion)),
        );
        let distance = by.distance_to(target);
        let hindrances = [
            (attack.range.is_some_and(|(normal, _)| distance > normal), "long range"),
            (attack.is(Property::Heavy) && by.sheet.size <= Size::Small, "too heavy a weapon"),
            (attack.is(Property::Unwieldy) && distance <= Feet::SQUARE, "too close for this weapon"),
        ];
        it.test.disadvantage.extend(hindrances.into_iter().filter(|it| it.0).map(|it| it.1.into()));
        (it.explosive, it.gentle) = (attack.is(Property::Explosive), attack.is(Property::Gentle));
        let is_bane = |it: &Effect| matches!(it, Effect::HurtBy(property) if attack.is(*property));
        it.mundane =
            !attack.is(Property::Magical) && !by.is(&Effect::MagicWeapons) && !target.effects().any(is_bane);
        it.strike = Some(strike.clone());
        if weapons::slings_shield(by, attack) {
            it.notes.push("Leaves no hand for the shield, until the next turn".into());
            it.price += 2;
        }
        let mut dice = attack.damage.clone();
        if by.is(&Effect::Dwindles) && by.hp() * 2 <= by.max_hp() {
            dice = dice.halved();
        }
        if strike.occasion == Occasion::OffHand {
            it.notes.push("Off hand, as a bonus action".into());
            // A fist's 1 is not a modifier.
            let kept = i32::from(attack.enchantment) + i32::from(dice.each().next().is_none());
            dice = dice.bare().plus(dice.bonus().min(kept));
        }
        it.damage.push((dice, attack.kind, it.test.label.clone()));
        it.damage.extend(attack.plus.iter().map(|(dice, kind)| (dice.clone(), *kind, it.test.label.clone())));
        let charge = attack.charge_dice.clone().filter(|_| is_charging(by, attack));
        it.damage.extend(charge.map(|dice| (dice, attack.kind, "charge".into())));
        it.damage.retain(|(dice, ..)| !dice.is_nothing());
        let mut verdict = Ok(());
        if by.scene.is_advised::<Aiming>() {
            Aiming { attack: it, verdict } = by.consult(Aiming { attack: it, verdict });
        }
        it.add_features(by, target, attack);
        Ok((it, verdict))
    }

    fn add_features(&mut self, by: Creature, target: Creature, attack: &AttackDef) {
        let (edge, is_first) = (self.test.edge(), !by.budget().struck_extra);
        let deft = (attack.range.is_some() && !attack.is(Property::Thrown)) || attack.is(Property::Finesse);
        let is_enchanted = |applied: &status::Applied| {
            let is_on_it =
                |it: &conditions::Active| it.weapon.as_deref().is_none_or(|name| name == attack.weapon());
            let mut given = by.given().iter().filter(|it| Some(&it.id) == applied.condition.as_ref());
            !attack.is(Property::Magical)
                && !attack.is(Property::Natural)
                && (applied.condition.is_none() || given.any(is_on_it))
        };
        let earns = |when: &When| match when {
            When::Sneaking => deft && (edge > 0 || (edge == 0 && ally_beside(by, target))),
            When::AllyBeside => ally_beside(by, target),
            When::Surprising => target.has(&SURPRISED),
        };
        let one_handed = attack.range.is_none()
            && !attack.is(Property::TwoHanded)
            && !attack.is(Property::Natural)
            && self.occasion() != Some(Occasion::OffHand)
            && by.budget().held.as_ref().is_none_or(|it| it.len() < 2);
        for applied in by.status.effects.iter() {
            let (dice, kind, once) = match &applied.effect {
                Effect::CriticalOn(face) => {
                    self.test.critical_on = self.test.critical_on.min(i32::from(*face));
                    continue;
                }
                Effect::EnchantsWeapon(more) if is_enchanted(applied) => {
                    self.test.add((*more).into(), &applied.name);
                    self.mundane = false;
                    (Dice::flat((*more).into()), attack.kind, false)
                }
                _ if self.damage.is_empty() => continue,
                Effect::DamageAgainst(is, dice) if target.meets(is, Some(by)) => {
                    (dice.clone(), attack.kind, false)
                }
                Effect::ExtraDamage(dice, when) if is_first && earns(when) => {
                    (dice.clone(), attack.kind, true)
                }
                Effect::ExtraDamageOf(dice, kind) if is_first && by.has_turn() => (dice.clone(), *kind, true),
                Effect::WeaponDamage(more) => (Dice::flat((*more).into()), attack.kind, false),
                Effect::Duellist(more) if one_handed => (Dice::flat((*more).into()), attack.kind, false),
                _ => continue,
            };
            self.damage.push((dice, kind, (&applied.name).into()));
            self.extra |= once;
        }
    }

    /// The same attack, made with something that is no magic.
    pub(super) fn improvised(self) -> Prospect {
        Prospect { mundane: true, ..self }
    }

    /// How it comes to be made, if with a weapon.
    pub fn occasion(&self) -> Option<Occasion> {
        self.strike.as_ref().map(|strike| strike.occasion)
    }

    /// What is declared with it.
    pub fn declared(&self) -> &[Tag] {
        self.strike.as_ref().map_or(&[], |strike| &strike.declared)
    }

    /// Whether it is made hand to hand.
    pub fn is_melee(&self) -> bool {
        matches!(self.test.kind, Kind::Attack { melee: true, .. })
    }

    /// The dice of a hit, as the rules in force have them.
    pub fn dice(
        &self,
        world: &World,
        critical: bool,
    ) -> impl Iterator<Item = (DamageDice, DamageKind, &Label)> {
        self.damage.iter().map(move |(dice, kind, label)| {
            let (dice, critical, declared) =
                (dice.clone(), critical.then(|| dice.bare()), self.declared().to_vec());
            (
                world.consult(DamageDice {
                    by: Some(self.test.who),
                    dice,
                    critical,
                    declared,
                    ..Default::default()
                }),
                *kind,
                label,
            )
        })
    }

    /// The blow that it deals with some wounds.
    pub fn blow(&self, wounds: impl IntoIterator<Item = Wound>, critical: bool) -> Blow {
        let wounds = wounds
            .into_iter()
            .map(|wound| Wound { mundane: self.mundane, magical: !self.mundane, ..wound })
            .collect();
        Blow {
            critical,
            from: Some((self.test.who, self.test.from.footprint())),
            explosive: self.explosive,
            gentle: self.gentle,
            means: match &self.test.kind {
                Kind::Attack { weapon: Some(_), melee: true, .. } => Means::Melee,
                Kind::Attack { weapon: Some(_), .. } => Means::Shot,
                _ => Means::Spell,
            },
            nonlethal: self.is_melee() && self.declared().contains(&SPARE),
            declared: self.declared().to_vec(),
            ..Blow::new(self.target, wounds)
        }
    }

    /// The blow of an ordinary hit with average dice.
    pub fn typical_blow(&self, world: &World) -> Blow {
        let critical = self.sure_critical.is_some();
        self.blow(
            self.dice(world, critical).map(|(dice, kind, _)| Wound::typical(&dice.all(), kind)),
            critical,
        )
    }

    /// The chance to hit.
    pub fn chance(&self) -> Chance {
        self.test.chance()
    }
}
