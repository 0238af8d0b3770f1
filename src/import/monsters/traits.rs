//! Converts a monster's defences, movement modes, special traits and spells.

use super::entry::{Entry, Feature, Proficiency, Spellcasting};
use super::wordings::Section;
use super::{MonsterConversion, Played, length, prose};
use crate::content::{
    Ability, ConditionId, DamageKind, Effect, PowerDef, PowerId, Property, Rolls, Skill, Tag, same_name,
};
use crate::grid::Feet;

/// The traits whose wordings count their uses.
const COUNTED: [&str; 2] = ["legendary resistance", "relentless"];

impl MonsterConversion<'_> {
    /// Gives the proficiencies that come nearest to the printed saving throws and skills, and a bonus for any difference.
    pub(super) fn bonuses(&mut self, entry: &Entry) {
        let (proficient, mut effects) = (self.def.proficiency(), Vec::new());
        for Proficiency { value, proficiency } in entry.proficiencies.iter().take(super::MOST_FEATURES) {
            let (what, which) = proficiency.name.split_once(':').unwrap_or_default();
            let is_save = what.eq_ignore_ascii_case("saving throw");
            let above = |ability| value.clamp(&-99, &99) - self.def.abilities.modifier(ability);
            let (rolls, left) =
                if let Some(ability) = prose::first_named(which, &Ability::ALL).filter(|_| is_save) {
                    let (above, times) = (above(ability), (above(ability) / proficient).clamp(0, 1));
                    self.def.saves.extend((times > 0).then_some(ability));
                    (Rolls::Save(ability), above - times * proficient)
                } else if let Some(skill) = prose::first_named(which, &Skill::ALL) {
                    let (above, times) =
                        (above(skill.ability()), (above(skill.ability()) / proficient).clamp(0, 2));
                    self.def.skills.extend([skill].repeat(times as usize));
                    (Rolls::Skill(skill), above - times * proficient)
                } else {
                    continue;
                };
            effects.extend((left != 0).then_some(Effect::Bonus(rolls, left as i8)));
        }
        if !effects.is_empty() {
            self.grant(
                "Printed bonuses",
                "Some saving throws or skills differ from what proficiency gives.",
                effects,
            );
        }
    }

    pub(super) fn body(&mut self, entry: &Entry) {
        self.defences("Resistance", &entry.damage_resistances, Effect::Resists, Some(Effect::ResistsMundane));
        self.defences("Immunity", &entry.damage_immunities, Effect::Immune, Some(Effect::ImmuneToMundane));
        self.defences("Vulnerability", &entry.damage_vulnerabilities, Effect::Vulnerable, None);
        let id = |name: &str| ConditionId::from(name.to_lowercase().replace("exhaustion", "exhaustion-1"));
        let (known, unknown): (Vec<&str>, Vec<&str>) = entry
            .condition_immunities
            .iter()
            .map(|it| it.name.as_str())
            .partition(|it| self.content.conditions.contains_key(&id(it)));
        if !known.is_empty() {
            self.grant(
                "Condition immunities",
                &known.join(", "),
                known.iter().map(|it| Effect::ImmuneTo(id(it))).collect(),
            );
        }
        unknown.into_iter().for_each(|it| self.note(&format!("Immunity to {it}"), "", Played::Not));

        for (name, has, effect) in [
            (
                "Climber",
                entry.speed.contains_key("climb"),
                Effect::ClimbSpeed(length(entry.speed.get("climb"))),
            ),
            ("Hover", entry.speed.get("hover").is_some_and(|it| it != false), Effect::Hovers),
            (
                "Blind beyond its blindsight",
                entry.senses.get("blindsight").is_some_and(|it| it.to_string().contains("blind beyond")),
                Effect::Blind,
            ),
            (
                "Truesight",
                entry.senses.contains_key("truesight"),
                Effect::Truesight(length(entry.senses.get("truesight"))),
            ),
            (
                "Tremorsense",
                entry.senses.contains_key("tremorsense"),
                Effect::Tremorsense(length(entry.senses.get("tremorsense"))),
            ),
            ("Swimmer", entry.speed.contains_key("swim"), Effect::SwimSpeed(length(entry.speed.get("swim")))),
        ] {
            has.then(|| self.grant(name, "", vec![effect]));
        }
        let burrows = length(entry.speed.get("burrow"));
        if burrows > Feet::ZERO {
            self.grant(
                "Burrower",
                "",
                vec![Effect::BurrowSpeed(burrows), Effect::Grants(PowerId::of("tunnel"))],
            );
        }
    }

    fn defences(
        &mut self,
        name: &str,
        list: &[String],
        against: fn(DamageKind) -> Effect,
        mundane: Option<Effect>,
    ) {
        let (mut words, mut effects) = (Vec::new(), Vec::new());
        for text in list {
            let plain = DamageKind::ALL.into_iter().find(|it| same_name(&it.to_string(), text)).map(against);
            let effect = plain.or(mundane.clone().filter(|_| text.to_lowercase().contains("nonmagical")));
            let played = effect.as_ref().map_or(Played::Not, |_| Played::wholly_if(!text.contains('(')));
            let metals = [("silvered", Property::Silvered), ("adamantine", Property::Adamantine)];
            effects.extend(
                metals
                    .into_iter()
                    .filter(|it| effect.is_some() && text.contains(it.0))
                    .map(|it| Effect::HurtBy(it.1)),
            );
            self.note(&format!("{name} to {text}"), "", played);
            words.extend(effect.is_some().then_some(text.as_str()));
            effects.extend(effect);
        }
        if !effects.is_empty() {
            self.grant(name, &words.join("; "), effects);
        }
    }

    pub(super) fn special(&mut self, feature: &Feature) {
        match &feature.spellcasting {
            Some(casting) => {
                let played = self.spells(feature, casting);
                self.note(&feature.name, &feature.desc, played);
            }
            None => {
                let (powers, counters) = (self.powers.len(), self.counters.len());
                self.read(Section::Trait, feature, (None, feature.power()), |_| Played::Not);
                let is_played =
                    self.def.traits.last().is_some_and(|it| !it.effects.is_empty() || !it.clauses.is_empty());
                let has_own_limit = (powers, counters) != (self.powers.len(), self.counters.len())
                    || COUNTED.contains(&feature.title().to_lowercase().as_str());
                if feature.usage.is_some() && is_played && !has_own_limit {
                    self.note(&format!("The limit on {}", feature.title()), &feature.name, Played::Not);
                }
            }
        }
    }

    fn spells(&mut self, feature: &Feature, casting: &Spellcasting) -> Played {
        self.def.casting =
            prose::first_named(&casting.ability.name, &Ability::ALL).unwrap_or(self.def.casting);
        if let Some(&highest) = casting.slots.keys().next_back() {
            self.def.slots =
                (1..=highest.min(9)).map(|level| casting.slots.get(&level).copied().unwrap_or(0)).collect();
        }
        let mut missing = Vec::new();
        for spell in casting.spells.iter().take(super::MOST_FEATURES) {
            let id = PowerId::from(spell.name.split('/').next().unwrap_or_default().to_string());
            match (self.content.powers.get(&id).filter(|it| it.spell.is_some()), &spell.usage) {
                (None, _) => missing.push(spell.name.as_str()),
                // A spell that needs no slot becomes a power of the monster's own.
                (Some(def), Some(usage)) if def.spell != Some(0) => {
                    self.learn(usage.limiting(PowerDef {
                        innate: true,
                        dc: casting.dc,
                        ..PowerDef::clone(def)
                    }));
                }
                _ if self.def.powers.contains(&id) => {}
                _ => self.def.powers.push(id),
            }
        }
        if missing.len() == casting.spells.len() {
            return Played::Not;
        }
        let level = casting.level.map_or(Effect::Tag(Tag::of("included")), Effect::CasterLevel);
        self.grant(feature.title(), &feature.desc, vec![level]);
        missing
            .into_iter()
            .for_each(|name| self.note(name, "A spell that the game does not have.", Played::Not));
        Played::Wholly
    }
}
