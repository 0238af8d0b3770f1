//! Everything round the board: turn order along the top, the party at the left, actions along the
//! bottom, the log at the right, and the dialogs.

mod actions;
mod aim;
mod bar;
mod body;
pub mod card;
pub mod cards;
mod cursor;
pub mod dialogs;
mod habits;
pub mod help;
mod inventory;
pub mod log;
mod menu;
mod order;
mod outcome;
mod party;
pub mod pointer;
mod preferences;
mod prompt;
mod question;

pub mod rest;
mod saves;
pub mod sheet;
pub mod steer;
mod strip;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::board::{Lens, MainBoard, Stage};
use super::files::Opener;
use super::session::Session;
use super::settings::Settings;
use super::{Layer, Phase, Screen, region};
use crate::app::board_pointer::BoardPointer;
use crate::client::AimChoice;
use crate::engine::commands::{Command, Verdict};
use crate::engine::state::Id;
use crate::host::Revision;

/// How many points the panels take at each edge of the window.
pub const TOP: f32 = 66.0;

pub const LEFT: f32 = 186.0;

const RIGHT: f32 = 272.0;

pub const BOTTOM: f32 = 140.0;

/// The strip above those at the bottom.
const STRIP: f32 = 38.0;

/// The space between a panel and the window's edge.
pub const GAP: f32 = 6.0;

/// The dialog that is open. The game waits meanwhile.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub enum Dialog {
    #[default]
    None,
    Menu,
    Help,
    Settings,
    Sheet(Id, sheet::SheetTab),
    Aim(AimChoice),
    Rest(rest::Resting),
    /// Some business in a campaign's camp or town.
    Errand(region::Errand),
    /// With the name that has been typed.
    Save(String),
    /// With the path that has been typed.
    Load(String),
    /// Asks before a save is deleted.
    Delete(PathBuf),
    /// The DM changes the result in an entry of the journal, and may have typed a figure.
    Amend(usize, Option<String>),
    Rules,
    DmKeys,
    Habits,
}

impl Dialog {
    /// A creature's sheet, at its first page.
    pub fn sheet(who: Id) -> Dialog {
        Dialog::Sheet(who, sheet::SheetTab::Figures)
    }
}

/// A few words above the actions, such as why a click did nothing.
#[derive(Resource, Default)]
pub struct Notice {
    text: String,
    /// How much longer it shows.
    seconds: f32,
    is_good: bool,
    /// What was refused, for the DM to overrule.
    refused: Option<Command>,
}

impl Notice {
    pub fn post(&mut self, text: impl ToString) {
        *self = Notice { text: text.to_string(), seconds: 3.5, ..default() };
    }

    fn cheer(&mut self, text: &str) {
        self.post(text);
        self.is_good = true;
    }

    /// Posts a refusal, if that is what this is.
    pub fn unless(&mut self, verdict: Verdict) {
        verdict.err().into_iter().for_each(|why| self.post(why));
    }

    /// Posts why a command was refused. A DM is offered the last word, if it could be done at all.
    fn refuse(&mut self, why: impl ToString, command: Option<Command>, session: &Session) {
        self.post(why);
        self.refused = command
            .map(Command::overruled)
            .filter(|it| session.is_dm() && session.client().check(it).is_ok());

        self.seconds *= if self.refused.is_some() { 3.0 } else { 1.0 };
    }

    pub fn is_fading(&self) -> bool {
        self.seconds > 0.0
    }
}

/// How many points the log takes at the right.
pub fn right_edge(settings: &Settings) -> f32 {
    if settings.hide_log { GAP } else { RIGHT }
}

pub fn plugin(app: &mut App) {
    let playing = || in_state(Screen::Play);
    app.init_resource::<Notice>()
        .init_resource::<BoardPointer>()
        .add_systems(Update, fade.after(Phase::Play).run_if(playing()))
        .add_systems(
            EguiPrimaryContextPass,
            (
                pointer::board.in_set(Layer::Board),
                steer::steer.in_set(Layer::Camera),
                panels.in_set(Layer::Panels),
            )
                .run_if(playing()),
        );
}

/// A notice goes in time, or when the game moves on.
fn fade(mut notice: ResMut<Notice>, session: Res<Session>, time: Res<Time>, mut seen: Local<Revision>) {
    let has_moved_on = std::mem::replace(&mut *seen, session.host.revision()) != session.host.revision();
    notice.seconds = if has_moved_on { 0.0 } else { notice.seconds - time.delta_secs() };
}

fn panels(
    mut contexts: EguiContexts,
    board: Single<(&Stage, &mut Lens), With<MainBoard>>,
    (mut session, mut settings): (ResMut<Session>, ResMut<Settings>),
    (mut dialog, mut notice): (ResMut<Dialog>, ResMut<Notice>),
    mut opener: Opener,
    (mut typed, mut suggestion): (Local<question::Typed>, Local<prompt::CachedSuggestion>),
) -> Result {
    let (ctx, (stage, mut lens)) = (contexts.ctx_mut()?, board.into_inner());
    let is_still = stage.is_still(session.client()) && *dialog == Dialog::None;
    let is_asking = stage.is_still(session.client()) && session.client().has_question();
    if is_asking {
        question::show(ctx, &mut session, &mut typed, &notice);
    } else {
        *typed = default();
    }
    if !is_asking && !session.client().is_in_camp() {
        let mut controls =
            actions::Controls { session: &mut session, notice: &mut notice, dialog: &mut dialog };
        bar::show(ctx, stage, &mut controls, &mut settings, &mut suggestion);
        strip::show(ctx, &mut controls);
    }
    order::turn_order(ctx, stage, ctx.content_rect().width() - 2.0 * RIGHT);
    order::clock(ctx, stage, &session);
    party::show(ctx, stage, &mut session, &mut lens, &mut dialog, &mut notice);
    if !session.is_dm() {
        log::show(ctx, stage, &session, &settings);
    }
    menu::corner(ctx, &mut session, &mut settings, &mut dialog);

    if is_still {
        outcome::result(ctx, &mut session, &mut opener);
    }
    Ok(())
}
