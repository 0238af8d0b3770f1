//! The screens before the game.

mod hero_maker;
pub mod new_game;
mod party_form;
pub mod saves;
pub mod settings;
mod spells_and_features;
mod stat_block;
mod title;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::state::{Layer, NewGameDraft, Screen, new_game_draft};

pub fn plugin(app: &mut App) {
    app.init_resource::<NewGameDraft>()
        .init_resource::<party_form::PartyDraft>()
        .init_resource::<hero_maker::HeroMaker>()
        .add_systems(OnEnter(Screen::HeroMaker), hero_maker::refresh)
        .add_systems(
            EguiPrimaryContextPass,
            hero_maker::show.in_set(Layer::Panels).run_if(in_state(Screen::HeroMaker)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            party_form::show.in_set(Layer::Panels).run_if(in_state(Screen::Party)),
        )
        .add_systems(OnEnter(Screen::Party), party_form::refresh)
        .add_systems(OnEnter(Screen::NewGame), new_game_draft::refresh)
        .add_systems(
            EguiPrimaryContextPass,
            title::show.in_set(Layer::Panels).run_if(in_state(Screen::Title)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            new_game::show.in_set(Layer::Panels).run_if(in_state(Screen::NewGame)),
        );
}
