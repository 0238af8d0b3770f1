//! The campaign screen between dungeons: the region map replaces the board, and a bar holds the party's
//! options.

mod bar;
mod landing;
mod market;
mod people;
mod road;
mod town;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Context, Label, Rect, Sense, Ui, pos2, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_phosphor::fill as icon;

use crate::app::board::{Animator, MainBoard};
use crate::app::panels::edges::{CAMP_BOTTOM, GAP, LEFT, right_edge};
use crate::app::panels::region_map;
use crate::app::state::{CampaignDialog, Dialog, Layer, Screen, Session, Settings};
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{keys, landmarks, theme, widgets};
use crate::client::{CampaignView, Client, SiteKind};
use crate::content::{Advance, ItemId, SiteId};
use crate::engine::commands::{CampaignCommand, Command};
use crate::engine::state::Id;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Layer::Campaign).run_if(in_state(Screen::Play)));
}

fn show(
    mut contexts: EguiContexts,
    (animator, settings): (Single<&Animator, With<MainBoard>>, Res<Settings>),
    (mut session, mut dialog): (ResMut<Session>, ResMut<Dialog>),
    mut goal: Local<Option<SiteId>>,
) -> Result {
    let (ctx, client) = (contexts.ctx_mut()?, session.client());
    let is_ready = animator.is_still(client) && *dialog == Dialog::None;
    let is_asking = animator.is_still(client) && client.has_question();
    if let Some(run) = client.descent().filter(|_| client.is_in_camp()) {
        if let Some(next) = (!is_asking).then(|| landing::show(ctx, &mut session, &run, is_ready)).flatten() {
            *dialog = next;
        }
    } else if let Some(campaign) = client.is_in_camp().then(|| client.campaign()).flatten() {
        region(ctx, client, &campaign, right_edge(&settings, client).max(GAP), &mut goal);
        if let Some(next) =
            (!is_asking).then(|| bar::show(ctx, &mut session, &campaign, &mut goal, is_ready)).flatten()
        {
            *dialog = next;
        }
    } else if is_ready && session.host.awaits_command() {
        leave_button(ctx, &mut session);
    }
    Ok(())
}

/// Shows a dialog of the camp or the town, and returns the one that comes next once it is done.
pub fn campaign_dialog(
    ctx: &Context,
    campaign_dialog: &mut CampaignDialog,
    session: &mut Session,
) -> Option<Dialog> {
    let client = session.client();
    let Some(campaign) = client.campaign().filter(|_| client.is_in_camp()) else { return Some(Dialog::None) };
    let (command, next) = match campaign_dialog {
        CampaignDialog::Market(who, item) => market::show(ctx, client, &campaign, who, item),
        CampaignDialog::People(who) => people::show(ctx, client, who),
        CampaignDialog::Healers => town::healers(ctx, client, &campaign),
        CampaignDialog::LevelUp(who, chosen) => town::level_up(ctx, client, *who, chosen),
        CampaignDialog::Road(to) => road::show(ctx, client, to),
    };
    let goes_on = matches!(command, Some(CampaignCommand::Rise(..)));
    command.into_iter().for_each(|it| _ = session.submit_now(Command::Campaign(it)));
    if goes_on { Some(next_level_up(session.client()).unwrap_or_default()) } else { next }
}

/// Shows the level-up dialog of a hero whom the DM is giving a level.
pub fn level_up(ctx: &Context, who: Id, chosen: &mut Advance, session: &mut Session) -> Option<Dialog> {
    let (command, next) = town::level_up(ctx, session.client(), who, chosen);
    command.and_then(|it| session.submit_now(Command::Campaign(it)).ok()).map(|()| Dialog::None).or(next)
}

/// Returns the level-up dialog for the next hero who has a level to gain.
fn next_level_up(client: Client) -> Option<Dialog> {
    client
        .next_to_level_up()
        .map(|(who, choices)| Dialog::Campaign(CampaignDialog::LevelUp(who, choices.into())))
}

/// Shows a button for a command, disabled if the game would refuse it, and returns the command once it is
/// pressed.
fn offer(ui: &mut Ui, client: Client, button: Button, command: CampaignCommand) -> Option<CampaignCommand> {
    button.disabled(client.check(&Command::Campaign(command.clone())).err()).used(ui).then_some(command)
}

/// Shows the region map. A click on a site makes it the party's `goal`.
fn region(ctx: &Context, client: Client, campaign: &CampaignView, right: f32, goal: &mut Option<SiteId>) {
    // If the players have picked no goal, the goal is the first dungeon that is not yet won.
    goal.take_if(|goal| *goal == campaign.here.id || campaign.sites.iter().all(|it| it.id != *goal));
    let next =
        campaign.sites.iter().find(|it| it.kind == SiteKind::Dungeon).filter(|it| it.id != campaign.here.id);
    *goal = goal.take().or(next.map(|it| it.id.clone()));
    let rect = Rect::from_min_max(
        pos2(LEFT + GAP, 40.0),
        ctx.content_rect().max - vec2(right + 2.0, CAMP_BOTTOM + 2.0),
    );
    widgets::float(ctx, "region", Align2::LEFT_TOP, rect.min.to_vec2(), |ui| {
        ui.allocate_exact_size(rect.size(), Sense::hover());
        region_map::paint(
            ui.painter(),
            rect,
            campaign,
            &goal.as_ref().map(|it| client.way_to(it)).unwrap_or_default(),
        );
        for site in &campaign.sites {
            let at = region_map::position(rect, site.at);
            landmarks::note(ctx, &site.name, at);
            let response = ui.interact(
                Rect::from_center_size(at, vec2(60.0, 70.0)),
                ui.id().with(&site.id),
                Sense::CLICK,
            );
            if response.on_hover_text(&site.about).clicked() {
                *goal = Some(site.id.clone());
            }
        }
    });
}

/// Shows a button over the board for leaving, once a dungeon or a fight on the road is won.
fn leave_button(ctx: &Context, session: &mut Session) {
    let status = session.client().status();
    let (text, name) = match (status.is_done_here, status.is_on_the_road) {
        (false, _) => return,
        (true, true) => ("The road is clear.", "Go on"),
        (true, false) if status.has_one_life => {
            ("The floor is won. Nothing can be fetched later.", "Take the stairs")
        }
        (true, false) => ("The dungeon is won. Take what you want from it.", "Back to the daylight"),
    };
    let row = |ui: &mut Ui| {
        // The stairs are for good, so one Enter too many must not take them.
        let key =
            if status.has_one_life { Shortcut::Shift(bevy_egui::egui::Key::Enter) } else { keys::CONFIRM };
        let leaves = Button::new(icon::SIGNPOST, name).key(key).size(0.0, 32.0).lit(true).used(ui);
        ui.add(Label::new(aside(text).size(15.0)).extend());
        leaves
    };
    let panel = |ui: &mut Ui| theme::panel().show(ui, |ui| ui.horizontal(row).inner).inner;
    if widgets::float(ctx, "way on", Align2::CENTER_TOP, vec2(0.0, GAP), panel) {
        _ = session.submit_now(Command::Retreat);
    }
}
