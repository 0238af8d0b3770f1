//! The DM panel's Maps tab, and the bar that takes the actions' place while a map is prepared.

use bevy_egui::egui::{Align2, Context, Ui, vec2};
use egui_phosphor::fill as icon;

use super::{PendingChanges, Sequel};
use crate::app::panels::edges::{BOTTOM, GAP};
use crate::app::panels::file_picker::{FileKind, FilePicker};
use crate::app::panels::pick::pick;
use crate::app::state::{Notice, Opener, Session, files};
use crate::app::ui::fields::{self, ROW, Search};
use crate::app::ui::theme;
use crate::app::ui::widgets::{self, Button, aside, styled};
use crate::client::{Client, DmClient, MapView};
use crate::content::{FileError, Level, Look, Source, embedded};
use crate::engine::commands::{DmCommand, Refusal};
use crate::generate::{Recipe, ThemeName};
use crate::lab;

/// The shortest and the longest side of a blank grid that the form offers.
const SIDES: std::ops::RangeInclusive<i32> = 6..=100;

/// The forms for a new map.
pub struct Page {
    name: String,
    size: (i32, i32),
    look: Look,
    recipe: Recipe,
    pub file_picker: FilePicker,
}

impl Default for Page {
    fn default() -> Page {
        let (name, look, recipe, file_picker) = Default::default();
        Page { name, size: Level::USUAL_GRID, look, recipe, file_picker }
    }
}

/// Returns the DM's access to the game itself, whichever map is being prepared.
fn of_the_game(session: &Session) -> Option<DmClient<'_>> {
    Client::at_the_keyboard(session.host.game()).dm()
}

fn bring_button(ui: &mut Ui, pending: &mut PendingChanges, map: &MapView, size: (f32, f32)) {
    if Button::new(icon::USERS_THREE, "Bring the party here").size(size.0, size.1).lit(true).used(ui) {
        pending.commands.push(DmCommand::GoTo(map.id));
    }
}

/// Shows which map the DM is preparing, with the ways out of it.
pub fn banner(ctx: &Context, pending: &mut PendingChanges, session: &Session, notice: &Notice) {
    let maps = of_the_game(session)
        .filter(|_| session.host.prepared().is_some())
        .map(DmClient::maps)
        .unwrap_or_default();
    let Some((map, home)) = maps
        .iter()
        .find(|it| Some(it.id) == session.host.prepared())
        .zip(maps.iter().find(|it| it.has_the_party))
    else {
        return;
    };
    widgets::float(ctx, "preparing", Align2::CENTER_BOTTOM, vec2(0.0, -GAP), |ui| {
        theme::panel().stroke((2.0, theme::SECRET)).inner_margin(8).show(ui, |ui| {
            ui.set_min_size(vec2(ctx.content_rect().width() - 2.0 * GAP - 20.0, BOTTOM - GAP - 22.0));
            ui.horizontal(|ui| {
                ui.label(styled(
                    format!("{} Preparing {}", icon::EYE_SLASH, widgets::shortened(&map.name, 40)),
                    theme::display(18.0),
                    theme::SECRET,
                ));
                ui.label(aside(format!(
                    "The game waits, and the players still see {}.",
                    widgets::shortened(&home.name, 40)
                )));
            });
            ui.horizontal(|ui| {
                bring_button(ui, pending, map, (220.0, 32.0));
                if Button::new(icon::ARROW_U_UP_LEFT, "Back to the party").size(190.0, 32.0).used(ui) {
                    pending.sequel = Some(Sequel::Prepare(None));
                }
                notice.is_fading().then(|| ui.colored_label(theme::BAD, &notice.text));
            });
        });
    });
}

fn list(ui: &mut Ui, pending: &mut PendingChanges, game: DmClient, session: &Session) {
    let (maps, width) = (game.maps(), ui.available_width());
    let search = Search::if_long(ui, "Search the maps", maps.len(), 6);
    for map in maps.iter().filter(|it| search.finds(&it.name)) {
        let is_shown = session.host.prepared().map_or(map.has_the_party, |it| it == map.id);
        let (sign, name) = (
            if map.has_the_party { icon::USERS_THREE } else { icon::EYE_SLASH },
            widgets::shortened(&map.name, 30),
        );
        let busy = game.client.has_question().then_some(Refusal::QuestionOpen);
        if Button::new(sign, &name).size(width, ROW).lit(is_shown).disabled(busy).used(ui) {
            pending.sequel = Some(Sequel::Prepare(Some(map.id)));
        }
        let (goal, mut is_played_for) = map.goal.clone();
        is_shown.then(|| {
            ui.horizontal(|ui| {
                if fields::switch(ui, "Play for its goal", &mut is_played_for).on_hover_text(goal).changed() {
                    pending.commands.push(DmCommand::Goal(map.id, is_played_for));
                }
                let removal = DmCommand::RemoveMap(map.id);
                if game.check(&removal).is_ok()
                    && Button::new(icon::TRASH, "Remove").size(ui.available_width(), ROW).used(ui)
                {
                    pending.commands.push(removal);
                }
            })
        });
    }
}

/// Returns a name that none of a game's maps has: the typed one or else `usual`, with a number if need be.
fn free_name(game: DmClient, typed: &str, usual: &str) -> String {
    let (taken, stem) =
        (game.maps(), widgets::shortened(if typed.trim().is_empty() { usual } else { typed.trim() }, 60));
    let mut names = [stem.clone()].into_iter().chain((2..).map(|it| format!("{stem} {it}")));
    names.find(|name| taken.iter().all(|it| it.name != *name)).unwrap_or_default()
}

/// Shows the forms for a blank grid and a random dungeon, and returns the level that one of them makes.
fn new_level(ui: &mut Ui, game: DmClient, page: &mut Page, opener: &mut Opener) -> Option<Level> {
    let (width, mut made) = (ui.available_width(), None);
    fields::text(ui, "Its name, if you like", &mut page.name, width - 10.0);
    if Button::new(icon::GRID_FOUR, "Blank grid").size(width, ROW).used(ui) {
        made = Some(Level::blank_grid("Open ground", page.size, page.look));
    }
    ui.horizontal(|ui| {
        fields::number(ui, "Columns", &mut page.size.0, SIDES);
        ui.label(aside("by"));
        fields::number(ui, "Rows", &mut page.size.1, SIDES);
        let looks = || Look::ALL.map(|it| (it, format!("{it:?}"))).into();
        page.look = pick(ui, "Look", &format!("{:?}", page.look), 110.0, looks).unwrap_or(page.look);
    });
    ui.add_space(6.0);
    let (party_level, heroes) = game.party_strength();
    let random = Button::new(icon::DICE_FIVE, "Random dungeon").size(width, ROW);
    if random
        .with_tooltip(ui, |ui| _ = ui.label(format!("Stocked for {heroes} heroes of level {party_level}.")))
        .used
    {
        let recipe = Recipe { seed: lab::fresh_seed(), party_level, heroes, ..page.recipe.clone() };
        made = opener.file_errors.ok_or_show(
            recipe.dungeon(game.content()).map_err(|it| FileError::new("Random dungeon".as_ref(), it)),
        );
    }
    ui.horizontal(|ui| {
        let name = |theme: Option<ThemeName>| theme.map_or("Any theme".into(), |it| format!("{it:?}"));
        let themes = || [None].into_iter().chain(ThemeName::ALL.map(Some)).map(|it| (it, name(it))).collect();
        page.recipe.theme =
            pick(ui, "Theme", &name(page.recipe.theme), 120.0, themes).unwrap_or(page.recipe.theme);
        fields::number(ui, "Rooms", page.recipe.rooms.get_or_insert(5), crate::generate::ROOMS);
        ui.label(aside("rooms"));
    });
    made.map(|it| Level { name: free_name(game, &std::mem::take(&mut page.name), &it.name), ..it })
}

fn from_files(ui: &mut Ui, page: &mut Page, opener: &mut Opener) {
    let width = ui.available_width();
    let file = Button::new(icon::FOLDER_OPEN, "From a file").size(width, ROW);
    if file
        .with_tooltip(ui, |ui| {
            _ = ui
                .label("A level, another tool's map or a picture. Monsters and heroes come in this way too.")
        })
        .used
    {
        page.file_picker.open(FileKind::Addition);
    }
    let levels = || {
        let own = files::listed("levels", "ron").into_iter().filter_map(|it| Source::read(&it).ok());
        own.chain(embedded::levels())
            .map(|it| {
                let name = crate::content::words::capitalised(&files::stem(&it.path));
                (it, name)
            })
            .collect()
    };
    opener.launch.addition =
        pick(ui, "A level", "One of your levels, or ours", width, levels).or(opener.launch.addition.take());
}

pub fn show(
    ui: &mut Ui,
    pending: &mut PendingChanges,
    session: &Session,
    page: &mut Page,
    opener: &mut Opener,
) {
    let Some(game) = of_the_game(session) else { return };
    if game.client.status().is_campaign {
        ui.label(aside(Refusal::InCampaign.to_string()));
        return;
    }
    list(ui, pending, game, session);
    widgets::heading(ui, "Add a map");
    if let Some(level) = new_level(ui, game, page, opener) {
        pending.commands.push(DmCommand::AddMap(level.into()));
        pending.sequel = Some(Sequel::Prepare(Some(game.next_map())));
    }
    ui.add_space(6.0);
    from_files(ui, page, opener);
}
