//! The creatures that a power can summon, or turn its target into.

use std::cmp::Reverse;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, Challenge, Content, CreatureDef, CreatureId, CreatureKind, Effect, is_usual};
use crate::content::Trait;
use crate::grid::{Feet, Size};

/// The stat blocks that a power's user picks one of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Forms {
    /// The only creatures on offer. If empty, the other fields say which.
    #[serde(skip_serializing_if = "is_usual")]
    pub of: Vec<CreatureId>,
    /// The creature types on offer.
    #[serde(skip_serializing_if = "is_usual")]
    pub kinds: Vec<CreatureKind>,
    /// The highest challenge rating. By default, the target's own, or its level.
    #[serde(skip_serializing_if = "is_usual")]
    pub most: Option<Challenge>,
    /// The largest size.
    #[serde(skip_serializing_if = "is_usual")]
    pub size: Option<Size>,
    /// Whether creatures that fly are left out.
    #[serde(skip_serializing_if = "is_usual")]
    pub no_flying: bool,
    /// Whether creatures that swim are left out.
    #[serde(skip_serializing_if = "is_usual")]
    pub no_swimming: bool,
}

impl Forms {
    /// Returns the stat blocks on offer for a target of a challenge rating, the strongest first.
    pub fn among<'c>(&self, content: &'c Content, own: Challenge) -> Vec<&'c Arc<CreatureDef>> {
        if !self.of.is_empty() {
            return self.of.iter().filter_map(|id| content.creatures.get(id)).collect();
        }
        let has = |def: &CreatureDef, test: fn(&Effect) -> bool| {
            def.traits.iter().flat_map(|it| &it.effects).any(test)
        };
        let fits = |def: &&Arc<CreatureDef>| {
            self.kinds.contains(&def.kind) && !def.unlisted
                && def.challenge() <= self.most.unwrap_or(own)
                && self.size.is_none_or(|most| def.size <= most)
                // A swarm is many beasts, and no one can become it or summon it as one.
&& !(def.kind == CreatureKind::Beast && has(def, |it| *it == Effect::Diffuse))
                && !(self.no_flying && def.fly > Feet::ZERO)
                && !(self.no_swimming && has(def, |it| matches!(it, Effect::SwimSpeed(_))))
        };
        let monsters = content.creatures.keys().filter(|id| !content.heroes.contains_key(id));
        let mut all: Vec<_> = monsters.filter_map(|id| content.creatures.get(id)).filter(fits).collect();
        all.sort_by_key(|it| Reverse((it.speed.max(it.fly) >= Feet(20), it.challenge(), it.hp)));
        all
    }
}

/// What a creature keeps of itself in another form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Shaping {
    /// Nothing. It has the form's hit points, and turns back when they are gone.
    Whole,
    /// Its mental scores, level, proficiencies, traits and powers. It has the form's hit points, as with `Whole`.
    KeepsMind,
    /// As `KeepsMind`, but it keeps its own hit points too.
    KeepsHitPoints,
}

impl CreatureDef {
    /// Whether one of the creature's traits comes from its body: any of a monster's, or one of a hero's ancestry.
    pub fn is_inborn(&self, own: &Trait, content: &Content) -> bool {
        let ancestry = self.ancestry.as_ref().and_then(|id| content.ancestries.get(id));
        let mut gains = ancestry.into_iter().flat_map(|it| it.levels.iter().chain([&it.gains]));
        self.class.is_none() || gains.any(|gain| gain.traits.iter().any(|it| it.name == own.name))
    }

    /// Returns the creature's stat block with another's mind in it: that one's mental scores, spells and class features.
    pub fn hosting(&self, mind: &CreatureDef, content: &Content) -> CreatureDef {
        let (mut body, mut mind) = (self.clone(), mind.clone());
        body.traits.retain(|it| self.is_inborn(it, content));
        body.powers
            .retain(|id| self.class.is_none() && content.powers.get(id).is_some_and(|it| it.spell.is_none()));
        mind.traits = mind.traits.iter().filter(|it| !mind.is_inborn(it, content)).cloned().collect();
        let CreatureDef { id, name, about, hit_die, .. } = self.clone();
        CreatureDef { id, name, about, hit_die, ..mind.shaped(&body, Shaping::KeepsMind) }
    }

    /// Returns the creature's stat block in another form. No form gives legendary actions.
    pub fn shaped(&self, form: &CreatureDef, shaping: Shaping) -> CreatureDef {
        let (id, name, about) =
            (self.id.clone(), self.name.clone(), format!("In the form of: {}", form.name));
        let mut def = CreatureDef {
            id,
            name,
            about,
            legendary: 0,
            alignment: self.alignment,
            hit_die: self.hit_die,
            ..form.clone()
        };
        if def.attacks.is_empty() {
            def.attacks.push(form.unarmed_strike());
        }
        if shaping == Shaping::Whole {
            return def;
        }
        for ability in [Ability::Int, Ability::Wis, Ability::Cha] {
            *def.abilities.score_mut(ability) = self.abilities.score(ability) as u8;
        }
        (def.level, def.challenge, def.casting, def.legendary) =
            (self.level, self.challenge, self.casting, self.legendary);
        (def.classes, def.slots, def.pact_slots) =
            (self.classes.clone(), self.slots.clone(), self.pact_slots);
        def.hp = if shaping == Shaping::KeepsHitPoints { self.hp } else { form.hp };
        def.saves.extend(&self.saves);
        def.skills.retain(|it| !self.skills.contains(it));
        def.skills.extend(&self.skills);
        def.traits.extend(
            self.traits.iter().filter(|own| form.traits.iter().all(|it| it.name != own.name)).cloned(),
        );
        def.powers.extend(self.powers.iter().filter(|id| !form.powers.contains(id)).cloned());
        def
    }
}
