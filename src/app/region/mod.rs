//! A campaign between dungeons: the map takes the board's place, and the bar holds what can be done there.

pub mod map;
mod market;
mod road;
mod town;

use bevy::prelude::World;
use bevy_egui::egui::{Align2, Context, Key, Label, Rect, Sense, Ui, pos2, vec2};
use egui_phosphor::fill as icon;

use super::keys::{self, Shortcut};
use super::panels::rest::Resting;
use super::panels::{BOTTOM, Dialog, GAP, LEFT};
use super::session::Session;
use super::widgets::{self, Button, aside, styled};
use super::{landmarks, theme};
use crate::content::{Advance, ItemId, Rest, Side, SiteId};
use crate::engine::campaign::rumour;
use crate::engine::character::levels;
use crate::engine::commands::{CampaignCommand, Command};
use crate::engine::game::dispatch::check;
use crate::engine::state::{Id, PartyLocation, WorldExt, campaign, clock};
use crate::generate::Recipe;

const RUMOUR: &str = "Hear of a dungeon for the party as it is now. It takes the place of the last such one.";

/// Some business that has a dialog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    /// For a hero, with the item that is being looked at.
    Market(Id, Option<ItemId>),
    Healers,
    /// With the choices so far.
    Rise(Id, Advance),
    /// Setting out for a neighbouring place.
    Road(SiteId),
}

/// Shows an errand's dialog, and gives the one that comes next once it is done.
pub fn errand(ctx: &Context, errand: &mut Errand, session: &mut Session) -> Option<Dialog> {
    if !session.is_in_camp() {
        return Some(Dialog::None);
    }
    let (venture, next) = match errand {
        Errand::Market(who, item) => market::show(ctx, session, who, item),
        Errand::Healers => town::healers(ctx, session),
        Errand::Rise(who, chosen) => town::rise(ctx, session.game().world(), *who, chosen),
        Errand::Road(to) => road::show(ctx, session.game().world(), to),
    };
    let goes_on = matches!(venture, Some(CampaignCommand::Rise(..)));
    venture.into_iter().for_each(|it| _ = session.decree(Command::Campaign(it)));
    if goes_on { Some(rising(session.game().world()).unwrap_or_default()) } else { next }
}

/// The dialog for the next hero who has a level to gain.
fn rising(world: &World) -> Option<Dialog> {
    world.present().find_map(|who| {
        let (level, build) = levels::next_level(who)?;
        Some(Dialog::Errand(Errand::Rise(who.id, levels::suggested(world, build, level).choices())))
    })
}

/// A button for a venture, greyed if the game would refuse that.
fn offer(ui: &mut Ui, world: &World, button: Button, venture: CampaignCommand) -> Option<CampaignCommand> {
    button.barred(check(world, &Command::Campaign(venture.clone())).err()).used(ui).then_some(venture)
}

/// The party's gold and food, and how long the food will last.
fn purse(world: &World) -> String {
    let (journey, mouths) = (campaign::of(world), world.heroes().len().max(1) as u32);
    let days = clock::days(journey.rations / mouths);
    format!("{} {}   {} {} rations, for {days}", icon::COINS, journey.gold, icon::BREAD, journey.rations)
}

/// The map. A click on a place makes it the party's `goal`.
pub fn show(ctx: &Context, world: &World, right: f32, goal: &mut Option<SiteId>) {
    let (Some(region), journey) = (campaign::region(world), campaign::of(world)) else { return };
    let (known, window) = (map::known(world, &region.campaign), ctx.content_rect());
    // With no goal of the players' own, it is the first dungeon that is still to win.
    goal.take_if(|it| *it == journey.site || !known.contains(&&*it));
    let next = known.iter().skip(1).find(|it| !journey.won.contains(it)).filter(|it| ***it != journey.site);
    *goal = goal.take().or(next.map(|it| (*it).clone()));
    let rect = Rect::from_min_max(pos2(LEFT + GAP, 40.0), window.max - vec2(right + 2.0, BOTTOM + 2.0));
    widgets::float(ctx, "region", Align2::LEFT_TOP, rect.min.to_vec2(), |ui| {
        ui.allocate_exact_size(rect.size(), Sense::hover());
        map::paint(ui.painter(), rect, world, goal.as_ref());
        for site in known {
            let at = map::position(rect, &region.campaign, site);
            landmarks::note(ctx, region.name(site), at);
            let response =
                ui.interact(Rect::from_center_size(at, vec2(60.0, 70.0)), ui.id().with(site), Sense::CLICK);
            let about = region.levels.get(site).map_or(&region.campaign.town.text, |it| &it.about);
            if response.on_hover_text(about).clicked() {
                *goal = Some(site.clone());
            }
        }
    });
}

fn place(ui: &mut Ui, world: &World) {
    let (Some(region), journey) = (campaign::region(world), campaign::of(world)) else { return };
    let text = match region.campaign.dungeon(&journey.site).zip(region.levels.get(&journey.site)) {
        Some((site, _)) if journey.won.contains(&site.id) => site.news.clone(),
        Some((_, level)) => format!("{} {}", level.about, level.quest),
        None => region.campaign.town.text.clone(),
    };
    ui.label(styled(region.name(&journey.site), theme::display(18.0), theme::BRASS));
    let scroll = bevy_egui::egui::ScrollArea::vertical().max_height(90.0).min_scrolled_height(90.0);
    scroll.show(ui, |ui| ui.add(Label::new(styled(text, theme::story(14.5), theme::CREAM)).wrap()));
}

fn rumour(world: &World) -> Option<CampaignCommand> {
    let (party_level, heroes) = (campaign::of(world).level, world.side(Side::Party).count() as u8);
    let recipe =
        Recipe { seed: crate::lab::fresh_seed(), party_level, heroes, has_relic: false, ..Recipe::default() };
    recipe.dungeon(world.content()).ok().map(|level| CampaignCommand::Rumour(level.into()))
}

/// The bottom of the window. Nothing on it can be used until the log has caught up.
pub fn bar(ctx: &Context, session: &mut Session, goal: &mut Option<SiteId>, is_still: bool) {
    const BUTTONS: f32 = 3.0 * 174.0;
    let (world, mut wanted, mut enters, mut listens) = (session.game().world(), None, false, false);
    let (Some(region), journey) = (campaign::region(world), campaign::of(world)) else { return };
    let busy = (!is_still || !session.awaits_order()).then_some("Wait a moment.");
    let elsewhere = busy.or((!crate::engine::campaign::town::is_here(world)).then_some("Only in town."));
    let way = goal
        .as_ref()
        .and_then(|it| region.campaign.way(&journey.site, it, &journey.won))
        .and_then(|it| it.0.into_iter().nth(1));
    widgets::float(ctx, "region bar", Align2::CENTER_BOTTOM, vec2(0.0, -GAP), |ui| {
        theme::panel().inner_margin(6).show(ui, |ui| {
            let size = vec2(ctx.content_rect().width() - 2.0 * GAP - 14.0, BOTTOM - GAP - 16.0);
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_min_size(size - vec2(BUTTONS, 0.0));
                    ui.set_max_width(size.x - BUTTONS);
                    place(ui, world);
                });
                ui.horizontal_wrapped(|ui| {
                    ui.set_max_width(BUTTONS - 2.0);
                    let button = |icon, name, key| Button::new(icon, name).key(key).size(168.0, 33.0);
                    let mut open = |ui: &mut Ui, button: Button, dialog: Option<Dialog>| {
                        wanted = dialog.filter(|_| button.used(ui)).or(wanted.take())
                    };
                    let (buyer, rise) =
                        (session.chosen().or(world.present().next()).map(|it| it.id), rising(world));
                    let market = buyer.map(|who| Dialog::Errand(Errand::Market(who, None)));
                    open(
                        ui,
                        button(icon::STOREFRONT, "Market", Shortcut::Plain(Key::M)).barred(elsewhere),
                        market,
                    );
                    open(
                        ui,
                        button(icon::CHURCH, "Healers", Shortcut::Plain(Key::H)).barred(elsewhere),
                        Some(Dialog::Errand(Errand::Healers)),
                    );
                    let barred = busy.or(rise.is_none().then_some("Nobody has a level to gain."));
                    let level_up = button(icon::ARROW_FAT_LINES_UP, "Level up", Shortcut::Plain(Key::U))
                        .lit(rise.is_some())
                        .barred(barred);
                    open(ui, level_up, rise.or(Some(Dialog::None)));
                    for (name, key, kind) in [
                        ("Short rest", Shortcut::Plain(Key::R), Rest::Short),
                        ("Rest a day", Shortcut::Shift(Key::R), Rest::Long),
                    ] {
                        open(
                            ui,
                            button(icon::CAMPFIRE, name, key).barred(busy),
                            Some(Dialog::Rest(Resting::new(world, kind))),
                        );
                    }
                    let is_next =
                        region.levels.contains_key(&journey.site) && !journey.won.contains(&journey.site);
                    let no_door = busy
                        .or((!region.levels.contains_key(&journey.site))
                            .then_some("There is no dungeon here."));
                    enters = button(icon::STAIRS, "Go in", Shortcut::Plain(Key::E))
                        .lit(is_next)
                        .barred(no_door)
                        .used(ui);
                    let rumour =
                        button(icon::DICE_FIVE, "Random dungeon", Shortcut::Plain(Key::D)).barred(elsewhere);
                    listens = rumour.explained(ui, |ui| _ = ui.label(RUMOUR)).used;
                    let name = way.as_ref().map_or("Set out".into(), |to| {
                        format!("Set out for {}", widgets::shortened(region.name(to), 22))
                    });
                    let barred = busy.or(way.is_none().then_some("Click a place on the map first."));
                    let set_out = Button::new(icon::SIGNPOST, &name)
                        .key(Shortcut::Plain(Key::T))
                        .size(340.0, 33.0)
                        .lit(!is_next)
                        .barred(barred);
                    open(ui, set_out, Some(way.map_or(Dialog::None, |to| Dialog::Errand(Errand::Road(to)))));
                });
            });
        });
    });
    // G goes through the places, for those with no mouse.
    if !ctx.text_edit_focused() && is_still && Shortcut::Plain(Key::G).pressed(ctx) {
        let others: Vec<_> =
            map::known(world, &region.campaign).into_iter().filter(|it| **it != journey.site).collect();
        let place = others.iter().position(|it| Some(*it) == goal.as_ref()).map_or(0, |it| it + 1);
        *goal = others.get(place).or(others.first()).map(|it| (*it).clone());
    }
    let rumour = listens.then(|| rumour(world)).flatten();
    session.wanted = wanted;
    if rumour.is_some_and(|it| session.decree(Command::Campaign(it)).is_ok()) {
        *goal = Some(rumour::SITE.clone());
    }
    if enters {
        _ = session.decree(Command::Campaign(CampaignCommand::Enter));
    }
}

/// Over the board, once a dungeon or a fight on the road is won.
pub fn way_on(ctx: &Context, session: &mut Session, is_still: bool) {
    let world = session.game().world();
    if !is_still || !campaign::is_done_here(world) || !session.awaits_order() {
        return;
    }
    let (text, name) = match campaign::of(world).location {
        PartyLocation::Road => ("The road is clear.", "Go on"),
        _ => ("The dungeon is won. Take what you want from it.", "Back to the daylight"),
    };
    let leaves = widgets::float(ctx, "way on", Align2::CENTER_TOP, vec2(0.0, GAP), |ui| {
        let panel = theme::panel().show(ui, |ui| {
            ui.horizontal(|ui| {
                let leaves =
                    Button::new(icon::SIGNPOST, name).key(keys::CONFIRM).size(0.0, 32.0).lit(true).used(ui);
                ui.add(Label::new(aside(text).size(15.0)).extend());
                leaves
            })
        });
        panel.inner.inner
    });
    if leaves {
        _ = session.decree(Command::Retreat);
    }
}
