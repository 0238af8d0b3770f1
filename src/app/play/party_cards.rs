//! The left of the window: a card for each hero.

use bevy_egui::egui::{Align2, Context, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use egui_phosphor::fill as icon;

use super::pointer;
use crate::app::board::{Animator, BoardCamera, token};
use crate::app::panels::edges::{BOTTOM, GAP, LEFT, TOP};
use crate::app::state::{Dialog, Notice, Session, SheetTab};
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, landmarks, theme, widgets};
use crate::client::{Client, HeroCard, Pointing, Tool, pool_amount};
use crate::content::Side;
use crate::engine::view::Token;
use crate::grid::Feet;

pub fn show(
    ctx: &Context,
    animator: &Animator,
    session: &mut Session,
    camera: &mut BoardCamera,
    dialog: &mut Dialog,
    notice: &mut Notice,
) {
    let before = session.chosen();
    widgets::float(ctx, "party", Align2::LEFT_TOP, vec2(GAP, TOP - 2.0), |ui| {
        let room = ctx.content_rect().height() - TOP - BOTTOM - 70.0;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            for token in
                animator.pieces.values().map(|piece| &piece.token).filter(|it| it.side == Side::Party)
            {
                let Some(hero) = session.client().hero_card(token.id) else { continue };
                let response = card(ui, token, &hero, session.client(), before == Some(token.id));
                let is_ours = session.client().is_played_by_a_person(token.id);
                if response.clicked() && before.is_some() && session.selection.tool != Tool::Hand {
                    let square = animator.view.token(token.id).unwrap_or(token).space.at;
                    let at = Pointing { square, creature: Some(token.id), thing: None };
                    match session.client().click(&session.selection, at) {
                        Ok(plan) => pointer::click(session, plan, at.creature),
                        Err(refusal) => notice.post(refusal),
                    }
                } else if response.clicked() && is_ours && before != Some(token.id) {
                    session.selection.choose(Some(token.id));
                } else if response.clicked() || response.secondary_clicked() {
                    *dialog = Dialog::sheet(token.id);
                }
            }
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let (third, shown) =
                ((LEFT - GAP - 6.0) / 3.0, before.or(animator.pieces.keys().next().copied()));
            for (name, key, state) in
                [("Sheet", keys::SHEET, SheetTab::Stats), ("Gear", keys::GEAR, SheetTab::Gear)]
            {
                if Button::new("", name).key(key).unmarked().size(third, 26.0).used(ui) {
                    *dialog = shown.map_or(Dialog::None, |who| Dialog::Sheet(who, state));
                }
            }
            if Button::new("", "Next").key(keys::NEXT_HERO).unmarked().size(third, 26.0).used(ui) {
                session.selection.choose_next(session.host.client());
            }
        });
        if !session.client().is_fighting() && before.is_some() && !session.client().is_in_camp() {
            let name = if session.selection.party_follows { "Party follows" } else { "One by one" };
            let button = Button::new(
                if session.selection.party_follows { icon::USERS_THREE } else { icon::USER },
                name,
            );
            let shown = button
                .key(keys::FOLLOW)
                .size(LEFT - GAP, 26.0)
                .lit(session.selection.party_follows)
                .with_tooltip(ui, |ui| {
                    ui.label("Whether the others follow the chosen hero, in marching order.");
                });
            session.selection.party_follows ^= shown.used;
        }
    });
    let now = session.chosen().filter(|&now| Some(now) != before);
    now.and_then(|id| animator.pieces.get(&id))
        .into_iter()
        .for_each(|piece| camera.keep_in_view(piece.area()));
}

fn card(
    ui: &mut Ui,
    token: &Token,
    hero: &HeroCard,
    client: Client,
    is_chosen: bool,
) -> bevy_egui::egui::Response {
    let is_ours = client.is_played_by_a_person(token.id);
    let (rect, response) = ui.allocate_exact_size(vec2(LEFT - GAP, 68.0), Sense::CLICK);
    let (painter, edge) = (
        ui.painter(),
        if is_chosen { Stroke::new(2.0, theme::BRASS) } else { Stroke::new(1.0, theme::EDGE) },
    );
    painter.rect(
        rect,
        theme::ROUNDING,
        if is_chosen { theme::LEATHER } else { theme::INK },
        edge,
        StrokeKind::Inside,
    );
    token::paint(painter, rect.left_center() + vec2(30.0, 0.0), 23.0, token);
    let left = rect.left_top() + vec2(64.0, 6.0);
    let name =
        if is_ours || token.dead { token.name.to_string() } else { format!("{} {}", icon::CPU, token.name) };
    let name = widgets::fitted(painter, &name, theme::bold(15.0), rect.right() - left.x - 6.0);
    painter.galley(left, name, theme::CREAM);

    let bar = |row: f32, share: f32, colour: bevy_egui::egui::Color32, words: String| {
        let bar = Rect::from_min_size(left + vec2(0.0, 21.0 + 18.0 * row), vec2(rect.width() - 72.0, 15.0));
        widgets::meter(painter, bar, share, colour.gamma_multiply(0.5));
        painter.text(bar.center(), Align2::CENTER_CENTER, words, theme::bold(12.0), theme::CREAM);
    };
    let share = token::health(token);
    let words = match (token.health, hero.death_saves) {
        _ if token.dead => "Dead".into(),
        ((0, _), None) => "Stable".into(),
        ((0, _), Some((passed, failed))) => format!("Down  ✓{passed} ✗{failed}"),
        ((hp, most), _) if hero.temporary_hp > 0 => {
            format!("{} {hp} + {} / {most}", icon::HEART, hero.temporary_hp)
        }
        ((hp, most), _) => format!("{} {hp} / {most}", icon::HEART),
    };
    bar(0.0, share, theme::health(share), words);
    if client.is_in_camp() {
        let (wounds, tired) = (hero.injuries, hero.exhaustion);
        let words = format!(
            "Level {}{}{}",
            hero.level,
            if wounds > 0 { format!("  {} {wounds}", icon::BANDAIDS) } else { String::new() },
            if tired > 0 { format!("  {} {tired}", icon::MOON) } else { String::new() }
        );
        bar(1.0, 0.0, theme::SKY, words);
    } else if !token.dead {
        let (moves, pool) = (hero.movement_left, hero.movement.max(Feet(1)));
        let action = if hero.has_action { "  ●" } else { "" };
        bar(1.0, moves.0 as f32 / pool.0 as f32, theme::SKY, format!("{} {moves}{action}", icon::FOOTPRINTS));
    }
    landmarks::note(ui.ctx(), &token.name, rect.center());
    response.on_hover_ui(|ui| {
        ui.label(styled(&token.about, theme::bold(14.0), theme::CREAM));
        ui.label(format!("{}. Armour class {}.", token::health_in_words(token), hero.armour_class));
        ui.label(&hero.movement_text);
        hero.pools.iter().for_each(|it| _ = ui.label(format!("{} {}", it.name, pool_amount(it))));
        token.conditions.iter().for_each(|it| _ = ui.label(aside(format!("{}: {}", it.name, it.text))));
        ui.label(aside("● marks an action still to take. Right-click for the sheet."));
    })
}
