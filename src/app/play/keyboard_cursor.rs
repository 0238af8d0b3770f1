//! The keyboard cursor on the board. It appears with the first arrow key, and disappears once it is used or
//! the mouse moves. It comes back to an enemy that can be attacked again.

use bevy_egui::egui::{Context, Event, Key, Pos2, Rect, Vec2, vec2};

use crate::app::board::{Animator, BoardCamera, area};
use crate::app::state::Session;
use crate::app::ui::keys;
use crate::client::Tool;
use crate::client::pointing::is_in_the_way;
use crate::engine::commands::Command;
use crate::engine::state::Id;
use crate::engine::view::{Token, View};
use crate::grid::{Feet, Square};

#[derive(Default)]
pub struct Cursor {
    /// The position on the board, or `None` while the cursor is hidden.
    at: Option<Pos2>,
    /// Who last used the cursor, and where.
    used: Option<(Id, Pos2)>,
    /// Whether Enter has been pressed again while that use was being played.
    is_repeated: bool,
}

/// Whether a click at a point of the board would attack somebody from where the chosen creature stands.
fn attacks(animator: &Animator, camera: &BoardCamera, session: &Session, point: Pos2) -> bool {
    let at = animator.pointing(camera, camera.to_screen(point), false);
    let plan = at.and_then(|at| session.client().click(&session.selection, at).ok());
    plan.is_some_and(|it| matches!(it.commands[..], [Command::Attack { .. }]))
}

/// Returns one square of each unexplored exit, where the floor runs off the laid tiles.
fn unexplored_exits(view: &View) -> impl Iterator<Item = Square> {
    let is_unlaid = |it: Square| view.map.index(it).is_some() && view.square_view(it).is_none();
    let leads_on = move |at: Square| {
        let has_fixture =
            || view.fixtures.iter().any(|it| is_in_the_way(&it.2) && it.1.squares().contains(&at));
        let is_at_edge = at.sides().into_iter().any(|it| is_unlaid(it) && !view.map.is_barred(at, it));
        view.map.is_open(at) && is_at_edge && !has_fixture()
    };
    let earlier = |at: Square| [Square::new(at.x - 1, at.y), Square::new(at.x, at.y - 1)];
    view.map.squares().filter(move |&at| leads_on(at) && !earlier(at).into_iter().any(leads_on))
}

/// Returns the positions that the cursor cycles through, the likeliest first: enemies, then doors, chests,
/// traps and unexplored exits, then allies. With `is_for_friends`, allies and enemies change places.
fn targets(animator: &Animator, who: &Token, is_for_friends: bool) -> Vec<Pos2> {
    let tokens = animator.view.tokens.iter().filter(|it| !it.dead).map(|token| {
        // The top half of a square points at the creature flying there.
        let lift = vec2(0.0, if token.height > Feet::ZERO { -0.1 } else { 0.1 });
        let rank = match (token.is_offstage, (token.side == who.side) == is_for_friends) {
            // Only a DM sees the monsters that are waiting off the board.
            (true, _) => 3,
            (false, true) => 0,
            (false, false) => 2,
        };
        (rank, area(token.space.at).center() + lift)
    });
    let things = animator.view.fixtures.iter().filter(|it| is_in_the_way(&it.2)).map(|(_, place, _)| {
        (1, place.squares().into_iter().map(area).fold(Rect::NOTHING, Rect::union).center())
    });
    let ways = unexplored_exits(&animator.view).map(|it| (1, area(it).center()));
    let (mut all, from): (Vec<_>, _) =
        (tokens.chain(things).chain(ways).collect(), area(who.space.at).center());
    all.sort_by_key(|(rank, at)| (*rank, at.distance_sq(from) as i32));
    all.into_iter().map(|it| it.1).collect()
}

fn step(event: &Event) -> Option<Vec2> {
    let ways = [
        (Key::ArrowLeft, Vec2::LEFT),
        (Key::ArrowRight, Vec2::RIGHT),
        (Key::ArrowUp, Vec2::UP),
        (Key::ArrowDown, Vec2::DOWN),
    ];
    match event {
        Event::Key { key, pressed: true, modifiers, .. } if modifiers.is_none() => {
            ways.into_iter().find(|it| it.0 == *key).map(|it| it.1)
        }
        _ => None,
    }
}

impl Cursor {
    /// Moves the cursor by the keys pressed. Returns its screen position, and whether Enter was pressed on
    /// it. The cursor starts from the square that a question has `suggested`, or else from the chosen
    /// creature.
    pub fn update(
        &mut self,
        ctx: &Context,
        animator: &Animator,
        camera: &mut BoardCamera,
        session: &Session,
        suggested: Option<Square>,
    ) -> Option<(Pos2, bool)> {
        let who = animator.view.token(session.chosen()?)?;
        let is_repeated = std::mem::take(&mut self.is_repeated) && self.at.is_none();
        if let Some((by, at)) = self.used.take() {
            self.at = self.at.or((by == who.id && attacks(animator, camera, session, at)).then_some(at));
        }
        let is_dropped =
            self.at.is_some() && session.selection.tool == Tool::Hand && keys::CANCEL.pressed(ctx);
        self.at.take_if(|_| is_dropped || ctx.input(|input| input.pointer.delta() != Vec2::ZERO));
        let before = self.at;
        for way in ctx.input(|input| input.events.iter().filter_map(step).collect::<Vec<_>>()) {
            let to = self.at.unwrap_or(area(suggested.unwrap_or(who.space.at)).center()).floor()
                + Vec2::splat(0.5)
                + way;
            let map = vec2(animator.view.map.width() as f32, animator.view.map.height() as f32);
            self.at = Some(Rect::from_min_size(Pos2::ZERO, map).shrink(0.5).clamp(to));
        }
        for key in [keys::NEXT_TARGET, keys::LAST_TARGET].into_iter().filter(|it| it.pressed(ctx)) {
            let mut all = targets(animator, who, session.client().aims_at_allies(&session.selection));
            (key == keys::LAST_TARGET).then(|| all.reverse());
            let after = all.iter().skip_while(|it| Some(**it) != self.at).nth(1);
            self.at = after.or(all.first()).copied();
        }
        let at = self.at?;
        (self.at != before).then(|| camera.keep_in_view(Rect::from_pos(at)));
        let is_used = self.at.take_if(|_| is_repeated || keys::CONFIRM.pressed(ctx)).is_some();
        self.used = is_used.then_some((who.id, at));
        Some((camera.to_screen(at), is_used))
    }

    /// Keeps an Enter that comes while the last one's attack is in the air, for the next attack.
    pub fn hear_early_press(&mut self, ctx: &Context) {
        self.is_repeated |= self.used.is_some() && keys::CONFIRM.pressed(ctx);
    }

    /// Hides the keyboard cursor.
    pub fn hide(&mut self) {
        self.at = None;
    }
}

#[cfg(test)]
mod tests {
    use super::unexplored_exits;
    use crate::content::Source;
    use crate::engine::events::Viewer;
    use crate::engine::state::Seat;
    use crate::engine::view::View;
    use crate::grid::Square;
    use crate::tests;

    #[test]
    fn an_opening_is_one_way_on_however_wide_it_is_and_a_shut_door_is_none() {
        let level = r#"Level(map: ["..#........", "..+........", "..#........", "..######..#", "..######..#", "..######..#"],
            start: [(3, 2)], party: ["fighter"], goal: Reach((0, 0)), tiles: [(name: "Closet", from: (0, 0), to: (1, 5)),
            (name: "Hall", from: (3, 0), to: (10, 2)), (name: "Stair", from: (8, 3), to: (9, 5))])"#;
        let game = tests::delve(&Source::new("hall", level), None, 1, Seat::Computer);
        assert_eq!(
            Vec::from_iter(unexplored_exits(&View::of(game.world(), Viewer::Party))),
            [Square::new(8, 2)]
        );
    }
}
