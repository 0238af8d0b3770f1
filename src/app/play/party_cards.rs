//! The left of the window: a card for each hero.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align2, Context, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use egui_phosphor::fill as icon;

use super::pointer;
use crate::app::board::{Animator, BoardCamera, token};
use crate::app::panels::edges::{CAMP_BOTTOM, GAP, LEFT, TOP};
use crate::app::state::{Dialog, Notice, Session, SheetTab};
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, landmarks, theme, widgets};
use crate::client::{Client, HeroCard, Pointing, Tool, pool_amount};
use crate::content::Side;
use crate::engine::state::{Id, Seat};
use crate::engine::view::Token;
use crate::grid::Feet;

/// What the cards last showed.
#[derive(Default)]
pub struct Shown {
    chosen: Option<Id>,
    heroes: BTreeMap<Id, HeroCard>,
}

pub fn show(
    ctx: &Context,
    (animator, cards): (&Animator, &mut Shown),
    session: &mut Session,
    camera: &mut BoardCamera,
    dialog: &mut Dialog,
    notice: &mut Notice,
) {
    let before = session.chosen();
    // The game is ahead of the board, and the cards must not give away that the last blow has landed.
    if !animator.lags_behind_a_victory() {
        let heroes = animator.pieces.keys().filter_map(|&id| Some((id, session.client().hero_card(id)?)));
        *cards = Shown { chosen: before, heroes: heroes.collect() };
    }
    widgets::float(ctx, "party", Align2::LEFT_TOP, vec2(GAP, TOP), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let room = ctx.content_rect().height() - TOP - CAMP_BOTTOM - 70.0;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            for token in
                animator.pieces.values().map(|piece| &piece.token).filter(|it| it.side == Side::Party)
            {
                let Some(hero) = cards.heroes.get(&token.id) else { continue };
                let response = card(ui, token, hero, session.client(), cards.chosen == Some(token.id));
                let is_ours = session.client().is_played_by_a_person(token.id);
                if !token.dead && seat_button(ui, response.rect, token, is_ours) {
                    notice.show_refusal(
                        session.hand_over(token.id, if is_ours { Seat::Computer } else { Seat::Person }),
                    );
                } else if response.clicked() && before.is_some() && session.selection.tool != Tool::Hand {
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
        if !session.is_dm() && widgets::has_keys(ui) && keys::HAND_OVER.pressed(ctx) {
            hand_over_by_key(session, animator, notice);
        }
        if !session.client().is_fighting()
            && !animator.lags_behind_a_victory()
            && before.is_some()
            && !session.client().is_in_camp()
        {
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

/// Shows the corner button of a hero's card that says who plays it, and returns whether it was pressed.
fn seat_button(ui: &mut Ui, card: Rect, token: &Token, is_ours: bool) -> bool {
    let rect = Rect::from_min_size(card.right_top() + vec2(-22.0, 1.0), vec2(21.0, 19.0));
    let (sign, text) = if is_ours { (icon::USER, "Hand over") } else { (icon::CPU, "Take back") };
    let response = ui.interact(rect, ui.id().with(("seat", token.id)), Sense::CLICK);
    let colour = if response.hovered() || !is_ours { theme::BRASS } else { theme::DULL };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, sign, theme::text(14.0), colour);
    landmarks::note(ui.ctx(), format_args!("{text} {}", token.name), rect.center());
    response
        .on_hover_text(if is_ours {
            "You play this hero. Click to hand them to the computer."
        } else {
            "The computer plays this hero. Click to take them back."
        })
        .clicked()
}

/// Takes back every hero that the computer plays or, if there is none, hands it the chosen one.
fn hand_over_by_key(session: &mut Session, animator: &Animator, notice: &mut Notice) {
    let heroes = animator.view.tokens.iter().filter(|it| it.side == Side::Party && !it.dead).map(|it| it.id);
    let theirs: Vec<Id> = heroes.filter(|&it| !session.client().is_played_by_a_person(it)).collect();
    let chosen = session.chosen().filter(|_| theirs.is_empty());
    for (who, seat) in
        theirs.into_iter().map(|it| (it, Seat::Person)).chain(chosen.map(|it| (it, Seat::Computer)))
    {
        notice.show_refusal(session.hand_over(who, seat));
    }
}

fn card(
    ui: &mut Ui,
    token: &Token,
    hero: &HeroCard,
    client: Client,
    is_chosen: bool,
) -> bevy_egui::egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(LEFT - GAP, 54.0), Sense::CLICK);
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
    token::paint(painter, rect.left_center() + vec2(22.0, 0.0), 17.0, token);
    let left = rect.left_top() + vec2(46.0, 3.0);
    let name = widgets::fitted(painter, &token.name, theme::bold(13.5), rect.right() - left.x - 22.0);
    painter.galley(left, name, theme::CREAM);

    let bar = |row: f32, share: f32, colour: bevy_egui::egui::Color32, words: String| {
        let bar = Rect::from_min_size(left + vec2(0.0, 18.0 + 15.0 * row), vec2(rect.width() - 51.0, 13.0));
        widgets::meter(painter, bar, share, colour.gamma_multiply(0.5));
        painter.text(bar.center(), Align2::CENTER_CENTER, words, theme::bold(11.0), theme::CREAM);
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
        if hero.exhaustion > 0 {
            ui.colored_label(theme::BAD, format!("Exhaustion {}", hero.exhaustion));
        }
        hero.pools.iter().for_each(|it| _ = ui.label(format!("{} {}", it.name, pool_amount(it))));
        token.conditions.iter().for_each(|it| _ = ui.label(aside(format!("{}: {}", it.name, it.text))));
        ui.label(aside("● marks an action still to take. Right-click for the sheet."));
    })
}
