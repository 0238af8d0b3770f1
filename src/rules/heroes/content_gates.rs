//! The ruleset says which books and options from content packs a hero may use.

use std::sync::Arc;

use bevy::prelude::{InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{AncestryId, HIGHEST_LEVEL, RuleId};
use crate::engine::character::{gear, levels};
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::{Message, WriteJournal, message};
use crate::engine::hooks::{BuildStatBlock, ClassSpellList, GearChanged, HeroJoined, MayChoose, MayUse};
use crate::engine::query::{Items, items, powers};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creature, GameState, ItemState, Planner, Priority, WorldExt};
use crate::grid::Size;

pub static RULE: Rule = Rule {
    id: RuleId::of("content-gates"),
    name: "Content gates",
    topic: RuleTopic::Heroes,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "The ruleset says which books and options from content packs a hero may use.",
    clauses: &[
        "The set lists third-party books that it allows and options that it bans, and gives no mechanics for them. Rushlight ships none of that content; it enforces such a list on the packs that users add.",
        "A ruleset can allow a source, ban an option, override one (a size, a longer spell list), tie an option to a setting, or require the DM's approval.",
    ],
    rulings: &[
        "A pack names its book as `source`. One that names none is the DM's own, and is allowed. An entry in any list is an option's id or a whole source.",
        "A hero with a barred class, ancestry or background cannot play. A barred spell or item cannot be learnt, bought or used, and such an item stays packed away.",
        "An overridden size is the size of every hero of that ancestry.",
        "The defaults are the Wandering Lynx's lists.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(allow, "The sources that are allowed"),
        setting!(ban, "What is banned"),
        setting!(sizes, "The ancestries that have another size"),
        setting!(spell_lists, "The sources whose spells lengthen every caster's list"),
        setting!(ties, "What is allowed only in a setting, and that setting"),
        setting!(setting, "The setting of this game"),
        setting!(approval, "What needs the DM's approval"),
        setting!(approved, "What the DM has approved"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    allow: Vec<String>,
    ban: Vec<String>,
    sizes: Vec<(AncestryId, Size)>,
    spell_lists: Vec<String>,
    ties: Vec<(String, String)>,
    setting: String,
    approval: Vec<String>,
    approved: Vec<String>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            allow: [
                "Races and Feats Compendium",
                "Reworked Classes Compendium",
                "Subclasses Compendium",
                "Spells Compendium",
                "The Pugilist",
                "Blazing Dawn Companion",
                "Dark Arts Companion",
                "Sprouting Chaos Companion",
                "Mythmaker's Grimoire 1",
                "Mythmaker's Grimoire 2",
                "Mythmaker's Grimoire 3",
                "The Atavist",
                "Meow Magic",
                "Valda's Spire of Secrets",
            ]
            .map(String::from)
            .into(),
            ban: ["spirithost", "high-roller", "house-of-cards", "house-of-dice"].map(String::from).into(),
            sizes: vec![(AncestryId::of("geppettin"), Size::Tiny)],
            spell_lists: ["Valda's Spire of Secrets"].map(String::from).into(),
            ties: ["Dragonlance", "Ravnica", "Strixhaven"]
                .map(|it| (format!("{it} backgrounds"), it.into()))
                .into(),
            setting: String::new(),
            approval: ["Ravenloft dark gifts", "Theros gifts and piety", "Valda's starter feats"]
                .map(String::from)
                .into(),
            approved: Vec::new(),
        }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, vet)
        .add_read_only_system(Priority::Normal, bar)
        .add_read_only_system(Priority::Normal, resize)
        .add_read_only_system(Priority::Normal, lengthen)
        .add_system(Priority::Normal, tell)
        .add_system(Priority::Normal, pack_away);
}

/// Whether two names are the same, ignoring case, spacing and punctuation.
fn alike(a: &str, b: &str) -> bool {
    let letters = |text: &str| {
        text.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>()
    };
    letters(a) == letters(b)
}

fn vet(
    InMut(MayChoose { option, verdict }): InMut<MayChoose>,
    game: Res<GameState>,
    settings: Res<Settings>,
) {
    let source = game.content().sources.get(option);
    let names = |entry: &String| alike(entry, option) || source.is_some_and(|it| alike(entry, it));
    let is_in = |list: &[String]| list.iter().any(names);
    let ruling = match (settings.ties.iter().find(|it| names(&it.0)), source) {
        _ if is_in(&settings.ban) => RULE.refuse(format!("\"{option}\" is banned.")),
        (Some((_, setting)), _) if !alike(setting, &settings.setting) => {
            RULE.refuse(format!("\"{option}\" is only for games in {setting}."))
        }
        _ if is_in(&settings.approval) && !is_in(&settings.approved) => {
            RULE.refuse(format!("\"{option}\" needs the DM's approval."))
        }
        (None, Some(source)) if !is_in(&settings.allow) && !is_in(&settings.approved) => {
            RULE.refuse(format!("\"{option}\" is from {source}, which is not allowed."))
        }
        _ => Ok(()),
    };
    *verdict = verdict.clone().and(ruling);
}

/// Checks that a spell or an item may be used. Built-in content is checked only if it is on the ban list.
fn allows(who: Creature, settings: &Settings, id: &str) -> Verdict {
    let is_gated =
        who.game_state.content().sources.contains_key(id) || settings.ban.iter().any(|it| alike(it, id));
    if is_gated { levels::may_choose(who.world, &id) } else { Ok(()) }
}

fn bar(
    InMut(MayUse { who, power, item, verdict }): InMut<MayUse>,
    planner: Planner,
    items: Items,
    settings: Res<Settings>,
) {
    let who = planner.get(*who);
    let item = item.and_then(|it| items.kind(it)).map(|it| it.id.as_ref());
    let mut options = [power.id.as_ref()].into_iter().chain(item).filter(|_| who.is_character());
    *verdict = verdict.clone().and(options.try_for_each(|id| allows(who, &settings, id)));
}

fn pack_away(InMut(&mut GearChanged(who)): InMut<GearChanged>, world: &mut World) {
    let hero = world.creature(who);
    let barred = hero
        .gear_in_use()
        .find_map(|(item, def)| Some((item, allows(hero, world.resource(), def.id.as_ref()).err()?)));
    if let Some((item, why)) = barred.filter(|_| hero.is_character()) {
        world.explain(&RULE, who, not_allowed(items::name(world, item), why));
        // Stowing the item updates the hero's gear, which runs this system again for the next barred item.
        gear::set_state(world, who, item, ItemState { is_stowed: true, ..items::state(world, item) });
    }
}

fn resize(InMut(BuildStatBlock { sheet, .. }): InMut<BuildStatBlock>, settings: Res<Settings>) {
    let size = settings.sizes.iter().find(|it| Some(&it.0) == sheet.ancestry.as_ref()).map(|it| it.1);
    // A hero's size changes only if its footprint stays the same, since it already has its squares.
    if let Some(size) = size.filter(|it| it.span() == sheet.size.span()) {
        Arc::make_mut(sheet).size = size;
    }
}

fn lengthen(
    InMut(ClassSpellList { class, more }): InMut<ClassSpellList>,
    game: Res<GameState>,
    settings: Res<Settings>,
) {
    let content = game.content();
    let is_listed = |id: &str| {
        content.sources.get(id).is_some_and(|source| settings.spell_lists.iter().any(|it| alike(it, source)))
    };
    let spells = content.powers.own().values().filter(|it| it.spell.is_some() && is_listed(it.id.as_ref()));
    more.extend(
        spells
            .filter(|_| content.classes.get(class).is_some_and(|it| it.highest_slot(HIGHEST_LEVEL) > 0))
            .map(|it| it.id.clone()),
    );
}

fn tell(InMut(&mut HeroJoined(who)): InMut<HeroJoined>, world: &mut World) {
    let hero = world.creature(who);
    let barred = powers::known(hero)
        .filter_map(|it| Some(not_allowed(&it.def.name, levels::may_choose(world, &it.def.id).err()?)));
    let resized = (hero.sheet.size != hero.unmodified_sheet().size).then(|| {
        message!("resized", "{who} is {size} at this table.", size = format!("{:?}", hero.sheet.size))
    });
    barred.chain(resized).collect::<Vec<_>>().into_iter().for_each(|text| world.explain(&RULE, who, text));
    pack_away(InMut(&mut GearChanged(who)), world);
}

fn not_allowed(name: &str, why: Refusal) -> Message {
    message!("not-allowed", "{who} may not use {name}. {why}", name, why)
}
