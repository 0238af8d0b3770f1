//! The cards at the right of a players' board: the quest, a room's text and hint, a lesson, a summary and loot.
//!
//! None of them stops the game. News stays until the players have seen it and moved on.

use bevy_egui::egui::{Align2, Color32, Context, Key, LayerId, Rect, ScrollArea, Ui, vec2};
use egui_phosphor::fill as icon;

use crate::app::board::{Animator, BoardCamera, area, colours, icons};
use crate::app::panels::edges::GAP;
use crate::app::panels::{edges, item_card, log, summary};
use crate::app::state::{Notice, Session, Settings};
use crate::app::ui::keys::Shortcut;
use crate::app::ui::memo::Memo;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, landmarks, theme, widgets};
use crate::client::{BoardEvent, Client, FindView, Lesson, Summary, pointing};
use crate::content::{Side, TileIndex};
use crate::engine::commands::Command;
use crate::engine::state::Id;
use crate::engine::text::Tone;
use crate::grid::Square;
use crate::host::Revision;

const WIDTH: f32 = 272.0;

/// What has happened since the players last moved on.
#[derive(Default)]
struct News {
    story: Vec<String>,
    summary: Option<(&'static str, Summary)>,
    finds: Vec<Id>,
    /// Whether the game has waited for the players with this news showing.
    is_seen: bool,
    /// Whether the story only warns that something is stirring, which is untrue once it has come.
    is_warning: bool,
}

#[derive(Default)]
pub struct SideCards {
    news: News,
    /// The number of journal entries that have been read.
    read: usize,
    known_finds: Vec<Id>,
    was_goal_met: bool,
    /// The tile whose hint has been put away.
    dismissed_hint: Option<TileIndex>,
    /// The value of `read` when the heroes and doors were last moved out from under the cards.
    uncovered_at: usize,
    lessons: Memo<(Revision, Option<Id>, bool), Vec<Lesson>>,
}

fn card(ui: &mut Ui, fill: Color32, add: impl FnOnce(&mut Ui)) {
    theme::panel().fill(fill).inner_margin(7).show(ui, |ui| {
        ui.set_width(WIDTH - 16.0);
        add(ui)
    });
}

fn title(ui: &mut Ui, text: &str) {
    let label = ui.label(styled(text, theme::display(15.0), theme::BRASS));
    landmarks::note(ui.ctx(), text, label.rect.center());
}

/// Shows a find, and returns the command that hands it on if that is asked for.
fn find(ui: &mut Ui, find: FindView, is_first_gift: bool) -> Option<Command> {
    let FindView { card, whereabouts, mut comparisons, gift } = find;
    let name = format!("{} {}", icons::glyph(&card.icon), card.name);
    let label = ui.label(styled(
        name,
        theme::bold(14.0),
        if card.is_magic { item_card::colour(card.rarity) } else { theme::CREAM },
    ));
    landmarks::note(ui.ctx(), format_args!("Found: {}", card.name), label.rect.center());
    label.on_hover_ui(|ui| item_card::describe(ui, &card));
    let about =
        card.rules.first().or(Some(&card.story)).filter(|it| !it.is_empty() && comparisons.is_empty());
    ui.label(
        aside(
            about.map_or(whereabouts.clone(), |it| format!("{} {whereabouts}.", widgets::shortened(it, 90))),
        )
        .size(12.0),
    );
    comparisons.sort_by_key(|it| -it.gain);
    item_card::compare(ui, &comparisons[..comparisons.len().min(2)]);
    let (name, command) = gift?;
    Button::new(icon::HAND_ARROW_UP, &name)
        .key(is_first_gift.then_some(Shortcut::Shift(Key::End)))
        .size(0.0, 24.0)
        .used(ui)
        .then_some(command)
}

/// Pans the heroes, a fight, and the doors and chests in sight out from under the cards.
fn uncover(camera: &mut BoardCamera, animator: &Animator) {
    let view = &animator.view;
    let is_in_sight = |it: &Square| view.square_view(*it).is_some_and(|it| it.in_sight);
    let things =
        view.fixtures.iter().filter(|it| pointing::is_in_the_way(&it.2)).flat_map(|it| it.1.squares());
    let things = things.filter(|it| it.sides().iter().any(is_in_sight));
    let heroes = view.tokens.iter().filter(|it| it.side == Side::Party && !it.dead).map(|it| it.space.at);
    things.chain(heroes).map(area).chain(animator.fight_area()).for_each(|it| camera.uncover(it));
}

impl SideCards {
    /// Returns the cards for a board that has just opened.
    pub fn new(animator: &Animator, client: Client) -> SideCards {
        let story =
            animator.log.iter().rfind(|it| it.1.tone == Tone::Story).filter(|_| !client.is_fighting());
        let news = News { story: story.map(|it| it.1.text.clone()).into_iter().collect(), ..News::default() };
        SideCards {
            news,
            read: animator.read,
            known_finds: client.finds(),
            was_goal_met: client.status().is_goal_met,
            ..SideCards::default()
        }
    }

    /// Takes in what the board has animated since the last frame.
    fn catch_up(
        &mut self,
        animator: &Animator,
        client: Client,
        settings: &mut Settings,
        notice: &mut Notice,
    ) {
        if animator.read < self.read {
            *self = SideCards::new(animator, client);
        }
        for index in std::mem::replace(&mut self.read, animator.read)..animator.read {
            let Some(event) = client.event(index) else { continue };
            if let Some(lesson) =
                client.lesson_learnt(index).filter(|&it| settings.learnt.insert(it) && !settings.hide_hints)
            {
                notice.post_success(lesson.praise());
            }
            match event.on_board {
                Some(BoardEvent::Moved { .. } | BoardEvent::Aimed { .. } | BoardEvent::Used { .. })
                    if self.news.is_seen =>
                {
                    self.news = News::default()
                }
                Some(BoardEvent::FightBegan) => (self.news.summary, self.news.finds) = Default::default(),
                Some(BoardEvent::Appeared(_)) if std::mem::take(&mut self.news.is_warning) => {
                    self.news.story.clear()
                }
                Some(BoardEvent::FightEnded) => {
                    self.dismissed_hint = animator.newest_tile;
                    self.news =
                        News { summary: Some(("After the fight", client.fight_summary())), ..News::default() }
                }
                _ => {}
            }
            if let Some(line) = event.line.filter(|it| it.tone == Tone::Story) {
                let kept = usize::from(!self.news.is_seen && !self.news.is_warning);
                self.news.story.drain(..self.news.story.len().saturating_sub(kept));
                self.news.story.push(line.text);
                self.news.is_seen = false;
                self.news.is_warning =
                    matches!(event.on_board, Some(BoardEvent::TileLaid { is_stirring: true, .. }));
            }
        }
        if animator.is_still(client) {
            let (known, status) = (std::mem::replace(&mut self.known_finds, client.finds()), client.status());
            for &item in self.known_finds.iter().filter(|it| !known.contains(it)) {
                self.news.finds.push(item);
                self.news.is_seen = false;
            }
            if !std::mem::replace(&mut self.was_goal_met, status.is_goal_met)
                && status.is_goal_met
                && status.is_campaign
            {
                self.news.summary = Some((
                    if status.has_one_life { "The floor is won" } else { "The dungeon is won" },
                    client.dungeon_summary(),
                ));
            }
        }
    }

    /// Shows the news, and returns the command that a loot card's button gives.
    fn news(&self, ui: &mut Ui, client: Client, is_log_open: bool) -> Option<Command> {
        let mut gift = None;
        if !is_log_open && !self.news.story.is_empty() {
            card(ui, theme::INK, |ui| {
                self.news
                    .story
                    .iter()
                    .for_each(|it| _ = ui.label(styled(it, theme::story(14.0), theme::CREAM)))
            });
        }
        if let Some((heading, it)) = &self.news.summary {
            card(ui, theme::INK, |ui| {
                title(ui, heading);
                summary::show(ui, it);
            });
        }
        let finds: Vec<FindView> = self.news.finds.iter().filter_map(|&it| client.find(it)).collect();
        if !finds.is_empty() {
            card(ui, theme::INK, |ui| {
                title(ui, "Loot");
                let first_gift = finds.iter().position(|it| it.gift.is_some());
                finds
                    .into_iter()
                    .enumerate()
                    .for_each(|(place, it)| gift = find(ui, it, Some(place) == first_gift).or(gift.take()));
            });
        }
        gift
    }

    /// Returns the lesson to teach now, or else the newest room's hint.
    fn advice(
        &mut self,
        animator: &Animator,
        session: &Session,
        settings: &Settings,
    ) -> (Option<Lesson>, Option<String>) {
        let (client, is_paused) = (session.client(), session.host.pause().is_some());
        let is_open = session.host.awaits_command()
            && animator.is_still(client)
            && settings.learnt.len() < Lesson::COUNT;
        let key = (session.host.revision(), session.chosen(), is_paused);
        let lessons =
            is_open.then(|| self.lessons.get(key, || client.lessons(&session.selection, is_paused)));
        let lesson = lessons.into_iter().flatten().copied().find(|it| !settings.learnt.contains(it));
        let is_fresh = |tile: &TileIndex| {
            Some(*tile) != self.dismissed_hint
                && animator.view.round.is_none_or(|it| it == 1)
                && !animator.lags_behind_a_victory()
                && self.news.summary.is_none()
        };
        let hint = animator.newest_tile.filter(is_fresh).and_then(|it| client.hint(it));
        if settings.hide_hints {
            (None, None)
        } else {
            (lesson, lesson.map(|it| it.title_and_text().1).or(hint).map(String::from))
        }
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        animator: &Animator,
        camera: &mut BoardCamera,
        session: &mut Session,
        settings: &mut Settings,
        notice: &mut Notice,
    ) {
        self.catch_up(animator, session.client(), settings, notice);
        let (client, is_log_open) = (session.client(), edges::is_log_open(settings, session.client()));
        if client.is_in_camp() || (client.status().is_over && animator.is_still(client)) {
            return;
        }
        if !is_log_open {
            log::ticker(&ctx.layer_painter(LayerId::background()), animator, camera);
        }
        // While the computer plays every hero, nobody is waited for, so news lasts until a fight's second round.
        self.news.is_seen |=
            animator.is_still(client) && (session.host.awaits_command() || animator.view.round > Some(1));
        let ((lesson, advice), mut gift) = (self.advice(animator, session, settings), None);
        let tasks = client
            .status()
            .quest
            .into_iter()
            .chain(client.open_jobs())
            .filter(|_| animator.view.round.is_none() && animator.order.is_empty());
        let has_news = self.news.summary.is_some()
            || !self.news.finds.is_empty()
            || (!is_log_open && !self.news.story.is_empty());
        let (offset, height) =
            (vec2(-edges::right_edge(settings, client) - GAP, edges::TOP), camera.clear.height() - 100.0);
        let (covered, is_dismissed) = widgets::float(ctx, "side cards", Align2::RIGHT_TOP, offset, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                if let Some(advice) = &advice {
                    card(ui, colours::side_colours(Side::Party).1, |ui| {
                        lesson.into_iter().for_each(|it| title(ui, it.title_and_text().0));
                        ui.label(styled(
                            format!("{} {}", icon::LIGHTBULB, keys::spelt_out(ctx, advice)),
                            theme::text(13.5),
                            theme::CREAM,
                        ));
                    });
                }
                gift = self.news(ui, client, is_log_open);
                let tasks: Vec<_> = tasks.map(|it| format!("{} {it}", icon::FLAG_PENNANT)).collect();
                if !tasks.is_empty() && self.news.summary.is_none() && self.news.finds.is_empty() {
                    card(ui, theme::INK, |ui| {
                        _ = ui.label(styled(tasks.join("\n"), theme::text(12.5), theme::BRASS))
                    });
                }
            });
            let is_dismissed = (has_news || advice.is_some())
                && Button::new("", "Put away").key(keys::DISMISS).size(WIDTH, 20.0).used(ui);
            (ui.min_rect(), is_dismissed)
        });
        if is_dismissed {
            (self.news, self.dismissed_hint) = (News::default(), animator.newest_tile);
            settings.learnt.extend(lesson);
        }
        let covered = if covered.height() > 10.0 { covered } else { Rect::NOTHING };
        let has_grown = std::mem::replace(&mut camera.card, covered).height() < covered.height();
        let is_at_rest = camera.is_still() && animator.is_still(client);
        if has_grown || (is_at_rest && std::mem::replace(&mut self.uncovered_at, self.read) != self.read) {
            uncover(camera, animator);
            let chosen = session.chosen().and_then(|it| animator.pieces.get(&it)).filter(|_| has_grown);
            chosen.into_iter().for_each(|it| camera.keep_in_view(it.area()));
        }
        gift.into_iter().for_each(|it| notice.show_refusal(session.submit_now(it)));
    }
}
