//! The Lab's form for a monster, a spell or a feature, as a dialog for other screens.

use std::sync::Arc;

use bevy_egui::egui::{Context, Label, ScrollArea};

use super::forms::Form;
use crate::app::ui::widgets::{self, Button, aside};
use crate::app::ui::{keys, theme};
use crate::content::words::capitalised;
use crate::content::{Content, Pack};
use crate::lab::{Draft, Drafted};

pub struct DraftDialog {
    draft: Draft,
    /// The content that the draft builds on.
    content: Arc<Content>,
    form: Form,
    /// Why the draft was refused.
    refusal: String,
}

impl DraftDialog {
    pub fn new(draft: Draft, content: Arc<Content>) -> DraftDialog {
        DraftDialog { draft, content, form: Form::default(), refusal: String::new() }
    }

    /// Shows the dialog if it is open. Returns the draft's pack once the user keeps one that is sound.
    pub fn show(open: &mut Option<Self>, ctx: &Context) -> Option<Pack> {
        let DraftDialog { draft, content, form, refusal } = open.as_mut()?;
        let (is_kept, is_cancelled) = widgets::dialog(ctx, &format!("{:?}", draft.kind), 720.0, |ui| {
            let height = ctx.content_rect().height() - 170.0;
            let scroll =
                ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
            scroll.show(ui, |ui| form.of(&draft.value, content).draft(ui, draft.kind));
            let row = ui.horizontal(|ui| {
                let is_kept = Button::new("", "Keep it").size(140.0, 30.0).lit(true).used(ui);
                let is_cancelled = Button::new("", "Cancel").key(keys::CANCEL).size(140.0, 30.0).used(ui);
                ui.add(Label::new(aside(&*refusal).color(theme::BAD)).wrap());
                (is_kept, is_cancelled)
            });
            row.inner
        });
        if let Some(value) = form.finish(ctx, &draft.value) {
            draft.value = value;
            draft.complete();
        }
        let made =
            is_kept.then(|| draft.made(content).map_err(|it| *refusal = capitalised(&it)).ok()).flatten();
        open.take_if(|_| is_cancelled || made.is_some());
        if let Drafted::Pack(pack, _) = made? { Some(*pack) } else { None }
    }
}
