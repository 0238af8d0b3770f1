//! Everything round the board: turn order along the top, the party at the left, actions along the
//! bottom, the log at the right, and the dialogs.

mod actions;
mod aim;
mod bar;
mod body;
pub mod card;
pub mod cards;
mod cursor;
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
pub mod repertoire;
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
use super::session::{Revision, Session, Stir};
use super::settings::Settings;
use super::{Layer, Phase, Screen, desk, region};
use crate::engine::commands::{Command, Verdict};
use crate::engine::state::Id;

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
    Sheet(Id, sheet::Leaf),
    Aim(aim::Aim),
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
        Dialog::Sheet(who, sheet::Leaf::Figures)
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
        self.refused =
            command.map(Command::overruled).filter(|it| session.is_dm() && session.game().check(it).is_ok());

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
    app.init_resource::<Dialog>()
        .init_resource::<Notice>()
        .add_systems(OnEnter(Screen::Play), |mut dialog: ResMut<Dialog>| *dialog = Dialog::None)
        .add_systems(Update, fade.after(Phase::Play).run_if(playing()))
        .add_systems(EguiPrimaryContextPass, pointer::board.in_set(Layer::Board).run_if(playing()))
        .add_systems(EguiPrimaryContextPass, panels.in_set(Layer::Panels).run_if(playing()))
        .add_systems(EguiPrimaryContextPass, dialogs.in_set(Layer::Dialogs));
}

/// A notice goes in time, or when the game moves on.
fn fade(mut notice: ResMut<Notice>, session: Res<Session>, time: Res<Time>, mut seen: Local<Revision>) {
    let has_moved_on = std::mem::replace(&mut *seen, session.revision) != session.revision;
    notice.seconds = if has_moved_on { 0.0 } else { notice.seconds - time.delta_secs() };
}

fn panels(
    mut contexts: EguiContexts,
    board: Single<(&Stage, &mut Lens), With<MainBoard>>,
    (mut session, mut settings): (ResMut<Session>, ResMut<Settings>),
    (mut dialog, mut notice): (ResMut<Dialog>, ResMut<Notice>),
    mut opener: Opener,
    (mut typed, mut suggestion, mut goal): (
        Local<question::Typed>,
        Local<prompt::Suggestion>,
        Local<Option<crate::content::SiteId>>,
    ),
) -> Result {
    let (ctx, (stage, mut lens)) = (contexts.ctx_mut()?, board.into_inner());
    let is_still = stage.stir(session.game()) == Stir::Still && *dialog == Dialog::None;
    let is_asking = stage.stir(session.game()) == Stir::Still && session.game().question().is_some();
    if session.is_in_camp() {
        region::show(ctx, session.game().world(), right_edge(&settings), &mut goal);
    }
    if is_asking {
        question::show(ctx, &mut session, &mut typed, &notice);
    } else if session.is_in_camp() {
        *typed = default();
        region::bar(ctx, &mut session, &mut goal, is_still);
    } else {
        *typed = default();
        region::way_on(ctx, &mut session, is_still);
        bar::show(ctx, stage, &mut session, &mut settings, &mut notice, &mut suggestion);
        strip::show(ctx, &mut session, &mut notice);
    }
    order::turn_order(ctx, stage, ctx.content_rect().width() - 2.0 * RIGHT);
    order::clock(ctx, stage, &session);
    party::show(ctx, stage, &mut session, &mut lens, &mut dialog, &mut notice);
    if !session.is_dm() {
        log::show(ctx, stage, &session, &settings);
    }
    menu::corner(ctx, &mut session, &mut settings, &mut dialog);
    session.wanted.take().into_iter().for_each(|wanted| *dialog = wanted);
    if is_still {
        outcome::result(ctx, &mut session, &mut opener);
    }
    Ok(())
}

fn dialogs(
    mut contexts: EguiContexts,
    (session, screen): (Option<ResMut<Session>>, Res<State<Screen>>),
    (mut dialog, mut settings, mut notice): (ResMut<Dialog>, ResMut<Settings>, ResMut<Notice>),
    (mut opener, mut exit): (Opener, MessageWriter<AppExit>),
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if opener.trouble.error.is_some() {
        saves::trouble(ctx, &mut opener);
        return Ok(());
    }
    match screen.get() {
        Screen::Lab => help::of_the_screen(ctx, &mut settings.lab_keys),
        Screen::Editor => help::of_the_screen(ctx, &mut settings.editor_keys),
        _ => {}
    }
    let next = match (&mut *dialog, session.filter(|_| *screen == Screen::Play)) {
        (Dialog::Help, _) => help::show(ctx, &mut settings.keys),
        (Dialog::Settings, _) => preferences::show(ctx, &mut settings),
        (Dialog::DmKeys, _) => desk::dialogs::keys(ctx, &mut settings.keys),
        (Dialog::Amend(entry, typed), Some(mut session)) => {
            desk::dialogs::amend(ctx, *entry, typed, &mut session, &mut notice)
        }
        (Dialog::Rules, Some(mut session)) => desk::dialogs::rules(ctx, &mut session, &mut notice),
        (Dialog::Habits, Some(mut session)) => habits::show(ctx, &mut session),
        (Dialog::Load(typed), _) => saves::load(ctx, typed, &mut opener),
        (Dialog::Delete(path), _) => saves::delete(ctx, path, &mut opener.trouble),
        (Dialog::Save(name), Some(session)) => {
            saves::save(ctx, name, &session, &mut opener.trouble, &mut notice)
        }
        // A question that one of these has led to is answered first.
        (Dialog::Sheet(_, sheet::Leaf::Gear) | Dialog::Rest(_) | Dialog::Errand(_), Some(session))
            if session.game().question().is_some() =>
        {
            None
        }
        (Dialog::Sheet(who, leaf), Some(mut session)) => sheet::show(ctx, &mut session, *who, leaf),
        (Dialog::Aim(aim), Some(mut session)) => aim::show(ctx, aim, &mut session),
        (Dialog::Rest(resting), Some(mut session)) => rest::show(ctx, resting, &mut session),
        (Dialog::Errand(errand), Some(mut session)) => region::errand(ctx, errand, &mut session),
        (Dialog::Menu, Some(mut session)) => menu::show(ctx, &mut session, &mut opener, &mut exit),
        _ => Some(Dialog::None),
    };
    if let Some(next) = next {
        *dialog = next;
    }
    Ok(())
}
