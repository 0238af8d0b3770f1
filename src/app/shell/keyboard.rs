//! Decides whether a key goes to the board or to a control, and draws the focus ring.

use bevy::prelude::{App, IntoScheduleConfigs, Res, Result, State};
use bevy_egui::egui::{FocusDirection, Id, LayerId, Order, Stroke, StrokeKind};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::state::{Layer, Screen, Settings};
use crate::app::ui::focus::{AtTheBoard, is_on_a_control};
use crate::app::ui::keys::Keymap;
use crate::app::ui::theme;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (share_out_keys.before(Layer::Board), ring.after(Layer::Dialogs)),
    );
}

fn share_out_keys(mut contexts: EguiContexts, screen: Res<State<Screen>>, settings: Res<Settings>) -> Result {
    let (ctx, is_playing) = (contexts.ctx_mut()?, *screen == Screen::Play);
    let keys = match screen.get() {
        Screen::Play => settings.keys.clone(),
        Screen::Lab => settings.lab_keys.clone(),
        Screen::Editor => settings.editor_keys.clone(),
        Screen::Title | Screen::NewGame | Screen::Party | Screen::HeroMaker => Keymap::default(),
    };
    keys.install(ctx);
    let is_at_board = is_playing && ctx.memory(|it| it.top_modal_layer().is_none());
    ctx.data_mut(|data| data.insert_temp(Id::NULL, is_at_board.then_some(AtTheBoard)));
    if is_at_board && !ctx.text_edit_focused() {
        ctx.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            memory.focused().into_iter().for_each(|it| memory.surrender_focus(it));
        });
    }
    Ok(())
}

fn ring(mut contexts: EguiContexts) -> Result {
    let ctx = contexts.ctx_mut()?;
    let focused = ctx.memory(|it| it.focused()).filter(|_| is_on_a_control(ctx));
    if let Some(control) =
        focused.and_then(|it| ctx.read_response(it)).filter(|it| it.interact_rect.is_positive())
    {
        let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, Id::new("focus")));
        painter.rect_stroke(control.interact_rect, 6, Stroke::new(2.5, theme::CREAM), StrokeKind::Outside);
    }
    Ok(())
}
