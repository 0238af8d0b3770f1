//! The form for one hero's quick stat block: the numbers that the game needs, as a character sheet gives
//! them.

use bevy_egui::egui::{ComboBox, Ui, vec2};
use egui_phosphor::fill as icon;

use crate::app::board::disc;
use crate::app::panels::file_picker::{FileKind, FilePicker};
use crate::app::panels::pick::pick;
use crate::app::ui::fields::ROW;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{art, fields, focus, widgets};
use crate::client::LONGEST_NAME;
use crate::content::{
    Ability, AttackDef, Content, CreatureDef, DamageKind, Dice, ItemId, Level, Side, Skill, Tag,
};
use crate::grid::{Feet, Size};
use crate::lab::DraftKind;

const CAPTION: f32 = 78.0;

const MOST_ATTACKS: usize = 6;

/// The most dice of one size in typed damage. More means that two entries ran together, such as `1d8+2` and
/// `1d8+4`.
const MOST_DICE: usize = 10;

/// A stat block, with each attack's damage as it is being typed.
#[derive(Clone, PartialEq)]
pub struct StatBlockForm {
    pub def: CreatureDef,
    damage: Vec<String>,
}

impl StatBlockForm {
    pub fn new(def: CreatureDef) -> StatBlockForm {
        StatBlockForm { damage: def.attacks.iter().map(|attack| attack.damage.to_string()).collect(), def }
    }

    /// Creates a new hero's stat block, with an emblem that none of the `others` uses.
    pub fn blank(others: &[StatBlockForm]) -> StatBlockForm {
        let is_free = |it: &Tag| others.iter().all(|other| other.def.emblem.as_ref() != Some(it));
        let (emblem, gear) =
            (art::HERO_EMBLEMS.into_iter().map(Tag::of).find(is_free), vec![ItemId::of("torch"); 2]);
        let mut block = StatBlockForm::new(CreatureDef { hp: 10, emblem, gear, ..Default::default() });
        block.add_attack();
        block
    }

    fn add_attack(&mut self) {
        self.def.attacks.push(AttackDef {
            name: "sword".into(),
            to_hit: 4,
            kind: DamageKind::Slashing,
            ..Default::default()
        });
        self.damage.push("1d8+2".into());
    }

    /// Returns the finished stat block, or a message that says what is wrong with it.
    pub fn sheet(&self) -> Result<CreatureDef, String> {
        let mut def = CreatureDef {
            name: self.def.name.trim().chars().take(LONGEST_NAME).collect(),
            ..self.def.clone()
        };
        for (attack, typed) in def.attacks.iter_mut().zip(&self.damage) {
            let blame = |cause: String| format!("{}'s {}: {cause}.", def.name, attack.name);
            let dice = typed.parse::<Dice>().map_err(|error| blame(error.to_string()))?;
            let of_a_size =
                dice.each().map(|sides| dice.each().filter(|&it| it == sides).count()).max().unwrap_or(0);
            if of_a_size > MOST_DICE && dice != attack.damage {
                return Err(blame(format!(
                    "{dice} is {} dice. Type one roll, such as 1d8+4",
                    dice.each().count()
                )));
            }
            attack.damage = dice;
        }
        let tools = ItemId::of("thieves-tools");
        if def.skills.contains(&Skill::ThievesTools) && !def.gear.contains(&tools) {
            def.gear.push(tools);
        }
        Ok(def)
    }
}

/// Shows a toggle button that adds `item` to a list or removes it.
fn chip<T: PartialEq>(ui: &mut Ui, name: &str, list: &mut Vec<T>, item: T) {
    let has = list.contains(&item);
    if Button::new("", name).size(52.0, 22.0).lit(has).used(ui) {
        if has { list.retain(|it| *it != item) } else { list.push(item) }
    }
}

fn feet(ui: &mut Ui, name: &str, value: &mut Feet) {
    if fields::number(ui, name, &mut value.0, 0..=500).changed() {
        *value = value.floored();
    }
}

/// Shows the fields for a hero's name, token, basic statistics, ability scores and saves.
pub fn figures(ui: &mut Ui, block: &mut StatBlockForm, file_picker: &mut FilePicker, content: &Content) {
    let def = &mut block.def;
    ui.horizontal(|ui| {
        let (rect, response) = focus::pressable(ui, vec2(CAPTION, 86.0));
        disc::disc(ui.painter(), rect.center(), 36.0, Side::Party, &def.face());
        if def.portrait.is_none() && response.on_hover_text("Click for another emblem.").clicked() {
            let all = art::HERO_EMBLEMS.into_iter().map(Tag::of);
            def.emblem = all
                .skip_while(|it| Some(it) != def.emblem.as_ref())
                .nth(1)
                .or(Some(Tag::of(art::HERO_EMBLEMS[0])));
        }
        ui.vertical(|ui| {
            fields::text(ui, "Name", &mut def.name, 262.0);
            fields::text(ui, "Such as: Dwarf paladin", &mut def.about, 262.0);
            ui.horizontal(|ui| {
                let button = Button::new(icon::IMAGE, "Choose a token").size(0.0, ROW);
                button
                    .with_tooltip(ui, |ui| {
                        _ = ui.label("A PNG, JPEG or WebP file. You can also drop one on the window.")
                    })
                    .used
                    .then(|| file_picker.open(FileKind::Picture));
                if def.portrait.is_some() && Button::new(icon::TRASH, "None").size(0.0, ROW).used(ui) {
                    def.portrait = None;
                }
            });
        });
    });
    let also = |ui: &mut Ui, caption: &str| {
        _ = ui.add_sized([78.0, ROW], bevy_egui::egui::Label::new(aside(caption)))
    };
    fields::captioned(ui, "Level", CAPTION, |ui| {
        fields::number(ui, "Level", &mut def.level, 1..=20);
        also(ui, "Hit points");
        fields::number(ui, "Hit points", &mut def.hp, 1..=999);
    });
    fields::captioned(ui, "Class", CAPTION, |ui| {
        let shown = def.class.as_ref().and_then(|id| content.classes.get(id)).map_or("None", |it| &it.name);
        let classes = || {
            [(None, "None".into())]
                .into_iter()
                .chain(content.classes.values().map(|it| (Some(it.clone()), it.name.clone())))
                .collect()
        };
        if let Some(class) = pick(ui, "Class", shown, 130.0, classes) {
            def.class = class.as_ref().map(|it| it.id.clone());
            class
                .iter()
                .for_each(|it| (def.hit_die, def.casting) = (it.hit_die, it.casting.unwrap_or(def.casting)));
        }
        let rise = Button::new(icon::ARROW_FAT_LINES_UP, "Gain a level")
            .size(130.0, ROW)
            .disabled((def.level >= 20).then_some("There is no higher level."));
        if rise
            .with_tooltip(ui, |ui| {
                _ = ui.label(
                    "Adds hit points, proficiency and slots, and the class's features for the new level.",
                )
            })
            .used
        {
            *def = def.one_level_up(content);
        }
    });
    fields::captioned(ui, "Armour class", CAPTION, |ui| {
        fields::number(ui, "Armour class", &mut def.ac, 1..=40);
        also(ui, "Speed");
        feet(ui, "Speed", &mut def.speed);
    });
    fields::captioned(ui, "Darkvision", CAPTION, |ui| {
        feet(ui, "Darkvision", &mut def.darkvision);
        also(ui, "Flying speed");
        feet(ui, "Flying speed", &mut def.fly);
    });
    widgets::heading(ui, "Scores, and proficient saves");
    ui.horizontal(|ui| {
        for ability in Ability::ALL {
            ui.vertical(|ui| {
                ui.set_width(54.0);
                fields::number(ui, ability.name(), def.abilities.score_mut(ability), 1..=30);
                chip(ui, &format!("{ability:?}"), &mut def.saves, ability);
            });
        }
    });
    ui.add_space(6.0);
    let sizes = [(Size::Small, "Small"), (Size::Medium, "Medium"), (Size::Large, "Large")];
    def.size = fields::captioned(ui, "Size", CAPTION, |ui| fields::choice(ui, &def.size, &sizes))
        .unwrap_or(def.size);
    let dice = [(6, "d6"), (8, "d8"), (10, "d10"), (12, "d12")];
    def.hit_die = fields::captioned(ui, "Hit die", CAPTION, |ui| fields::choice(ui, &def.hit_die, &dice))
        .unwrap_or(def.hit_die);
    widgets::heading(ui, "Or start from a ready-made hero");
    let ours = Level::default().party;
    let ours: Vec<_> = ours.iter().map(|id| (content.creatures.get(id), id.as_ref())).collect();
    if let Some(Some(ready)) = fields::choice(ui, &None, &ours) {
        let (name, portrait) = (std::mem::take(&mut def.name), def.portrait.take());
        *block = StatBlockForm::new(CreatureDef { name, portrait, ..(**ready).clone() });
    }
}

/// Shows a hero's attacks, skills, spells and features. Returns the kind of thing that the user wants to make, if any.
pub fn attacks_and_skills(ui: &mut Ui, block: &mut StatBlockForm, content: &Content) -> Option<DraftKind> {
    let mut removed = None;
    for (index, (attack, damage)) in block.def.attacks.iter_mut().zip(&mut block.damage).enumerate() {
        ui.horizontal(|ui| {
            fields::text(ui, "Weapon", &mut attack.name, 140.0);
            ui.label(aside("to hit"));
            fields::number(ui, "To hit", &mut attack.to_hit, -10..=30);
            fields::text(ui, "Damage", damage, 90.0);
            removed = removed.or(Button::new(icon::TRASH, "").size(ROW, ROW).used(ui).then_some(index));
        });
        ui.horizontal(|ui| {
            ComboBox::from_id_salt(index)
                .width(148.0)
                .height(340.0)
                .selected_text(attack.kind.to_string())
                .show_ui(ui, |ui| {
                    DamageKind::ALL
                        .into_iter()
                        .for_each(|kind| _ = ui.selectable_value(&mut attack.kind, kind, kind.to_string()));
                });
            let mut range = attack.range.map_or(Feet::ZERO, |it| it.0);
            ui.label(aside("range"));
            feet(ui, "Range", &mut range);
            if range != attack.range.map_or(Feet::ZERO, |it| it.0) {
                attack.range =
                    (range > Feet::ZERO).then_some((range, range * if range < Feet(30) { 3 } else { 4 }));
            }
            ui.label(aside(attack.range.map_or("0 is melee".into(), |it| format!("long range {}", it.1))));
        });
        ui.add_space(4.0);
    }
    removed.into_iter().for_each(|index| _ = (block.def.attacks.remove(index), block.damage.remove(index)));
    ui.horizontal(|ui| {
        let is_full =
            (block.damage.len() >= MOST_ATTACKS).then_some("That is enough for a quick stat block.");
        Button::new(icon::SWORD, "Add an attack")
            .size(148.0, ROW)
            .disabled(is_full)
            .used(ui)
            .then(|| block.add_attack());
        ui.label(aside("Attacks per action"));
        fields::number(ui, "Attacks per action", &mut block.def.multiattack, 1..=6);
    });
    let def = &mut block.def;
    widgets::heading(ui, "Proficient skills");
    ui.horizontal_wrapped(|ui| {
        Skill::ALL.into_iter().for_each(|it| chip(ui, &it.to_string(), &mut def.skills, it))
    });
    widgets::heading(ui, "Spells and features");
    casting(ui, def);
    super::spells_and_features::show(ui, def, content)
}

fn casting(ui: &mut Ui, def: &mut CreatureDef) {
    let abilities = [(Ability::Int, "Intelligence"), (Ability::Wis, "Wisdom"), (Ability::Cha, "Charisma")];
    def.casting = fields::choice(ui, &def.casting, &abilities).unwrap_or(def.casting);
    fields::captioned(ui, "Slots, 1st up", CAPTION, |ui| {
        for level in 0..9 {
            let mut count = def.slots.get(level).copied().unwrap_or(0);
            if fields::number(ui, &format!("Slots of level {}", level + 1), &mut count, 0..=9).changed() {
                def.slots.resize(def.slots.len().max(level + 1), 0);
                def.slots[level] = count;
            }
        }
    });
}
