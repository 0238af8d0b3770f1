//! Everything round the board: turn order along the top, the party at the left, actions along the
//! bottom, the log at the right, and the dialogs.

mod actions;
mod bar;
mod help;
mod log;
mod menu;
mod order;
mod outcome;
mod party;
mod pointer;
mod prompt;
mod saves;
mod sheet;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
pub use order::turn_order;

use super::board::{Lens, MainBoard, Stage};
use super::files::Opener;
use super::session::{Session, Stir};
use super::settings::Settings;
use super::{Layer, Screen};
use crate::engine::Id;

/// How many points the panels take at each edge of the window.
pub const TOP: f32 = 66.0;
const LEFT: f32 = 186.0;
const RIGHT: f32 = 272.0;
const BOTTOM: f32 = 140.0;
/// The space between a panel and the window's edge.
const GAP: f32 = 6.0;

/// The dialog that is open. The game waits meanwhile.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub enum Dialog {
    #[default]
    None,
    Menu,
    Help,
    Sheet(Id),
    /// With the name that has been typed.
    Save(String),
    /// With the path that has been typed.
    Load(String),
}

/// A few words above the actions, such as why a click did nothing, and the seconds left to show them.
#[derive(Resource, Default)]
struct Notice(String, f32);

impl Notice {
    fn post(&mut self, text: impl ToString) {
        *self = Notice(text.to_string(), 3.5);
    }
}

pub fn plugin(app: &mut App) {
    let playing = || in_state(Screen::Play);
    app.init_resource::<Dialog>()
        .init_resource::<Notice>()
        .add_systems(OnEnter(Screen::Play), |mut dialog: ResMut<Dialog>| *dialog = Dialog::None)
        .add_systems(Update, |mut notice: ResMut<Notice>, time: Res<Time>| notice.1 -= time.delta_secs())
        .add_systems(EguiPrimaryContextPass, pointer::board.in_set(Layer::Board).run_if(playing()))
        .add_systems(EguiPrimaryContextPass, panels.in_set(Layer::Panels).run_if(playing()))
        .add_systems(EguiPrimaryContextPass, dialogs.in_set(Layer::Dialogs));
}

fn panels(
    mut contexts: EguiContexts,
    board: Single<(&Stage, &mut Lens), With<MainBoard>>,
    (mut session, mut settings): (ResMut<Session>, ResMut<Settings>),
    (mut dialog, mut notice): (ResMut<Dialog>, ResMut<Notice>),
    mut opener: Opener,
) -> Result {
    let (ctx, (stage, mut lens)) = (contexts.ctx_mut()?, board.into_inner());
    turn_order(ctx, stage, ctx.content_rect().width() - 2.0 * RIGHT);
    order::clock(ctx, stage, &session);
    party::show(ctx, stage, &mut session, &mut lens, &mut dialog);
    log::show(ctx, stage, &session, &settings);
    bar::show(ctx, stage, &mut session, &mut settings, &mut notice);
    menu::corner(ctx, &mut session, &mut settings, &mut dialog);
    if stage.stir(session.game()) == Stir::Still && *dialog == Dialog::None {
        outcome::question(ctx, &mut session);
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
    if opener.trouble.0.is_some() {
        saves::trouble(ctx, &mut opener.trouble);
        return Ok(());
    }
    let next = match (&mut *dialog, session.filter(|_| *screen == Screen::Play)) {
        (Dialog::Help, _) => help::show(ctx),
        (Dialog::Load(typed), _) => saves::load(ctx, typed, &mut opener),
        (Dialog::Save(name), Some(session)) => {
            saves::save(ctx, name, &session, &mut opener.trouble, &mut notice)
        }
        (Dialog::Sheet(who), Some(session)) => sheet::show(ctx, &session, *who),
        (Dialog::Menu, Some(mut session)) => {
            menu::show(ctx, &mut session, &mut settings, &mut opener, &mut exit)
        }
        _ => Some(Dialog::None),
    };
    if let Some(next) = next {
        *dialog = next;
    }
    Ok(())
}
