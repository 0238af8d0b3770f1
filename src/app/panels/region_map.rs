//! The map of a campaign's region, on parchment.

use std::sync::Arc;

use bevy_egui::egui::{
    Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};
use egui_phosphor::fill as icon;

use crate::app::board::disc;
use crate::app::ui::{theme, widgets};
use crate::client::{CampaignView, SiteKind, SiteView};
use crate::content::{Land, Side, SiteId};
use crate::engine::state::clock;

const PAPER: Color32 = Color32::from_rgb(206, 182, 134);

const SEPIA: Color32 = Color32::from_rgb(62, 42, 24);

const ROAD: Color32 = Color32::from_rgb(150, 44, 26);

/// The distance between two terrain symbols, in points.
const SPACING: f32 = 34.0;

/// The radius of a site's marker, in points.
const SITE: f32 = 19.0;

/// Returns the screen position of a point of the region.
pub fn position(rect: Rect, (x, y): (u8, u8)) -> Pos2 {
    rect.shrink2(vec2(40.0, 14.0)).lerp_inside(vec2(f32::from(x), f32::from(y)) / 100.0)
}

/// Returns a line with the party's gold and rations, and how long the rations will last.
pub fn purse(CampaignView { gold, rations, days_of_food, .. }: &CampaignView) -> String {
    format!("{} {gold}   {} {rations} rations, for {}", icon::COINS, icon::BREAD, clock::days(*days_of_food))
}

fn sign(land: Land) -> (&'static str, Color32) {
    let (sign, [red, green, blue]) = match land {
        Land::Aquatic | Land::Coast => (icon::WAVES, [52, 96, 130]),
        Land::Arctic => (icon::SNOWFLAKE, [246, 250, 255]),
        Land::Desert => (icon::CACTUS, [150, 110, 40]),
        Land::Forest => (icon::TREE_EVERGREEN, [44, 84, 42]),
        Land::Grassland => (icon::GRAINS, [128, 124, 48]),
        Land::Hill => (icon::TREE, [104, 104, 50]),
        Land::Mountain | Land::Underdark => (icon::MOUNTAINS, [84, 70, 62]),
        Land::Swamp => (icon::PLANT, [52, 96, 84]),
    };
    (sign, Color32::from_rgb(red, green, blue))
}

/// Covers the map with symbols for the terrain of the nearest leg of a route, avoiding the `clear` areas.
fn scenery(painter: &Painter, rect: Rect, campaign: &CampaignView, clear: &[Rect]) {
    let legs: Vec<_> = campaign.terrain.iter().map(|&(at, land)| (position(rect, at), land)).collect();
    let [columns, rows] = [rect.width(), rect.height()].map(|it| (it / SPACING) as u32);
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let noise = (column * 7919 + row * 104_729 + 13)
            .wrapping_mul(2_654_435_761)
            .rotate_left(13)
            .wrapping_mul(2_246_822_519);
        let [across, down, size, gap] = noise.to_le_bytes().map(|it| f32::from(it) / 255.0);
        let at = rect.min + SPACING * vec2(column as f32 + 0.3 + 0.8 * across, row as f32 + 0.3 + 0.8 * down);
        let Some(&(_, land)) = legs.iter().min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at)))
        else {
            return;
        };
        let (sign, colour) = sign(land);
        if rect.shrink(20.0).contains(at) {
            painter.circle_filled(at, 19.0, colour.gamma_multiply(0.05));
            if gap > 0.25 && clear.iter().all(|it| it.distance_to_pos(at) > 10.0) {
                painter.text(
                    at,
                    Align2::CENTER_CENTER,
                    sign,
                    theme::text((14.0 + 4.0 * (3.0 * size).round()).round()),
                    colour.gamma_multiply(0.55),
                );
            }
        }
    }
}

/// A text label on the map, drawn on a slip of paper.
struct Label {
    galley: Arc<Galley>,
    at: Pos2,
}

impl Label {
    fn new(painter: &Painter, at: Pos2, text: &str, font: FontId) -> Label {
        Label { galley: painter.layout_no_wrap(text.into(), font, SEPIA), at }
    }

    fn slip(&self) -> Rect {
        Rect::from_center_size(self.at, self.galley.size() + vec2(10.0, 2.0))
    }

    /// Slides the label along a road, from the middle, until it overlaps nothing that is `taken`. The label
    /// stays where it is if there is no such place.
    fn clear_of(mut self, taken: &[Rect], [from, to]: [Pos2; 2]) -> Label {
        let is_clear = |&at: &Pos2| {
            let slip = self.slip().translate(at - self.at).expand(2.0);
            !taken.iter().any(|it| it.intersects(slip))
        };
        let places = (0..8_u8).flat_map(|step| [-0.04, 0.04].map(|way| 0.5 + way * f32::from(step)));
        self.at = places.map(|share| from.lerp(to, share)).find(is_clear).unwrap_or(self.at);
        self
    }

    fn paint(self, painter: &Painter) {
        painter.rect(self.slip(), 4, PAPER, Stroke::new(1.0, SEPIA.gamma_multiply(0.4)), StrokeKind::Inside);
        painter.galley(self.at - self.galley.size() / 2.0, self.galley, SEPIA);
    }
}

/// Paints the region map, highlighting the route through the sites in `way`.
pub fn paint(painter: &Painter, rect: Rect, campaign: &CampaignView, way: &[SiteId]) {
    let (sites, at) = (&campaign.sites, |site: &SiteView| position(rect, site.at));
    painter.add(theme::panel().inner_margin(0).fill(PAPER).paint(rect));
    for inset in 0..12_u8 {
        let stain = Stroke::new(2.0, SEPIA.gamma_multiply(0.035 * f32::from(12 - inset)));
        painter.rect_stroke(rect.shrink(2.0 * f32::from(inset)), 7, stain, StrokeKind::Inside);
    }
    let routes = campaign.routes.iter().map(|route| (route.ends.map(|it| &sites[it]), route.days));
    let trodden = routes.clone().flat_map(|([from, to], _)| {
        (0..=12_u8).map(move |step| at(from).lerp(at(to), f32::from(step) / 12.0))
    });
    let title = painter.layout_no_wrap(campaign.name.clone(), theme::display(24.0), SEPIA);
    let heading = Rect::from_min_size(rect.left_top() + vec2(24.0, 18.0), title.size());
    let name = |site: &SiteView| {
        let name = widgets::shortened(&site.name, 36);
        Label::new(painter, at(site) + vec2(0.0, 32.0), &name, theme::display(14.0))
    };
    let around = |point| Rect::from_center_size(point, Vec2::splat(2.0 * SITE));
    let party = &campaign.party;
    let camp =
        Rect::from_center_size(at(&campaign.here) - vec2(0.0, 30.0), vec2(20.0 * party.len() as f32, 24.0));
    let mut purse = Label::new(painter, rect.right_top(), &purse(campaign), theme::bold(15.0));
    purse.at += vec2(-purse.slip().width() / 2.0 - 24.0, 32.0);
    let mut taken = vec![heading, camp, purse.slip()];
    taken.extend(sites.iter().flat_map(|site| [around(at(site)), name(site).slip()]));
    scenery(
        painter,
        rect,
        campaign,
        &trodden.map(|it| around(it).shrink(4.0)).chain(taken.clone()).collect::<Vec<_>>(),
    );

    for (ends, days) in routes {
        let is_taken = way.windows(2).any(|pair| ends.iter().all(|it| pair.contains(&it.id)));
        let (ends, stroke) =
            (ends.map(at), if is_taken { Stroke::new(4.0, ROAD) } else { Stroke::new(2.0, SEPIA) });
        painter.extend(Shape::dashed_line(&ends, stroke, 9.0, 6.0));
        Label::new(painter, ends[0].lerp(ends[1], 0.5), &clock::days(days), theme::text(12.0))
            .clear_of(&taken, ends)
            .paint(painter);
    }
    for site in sites {
        let (sign, ink) = match site.kind {
            SiteKind::Town => (icon::HOUSE_LINE, theme::CREAM),
            SiteKind::WonDungeon => (icon::CHECK_FAT, theme::GOOD),
            SiteKind::Dungeon => (icon::SKULL, theme::BAD),
        };
        painter.circle(
            at(site),
            SITE,
            theme::INK,
            if way.last() == Some(&site.id) {
                Stroke::new(4.0, ROAD)
            } else {
                Stroke::new(2.0, theme::BRASS)
            },
        );
        painter.text(at(site), Align2::CENTER_CENTER, sign, theme::text(21.0), ink);
        name(site).paint(painter);
    }
    for (place, face) in party.iter().enumerate().rev() {
        let offset = vec2(20.0 * (place as f32 - (party.len() as f32 - 1.0) / 2.0), 0.0);
        disc::disc(painter, camp.center() + offset, 12.0, Side::Party, face);
    }
    painter.galley(heading.min, title, SEPIA);
    purse.paint(painter);
}
