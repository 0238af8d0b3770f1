//! Finds what is wrong with a pack's definitions: ids that name nothing, and numbers out of range.

use super::language::RuleFile;
use super::language::check::Checker;
use super::{
    Advance, Aim, ConditionDef, Content, CreatureDef, Cure, Effect, Fault, Forms, HIGHEST_LEVEL, Is, Outcome,
    Pack, Pick, PowerDef, Resolve, Standing, Tag, Trait, embedded, same_name,
};
use crate::content::ZoneMaterial;
use crate::content::language::RuleEffect;
use crate::grid::{Feet, Shape};

/// The highest speed, and the widest area, that content may give.
const FURTHEST: Feet = Feet(500);
/// The most attacks and powers in one routine.
const LONGEST_ROUTINE: usize = 8;

pub(super) fn check_named(id: &str, name: &str) -> Result<(), Fault> {
    if id.is_empty() || name.trim().is_empty() {
        let known = if id.is_empty() { name } else { id };
        return Err(Fault::quoting(known, "a definition needs both an `id` and a `name`"));
    }
    Ok(())
}

fn check_object(object: &super::ObjectDef) -> Result<(), Fault> {
    let cause = "an object needs a name and at least 1 hit point";
    if object.hp == 0 || object.name.trim().is_empty() {
        Err(Fault::quoting(&object.name, cause))
    } else {
        Ok(())
    }
}

fn is_in_range(feet: Feet) -> bool {
    (Feet::ZERO..=FURTHEST).contains(&feet)
}

impl Content {
    pub(super) fn check_pack(&self, pack: &Pack) -> Result<(), Fault> {
        Fault::check_items("conditions", &pack.conditions, |condition| {
            self.check_condition(condition, None)
        })?;
        Fault::check_items("definitions", &pack.definitions, |it| {
            if it.word.as_ref().is_some_and(|word| word.definition() != Some(it.id())) {
                return Err(Fault::at_field(
                    "word",
                    "a `word` is one that the game has a definition of, under this name",
                ));
            }
            check_named(it.id().as_ref(), &it.name).and_then(|()| self.check_trait(it))
        })?;
        self.checker().counter_defs(&pack.counters)?;
        Fault::check_items("powers", &pack.powers, |power| self.check_power(power))?;
        Fault::check_items("items", &pack.items, |item| {
            item.classes.iter().try_for_each(|id| self.find_class(id).map(drop))?;
            item.power
                .iter()
                .chain(item.casts.iter().map(|it| &it.0))
                .try_for_each(|id| self.find_power(id).map(drop))?;
            self.check_effects(&item.effects)?;
            self.checker().content_clauses(&item.clauses)?;
            item.weapon.iter().flat_map(|it| &it.rider).try_for_each(|it| self.check_harm(it))
        })?;
        Fault::check_items("classes", &pack.classes, |class| {
            if class.hit_die == 0 || class.top_level() > HIGHEST_LEVEL {
                let cause =
                    format!("a class has a hit die of 1 side or more, and at most {HIGHEST_LEVEL} levels");
                return Err(Fault::quoting(class.id.as_ref(), cause));
            }
            class.choices.spells.iter().try_for_each(|id| self.find_power(id).map(drop))?;
            class.choices.kits.iter().flat_map(|it| &it.1).try_for_each(|id| self.find_item(id).map(drop))?;
            self.check_weapons(&class.training.weapons)?;
            class.levels.iter().chain([&class.multiclass]).try_for_each(|it| self.check_advance(it))
        })?;
        Fault::check_items("ancestries", &pack.ancestries, |ancestry| {
            if !ancestry.speed.into_iter().chain([ancestry.fly]).all(is_in_range) {
                return Err(Fault::quoting(
                    ancestry.id.as_ref(),
                    format!("a speed runs from 0 to {FURTHEST}"),
                ));
            }
            ancestry.levels.iter().try_for_each(|it| self.check_advance(it))?;
            self.check_weapons(&ancestry.weapons).and(self.check_advance(&ancestry.gains))
        })?;
        Fault::check_items("features", &pack.features, |feature| {
            feature.needs.features.iter().try_for_each(|id| self.find_feature(id).map(drop))?;
            feature.needs.powers.iter().try_for_each(|id| self.find_power(id).map(drop))?;
            feature.levels.iter().try_for_each(|it| self.check_advance(it))
        })?;
        Fault::check_items("backgrounds", &pack.backgrounds, |background| {
            background.gear.iter().try_for_each(|id| self.find_item(id).map(drop))?;
            background.feature.iter().try_for_each(|it| self.check_trait(it))
        })?;
        Fault::check_items("heroes", &pack.heroes, |hero| {
            hero.levels.iter().try_for_each(|it| self.check_advance(it))?;
            self.check_creature(self.find_creature(&hero.id)?)
        })?;
        pack.creatures.iter().try_for_each(|it| {
            self.check_creature(it).map_err(|fault| fault.in_definition("creatures", &it.id))
        })
    }

    pub(super) fn checker(&self) -> Checker<'_> {
        Checker { content: self, rule: None }
    }

    /// Checks a condition of a pack, or of `rule`.
    pub(super) fn check_condition(
        &self,
        condition: &ConditionDef,
        rule: Option<&RuleFile>,
    ) -> Result<(), Fault> {
        let stand_in = if let Standing::HouseOr(id) = &condition.standing { Some(id) } else { None };
        let next = condition.leaves.iter().map(|it| &it.0).chain(&condition.worsens).chain(stand_in);
        condition.includes.iter().chain(next).try_for_each(|id| self.find_condition(id).map(drop))?;
        self.check_effects(&condition.effects)?;
        self.check_effects(&condition.per_step)?;
        self.check_cures(&condition.cures)?;
        Checker { content: self, rule }.content_clauses(&condition.clauses)?;
        condition.object.iter().try_for_each(check_object)
    }

    fn check_trait(&self, own: &Trait) -> Result<(), Fault> {
        self.check_effects(&own.effects).and_then(|()| self.checker().content_clauses(&own.clauses))
    }

    fn check_weapons(&self, names: &[Tag]) -> Result<(), Fault> {
        let mut single = names.iter().filter(|name| !["simple", "martial"].contains(&name.as_ref()));
        single.try_for_each(|name| self.find_item(&name.to_string().into()).map(drop))
    }

    fn check_advance(&self, advance: &Advance) -> Result<(), Fault> {
        let innate = advance.innate.iter().map(|it| &it.0);
        advance
            .powers
            .iter()
            .chain(&advance.forgets)
            .chain(innate)
            .try_for_each(|id| self.find_power(id).map(drop))?;
        advance.features.iter().try_for_each(|id| self.find_feature(id).map(drop))?;
        advance.class.iter().try_for_each(|id| self.find_class(id).map(drop))?;
        advance.training.iter().try_for_each(|it| self.check_weapons(&it.weapons))?;
        advance.picks.iter().try_for_each(|pick| match pick {
            Pick::Features(_, group) if self.features.values().all(|it| it.rank_in(group).is_none()) => {
                Err(Fault::unknown(
                    "group of features",
                    group.as_ref(),
                    self.features.values().flat_map(|it| &it.groups).map(|it| &it.0),
                ))
            }
            Pick::OtherSpells(choice) => choice.lists.iter().try_for_each(|id| self.find_class(id).map(drop)),
            _ => Ok(()),
        })?;
        advance.gear.iter().chain(&advance.drops).try_for_each(|id| self.find_item(id).map(drop))?;
        advance.traits.iter().try_for_each(|it| self.check_trait(it))
    }

    pub fn check_creature(&self, creature: &CreatureDef) -> Result<(), Fault> {
        check_named(creature.id.as_ref(), &creature.name)?;
        let fault = |cause: String| Err(Fault::quoting(creature.id.as_ref(), cause));
        if creature.hp == 0 {
            return fault("a creature needs at least 1 hit point".into());
        }
        if ![creature.speed, creature.fly].into_iter().all(is_in_range) {
            return fault(format!("a speed runs from 0 to {FURTHEST}"));
        }
        creature.emblem.iter().try_for_each(|name| embedded::check_picture("emblems", "emblem", name))?;
        creature.gear.iter().chain(&creature.worn).try_for_each(|id| self.find_item(id).map(drop))?;
        creature.traits.iter().try_for_each(|it| self.check_trait(it))?;
        if let Some(custom) = creature.background.as_ref().and_then(|it| it.custom.as_ref()) {
            custom.gear.iter().try_for_each(|id| self.find_item(id).map(drop))?;
            custom.feature.iter().try_for_each(|it| self.check_trait(it))?;
        }
        for id in &creature.powers {
            for outcome in &self.find_power(id)?.outcomes {
                if let Outcome::Strike(name) = outcome
                    && creature.attacks.iter().all(|attack| !same_name(&attack.name, name))
                {
                    return fault(format!("\"{id}\" takes an attack named \"{name}\", and it has none"));
                }
            }
        }
        let riders =
            creature.attacks.iter().flat_map(|it| it.rider.iter().chain(it.charge.iter().map(|it| &it.1)));
        riders.into_iter().try_for_each(|rider| self.check_harm(rider))?;
        let is_own = |name: &str| {
            creature.attacks.iter().any(|it| same_name(&it.name, name))
                || creature.powers.iter().any(|id| same_name(id.as_ref(), name))
        };
        let mut named = creature.routines.iter().flat_map(|it| &it.of).flat_map(|it| it.split('|'));
        if let Some(name) = named.find(|it| !is_own(it)) {
            return fault(format!("a routine names \"{name}\", which is none of its attacks or powers"));
        }
        if creature.routines.iter().any(|it| it.of.len() > LONGEST_ROUTINE) {
            return fault(format!("a routine has at most {LONGEST_ROUTINE} parts"));
        }
        let needs = creature.attacks.iter().flat_map(|it| &it.needs);
        needs.chain(creature.routines.iter().flat_map(|it| &it.when)).try_for_each(|it| self.check_is(it))
    }

    pub(super) fn check_harm(&self, harm: &super::Harm) -> Result<(), Fault> {
        harm.needs.iter().try_for_each(|it| self.check_is(it)).and(self.check_outcomes(&harm.outcomes))
    }

    fn check_is(&self, is: &Is) -> Result<(), Fault> {
        match is {
            Is::ImmuneToCondition(id) | Is::Has(id) | Is::HasFromUser(id) => {
                self.find_condition(id).map(drop)
            }
            Is::Ancestry(id) => self.find_ancestry(id).map(drop),
            Is::User(inner) | Is::Not(inner) => self.check_is(inner),
            Is::Any(all) | Is::All(all) => all.iter().try_for_each(|it| self.check_is(it)),
            _ => Ok(()),
        }
    }

    fn check_power(&self, power: &PowerDef) -> Result<(), Fault> {
        let summons = power.every_outcome().any(|it| matches!(it, Outcome::Summon(_)));
        let cause = match (power.aim, power.resolve) {
            (Aim::Area(shape), _) if !is_in_range(shape.extent()) => {
                &format!("an area runs from 0 to {FURTHEST}")
            }
            (
                Aim::Area(
                    Shape::Cylinder(_, height) | Shape::WideLine(_, height) | Shape::WideWall(_, height),
                ),
                _,
            ) if !is_in_range(height) => &format!("an area runs from 0 to {FURTHEST}"),
            _ if !(Feet::ZERO..=Feet(100)).contains(&power.wider) => "`wider` runs from 0 to 100 ft",
            _ if power
                .zone
                .iter()
                .flat_map(|it| [it.scorches, it.drifts, it.digs, it.height.unwrap_or_default()])
                .chain([power.floats, power.long_range, power.ring].into_iter().flatten())
                .any(|it| !is_in_range(it)) =>
            {
                &format!("a distance runs from 0 to {FURTHEST}")
            }
            (Aim::Creatures(0) | Aim::Missiles(0), _) => "it needs at least one target",
            (_, Resolve::HitPointPool(_, 0)) => "a die needs at least one side",
            (aim, _) if power.zone.is_some() && !matches!(aim, Aim::Area(_)) => {
                "a zone needs `aim: Area(...)`"
            }
            (aim, _)
                if power.zone.as_ref().is_some_and(|it| it.of == ZoneMaterial::Passage)
                    && !matches!(aim, Aim::Area(Shape::Line(_))) =>
            {
                "a `Passage` needs `aim: Area(Line(...))`"
            }
            (aim, _) if power.ring.is_some() && !matches!(aim, Aim::Area(Shape::Wall(_))) => {
                "`ring` needs `aim: Area(Wall(...))`"
            }
            _ if power.casting_minutes.is_some()
                && (power.casting_minutes == Some(0) || power.cost != super::Cost::Action) =>
            {
                "`casting_minutes` is 1 or more, and needs `cost: Action`"
            }
            (aim, _) if power.moves_zone.is_some() && !matches!(aim, Aim::Area(_)) => {
                "`moves_zone` needs `aim: Area(...)`"
            }
            (aim, _) if summons && aim != Aim::Square => "a summons needs `aim: Square`",
            _ if power.zone.as_ref().is_some_and(|zone| zone.minutes == 0 && !zone.brief) => {
                "a zone lasts at least 1 minute"
            }
            _ if power.spell.max(power.slot) > Some(9) => "a spell's level runs from 0 to 9",
            _ if power.recharge.is_some_and(|face| !(1..=6).contains(&face)) => {
                "`recharge` is a face of a d6"
            }
            _ => {
                self.checker().power_terms(power)?;
                power.zone.iter().flat_map(|it| &it.bars).try_for_each(|it| self.check_is(it))?;
                power
                    .shares
                    .iter()
                    .chain(&power.variants)
                    .chain(&power.also)
                    .chain(
                        power.zone.iter().flat_map(|it| it.ended_by.iter().chain(it.layers.iter().flatten())),
                    )
                    .chain(power.moves_zone.iter().map(|it| &it.0))
                    .try_for_each(|id| self.find_power(id).map(drop))?;
                power.zone.iter().flat_map(|it| &it.panel).try_for_each(check_object)?;
                self.check_outcomes(&power.then)?;
                power.zone.iter().try_for_each(|it| self.check_outcomes(&it.later))?;
                power.options.iter().try_for_each(|it| self.check_outcomes(&it.1))?;
                power
                    .zone
                    .iter()
                    .flat_map(|it| it.inside.iter().chain(&it.illusion).chain(&it.carries))
                    .try_for_each(|id| self.find_condition(id).map(drop))?;
                [&power.needs, &power.preys_on, &power.resisted_by, &power.ravages]
                    .into_iter()
                    .flatten()
                    .try_for_each(|it| self.check_is(it))?;
                return self.check_outcomes(&power.outcomes);
            }
        };
        Err(Fault::quoting(power.id.as_ref(), cause))
    }

    pub fn check_outcomes(&self, outcomes: &[Outcome]) -> Result<(), Fault> {
        outcomes.iter().try_for_each(|outcome| match outcome {
            Outcome::Apply(id, _) | Outcome::Cure(id) | Outcome::Hold(id, _) | Outcome::Stack(id, ..) => {
                self.find_condition(id).map(drop)
            }
            Outcome::Injure(injury) => {
                self.find_condition(&injury.id)?;
                self.check_effects(injury.effects.as_deref().unwrap_or_default())?;
                self.check_cures(injury.cures.as_deref().unwrap_or_default())?;
                self.check_outcomes(&injury.then)
            }
            Outcome::Summon(id) | Outcome::Unleash(id) | Outcome::Call(id, ..) => {
                self.find_creature(id).map(drop)
            }
            Outcome::Transform(forms, id, _) => {
                self.check_forms(forms).and(self.find_condition(id).map(drop))
            }
            Outcome::Conjure(forms, count) => {
                self.check_forms(forms).and(self.checker().outcome(&[RuleEffect::ExtraTurns(count.clone())]))
            }
            Outcome::Animate(count, id, ..) => {
                self.find_creature(id).and(self.checker().outcome(&[RuleEffect::ExtraTurns(count.clone())]))
            }
            Outcome::Scatter(feet) | Outcome::Stray(feet) => {
                self.checker().outcome(&[RuleEffect::ExtraTurns(feet.clone())])
            }
            Outcome::Do(effects) => self.checker().outcome(effects),
            Outcome::PullToZone(id, _)
            | Outcome::EndZone(id)
            | Outcome::RegainUse(id)
            | Outcome::Prepay(id, _) => self.find_power(id).map(drop),
            other => {
                if let Outcome::If(is, _) | Outcome::SenseWaiting(is, _) | Outcome::IfUser(is, ..) = other {
                    self.check_is(is)?;
                }
                other.inner().try_for_each(|it| self.check_outcomes(std::slice::from_ref(it)))
            }
        })
    }

    fn check_forms(&self, forms: &Forms) -> Result<(), Fault> {
        if forms.of.is_empty() && forms.kinds.is_empty() {
            return Err(Fault::new("forms need `of`, a list of creatures, or `kinds`, a list of types"));
        }
        forms.of.iter().try_for_each(|id| self.find_creature(id).map(drop))
    }

    fn check_cures(&self, cures: &[Cure]) -> Result<(), Fault> {
        cures.iter().try_for_each(|cure| {
            if let Cure::Spell(id) = cure { self.find_power(id).map(drop) } else { Ok(()) }
        })
    }

    fn check_effects(&self, effects: &[Effect]) -> Result<(), Fault> {
        effects.iter().try_for_each(|effect| match effect {
            Effect::ImmuneTo(id) | Effect::Resilient(id) | Effect::Suppresses(id) => {
                self.find_condition(id).map(drop)
            }
            Effect::EndedBy(id) => self.find_power(id).map(drop),
            Effect::Shows(id) if !self.counters.contains_key(id) => {
                Err(Fault::unknown("counter", id.as_ref(), self.counters.keys()))
            }
            Effect::NaturalWeapon(attack) => attack.rider.iter().try_for_each(|it| self.check_harm(it)),
            Effect::Innate(id, _)
            | Effect::CastsAt(id, _)
            | Effect::CastsWith(id, _)
            | Effect::Grants(id)
            | Effect::MoreUses(id, _) => self.find_power(id).map(drop),
            Effect::Improves(id, outcome) => {
                self.find_power(id).and_then(|_| self.check_outcomes(std::slice::from_ref(outcome)))
            }
            Effect::IfTagged(_, both) => self.check_effects(&both.0).and(self.check_effects(&both.1)),
            Effect::Aura(_, harm)
            | Effect::Gaze(_, harm)
            | Effect::OnDeath(harm)
            | Effect::OnEntering(harm)
            | Effect::EachTurn(harm)
            | Effect::EachDay(harm) => self.check_harm(harm),
            Effect::If(is, then) => self.check_is(is).and(self.check_effects(then)),
            Effect::Radiates(_, is, id) => self.check_is(is).and(self.find_condition(id).map(drop)),
            Effect::OnRoll(is, _)
            | Effect::CriticalAgainst(is)
            | Effect::DamageAgainst(is, _)
            | Effect::SavesOnDamage(is) => self.check_is(is),
            Effect::Named(id) if !self.definitions.contains_key(id) => {
                Err(Fault::unknown("definition", id.as_ref(), self.definitions.keys()))
            }
            Effect::HeadCount(0) => Err(Fault::at_word("HeadCount", "it takes at least 1 head")),
            Effect::Heads(0, ..) | Effect::Heads(_, 0, _) => {
                Err(Fault::at_word("Heads", "it takes at least 1 head, and at least 1 damage to lose one"))
            }
            Effect::Flies(speed) | Effect::SwimSpeed(speed) | Effect::BurrowSpeed(speed)
                if !is_in_range(*speed) =>
            {
                Err(Fault::at_word("Flies", format!("a speed runs from 0 to {FURTHEST}")))
            }
            _ => Ok(()),
        })
    }
}
