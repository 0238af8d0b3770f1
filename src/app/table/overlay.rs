//! The overlay on the players' table, rotated to face one side: the turn order, the last roll, and whatever
//! the DM is showing.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::epaint::Primitive;
use bevy_egui::egui::{
    Align2, Color32, ColorImage, Context, Id, LayerId, Order, Painter, Pos2, Rect, Stroke, TextureHandle,
    TextureOptions, Vec2, pos2, vec2,
};

use crate::app::board::{self, Animator, BoardCamera, token};
use crate::app::state::table_scale::MM_PER_INCH;
use crate::app::state::{Facing, Scale, Showing, Table};
use crate::app::ui::theme;
use crate::engine::text::Callout;

pub fn show(
    ctx: &Context,
    animator: &Animator,
    camera: &BoardCamera,
    table: &Table,
    showing: &Showing,
    scale: Scale,
) {
    turned(ctx, scale.facing, |painter, screen| {
        board::paint_notices(painter, animator, camera, screen.with_min_y(screen.top() + 90.0));
        if !table.hide_order {
            turn_order(painter, screen, animator);
        }
        animator
            .last_roll
            .iter()
            .filter(|_| !table.hide_roll)
            .for_each(|roll| last_roll(painter, screen, roll));
        match showing {
            Showing::Board | Showing::Overview => {}
            Showing::Ruler => ruler(painter, screen, scale.pixels_per_inch / ctx.pixels_per_point()),
            Showing::Words { title, text } => words(painter, screen, title, text),
            Showing::Picture(image, _) => picture(painter, screen, image),
        }
    });
}

/// Runs `paint` on an upright screen, and rotates the result to face the players. egui rotates only meshes,
/// so the shapes are tessellated first.
fn turned(ctx: &Context, facing: Facing, paint: impl FnOnce(&Painter, Rect)) {
    let (window, layer) = (ctx.content_rect(), LayerId::new(Order::Foreground, Id::new("upright")));
    let size =
        if matches!(facing, Facing::Left | Facing::Right) { window.size().yx() } else { window.size() };
    let screen = Rect::from_center_size(window.center(), size);
    paint(&Painter::new(ctx.clone(), layer, screen.expand(2.0)), screen);
    let shapes = ctx.graphics_mut(|it| std::mem::take(it.entry(layer))).all_entries().cloned().collect();
    for part in ctx.tessellate(shapes, ctx.pixels_per_point()) {
        if let Primitive::Mesh(mut mesh) = part.primitive {
            mesh.rotate(Rot2::from_angle(FRAC_PI_2 * f32::from(facing as u8)), window.center());
            ctx.layer_painter(layer).add(mesh);
        }
    }
}

fn plate(painter: &Painter, rect: Rect) {
    painter.add(theme::panel().inner_margin(0).paint(rect));
}

fn turn_order(painter: &Painter, screen: Rect, animator: &Animator) {
    let count = animator.order.len() as f32;
    if count > 0.0 {
        let size = vec2(((screen.width() - 30.0) / count).min(88.0), 74.0);
        let row =
            Align2::CENTER_TOP.align_size_within_rect(vec2(size.x * count, size.y), screen.shrink(12.0));
        plate(painter, row.expand(4.0));
        for (place, slot) in animator.order.iter().enumerate() {
            let rect = Rect::from_min_size(row.min + Vec2::X * size.x * place as f32, size);
            token::slot(painter, rect, slot, &animator.view, animator.current == Some(slot.id));
        }
    }
}

fn last_roll(painter: &Painter, screen: Rect, roll: &Callout) {
    let title = painter.layout(roll.title.clone(), theme::bold(19.0), theme::CREAM, 330.0);
    let faces: Vec<String> = roll.faces.iter().take(8).map(i32::to_string).collect();
    let (word, colour) = roll
        .result
        .map_or(("", theme::CREAM), |(word, good)| (word, if good { theme::GOOD } else { theme::BAD }));
    let rolled = (!faces.is_empty()).then(|| format!("rolled {}", faces.join(", ")));
    let under: Vec<String> =
        [Some(word.into()).filter(|_| !word.is_empty()), rolled].into_iter().flatten().collect();
    let under = painter.layout_no_wrap(under.join(" · "), theme::text(18.0), colour);
    let size = vec2(title.size().x.max(under.size().x) + 112.0, title.size().y + 48.0);
    let rect = Align2::RIGHT_BOTTOM.align_size_within_rect(size, screen.shrink(10.0));
    plate(painter, rect);
    painter.text(
        rect.left_center() + vec2(48.0, 0.0),
        Align2::CENTER_CENTER,
        roll.total,
        theme::display(46.0),
        theme::BRASS,
    );
    painter.galley(rect.left_bottom() + vec2(96.0, -33.0), under, colour);
    painter.galley(rect.left_top() + vec2(96.0, 11.0), title, theme::CREAM);
}

fn words(painter: &Painter, screen: Rect, title: &str, text: &str) {
    let width = (screen.width() - 140.0).min(900.0);
    let title = painter.layout(title.into(), theme::display(44.0), theme::BRASS, width);
    // A long description gets the largest font size that fits.
    let sizes = [32.0, 26.0, 20.0, 15.0]
        .map(|size| painter.layout(text.into(), theme::story(size), theme::CREAM, width));
    let text = sizes.iter().find(|it| it.size().y < screen.height() - 220.0).unwrap_or(&sizes[3]).clone();
    let rect = Rect::from_center_size(screen.center(), vec2(width, title.size().y + 14.0 + text.size().y));
    painter.rect_filled(screen.expand(2.0), 0, Color32::from_black_alpha(110));
    plate(painter, rect.expand(36.0));
    painter.galley(rect.left_bottom() - Vec2::Y * text.size().y, text, theme::CREAM);
    painter.galley(rect.min, title, theme::BRASS);
}

fn picture(painter: &Painter, screen: Rect, image: &Arc<ColorImage>) {
    let (ctx, key) = (painter.ctx(), Id::new("picture"));
    let kept = ctx.data(|data| data.get_temp::<(Arc<ColorImage>, TextureHandle)>(key));
    let texture = kept.filter(|it| Arc::ptr_eq(&it.0, image)).map(|it| it.1).unwrap_or_else(|| {
        let texture = ctx.load_texture("picture", image.clone(), TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(key, (image.clone(), texture.clone())));
        texture
    });
    let size = texture.size_vec2() * (screen.size() / texture.size_vec2()).min_elem();
    painter.rect_filled(screen.expand(2.0), 0, Color32::BLACK);
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    painter.image(texture.id(), Rect::from_center_size(screen.center(), size), whole, Color32::WHITE);
}

/// Draws the calibration ruler, with inches along the top and centimetres along the bottom, from the same
/// zero.
fn ruler(painter: &Painter, screen: Rect, inch: f32) {
    let rect = Rect::from_center_size(screen.center(), vec2(screen.width() - 40.0, 170.0));
    painter.rect_filled(rect, 6, theme::CREAM);
    for (unit, parts, edge, inward, name) in [
        (inch, 4, rect.top(), 1.0, "inches"),
        (inch * 10.0 / MM_PER_INCH, 2, rect.bottom(), -1.0, "centimetres"),
    ] {
        let at = |tick: u16| rect.left() + 30.0 + unit * f32::from(tick) / f32::from(parts);
        for tick in (0..1000).take_while(|&tick| at(tick) < rect.right() - 15.0) {
            let length = if tick % parts == 0 { 32.0 } else { 16.0 };
            painter.line_segment(
                [pos2(at(tick), edge), pos2(at(tick), edge + inward * length)],
                Stroke::new(1.5, theme::INK),
            );
            if tick % parts == 0 {
                let font = theme::bold((unit * 0.6).clamp(8.0, 18.0).round());
                painter.text(
                    pos2(at(tick), edge + inward * 45.0),
                    Align2::CENTER_CENTER,
                    tick / parts,
                    font,
                    theme::INK,
                );
            }
        }
        painter.text(
            pos2(rect.center().x, edge + inward * 70.0),
            Align2::CENTER_CENTER,
            name,
            theme::story(18.0),
            theme::INK,
        );
    }
}
