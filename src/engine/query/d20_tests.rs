//! Building an attack roll, a saving throw or an ability check from a creature's sheet.

use crate::content::{Ability, CheckOrSave, ConditionId, Effect, Rolls, Skill};
use crate::engine::events::{Label, Reason};
use crate::engine::plans::d20_test::SaveCause;
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::state::{ActiveEffect, Creature};
use crate::grid::Space;

impl D20Test {
    /// Builds a d20 test, with the creature's effects and the rules in force applied.
    pub fn new(
        who: Creature,
        kind: D20Kind,
        label: impl Into<Label>,
        base: &[(&'static str, i32)],
    ) -> D20Test {
        D20Test::with_cause(who, kind, label.into(), base, SaveCause::default())
    }

    fn with_cause(
        who: Creature,
        kind: D20Kind,
        label: Label,
        base: &[(&'static str, i32)],
        cause: SaveCause,
    ) -> D20Test {
        let mut test = D20Test {
            who: who.id,
            from: who.space,
            kind,
            label,
            cause,
            modifiers: Vec::with_capacity(2),
            bonus_dice: Vec::new(),
            penalty_dice: Vec::new(),
            advantage: Vec::new(),
            disadvantage: Vec::new(),
            fails: None,
            needs: None,
            raised: Vec::new(),
            critical_on: 20,
            stacks: false,
            handicap: 0,
            is_serious: false,
            floor: None,
            rerolls_ones: false,
            other_dice: None,
            is_defended: false,
            is_secret: false,
            helpers: Vec::new(),
            spends: Vec::new(),
            avoids: Vec::new(),
        };
        base.iter().for_each(|&(reason, value)| test.add(value, reason));
        let kind = &test.kind.clone();
        let other = if let D20Kind::Attack { target, .. } = *kind { who.other(target) } else { who };
        for applied in who.status.effects.iter().filter(|applied| applied.counts_for(who)) {
            test.apply(who, other, applied, |rolls| kind.is(rolls));
            test.rerolls_ones |= matches!(applied.effect, Effect::RerollsOnes);
        }
        who.game_state.consult(who.world, &mut test);
        test
    }

    /// Builds a saving throw.
    pub fn save(who: Creature, ability: Ability) -> D20Test {
        D20Test::save_from(who, ability, SaveCause::default())
    }

    /// Builds a saving throw against a creature's power, or against magic.
    pub fn save_from(who: Creature, ability: Ability, cause: SaveCause) -> D20Test {
        let trained = if who.sheet.saves.contains(&ability) { who.sheet.proficiency() } else { 0 };
        let base = [(ability.name(), who.modifier(ability)), ("proficiency", trained)];
        D20Test::with_cause(
            who,
            D20Kind::Save(ability),
            format!("{} save", ability.name()).into(),
            &base,
            cause,
        )
    }

    /// Builds a saving throw to keep concentration.
    pub fn concentration(who: Creature) -> D20Test {
        let trained = if who.sheet.saves.contains(&Ability::Con) { who.sheet.proficiency() } else { 0 };
        let base = [(Ability::Con.name(), who.modifier(Ability::Con)), ("proficiency", trained)];
        D20Test::new(who, D20Kind::Concentration, "concentration save", &base)
    }

    /// Builds a skill check. A Perception check is of the creature's own space.
    pub fn skill(who: Creature, skill: Skill) -> D20Test {
        if skill == Skill::Perception {
            D20Test::looking(who, who.space)
        } else {
            D20Test::with_skill(who, skill)
        }
    }

    /// Builds a Perception check to see something in a space.
    pub fn looking(who: Creature, at: Space) -> D20Test {
        let mut test = D20Test::with_skill(who, Skill::Perception);
        test.disadvantage.extend(who.sees_dimly(at).then(|| "dim light".into()));
        test
    }

    fn with_skill(who: Creature, skill: Skill) -> D20Test {
        let ability = skill.ability();
        let base = [(ability.name(), who.modifier(ability)), ("proficiency", who.sheet.training(skill))];
        D20Test::new(who, D20Kind::Check(ability, Some(skill)), format!("{skill} check"), &base)
    }

    /// Builds a Perception check that relies on hearing.
    pub fn listening(who: Creature) -> D20Test {
        let base =
            [("Wisdom", who.modifier(Ability::Wis)), ("proficiency", who.sheet.training(Skill::Perception))];
        D20Test::new(who, D20Kind::Listening, "Perception check", &base)
    }

    /// Builds the saving throw or check that a DM calls for.
    pub fn of(who: Creature, trial: CheckOrSave) -> D20Test {
        match trial {
            CheckOrSave::Save(ability) => D20Test::save(who, ability),
            CheckOrSave::Skill(skill) => D20Test::skill(who, skill),
            CheckOrSave::Check(ability) => D20Test::new(
                who,
                D20Kind::Check(ability, None),
                trial.to_string(),
                &[(ability.name(), who.modifier(ability))],
            ),
        }
    }

    /// Builds a check with whichever of two skills the creature is better at.
    pub fn either_skill(who: Creature, first: Skill, second: Skill) -> D20Test {
        let (first, second) = (D20Test::skill(who, first), D20Test::skill(who, second));
        if second.passive() > first.passive() { second } else { first }
    }

    /// Applies one of `owner`'s effects, if it concerns rolls that `touches` accepts. `other` is the other
    /// creature in an attack, or else the owner again.
    pub fn apply(
        &mut self,
        owner: Creature,
        other: Creature,
        applied: &ActiveEffect,
        touches: impl Fn(Rolls) -> bool,
    ) {
        let reason = || Reason::from(&applied.name);
        // A condition from several sources counts as one reason.
        let add = |reasons: &mut Vec<Reason>| {
            let is_new = applied.source.is_none() || !reasons.contains(&reason());
            reasons.extend(is_new.then(reason));
        };
        let effect = match &applied.effect {
            Effect::OnRoll(is, effect) if other.meets_from(is, owner, applied.source) => effect,
            effect => effect,
        };
        match effect {
            Effect::Advantage(rolls) if touches(*rolls) => add(&mut self.advantage),
            Effect::Disadvantage(rolls) if touches(*rolls) => add(&mut self.disadvantage),
            Effect::PenaltyDice(rolls, dice) if touches(*rolls) => {
                self.penalty_dice.push((dice.clone(), reason()))
            }
            Effect::Bonus(rolls, value) if touches(*rolls) => self.add(i32::from(*value), reason()),
            Effect::BonusDice(rolls, dice) if touches(*rolls) => {
                self.bonus_dice.push((dice.clone(), reason()))
            }
            Effect::Fails(rolls) if touches(*rolls) => self.fails = Some(reason()),
            Effect::SpentBy(rolls) if touches(*rolls) => {
                self.spends.extend(applied.condition.clone().map(|condition| (owner.id, condition)));
            }
            _ => {}
        }
    }

    /// Applies the creature's effects on saving throws against magic.
    pub fn against_magic(&mut self, who: Creature) {
        who.status
            .effects
            .iter()
            .for_each(|it| self.apply(who, who, it, |rolls| rolls == Rolls::SavesAgainstMagic));
        // Two sources of one name are one reason.
        self.advantage.dedup();
    }

    /// Gives the test advantage if the creature is resilient against a condition.
    pub fn resist(&mut self, who: Creature, condition: &ConditionId) {
        self.avoids.push(condition.clone());
        let helps = |it: &&ActiveEffect| matches!(&it.effect, Effect::Resilient(id) if who.game_state.content().implies(condition, id));
        let reason = who.status.effects.iter().find(helps).map(|it| Reason::from(&it.name));
        self.advantage.extend(reason.filter(|reason| !self.advantage.contains(reason)));
    }
}

impl Creature<'_> {
    /// Returns the creature's passive Perception for sight.
    pub fn passive_perception(self) -> i32 {
        D20Test::skill(self, Skill::Perception).passive()
    }

    /// Returns the creature's passive Perception for hearing.
    pub fn passive_hearing(self) -> i32 {
        D20Test::listening(self).passive()
    }
}
