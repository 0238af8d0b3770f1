//! Imports a battle map that is only a picture. The grid is guessed, and the user draws the walls in the
//! editor.

use super::{Drawing, Imported, Made, rooms};
use crate::content::{
    Ability, Backdrop, DamageKind, Dice, EventAction, EventDef, Ground, Harm, ItemId, LONGEST_SIDE, Level,
    Light, Outcome, Rows, TileDef,
};

/// The usual sizes of a square in pixels, the likeliest first.
const USUAL: [u32; 9] = [140, 100, 70, 256, 128, 150, 72, 64, 50];

/// Returns an empty level, with an event table that is only atmosphere.
pub fn bare_level(name: String) -> Level {
    let event = |on, text: &str, action| EventDef { on, text: text.into(), then: vec![action] };
    let stumble = Harm {
        save: Some((Ability::Dex, 10)),
        outcomes: vec![Outcome::Damage(Dice::flat(1), DamageKind::Bludgeoning)],
        ..Harm::default()
    };
    let breather = Harm { outcomes: vec![Outcome::Heal(Dice::flat(1))], ..Harm::default() };
    let events = vec![
        event((2, 10), "The floor shifts underfoot.", EventAction::OneHero(stumble)),
        event(
            (11, 15),
            "For a moment it is perfectly quiet, and you catch your breath.",
            EventAction::EveryHero(breather),
        ),
        event((16, 24), "Somebody has left a torch here, unlit.", EventAction::Find(ItemId::of("torch"))),
    ];
    Level { name, events, ..Level::default() }
}

/// Returns the size of a square in pixels, if a name such as "Tavern 30x20" gives the grid.
fn named_square(name: &str, (width, height): (u32, u32)) -> Option<f64> {
    let name = name.to_lowercase().replace('×', "x").replace(" x ", "x");
    name.split(|it: char| it != 'x' && !it.is_ascii_digit()).find_map(|word| {
        let (columns, rows) = word.trim_matches('x').split_once('x')?;
        let (across, down) =
            (f64::from(width) / columns.parse::<f64>().ok()?, f64::from(height) / rows.parse::<f64>().ok()?);
        ((across / down - 1.0).abs() < 0.02 && across >= 10.0).then_some(across)
    })
}

pub fn convert(name: String, drawing: Drawing) -> Result<Imported, String> {
    let (width, height) = drawing.size;
    let even = USUAL
        .into_iter()
        .find(|side| width % side == 0 && height % side == 0 && width.min(height) / side >= 5);
    let guess =
        named_square(&name, drawing.size).unwrap_or(even.unwrap_or((width.min(height) / 5).min(70)).into());
    let square = guess
        .max(Backdrop::LEAST_SQUARE)
        .max((f64::from(width.max(height)) / f64::from(LONGEST_SIDE)).ceil());
    let picture =
        Backdrop { file: String::new(), square: square.into(), origin: Default::default(), found: None };
    let size @ (columns, rows) = picture.squares_over(drawing.size);
    let floor = Rows::new(size, |_| Ground::Floor);
    let tiles = TileDef { light: Light::Bright, ..TileDef::named("Room 1") }
        .over([floor.block()])
        .into_iter()
        .collect();
    let mut level = Level { picture: Some(picture), map: floor.written(), tiles, ..bare_level(name) };
    rooms::span(&mut level, &rooms::Part::new()).map_err(|_| "this picture is too small to be a map")?;
    Ok(Imported {
        made: Made::Level(level.into(), Some(drawing)),
        summary: format!("a level of {columns}x{rows} squares, with no walls"),
        report: vec![format!(
            "A square is taken to be {square:.1} pixels. Align the grid on the editor's Picture page."
        )],
    })
}
