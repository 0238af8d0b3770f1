//! Working the controls by keyboard. Tab goes through those of a dialog or a screen, and Enter presses one. At
//! the board those keys are the game's, so nothing there takes the focus.

use bevy::prelude::{App, IntoScheduleConfigs, Res, Result, State};
use bevy_egui::egui::{
    Context, FocusDirection, Id, LayerId, Order, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2,
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::keys::Keymap;
use super::settings::Settings;
use super::{Layer, Screen, theme};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (share_out_keys.before(Layer::Board), ring.after(Layer::Dialogs)),
    );
}

#[derive(Clone, Copy)]
struct AtTheBoard;

fn share_out_keys(mut contexts: EguiContexts, screen: Res<State<Screen>>, settings: Res<Settings>) -> Result {
    let (ctx, is_playing) = (contexts.ctx_mut()?, *screen == Screen::Play);
    let keys = match screen.get() {
        Screen::Play => settings.keys.clone(),
        Screen::Lab => settings.lab_keys.clone(),
        Screen::Editor => settings.editor_keys.clone(),
        Screen::Title | Screen::NewGame | Screen::Party | Screen::Maker => Keymap::default(),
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

/// Whether the focus is on something to press, and not on a line to type in.
pub fn is_on_a_control(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused().is_some()) && !ctx.text_edit_focused()
}

/// Makes room for something to press.
pub fn pressable(ui: &mut Ui, size: Vec2) -> (Rect, Response) {
    let is_at_board = ui.data(|data| data.get_temp::<Option<AtTheBoard>>(Id::NULL)).flatten().is_some();
    let (rect, response) =
        ui.allocate_exact_size(size, if is_at_board { Sense::CLICK } else { Sense::click() });
    (rect, followed(response))
}

/// Scrolls to a control as it gets the focus.
pub fn followed(response: Response) -> Response {
    response.gained_focus().then(|| response.scroll_to_me(None));
    response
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
