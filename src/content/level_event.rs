//! What can happen in a level: the entries of its event table, and the choices that they offer.

use serde::{Deserialize, Serialize};

use super::language::{Requirement, RuleEffect};
use super::{CheckOrSave, Content, CreatureId, Dice, Fault, Gold, Harm, ItemId};

/// The most monsters that one event brings.
const MOST_WANDERERS: i32 = 20;
/// The most options of one choice.
const MOST_OPTIONS: usize = 6;

/// An entry of the event table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventDef {
    /// The lowest and highest rolls that trigger the event.
    pub on: (u8, u8),
    pub text: String,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub then: Vec<EventAction>,
}

impl EventDef {
    /// Returns how many of the 144 results of 2d12 add up to `roll`.
    pub fn ways_to_roll(roll: u8) -> u32 {
        12_u32.saturating_sub(roll.abs_diff(13).into())
    }

    /// Returns how many of the 144 results of 2d12 trigger the event.
    pub fn ways(&self) -> u32 {
        (self.on.0..=self.on.1).map(EventDef::ways_to_roll).sum()
    }
}

/// A single consequence of an event, or of laying a tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventAction {
    /// This many wandering monsters of this kind arrive.
    Monsters(CreatureId, Dice),
    /// The harm affects the hero who has acted on a choice, or else a random one.
    OneHero(Harm),
    /// The harm affects every hero. Its outcomes may be helpful.
    EveryHero(Harm),
    /// The party finds an item.
    Find(ItemId),
    /// The party finds this much gold. Outside a campaign it has no purse to put it in.
    Gold(Gold),
    /// The players are told this.
    Say(String),
    /// Effects of the rule language are done to the hero that `OneHero` would pick.
    Do(Vec<RuleEffect>),
    /// The first actions happen if any hero meets the requirements, and otherwise the second.
    If(Vec<Requirement>, Vec<EventAction>, Vec<EventAction>),
    /// The players are asked this question, and pick one of the options.
    Choice(String, Vec<EventOption>),
}

/// One option of an event's choice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EventOption {
    /// The words on the button.
    pub name: String,
    /// What a hero has to meet to take the option. With no such hero, the option is left out.
    #[serde(rename = "if", skip_serializing_if = "super::is_usual")]
    pub requirements: Vec<Requirement>,
    /// The roll that decides the option, and its DC. The hero with the best chance makes it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub roll: Option<(CheckOrSave, u8)>,
    /// What follows, unless the roll fails.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub then: Vec<EventAction>,
    /// What follows a failed roll.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub otherwise: Vec<EventAction>,
}

impl EventOption {
    fn check(&self, content: &Content) -> Result<(), Fault> {
        if self.name.trim().is_empty() {
            return Err(Fault::new("an option needs a `name`"));
        }
        if self.roll.is_none() && !self.otherwise.is_empty() {
            return Err(Fault::quoting(
                &self.name,
                "`otherwise` follows a failed `roll`, and this option has none",
            ));
        }
        content.checker().requirements(&self.requirements)?;
        EventAction::check_all(&self.then, content, "then")?;
        EventAction::check_all(&self.otherwise, content, "otherwise")
    }
}

impl EventAction {
    /// Checks the actions that a field lists.
    pub fn check_all(list: &[EventAction], content: &Content, field: &'static str) -> Result<(), Fault> {
        list.iter().try_for_each(|action| match action {
            EventAction::Monsters(_, count) if !(1..=MOST_WANDERERS).contains(&count.most()) => {
                Err(Fault::at_field(field, format!("this brings from 1 to {MOST_WANDERERS} monsters")))
            }
            EventAction::Monsters(base, _) => content.find_creature(base).map(drop),
            EventAction::OneHero(harm) | EventAction::EveryHero(harm) => {
                content.check_outcomes(&harm.outcomes)
            }
            EventAction::Find(item) => content.find_item(item).map(drop),
            EventAction::Gold(_) | EventAction::Say(_) => Ok(()),
            EventAction::Do(effects) => content.checker().outcome(effects),
            EventAction::If(requirements, then, otherwise) => {
                content.checker().requirements(requirements)?;
                EventAction::check_all(then, content, field)
                    .and(EventAction::check_all(otherwise, content, field))
            }
            EventAction::Choice(question, options) if !(2..=MOST_OPTIONS).contains(&options.len()) => {
                Err(Fault::quoting(question, format!("a choice has 2 to {MOST_OPTIONS} options")))
            }
            EventAction::Choice(_, options) => options.iter().try_for_each(|it| it.check(content)),
        })
    }
}
