//! Making a hero, a step at a time, under the rules that the new game will have.

mod past;
mod steps;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::{ResMut, Resource, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align, Align2, Color32, Key, Label, Layout, Sense, Ui, Vec2, vec2};
use egui_phosphor::fill as icon;

use super::draft::content;
use super::{backdrop, column};
use crate::app::board::token;
use crate::app::files::{self, Opener};
use crate::app::keys::{self, Shortcut};
use crate::app::panels::sheet::entry;
use crate::app::panels::{cards, repertoire};
use crate::app::widgets::{self, Button, aside, styled};
use crate::app::{Screen, theme};
use crate::content::{Ability, Content, FileError, HeroDef, HeroFile, Side, Source};
use crate::engine::character::levels;
use crate::engine::game::Game;
use crate::engine::query::{items, languages};
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Creature, WorldExt};

/// What a step needs: the hero as the rules leave it, and the file that is being changed.
type Step = fn(&mut Ui, Creature, &mut HeroFile);

const STEPS: [(&str, Step); 9] = [
    ("Ancestry", steps::ancestry),
    ("Class", steps::class),
    ("Abilities", steps::abilities),
    ("Background", past::background),
    ("Languages", past::languages),
    ("Skills and spells", steps::levels),
    ("Characteristics", past::characteristics),
    ("Gear", steps::gear),
    ("Name", steps::name),
];

/// The hero who is being made. It is kept when the screen is left.
#[derive(Resource, Default)]
pub struct Maker {
    hero: HeroFile,
    /// The file that it was read from or saved as.
    file: Option<PathBuf>,
    step: usize,
    content: Arc<Content>,
    rules: Arc<Ruleset>,
    /// The hero alone in a game, as it was last worked out.
    room: Option<Game>,
}

impl Maker {
    fn start_anew(&mut self) {
        let (ancestry, class) =
            (crate::content::AncestryId::of("human"), crate::content::ClassId::of("fighter"));
        self.hero = HeroFile::new(HeroDef { ancestry, class, ..HeroDef::default() }, 1);
        steps::suit_class(&mut self.hero.build, &self.content);
        (self.file, self.step) = (None, 0);
    }

    fn open(&mut self, path: &Path) -> Result<(), FileError> {
        self.hero = HeroFile::read(&Source::read(path)?, &self.content)?;
        (self.file, self.step) = (Some(path.into()), 5);
        Ok(())
    }

    /// Replaces the choices that no longer hold, and works the hero out again.
    fn refit(&mut self) {
        let HeroFile { build, level, .. } = &mut self.hero;
        for level in 1..=*level {
            let before = build.on_reaching(level, &self.content).map(|it| it.skills).unwrap_or_default();
            let due = self.room.as_ref().map_or_else(
                || build.due(level, &self.content, &[]),
                |it| levels::due(it.world(), build, level),
            );
            let own = build.chosen_at(level).cloned();
            if !own.as_ref().zip(due.ok()).is_some_and(|(own, due)| due.allows(&own.choices(), &before)) {
                build.levels.retain(|it| it.level != level);
                let Ok(mut advance) = build.suggested(level, &self.content) else { break };
                own.into_iter().for_each(|own| advance.gear = own.gear);
                build.choose(advance);
            }
        }
        build.id = format!("hero {}", build.name).into();
        let sheet = build.at_level(*level, &self.content).ok();
        self.room = sheet
            .and_then(|it| Game::with_one_hero(it, self.content.clone(), self.rules.clone()).ok())
            .or(self.room.take());
    }
}

/// Takes in the rules and the packs that are chosen now.
pub fn refresh(mut maker: ResMut<Maker>, mut opener: Opener) {
    maker.content = opener.trouble.unless(content(&opener.launch)).unwrap_or(opener.launch.content.clone());
    (maker.rules, maker.room) = (opener.draft.start.rules.clone().into(), None);
    if maker.hero.build.at_level(maker.hero.level, &maker.content).is_err() {
        maker.start_anew();
    }
    maker.refit();
}

fn summary(ui: &mut Ui, who: Creature, name: &str) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(52.0, 52.0), Sense::hover());
        token::disc(ui.painter(), rect.center(), 23.0, Side::Party, &who.sheet.face());
        ui.vertical(|ui| {
            ui.label(styled(
                if name.trim().is_empty() { "Nameless" } else { name },
                theme::bold(16.0),
                theme::CREAM,
            ));
            ui.label(aside(format!("{}, level {}", who.sheet.about, who.sheet.level)));
        });
    });
    ui.label(format!(
        "{} {}    {} {}    {} {}",
        icon::HEART,
        who.max_hp(),
        icon::SHIELD,
        who.armour_class(),
        icon::FOOTPRINTS,
        who.walking_speed()
    ));
    ui.label(
        aside(Ability::ALL.map(|it| format!("{it:?} {}", who.score(it))).join("  ")).color(theme::CREAM),
    );
    cards::load_bar(ui, &items::encumbrance(who), ui.available_width() - 12.0);
    who.sheet.attacks.iter().take(4).for_each(|it| {
        entry(ui, &crate::content::words::capitalised(&it.name), &repertoire::attack_in_words(it))
    });
    let mut skills = who.sheet.skills.clone();
    skills.dedup();
    entry(
        ui,
        "Skills",
        &skills.iter().map(|&it| format!("{it} {:+}", who.sheet.skill(it))).collect::<Vec<_>>().join(", "),
    );
    let tongues = languages::of(who);
    entry(
        ui,
        if tongues.reads { "Speaks and reads" } else { "Speaks, and cannot read" },
        &tongues.in_words(),
    );
    let powers: Vec<_> = who
        .sheet
        .powers
        .iter()
        .filter_map(|id| Some(who.game_state.content().powers.get(id)?.name.as_str()))
        .collect();
    if !powers.is_empty() {
        entry(ui, "Powers", &powers.join(", "));
    }
}

fn list(ui: &mut Ui, maker: &mut Maker) -> Result<(), FileError> {
    const WIDTH: f32 = 190.0;
    for (place, (name, _)) in STEPS.into_iter().enumerate() {
        if Button::new("", name)
            .key(Shortcut::numbered(place))
            .size(WIDTH, 28.0)
            .lit(place == maker.step)
            .used(ui)
        {
            maker.step = place;
        }
    }
    widgets::heading(ui, "Your heroes");
    if Button::new(icon::USER_PLUS, "Start anew").size(WIDTH, 26.0).used(ui) {
        maker.start_anew();
    }
    for path in files::listed("heroes", "ron") {
        if Button::new(icon::FOLDER_OPEN, &widgets::shortened(&files::stem(&path), 20))
            .size(WIDTH, 26.0)
            .used(ui)
        {
            maker.open(&path)?;
        }
    }
    Ok(())
}

fn buttons(ui: &mut Ui, maker: &mut Maker, opener: &mut Opener) {
    let (build, path) = (&maker.hero.build, files::path_for("heroes", &maker.hero.build.name, "ron"));
    let objection = maker
        .room
        .as_ref()
        .and_then(|it| it.world().present().find_map(|who| levels::may_join(who).err()))
        .map(|it| it.to_string());
    let problem = objection.clone().or(build.name.trim().is_empty().then(|| "The hero needs a name.".into()));
    let name = if path.exists() && maker.file.as_ref() != Some(&path) {
        "Replace and enlist"
    } else {
        "Save and enlist"
    };
    let is_last = maker.step + 1 == STEPS.len();
    if Button::new(icon::FLOPPY_DISK, name)
        .key(keys::SAVE)
        .size(220.0, 40.0)
        .lit(is_last)
        .barred(problem.as_ref())
        .used(ui)
        && opener.trouble.unless(maker.hero.save(&path)).is_some()
    {
        (maker.file, opener.draft.recruit) = (Some(path.clone()), Some(build.id.clone()));
        opener.screen.set(Screen::NewGame);
    }
    let next = Button::new("", "Next step").key(Shortcut::Plain(Key::Enter)).size(160.0, 40.0).lit(!is_last);
    maker.step += usize::from(next.barred(is_last.then_some("This is the last.")).used(ui));
    if Button::new("", "Back").key(keys::CANCEL).size(120.0, 40.0).used(ui) {
        opener.screen.set(Screen::NewGame);
    }
    match objection {
        Some(objection) => ui.add(Label::new(aside(objection).color(theme::BAD)).wrap()),
        None if problem.is_some() => ui.label(""),
        None => ui.add(Label::new(aside(path.display().to_string())).truncate()),
    };
}

pub fn show(mut contexts: EguiContexts, mut maker: ResMut<Maker>, mut opener: Opener) -> Result {
    let (ctx, maker) = (contexts.ctx_mut()?, &mut *maker);
    let before = maker.hero.clone();
    backdrop(ctx, Color32::from_gray(130));
    widgets::float(ctx, "maker", Align2::CENTER_CENTER, Vec2::ZERO, |ui| {
        theme::panel().inner_margin(16).show(ui, |ui| {
            ui.label(styled("Make a hero", theme::display(26.0), theme::BRASS));
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 22.0;
                column(ui, "Steps", 200.0, |ui| _ = opener.trouble.unless(list(ui, maker)));
                let (Some(who), (title, step)) =
                    (maker.room.as_ref().and_then(|it| it.world().present().next()), STEPS[maker.step])
                else {
                    return;
                };
                column(ui, title, 510.0, |ui| step(ui, who, &mut maker.hero));
                column(ui, "Your hero", 280.0, |ui| summary(ui, who, &maker.hero.build.name));
            });
            ui.allocate_ui_with_layout(vec2(1034.0, 40.0), Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, maker, &mut opener)
            });
        });
    });
    if maker.hero != before {
        maker.refit();
    }
    Ok(())
}
