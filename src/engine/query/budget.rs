//! What a creature may still do this turn: movement, action, bonus action and reaction.

use super::{multiattack, powers, sheet, weapons};
use crate::content::{AttackDef, Basic, Cost, Effect, PowerId, Property};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::hooks::Pools;
use crate::engine::plans::Pool;
use crate::engine::state::{Creature, TurnBudget};
use crate::grid::Feet;

/// Checks that it is a creature's turn, and that the creature can act.
#[inline]
pub fn can_act(who: Creature<impl Copy>) -> Verdict {
    require(who.has_turn(), Refusal::NotYourTurn)?;
    unless(who, &Effect::NoActions).and_then(|()| unless(who, &Effect::OnlyFlees))
}

/// Refuses a controlled mount, which makes no attack and uses no power.
#[inline]
pub fn unless_reined(who: Creature) -> Verdict {
    let is_reined = who.game_state.census().rides && who.has(&crate::engine::state::conditions::REINED);
    if is_reined { Err(stopped_by("Ridden")) } else { Ok(()) }
}

/// Refuses if a creature has an effect, naming the effect's source.
#[inline(always)]
fn unless(who: Creature<impl Copy>, effect: &Effect) -> Verdict {
    who.why(effect).map_or(Ok(()), |why| Err(stopped_by(why)))
}

#[cold]
fn stopped_by(cause: &str) -> Refusal {
    Refusal::Condition(cause.into())
}

/// Checks that a creature has an action for getting away: to Dash, to Dodge or to escape a hold.
pub fn can_flee(who: Creature) -> Verdict {
    if !who.is(&Effect::OnlyFlees) {
        return can_pay(who, Cost::Action);
    }
    require(who.has_turn(), Refusal::NotYourTurn)?;
    unless(who, &Effect::NoActions).and(require(who.budget().turn.has_action(), Refusal::NoAction))
}

/// Whether a creature can still use its extra action from Haste.
pub fn has_haste_action(who: Creature) -> bool {
    !who.budget().turn.used_haste_action && who.is(&Effect::Hasted) && !who.is(&Effect::NoAction)
}

/// Returns the cost that a creature actually pays, as an effect may make a bonus action take an action.
pub fn really(who: Creature<impl Copy>, cost: Cost) -> Cost {
    if cost == Cost::BonusAction && who.is(&Effect::SlowBonusActions) { Cost::Action } else { cost }
}

/// Whether a creature has yet to do anything with its turn.
pub fn is_fresh(who: Creature<impl Copy>) -> bool {
    let TurnBudget { moved, halted, turn, .. } = *who.budget();
    moved == Feet::ZERO && !halted && turn.actions_taken == 0 && !turn.bonus_taken
}

/// Checks that a creature can pay a cost now.
pub fn can_pay(who: Creature<impl Copy>, cost: Cost) -> Verdict {
    let turn = who.budget().turn;
    let unless_torn = |has_other: bool| if has_other { unless(who, &Effect::OneOrOther) } else { Ok(()) };
    let unless_slow = || match who
        .why(&Effect::SlowActions)
        .filter(|_| turn.bonus_taken || who.budget().moved > Feet::ZERO)
    {
        Some(why) if who.game_state.fight().is_some() => Err(Refusal::WholeTurn(why.to_string())),
        _ => Ok(()),
    };
    match really(who, cost) {
        Cost::Reaction => require(who.can_react(), Refusal::NoReaction),
        Cost::Free => can_act(who),
        Cost::Action => can_act(who)
            .and_then(|()| require(turn.has_action(), Refusal::NoAction))
            .and_then(|()| unless(who, &Effect::NoAction))
            .and_then(|()| unless_torn(turn.bonus_taken))
            .and_then(|()| if who.status.is_injured { unless_slow() } else { Ok(()) }),
        Cost::BonusAction => can_act(who)
            .and_then(|()| require(!turn.bonus_taken, Refusal::NoBonusAction))
            .and_then(|()| unless_torn(turn.actions_taken > 0)),
        Cost::Legendary(count) => {
            let is_open = who.game_state.fight().is_some() && !who.has_turn() && !who.budget().was_legendary;
            require(is_open && who.can_act() && count <= legendary_left(who), Refusal::NotLegendary)
        }
    }
}

/// Returns how many legendary actions a creature has left.
pub fn legendary_left(who: Creature<impl Copy>) -> u8 {
    who.sheet.legendary.saturating_sub(who.budget().legendary)
}

/// Returns what a basic action costs a creature: its bonus action if a feature allows, or else its action.
pub fn price(who: Creature, basic: Basic) -> Result<Cost, Refusal> {
    let has_no_target =
        || basic == Basic::Dash && who.is(&Effect::Charges) && !who.enemies().any(|it| who.sees(it));
    if who.is(&Effect::AsBonusAction(basic)) && !has_no_target() && can_pay(who, Cost::BonusAction).is_ok() {
        return Ok(Cost::BonusAction);
    }
    match can_pay(who, Cost::Action) {
        Err(Refusal::NoAction) if has_haste_action(who) => Ok(Cost::Action),
        Err(_) if basic == Basic::Dash => can_flee(who).map(|()| Cost::Action),
        verdict => verdict.map(|()| Cost::Action),
    }
}

/// Whether a power is an unused part of the creature's current Multiattack routine.
pub fn is_in_routine(who: Creature, power: &PowerId) -> bool {
    let TurnBudget { turn, routine, .. } = who.budget();
    turn.attacks_left > 0
        && multiattack::left_after(who, routine, power.as_ref()).is_some()
        && can_act(who).is_ok()
}

/// What pays for an attack on a creature's own turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackPayment {
    /// The creature's action, which this attack begins.
    Opening,
    /// An Attack action that is already under way.
    Following,
    /// The extra action from Haste, or an effect's extra attack.
    HasteAction,
    /// The creature's bonus action, for two-weapon fighting.
    OffHand,
}

/// Whether an attack counts as a light weapon for two-weapon fighting.
pub fn is_light(who: Creature, attack: &AttackDef) -> bool {
    let is_light_by_rule = attack.is(Property::Natural) && who.game_state.options().light_natural_weapons;
    !attack.is(Property::Loading) && (attack.is(Property::Light) || is_light_by_rule)
}

/// Whether a creature attacks with the Attack action, as a hero does, rather than with Multiattack.
pub fn has_attack_action(who: Creature) -> bool {
    who.sheet.class.is_some()
        || (who.sheet.routines.is_empty() && (who.sheet.multiattack <= 1 || who.is_character()))
}

/// Whether an attack uses the whole action, leaving no further attacks. `None` stands for a shove.
pub fn takes_whole_action(who: Creature, attack: Option<&AttackDef>) -> bool {
    let is_listed = |it: &AttackDef| !it.is(Property::Loading) && !it.is(Property::Unlisted);
    attack.is_some_and(|it| it.is(Property::Sole))
        || (!has_attack_action(who) && !attack.is_some_and(is_listed))
}

/// Returns what would pay for a creature's next attack. `with` is the attack's index, or `None` for a shove.
pub fn attack_payment(who: Creature, with: Option<usize>) -> Result<AttackPayment, Refusal> {
    can_act(who)?;
    let turn = who.budget().turn;
    unless_reined(who)?;
    if let Some(why) = who.why(&Effect::OneAttack).filter(|_| turn.attacks_made > 0) {
        return Err(Refusal::Condition(why.to_string()));
    }
    let weapon = with.and_then(|index| Some((index, who.sheet.attacks.get(index)?)));
    weapon.iter().try_for_each(|it| weapons::check(who, it.1))?;
    let is_due = || match weapon {
        Some((_, attack)) if !who.sheet.routines.is_empty() => {
            multiattack::left_after(who, &who.budget().routine, &attack.name).is_some()
        }
        _ if takes_whole_action(who, weapon.map(|it| it.1)) => false,
        Some((index, attack)) => {
            let made = turn.routine.get(index).copied().unwrap_or(0);
            !(attack.is(Property::Loading) && turn.has_loaded) && attack.most.is_none_or(|most| made < most)
        }
        None => true,
    };
    let is_off_hand = |((_, attack), first): ((usize, &AttackDef), usize)| {
        let is_another = who.sheet.attacks.get(first).is_some_and(|it| it.weapon() != attack.weapon());
        (is_another || attack.is(Property::Paired))
            && weapons::grappling_hands(who) == 0
            && is_light(who, attack)
            && !who.has_shield()
            && who.status.hands.hindrance().is_none()
    };
    match can_pay(who, Cost::Action) {
        _ if turn.attacks_left > 0 && is_due() => Ok(AttackPayment::Following),
        Ok(()) => Ok(AttackPayment::Opening),
        _ if has_haste_action(who) || (!turn.used_haste_action && who.is(&Effect::ExtraAttack)) => {
            Ok(AttackPayment::HasteAction)
        }
        _ if weapon.zip(turn.light_hand).is_some_and(is_off_hand) => {
            can_pay(who, Cost::BonusAction).map(|()| AttackPayment::OffHand)
        }
        _ if turn.attacks_left > 0 => Err(Refusal::NotInRoutine),
        Err(Refusal::NoAction) if with.and(turn.light_hand).is_some() && !turn.bonus_taken => {
            Err(Refusal::NoOffHand)
        }
        Err(refusal) => Err(refusal),
    }
}

/// Checks that a creature can make any attack now.
pub fn can_attack(who: Creature) -> Verdict {
    // Only an off-hand attack or the rest of a routine can be open to one weapon and not to attacks at large.
    let turn = who.budget().turn;
    let any_weapon = || {
        (turn.light_hand.is_some() || turn.attacks_left > 0)
            && (0..who.sheet.attacks.len()).any(|with| attack_payment(who, Some(with)).is_ok())
    };
    attack_payment(who, None).map(drop).or_else(|refusal| require(any_weapon(), refusal))
}

/// Returns a creature's counted resources: spell slots, legendary actions, ammunition, heads and any that
/// rules add.
pub fn pools(who: Creature) -> Vec<Pool> {
    let pool = |id: String, name: String, left: u8, most: u8, text: String| Pool {
        id: id.into(),
        name,
        left: left.into(),
        most: Some(most.into()),
        text,
    };
    let slots = (1..=9).zip(&who.sheet.slots).filter(|it| *it.1 > 0).map(|(level, &most)| {
        let text = format!("Spell slots of level {level}.");
        pool(format!("slots-{level}"), format!("L{level}"), powers::slots_left(who, level), most, text)
    });
    let legendary = (who.sheet.legendary > 0).then(|| {
        let text = "Legendary actions, for others' turns.".into();
        pool("legendary".into(), "Legendary".into(), legendary_left(who), who.sheet.legendary, text)
    });
    who.consult(Pools {
        who: who.id,
        pools: slots.chain(legendary).chain(weapons::pools(who)).chain(sheet::pool(who)).collect(),
    })
    .pools
}
