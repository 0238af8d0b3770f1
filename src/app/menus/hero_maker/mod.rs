//! The character creation screen, which makes a hero step by step under the new game's rules.

mod background;
mod steps;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::{ResMut, Resource, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align, Align2, Color32, Key, Label, Layout, Sense, Ui, Vec2, vec2};
use egui_phosphor::fill as icon;

use crate::app::board::disc;
use crate::app::panels::item_card;
use crate::app::state::files::content;
use crate::app::state::{Opener, Screen, files};
use crate::app::ui::art::backdrop;
use crate::app::ui::keys::Shortcut;
use crate::app::ui::layout::column;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, theme, widgets};
use crate::client::{Client, NewHeroView};
use crate::content::{
    Ability, Advance, ClassId, Content, FileError, HeroDef, HeroFile, Limits, Side, Source,
};
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;

/// The input to a step: the hero as the rules in force make it, and the content to choose from.
#[derive(Clone, Copy)]
struct StepInput<'a> {
    client: Client<'a>,
    hero: &'a NewHeroView,
    content: &'a Content,
}

/// A function that shows one step of character creation, and edits the hero's file.
type Step = fn(&mut Ui, StepInput, &mut HeroFile);

const STEPS: [(&str, Step); 9] = [
    ("Ancestry", steps::ancestry),
    ("Class", steps::class),
    ("Abilities", steps::abilities),
    ("Background", background::background),
    ("Languages", background::languages),
    ("Levels and spells", steps::levels),
    ("Characteristics", background::characteristics),
    ("Gear", steps::gear),
    ("Name", steps::name),
];

/// The index in [`STEPS`] of the step that edits levels.
const LEVELS_STEP: usize = 5;

/// The state of character creation, which is kept when the screen is left.
#[derive(Resource, Default)]
pub struct HeroMaker {
    hero: HeroFile,
    /// The file that the hero was read from or saved as.
    file: Option<PathBuf>,
    step: usize,
    content: Arc<Content>,
    rules: Arc<Ruleset>,
    /// A game that holds only this hero, from which its statistics are read. [`HeroMaker::refit`] rebuilds
    /// it.
    preview_game: Option<Game>,
}

impl HeroMaker {
    fn start_anew(&mut self) {
        let (ancestry, class) =
            (crate::content::AncestryId::of("human"), crate::content::ClassId::of("fighter"));
        self.hero =
            HeroFile::new(HeroDef { ancestry, class, prepared: Some(Vec::new()), ..HeroDef::default() }, 1);
        steps::suit_class(&mut self.hero.build, &self.content);
        (self.file, self.step) = (None, 0);
    }

    /// Returns the hero with the computer's choices for any that are still unmade.
    fn finished(&self) -> HeroFile {
        let mut hero = self.hero.clone();
        let own = hero.build.chosen_at(hero.level).filter(|_| hero.build.prepared.is_some());
        if let Some((own, game)) = own.zip(self.preview_game.as_ref()) {
            hero.build.choose(Client::at_the_keyboard(game).completed(&hero.build, own));
        }
        hero
    }

    fn open(&mut self, path: &Path) -> Result<(), FileError> {
        self.hero = HeroFile::read(&Source::read(path)?, &self.content)?;
        (self.file, self.step) = (Some(path.into()), LEVELS_STEP);
        Ok(())
    }

    /// Replaces the level-up choices that are no longer open, and recomputes the hero's statistics. The choices of the level that is
    /// being edited may be left unmade for now.
    fn refit(&mut self) {
        let HeroFile { build, level, .. } = &mut self.hero;
        for now in 1..=*level {
            let (own, blank) = (build.chosen_at(now).cloned(), build.blank(now, &self.content));
            let client = self.preview_game.as_ref().map(Client::at_the_keyboard);
            let is_edited = self.step == LEVELS_STEP && now == *level;
            let stays = |own: &Advance| {
                (is_edited || build.prepared.is_none()) && client.is_none_or(|it| it.are_open(build, own))
            };
            if !own.as_ref().is_some_and(stays) {
                let is_open = |id: &ClassId| build.open_classes(now - 1, &self.content).contains(id);
                let mut chosen = own.unwrap_or(blank);
                chosen.class = chosen.class.filter(is_open);
                let completed = client.map_or_else(
                    || build.completed(&chosen, &self.content, Limits::NONE).ok(),
                    |it| Some(it.completed(build, &chosen)),
                );
                build.choose(completed.unwrap_or(chosen));
            }
        }
        build.id = format!("hero {}", build.name).into();
        let sheet = build.at_level(*level, &self.content).ok();
        self.preview_game = sheet
            .and_then(|it| Game::with_one_hero(it, self.content.clone(), self.rules.clone()).ok())
            .or(self.preview_game.take());
    }
}

/// Loads the currently chosen rules and content packs into the hero maker.
pub fn refresh(mut maker: ResMut<HeroMaker>, mut opener: Opener) {
    maker.content =
        opener.file_errors.ok_or_show(content(&opener.launch)).unwrap_or(opener.launch.content.clone());
    (maker.rules, maker.preview_game) = (opener.draft.start.rules.clone().into(), None);
    if maker.hero.build.at_level(maker.hero.level, &maker.content).is_err() {
        maker.start_anew();
        maker.hero.level = opener.draft.level.max(1);
    }
    maker.refit();
}

fn summary(ui: &mut Ui, hero: &NewHeroView, name: &str) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(52.0, 52.0), Sense::hover());
        disc::disc(ui.painter(), rect.center(), 23.0, Side::Party, &hero.face);
        ui.vertical(|ui| {
            ui.label(styled(
                if name.trim().is_empty() { "Nameless" } else { name },
                theme::bold(16.0),
                theme::CREAM,
            ));
            ui.label(aside(&hero.summary));
        });
    });
    ui.label(format!(
        "{} {}    {} {}    {} {}",
        icon::HEART,
        hero.max_hp,
        icon::SHIELD,
        hero.armour_class,
        icon::FOOTPRINTS,
        hero.speed
    ));
    let scores = Ability::ALL.map(|it| format!("{it:?} {}", hero.scores[it as usize].0));
    ui.label(aside(scores.join("  ")).color(theme::CREAM));
    item_card::load_bar(ui, &hero.load, ui.available_width() - 12.0);
    hero.highlights.iter().for_each(|it| widgets::entry(ui, &it.name, &it.text));
}

fn list(ui: &mut Ui, maker: &mut HeroMaker) -> Result<(), FileError> {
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

fn buttons(ui: &mut Ui, maker: &mut HeroMaker, opener: &mut Opener) {
    let (build, path) = (&maker.hero.build, files::path_for("heroes", &maker.hero.build.name, "ron"));
    let objection = maker
        .preview_game
        .as_ref()
        .and_then(|it| Client::at_the_keyboard(it).new_hero()?.may_join.err())
        .map(|it| it.to_string());
    let objection =
        build.at_level(maker.hero.level, &maker.content).err().map(|it| it.to_string()).or(objection);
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
        .disabled(problem.as_ref())
        .used(ui)
        && opener.file_errors.ok_or_show(maker.finished().save(&path)).is_some()
    {
        (maker.file, opener.draft.recruit) = (Some(path.clone()), Some(build.id.clone()));
        opener.screen.set(Screen::NewGame);
    }
    let next = Button::new("", "Next step").key(Shortcut::Plain(Key::Enter)).size(160.0, 40.0).lit(!is_last);
    maker.step += usize::from(next.disabled(is_last.then_some("This is the last.")).used(ui));
    if Button::new("", "Back").key(keys::CANCEL).size(120.0, 40.0).used(ui) {
        opener.screen.set(Screen::NewGame);
    }
    match objection {
        Some(objection) => ui.add(Label::new(aside(objection).color(theme::BAD)).wrap()),
        None if problem.is_some() => {
            ui.label(aside("The last step gives the hero a name. Then it can be saved."))
        }
        None => ui.add(Label::new(aside(path.display().to_string())).truncate()),
    };
}

pub fn show(mut contexts: EguiContexts, mut maker: ResMut<HeroMaker>, mut opener: Opener) -> Result {
    let (ctx, maker) = (contexts.ctx_mut()?, &mut *maker);
    let before = (maker.hero.clone(), maker.step);
    backdrop(ctx, Color32::from_gray(130));
    widgets::float(ctx, "maker", Align2::CENTER_CENTER, Vec2::ZERO, |ui| {
        theme::panel().inner_margin(16).show(ui, |ui| {
            ui.label(styled("Make a hero", theme::display(26.0), theme::BRASS));
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 22.0;
                column(ui, "Steps", 200.0, |ui| _ = opener.file_errors.ok_or_show(list(ui, maker)));
                let client = maker.preview_game.as_ref().map(Client::at_the_keyboard);
                let Some((client, hero)) = client.and_then(|it| Some((it, it.new_hero()?))) else { return };
                let (input, (title, step)) =
                    (StepInput { client, hero: &hero, content: &maker.content }, STEPS[maker.step]);
                column(ui, title, 510.0, |ui| step(ui, input, &mut maker.hero));
                column(ui, "Your hero", 280.0, |ui| summary(ui, &hero, &maker.hero.build.name));
            });
            ui.allocate_ui_with_layout(vec2(1034.0, 40.0), Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, maker, &mut opener)
            });
        });
    });
    if (&maker.hero, maker.step) != (&before.0, before.1) {
        maker.refit();
    }
    Ok(())
}
