//! The compendium: every spell, monster, item, condition, class and house rule, with a search.

use std::sync::Arc;

use bevy_egui::egui::{Context, Id, Label, ScrollArea, Sense, Ui, vec2};

use crate::app::board::disc;
use crate::app::state::Dialog;
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, keys, theme, widgets};
use crate::client::{Article, CompendiumTopic};
use crate::content::{Content, Side};

const LIST_WIDTH: f32 = 270.0;
const PAGE_WIDTH: f32 = 600.0;
const ROW: f32 = 24.0;

/// Returns a topic's articles, which are made once for as long as the topic and the content stay the same.
fn articles(ctx: &Context, content: &Arc<Content>, topic: CompendiumTopic) -> Arc<[Article]> {
    type Kept = (Arc<Content>, CompendiumTopic, Arc<[Article]>);
    let key = Id::new("compendium");
    let kept =
        ctx.data(|data| data.get_temp::<Kept>(key)).filter(|it| Arc::ptr_eq(&it.0, content) && it.1 == topic);
    let kept = kept.unwrap_or_else(|| (content.clone(), topic, topic.articles(content).into()));
    ctx.data_mut(|data| data.insert_temp(key, kept.clone()));
    kept.2
}

fn page(ui: &mut Ui, article: &Article) {
    ui.horizontal(|ui| {
        if let Some(face) = &article.face {
            let (rect, _) = ui.allocate_exact_size(vec2(56.0, 56.0), Sense::hover());
            disc::disc(ui.painter(), rect.center(), 25.0, Side::Foes, face);
        }
        ui.vertical(|ui| {
            ui.label(styled(&article.name, theme::display(22.0), theme::CREAM));
            ui.add(Label::new(aside(&article.summary)).wrap());
        });
    });
    ui.add_space(4.0);
    for entry in &article.entries {
        if entry.name.is_empty() {
            _ = ui.add(Label::new(&entry.text).wrap())
        } else {
            widgets::entry(ui, &entry.name, &entry.text)
        }
    }
}

/// Shows the compendium, and returns the next dialog once it closes.
pub fn show(
    ctx: &Context,
    content: &Arc<Content>,
    topic: &mut CompendiumTopic,
    place: &mut usize,
) -> Option<Dialog> {
    let height = (ctx.content_rect().height() - 210.0).min(560.0);
    widgets::dialog(ctx, "Compendium", LIST_WIDTH + PAGE_WIDTH + 30.0, |ui| {
        ui.horizontal(|ui| {
            for (index, it) in CompendiumTopic::ALL.into_iter().enumerate() {
                if Button::new("", it.name())
                    .key(Shortcut::numbered(index))
                    .size(122.0, 26.0)
                    .lit(it == *topic)
                    .used(ui)
                {
                    (*topic, *place) = (it, 0);
                }
            }
        });
        let all = articles(ctx, content, *topic);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(LIST_WIDTH);
                let search = fields::search(ui, "Search the compendium", LIST_WIDTH - 10.0);
                let mut found: Vec<usize> = (0..all.len()).filter(|&it| all[it].is_found(&search)).collect();
                found.sort_by_key(|&it| !all[it].name.to_lowercase().contains(&search));
                *place =
                    if found.contains(place) { *place } else { found.first().copied().unwrap_or(usize::MAX) };
                ui.label(aside(format!("{} of {}", found.len(), all.len())));
                let list = ScrollArea::vertical()
                    .id_salt(("list", *topic as u8))
                    .max_height(height - 52.0)
                    .min_scrolled_height(height - 52.0);
                list.auto_shrink(false).show_rows(ui, ROW, found.len(), |ui, rows| {
                    for &index in &found[rows] {
                        let name = widgets::shortened(&all[index].name, 32);
                        if Button::new("", &name).size(LIST_WIDTH - 16.0, ROW).lit(index == *place).used(ui) {
                            *place = index;
                        }
                    }
                });
            });
            ui.vertical(|ui| {
                ui.set_width(PAGE_WIDTH);
                let scroll = ScrollArea::vertical()
                    .id_salt(("page", *place))
                    .max_height(height)
                    .min_scrolled_height(height);
                scroll
                    .auto_shrink(false)
                    .show(ui, |ui| all.get(*place).into_iter().for_each(|it| page(ui, it)));
            });
        });
        Button::new("", "Close").key(keys::CANCEL).size(140.0, 32.0).used(ui).then_some(Dialog::None)
    })
}
