//! Intelligence decides how many languages a hero speaks, and whether it can read.

use bevy::prelude::{InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Ability, RuleId};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{HeroJoined, Languages, MayUse};
use crate::engine::query::{Items, languages};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creatures, Planner, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("int-languages"),
    name: "Languages by Intelligence",
    topic: RuleTopic::Heroes,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Intelligence says how many languages a hero speaks, and whether it can read.",
    clauses: &[
        "A hero speaks {base} + Intelligence modifier languages, at least {least}, its own and Common among them.",
        "It reads and writes them with an Intelligence modifier of {reads_from} or more, and otherwise reads none.",
    ],
    rulings: &[
        "The formula is ours. With the usual settings, Intelligence +2 speaks, reads and writes three languages, and -1 speaks two and reads neither. A background's languages are extra.",
        "Inscriptions and scrolls in a level need a reader.",
        "The languages are the first on its sheet. A hero who has listed too few has only those.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(base, "The languages before the Intelligence modifier"),
        setting!(least, "The fewest"),
        setting!(reads_from, "The modifier from which a hero reads"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    base: u8,
    least: u8,
    reads_from: i8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { base: 1, least: 2, reads_from: 0 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, count)
        .add_read_only_system(Priority::Normal, need_a_reader)
        .add_system(Priority::Normal, tell);
}

fn count(
    InMut(Languages { who, most, reads, .. }): InMut<Languages>,
    creatures: Creatures,
    settings: Res<Settings>,
) {
    let who = creatures.get(*who);
    if who.is_character() {
        *most = (i32::from(settings.base) + who.modifier(Ability::Int)).max(settings.least.into()) as usize;
        *reads = who.modifier(Ability::Int) >= settings.reads_from.into();
    }
}

fn need_a_reader(InMut(MayUse { who, power, item, verdict }): InMut<MayUse>, planner: Planner, items: Items) {
    let is_single =
        item.and_then(|it| items.kind(it)).is_some_and(|it| it.charges.is_none() && power.uses.is_none());
    if is_single && power.spell.is_some() && !languages::of(planner.get(*who)).reads {
        *verdict = RULE.refuse("They cannot read.");
    }
}

fn tell(InMut(&mut HeroJoined(who)): InMut<HeroJoined>, world: &mut World) {
    let tongues = languages::of(world.creature(who));
    let verb = if tongues.reads { "speaks and reads" } else { "cannot read, and speaks" };
    world.explain(
        &RULE,
        who,
        message!("result", "{who} {verb}: {in_words}.", verb, in_words = tongues.in_words()),
    );
}
