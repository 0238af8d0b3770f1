//! With the DM's approval, a player makes up a background.

use std::sync::Arc;

use bevy::prelude::{InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Custom, Gold, Past, RuleId, Skill, Tag};
use crate::engine::character::gear;
use crate::engine::commands::Verdict;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{BuildStatBlock, HeroJoined, Languages, MayJoin};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creature, Creatures, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("custom-backgrounds"),
    name: "Custom backgrounds",
    topic: RuleTopic::Heroes,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "With the DM's approval, a player makes up a background.",
    clauses: &[
        "With the DM's approval: any {skills} skill(s), any {languages} language(s) or tool(s), gear worth less than {gear} gp, and a trait from an existing background or one that the DM approves.",
    ],
    rulings: &[
        "The approval is a tick on the hero, which whoever runs the game gives. A hero with a background that breaks these limits cannot play.",
        "Without this rule, a custom background gives nothing. Of tools, only thieves' tools are played.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(skills, "The skills that it gives"),
        setting!(languages, "The languages and tools that it gives"),
        setting!(gear, "Its gear is worth less than this many gp"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    skills: u8,
    languages: u8,
    gear: u16,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { skills: 2, languages: 2, gear: 50 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, admit)
        .add_read_only_system(Priority::Normal, teach)
        .add_read_only_system(Priority::Normal, speak)
        .add_system(Priority::Normal, equip);
}

/// Returns a creature's custom background, if it has one, and whether the rule allows it.
fn of<'w>(who: Creature<'w, impl Copy>, settings: &Settings) -> Option<(&'w Past, &'w Custom, Verdict)> {
    let past = who.unmodified_sheet().background.as_ref().filter(|it| it.id.is_none())?;
    let (custom, &Settings { skills, languages, gear }) = (past.custom.as_ref()?, settings);
    let worth: u64 = custom
        .gear
        .iter()
        .filter_map(|id| who.game_state.content().items.get(id))
        .map(|it| u64::from(it.price.0))
        .sum();
    let verdict = match () {
        () if custom.skills.len() > skills.into() => {
            RULE.refuse(format!("A background gives {skills} skills."))
        }
        () if past.languages.len() + custom.tools.len() > languages.into() => {
            RULE.refuse(format!("A background gives {languages} languages or tools in all."))
        }
        () if worth >= gear.into() => {
            RULE.refuse(format!("A background's gear is worth less than {gear} gp."))
        }
        () => RULE.require(custom.approved, "A custom background needs the DM's approval."),
    };
    Some((past, custom, verdict))
}

fn granted<'w>(who: Creature<'w, impl Copy>, settings: &Settings) -> Option<(&'w Past, &'w Custom)> {
    of(who, settings).filter(|it| it.2.is_ok()).map(|it| (it.0, it.1))
}

fn admit(
    InMut(MayJoin { who, verdict, custom }): InMut<MayJoin>,
    creatures: Creatures,
    settings: Res<Settings>,
) {
    *custom = Some(Gold(settings.gear.into()));
    *verdict = verdict.clone().and(of(creatures.get(*who), &settings).map_or(Ok(()), |it| it.2));
}

fn teach(
    InMut(BuildStatBlock { who, sheet, traits, .. }): InMut<BuildStatBlock>,
    creatures: Creatures,
    settings: Res<Settings>,
) {
    let Some((_, custom)) = granted(creatures.get(*who), &settings) else { return };
    let (sheet, tools) = (
        Arc::make_mut(sheet),
        custom.tools.contains(&Tag::of("thieves-tools")).then_some(Skill::ThievesTools),
    );
    for skill in custom.skills.iter().copied().chain(tools) {
        sheet.skills.extend((!sheet.skills.contains(&skill)).then_some(skill));
    }
    sheet.traits.extend(custom.feature.clone());
    traits.extend(custom.feature.clone());
}

fn speak(
    InMut(Languages { who, extra, .. }): InMut<Languages>,
    creatures: Creatures,
    settings: Res<Settings>,
) {
    extra.extend(
        granted(creatures.get(*who), &settings).into_iter().flat_map(|it| it.0.languages.iter().cloned()),
    );
}

fn equip(InMut(&mut HeroJoined(who)): InMut<HeroJoined>, world: &mut World) {
    if let Some(Custom { name, gear, .. }) =
        granted(world.creature(who), world.resource()).map(|it| it.1.clone())
    {
        world.explain(
            &RULE,
            who,
            message!("custom-background", "{who} has a custom background: {name}.", name),
        );
        gear.iter().for_each(|item| gear::grant(world, who, item));
    } else if let Some((.., Err(why))) = of(world.creature(who), world.resource()) {
        world.explain(
            &RULE,
            who,
            message!("background-gives-nothing", "{who}'s background gives nothing. {why}", why),
        );
    }
}
