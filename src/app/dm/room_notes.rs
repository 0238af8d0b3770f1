//! The card that brings up a room's note when the room is laid.

use std::collections::BTreeSet;

use bevy_egui::egui::{Align2, Context, ScrollArea, vec2};
use egui_phosphor::fill as icon;

use crate::app::board::Animator;
use crate::app::panels::edges::{BOTTOM, GAP, LEFT};
use crate::app::ui::widgets::{self, Button, styled};
use crate::app::ui::{keys, landmarks, theme};
use crate::client::DmClient;
use crate::content::TileIndex;

#[derive(Default)]
pub struct RoomNotes {
    /// The rooms that were laid when the DM last looked.
    laid: BTreeSet<TileIndex>,
    /// The rooms whose notes are up.
    shown: Vec<TileIndex>,
}

impl RoomNotes {
    /// Returns the notes for a map that has just come up, on which only the newest room is news.
    pub fn new(dm: DmClient) -> RoomNotes {
        let newest = dm.client.newest_tile();
        RoomNotes {
            laid: dm.laid_rooms().into_iter().filter(|&it| Some(it) != newest).collect(),
            shown: Vec::new(),
        }
    }

    pub fn show(&mut self, ctx: &Context, dm: DmClient, animator: &Animator) {
        let has_note =
            |tile: &TileIndex| dm.room(*tile).is_some_and(|it| it.is_laid && !it.note.trim().is_empty());
        if animator.is_still(dm.client) {
            let before = std::mem::replace(&mut self.laid, dm.laid_rooms().into_iter().collect());
            let new: Vec<TileIndex> = self.laid.difference(&before).copied().filter(has_note).collect();
            self.shown =
                if new.is_empty() { self.shown.iter().copied().filter(has_note).collect() } else { new };
        }
        if self.shown.is_empty() {
            return;
        }
        let is_put_away =
            widgets::float(ctx, "room notes", Align2::LEFT_BOTTOM, vec2(LEFT + GAP, -BOTTOM - GAP), |ui| {
                let card = theme::panel().stroke((1.5, theme::SECRET)).inner_margin(8).show(ui, |ui| {
                    ui.set_width(320.0);
                    ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
                        for room in self.shown.iter().filter_map(|&it| dm.room(it)) {
                            let title = ui.label(styled(
                                format!("{} {}", icon::EYE_SLASH, room.name),
                                theme::bold(14.0),
                                theme::SECRET,
                            ));
                            landmarks::note(ctx, format_args!("Note on {}", room.name), title.rect.center());
                            ui.label(styled(room.note, theme::text(14.0), theme::CREAM));
                        }
                    });
                    Button::new("", "Put away").key(keys::DISMISS).size(0.0, 22.0).used(ui)
                });
                card.inner
            });
        is_put_away.then(|| self.shown.clear());
    }
}
