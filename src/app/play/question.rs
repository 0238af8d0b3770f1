//! The panel for the game's open question: a choice, or the faces of real dice. The panel replaces the action
//! bar and leaves the board in view, since the answer may depend on the board.

use bevy_egui::egui::{Align2, Context, Event, Key, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::app::panels::edges::{BOTTOM, GAP};
use crate::app::state::{Notice, Session};
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, landmarks, theme, widgets};
use crate::client::{Client, typed_dice};
use crate::content::Dice;
use crate::engine::commands::{Answer, Command};
use crate::engine::questions::{AnswerKind, ChoiceOption, SquareChoice};

/// The maximum number of dice that get an input box each.
const BOXES: usize = 20;

/// The text typed for real dice, and the reason why the last answer was refused.
#[derive(Default)]
pub struct Typed {
    text: String,
    refusal: Option<String>,
}

/// Shows the buttons that change the roll before it is made, and returns the one that is pressed.
fn changes(ui: &mut Ui, client: Client) -> Option<Answer> {
    let keys =
        [Key::A, Key::D].map(|it| Some(Shortcut::Plain(it))).into_iter().chain(std::iter::repeat(None));
    let allowed = typed_dice::changes()
        .zip(keys)
        .map(|((name, answer), key)| (name, answer, key))
        .filter(|it| client.check(&Command::Answer(it.1.clone())).is_ok());
    allowed.fold(None, |picked, (name, answer, key)| {
        Button::new("", &name).key(key).size(0.0, 22.0).used(ui).then_some(answer).or(picked)
    })
}

pub fn show(ctx: &Context, session: &mut Session, typed: &mut Typed, notice: &Notice) {
    let Some(question) = session.client().question() else { return };
    widgets::float(ctx, "question", Align2::CENTER_BOTTOM, vec2(0.0, -GAP), |ui| {
        theme::panel().stroke((2.0, theme::BRASS)).inner_margin(10).show(ui, |ui| {
            ui.set_width(ctx.content_rect().width() - 2.0 * GAP - 24.0);
            ui.set_min_height(BOTTOM - GAP - 24.0);
            ui.horizontal_wrapped(|ui| {
                ui.label(styled(&question.sentence, theme::text(17.0), theme::CREAM));
                if notice.is_fading() && !notice.is_good {
                    ui.colored_label(theme::BAD, &notice.text);
                }
            });
            let answer = match &question.answers {
                AnswerKind::Option(options, suggested) => {
                    choice(ui, session.client(), options, *suggested).map(Ok)
                }
                AnswerKind::Faces(dice) => real_dice(ui, session.client(), (dice, question.edge), typed),
                AnswerKind::Square(choice) => square(ui, choice).map(Ok),
            };
            if let Some(answer) = answer {
                let taken = answer
                    .and_then(|it| session.submit_now(Command::Answer(it)).map_err(|why| why.to_string()));
                *typed = Typed { text: String::new(), refusal: taken.err() };
            }
        });
    });
}

/// The number of options above which their buttons are small.
const MANY: usize = 12;

/// Shows the articles on an option's items or, in a long list, on its monster or spell, so that it can be weighed against the others.
fn describe(
    ui: &mut Ui,
    client: Client,
    option: &ChoiceOption,
    suggested: Option<&ChoiceOption>,
    is_long: bool,
) {
    let mut articles = client.items_named(option);
    articles.extend(is_long.then(|| client.article_named(&option.label)).flatten());
    if let Some(suggested) = suggested.filter(|_| articles.is_empty()) {
        ui.label(if suggested == option {
            "Enter takes this.".into()
        } else {
            format!("Click to take this. Enter takes \"{}\".", suggested.label)
        });
    }
    for article in articles {
        ui.label(styled(&article.name, theme::bold(14.0), theme::BRASS));
        ui.label(styled(&article.summary, theme::bold(14.0), theme::CREAM));
        for entry in &article.entries {
            ui.label(if entry.name.is_empty() {
                entry.text.to_string()
            } else {
                format!("{}: {}", entry.name, entry.text)
            });
        }
    }
}

fn choice(ui: &mut Ui, client: Client, options: &[ChoiceOption], suggested: usize) -> Option<Answer> {
    let (mut taken, is_long) = (None, options.len() > MANY);
    let (width, height) = if is_long { (0.0, 24.0) } else { (150.0, 34.0) };
    ui.horizontal_wrapped(|ui| {
        for (index, option) in options.iter().enumerate() {
            let button = Button::new("", &option.label).key(Shortcut::numbered(index)).size(width, height);
            let shown = button
                .lit(index == suggested)
                .with_tooltip(ui, |ui| describe(ui, client, option, options.get(suggested), is_long));
            landmarks::note(ui.ctx(), format_args!("answer {index}"), shown.response.rect.center());
            if shown.used || (index == suggested && widgets::has_keys(ui) && keys::CONFIRM.pressed(ui.ctx()))
            {
                taken = Some(Answer::Option(index));
            }
        }
    });
    taken
}

/// Explains how to pick a square on the board, and offers the one that the computer would take.
fn square(ui: &mut Ui, choice: &SquareChoice) -> Option<Answer> {
    let warning = if choice.provoking.is_empty() { "" } else { " A red one draws an opportunity attack." };
    ui.label(aside(format!(
        "Click a marked square, or move to one with the arrows and press Enter.{warning}"
    )));
    let suggested = Some((choice.suggested, "Take the gold square")).filter(|it| Some(it.0) != choice.stay);
    let mut picked = None;
    ui.horizontal(|ui| {
        for (index, (square, name)) in
            suggested.into_iter().chain(choice.stay.zip(Some("Stay here"))).enumerate()
        {
            let button = Button::new("", name).key(Shortcut::numbered(index)).size(220.0, 40.0);
            let shown =
                button.with_tooltip(ui, |ui| _ = ui.label("The computer would take the gold square."));
            landmarks::note(ui.ctx(), format_args!("answer {index}"), shown.response.rect.center());
            picked = picked.or(shown.used.then_some(square));
        }
    });
    picked.map(Answer::Square)
}

/// Consumes the key events that type numbers into `text`, and leaves other keys their usual meanings.
fn take_keys(ui: &Ui, text: &mut String) {
    let is_ours = |it: char| it.is_ascii_digit() || " ,+-.".contains(it);
    ui.input_mut(|input| {
        input.events.retain(|event| match event {
            Event::Text(more) if more.chars().all(is_ours) && text.len() < 400 => {
                text.push_str(more);
                false
            }
            Event::Key { key: Key::Backspace, pressed: true, .. } => text.pop().is_none(),
            Event::Key { key, physical_key, .. } => {
                *key != Key::Space
                    && ![Some(*key), *physical_key].iter().flatten().any(|it| it.name().parse::<u8>().is_ok())
            }
            _ => true,
        })
    });
}

fn real_dice(
    ui: &mut Ui,
    client: Client,
    (dice, edge): (&Dice, Option<i32>),
    typed: &mut Typed,
) -> Option<Result<Answer, String>> {
    if widgets::has_keys(ui) {
        take_keys(ui, &mut typed.text);
    }
    let bare = dice.bare();
    let added = if dice.bonus() == 0 { String::new() } else { format!(" The game adds {:+}.", dice.bonus()) };
    let words: Vec<&str> = typed_dice::words(&typed.text).collect();
    let next = words.len() - usize::from(typed.text.ends_with(|it: char| !" ,+".contains(it)));
    let row = ui.horizontal_wrapped(|ui| {
        ui.set_row_height(44.0);
        let title = ui.label(styled(format!("Roll {bare} "), theme::display(26.0), theme::BRASS));
        landmarks::note(ui.ctx(), format_args!("Roll {bare}"), title.rect.center());
        let sides: Vec<u32> = dice.each().collect();
        for place in 0..sides.len().max(words.len()).min(BOXES) {
            let (rect, _) = ui.allocate_exact_size(vec2(52.0, 44.0), Sense::hover());
            let edge = Stroke::new(
                2.0,
                if place >= sides.len() {
                    theme::BAD
                } else if place == next {
                    theme::BRASS
                } else {
                    theme::EDGE
                },
            );
            let painter = ui.painter_at(rect);
            painter.rect(rect, 6, theme::LEATHER, edge, StrokeKind::Inside);
            let blank = || {
                (
                    sides.get(place).map(|it| format!("d{it}")).unwrap_or_default(),
                    theme::text(15.0),
                    theme::DULL,
                )
            };
            let (text, font, colour) = words
                .get(place)
                .map_or_else(blank, |it| (it.to_string(), theme::display(24.0), theme::CREAM));
            painter.text(rect.center(), Align2::CENTER_CENTER, text, font, colour);
        }
        let number = if let [word] = words[..] { word.parse::<i32>().ok() } else { None };
        let sum = number.filter(|_| sides.len() > 1);
        let name = match sum {
            _ if words.is_empty() => "Let the game roll".into(),
            Some(sum) if edge.is_some_and(|it| it != 0) => format!("The one that counts is {sum}"),
            Some(sum) => format!("The dice add up to {sum}"),
            None => "Take these".into(),
        };
        let is_taken = Button::new("", &name).key(keys::CONFIRM).size(220.0, 44.0).lit(true).used(ui);
        let total = number.filter(|it| {
            dice.bonus() != 0
                && Button::new("", &format!("The total is {it}, with {:+}", dice.bonus()))
                    .key(Shortcut::Plain(Key::T))
                    .size(220.0, 44.0)
                    .used(ui)
        });
        let from_total = total.map(|it| typed_dice::faces_for(it.saturating_sub(dice.bonus()), dice, edge));
        from_total.or(is_taken.then(|| typed_dice::read(&typed.text, dice, edge)))
    });
    let change = ui.horizontal(|ui| {
        let change = changes(ui, client);
        match &typed.refusal {
            Some(refusal) if words.is_empty() => ui.colored_label(theme::BAD, refusal),
            _ => ui.label(aside(format!("Type each face with a space between, or one total.{added}"))),
        };
        change
    });
    row.inner.or(change.inner.map(Ok))
}
