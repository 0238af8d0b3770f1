//! Shows whichever dialog is open, on any screen.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{Dialog, Notice, Opener, aim, habits, help, menu, preferences, rest, saves, sheet};
use crate::app::session::Session;
use crate::app::settings::Settings;
use crate::app::{Layer, Screen, desk, region};

pub fn plugin(app: &mut App) {
    app.init_resource::<Dialog>()
        .add_systems(OnEnter(Screen::Play), |mut dialog: ResMut<Dialog>| *dialog = Dialog::None)
        .add_systems(EguiPrimaryContextPass, dialogs.in_set(Layer::Dialogs));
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
        (Dialog::Sheet(_, sheet::SheetTab::Gear) | Dialog::Rest(_) | Dialog::Errand(_), Some(session))
            if session.client().has_question() =>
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
