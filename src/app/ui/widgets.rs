//! The few widgets that every screen is built from.

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Id, Painter, Pos2, Rect, Response, RichText, Stroke, StrokeKind, Ui, Vec2,
    pos2, vec2,
};

use super::keys::{ListedKeys, Shortcut};
use super::{focus, keys, landmarks, theme};

/// Returns text in a font and a colour.
pub fn styled(text: impl Into<String>, font: FontId, colour: Color32) -> RichText {
    RichText::new(text).font(font).color(colour)
}

/// Lays out one line of text, truncated to a width.
pub fn fitted(painter: &Painter, text: &str, font: FontId, width: f32) -> std::sync::Arc<egui::Galley> {
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), font, theme::CREAM);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    painter.layout_job(job)
}

/// Returns secondary text, small and faded.
pub fn aside(text: impl Into<String>) -> RichText {
    styled(text, theme::text(13.0), theme::FADED)
}

/// Shows a section heading in a panel.
pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(styled(text, theme::display(17.0), theme::BRASS));
}

/// Shows a name in bold, followed by its description.
pub fn entry(ui: &mut Ui, name: &str, text: &str) {
    let mut job = egui::text::LayoutJob::default();
    let (gap, ink) = if name.is_empty() { (0.0, theme::CREAM) } else { (6.0, theme::FADED) };
    job.append(name, 0.0, egui::TextFormat::simple(theme::bold(13.5), theme::CREAM));
    job.append(text, gap, egui::TextFormat::simple(theme::text(13.5), ink));
    ui.label(job);
}

/// Draws text with a dark outline, which is legible on any background.
pub fn outlined(painter: &Painter, at: Pos2, text: &str, font: FontId, colour: Color32) {
    let galley = painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER);
    let (corner, edge) = (at - galley.size() / 2.0, Color32::from_black_alpha(colour.a()));
    for offset in [vec2(-1.2, -1.2), vec2(1.2, -1.2), vec2(-1.2, 1.2), vec2(1.2, 1.2)] {
        painter.galley(corner + offset, galley.clone(), edge);
    }
    painter.galley(corner, galley, colour);
}

/// Draws a progress bar that is `share` full, from 0 to 1.
pub fn meter(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    painter.rect_filled(rect, 2, Color32::from_black_alpha(200));
    painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)), 2, colour);
}

/// Shows a floating area anchored to an edge of the window.
pub fn float<R>(
    ctx: &egui::Context,
    name: &str,
    edge: Align2,
    offset: Vec2,
    add: impl FnOnce(&mut Ui) -> R,
) -> R {
    egui::Area::new(Id::new(name)).anchor(edge, offset).fade_in(false).show(ctx, add).inner
}

/// Shows a modal dialog.
pub fn dialog<R>(ctx: &egui::Context, title: &str, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let modal = egui::Modal::new(Id::new(title)).backdrop_color(Color32::from_black_alpha(150));
    // A tooltip stays up for as long as the pointer is on its widget, even over a dialog that a key has
    // opened.
    if !ctx.memory(|memory| memory.areas().visible_last_frame(&modal.area.layer())) {
        ctx.input_mut(|input| input.pointer = Default::default());
    }
    let shown = modal.frame(theme::panel().fill(theme::INK).inner_margin(18)).show(ctx, |ui| {
        ui.set_width(width);
        ui.label(styled(title, theme::display(24.0), theme::BRASS));
        ui.add_space(4.0);
        add(ui)
    });
    shown.inner
}

/// Whether this `Ui` should handle shortcuts: no dialog is over it, and no text field has the focus.
pub fn has_keys(ui: &Ui) -> bool {
    ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id())) && !ui.ctx().text_edit_focused()
}

/// Returns text truncated with an ellipsis to at most `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// A button that shows its shortcut, responds to it, and gives the reason when it is disabled.
pub struct Button<'a> {
    name: &'a str,
    icon: &'a str,
    key: Option<Shortcut>,
    /// The corner note, if the button is drawn as a tile with its icon above its name.
    tile: Option<&'a str>,
    /// The picture that a tile has in place of its icon.
    picture: Option<egui::TextureId>,
    size: Vec2,
    lit: bool,
    disabled: Option<String>,
    /// Whether the shortcut is shown on the button, and not only in its tooltip.
    marked: bool,
}

/// The result of showing a [`Button`].
pub struct Shown {
    pub response: Response,
    /// Whether the button was clicked, or its shortcut pressed, while enabled.
    pub used: bool,
    /// Whether the button was clicked, or its shortcut pressed, while disabled.
    pub refused: bool,
}

impl<'a> Button<'a> {
    pub fn new(icon: &'a str, name: &'a str) -> Button<'a> {
        Button {
            name,
            icon,
            key: None,
            tile: None,
            picture: None,
            size: vec2(0.0, 28.0),
            lit: false,
            disabled: None,
            marked: true,
        }
    }

    pub fn key(self, key: impl Into<Option<Shortcut>>) -> Self {
        Button { key: key.into(), ..self }
    }

    /// Shows the shortcut only in the tooltip, for a button that has no room for it.
    pub fn unmarked(self) -> Self {
        Button { marked: false, ..self }
    }

    /// Sets the button's minimum size.
    pub fn size(self, width: f32, height: f32) -> Self {
        Button { size: vec2(width, height), ..self }
    }

    /// Draws the button as a tile, with its icon above its name and `note` in the corner.
    pub fn tile(self, note: &'a str) -> Self {
        Button { tile: Some(note), ..self }
    }

    pub fn picture(self, picture: Option<egui::TextureId>) -> Self {
        Button { picture, ..self }
    }

    /// Sets whether the button is highlighted as selected.
    pub fn lit(self, lit: bool) -> Self {
        Button { lit, ..self }
    }

    /// Disables the button if `why` holds a reason.
    pub fn disabled(self, why: Option<impl ToString>) -> Self {
        Button { disabled: why.map(|why| why.to_string()), ..self }
    }

    /// Shows the button, and returns whether it was activated.
    pub fn used(self, ui: &mut Ui) -> bool {
        self.show(ui, |_| {}, false).used
    }

    /// Shows the button with a tooltip.
    pub fn with_tooltip(self, ui: &mut Ui, explain: impl FnOnce(&mut Ui)) -> Shown {
        self.show(ui, explain, true)
    }

    fn show(self, ui: &mut Ui, explain: impl FnOnce(&mut Ui), has_more: bool) -> Shown {
        let (ink, accent) =
            if self.disabled.is_some() { (theme::DULL, theme::DULL) } else { (theme::CREAM, theme::BRASS) };
        let font = theme::text(
            (self.size.y * if self.name.is_empty() { 0.6 } else { 0.44 }).clamp(13.0, 20.0).round(),
        );
        let lay = |text: &str, font: FontId, colour| ui.painter().layout_no_wrap(text.into(), font, colour);
        let key =
            self.key.filter(|_| self.marked).map(|key| key.bound(ui.ctx()).to_string()).unwrap_or_default();
        let parts = [
            lay(self.icon, font.clone(), accent),
            lay(self.name, font, ink),
            lay(&key, theme::bold(11.0), accent),
        ];
        let span = |part: &egui::Galley| if part.text().is_empty() { 0.0 } else { part.size().x + 5.0 };
        let width: f32 = parts.iter().map(|part| span(part)).sum::<f32>() - 5.0;
        let size = if self.tile.is_some() { self.size } else { self.size.max(vec2(width + 14.0, 0.0)) };
        let (rect, response) = focus::pressable(ui, size);

        let is_hot = response.hovered() && self.disabled.is_none();
        let fill = match self.lit {
            _ if self.disabled.is_some() => theme::INK,
            true => ui.visuals().selection.bg_fill,
            false if is_hot => theme::RAISED,
            false => theme::LEATHER,
        };
        let edge = if self.lit || is_hot { theme::BRASS } else { theme::EDGE };
        let painter = ui.painter();
        painter.rect(rect, 5, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        if let Some(note) = self.tile {
            let (spot, all) =
                (rect.center_top() + vec2(0.0, 16.0), Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)));
            match self.picture {
                Some(picture) => {
                    _ = painter.image(
                        picture,
                        Rect::from_center_size(spot, Vec2::splat(27.0)),
                        all,
                        Color32::from_gray(if self.disabled.is_some() { 90 } else { 255 }),
                    )
                }
                None => _ = painter.text(spot, Align2::CENTER_CENTER, self.icon, theme::text(19.0), accent),
            }
            painter.text(rect.left_top() + vec2(4.0, 3.0), Align2::LEFT_TOP, key, theme::bold(11.0), accent);
            painter.text(rect.right_top() + vec2(-4.0, 3.0), Align2::RIGHT_TOP, note, theme::text(11.0), ink);
            // A word that is too long gets a smaller font, so that it is not broken across lines.
            let span = |word: &str| painter.layout_no_wrap(word.into(), theme::text(12.0), ink).size().x;
            let widest = self.name.split(' ').map(span).fold(0.0, f32::max);
            let font = theme::text((12.0 * (size.x - 5.0) / widest).clamp(9.0, 11.0));
            let mut name = egui::text::LayoutJob::simple(self.name.into(), font, ink, size.x - 2.0);
            (name.halign, name.wrap.max_rows) = (egui::Align::Center, 2);
            name.sections.iter_mut().for_each(|it| it.format.line_height = Some(11.0));
            let name = painter.layout_job(name);
            painter.galley(rect.center_bottom() - vec2(0.0, 13.5 + name.size().y / 2.0), name, ink);
        } else {
            let mut x = rect.center().x - width / 2.0;
            for part in parts {
                painter.galley(pos2(x, rect.center().y - part.size().y / 2.0), part.clone(), ink);
                x += span(&part);
            }
        }

        let is_reachable = ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()));
        // In a dialog, Enter and Esc go to the buttons even while a text field has the focus.
        let is_modal = ui.memory(|memory| memory.top_modal_layer() == Some(ui.layer_id()));
        let hears = has_keys(ui) || (is_modal && matches!(self.key, Some(keys::CONFIRM | keys::CANCEL)));
        let asked = response.clicked() || (hears && self.key.is_some_and(|key| key.pressed(ui.ctx())));
        if is_reachable
            && self.disabled.is_none()
            && ui.is_visible()
            && ui.clip_rect().contains(rect.center())
        {
            landmarks::note(ui.ctx(), self.name, rect.center());
        }
        self.key.into_iter().for_each(|key| ListedKeys::add(ui.ctx(), key, self.name));
        let unseen_key = self.key.filter(|_| !self.marked);
        if has_more || self.disabled.is_some() || unseen_key.is_some() {
            response.clone().on_hover_ui(|ui| {
                explain(ui);
                unseen_key.iter().for_each(|key| {
                    _ = ui.label(styled(key.bound(ui.ctx()).to_string(), theme::bold(12.0), theme::BRASS))
                });
                self.disabled.iter().for_each(|why| _ = ui.colored_label(theme::BAD, why));
            });
        }
        Shown { response, used: asked && self.disabled.is_none(), refused: asked && self.disabled.is_some() }
    }
}
