//! Making and changing a level's own monsters, with the Lab's form.

use bevy_egui::egui::{Context, Ui};
use serde_json::json;

use super::document::Document;
use crate::app::panels::draft_dialog::DraftDialog;
use crate::content::{CreatureId, Level, Pack};
use crate::lab::{Draft, DraftKind};

/// What a button has asked the form to open with.
#[derive(Clone, Copy, Default)]
pub enum Request {
    #[default]
    New,
    /// The monster at an index of the level's list.
    Change(usize),
}

/// Leaves a request for [`MonsterForm::show`] to take up.
pub fn ask(ui: &Ui, request: Request) {
    ui.data_mut(|data| data.insert_temp("monster form".into(), request));
}

#[derive(Default)]
pub struct MonsterForm {
    dialog: Option<DraftDialog>,
    request: Request,
}

fn draft(request: Request, document: &Document) -> Draft {
    let (level, kind) = (document.level(), DraftKind::Monster);
    let base = if let Request::Change(place) = request {
        level.monsters.get(place).map(|it| &it.base)
    } else {
        None
    };
    let Some(def) = base.and_then(|id| document.analysis.content.creatures.get(id)) else {
        return Draft::blank(kind);
    };
    if level.content.creatures.iter().any(|it| it.id == def.id) {
        Draft { kind, value: json!({"creatures": [def]}), keeps_id: true }
    } else {
        Draft::copy_of(kind, json!(def))
    }
}

/// Adds a pack's definitions to a level's own, in place of any with their ids.
fn adopt(level: &mut Level, pack: Pack) {
    fn merge<T, I: PartialEq>(own: &mut Vec<T>, new: Vec<T>, id: fn(&T) -> &I) {
        own.retain(|old| new.iter().all(|it| id(it) != id(old)));
        own.extend(new);
    }
    merge(&mut level.content.creatures, pack.creatures, |it| &it.id);
    merge(&mut level.content.powers, pack.powers, |it| &it.id);
    merge(&mut level.content.conditions, pack.conditions, |it| &it.id);
    merge(&mut level.content.counters, pack.counters, |it| &it.id);
}

impl MonsterForm {
    /// Shows the form if it is open. Once a monster is kept, returns its id and the level with it.
    pub fn show(&mut self, ctx: &Context, document: &Document) -> Option<(CreatureId, Level)> {
        if let Some(request) = ctx.data_mut(|data| data.remove_temp("monster form".into())) {
            self.dialog = Some(DraftDialog::new(draft(request, document), document.analysis.content.clone()));
            self.request = request;
        }
        let (pack, mut level) = (DraftDialog::show(&mut self.dialog, ctx)?, document.level().clone());
        let id = pack.creatures.first()?.id.clone();
        adopt(&mut level, pack);
        if let Request::Change(place) = self.request {
            level.monsters.get_mut(place)?.base = id.clone();
        }
        Some((id, level))
    }
}
