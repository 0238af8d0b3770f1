//! Converts a monster's attacks, other actions, legendary actions and reactions.

use serde_json::Value;

use super::entry::{Entry, Feature};
use super::wordings::Section;
use super::{MonsterConversion, Played, prose};
use crate::content::{
    Aim, AttackDef, Cost, DamageKind, Dice, ItemId, PowerDef, Property, Resolve, Routine, Targets, same_name,
};
use crate::grid::Feet;

/// Returns the dice and damage type of an entry of `damage`, or of its first option if it is a choice.
fn damage(entry: &Value) -> Option<(Dice, DamageKind)> {
    let entry = entry["from"]["options"].get(0).unwrap_or(entry);
    let kind = prose::first_named(entry["damage_type"]["name"].as_str()?, &DamageKind::ALL)?;
    Some((entry["damage_dice"].as_str()?.parse().ok()?, kind))
}

impl MonsterConversion<'_> {
    pub(super) fn actions(&mut self, entry: &Entry) {
        let (multiattacks, mut actions): (Vec<_>, Vec<_>) =
            entry.actions.iter().partition(|it| same_name(it.title(), "multiattack"));
        // Other actions name the attacks, so those come first.
        actions.sort_by_key(|it| it.attack_bonus.is_none());
        for action in actions {
            match action.attack_bonus {
                Some(to_hit) => self.attack(action, to_hit),
                None if action.options.is_null() || action.desc.lines().count() < 2 => {
                    self.action(Section::Action, action, action.power())
                }
                None => self.choice(action),
            }
        }
        for action in multiattacks {
            self.read(Section::Multiattack, action, (None, action.power()), |it| it.multiattack(action));
        }
    }

    /// Converts the legendary actions and the reactions, which may name any other action or trait.
    pub(super) fn actions_out_of_turn(&mut self, entry: &Entry) {
        for action in &entry.legendary_actions {
            let cost = Cost::Legendary(
                prose::after(&action.name.to_lowercase(), "costs ").map_or(1, |it| it.min(3) as u8),
            );
            self.action(Section::Legendary, action, PowerDef { cost, ..action.power() });
        }
        self.def.legendary =
            if self.powers.iter().any(|it| matches!(it.cost, Cost::Legendary(_))) { 3 } else { 0 };
        for action in &entry.reactions {
            self.read(
                Section::Reaction,
                action,
                (None, PowerDef { cost: Cost::Reaction, ..action.power() }),
                |_| Played::Not,
            );
        }
    }

    fn action(&mut self, section: Section, action: &Feature, power: PowerDef) {
        self.read(section, action, (None, power.clone()), |it| {
            it.guess_power(action, power).map_or(Played::Not, |()| Played::InPart)
        });
    }

    fn attack(&mut self, action: &Feature, to_hit: i8) {
        let is_made = self.content.items.contains_key(&ItemId::from(action.title().to_string()));
        let properties = (!is_made && !action.desc.contains("Spell Attack"))
            .then_some(Property::Natural)
            .into_iter()
            .collect();
        let attack =
            AttackDef { name: action.title().to_lowercase(), to_hit, properties, ..AttackDef::default() };
        self.read(Section::Attack, action, (Some(attack), action.power()), |it| {
            it.guess_attack(action, to_hit)
        });
        if action.usage.is_some() && self.powers.iter().all(|it| it.name != action.title()) {
            self.note(&format!("The limit on {}", action.title()), &action.name, Played::Not);
        }
    }

    /// Makes what it can of an attack that has no known wording.
    fn guess_attack(&mut self, action: &Feature, to_hit: i8) -> Played {
        let text = prose::plain(&action.desc);
        let (head, hit) = text.split_once("hit:").unwrap_or((&text, ""));
        let (blow, rider) = (hit.split('.').next().unwrap_or_default(), prose::harm(hit));
        let blow = blow.split("saving throw").next().unwrap_or_default();
        let mut damages = action.damage.iter().filter(|it| it["dc"].is_null()).filter_map(damage);
        let first = damages
            .next()
            .filter(|_| hit.is_empty() || blow.contains("damage"))
            .or_else(|| prose::damages(blow).into_iter().next());
        let Some((dice, kind)) = first.or(rider.as_ref().map(|_| (Dice::flat(0), DamageKind::Bludgeoning)))
        else {
            return Played::Not;
        };
        let listed: Vec<_> = damages.filter(|_| hit.is_empty() || blow.contains("plus")).collect();
        let written = blow.split_once("plus").map(|it| prose::damages(it.1)).unwrap_or_default();
        let is_made = self.content.items.contains_key(&ItemId::from(action.title().to_string()));
        let attack = AttackDef {
            name: action.title().to_lowercase(),
            to_hit,
            damage: dice,
            kind,
            reach: prose::after(head, "reach ")
                .map_or(Feet::SQUARE, prose::feet)
                .max(if head.contains("swarm's space") { Feet::ZERO } else { Feet::SQUARE }),
            properties: if head.contains("spell attack") {
                Some(Property::Magical)
            } else {
                (!is_made).then_some(Property::Natural)
            }
            .into_iter()
            .collect(),
            plus: if listed.is_empty() { written } else { listed },
            rider,
            ..AttackDef::default()
        };
        let range = prose::after(head, "range ")
            .map(|near| [near, prose::after(head, "/").unwrap_or(near)].map(prose::feet).into());
        match range {
            Some(_) if head.contains("melee") => {
                let thrown = AttackDef {
                    name: format!("thrown {}", attack.name),
                    range,
                    properties: [Property::Thrown].into_iter().collect(),
                    ..attack.clone()
                };
                self.def.attacks.extend([attack, thrown]);
            }
            _ => self.def.attacks.push(AttackDef { range, ..attack }),
        }
        Played::InPart
    }

    /// Makes what it can of an action that calls for a saving throw, and has no known wording.
    fn guess_power(&mut self, action: &Feature, power: PowerDef) -> Option<()> {
        let text = prose::plain(&action.desc);
        let ((aim, range), harm) = (prose::aim(text.split("saving throw").next()?)?, prose::harm(&text)?);
        let (ability, dc) = harm.save?;
        self.learn(PowerDef {
            aim,
            range,
            dc: Some(dc),
            targets: if text.contains("choice") || aim == Aim::Creatures(1) {
                Targets::Enemies
            } else {
                Targets::Anyone
            },
            resolve: if harm.half { Resolve::SaveForHalf(ability) } else { Resolve::Save(ability) },
            outcomes: harm.outcomes,
            magical: harm.magical,
            sight: Some(text.contains("can see") && !text.contains("that can see")),
            ..power
        });
        Some(())
    }

    /// Converts a choice of actions that share their uses, each on a line that starts with its name.
    fn choice(&mut self, action: &Feature) {
        let mut first = None;
        for (name, desc) in action.desc.lines().skip(1).filter_map(|it| it.split_once(". ")).take(10) {
            let own = Feature {
                name: name.into(),
                desc: desc.into(),
                usage: action.usage.clone().filter(|_| first.is_none()),
                ..Feature::default()
            };
            let known = self.def.powers.len();
            self.action(Section::Action, &own, PowerDef { shares: first.clone(), ..own.power() });
            first = first.or(self.def.powers.get(known).cloned());
        }
        self.note(&action.name, &action.desc, if first.is_some() { Played::Wholly } else { Played::Not });
    }

    fn multiattack(&mut self, action: &Feature) -> Played {
        let options = action.action_options["from"]["options"].as_array().into_iter().flatten();
        let routines = options
            .map(|it| it["items"].as_array().map_or(std::slice::from_ref(it), Vec::as_slice))
            .chain([&action.actions[..]]);
        let (mut is_whole, mut most, mut ways) = (true, 0, Vec::new());
        for routine in routines {
            let (mut total, mut of) = (0_u8, Vec::new());
            for part in routine {
                let name =
                    part["action_name"].as_str().unwrap_or_default().split('(').next().unwrap_or_default();
                let count = part["count"].to_string().trim_matches('"').parse::<u8>().ok();
                let attacks: Vec<_> = self
                    .def
                    .attacks
                    .iter_mut()
                    .filter(|it| same_name(it.weapon().split(" (").next().unwrap_or_default(), name))
                    .collect();
                is_whole &= count.is_some() && (!attacks.is_empty() || same_name(name, "frightful presence"));
                let count = if attacks.is_empty() { 0 } else { count.unwrap_or(2) };
                let names: Vec<&str> = attacks.iter().map(|it| it.name.as_str()).collect();
                of.extend(std::iter::repeat_n(names.join("|"), count.min(9).into()));
                attacks.into_iter().for_each(|it| it.most = it.most.max(Some(count)));
                total = total.saturating_add(count);
            }
            most = most.max(total);
            ways.extend((!of.is_empty()).then_some(Routine { of, ..Default::default() }));
        }
        if most < 2 {
            self.def.attacks.iter_mut().for_each(|it| it.most = None);
            return Played::Not;
        }
        self.def.multiattack = most;
        // One routine with no alternatives is fully described by each attack's `most`.
        if (ways.len() > 1 || ways.iter().flat_map(|it| &it.of).any(|it| it.contains('|')))
            && ways.iter().all(|it| it.of.len() <= 8)
        {
            self.def.routines = ways;
        }
        self.def
            .attacks
            .iter_mut()
            .filter(|it| it.most.is_none())
            .for_each(|it| it.properties.push(Property::Loading));
        Played::wholly_if(is_whole)
    }
}
