//! What the game is waiting for, as one page sees it: the line along the top, and the card under the board.

use super::{Screen, Standing, board};
use crate::client::{QuestionView, typed_dice};
use crate::engine::commands::{Answer, Command};
use crate::engine::questions::{AnswerKind, Respondent, SquareChoice};
use crate::engine::state::{Id, Seat};
use crate::host::Pause;
use crate::server::choices::Aimed;
use crate::server::intent::{Intent, Management};
use crate::server::protocol::{Block, Button, Frame, Ink, SecondTap, Status};

impl Screen<'_> {
    /// The open question, if this page may answer it.
    pub(super) fn question_for_us(&self) -> Option<QuestionView> {
        self.client.question().filter(|it| match it.seat {
            Respondent::Player(who) => self.standing.owns(self.client, who),
            Respondent::Table => matches!(self.standing, Standing::Host),
            Respondent::Dm => false,
        })
    }

    /// The party's creature whose player the game is waiting for, if any.
    fn awaited(&self) -> Option<Id> {
        match (self.client.question().map(|it| it.seat), self.host.pause()) {
            (Some(Respondent::Player(who)), _) => Some(who).filter(|&it| self.client.master_of(it).is_some()),
            _ if !self.host.awaits_command() => None,
            (_, Some(Pause::Closing { hero, .. })) => Some(hero),
            _ => self.client.whose_turn(),
        }
    }

    fn answer(&self, label: &str, answer: Answer) -> Button {
        self.button(label, Intent::Do(label.into(), Command::Answer(answer).into()))
    }

    fn add_choice_of_square(&self, frame: &mut Frame, choice: &SquareChoice) {
        let (risky, safe): (Vec<_>, Vec<_>) =
            choice.squares.iter().partition(|it| choice.provoking.contains(it));
        frame.marks.extend([
            board::squares(safe, Ink::Sky, 0.16),
            board::squares(risky, Ink::Bad, 0.2),
            board::squares([choice.suggested], Ink::Brass, 0.45),
        ]);
        let warning =
            if choice.provoking.is_empty() { "" } else { " A red one draws an opportunity attack." };
        frame.dock.push(Block::text(format!("Tap a marked square.{warning}"), Ink::Faded));
        let usual = Some((choice.suggested, "The gold square"))
            .filter(|it| Some(it.0) != choice.stay)
            .into_iter()
            .chain(choice.stay.zip(Some("Stay here")));
        let mut buttons: Vec<Button> =
            usual.map(|(square, label)| self.answer(label, Answer::Square(square))).collect();
        if let Some(Aimed::Point(_, at)) = self.choices.aimed.as_ref()
            && choice.squares.contains(&at.square)
        {
            frame.marks.push(board::squares([at.square], Ink::Cream, 0.4));
            let confirm = buttons.push_mut(self.answer("This square", Answer::Square(at.square)).lit(true));
            frame.second_tap = Some(SecondTap::on(at.square, confirm.press));
        }
        frame.dock.push(Block::buttons(buttons));
    }

    fn add_question(&self, frame: &mut Frame, question: &QuestionView) {
        frame.dock.push(Block::heading(&question.sentence));
        match &question.answers {
            AnswerKind::Option(options, suggested) => {
                let articles = options.iter().flat_map(|it| self.client.items_named(it));
                let about = |entries: &[crate::client::Entry]| {
                    entries
                        .iter()
                        .map(|it| format!("{} {}", it.name, it.text).trim().to_string())
                        .collect::<Vec<_>>()
                        .join("\n")
                };
                frame
                    .dock
                    .extend(articles.map(|it| Block::entry(&it.name, &it.summary, about(&it.entries), [])));
                let each = options.iter().enumerate().map(|(index, it)| {
                    self.answer(&it.label, Answer::Option(index)).lit(index == *suggested)
                });
                frame.dock.push(Block::buttons(each));
            }
            AnswerKind::Square(choice) => self.add_choice_of_square(frame, choice),
            AnswerKind::Faces(dice) => {
                let added = if dice.bonus() == 0 {
                    String::new()
                } else {
                    format!(" The game adds {:+}.", dice.bonus())
                };
                let changes = typed_dice::changes()
                    .filter(|it| self.client.check(&Command::Answer(it.1.clone())).is_ok());
                let changes: Vec<Button> = changes.map(|(name, answer)| self.answer(&name, answer)).collect();
                frame.dock.push(Block::text(
                    format!("Roll {}, and type each face or their total.{added}", dice.bare()),
                    Ink::Cream,
                ));
                frame.dock.push(Block::Dice { sides: dice.each().take(20).collect() });
                frame
                    .dock
                    .extend((changes.len() > 1).then(|| Block::entry("Change the roll", "", "", changes)));
                frame.dock.push(Block::buttons([
                    self.answer("Let the game roll", Answer::Roll),
                    self.button("Take these", Intent::Dice).with_field("dice").lit(true),
                ]));
            }
        }
    }

    /// Returns the buttons with which the page decides on the proposal at an index.
    pub(super) fn replies(&self, index: usize, yes: &str) -> Vec<Button> {
        let proposal = &self.room.proposals[index];
        let reply = |agrees| match self.player() {
            Some(_) => Intent::Reply(index, agrees),
            None => Intent::Manage(Management::Decide(index, agrees)),
        };
        match self.player() {
            Some(player) if self.room.undecided(proposal).iter().all(|it| it.hero != player.hero) => {
                Vec::from_iter((proposal.by == player.hero).then(|| self.button("Never mind", reply(false))))
            }
            _ => vec![self.button("Not now", reply(false)), self.button(yes, reply(true)).lit(true)],
        }
    }

    /// Shows the proposals that concern the page. Returns whether any is waiting for it.
    fn add_proposals(&self, frame: &mut Frame) -> bool {
        let mut is_awaited = false;
        for (index, (proposal, words)) in
            self.room.proposals.iter().zip(self.room.waiting(self.host)).enumerate()
        {
            if proposal.agreed.is_some() || self.player().is_none_or(|it| it.hero == proposal.by) {
                let replies = self.replies(index, if self.player().is_some() { "Agree" } else { "Allow" });
                is_awaited |= replies.len() > 1;
                frame.marks.extend(proposal.marks().iter().flat_map(|it| board::mark(&self.common.view, it)));
                let dm = if proposal.needs_the_dm && self.player().is_some() {
                    ". The DM has yet to allow it."
                } else {
                    ""
                };
                frame.dock.extend([Block::text(words + dm, Ink::Brass), Block::buttons(replies)]);
            }
        }
        is_awaited
    }

    /// Returns the button that moves the game on.
    fn main_button(&self) -> Option<Button> {
        let (is_ours, is_open) = (
            self.awaited().is_some_and(|it| self.standing.owns(self.client, it)),
            self.host.awaits_command(),
        );
        match self.host.pause() {
            _ if !is_open || self.client.is_in_camp() => None,
            Some(Pause::Closing { .. }) if !is_ours => None,
            Some(_) => Some(self.button("Go on", Intent::Pause).lit(true)),
            None if self.client.status().is_done_here => {
                Some(self.command("Leave", Command::Retreat).lit(true))
            }
            None if !self.client.is_fighting() => self
                .has_board()
                .then(|| self.deed("End turn", "End the turn for the whole party", Command::EndTurn)),
            None if !is_ours => None,
            None if self.has_board() && self.client.unused_turn().is_some() => {
                Some(self.button("End turn", Intent::Aim(Some(Aimed::EndTurn))).showing_the_board())
            }
            None => Some(
                self.command("End turn", Command::EndTurn)
                    .lit(self.client.turn(&self.choices.selection).is_some_and(|it| it.action.is_err())),
            ),
        }
    }

    fn status(&self, is_asked: bool) -> Status {
        let (view, awaited) = (&self.common.view, self.awaited());
        let is_ours = awaited.is_some_and(|it| self.standing.owns(self.client, it));
        let (text, is_yours) = match (awaited, self.host.pause()) {
            _ if let Some(ending) = self.client.ending() => (ending.title.into(), false),
            (Some(who), _) if self.player().is_none() => {
                (format!("Waiting for {}", self.name_of(who)), false)
            }
            _ if is_asked => ("Your answer is needed".into(), true),
            (_, Some(Pause::Closing { enemy, .. })) if is_ours => {
                (format!("{} is closing in: step away, or go on", self.name_of(enemy)), true)
            }
            (Some(who), Some(Pause::Closing { .. })) => (format!("Waiting for {}", self.name_of(who)), false),
            (Some(who), _) if self.client.has_question() => {
                (format!("Waiting for {}", self.name_of(who)), false)
            }
            (_, Some(Pause::Asked)) => ("Paused".into(), false),
            _ if is_ours => ("Your turn".into(), true),
            _ if let Some(current) = view.order.iter().find(|it| Some(it.id) == view.current) => {
                (format!("{}'s turn", current.name), false)
            }
            _ if self.client.is_in_camp() => (self.client.status().time, false),
            _ => (self.client.status().exploring, false),
        };
        Status { text, is_yours }
    }

    /// Returns the offer to let the computer play a hero for whom nobody is answering.
    fn stand_in(&self) -> Option<Button> {
        let who = self.awaited()?;
        let is_free = self.room.invitation.player_of(self.client.master_of(who)?).is_none();
        (self.room.is_unattended && is_free).then(|| {
            self.button(
                format!("Let the computer play {}", self.name_of(who)),
                Intent::HandOver(who, Seat::Computer),
            )
        })
    }

    fn add_advice(&self, frame: &mut Frame) {
        if let Some(ending) = self.client.ending() {
            return frame.dock.push(Block::text(ending.story, Ink::Cream));
        }
        let is_handed_over =
            self.hero().filter(|&it| self.client.is_left_to_the_computer(it) && self.player().is_some());
        let taking_back = is_handed_over.map(|it| {
            self.button("The computer plays your hero: take it back", Intent::HandOver(it, Seat::Person))
        });
        frame.dock.extend(taking_back.or_else(|| self.stand_in()).map(|it| Block::buttons([it])));
        if !self.has_board() {
            frame.dock.extend(self.news(2));
        }
        if self.acting().is_some() && frame.ground.is_some() && self.host.awaits_command() {
            let turn = self.client.turn(&self.choices.selection).filter(|it| !it.has_turn && it.can_step);
            frame.dock.extend(turn.map(|it| {
                Block::text(
                    format!("You have {} saved. Tap a square to spend it now.", it.movement_left),
                    Ink::Faded,
                )
            }));
            frame.dock.extend(
                self.client
                    .warning(&self.choices.selection)
                    .map(|it| Block::text(format!("⚠ {it}"), Ink::Bad)),
            );
        }
    }

    pub(super) fn add_dock(&self, frame: &mut Frame) {
        frame.dock.extend(self.notice());
        if self.client.ending().is_some() {
            frame.quick.clear();
        }
        let question = self.question_for_us();
        if let Some(question) = &question {
            frame.quick.clear();
            self.add_question(frame, question);
        }
        let is_asked = question.is_some() || self.add_proposals(frame);
        if question.is_none() && !(frame.ground.is_some() && self.add_aim(frame)) {
            self.add_advice(frame);
        }
        let can_step = self
            .client
            .turn(&self.choices.selection)
            .is_some_and(|it| it.may_move_off_turn && it.movement_left.0 > 0);
        frame.can_interrupt = can_step
            && frame.ground.is_some()
            && self.acting().is_some()
            && self.client.is_fighting()
            && self.host.is_computers_turn()
            && self.host.is_under_way();
        (frame.main, frame.status) = (self.main_button(), Some(self.status(is_asked)));
    }
}
