//! The sandbox's panels: the brushes, the next die, and saving.

use bevy_egui::egui::{Label, Ui};
use egui_phosphor::fill as icon;

use super::Brush;
use crate::app::lab::PageContext;
use crate::app::panels::bestiary;
use crate::app::state::files;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, keys, layout, theme, widgets};
use crate::client::DmClient;
use crate::content::{Placed, Side, Tag};
use crate::engine::dice::RollPurpose;
use crate::engine::ruleset::Ruleset;
use crate::grid::Feet;
use crate::lab::{Edit, LoadedScenario};

const BRUSHES: [(Brush, &str, &str); 12] = [
    (
        Brush::Play,
        "Play",
        "Move, attack, cast or act with the creature whose turn it is. Each deed becomes a step.",
    ),
    (
        Brush::Arrange,
        "Arrange",
        "Drag a creature, or click it to change its side, wounds, stat block and gear.",
    ),
    (Brush::Add, "Add", "Pick a creature, and click to place it."),
    (Brush::Erase, "Remove", "Click a creature to take it away."),
    (Brush::Ground('.'), "Floor", "Click or drag to paint."),
    (Brush::Ground('#'), "Wall", "Click or drag to paint."),
    (Brush::Ground('O'), "Pit", "10 ft deep. Click or drag to paint."),
    (Brush::Ledge, "Ledge", "A raised floor. Click or drag to paint, and Floor takes it away."),
    (Brush::Ground('~'), "Rubble", "Difficult terrain. Click or drag to paint."),
    (Brush::Ground('='), "Water", "Difficult terrain. Click or drag to paint."),
    (Brush::Ground('W'), "Deep water", "It has to be swum. Click or drag to paint."),
    (Brush::Ground('+'), "Door", "A shut door. Click to paint."),
];

const SIDES: [(Side, &str); 2] = [(Side::Party, "Party"), (Side::Foes, "Foes")];

pub struct Palette {
    search: String,
    /// The side of the next monster. A hero always starts in the party.
    side: Side,
    /// The height of the ledges that are painted.
    pub ledge: Feet,
    purpose: usize,
    face: u32,
    name: String,
    /// The status message that says where the scenario was last saved.
    status: String,
}

impl Default for Palette {
    fn default() -> Palette {
        Palette {
            search: String::new(),
            side: Side::Foes,
            purpose: RollPurpose::Attack as usize,
            face: 20,
            ledge: Feet(10),
            name: String::new(),
            status: String::new(),
        }
    }
}

/// Draws the form for a placed creature, and returns the creature if the user changed it.
fn creature(ui: &mut Ui, before: &Placed, is_hero: bool) -> Option<Placed> {
    let mut placed = before.clone();
    widgets::heading(ui, &widgets::shortened(&placed.id, 20));
    placed.side = fields::choice(ui, &placed.side, &SIDES).unwrap_or(placed.side);
    let mut level = placed.level.unwrap_or(crate::content::DEFAULT_HERO_LEVEL);
    let mut is_changed = placed.side != before.side;
    is_changed |= fields::captioned(ui, "Hit points lost", 130.0, |ui| {
        fields::number(ui, "Hit points lost", &mut placed.wounds, 0..=999)
    })
    .changed();
    is_changed |= fields::captioned(ui, "Feet up", 130.0, |ui| {
        fields::number(ui, "Feet up", &mut placed.altitude.0, 0..=500)
    })
    .changed();
    if is_hero
        && fields::captioned(ui, "Level", 130.0, |ui| fields::number(ui, "Level", &mut level, 1..=20))
            .changed()
    {
        (placed.level, is_changed) = (Some(level), true);
    }
    is_changed.then_some(placed)
}

impl Palette {
    /// Clears the name, so that the next scenario is not saved over the last.
    pub(super) fn forget_name(&mut self) {
        self.name.clear();
        self.status.clear();
    }

    pub(super) fn brushes(
        &mut self,
        ui: &mut Ui,
        brush: &mut Brush,
        held: Option<usize>,
        loaded: &LoadedScenario,
    ) -> Option<Edit> {
        ui.spacing_mut().item_spacing = [3.0, 4.0].into();
        let width = ((ui.available_width() - 6.0) / 3.0).floor();
        for row in BRUSHES.chunks(3) {
            ui.horizontal(|ui| {
                for (it, name, text) in row {
                    if Button::new("", name)
                        .size(width, 25.0)
                        .lit(brush == it || (*it == Brush::Add && matches!(brush, Brush::Creature(..))))
                        .with_tooltip(ui, |ui| _ = ui.label(*text))
                        .used
                    {
                        *brush = it.clone();
                    }
                }
            });
        }
        if *brush == Brush::Play {
            return None;
        } else if *brush == Brush::Ledge {
            let (words, can_change) = (self.ledge.to_string(), [self.ledge > Feet(5), self.ledge < Feet(60)]);
            self.ledge += Feet::SQUARE
                * fields::captioned(ui, "Height", 60.0, |ui| {
                    i32::from(fields::stepper(ui, "Height", &words, can_change))
                });
        }
        let map = &loaded.scenario.map;
        let before = (map.iter().map(|row| row.chars().count()).max().unwrap_or(0), map.len());
        let (mut width, mut height) = before;
        fields::captioned(ui, "Squares", 60.0, |ui| {
            fields::number(ui, "Width", &mut width, 3..=60);
            ui.label(aside("by"));
            fields::number(ui, "Height", &mut height, 3..=60);
        });
        let resized = ((width, height) != before).then_some(Edit::Resize { width, height });

        if let Some((place, placed)) = held
            .filter(|_| *brush == Brush::Arrange)
            .and_then(|it| Some((it, loaded.scenario.creatures.get(it)?)))
        {
            let is_hero = placed.base.as_ref().is_some_and(|id| loaded.content.heroes.contains_key(id));
            return creature(ui, placed, is_hero).map(|it| Edit::Change(place, it.into())).or(resized);
        }
        widgets::heading(ui, "Creatures");
        fields::text(ui, "Search the creatures", &mut self.search, ui.available_width() - 10.0);
        if let Some(side) = fields::choice(ui, &self.side, &SIDES) {
            self.side = side;
            if let Brush::Creature(_, own) = brush {
                *own = side;
            }
        }
        let mut found: Vec<_> =
            loaded.content.creatures.values().filter(|def| bestiary::is_found(def, &self.search)).collect();
        found.sort_by_key(|def| (def.class.is_none(), bestiary::rank(def, &self.search)));
        layout::scrolling(ui, "creatures", |ui| {
            for def in found {
                let side = if def.class.is_some() { Side::Party } else { self.side };
                if bestiary::entry(
                    ui,
                    def,
                    side,
                    matches!(brush, Brush::Creature(own, _) if own.id == def.id),
                )
                .clicked()
                {
                    *brush = Brush::Creature(def.clone(), side);
                }
            }
        });
        resized
    }

    pub(super) fn dice(&mut self, ui: &mut Ui, dm: DmClient) -> Option<Edit> {
        ui.spacing_mut().item_spacing = [3.0, 4.0].into();
        widgets::heading(ui, "The next die");
        ui.horizontal_wrapped(|ui| {
            for (place, (name, _)) in RollPurpose::NAMED.iter().enumerate() {
                self.purpose = if Button::new("", name).size(56.0, 24.0).lit(place == self.purpose).used(ui) {
                    place
                } else {
                    self.purpose
                };
            }
        });
        let forces = fields::captioned(ui, "comes up as", 80.0, |ui| {
            fields::number(ui, "Face", &mut self.face, 1..=100);
            Button::new(icon::DICE_FIVE, "Force it")
                .key(keys::FOLLOW)
                .size(ui.available_width(), 26.0)
                .used(ui)
        });
        let waiting = dm.forced_dice().into_iter().map(|(name, faces)| format!("{name} {faces:?}"));
        let waiting = Some(waiting.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty());
        ui.add(
            Label::new(aside(waiting.map_or("None is waiting.".into(), |it| format!("Waiting: {it}"))))
                .truncate(),
        );
        forces.then(|| Edit::Force(Tag::of(RollPurpose::NAMED[self.purpose].0), self.face))
    }

    pub(super) fn saving(
        &mut self,
        ui: &mut Ui,
        loaded: &LoadedScenario,
        rules: &Ruleset,
        frame: &mut PageContext,
    ) {
        let path = files::path_for("scenarios", &self.name, "ron");
        ui.horizontal(|ui| {
            fields::text(ui, "Its name", &mut self.name, ui.available_width() - 100.0);
            let button = Button::new(icon::FLOPPY_DISK, if path.exists() { "Replace" } else { "Save" })
                .key(keys::SAVE)
                .unmarked();
            if button
                .size(86.0, 26.0)
                .disabled(self.name.trim().is_empty().then_some("It needs a name."))
                .used(ui)
            {
                self.status = frame.opener.file_errors.write(&path, loaded.to_file(rules));
            }
        });
        ui.label(aside(&self.status).size(12.0).color(theme::GOOD));
    }
}
