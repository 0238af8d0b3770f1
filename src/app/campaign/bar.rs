//! The bar at the bottom of the window between dungeons: the party's location, and what it can do there.

use bevy_egui::egui::{Align2, Context, Key, Label, ScrollArea, Ui, vec2};
use egui_phosphor::fill as icon;

use super::{CampaignCommand, SiteId, next_level_up};
use crate::app::panels::edges::{CAMP_BOTTOM, GAP};
use crate::app::state::{CampaignDialog, Dialog, RestDialog, Session};
use crate::app::ui::keys::Shortcut::{Plain, Shift};
use crate::app::ui::widgets::{Button, styled};
use crate::app::ui::{theme, widgets};
use crate::client::{CampaignView, SiteKind};
use crate::content::Rest;
use crate::engine::commands::Command;

/// The width of a row of four buttons.
const BUTTONS: f32 = 4.0 * 176.0;

const RUMOUR: &str = "Hear of a dungeon for the party as it is now. It takes the place of the last such one.";

enum Pressed {
    Open(Dialog),
    GoIn,
    RandomDungeon,
}

/// Shows the bar's buttons. If `busy` gives a reason, they are all disabled with it.
fn buttons(
    ui: &mut Ui,
    session: &Session,
    campaign: &CampaignView,
    goal: Option<&SiteId>,
    busy: Option<&str>,
) -> Option<Pressed> {
    let (client, here, mut pressed) = (session.client(), campaign.here.kind, None);
    let button = |icon, name, key| Button::new(icon, name).key(key).size(170.0, 33.0);
    let campaign_dialog = |it| Some(Pressed::Open(Dialog::Campaign(it)));
    let elsewhere = busy.or((here != SiteKind::Town).then_some("Only in town."));

    if button(icon::STOREFRONT, "Market", Plain(Key::M)).disabled(elsewhere).used(ui) {
        pressed = session
            .chosen()
            .or(client.active_hero(&session.selection, None))
            .and_then(|who| campaign_dialog(CampaignDialog::Market(who, None)));
    }
    if button(icon::CHURCH, "Healers", Plain(Key::H)).disabled(elsewhere).used(ui) {
        pressed = campaign_dialog(CampaignDialog::Healers);
    }
    let people = client.people();
    let nobody = elsewhere.or(people.is_empty().then_some("Nobody here has anything to say."));
    if button(icon::CHATS, "People", Plain(Key::P))
        .lit(people.iter().any(|it| it.has_business))
        .disabled(nobody)
        .used(ui)
    {
        pressed = campaign_dialog(CampaignDialog::People(
            people.iter().position(|it| it.has_business).unwrap_or(0),
        ));
    }
    let level_up = next_level_up(client);
    let disabled = busy.or(level_up.is_none().then_some("Nobody has a level to gain."));
    if button(icon::ARROW_FAT_LINES_UP, "Level up", Plain(Key::U))
        .lit(level_up.is_some())
        .disabled(disabled)
        .used(ui)
    {
        pressed = level_up.map(Pressed::Open);
    }
    for (name, key, kind) in
        [("Short rest", Plain(Key::R), Rest::Short), ("Rest a day", Shift(Key::R), Rest::Long)]
    {
        if button(icon::CAMPFIRE, name, key).disabled(busy).used(ui) {
            pressed = Some(Pressed::Open(Dialog::Rest(RestDialog::new(client.suggested_rest(kind)))));
        }
    }
    let disabled = busy.or((here == SiteKind::Town).then_some("There is no dungeon here."));
    if button(icon::STAIRS, "Go in", Plain(Key::E)).lit(here == SiteKind::Dungeon).disabled(disabled).used(ui)
    {
        pressed = Some(Pressed::GoIn);
    }
    let rumour = button(icon::DICE_FIVE, "Random dungeon", Plain(Key::D)).disabled(elsewhere);
    if rumour.with_tooltip(ui, |ui| _ = ui.label(RUMOUR)).used {
        pressed = Some(Pressed::RandomDungeon);
    }
    let next = goal.and_then(|it| client.way_to(it).into_iter().nth(1));
    let next = campaign.sites.iter().find(|it| Some(&it.id) == next.as_ref());
    let name =
        next.map_or("Set out".into(), |to| format!("Set out for {}", widgets::shortened(&to.name, 34)));
    let disabled = busy.or(next.is_none().then_some("Click a place on the map first."));
    let set_out = Button::new(icon::SIGNPOST, &name).key(Plain(Key::T)).size(BUTTONS - 12.0, 33.0);
    if set_out.lit(here != SiteKind::Dungeon).disabled(disabled).used(ui) {
        pressed = next.and_then(|to| campaign_dialog(CampaignDialog::Road(to.id.clone())));
    }
    pressed
}

/// Shows the bar, and returns the dialog that it asks for. The bar is disabled until the log `is_ready`.
pub fn show(
    ctx: &Context,
    session: &mut Session,
    campaign: &CampaignView,
    goal: &mut Option<SiteId>,
    is_ready: bool,
) -> Option<Dialog> {
    let busy = (!is_ready || !session.host.awaits_command()).then_some("Wait a moment.");
    let size = vec2(ctx.content_rect().width() - 2.0 * GAP - 14.0, CAMP_BOTTOM - GAP - 16.0);
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.vertical(|ui| {
            ui.set_min_size(size - vec2(BUTTONS, 0.0));
            ui.set_max_width(size.x - BUTTONS);
            ui.label(styled(&campaign.here.name, theme::display(18.0), theme::BRASS));
            let about = Label::new(styled(&campaign.here.about, theme::story(14.5), theme::CREAM)).wrap();
            ScrollArea::vertical().max_height(90.0).min_scrolled_height(90.0).show(ui, |ui| ui.add(about));
        });
        let wrapped = ui.horizontal_wrapped(|ui| {
            ui.set_max_width(BUTTONS - 2.0);
            buttons(ui, session, campaign, goal.as_ref(), busy)
        });
        wrapped.inner
    };
    let panel =
        |ui: &mut Ui| theme::panel().inner_margin(6).show(ui, |ui| ui.horizontal_top(row).inner).inner;
    let pressed = widgets::float(ctx, "region bar", Align2::CENTER_BOTTOM, vec2(0.0, -GAP), panel);

    // G cycles the destination through the sites, for players with no mouse.
    if !ctx.text_edit_focused() && is_ready && Plain(Key::G).pressed(ctx) {
        let others = || campaign.sites.iter().map(|it| &it.id).filter(|it| **it != campaign.here.id);
        *goal = others().skip_while(|it| Some(*it) != goal.as_ref()).nth(1).or(others().next()).cloned();
    }
    match pressed? {
        Pressed::Open(dialog) => return Some(dialog),
        Pressed::GoIn => _ = session.submit_now(Command::Campaign(CampaignCommand::Enter)),
        Pressed::RandomDungeon => {
            let (command, site) = session.client().rumour(crate::lab::fresh_seed())?;
            session.submit_now(Command::Campaign(command)).ok()?;
            *goal = Some(site);
        }
    }
    None
}
