//! The character sheet. Of a monster, the party sees only what it could tell by looking.

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{Align2, Context, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};

use super::{Dialog, body, inventory, log, party, repertoire, strip};
use crate::app::board::token;
use crate::app::session::Session;
use crate::app::widgets::{self, Button, aside};
use crate::app::{keys, theme};
use crate::content::words::capitalised;
use crate::content::{Ability, Side};
use crate::engine::combat::injuries;
use crate::engine::hooks::Knowledge;
use crate::engine::magic::powers::brings;
use crate::engine::plans::D20Test;
use crate::engine::query::{budget, languages, powers};
use crate::engine::rest::resting;
use crate::engine::state::{Creature, Id, Until, WorldExt, clock};
use crate::engine::text::log_lines;
use crate::engine::view::viewer;

/// A page of the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    Figures,
    Wounds,
    Gear,
}

pub fn show(ctx: &Context, session: &mut Session, id: Id, leaf: &mut Leaf) -> Option<Dialog> {
    let Some(who) = session.game().world().creatures().find(|it| it.id == id) else {
        return Some(Dialog::None);
    };
    let (depth, mut command) = (viewer::knowledge(who, session.viewer()), None);
    let is_open_book = depth == Knowledge::Everything;
    let next = widgets::dialog(ctx, who.name(), if is_open_book { 900.0 } else { 620.0 }, |ui| {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(72.0, 66.0), Sense::hover());
            token::disc(ui.painter(), rect.center(), 29.0, who.side(), &who.sheet.face());
            if is_open_book {
                figures(ui, who)
            } else {
                let known = format!(" {:?}, armour class {}", who.sheet.kind, who.armour_class());
                ui.label(format!(
                    "{:?}{}",
                    who.sheet.size,
                    if depth >= Knowledge::Armour { &known } else { "" }
                ));
            }
        });
        let room = ctx.content_rect().height() - 290.0;
        let scroll = ScrollArea::vertical().id_salt(*leaf as u8).max_height(room);
        if is_open_book {
            tabs(ui, who, leaf);
        }
        match leaf {
            _ if !is_open_book => _ = scroll.show(ui, |ui| glance(ui, who, depth)),
            Leaf::Figures => {
                _ = scroll.min_scrolled_height(room).auto_shrink(false).show(ui, |ui| stat_block(ui, who))
            }
            Leaf::Wounds => {
                _ = scroll.min_scrolled_height(room).auto_shrink(false).show(ui, |ui| body::wounds(ui, who))
            }
            Leaf::Gear => {
                command = inventory::show(
                    ui,
                    who,
                    session.awaits_order() && (session.is_ours(who) || who.is_hero()),
                    room,
                )
            }
        }
        ui.add_space(6.0);
        let row = ui.horizontal(|ui| {
            let heroes = who.world.creatures().filter(|it| it.side() == Side::Party).map(|it| it.id);
            let close = Button::new("", "Close").key(keys::CANCEL).size(140.0, 32.0).used(ui)
                || keys::SHEET.pressed(ctx);
            let next =
                who.is_hero() && Button::new("", "Next hero").key(keys::NEXT_HERO).size(140.0, 32.0).used(ui);
            if *leaf == Leaf::Gear {
                log::latest(ui, session);
            }
            heroes
                .min_by_key(|&it| (it <= id, it))
                .filter(|_| next)
                .map(|it| Dialog::Sheet(it, *leaf))
                .or(close.then_some(Dialog::None))
        });
        row.inner
    });
    command.into_iter().for_each(|it| _ = session.decree(it));
    next
}

fn tabs(ui: &mut Ui, who: Creature, leaf: &mut Leaf) {
    let wounds = match injuries::of(who).count() {
        0 => "Wounds".into(),
        count => format!("Wounds ({count})"),
    };
    ui.horizontal(|ui| {
        for (place, (page, name)) in
            [(Leaf::Figures, "Figures"), (Leaf::Wounds, &wounds), (Leaf::Gear, "Gear")]
                .into_iter()
                .enumerate()
        {
            if Button::new("", name)
                .key(keys::Shortcut::numbered(place))
                .size(120.0, 26.0)
                .lit(page == *leaf)
                .used(ui)
            {
                *leaf = page;
            }
        }
        let level = if who.is_character() {
            format!("level {}", who.sheet.level)
        } else {
            format!("challenge {}", who.sheet.challenge())
        };
        ui.label(aside(format!("  {}, {level}", who.sheet.about)));
    });
}

/// What the party can tell of a monster.
fn glance(ui: &mut Ui, who: Creature, depth: Knowledge) {
    conditions(ui, who);
    if depth >= Knowledge::Defences {
        defences(ui, who);
    }
    if injuries::of(who).next().is_some() {
        body::wounds(ui, who);
    }
}

fn stat_block(ui: &mut Ui, who: Creature) {
    ui.columns_const(|[left, right]| {
        left.vertical(|ui| {
            conditions(ui, who);
            defences(ui, who);
            training(ui, who);
        });
        right.vertical(|ui| {
            pools(ui, who);
            powers(ui, who);
            past(ui, who);
        });
    });
}

/// A creature's exhaustion, and what that does.
pub fn exhaustion_in_words(who: Creature) -> String {
    let (level, content) = (who.exhaustion(), who.game_state.content());
    let steps = (1..=level)
        .filter_map(|it| content.conditions.get(&format!("exhaustion-{it}").into()))
        .map(|it| format!(" {}", it.text));
    let effects = match who.game_state.conventions().fatal_exhaustion {
        Some(_) => format!(" -{level} on every d20."),
        None => steps.collect(),
    };
    format!(
        "Level {level}; {} kills.{effects} A long rest lifts one, unless an injury gives it.",
        who.fatal_exhaustion()
    )
}

/// A test's bonus, and what it is made of.
fn explained(test: &D20Test) -> String {
    let parts = test.modifiers.iter().map(|it| format!("{:+} {}", it.value, it.reason));
    let dice = test.bonus_dice.iter().map(|(dice, why)| format!("+{dice} {why}"));
    let edges = test.advantage.iter().map(|why| format!("advantage: {why}"));
    let edges = edges.chain(test.disadvantage.iter().map(|why| format!("disadvantage: {why}")));
    [format!("{}: d20{:+}", test.label, test.bonus())]
        .into_iter()
        .chain(parts)
        .chain(dice)
        .chain(edges)
        .collect::<Vec<_>>()
        .join("\n")
}

fn figures(ui: &mut Ui, who: Creature) {
    let mut figure = |name: &str, number: String, under: String, why: String| {
        let (rect, response) = ui.allocate_exact_size(vec2(76.0, 66.0), Sense::hover());
        let painter = ui.painter();
        painter.rect(rect, 6, theme::LEATHER, Stroke::new(1.0, theme::EDGE), StrokeKind::Inside);
        painter.text(
            rect.center_top() + vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            name,
            theme::bold(12.0),
            theme::BRASS,
        );
        painter.text(rect.center(), Align2::CENTER_CENTER, number, theme::display(22.0), theme::CREAM);
        painter.text(
            rect.center_bottom() - vec2(0.0, 3.0),
            Align2::CENTER_BOTTOM,
            under,
            theme::text(12.0),
            theme::FADED,
        );
        response.on_hover_text(why);
    };
    let dice = format!(
        "{} of {} hit dice (d{}) left for short rests.",
        resting::hit_dice_left(who),
        who.sheet.level,
        who.sheet.hit_die
    );
    let temporary = Some(who.health().temporary).filter(|&it| it > 0).map(|it| format!(", +{it}"));
    figure(
        "Hit points",
        who.hp().to_string(),
        format!("of {}{}", who.max_hp(), temporary.unwrap_or_default()),
        dice,
    );
    let bonuses: String = who.armour_bonuses().map(|(why, bonus)| format!("\n{bonus:+} {why}")).collect();
    figure(
        "Armour",
        who.armour_class().to_string(),
        "class".into(),
        format!("{} from armour and Dexterity{bonuses}", who.sheet.ac),
    );
    let flying = if who.wings().0 > 0 { format!("fly {}", who.flying_speed()) } else { "feet".into() };
    figure(
        "Speed",
        who.walking_speed().0.to_string(),
        flying,
        format!("{} unhindered. {}", who.sheet.speed, party::movement_in_words(who)),
    );
    let dark =
        if who.sheet.darkvision.0 > 0 { format!("dark {}", who.sheet.darkvision) } else { String::new() };
    figure(
        "Perception",
        who.passive_perception().to_string(),
        dark,
        "Passive Perception: 10 + the Perception bonus.".into(),
    );
    for ability in Ability::ALL {
        let (save, modifier) = (D20Test::save(who, ability), who.modifier(ability));
        let why =
            format!("{} {} gives {modifier:+}.\n{}", ability.name(), who.score(ability), explained(&save));
        figure(
            &format!("{ability:?} {}", who.score(ability)),
            format!("{modifier:+}"),
            format!("save {:+}", save.bonus()),
            why,
        );
    }
}

pub fn entry(ui: &mut Ui, name: &str, text: &str) {
    let mut job = LayoutJob::default();
    job.append(name, 0.0, TextFormat::simple(theme::bold(13.5), theme::CREAM));
    job.append(text, 6.0, TextFormat::simple(theme::text(13.5), theme::FADED));
    ui.label(job);
}

fn conditions(ui: &mut Ui, who: Creature) {
    let (list, exhaustion) = (who.active_conditions(), who.exhaustion());
    if !list.is_empty() || exhaustion > 0 {
        widgets::heading(ui, "Conditions");
    }
    for (active, def) in
        list.iter().filter_map(|it| Some((it, who.game_state.content().conditions.get(&it.id)?)))
    {
        let left = match active.until {
            Until::Time(end) => format!(" {} left.", clock::span(end.since(who.game_state.progress().clock))),
            _ => String::new(),
        };
        let text = active.injury.as_deref().map_or(def.text.clone(), injuries::cost_in_words);
        entry(ui, &injuries::name(who.game_state.content(), active), &format!("{text}{left}"));
    }
    if exhaustion > 0 {
        entry(ui, "Exhaustion", &exhaustion_in_words(who));
    }
}

fn defences(ui: &mut Ui, who: Creature) {
    let lines = log_lines::defences(who);
    if !lines.is_empty() {
        widgets::heading(ui, "Defences");
        ui.label(aside(lines.join(". ") + ".").color(theme::CREAM));
    }
}

fn pools(ui: &mut Ui, who: Creature) {
    let pools = budget::pools(who);
    if !pools.is_empty() {
        widgets::heading(ui, "To spend");
    }
    pools.iter().for_each(|pool| entry(ui, &format!("{} {}", pool.name, strip::amount(pool)), &pool.text));
}

fn training(ui: &mut Ui, who: Creature) {
    widgets::heading(
        ui,
        &if who.sheet.multiattack > 1 {
            format!("Attacks: {} in an action", who.sheet.multiattack)
        } else {
            "Attacks".into()
        },
    );
    who.sheet
        .attacks
        .iter()
        .for_each(|it| entry(ui, &capitalised(&it.name), &repertoire::attack_in_words(it)));
    if !who.sheet.skills.is_empty() {
        widgets::heading(ui, "Skills");
    }
    let mut skills = who.sheet.skills.clone();
    skills.dedup();
    ui.horizontal_wrapped(|ui| {
        for (skill, test) in skills.into_iter().map(|it| (it, D20Test::skill(who, it))) {
            let label = bevy_egui::egui::Label::new(
                aside(format!("{skill} {:+}  ", test.bonus())).color(theme::CREAM),
            );
            ui.add(label.extend()).on_hover_text(explained(&test));
        }
    });
    if !who.sheet.traits.is_empty() {
        widgets::heading(ui, "Traits");
    }
    for it in &who.sheet.traits {
        entry(
            ui,
            &it.name,
            &format!(
                "{}{}",
                it.text,
                if it.effects.is_empty() { " (The game does not play this.)" } else { "" }
            ),
        );
    }
}

fn past(ui: &mut Ui, who: Creature) {
    if who.is_character() {
        widgets::heading(ui, "Background");
        let (tongues, past) = (languages::of(who), who.sheet.background.as_ref());
        let listed = past.and_then(|it| who.game_state.content().backgrounds.get(it.id.as_ref()?));
        listed.into_iter().for_each(|it| entry(ui, &it.name, &it.text));
        past.and_then(|it| it.custom.as_ref())
            .filter(|_| listed.is_none())
            .into_iter()
            .for_each(|it| entry(ui, &it.name, "Of the player's own making."));
        entry(
            ui,
            if tongues.reads { "Speaks and reads" } else { "Speaks, and cannot read" },
            &tongues.in_words(),
        );
        who.sheet.characteristics.iter().for_each(|it| entry(ui, it.deed.text(), &format!("“{}”", it.text)));
    }
}

fn powers(ui: &mut Ui, who: Creature) {
    if !who.sheet.powers.is_empty() {
        widgets::heading(ui, "Spells and features");
    }
    if !who.sheet.slots.is_empty() {
        entry(ui, "Spells", &format!("{:+} to hit, save DC {}.", who.sheet.spell_bonus(), who.spell_dc()));
    }
    for power in powers::known(who).filter(|it| it.item.is_none()) {
        let text = brings::text(who, power.def, power.item.map(|_| 0));
        entry(ui, &power.def.name, &format!("{}. {text}", repertoire::price_in_words(power.def)));
    }
}
