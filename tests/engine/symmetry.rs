use std::collections::HashSet;

use othello::{Game, Position, Square, SquareSet, Symmetry, search::greedy};
use proptest::prelude::*;

use crate::reference::{arbitrary, map_position, seeded};

#[test]
fn each_name_is_the_symmetry_that_it_says() {
    let b1: Square = "b1".parse().unwrap();
    for (symmetry, image) in [
        (Symmetry::IDENTITY, "b1"),
        (Symmetry::MIRROR_COLUMNS, "g1"),
        (Symmetry::MIRROR_ROWS, "b8"),
        (Symmetry::MIRROR_DIAGONAL, "a2"),
        (Symmetry::MIRROR_ANTIDIAGONAL, "h7"),
        (Symmetry::CLOCKWISE, "h2"),
        (Symmetry::HALF_TURN, "g8"),
        (Symmetry::ANTICLOCKWISE, "a7"),
    ] {
        assert_eq!(symmetry.apply(b1).name(), image);
    }
}

#[test]
fn sets_follow_their_squares_and_symmetries_compose() {
    for (second, first) in Symmetry::ALL.into_iter().flat_map(|a| Symmetry::ALL.map(|b| (a, b))) {
        assert_eq!(first.inverse().after(first), Symmetry::IDENTITY);
        for square in SquareSet::ALL {
            assert_eq!(second.after(first).apply(square), second.apply(first.apply(square)));
            assert_eq!(first.apply(SquareSet::from(square)), first.apply(square).into());
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn all_images_have_one_canonical_position_among_them(position in arbitrary(0..=64)) {
        let images: HashSet<_> = (0..8).map(|symmetry| map_position(position, symmetry)).collect();
        prop_assert_eq!(images.len() * position.symmetries().count(), 8);
        prop_assert!(images.contains(&position.canonical().0));
        for image in images {
            let (canonical, symmetry) = image.canonical();
            prop_assert_eq!((canonical, symmetry.apply(image)), (position.canonical().0, canonical));
        }
    }

    #[test]
    fn a_turned_game_ends_in_the_turned_position(start in arbitrary(10..=40), index in 0..8_usize) {
        let mut game = Game::new(start);
        let symmetry = Symmetry::ALL[index];
        greedy(start).turns.iter().for_each(|turn| assert!(game.play(turn.action).is_ok()));
        prop_assert_eq!(symmetry.apply(game.position()), symmetry.apply(game).position());
    }

    #[test]
    fn operators_agree_with_membership(a: u64, b: u64) {
        let a = SquareSet::from_bits(a);
        let b = SquareSet::from_bits(b);
        let of = |rule: fn(bool, bool) -> bool| SquareSet::ALL.iter().filter(|&at| rule(a.contains(at), b.contains(at))).collect::<SquareSet>();
        prop_assert_eq!([a | b, a & b, a ^ b, a - b, !a], [of(|a, b| a || b), of(|a, b| a && b), of(|a, b| a != b), of(|a, b| a && !b), of(|a, _| !a)]);
    }
}

#[test]
fn the_start_is_its_own_image_in_four_ways() {
    assert_eq!(Position::START.symmetries().count(), 4);
}
