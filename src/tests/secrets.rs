//! The party's view holds only what the party knows.

use super::delve;
use crate::content::embedded;
use crate::engine::ask::Seat;
use crate::engine::view::{View, Viewer};

#[test]
fn the_party_starts_with_one_tile_and_no_monsters_and_the_dm_with_all() {
    let game = delve(&embedded::levels()[0], None, 0, Seat::Computer);
    let [party, dm] = [Viewer::Party, Viewer::Dm].map(|viewer| View::of(game.world(), viewer));
    // The first tile is 4 squares by 3, and has a wall or a door all round.
    assert_eq!(party.patches.iter().flatten().count(), 6 * 5);
    assert_eq!((party.tokens.len(), party.fixtures.len()), (4, 1));
    assert!(dm.tokens.iter().any(|token| &*token.name == "Old Bunghole" && token.secret));
}
