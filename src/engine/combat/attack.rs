//! Planning a weapon or spell attack: its legality, modifiers and damage dice.

use smallvec::SmallVec;

use crate::content::{AttackDef, DamageKind, Dice, Effect, Properties, Property, Rolls, Tag};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::{DamagePart, Label, Modifier, Reason};
use crate::engine::hooks::{DamageDice, Declarations, PlanAttack};
use crate::engine::plans::attack_plan::SPARE;
use crate::engine::plans::{AttackOccasion, AttackPlan, D20Kind, D20Test, Damage, Declaration, WeaponAttack};
use crate::engine::query::cover::cover;
use crate::engine::query::{AttackPayment, budget, obstruction, weapons};
use crate::engine::state::conditions::{DISTRACTED, DODGING, UNCONSCIOUS};
use crate::engine::state::{ActiveCondition, ActiveEffect, Creature};
use crate::grid::{Feet, Size};

/// The reason for the disadvantage of an attack beyond its normal range.
pub const LONG_RANGE: &str = "long range";

impl WeaponAttack {
    /// Returns the next weapon attack that a creature would make on its own turn.
    pub fn planned(who: Creature, with: usize, declared: &[Tag]) -> WeaponAttack {
        let is_off_hand = who.budget().turn.attacks_made > 0
            && budget::attack_payment(who, Some(with)) == Ok(AttackPayment::OffHand);
        WeaponAttack {
            with,
            declared: declared.to_vec(),
            occasion: if is_off_hand { AttackOccasion::OffHand } else { AttackOccasion::Turn },
        }
    }
}

/// Returns the options that a creature may declare with a weapon attack.
pub fn declarations(who: Creature) -> Vec<Declaration> {
    let text = "A melee hit that takes the last hit point knocks out, and does not kill.".into();
    let spare = Declaration { id: SPARE, name: "Spare", text, verdict: Ok(()) };
    who.consult(Declarations { who: who.id, list: vec![spare] }).list
}

/// Checks that the target is neither the creature's charmer, which it may not harm, nor cut off from it.
pub fn may_harm(by: Creature, target: Creature) -> Verdict {
    let charmed = by
        .effects_if_any(&Effect::SparesSource)
        .iter()
        .any(|it| it.effect == Effect::SparesSource && it.source == Some(target.id));
    require(!charmed, Refusal::Charmed).and(require(!obstruction::is_cut_off(by, target), Refusal::NoLine))
}

/// Whether a creature has moved far enough this turn to earn an attack's charge bonus.
pub fn is_charging(by: Creature, attack: &AttackDef) -> bool {
    let run = by.budget().run.filter(|_| by.has_turn()).map(|run| run.1);
    attack.charge.as_ref().is_some_and(|it| run >= Some(it.0))
}

/// Returns a weapon's own damage dice, to which an off hand adds no modifier.
pub(super) fn weapon_dice(attack: &AttackDef, is_off_hand: bool) -> Dice {
    let mut dice = attack.damage.clone();
    if is_off_hand {
        // An unarmed strike's flat 1 damage is not an ability modifier, so the off hand keeps it.
        let kept = i32::from(attack.enchantment) + i32::from(dice.each().next().is_none());
        dice = dice.bare().plus(dice.bonus().min(kept));
    }
    dice
}

/// Returns what an effect adds to a weapon's attack roll and to its damage, whatever the target is.
pub(super) fn weapon_bonus(by: Creature, attack: &AttackDef, applied: &ActiveEffect) -> Option<(i32, i32)> {
    let is_enchanted = || {
        let is_on_it = |it: &ActiveCondition| it.weapon.as_deref().is_none_or(|name| name == attack.weapon());
        let mut given = by.active_conditions().iter().filter(|it| Some(&it.id) == applied.condition.as_ref());
        !attack.is(Property::Magical)
            && !attack.is(Property::Natural)
            && (applied.condition.is_none() || given.any(is_on_it))
    };

    match applied.effect {
        Effect::EnchantsWeapon(more) if is_enchanted() => Some((more.into(), more.into())),
        Effect::WeaponDamage(more) => Some((0, more.into())),

        _ => None,
    }
}

/// Whether an attack is made as well underwater as on land.
fn suits_water(by: Creature, attack: &AttackDef) -> bool {
    let name = attack.weapon().to_lowercase();
    let is_one_of = |weapons: &[&str]| weapons.iter().any(|it| name.contains(it));
    attack.is(Property::Spell)
        || match attack.range {
            None => {
                by.status.swim_speed > Feet::ZERO
                    || is_one_of(&["dagger", "javelin", "shortsword", "spear", "trident"])
            }
            Some(_) => is_one_of(&["crossbow", "net", "javelin", "spear", "trident", "dart"]),
        }
}

/// Returns the reasons, in the weapon and the distance, for which an attack has disadvantage.
pub(super) fn hindrances(
    by: Creature,
    attack: &AttackDef,
    distance: Feet,
) -> impl Iterator<Item = Reason> + use<> {
    let hindrances = [
        (attack.range.is_some_and(|(normal, _)| distance > normal), LONG_RANGE),
        (by.is_underwater() && !suits_water(by, attack), "underwater"),
        (attack.is(Property::Heavy) && by.sheet.size <= Size::Small, "too heavy a weapon"),
        (attack.is(Property::Unwieldy) && distance <= Feet::SQUARE, "too close for this weapon"),
    ];
    hindrances.into_iter().filter(|it| it.0).map(|it| it.1.into())
}

impl AttackPlan {
    /// Plans an attack roll that is known to be in range. The plan has no damage yet.
    pub fn new(
        by: Creature,
        target: Creature,
        name: impl Into<Label>,
        bonus: i32,
        melee: bool,
        weapon: Option<(&AttackDef, AttackOccasion)>,
    ) -> AttackPlan {
        let kind = D20Kind::Attack {
            target: target.id,
            melee,
            ability: weapon.map_or(by.sheet.casting, |it| it.0.ability(&by.sheet.abilities)),
            weapon: weapon.filter(|it| !it.0.is(Property::Spell)).map(|(attack, occasion)| {
                let mut properties = Properties::from_slice(&attack.properties);
                if occasion == AttackOccasion::OffHand {
                    properties.push(Property::LeftHand);
                }
                properties
            }),
        };
        let mut test = D20Test::new(by, kind, name, &[("to hit", bonus)]);
        let (near, sees, is_seen) = (by.space.steps_to(target.space) <= 1, by.sees(target), target.sees(by));
        let against = [
            Rolls::AttacksAgainst,
            if near { Rolls::AttacksAgainstFromNear } else { Rolls::AttacksAgainstFromAfar },
        ];
        // Dodging only works against a visible attacker, and a creature gains nothing from its own Help
        // action.
        let counts = |it: &&ActiveEffect| match it.condition.as_ref() {
            Some(id) if *id == DODGING => is_seen,
            Some(id) if *id == DISTRACTED => it.source != Some(by.id),
            _ => true,
        };
        for applied in target.status.effects.iter().filter(counts) {
            test.apply(target, by, applied, |rolls| against.contains(&rolls));
        }
        if !sees && !by.is(&Effect::FightsUnseen) {
            test.disadvantage.push("cannot see the target".into());
        }
        // Being unconscious already gives advantage, so not seeing the attacker is not listed as a second
        // reason.
        if !is_seen && !target.has(&UNCONSCIOUS) {
            test.advantage.push("unseen by the target".into());
        }
        let crowds = |enemy: Creature| {
            enemy.takes_sides() && enemy.is_beside(by) && !enemy.is_incapacitated() && enemy.sees(by)
        };
        if !melee
            && by.game_state.roster.may_be_near(by.side().other(), by.space.footprint(), 1)
            && by.present_near(Some(by.side().other()), by.space, 1).any(crowds)
        {
            test.disadvantage.push("an enemy within 5 ft".into());
        }

        let bonuses = target.armour_bonuses().map(|(name, value)| Modifier { value, reason: name.into() });
        bonuses.chain(cover(by, target).bonus()).for_each(|it| test.raised.push(it));
        test.needs = Some(i32::from(target.sheet.ac) + test.raised.iter().map(|it| it.value).sum::<i32>());

        AttackPlan {
            target: target.id,
            test,
            damage: SmallVec::new(),
            explosive: false,
            spell_level: 0,
            is_maximised: false,
            gentle: false,
            auto_critical: None,
            strike: None,
            price: 0,
            notes: Vec::new(),
            mundane: false,
            is_adjacent: near,
            once: Vec::new(),
            rerolls: (0, 0),
            extra_dice: 0,
        }
    }

    /// Plans an attack with one of a creature's weapons, if the target is in reach or range.
    pub fn weapon(by: Creature, target: Creature, strike: &WeaponAttack) -> Result<AttackPlan, Refusal> {
        let attack = by.sheet.attacks.get(strike.with).ok_or(Refusal::NotKnown)?;
        may_harm(by, target)?;
        weapons::check(by, attack)?;
        require(attack.needs.as_ref().is_none_or(|is| target.meets(is, Some(by))), Refusal::BadTarget)?;
        match attack.range {
            Some((normal, long)) => require(by.distance_to(target) <= normal.max(long), Refusal::OutOfRange)?,
            None => require(
                by.game_state.metric().reaches(by.reaching_from(), target.space, attack.reach),
                Refusal::OutOfReach,
            )?,
        }
        require(by.game_state.has_line(by.space, target.space), Refusal::NoLine)?;
        require(
            attack.range.is_none()
                || attack.is(Property::Boulder)
                || !obstruction::stops_missiles(by.game_state, by.space, target.space),
            Refusal::NoLine,
        )?;
        for id in &strike.declared {
            declarations(by).into_iter().find(|it| it.id == *id).ok_or(Refusal::NoSuchRule)?.verdict?;
        }
        let (attack_plan, verdict) = AttackPlan::regardless(by, target, strike)?;
        verdict.map(|()| attack_plan)
    }

    /// Plans a weapon attack without checking reach or range. Also returns the house rules' verdict on it.
    #[inline(always)]
    pub fn regardless(
        by: Creature,
        target: Creature,
        strike: &WeaponAttack,
    ) -> Result<(AttackPlan, Verdict), Refusal> {
        let attack = by.sheet.attacks.get(strike.with).ok_or(Refusal::NotKnown)?;
        require(by.id != target.id, Refusal::BadTarget)?;
        let stabbing = weapons::is_used_in_melee(by, attack, target)
            .then(|| AttackDef { range: None, ..attack.clone() });
        let adapted = stabbing.or_else(|| weapons::in_one_hand(by, attack));
        let attack = adapted.as_ref().unwrap_or(attack);
        let mut it = AttackPlan::new(
            by,
            target,
            &attack.name,
            attack.to_hit.into(),
            attack.range.is_none(),
            Some((attack, strike.occasion)),
        );
        hindrances(by, attack, by.distance_to(target)).for_each(|why| it.test.disadvantage.push(why));
        if attack.range.is_some_and(|(normal, _)| by.distance_to(target) > normal)
            && by.is_underwater()
            && !attack.is(Property::Spell)
        {
            it.test.fails = Some("long range underwater".into());
        }
        (it.explosive, it.gentle) = (attack.is(Property::Explosive), attack.is(Property::Gentle));
        let is_bane = |it: &Effect| matches!(it, Effect::HurtBy(property) if attack.is(*property));
        it.mundane = !attack.is(Property::Magical) && !target.effects().any(is_bane);
        it.strike = Some(strike.clone());
        if weapons::slings_shield(by, attack) {
            it.notes.push("Leaves no hand for the shield, until the next turn".into());
            it.price += 2;
        }
        let is_off_hand = strike.occasion == AttackOccasion::OffHand;
        if is_off_hand {
            it.notes.push("Off hand, as a bonus action".into());
        }
        let mut deal = |dice: Dice, kind, label: &Label| {
            if !dice.is_nothing() {
                it.damage.push((dice, kind, label.clone()));
            }
        };
        deal(weapon_dice(attack, is_off_hand), attack.kind, &it.test.label);
        attack.plus.iter().for_each(|(dice, kind)| deal(dice.clone(), *kind, &it.test.label));
        if let Some(dice) = attack.charge_dice.as_ref().filter(|_| is_charging(by, attack)) {
            deal(dice.clone(), attack.kind, &"charge".into());
        }
        it.add_features(by, attack);
        let (mut hook, triggers) =
            (PlanAttack { attack: it, verdict: Ok(()) }, by.game_state.triggers_for([by, target]));
        by.game_state.consult_for(by.world, triggers, &mut hook, |_, _| {});
        Ok((hook.attack, hook.verdict))
    }

    fn add_features(&mut self, by: Creature, attack: &AttackDef) {
        for applied in &by.status.effects {
            if let Effect::CriticalOn(face) = applied.effect {
                self.test.critical_on = self.test.critical_on.min(face.into());
            } else if let Some((to_hit, damage)) = weapon_bonus(by, attack, applied) {
                let is_enchantment = matches!(applied.effect, Effect::EnchantsWeapon(_));
                self.test.add(to_hit, &applied.name);
                self.mundane &= !is_enchantment;
                if is_enchantment || !self.damage.is_empty() {
                    self.damage.push((Dice::flat(damage), attack.kind, (&applied.name).into()));
                }
            }
        }
    }

    /// Returns the damage dice of a hit, as modified by the rules in force.
    pub fn dice(
        &self,
        by: Creature,
        critical: bool,
    ) -> impl Iterator<Item = (DamageDice, DamageKind, &Label)> {
        self.damage.iter().enumerate().map(move |(place, (dice, kind, label))| {
            let (mut dice, critical, declared) =
                (dice.clone(), critical.then(|| dice.bare()), self.declared().to_vec());
            if let Some(sides) = (place == 0 && self.extra_dice > 0).then(|| dice.each().next()).flatten() {
                dice = dice.and(&Dice::new(self.extra_dice.into(), sides), 1);
            }
            let mut dice = by.consult(DamageDice {
                by: Some(self.test.who),
                dice,
                critical,
                declared,
                ..Default::default()
            });
            if place == 0 {
                dice.rerolls = self.rerolls;
            }
            if self.is_maximised {
                (dice.dice, dice.critical) = (Dice::flat(dice.all().most()), None);
            }
            (dice, *kind, label)
        })
    }

    /// Returns the damage of a hit with average dice. It is a critical hit only if that is automatic.
    pub fn average_damage(&self, by: Creature) -> Damage {
        let critical = self.auto_critical.is_some();
        self.blow(
            self.dice(by, critical).map(|(dice, kind, _)| DamagePart::typical(&dice.all(), kind)),
            critical,
        )
    }
}
