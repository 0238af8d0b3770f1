//! The left of the window: a card for each hero.

use bevy_egui::egui::{Align2, Context, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use egui_phosphor::fill as icon;

use super::sheet::Leaf;
use super::{BOTTOM, Dialog, GAP, LEFT, Notice, TOP, pointer, strip};
use crate::ai::orders::{self, Pointing, Tool};
use crate::app::board::{Lens, Stage, token};
use crate::app::session::Session;
use crate::app::widgets::{self, Button, aside, styled};
use crate::app::{keys, landmarks, theme};
use crate::content::Side;
use crate::engine::combat::injuries;
use crate::engine::movement::planning;
use crate::engine::query::budget;
use crate::engine::state::{Creature, WorldExt, campaign};
use crate::engine::view::Token;
use crate::grid::Feet;

pub fn show(
    ctx: &Context,
    stage: &Stage,
    session: &mut Session,
    lens: &mut Lens,
    dialog: &mut Dialog,
    notice: &mut Notice,
) {
    let before = session.chosen().map(|who| who.id);
    widgets::float(ctx, "party", Align2::LEFT_TOP, vec2(GAP, TOP - 2.0), |ui| {
        let room = ctx.content_rect().height() - TOP - BOTTOM - 70.0;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            for token in stage.pieces.values().map(|piece| &piece.token).filter(|it| it.side == Side::Party) {
                let Some(hero) = session.game().world().find(token.id) else { continue };
                let response = card(ui, token, hero, before == Some(hero.id), session.is_ours(hero));
                let aiming = session.chosen().filter(|_| response.clicked() && session.tool != Tool::Hand);
                if let Some(who) = aiming {
                    let at = Pointing { square: hero.space.at, creature: Some(hero.id), thing: None };
                    match orders::order(who, &session.tool, &session.declared, at, false) {
                        Ok(order) => pointer::click(session, order, at.creature),
                        Err(refusal) => notice.post(refusal),
                    }
                } else if response.clicked() && session.is_ours(hero) && before != Some(hero.id) {
                    session.choose(Some(token.id));
                } else if response.clicked() || response.secondary_clicked() {
                    *dialog = Dialog::sheet(token.id);
                }
            }
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let (third, shown) = ((LEFT - GAP - 6.0) / 3.0, before.or(stage.pieces.keys().next().copied()));
            for (name, key, leaf) in [("Sheet", keys::SHEET, Leaf::Figures), ("Gear", keys::GEAR, Leaf::Gear)]
            {
                if Button::new("", name).key(key).unmarked().size(third, 26.0).used(ui) {
                    *dialog = shown.map_or(Dialog::None, |who| Dialog::Sheet(who, leaf));
                }
            }
            if Button::new("", "Next").key(keys::NEXT_HERO).unmarked().size(third, 26.0).used(ui) {
                session.choose_next();
            }
        });
        if session.game().world().fight().is_none() && before.is_some() && !session.is_in_camp() {
            let name = if session.together { "Party follows" } else { "One by one" };
            let button = Button::new(if session.together { icon::USERS_THREE } else { icon::USER }, name);
            let shown =
                button.key(keys::FOLLOW).size(LEFT - GAP, 26.0).lit(session.together).explained(ui, |ui| {
                    ui.label("Whether the others follow the chosen hero, in marching order.");
                });
            session.together ^= shown.used;
        }
    });
    let now = session.chosen().map(|who| who.id).filter(|&now| Some(now) != before);
    now.and_then(|id| stage.pieces.get(&id)).into_iter().for_each(|piece| lens.keep_in_view(piece.area()));
}

/// A creature's movement, in words that explain the number.
pub fn movement_in_words(who: Creature) -> String {
    let (budget, world) = (who.budget(), who.world);
    let left = format!("{} of {} of movement left.", who.movement_left(), budget.pool(who.speed()));
    match world.fight() {
        Some(_) if planning::may_move_off_turn(who) => {
            format!(
                "{left} What is saved can be spent on others' turns, and it all comes back when the round ends."
            )
        }
        _ => left,
    }
}

fn card(
    ui: &mut Ui,
    token: &Token,
    hero: Creature,
    is_chosen: bool,
    is_ours: bool,
) -> bevy_egui::egui::Response {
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
    let (saves, share) = (hero.health(), token::health(token));
    let words = match token.health {
        _ if token.dead => "Dead".into(),
        (0, _) if !hero.is_dying() => "Stable".into(),
        (0, _) => format!("Down  ✓{} ✗{}", saves.saves_passed, saves.saves_failed),
        (hp, most) if saves.temporary > 0 => format!("{} {hp} + {} / {most}", icon::HEART, saves.temporary),
        (hp, most) => format!("{} {hp} / {most}", icon::HEART),
    };
    bar(0.0, share, theme::health(share), words);
    if campaign::is_in_camp(hero.world) && hero.game_state.fight().is_none() {
        let (wounds, tired) = (injuries::of(hero).count(), hero.exhaustion());
        let words = format!(
            "Level {}{}{}",
            hero.sheet.level,
            if wounds > 0 { format!("  {} {wounds}", icon::BANDAIDS) } else { String::new() },
            if tired > 0 { format!("  {} {tired}", icon::MOON) } else { String::new() }
        );
        bar(1.0, 0.0, theme::SKY, words);
    } else if !token.dead {
        let (moves, pool) = (hero.movement_left(), hero.budget().pool(hero.speed()).max(Feet(1)));
        let action =
            if hero.has_turn() && hero.can_act() && hero.budget().turn.has_action() { "  ●" } else { "" };
        bar(1.0, moves.0 as f32 / pool.0 as f32, theme::SKY, format!("{} {moves}{action}", icon::FOOTPRINTS));
    }
    landmarks::note(ui.ctx(), &token.name, rect.center());
    response.on_hover_ui(|ui| {
        ui.label(styled(&token.about, theme::bold(14.0), theme::CREAM));
        ui.label(format!("{}. Armour class {}.", token::health_in_words(token), hero.armour_class()));
        ui.label(movement_in_words(hero));
        budget::pools(hero).iter().for_each(|it| _ = ui.label(format!("{} {}", it.name, strip::amount(it))));
        token.conditions.iter().for_each(|it| _ = ui.label(aside(format!("{}: {}", it.name, it.text))));
        ui.label(aside("● marks an action still to take. Right-click for the sheet."));
    })
}
