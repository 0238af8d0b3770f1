//! A game in the hands of people: who is chosen, what is to come, interruptions and undo.

use bevy::prelude::{
    App, Commands, IntoScheduleConfigs, OnEnter, Res, ResMut, Resource, Single, Update, With,
};

use super::board::{MainBoard, Stage};
use super::files::Trouble;
use super::history::{History, Way};
use super::panels::Dialog;
use super::settings::Settings;
use super::{Launch, Phase, Screen, Trial, crash};
use crate::ai::orders::{ClickPlan, Tool};
use crate::ai::{Autopilot, March};
use crate::content::{Side, Tag};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Command, Refusal, Verdict};
use crate::engine::events::{GameEvent, Viewer};
use crate::engine::game::Game;
use crate::engine::movement::{Walker, planning};
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Creature, Id, Seat, WorldExt, campaign};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), open).add_systems(Update, advance.in_set(Phase::Play));
}

pub fn open(mut commands: Commands, mut launch: ResMut<Launch>) {
    if let Some(game) = launch.game.take() {
        commands.insert_resource(Session { trial: launch.trial.take(), ..Session::new(game) });
    }
}

fn advance(
    mut session: ResMut<Session>,
    stage: Single<&Stage, With<MainBoard>>,
    (settings, dialog, trouble): (Res<Settings>, Res<Dialog>, Res<Trouble>),
) {
    if *dialog == Dialog::None && trouble.error.is_none() {
        let stir = stage.stir(session.game());
        session.advance(stir, settings.pause_when_closed_on);
        session.is_hurried &= session.is_under_way() || stage.stir(session.game()) != Stir::Still;
    }
}

/// How much a board still has to act out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stir {
    Still,
    /// A token is about to reach its square, and could go straight on to the next.
    Arriving,
    /// Tokens are walking, and others could set out behind them.
    Walking,
    Busy,
}

/// Why the computer is holding still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    Asked,
    /// The first is about to close on the second.
    ClosingOn(Id, Id),
}

/// Which of the chosen creature's attacks, spells and items the bar lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Page {
    Top,
    /// Those of one level.
    Spells(u8),
    Items,
    /// Whatever can be readied.
    Ready,
}

/// Changes whenever the game does, so that what is worked out from it can be kept in between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    commands: u64,
    /// How often the game has gone back.
    pub undos: u64,
}

#[derive(Resource)]
pub struct Session {
    game: Game,

    pub tool: Tool,
    /// What is declared with the chosen creature's attacks this turn.
    pub declared: Vec<Tag>,
    pub page: Page,
    /// Outside fights, the party follows the chosen hero.
    pub together: bool,
    pub hold: Option<Hold>,
    /// The boards skip their acting, until a person is wanted.
    pub is_hurried: bool,
    /// Where it comes from, if it is to leave the autosave alone.
    pub trial: Option<Trial>,
    pub revision: Revision,
    /// The dialog that an action has asked for.
    pub wanted: Option<Dialog>,
    chosen: Option<Id>,
    pilot: Autopilot,
    march: Option<March>,
    /// What is done when the march is over.
    errand: Vec<Command>,
    history: History,
    /// This turn has been paused for an enemy's approach already.
    warned: bool,
    /// The game has changed since it was last saved.
    unsaved: bool,
}

impl Revision {
    /// The game has gone on.
    pub fn advance(&mut self) {
        self.commands += 1;
    }
}

impl Session {
    pub fn new(game: Game) -> Session {
        let mut session = Session {
            chosen: game.world().fight().map(|fight| fight.current),
            game,
            tool: Tool::Hand,
            declared: Vec::new(),
            page: Page::Top,
            together: true,
            hold: None,
            is_hurried: false,
            trial: None,
            revision: Revision::default(),
            wanted: None,
            pilot: Autopilot::default(),
            march: None,
            errand: Vec::new(),
            history: History::default(),
            warned: false,
            unsaved: true,
        };
        session.choose(session.chosen().map(|who| who.id));
        session
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_dm(&self) -> bool {
        self.game.seats().has_dm()
    }

    /// Whether the region takes the board's place.
    pub fn is_in_camp(&self) -> bool {
        campaign::is_in_camp(self.game.world()) && self.game.world().fight().is_none()
    }

    /// Whom the main window is for.
    pub fn viewer(&self) -> Viewer {
        match self.game.seats().foes {
            _ if self.is_dm() => Viewer::Dm,
            Seat::Person => Viewer::BothSides,
            Seat::Computer | Seat::Script => Viewer::Party,
        }
    }

    /// Whether a person plays a creature that is on the board.
    pub fn is_ours(&self, who: Creature) -> bool {
        who.is_present() && self.game.seats().of(who) == Seat::Person
    }

    /// The creature that clicks and keys are for.
    pub fn chosen(&self) -> Option<Creature<'_>> {
        let world = self.game.world();
        let fit = || world.side(Side::Party).filter(|&it| self.is_ours(it)).min_by_key(|it| it.hp() == 0);
        self.chosen.and_then(|id| world.find(id)).filter(|&it| self.is_ours(it)).or_else(fit)
    }

    pub fn choose(&mut self, who: Option<Id>) {
        (self.chosen, self.tool, self.page, self.declared) = (who, Tool::Hand, Page::Top, Vec::new());
    }

    /// Chooses the next of the people's creatures on the same side.
    pub fn choose_next(&mut self) {
        let Some(who) = self.chosen() else { return };
        let others = who.allies().filter(|&it| self.is_ours(it)).map(|it| it.id);
        self.choose(others.min_by_key(|&id| (id < who.id, id)).or(Some(who.id)));
    }

    /// Whether the turn is the computer's.
    pub fn is_computers_turn(&self) -> bool {
        let world = self.game.world();
        match world.fight() {
            Some(fight) => self.game.seats().of(world.creature(fight.current)) != Seat::Person,
            None => world.side(Side::Party).all(|hero| !self.is_ours(hero) || hero.hp() == 0),
        }
    }

    /// Whether the turn passes with no person's order: it is the computer's, or its creature can do nothing.
    fn needs_nobody(&self) -> bool {
        let world = self.game.world();
        let is_helpless =
            |who: Creature| !who.is_present() || (!who.can_act() && planning::may_move(who).is_err());
        self.is_computers_turn()
            || world.fight().is_some_and(|fight| is_helpless(world.creature(fight.current)))
    }

    /// Whether the game is going on by itself.
    pub fn is_under_way(&self) -> bool {
        let has_order = self.pilot.is_following() || self.march.is_some() || !self.errand.is_empty();
        self.is_open() && (has_order || (self.hold.is_none() && self.needs_nobody()))
    }

    /// Whether the game is waiting for a person's order.
    pub fn awaits_order(&self) -> bool {
        self.is_open() && !self.is_under_way()
    }

    fn is_open(&self) -> bool {
        self.game.question().is_none() && self.game.world().progress().ending.is_none()
    }

    /// Takes a person's order. It is carried out a step at a time, as the boards keep up.
    pub fn give(&mut self, order: ClickPlan) {
        self.history.mark(&self.game, &[], self.chosen);
        (self.march, self.errand, self.tool) = (order.march, order.commands, Tool::Hand);
        self.page = Page::Top;
    }

    /// Takes a person's order of one command.
    pub fn command(&mut self, command: Command) {
        self.give(ClickPlan { march: None, commands: vec![command], preview: Default::default() });
    }

    /// Stops a march or a move where it is.
    pub fn halt(&mut self) {
        (self.march, self.errand, self.pilot) = (None, Vec::new(), Autopilot::default());
    }

    /// Carries out an answer, or a command of the DM's, at once and whatever is under way.
    pub fn decree(&mut self, command: Command) -> Verdict {
        self.game.check(&command)?;
        self.history.mark(&self.game, std::slice::from_ref(&command), self.chosen);
        self.submit(&command);
        if let Command::Amend { .. } = command {
            self.start_afresh();
        }
        Ok(())
    }

    pub fn switch_rules(&mut self, rules: Ruleset) -> Verdict {
        require(self.game.question().is_none(), Refusal::QuestionOpen)?;
        self.history.mark(&self.game, &[], self.chosen);
        self.change(|game| game.set_rules(rules))
    }

    pub fn can_go(&self, way: Way) -> bool {
        self.history.can_go(way)
    }

    /// Undoes the last order, or does it again.
    pub fn go(&mut self, way: Way) {
        if let Some(chosen) = self.history.go(way, &mut self.game, self.chosen) {
            self.chosen = chosen;
            self.start_afresh();
        }
    }

    /// The game has been taken to another point, and nothing that was planned holds.
    fn start_afresh(&mut self) {
        self.halt();
        let current = self.game.world().fight().map(|fight| fight.current);
        self.choose(current.filter(|&id| self.is_ours(self.game.world().creature(id))).or(self.chosen));
        self.hold = self.needs_nobody().then_some(Hold::Asked);
        self.revision.undos += 1;
        self.unsaved = true;
    }

    /// Stops the computer between two squares, or lets it go on.
    pub fn interrupt(&mut self) {
        self.hold = if self.hold.is_some() { None } else { Some(Hold::Asked) };
        if self.chosen().is_some_and(|who| !can_step(who)) {
            let able = self.game.world().present().find(|&who| self.is_ours(who) && can_step(who));
            self.choose(able.map(|who| who.id).or(self.chosen));
        }
    }

    /// Whether the game should be saved now. A move is saved when it is over, and not at each square.
    pub fn take_unsaved(&mut self) -> bool {
        let has_stepped = |who: Id| {
            let last = self.game.journal().last().map(|entry| &entry.what);
            matches!(last, Some(&GameEvent::Moved { who: mover, .. }) if mover == who)
        };
        let is_mid_move = self.is_under_way()
            && matches!(self.pilot.upcoming(), Some(&Command::Move { by, .. }) if has_stepped(by));
        !is_mid_move && std::mem::take(&mut self.unsaved)
    }

    /// Gives the game its next command, if there is one and the boards are ready for it.
    pub fn advance(&mut self, stir: Stir, pause_when_closed_on: bool) {
        if stir == Stir::Busy || !self.is_open() {
            return;
        }
        self.line_up();
        if self.hold.is_some() && !self.pilot.is_following() {
            return;
        }
        let is_ready = match self.pilot.upcoming() {
            Some(Command::Move { .. }) => stir <= Stir::Arriving || self.game.world().fight().is_none(),
            _ => stir == Stir::Still,
        };
        if let Some((enemy, hero)) = self.closing().filter(|_| pause_when_closed_on && !self.warned) {
            (self.hold, self.warned) = (Some(Hold::ClosingOn(enemy, hero)), true);
            self.choose(Some(hero));
        } else if let Some(command) = is_ready.then(|| self.pilot.next(&self.game)).flatten() {
            self.submit(&command);
        }
    }

    /// Has the pilot know what comes next: more of a person's order, or else the computer's move.
    fn line_up(&mut self) {
        self.pilot.take_in(&self.game);
        if self.pilot.is_following() {
            return;
        }
        let world = self.game.world();
        let stride = self.march.as_mut().and_then(|march| march.next(world));
        if stride.is_none() {
            self.march = None;
        }
        match stride.unwrap_or_else(|| std::mem::take(&mut self.errand)) {
            commands if !commands.is_empty() => self.pilot.follow(&self.game, commands),
            _ if self.hold.is_some() => {}
            _ if self.needs_nobody() && !self.is_computers_turn() => {
                self.pilot.follow(&self.game, vec![Command::EndTurn])
            }
            _ => self.pilot.think(&self.game),
        }
    }

    /// The enemy whose next step closes on a person's hero who could still move, and that hero.
    fn closing(&self) -> Option<(Id, Id)> {
        let Some(Command::Move { by, path, .. }) = self.pilot.upcoming() else { return None };
        let enemy =
            self.game.world().find(*by).filter(|&it| !self.is_ours(it) && it.is_known_to(Side::Party))?;
        let arrived = enemy.supposing(enemy.space.moved_to(*path.last()?));
        let is_caught =
            |&hero: &Creature| self.is_ours(hero) && arrived.is_beside(hero) && !enemy.is_beside(hero);
        enemy.enemies().filter(is_caught).find(|&hero| can_step(hero)).map(|hero| (enemy.id, hero.id))
    }

    fn submit(&mut self, command: &Command) {
        // What was lined up may have been overtaken by events, and is then dropped.
        crash::note(command);
        if self.change(|game| game.submit(command)).is_err() {
            self.halt();
        }
    }

    /// Changes the game, and takes in what happens.
    fn change(&mut self, change: impl FnOnce(&mut Game) -> Verdict) -> Verdict {
        let read = self.game.journal().len();
        change(&mut self.game)?;
        self.history.forget_future();
        self.revision.advance();
        self.unsaved = true;
        for entry in self.game.journal().get(read..).unwrap_or_default() {
            self.march.iter_mut().for_each(|march| march.heed(entry));
            match entry.what {
                GameEvent::TurnBegan(who) => {
                    (self.warned, self.hold, self.tool) = (false, None, Tool::Hand);
                    (self.page, self.declared) = (Page::Top, Vec::new());
                    let is_ours = self.is_ours(self.game.world().creature(who));
                    self.chosen = if is_ours { Some(who) } else { self.chosen };
                }
                GameEvent::FightBegan => (self.march, self.errand) = (None, Vec::new()),
                GameEvent::Chapter(_) => {
                    (self.march, self.errand, self.tool) = (None, Vec::new(), Tool::Hand)
                }
                GameEvent::FightEnded => (self.chosen, self.hold) = (None, None),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Whether a creature could move at least one square now.
pub fn can_step(who: Creature) -> bool {
    Walker::new(who, None)
        .is_ok_and(|it| who.space.at.neighbours().iter().any(|&to| it.follow(&[to]).is_ok()))
}
