//! The rest screen: who spends hit dice, who tends whom, what magic goes on injuries, and then how it went.

use bevy_egui::egui::{Context, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::fill as icon;

use super::{Dialog, log, sheet};
use crate::app::board::token;
use crate::app::session::Session;
use crate::app::widgets::{self, Button, aside, styled};
use crate::app::{fields, keys, theme};
use crate::content::{Aim, Outcome, Rest, Side, Skill};
use crate::engine::campaign::town;
use crate::engine::combat::{first_aid, injuries, injury_cures};
use crate::engine::commands::{Answer, Care, Command, RestPlan, Target};
use crate::engine::game::dispatch::check;
use crate::engine::magic::powers::price;
use crate::engine::query::powers;
use crate::engine::questions::AnswerKind;
use crate::engine::rest::{plan, resting};
use crate::engine::state::{Creature, Id, Injury, Seconds, WorldExt, campaign, clock};
use crate::engine::text::{Tone, log_lines};

const WIDTH: f32 = 1000.0;

const LEFT: f32 = 660.0;

/// A rest that is being planned, or has been taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resting {
    plan: RestPlan,
    /// The entry of the journal from which it shows what happens.
    since: Option<usize>,
    /// When it began, once it has.
    began: Option<Seconds>,
}

impl Resting {
    pub fn new(world: &bevy::prelude::World, kind: Rest) -> Resting {
        Resting { plan: RestPlan::suggested(world, kind), since: None, began: None }
    }

    /// The command that takes it.
    pub fn order(&self) -> Command {
        Command::RestBy(self.plan.clone())
    }
}

/// A row of the heroes who are `fit`, of whom one or none is picked.
fn pick(
    ui: &mut Ui,
    caption: &str,
    patient: Creature,
    picked: Option<Id>,
    fit: fn(Creature) -> bool,
) -> Option<Id> {
    let option = |it: Creature| {
        (
            it.id,
            format!("{} {:+}", widgets::shortened(it.name(), 10), it.sheet.skill(Skill::Medicine)),
            "Their Medicine bonus.".into(),
        )
    };
    let mut picked = Vec::from_iter(picked);
    let options: Vec<_> = patient.world.side(Side::Party).filter(|&it| fit(it)).map(option).collect();
    if !options.is_empty() {
        fields::captioned(ui, caption, 70.0, |ui| fields::several(ui, &mut picked, 1, options));
    }
    picked.pop()
}

fn nursing(ui: &mut Ui, who: Creature, plan: &mut RestPlan) {
    let before = plan.care.iter().find(|it| it.patient == who.id).copied();
    let healer = pick(ui, "Tended by", who, before.map(|it| it.healer), plan::can_tend);
    let can_be_helped = |healer: &Id| who.allies().any(|it| it.id != *healer && plan::can_help(it));
    let helper = healer
        .filter(can_be_helped)
        .and_then(|_| pick(ui, "Helped by", who, before.and_then(|it| it.helper), plan::can_help));
    let now = healer.map(|healer| Care {
        healer,
        patient: who.id,
        helper: helper.filter(|&it| it != healer && it != who.id),
    });
    if now != before {
        // Whoever is picked leaves any other job.
        let is_taken = |id: Id| now.is_some_and(|it| it.healer == id || it.helper == Some(id));
        plan.care.retain(|it| it.patient != who.id && !is_taken(it.healer));
        plan.care.iter_mut().for_each(|it| it.helper = it.helper.filter(|&id| !is_taken(id)));
        plan.care.extend(now);
    }
}

/// The healing spells and potions that could be used on a hero, and the command of one that is picked.
fn magic(ui: &mut Ui, patient: Creature) -> Option<Command> {
    let mut uses: Vec<(String, Command)> = Vec::new();
    for (healer, power) in
        patient.world.side(Side::Party).flat_map(|it| powers::known(it).map(move |power| (it, power)))
    {
        let target = Target::Creatures(vec![patient.id]);
        let heals =
            power.def.outcomes.iter().any(|it| matches!(it, Outcome::Heal(_) | Outcome::HealWithAbility(_)));
        let outcome_set = price::bestowed(patient, power.def);
        let is_of_use = |it: &Injury| {
            injury_cures::is_cured_by(it, &outcome_set)
                || (heals && (it.severity.is_some() || it.bleed().is_some() || it.takes_magic()))
        };
        let name = format!("{}: {}", widgets::shortened(healer.name(), 10), power.def.name);
        if matches!(power.def.aim, Aim::Creatures(_))
            && injuries::of(patient).any(|it| is_of_use(it.1))
            && uses.iter().all(|it| it.0 != name)
        {
            uses.push((
                name,
                Command::Use { by: healer.id, power: power.def.id.clone(), target, slot: None },
            ));
        }
    }
    let row = ui.horizontal_wrapped(|ui| {
        let mut taken = None;
        for (name, command) in uses {
            let button = Button::new(icon::SPARKLE, &name)
                .size(0.0, 24.0)
                .barred(check(patient.world, &command).err());
            let is_used = button
                .explained(ui, |ui| _ = ui.label("Use it now, on the worst injury that it can help."))
                .used;
            taken = taken.or(is_used.then_some(command));
        }
        taken
    });
    row.inner
}

fn hero(ui: &mut Ui, who: Creature, resting: &mut Resting) -> Option<Command> {
    let (plan, left, is_open) = (&mut resting.plan, resting::hit_dice_left(who), resting.began.is_none());
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(300.0, 36.0), Sense::hover());
        token::disc(ui.painter(), rect.left_center() + vec2(18.0, 0.0), 16.0, Side::Party, &who.sheet.face());
        let left_centre = bevy_egui::egui::Align2::LEFT_CENTER;
        ui.painter().text(
            rect.left_center() + vec2(42.0, 0.0),
            left_centre,
            widgets::shortened(who.name(), 14),
            theme::bold(15.0),
            theme::CREAM,
        );
        let (bar, share) = (
            rect.with_min_x(rect.left() + 170.0).shrink2(vec2(0.0, 9.0)),
            who.hp() as f32 / who.max_hp() as f32,
        );
        widgets::meter(ui.painter(), bar, share, theme::health(share).gamma_multiply(0.5));
        widgets::outlined(
            ui.painter(),
            bar.center(),
            &format!("{} / {}", who.hp(), who.max_hp()),
            theme::bold(12.0),
            theme::CREAM,
        );
        ui.label(aside(format!("{left} of {} hit dice (d{})", who.sheet.level, who.sheet.hit_die)));
        if plan.kind == Rest::Short && is_open && who.hp() < who.max_hp() && left > 0 {
            ui.label(aside("Spend"));
            let most = plan.hit_dice.get(&who.id).copied();
            let words = most.map_or("enough".into(), |it| it.to_string());
            match (
                fields::stepper(
                    ui,
                    &format!("{}'s hit dice to spend", who.name()),
                    &words,
                    [most != Some(0), most.is_some()],
                ),
                most,
            ) {
                (0, _) => {}
                (1, Some(most)) if most >= left => _ = plan.hit_dice.remove(&who.id),
                (change, most) => {
                    _ = plan.hit_dice.insert(who.id, most.map_or(left, |it| it.saturating_add_signed(change)))
                }
            }
        }
    });
    resting::benefits(who, plan.kind)
        .err()
        .filter(|_| is_open)
        .into_iter()
        .for_each(|why| _ = ui.label(aside(why.to_string()).color(theme::BAD)));
    if who.exhaustion() > 0 {
        sheet::entry(ui, "Exhaustion", &format!("Level {}", who.exhaustion()));
    }
    for (active, injury) in injuries::of(who) {
        let cures = crate::content::words::capitalised(
            &injury_cures::cure_in_words(who.game_state.content(), injury).join("; "),
        );
        let spent = if injury.severity.is_some() && injury.magic > 0 {
            format!(", with {} healing spent on it", injury.magic)
        } else {
            String::new()
        };
        sheet::entry(ui, &injuries::name(who.game_state.content(), active), &(cures + &spent));
    }
    if is_open && first_aid::needs_care(who, plan.kind) {
        nursing(ui, who, plan);
    }
    (is_open && injuries::of(who).next().is_some()).then(|| magic(ui, who))?
}

fn account(ui: &mut Ui, session: &Session, since: usize) {
    let (world, news) = (session.game().world(), session.game().journal().get(since..).unwrap_or_default());
    ui.spacing_mut().item_spacing.y = 0.0;
    for line in news
        .iter()
        .filter_map(|it| log_lines::line(world, it, session.viewer()))
        .filter(|it| it.tone != Tone::Heading)
    {
        let (font, colour, space) = log::style(line.tone);
        ui.add_space(space);
        ui.label(styled(line.text, font, colour));
        if !line.working.is_empty() {
            ui.label(aside(line.working).size(12.0));
        }
    }
}

fn time_in_words(world: &bevy::prelude::World, resting: &Resting) -> String {
    let is_a_day = resting.plan.kind == Rest::Long && campaign::is_in_camp(world);
    match resting.began {
        Some(began) => {
            format!(
                "{} went by.",
                crate::content::words::capitalised(&clock::span(world.progress().clock.since(began)))
            )
        }
        None if is_a_day && town::is_here(world) => {
            "It takes a day at the inn, which feeds the party.".into()
        }
        None if is_a_day => "It takes a day in camp, and a ration for each hero.".into(),
        None => {
            let risk = if resting::is_secure(world) { "" } else { " This is no secure place." };
            format!("It takes {}.{risk}", clock::span(resting::length(world, resting.plan.kind)))
        }
    }
}

pub fn show(ctx: &Context, resting: &mut Resting, session: &mut Session) -> Option<Dialog> {
    let (world, mut command, mut is_closed) = (session.game().world(), None, false);
    // A fight has spoilt it, or the game has been taken back.
    if world.fight().is_some() || world.progress().ending.is_some() {
        return Some(Dialog::None);
    }
    let (since, height) = (
        *resting.since.get_or_insert(session.game().journal().len()),
        (ctx.content_rect().height() - 230.0).min(470.0),
    );
    widgets::dialog(
        ctx,
        if resting.plan.kind == Rest::Short { "A short rest" } else { "A long rest" },
        WIDTH,
        |ui| {
            ui.label(styled(
                format!("{} {}", icon::HOURGLASS_MEDIUM, time_in_words(world, resting)),
                theme::story(16.0),
                theme::CREAM,
            ));
            ui.horizontal_top(|ui| {
                let scroll = |name| {
                    ScrollArea::vertical()
                        .id_salt(name)
                        .max_height(height)
                        .min_scrolled_height(height)
                        .auto_shrink([false, true])
                };
                ui.vertical(|ui| {
                    ui.set_width(LEFT);
                    scroll("heroes").show(ui, |ui| {
                        for who in world.side(Side::Party).filter(|it| it.is_character()) {
                            ui.separator();
                            command =
                                ui.push_id(who.id, |ui| hero(ui, who, resting)).inner.or(command.take());
                        }
                    });
                });
                ui.vertical(|ui| {
                    scroll("account").stick_to_bottom(resting.began.is_none()).show(ui, |ui| {
                        match session.game().journal().len() > since {
                            true => account(ui, session, since),
                            false => _ = ui.label(aside("The rolls and their results will be here.")),
                        }
                    })
                });
            });
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                let (order, is_open) = (resting.order(), resting.began.is_none());
                let button = |icon, name| Button::new(icon, name).size(150.0, 34.0);
                if is_open
                    && button(icon::CAMPFIRE, "Rest")
                        .key(keys::CONFIRM)
                        .lit(true)
                        .barred(check(world, &order).err())
                        .used(ui)
                {
                    (command, resting.began) = (Some(order), Some(world.progress().clock));
                } else if !is_open {
                    is_closed =
                        button("", "Done").key(keys::CONFIRM).lit(true).used(ui) || keys::CANCEL.pressed(ctx);
                    if campaign::is_in_camp(world)
                        && button(icon::CAMPFIRE, "Rest again")
                            .key(keys::Shortcut::Plain(bevy_egui::egui::Key::R))
                            .used(ui)
                    {
                        *resting = Resting::new(world, resting.plan.kind);
                    }
                }
                is_closed |= is_open && button("", "Cancel").key(keys::CANCEL).used(ui);
            });
        },
    );
    if let Some(command) = command {
        let is_magic = matches!(command, Command::Use { .. });
        _ = session.decree(command);
        // Here, healing is for the injury. With several to choose from, the player is asked.
        if is_magic
            && session
                .game()
                .question()
                .is_some_and(|it| matches!(&it.answers, AnswerKind::Option(options, _) if options.len() == 2))
        {
            _ = session.decree(Command::Answer(Answer::Option(1)));
        }
    }
    is_closed.then_some(Dialog::None)
}
