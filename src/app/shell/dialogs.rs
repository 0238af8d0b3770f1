//! Shows whichever dialog is open, on any screen.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::campaign;
use crate::app::dm::dialogs;
use crate::app::menus::{saves, settings};
use crate::app::panels::{compendium, key_page};
use crate::app::play::{aimed_strike, game_menu, habits, invite, key_list, preparing, rest, sheet};
use crate::app::state::{Dialog, Hosting, Layer, Notice, Opener, Screen, Session, Settings, SheetTab};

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
    (mut hosting, mut invite_form): (ResMut<Hosting>, Local<invite::Form>),
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if opener.file_errors.error.is_some() {
        saves::file_error(ctx, &mut opener);
        return Ok(());
    }
    match screen.get() {
        Screen::Lab => key_page::show_screen_keys(ctx, &mut settings.lab_keys),
        Screen::Editor => key_page::show_screen_keys(ctx, &mut settings.editor_keys),
        _ => {}
    }
    let next = match (&mut *dialog, session.filter(|_| *screen == Screen::Play)) {
        (Dialog::Help, _) => key_list::show(ctx, &mut settings.keys),
        (Dialog::Compendium(topic, place), session) => {
            let content =
                session.map_or_else(|| opener.launch.content.clone(), |it| it.client().definitions());
            compendium::show(ctx, &content, topic, place)
        }
        (Dialog::Prepare(who, prepared), Some(mut session)) => {
            preparing::show(ctx, &mut session, *who, prepared)
        }
        (Dialog::LevelUp(who, chosen), Some(mut session)) => {
            campaign::level_up(ctx, *who, chosen, &mut session)
        }
        (Dialog::Settings, _) => settings::show(ctx, &mut settings),
        (Dialog::DmKeys, _) => dialogs::keys(ctx, &mut settings.keys),
        (Dialog::Amend(entry, typed), Some(mut session)) => {
            dialogs::amend(ctx, *entry, typed, &mut session, &mut notice)
        }
        (Dialog::Rules, Some(mut session)) => dialogs::rules(ctx, &mut session, &mut notice),
        (Dialog::Invite, Some(mut session)) => {
            invite::show(ctx, &mut invite_form, &mut hosting, &mut session, &mut opener.file_errors)
        }
        (Dialog::Habits, Some(mut session)) => habits::show(ctx, &mut session),
        (Dialog::Load(typed), _) => saves::load(ctx, typed, &mut opener),
        (Dialog::Delete(path), _) => saves::delete(ctx, path, &mut opener.file_errors),
        (Dialog::Save(name), Some(session)) => {
            saves::save(ctx, name, &session, &mut opener.file_errors, &mut notice)
        }
        // A question that one of these dialogs has raised is answered first.
        (Dialog::Sheet(_, SheetTab::Gear) | Dialog::Rest(_) | Dialog::Campaign(_), Some(session))
            if session.client().has_question() =>
        {
            None
        }
        (Dialog::Sheet(who, state), Some(mut session)) => sheet::show(ctx, &mut session, *who, state),
        (Dialog::Aim(aim), Some(mut session)) => aimed_strike::show(ctx, aim, &mut session),
        (Dialog::Rest(resting), Some(mut session)) => rest::show(ctx, resting, &mut session),
        (Dialog::Campaign(campaign_dialog), Some(mut session)) => {
            campaign::campaign_dialog(ctx, campaign_dialog, &mut session)
        }
        (Dialog::Menu, Some(mut session)) => game_menu::show(ctx, &mut session, &mut opener, &mut exit),
        _ => Some(Dialog::None),
    };
    if let Some(next) = next {
        *dialog = next;
    }
    Ok(())
}
