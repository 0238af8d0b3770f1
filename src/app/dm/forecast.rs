//! Shows how an encounter is likely to go, from fights that the computer plays on another thread.

use std::sync::{Arc, Mutex, PoisonError};

use bevy_egui::egui::Ui;
use egui_phosphor::fill as icon;

use crate::app::state::Session;
use crate::app::ui::fields::ROW;
use crate::app::ui::widgets::{self, Button, aside, styled};
use crate::app::ui::{landmarks, theme};
use crate::engine::state::Id;
use crate::host::Revision;
use crate::lab::sim::{Encounter, Forecast};

/// How many fights a forecast is made of.
const FIGHTS: u32 = 100;

/// The latest forecast, with the state of the game and the monsters that it is for.
#[derive(Default)]
pub struct Forecaster(Option<((Revision, Vec<Id>), SharedForecast)>);

/// A forecast that another thread is filling in.
type SharedForecast = Arc<Mutex<Forecast>>;

fn start(session: &Session, monsters: Vec<Id>) -> SharedForecast {
    let (moment, map, shared) =
        (session.host.game().checkpoint(), session.host.prepared(), Arc::<Mutex<Forecast>>::default());
    // The thread stops when nobody waits for its figures any more.
    let own = Arc::downgrade(&shared);
    let report = move |so_far| {
        own.upgrade().map(|it| *it.lock().unwrap_or_else(PoisonError::into_inner) = so_far).is_some()
    };
    std::thread::spawn(move || report(Encounter::new(&moment, map, &monsters).forecast(FIGHTS, &report)));
    shared
}

impl Forecaster {
    /// Shows the forecast for some monsters. In a fight, where each step would start it again, it waits to be asked.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, monsters: Vec<Id>) {
        if monsters.is_empty() {
            return;
        }
        widgets::heading(ui, "How it is likely to go");
        let key = (session.host.revision(), monsters);
        if self.0.as_ref().is_none_or(|it| it.0 != key) {
            let is_wanted = !session.client().is_fighting()
                || Button::new(icon::CHART_BAR, "Work it out from here")
                    .size(ui.available_width(), ROW)
                    .used(ui);
            self.0 = is_wanted.then(|| (key.clone(), start(session, key.1)));
        }
        let Some(((_, monsters), shared)) = &self.0 else { return };
        let all = *shared.lock().unwrap_or_else(PoisonError::into_inner);
        if all.fights < FIGHTS {
            ui.ctx().request_repaint();
            ui.label(aside(format!("Playing fight {} of {FIGHTS}…", all.fights + 1)));
            return;
        }
        let label = ui.label(styled(
            all.label(),
            theme::bold(16.0),
            theme::health(1.0 - all.with_a_fall as f32 / FIGHTS as f32),
        ));
        landmarks::note(ui.ctx(), "Forecast", label.rect.center());
        let mean = |total: i64| total as f32 / FIGHTS as f32;
        ui.label(styled(
            format!(
                "Of {FIGHTS} fights against {}, the party wins {}. A hero drops in {}, and one dies in {}.",
                if monsters.len() == 1 { "this one".into() } else { format!("these {}", monsters.len()) },
                all.wins,
                all.with_a_fall,
                all.with_a_death
            ),
            theme::text(13.5),
            theme::CREAM,
        ));
        ui.label(aside(format!(
            "On average: {:.1} rounds, {:.0} damage taken, {:.1} levels of spell slots. The computer plays both sides, from the party's wounds and slots as they are.",
            mean(all.rounds), mean(all.damage_taken), mean(all.spell_levels)
        )));
    }
}
