//! The colours, fonts and style of every panel: brass and cream on dark leather.

use bevy::prelude::{Added, App, IntoScheduleConfigs, PostUpdate, Query};
use bevy_egui::egui::{
    Color32, FontData, FontDefinitions, FontFamily, FontId, Frame, Stroke, TextStyle, vec2,
};
use bevy_egui::{EguiContext, EguiPostUpdateSet, egui};

use super::typing;

pub const CREAM: Color32 = Color32::from_rgb(241, 227, 192);

pub const FADED: Color32 = Color32::from_rgb(172, 156, 128);

pub const DULL: Color32 = Color32::from_rgb(118, 104, 86);

pub const BRASS: Color32 = Color32::from_rgb(217, 164, 65);

pub const EDGE: Color32 = Color32::from_rgb(88, 68, 42);

pub const INK: Color32 = Color32::from_rgb(26, 20, 16);

pub const LEATHER: Color32 = Color32::from_rgb(48, 37, 28);

pub const RAISED: Color32 = Color32::from_rgb(76, 57, 37);

pub const GOOD: Color32 = Color32::from_rgb(146, 204, 122);

pub const BAD: Color32 = Color32::from_rgb(244, 122, 98);

pub const SKY: Color32 = Color32::from_rgb(134, 196, 240);

pub const FLAME: Color32 = Color32::from_rgb(255, 84, 32);

/// The colour that marks what only the DM sees.
pub const SECRET: Color32 = Color32::from_rgb(196, 160, 255);

pub fn plugin(app: &mut App) {
    let theme_new_windows = |mut contexts: Query<&mut EguiContext, Added<EguiContext>>| {
        contexts.iter_mut().for_each(|mut context| apply_theme(context.get_mut()));
    };
    // A window that opens in this frame has its first egui pass at the end of the frame.
    app.add_systems(PostUpdate, theme_new_windows.before(EguiPostUpdateSet::EndPass));
}

/// Returns the font for body text and icons.
pub fn text(size: f32) -> FontId {
    FontId::proportional(size)
}

/// Returns the font for names and numbers.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// Returns the font for titles.
pub fn display(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("display".into()))
}

/// Returns the font for read-aloud text.
pub fn story(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("story".into()))
}

/// Returns the colour for a fraction of full health, from 0 to 1.
pub fn health(share: f32) -> Color32 {
    match share {
        ..=0.25 => BAD,
        ..=0.5 => Color32::from_rgb(238, 190, 84),
        _ => GOOD,
    }
}

/// The corner radius of a panel. egui uses twice as many triangles for any larger radius.
pub const ROUNDING: u8 = 5;

/// Returns the frame of every panel. It has no shadow, which would draw all of the panel's pixels twice.
pub fn panel() -> Frame {
    Frame::new().fill(INK).stroke(Stroke::new(1.0, EDGE)).corner_radius(ROUNDING).inner_margin(9)
}

/// Returns the frame of a panel beside the board. It has no fill, since the window is already that colour.
pub fn dock() -> Frame {
    panel().fill(Color32::TRANSPARENT)
}

/// Whether motion is reduced in a window.
pub fn reduces_motion(ctx: &egui::Context) -> bool {
    ctx.global_style().animation_time == 0.0
}

pub fn set_reduced_motion(ctx: &egui::Context, is_wanted: bool) {
    if reduces_motion(ctx) != is_wanted {
        let seconds = if is_wanted { 0.0 } else { egui::Style::default().animation_time };
        ctx.all_styles_mut(|style| style.animation_time = seconds);
    }
}

/// Returns the time in seconds that drives pulsing and flickering, or 0 when motion is reduced.
pub fn pulse_time(ctx: &egui::Context) -> f32 {
    if reduces_motion(ctx) { 0.0 } else { ctx.input(|input| input.time % 3600.0) as f32 }
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    fonts
        .font_data
        .insert("icons".into(), FontData::from_static(egui_phosphor::Variant::Fill.font_bytes()).into());
    for (name, family, bytes) in [
        ("text", FontFamily::Proportional, dejavu::sans_condensed::regular()),
        ("text", FontFamily::Monospace, dejavu::sans_condensed::regular()),
        ("bold", bold(1.0).family, dejavu::sans_condensed::bold()),
        ("display", display(1.0).family, dejavu::serif_condensed::bold()),
        ("story", story(1.0).family, dejavu::serif_condensed::italic()),
    ] {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        fonts.families.insert(family, vec![name.into(), "icons".into(), "text".into()]);
    }
    fonts
}

fn apply_theme(ctx: &egui::Context) {
    ctx.add_plugin(super::clipboard::SystemClipboard::default());
    ctx.add_plugin(typing::EnterBeforeClicking::default());
    ctx.set_fonts(fonts());
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        // A blinking cursor would keep requesting repaints.
        style.visuals.text_cursor.blink = false;

        style.text_styles = [
            (TextStyle::Small, text(12.0)),
            (TextStyle::Body, text(15.0)),
            (TextStyle::Monospace, text(15.0)),
            (TextStyle::Button, text(15.0)),
            (TextStyle::Heading, display(22.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.icon_width = 17.0;
        style.spacing.tooltip_width = 340.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.15;
        style.interaction.show_tooltips_only_when_still = false;

        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.panel_fill, visuals.window_stroke) = (INK, INK, Stroke::new(1.0, EDGE));
        (visuals.extreme_bg_color, visuals.faint_bg_color) = (Color32::from_rgb(12, 9, 7), LEATHER);
        visuals.selection.bg_fill = Color32::from_rgb(122, 86, 28);
        visuals.selection.stroke = Stroke::new(1.0, CREAM);
        let widgets = &mut visuals.widgets;
        for (widget, fill, edge) in [
            (&mut widgets.noninteractive, INK, EDGE),
            (&mut widgets.inactive, LEATHER, EDGE),
            (&mut widgets.hovered, RAISED, BRASS),
            (&mut widgets.active, RAISED, CREAM),
            (&mut widgets.open, RAISED, BRASS),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) = (fill, fill, 5.into());
            (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.5, CREAM));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_has_the_letters_of_latin_greek_and_cyrillic_names() {
        let ctx = egui::Context::default();
        apply_theme(&ctx);
        let letters = ('À'..='ɏ').chain('Ά'..='ώ').chain('Ѐ'..='ӿ').chain('Ạ'..='ỹ').chain('ἀ'..='ῼ');
        let letters: Vec<char> =
            letters.filter(|it| it.is_alphabetic()).chain("ẞəɛɔʻ\u{301}\u{328}".chars()).collect();
        let mut output = ctx.run_ui(Default::default(), |ui| {
            for face in [text, bold, display, story] {
                let known = ui.fonts_mut(|it| it.fonts.font(&face(15.0).family).characters().clone());
                let lacks = |letter: &&char| !known.contains_key(letter);
                assert_eq!(letters.iter().filter(lacks).collect::<String>(), "", "{:?}", face(15.0));
            }
        });
        output.textures_delta.clear();
    }
}
