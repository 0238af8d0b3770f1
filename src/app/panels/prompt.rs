//! The line above the actions: what the chosen creature has left, and what the game is waiting for.

use bevy_egui::egui::{Color32, Label, Ui};
use egui_phosphor::fill as icon;

use super::pointer::Memo;
use super::{Notice, bar, party};
use crate::ai;
use crate::ai::orders::{ClickPlan, Tool};
use crate::app::board::Stage;
use crate::app::session::{Hold, Page, Revision, Session, can_step};
use crate::app::widgets::{self, Button, styled};
use crate::app::{keys, landmarks, theme};
use crate::content::{Aim, Cost, PowerId, ShoveWay};
use crate::engine::combat::holds;
use crate::engine::commands::{Command, DmCommand, Target};
use crate::engine::game::dispatch::check;
use crate::engine::hooks::MayStand;
use crate::engine::magic::powers::price;
use crate::engine::movement::planning;
use crate::engine::query::budget;
use crate::engine::state::{Creature, Id, Seat, WorldExt, conditions};
use crate::engine::view::preview;
use crate::grid::Shape;

/// What the computer would do for a monster, kept until the game changes.
pub type Suggestion = Memo<(Revision, Id), ClickPlan>;

pub fn show(
    ui: &mut Ui,
    stage: &Stage,
    session: &mut Session,
    notice: &mut Notice,
    suggestion: &mut Suggestion,
) {
    ui.set_min_height(22.0);
    ui.spacing_mut().item_spacing.x = 9.0;
    session.chosen().into_iter().for_each(|who| purse(ui, who));
    if let Tool::Power { id, slot, picked, ring } = session.tool.clone() {
        casting(ui, session, &id, slot, picked, ring);
    }
    if let Some(command) = notice.refused.clone().filter(|_| notice.is_fading()) {
        if Button::new(icon::GAVEL, "Overrule").key(keys::CONFIRM).size(0.0, 22.0).lit(true).used(ui) {
            session.command(command);
        }
    } else if session.is_dm() && session.awaits_order() && session.tool == Tool::Hand {
        suggest(ui, session, suggestion);
    }
    let colour = if notice.is_good { theme::GOOD } else { theme::BAD };
    let (text, colour) =
        if notice.is_fading() { (notice.text.clone(), colour) } else { advice(stage, session) };
    ui.add(Label::new(styled(keys::spelt_out(ui.ctx(), &text), theme::story(14.5), colour)).truncate());
}

/// Offers the DM the computer's help with the monster whose turn it is.
fn suggest(ui: &mut Ui, session: &mut Session, suggestion: &mut Suggestion) {
    let world = session.game().world();
    let current = world.fight().map(|fight| world.creature(fight.current));
    let Some(who) = current.filter(|&it| !it.is_hero() && session.is_ours(it)) else { return };
    let order =
        suggestion.get((session.revision, who.id), || ClickPlan::of(who, ai::suggestion(world))).clone();
    let name = |id: &Id| world.creature(*id).name();
    let words = match order.commands.last() {
        Some(Command::Attack { target, with, .. }) => {
            format!(
                "{} at {}",
                crate::content::words::capitalised(&who.sheet.attacks[*with].name),
                name(target)
            )
        }
        Some(Command::Shove { target, way: ShoveWay::Grapple, .. }) => format!("Grapple {}", name(target)),
        Some(Command::Shove { target, .. }) => format!("Shove {}", name(target)),
        Some(Command::Ready { .. }) => "Ready an attack".into(),
        Some(Command::EndTurn) => "End its turn".into(),
        Some(Command::Dash { .. }) => "Dash".into(),
        Some(Command::Dodge { .. }) => "Dodge".into(),
        Some(Command::Stand { .. }) => "Stand".into(),

        _ => order.preview.headline.clone(),
    };
    let seats = session.game().seats().with(who.id, Seat::Computer);
    let words = widgets::shortened(&words, 36);
    let shown = Button::new(icon::LIGHTBULB, &words).key(keys::SUGGEST).size(0.0, 22.0).explained(ui, |ui| {
        ui.label(widgets::aside("What the computer would do."));
        bar::preview(ui, &order.preview);
    });
    landmarks::note(ui.ctx(), "Suggestion", shown.response.rect.center());
    if shown.used {
        session.give(order);
    }
    let button = Button::new(icon::CPU, "Hand over").key(keys::HAND_OVER).size(0.0, 22.0);
    if button.explained(ui, |ui| _ = ui.label("The computer plays this monster from now on.")).used {
        _ = session.decree(Command::Dm(DmCommand::Seats(seats)));
    }
}

/// Movement, action, bonus action and reaction.
fn purse(ui: &mut Ui, who: Creature) {
    ui.label(styled(&**who.name(), theme::bold(15.0), theme::livery(who.side()).0));
    let mut pip = |words: String, is_left: bool, explained: String| {
        let words = styled(words, theme::text(13.5), if is_left { theme::CREAM } else { theme::DULL });
        ui.label(if is_left { words } else { words.strikethrough() }).on_hover_text(explained);
    };
    let left = who.movement_left();
    pip(format!("{} {left}", icon::FOOTPRINTS), left.0 > 0, party::movement_in_words(who));
    let costs = [
        ("● Action", budget::can_attack(who)),
        ("▲ Bonus", budget::can_pay(who, Cost::BonusAction)),
        ("◆ Reaction", budget::can_pay(who, Cost::Reaction)),
    ];
    for (name, verdict) in costs {
        pip(
            name.into(),
            verdict.is_ok(),
            verdict.map_or_else(|why| why.to_string(), |()| "Still to be used.".into()),
        );
    }

    ui.separator();
}

/// The choices that are left while a power is being aimed: its slot, a wall's shape, and stopping at fewer targets.
fn casting(
    ui: &mut Ui,
    session: &mut Session,
    power: &PowerId,
    slot: Option<u8>,
    picked: Vec<Id>,
    ring: bool,
) {
    let Some(who) = session.chosen() else { return };
    let can_be_a_ring = who.game_state.content().powers.get(power).is_some_and(|it| it.ring.is_some());
    let levels: Vec<u8> = (1..=9)
        .filter(|&level| price::price(who, power, Some(level)).is_ok_and(|it| it.slot.is_some()))
        .collect();
    let cast =
        Command::Use { by: who.id, power: power.clone(), target: Target::Creatures(picked.clone()), slot };
    let is_ready = check(who.world, &cast).is_ok();
    if let ([lowest, _, ..], false) = (&levels[..], slot == Some(0)) {
        let now = slot.unwrap_or(*lowest);
        if Button::new(icon::SPARKLE, &format!("Level {now} spell")).key(keys::SLOT).size(0.0, 22.0).used(ui)
        {
            let slot = levels.into_iter().find(|&level| level > now);
            let room = price::price(who, power, slot).map_or(0, |it| it.count().saturating_sub(1));
            session.tool = Tool::Power {
                id: power.clone(),
                slot,
                picked: picked.into_iter().take(room.into()).collect(),
                ring,
            };
        }
    }
    if can_be_a_ring
        && Button::new(icon::CIRCLE, "Ring").key(keys::RING).size(0.0, 22.0).lit(ring).used(ui)
        && let Tool::Power { ring, .. } = &mut session.tool
    {
        *ring = !*ring;
    }
    if is_ready && Button::new("", "Cast now").key(keys::CONFIRM).size(0.0, 22.0).lit(true).used(ui) {
        session.command(cast);
    }
}

fn aiming(who: Creature, tool: &Tool) -> Option<String> {
    Some(match tool {
        Tool::Hand => return None,
        Tool::Break => "Click a web, a net or a conjured wall.".into(),
        Tool::Power { id, slot, picked, .. } => {
            let price = price::price(who, id, *slot).ok()?;
            match price.def.aim {
                Aim::Creatures(_) | Aim::Missiles(_) if price.count() > 1 => {
                    format!("Click target {} of {}.", picked.len() + 1, price.count())
                }
                Aim::Area(Shape::Burst(_)) => "Click anywhere to cast it.".into(),
                Aim::Area(_) | Aim::Square => "Click a square.".into(),
                _ => "Click a target.".into(),
            }
        }
        Tool::Jump => "Click where to land.".into(),
        Tool::Climb => "Click the square to climb to.".into(),
        Tool::Weapon(_) | Tool::Shove(_) | Tool::Help | Tool::Stabilise | Tool::Special(_) => {
            "Click a target.".into()
        }
    })
}

fn advice(stage: &Stage, session: &Session) -> (String, Color32) {
    let (world, who) = (session.game().world(), session.chosen());
    let name = |id: Id| stage.order.iter().find(|slot| slot.id == id).map_or("Something", |slot| &slot.name);
    let warning = world
        .present()
        .filter(|&it| it.has_turn() && session.is_ours(it))
        .flat_map(|it| preview::turn_end(it).warnings)
        .next();
    let text = match (session.hold, who) {
        _ if world.progress().ending.is_some() => String::new(),
        (_, Some(who)) if session.tool != Tool::Hand => {
            format!("{} Esc cancels.", aiming(who, &session.tool).unwrap_or_default())
        }
        _ if session.page == Page::Ready => "Pick what to hold ready. Esc cancels.".into(),
        (Some(Hold::ClosingOn(enemy, hero)), _) => {
            format!("{} is about to close on {}. Move now, or go on.", name(enemy), name(hero))
        }
        (Some(Hold::Asked), Some(who)) if can_step(who) => {
            "Paused. Click a square to spend saved movement.".into()
        }
        (Some(Hold::Asked), _) => "Paused.".into(),
        _ if stage.view.round.is_some() && stage.order.is_empty() => String::new(),
        _ if session.is_computers_turn() && world.fight().is_some() => {
            let acting = stage.current.filter(|&id| world.find(id).is_some_and(|it| !session.is_ours(it)));
            return (format!("{} is acting.", acting.map_or("Something", name)), theme::FADED);
        }
        (_, None) => "The computer leads the party.".into(),
        _ if warning.is_some() => {
            return (format!("{} {}", icon::WARNING, warning.unwrap_or_default()), theme::BAD);
        }
        (_, Some(who)) if !who.has_turn() => {
            format!("It is {}'s turn.", stage.current.map_or("another", name))
        }
        (_, Some(who)) if who.hp() == 0 => "At 0 hit points, and able only to move.".into(),
        (_, Some(who)) if holds::escape_chance(who).is_some() && who.budget().turn.has_action() => {
            "Held fast: fight on, or try to escape.".into()
        }
        (_, Some(who)) if who.has(&conditions::HANGING) => "Hanging on. Click the edge to climb out.".into(),
        (_, Some(who)) if who.has(&conditions::PRONE) && who.can_act() => {
            let cost = if MayStand::of(who).takes_turn { ", which takes the whole turn" } else { "" };
            format!("Prone: {{P}} stands up{cost}.")
        }
        _ if world.fight().is_none() && session.is_dm() => {
            "Click to play, drag a token to move it freely, right-click to edit.".into()
        }
        (_, Some(who))
            if world.fight().is_none()
                && let Some(fallen) = who.allies().find(|it| it.hp() == 0) =>
        {
            let words = format!(
                "{} {} is down, and cannot follow. Heal them, or rest.",
                icon::WARNING,
                fallen.name()
            );
            return (words, theme::BAD);
        }
        _ if world.fight().is_none() => "Click a square, a door or a chest.".into(),
        (_, Some(who))
            if who.can_act()
                && who.enemies().all(Creature::is_down)
                && who.allies().any(Creature::is_dying) =>
        {
            "A friend is dying. Heal them, or give first aid with {A}.".into()
        }
        (_, Some(who)) if budget::can_attack(who).is_ok() => {
            "Click an enemy to attack, or a square to move.".into()
        }
        (_, Some(who)) if planning::may_move_off_turn(who) => {
            "{Space} ends the turn. Movement that is left is saved for the round.".into()
        }
        _ => "{Space} ends the turn.".into(),
    };
    (text, if session.hold.is_some() { theme::BRASS } else { theme::CREAM })
}
