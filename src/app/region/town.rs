//! The town's healers and recruits, and gaining a level.

use bevy::prelude::World;
use bevy_egui::egui::{Context, ScrollArea, Ui};
use egui_phosphor::fill as icon;

use super::offer;
use crate::app::panels::{Dialog, log, sheet};
use crate::app::screens::advance;
use crate::app::session::Session;
use crate::app::widgets::{self, Button, aside, styled};
use crate::app::{keys, theme};
use crate::content::{Advance, HeroDef, Town};
use crate::engine::campaign::town;
use crate::engine::character::levels;
use crate::engine::combat::injuries;
use crate::engine::commands::CampaignCommand;
use crate::engine::state::{Creature, Id, WorldExt, campaign, conditions};

fn recruits(ui: &mut Ui, dead: Creature) -> Option<CampaignCommand> {
    let (world, mut venture) = (dead.world, None);
    ui.label(aside("Or bury them, and take on another at the party's level:"));
    ui.horizontal_wrapped(|ui| {
        for hero in world.content().heroes.values() {
            // A ready-made hero who has been in the party lends its build to somebody new.
            let is_known = town::is_name_taken(world, &hero.name);
            let name = town::next_recruit(world).filter(|_| is_known).unwrap_or(&hero.name);
            let text = format!("{}, {} {}", widgets::shortened(name, 16), hero.ancestry, hero.class);
            if Button::new(icon::USER_PLUS, &text).size(0.0, 26.0).used(ui) {
                venture = Some(CampaignCommand::Replace(
                    dead.id,
                    HeroDef { name: name.into(), ..HeroDef::clone(hero) }.into(),
                ));
            }
        }
    });
    venture
}

fn patient(ui: &mut Ui, town: &Town, who: Creature) -> Option<CampaignCommand> {
    let (world, mut venture) = (who.world, None);
    let wounds = injuries::of(who).map(|it| injuries::name(world.content(), it.0));
    let state =
        if who.is_dead() { "Dead".into() } else { format!("{} of {} hit points", who.hp(), who.max_hp()) };
    let tired = (who.exhaustion() > 0 && !who.is_dead()).then(|| format!("exhaustion {}", who.exhaustion()));
    ui.separator();
    sheet::entry(
        ui,
        who.name(),
        &[state].into_iter().chain(tired).chain(wounds).collect::<Vec<_>>().join(", "),
    );
    ui.horizontal_wrapped(|ui| {
        for (id, price) in &town.healing {
            let heal = CampaignCommand::Heal(who.id, id.clone());
            let Some(spell) = world.content().powers.get(id).filter(|_| town::price(world, &heal).is_ok())
            else {
                continue;
            };
            venture = offer(
                ui,
                world,
                Button::new(icon::SPARKLE, &format!("{}: {price}", spell.name)).size(0.0, 26.0),
                heal,
            )
            .or(venture.take());
        }
    });
    if who.is_dead() || who.has(&conditions::PETRIFIED) { recruits(ui, who).or(venture) } else { venture }
}

pub fn healers(ctx: &Context, session: &Session) -> (Option<CampaignCommand>, Option<Dialog>) {
    let world = session.game().world();
    let Some(town) = town::here(world) else { return (None, Some(Dialog::None)) };
    widgets::dialog(ctx, "The healers", 760.0, |ui| {
        ui.label(styled(
            format!("{} {}", icon::COINS, campaign::of(world).gold),
            theme::bold(15.0),
            theme::BRASS,
        ));
        ui.label(aside("Each hero is offered the spells that would do some good. Rest is free."));
        let mut venture = None;
        ScrollArea::vertical().max_height(ctx.content_rect().height() - 250.0).show(ui, |ui| {
            world
                .creatures()
                .filter(|it| it.is_character())
                .for_each(|who| venture = patient(ui, town, who).or(venture.take()));
        });
        let row = ui.horizontal(|ui| {
            let is_closed = Button::new("", "Close").key(keys::CANCEL).size(140.0, 32.0).used(ui);
            log::latest(ui, session);
            is_closed
        });
        (venture, row.inner.then_some(Dialog::None))
    })
}

pub fn rise(
    ctx: &Context,
    world: &World,
    who: Id,
    chosen: &mut Advance,
) -> (Option<CampaignCommand>, Option<Dialog>) {
    let Some((hero, (level, build))) = world.find(who).and_then(|it| Some((it, levels::next_level(it)?)))
    else {
        return (None, Some(Dialog::None));
    };
    widgets::dialog(ctx, &format!("{} rises to level {level}", hero.name()), 720.0, |ui| {
        let height = (ctx.content_rect().height() - 200.0).min(400.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| advance::form(ui, world, build, chosen));
        ui.add_space(10.0);
        let row = ui.horizontal(|ui| {
            let button =
                Button::new(icon::ARROW_FAT_LINES_UP, "Rise").key(keys::CONFIRM).size(170.0, 34.0).lit(true);
            let venture = offer(ui, world, button, CampaignCommand::Rise(who, chosen.clone()));
            (
                venture,
                Button::new("", "Later").key(keys::CANCEL).size(140.0, 34.0).used(ui).then_some(Dialog::None),
            )
        });
        row.inner
    })
}
