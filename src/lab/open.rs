//! Opens files as games, or reports what is wrong with them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::Day;
use super::script::Script;
use crate::content::{
    Campaign, Content, Fault, FileError, HeroFile, ItemId, Layout, Level, Party, Problem, Region, Scenario,
    Source, Variation, embedded, suggest,
};
use crate::engine::dungeon::GameSetup;
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::Spent;
use crate::rules;

/// A level or a campaign that has been read and checked.
#[derive(Clone)]
pub struct Opened {
    pub source: Source,
    /// The level. For a campaign, a stand-in that carries the campaign's name, introduction and party.
    pub level: Arc<Level>,
    pub region: Option<Arc<Region>>,
    /// The rules that the file asks for.
    pub rules: Ruleset,
    /// The content to play with, including the file's own definitions.
    pub content: Arc<Content>,
}

/// Resolves the files that a level names, none of which may be outside its folder. Returns the level's
/// content and rules.
pub fn gather(
    level: &mut Level,
    source: &Source,
    content: &Arc<Content>,
) -> Result<(Arc<Content>, Ruleset), FileError> {
    let beside = |name: &String| source.beside(name).map_err(|fault| source.blame(fault));
    let packs = level.packs.iter().map(beside).collect::<Result<Vec<_>, _>>()?;
    let mut items = level.rules.iter().flat_map(|list| list.split(','));
    items.try_for_each(|item| beside(&item.into()).map(drop))?;
    if let Some(picture) = &mut level.picture {
        picture.found = std::path::absolute(beside(&picture.file)?).ok();
    }
    let content = content.clone().with_files(&packs, Path::new(""))?.with_own(&level.content);
    Ok((content.map_err(|fault| source.blame(fault))?, rules::choose_for(source, &level.rules)?))
}

/// Checks a level on top of `content`. `source` is the level's file, which need not be written yet.
pub fn open_level(mut level: Level, source: &Source, content: &Arc<Content>) -> Result<Opened, FileError> {
    let (content, rules) = gather(&mut level, source, content)?;
    level.check(&content).map_err(|fault| source.blame(fault))?;
    Ok(Opened { source: source.clone(), level: level.into(), region: None, rules, content })
}

fn read_level(source: &Source, content: &Arc<Content>) -> Result<Opened, FileError> {
    open_level(source.parse()?, source, content)
}

/// Returns every problem in a level that has been laid out, including a missing picture.
pub fn problems(level: &Level, layout: &Layout, content: &Content) -> Vec<Problem> {
    let lost = level.picture.iter().filter(|it| !it.found.as_ref().is_some_and(|path| path.is_file()));
    let lost = lost.map(|it| {
        Fault::quoting(&it.file, format!("the picture \"{}\" is missing, so plain floors are drawn", it.file))
    });
    level
        .problems(layout, content)
        .into_iter()
        .chain(lost.map(|fault| Problem { fault, is_fatal: false }))
        .collect()
}

/// Reads the level in a file and returns all its problems.
pub fn problems_in(source: &Source, content: &Arc<Content>) -> Result<Vec<Problem>, FileError> {
    let mut level: Level = source.parse()?;
    let (content, _) = gather(&mut level, source, content)?;
    Ok(problems(&level, &level.lay_out().map_err(|fault| source.blame(fault))?, &content))
}

impl Opened {
    /// Starts a game of this level or campaign.
    pub fn start(&self, start: GameSetup) -> Result<Game, FileError> {
        let game = match &self.region {
            Some(region) => Game::campaign(region.clone(), self.content.clone(), start),
            None => Game::delve(self.level.clone(), self.content.clone(), start),
        };
        game.map_err(|fault| self.source.blame(fault))
    }
}

/// Reads and checks a level or a campaign.
pub fn read_adventure(source: &Source, content: &Arc<Content>) -> Result<Opened, FileError> {
    if source.kind() == "campaign" { read_campaign(source, content) } else { read_level(source, content) }
}

/// Reads and checks a campaign and all its levels, on top of `content`.
fn read_campaign(source: &Source, content: &Arc<Content>) -> Result<Opened, FileError> {
    let (mut campaign, blame): (Campaign, _) = (source.parse()?, |fault| source.blame(fault));
    campaign.check_size().map_err(blame)?;
    campaign.lay_out();
    let mut content = content
        .clone()
        .with_files(&campaign.packs, source.folder())?
        .with_own(&campaign.content)
        .map_err(blame)?;
    let (common, mut levels, mut own) = (content.clone(), BTreeMap::new(), BTreeMap::new());
    for (index, site) in campaign.dungeons.iter().enumerate() {
        let beside = source.beside(&site.level).map_err(blame)?;
        let at_site = |cause: String| blame(Fault::at_field("level", cause).in_item("dungeons", index));
        let is_name = !beside.is_file() && !site.level.contains(['.', '/', '\\']);
        let file = if is_name { embedded::level_or_file(site.level.as_ref()) } else { Source::read(&beside) };
        let opened = read_level(&file.map_err(|error| at_site(error.to_string()))?, &content)?;
        // A dungeon can use what earlier dungeons added. Anything that it redefines applies to it alone.
        let defined = opened.content.beyond(&content);
        let is_carried = |id: &&ItemId| content.items.contains_key(id) && !common.items.contains_key(id);
        if let Some(id) = defined.items.iter().map(|it| &it.id).find(is_carried) {
            return Err(at_site(format!(
                "this dungeon and an earlier one each have their own item \"{id}\", and the party could carry both; give one another id"
            )));
        }
        content = content.over(&opened.content).into();
        own.insert(site.id.clone(), opened.content);
        levels.insert(site.id.clone(), opened.level);
    }
    campaign.check(&content).map_err(blame)?;
    let differing = own.into_iter().map(|(site, own)| (site, Variation::between(&content, &own)));
    let variations = differing.filter(|it| it.1 != Variation::default()).collect();
    let Campaign { name, about, party, party_level, rules, .. } = campaign.clone();
    let dungeons = if levels.len() == 1 { "1 dungeon".into() } else { format!("{} dungeons", levels.len()) };
    let quest = match campaign.endless {
        true => "Go down as far as you can. There is one life, and no undoing.".into(),
        false => format!("A campaign of {dungeons}, with a town and the roads between."),
    };
    let front = Level { name, about, quest, party, party_level, rules, ..Level::camp() };
    let region = Some(Region { campaign, levels, variations }.into());
    Ok(Opened {
        region,
        source: source.clone(),
        rules: rules::choose_for(source, &front.rules)?,
        level: front.into(),
        content,
    })
}

/// A scenario that has been read, with its rules and content.
#[derive(Clone)]
pub struct LoadedScenario {
    pub source: Source,
    pub scenario: Scenario,
    /// The rules that the scenario is played under.
    pub rules: Ruleset,
    /// The content to play with, including the scenario's packs.
    pub content: Arc<Content>,
    /// How often the computer fights it in one run.
    pub day: Day,
    /// What the heroes that come from a save have spent when the computer plays them, by their ids.
    pub spent: Vec<(String, Spent)>,
}

/// Reads a scenario on top of `content`. `rules`, if given, replace the scenario's own.
pub fn read_scenario(
    source: &Source,
    content: &Arc<Content>,
    rules: Option<Ruleset>,
) -> Result<LoadedScenario, FileError> {
    let scenario: Scenario = source.parse()?;
    let rules = rules.map_or_else(|| rules::of_scenario(source, &scenario), Ok)?;
    let content = content.clone().with_files(&scenario.packs, source.folder())?;
    Ok(LoadedScenario {
        source: source.clone(),
        scenario,
        rules,
        content,
        day: Day::default(),
        spent: Vec::new(),
    })
}

/// Opens a save.
pub fn open_save(source: &Source) -> Result<Game, FileError> {
    Game::load(source, rules::catalogue())
}

/// Checks a file of any kind, and returns the name of that kind.
pub fn check_file(source: &Source, content: &Arc<Content>) -> Result<&'static str, FileError> {
    let kind = source.kind();
    match kind.as_str() {
        _ if source.is_json() => open_save(source).map(|_| "save"),
        "level" => read_level(source, content).map(|_| "level"),
        "scenario" => read_scenario(source, content, None)
            .and_then(|it| Script::open(&it, it.rules.clone()))
            .map(|_| "scenario"),
        "campaign" => read_campaign(source, content).map(|_| "campaign"),
        "hero" => HeroFile::read(source, content).map(|_| "hero"),
        "ruleset" => rules::from_file(source).map(|_| "ruleset"),
        "rule" => rules::files::read(source).map(|_| "rule"),
        "party" => Party::read(source, content).map(|_| "party"),
        "pack" => content.clone().with_source(source).map(|_| "content pack"),
        _ if source.text.trim().is_empty() => Err(FileError::new(&source.path, "the file is empty")),
        _ => {
            let hint =
                suggest(&kind, ["Level", "Scenario", "Rule", "Ruleset", "Pack", "Party", "Campaign", "Hero"]);
            let cause = format!(
                "a file opens with Level(, Scenario(, Rule(, Ruleset(, Pack(, Party(, Campaign( or Hero(, or is a save{hint}"
            );
            Err(source.blame(Fault::new(cause)))
        }
    }
}

/// Returns a seed for a game that was given none: short enough to share, and new each time.
pub fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_micros().into())
}

/// Returns the seed that everybody has today: the number of the day, counted in UTC from 1970.
pub fn seed_of_the_day() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() / (24 * 60 * 60))
}
