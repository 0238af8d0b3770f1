//! Rolling dice, from the seeded streams or by hand.

use bevy::prelude::World;

use super::{DiceRng, RollPurpose, amendments};
use crate::content::{Dice, Side};
use crate::engine::commands::Answer;
use crate::engine::events::{DiceRoll, GameEvent, Journal, Label, WriteJournal};
use crate::engine::questions::{
    AnswerKind, ChoiceOption, Prompt, Question, Respondent, RollReason, answer_log, ask,
};
use crate::engine::ruleset::Rule;
use crate::engine::state::{Creature, Dm, Id, Roller, Seat, Seats, WorldExt};

/// Asks the DM to pick an option for a rule, and returns its index. With no DM to ask, a die picks.
pub fn dm_picks(world: &mut World, rule: &Rule, prompt: Prompt, mut options: Vec<ChoiceOption>) -> usize {
    let count = options.len();
    let picked = match world.resource::<Seats>().dm {
        _ if count < 2 => Some(0),
        Dm::Asked => {
            options.push(ChoiceOption::word("roll", "Let a die choose"));
            Some(ask::ask_person(world, Respondent::Dm, prompt, options, count))
                .filter(|&index| index < count)
        }
        Dm::Absent | Dm::Unasked => answer_log::scripted_choice(world, &options),
    };
    picked.unwrap_or_else(|| {
        let face = roll_and_record(
            world,
            Some(rule),
            None,
            RollPurpose::Table,
            &Dice::new(1, count as u32),
            "A die chooses",
        );
        (face.max(1) as usize).min(count) - 1
    })
}

/// Rolls a die to pick one of `count` things, and returns its index.
pub fn roll_among(world: &mut World, who: Id, count: usize, what: impl Into<Label>) -> usize {
    let die = Dice::new(1, count as u32);
    (roll_and_record(world, None, Some(who), RollPurpose::Other, &die, what) - 1).max(0) as usize
}

/// Asks for the faces of real dice, if this roll uses them. A secret roll never does.
fn by_hand(
    world: &mut World,
    roller: Option<Id>,
    dice: &Dice,
    why: impl Into<RollReason>,
) -> Option<Vec<u32>> {
    let real = Some(&world.resource::<Seats>().real_dice).filter(|real| !real.is_empty())?;
    let creature = roller.map(|who| world.creature(who));
    let whose =
        creature.map_or(Roller::Dungeon, |it| if it.is_hero() { Roller::Heroes } else { Roller::Monsters });
    let is_open =
        !world.resource::<Journal>().is_secret && creature.is_none_or(|it| it.is_known_to(Side::Party));
    if !real.contains(&whose) || !is_open || dice.each().next().is_none() {
        return None;
    }
    let is_played = |it: &Creature| world.resource::<Seats>().of(*it) == Seat::Person;
    let seat = creature.filter(is_played).map_or(Respondent::Table, |it| Respondent::Player(it.id));
    let prompt = Prompt::RealDice { roller, reason: why.into() };
    match answer_log::answer_to(world, Question { seat, prompt, answers: AnswerKind::Faces(dice.clone()) })? {
        Answer::Faces(faces) => Some(faces),
        Answer::Option(_) | Answer::Square(_) | Answer::Roll | Answer::Edge(_) | Answer::MoreDice(..) => None,
    }
}

/// Rolls dice for `roller`, or for the dungeon if it is `None`. `why` is shown to a person who rolls by hand.
pub fn roll(
    world: &mut World,
    roller: Option<Id>,
    purpose: RollPurpose,
    dice: &Dice,
    why: impl Into<RollReason>,
) -> DiceRoll {
    let faces = by_hand(world, roller, dice, why).unwrap_or_else(|| {
        let mut luck = world.resource_mut::<DiceRng>();
        dice.each().map(|sides| luck.draw(roller, purpose, sides)).collect()
    });
    DiceRoll { dice: dice.clone(), faces }
}

/// Rolls dice, records them in the journal, and returns their total.
pub fn roll_and_record(
    world: &mut World,
    rule: Option<&Rule>,
    who: Option<Id>,
    purpose: RollPurpose,
    dice: &Dice,
    what: impl Into<Label>,
) -> i32 {
    let what = what.into();
    let rolled = roll(world, who, purpose, dice, what.clone());
    let thrown = amendments::next_figure(world)
        .map_or(rolled, |it| DiceRoll { dice: Dice::flat(it), faces: Vec::new() });
    let total = thrown.total();
    world.record_for(rule, GameEvent::Threw { who, what, thrown });
    total
}

/// Picks an option at random with the dungeon's dice, without recording the roll.
pub fn pick<T: Copy>(world: &mut World, options: &[T]) -> Option<T> {
    let index = match options.len() {
        0 | 1 => 0,
        count => world.resource_mut::<DiceRng>().draw(None, RollPurpose::Other, count as u32) - 1,
    };
    options.get(index as usize).copied()
}
