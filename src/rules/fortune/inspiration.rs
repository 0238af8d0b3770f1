//! A hero holds up to 3 points of inspiration, each good for advantage on one roll.

use std::collections::BTreeSet;

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use super::deeds;
use crate::content::{ConditionId, Rest, RuleId, Tag};
use crate::engine::combat::conditions;
use crate::engine::dice::throw;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{
    AfterCommand, BeforeRoll, DmActions, OfferTaken, Offers, Pools, RestEnd, RuleTriggered,
};
use crate::engine::plans::{D20Kind, DmAction, Offer, Pool};
use crate::engine::query::budget;
use crate::engine::questions::{ChoiceOption, Proposal, ask};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{
    Applies, HabitTopic, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting,
};
use crate::engine::state::{Creature, Creatures, Id, Planner, Priority, QueryById, Seats, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("inspiration"),
    name: "Inspiration",
    topic: RuleTopic::Fortune,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A hero holds up to {most} point(s), each good for advantage on one roll.",
    clauses: &[
        "A hero holds up to {most} point(s) and spends one, before rolling, for advantage on an attack, save or check.",
        "Playing one of its characteristics earns a point, once per characteristic in a sitting.",
        "A player may hand a point to another.",
    ],
    rulings: &[
        "The DM awards it; with no DM, each characteristic names a deed that the game can see.",
        "A sitting lasts until a long rest. The DM can award a hero with no characteristics at will.",
        "A point is spent ahead for the next roll, and is also offered before a save, or a check against a DC, that has no advantage.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(most, "The most points that a hero holds"),
        setting!(start, "The points that a hero starts with"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    most: u8,
    start: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { most: 3, start: 0 }
    }
}

static INSPIRED: ConditionId = ConditionId::of("inspired");

const INSPIRATION: Tag = Tag::of("inspiration");

const SPEND: Tag = Tag::of("spend-inspiration");

const HAND_OVER: Tag = Tag::of("give-inspiration");

const TOPIC: HabitTopic = HabitTopic::new("spend-inspiration", "Spend inspiration");

#[derive(Component, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct InspirationPoints {
    #[serde(rename = "points")]
    points: u8,
    /// The stat block indices of the characteristics that have earned a point since the last long rest.
    #[serde(rename = "played")]
    played: BTreeSet<usize>,
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<InspirationPoints>("spirit")
        .owns_condition(&INSPIRED)
        .add_habit_topic(TOPIC)
        .add_read_only_system(Priority::Normal, show)
        .add_read_only_system(Priority::Normal, offer)
        .add_read_only_system(Priority::Normal, offer_to_the_dm)
        .add_system(Priority::Normal, perform)
        .add_system(Priority::Normal, before_a_roll)
        .add_system(Priority::Normal, award)
        .add_system(Priority::Normal, watch)
        .add_system(Priority::Normal, new_sitting);
}

impl InspirationPoints {
    /// Returns a creature's inspiration. A creature that has neither spent nor earned any has no component.
    fn of(
        who: Creature<impl Copy>,
        component: Option<&InspirationPoints>,
        settings: &Settings,
    ) -> InspirationPoints {
        let points = if who.is_character() { settings.start.min(settings.most) } else { 0 };
        component.cloned().unwrap_or(InspirationPoints { points, played: BTreeSet::new() })
    }

    /// Returns the indices of the characteristics that could still earn a point.
    fn unplayed(&self, who: Creature<impl Copy>) -> Vec<usize> {
        (0..who.sheet.characteristics.len()).filter(|index| !self.played.contains(index)).collect()
    }

    fn can_be_awarded(&self, who: Creature<impl Copy>, settings: &Settings) -> bool {
        let has_a_reason = who.sheet.characteristics.is_empty() || !self.unplayed(who).is_empty();
        who.is_character() && self.points < settings.most && has_a_reason
    }
}

fn spirit(who: Creature) -> InspirationPoints {
    InspirationPoints::of(who, who.world.component(who.id), who.world.resource())
}

fn change(world: &mut World, who: Id, change: impl FnOnce(&mut InspirationPoints)) {
    let mut spirit = spirit(world.creature(who));
    change(&mut spirit);
    world.insert_component(who, spirit);
}

fn has_room(who: Creature) -> bool {
    who.is_character() && spirit(who).points < who.world.resource::<Settings>().most
}

fn show(
    mut shown: InMut<Pools>,
    creatures: Creatures,
    spirits: QueryById<InspirationPoints>,
    settings: Res<Settings>,
) {
    let who = creatures.get(shown.who);
    let spirit = InspirationPoints::of(who, spirits.get(who.id), &settings);
    if who.is_character() {
        let deeds: String = spirit
            .unplayed(who)
            .into_iter()
            .map(|index| format!("\n{}", who.sheet.characteristics[index]))
            .collect();
        let text = format!("Each point buys advantage on one roll.{deeds}");
        shown.pools.push(Pool {
            id: INSPIRATION,
            name: "Inspiration".into(),
            left: spirit.points.into(),
            most: Some(settings.most.into()),
            text,
        });
    }
}

fn offer(InMut(Offers { who, list }): InMut<Offers>, planner: Planner) {
    let who = planner.get(*who);
    let points @ 1.. = spirit(who).points else { return };
    // The computer keeps its last point for a saving throw, unless the enemy is of its level or higher.
    let is_worth_it = |enemy: Creature| {
        who.is_beside(enemy) && enemy.hp() > 0 && (points > 1 || enemy.sheet.level >= who.sheet.level)
    };
    let worth = i32::from(
        who.sheet.slots.is_empty() && budget::can_attack(who).is_ok() && who.enemies().any(is_worth_it),
    );
    let verdict = RULE.require(!who.has(&INSPIRED), "A point is waiting for their next roll already.");
    list.push(Offer {
        worth,
        ..Offer::new(
            SPEND,
            "Inspiration",
            "Spend a point, for advantage on your next attack, check or save.",
            verdict,
        )
    });
    list.extend(who.allies().filter(|ally| ally.is_character()).map(|ally| Offer {
        target: Some(ally.id),
        worth: i32::from(!has_room(who) && spirit(ally).points == 0 && points > 1),
        ..Offer::new(
            HAND_OVER,
            "Hand over",
            "Give a point of inspiration to a friend.",
            RULE.require(has_room(ally), "They can hold no more."),
        )
    }));
}

fn spend(world: &mut World, who: Id) {
    change(world, who, |spirit| spirit.points = spirit.points.saturating_sub(1));
    world.explain(&RULE, who, message!("spends-point-inspiration", "{who} spends a point of inspiration."));
}

fn perform(InMut(&mut OfferTaken { who, ref action, target }): InMut<OfferTaken>, world: &mut World) {
    if *action == SPEND {
        spend(world, who);
        conditions::give(world, who, &INSPIRED);
    } else if let Some(ally) = target.filter(|&ally| *action == HAND_OVER && has_room(world.creature(ally))) {
        change(world, who, |spirit| spirit.points = spirit.points.saturating_sub(1));
        change(world, ally, |spirit| spirit.points += 1);
        world.explain_of_two(
            &RULE,
            who,
            ally,
            message!("hands-point-inspiration", "{who} hands {other} a point of inspiration."),
        );
    }
}

fn before_a_roll(InMut(BeforeRoll(test)): InMut<BeforeRoll>, world: &mut World) -> Applies {
    let who = world.creature(test.who);
    only_if(spirit(who).points > 0, "the creature has a point of inspiration")?;
    only_if(!matches!(test.kind, D20Kind::Attack { .. }), "the point was spent before the attack")?;
    only_if(test.fails.is_none() && test.needs.is_some(), "the roll is against a DC, and can succeed")?;
    only_if(test.advantage.is_empty(), "the roll has no advantage yet")?;
    let prompt = message!("about-to-roll", "{who} is about to make a {roll}.", roll = test.label.clone())
        .about(who.id);
    let proposal = Proposal { who: test.who, topic: TOPIC, prompt, computer_accepts: test.is_serious };
    only_if(ask::offer(world, proposal), "the offer is taken")?;
    spend(world, test.who);
    test.advantage.push(RULE.reason("inspiration"));
    Ok(())
}

fn earn(world: &mut World, who: Id, played: Option<usize>) {
    let hero = world.creature(who);
    if has_room(hero) {
        let earned = match played.map(|index| &hero.sheet.characteristics[index].text) {
            Some(deed) => message!("earned-for", "{who} earns a point of inspiration: \"{deed}\"", deed),
            None => message!("earned", "{who} earns a point of inspiration."),
        };
        world.explain(&RULE, who, earned);
        change(world, who, |spirit| {
            spirit.points += 1;
            spirit.played.extend(played);
        });
    }
}

fn offer_to_the_dm(
    mut asked: InMut<DmActions>,
    creatures: Creatures,
    spirits: QueryById<InspirationPoints>,
    settings: Res<Settings>,
) {
    let who = creatures.get(asked.who);
    if InspirationPoints::of(who, spirits.get(who.id), &settings).can_be_awarded(who, &settings) {
        asked.list.push(DmAction {
            id: INSPIRATION,
            name: "Inspire",
            text: "Award a point, for playing a characteristic.",
        });
    }
}

fn award(InMut(&mut RuleTriggered { ref what, who, .. }): InMut<RuleTriggered>, world: &mut World) {
    let hero = world.creature(who);
    if *what == INSPIRATION && spirit(hero).can_be_awarded(hero, world.resource()) {
        let open = spirit(hero).unplayed(hero);
        let prompt = message!("which-characteristic", "Which characteristic has {who} played?").about(who);
        let texts = ChoiceOption::numbered(open.iter().map(|&index| &hero.sheet.characteristics[index].text));
        let played = open.get(throw::dm_picks(world, &RULE, prompt, texts)).copied();
        earn(world, who, played);
    }
}

fn watch(acted: InMut<AfterCommand>, world: &mut World) {
    if world.resource::<Seats>().has_dm() {
        return;
    }
    for (who, deed) in deeds::since(world, acted.since) {
        let hero = world.creature(who);
        if let played @ Some(_) = spirit(hero)
            .unplayed(hero)
            .into_iter()
            .find(|&index| hero.sheet.characteristics[index].deed == deed)
        {
            earn(world, who, played);
        }
    }
}

fn new_sitting(rested: InMut<RestEnd>, world: &mut World) {
    if rested.kind == Rest::Long {
        change(world, rested.who, |spirit| spirit.played.clear());
    }
}
