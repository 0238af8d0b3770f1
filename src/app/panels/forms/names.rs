//! The options of a form's menus: the words, ids and amounts that fit a place.

use serde_json::{Value, json};

use super::{FormUi, MenuOption, Slot};
use crate::content::Standing;
use crate::content::language::{Fact, english};
use crate::content::schema::{Schema, Word};
use crate::content::words::capitalised;
use crate::rules;

fn option(name: &str, help: &str, id: &impl AsRef<str>) -> MenuOption<Value> {
    MenuOption { name: name.into(), help: help.into(), value: json!(id.as_ref()) }
}

fn fits(word: &Word, slot: &Slot) -> bool {
    slot.schema.is("RuleTrigger") || slot.facts.as_ref().is_none_or(|facts| word.applies(facts))
}

impl FormUi<'_> {
    /// Returns the entries of one of the root's own lists, such as its counters.
    fn own(&self, list: &str) -> impl Iterator<Item = MenuOption<Value>> {
        let ids = self.root[list].as_array().into_iter().flatten().filter_map(|it| it["id"].as_str());
        ids.map(move |id| option(&capitalised(&english::spaced(id)), &format!("One of its own {list}."), &id))
    }

    /// Returns what a place can be set to, if that is picked from a menu.
    pub(super) fn options(&self, slot: &Slot) -> Option<Vec<MenuOption<Value>>> {
        let kind = match slot.schema.resolved() {
            Schema::Choice(words) => {
                let entry = |word: &Word| {
                    let help = format!("{} In a file: {}", word.help, word.name).trim().into();
                    MenuOption { name: english::label(word), help, value: word.blank() }
                };
                return Some(words.iter().filter(|it| fits(it, slot)).map(entry).collect());
            }
            Schema::Text(_) if slot.path.ends_with("/Named") => "Definition",
            Schema::Text(kind) if !slot.path.ends_with("/id") => kind,
            _ => return None,
        };
        let content = self.content;
        let conditions = content.conditions.values().filter(|it| it.standing != Standing::Managed);
        let (list, mut known): (_, Vec<_>) = match kind {
            "ConditionId" => {
                ("conditions", conditions.map(|it| option(&it.name, &it.text, &it.id)).collect())
            }
            "PowerId" => {
                ("powers", content.powers.values().map(|it| option(&it.name, &it.text, &it.id)).collect())
            }
            "ItemId" => {
                ("items", content.items.values().map(|it| option(&it.name, &it.text, &it.id)).collect())
            }
            "CreatureId" => (
                "creatures",
                content.creatures.values().map(|it| option(&it.name, &it.about, &it.id)).collect(),
            ),
            "ClassId" => {
                ("classes", content.classes.values().map(|it| option(&it.name, &it.text, &it.id)).collect())
            }
            "Definition" => {
                ("", content.definitions.iter().map(|(id, it)| option(&it.name, &it.text, id)).collect())
            }
            "CounterId" => {
                ("counters", content.counters.keys().map(|id| option(id.as_ref(), "", id)).collect())
            }
            "RuleId" => {
                ("", rules::known(&Default::default()).iter().map(|it| option(it.name, "", &it.id)).collect())
            }
            "TableId" => ("tables", Vec::new()),
            "SettingId" => ("settings", Vec::new()),
            _ => return None,
        };
        known.sort_by(|a, b| a.name.cmp(&b.name));
        Some(self.own(list).chain(known).collect())
    }

    /// Returns the settings, counters and numbers of the game that an amount can use.
    pub(super) fn amounts(&self, slot: &Slot) -> Vec<MenuOption<Value>> {
        let quantities = || Schema::words_of("Quantity").iter().filter(|it| fits(it, slot));
        let mut all: Vec<_> = self.own("settings").chain(self.own("counters")).collect();
        all.iter_mut()
            .for_each(|it| it.value = it.value.as_str().unwrap_or_default().replace('-', "_").into());
        all.extend(quantities().map(|it| option(&english::label(it), &it.help, &it.name)));
        for (owner, fact) in [("target", Fact::Target), ("attacker", Fact::Attacker)] {
            let is_known = slot.facts.as_ref().is_some_and(|it| it.contains(&fact));
            all.extend(
                quantities()
                    .filter(|it| is_known && it.phrase.starts_with("{its}") && it.facts != [Fact::Target])
                    .map(|it| {
                        option(
                            &it.phrase.replace("{its}", &format!("The {owner}'s")),
                            &it.help,
                            &format!("{owner}.{}", it.name),
                        )
                    }),
            );
        }
        all
    }
}
