//! Symmetries keep the moves and the results.

use board_env::{
    Learnable, Symmetry,
    board_core::{Action, Checkers, Notation, Rng, Ugolki},
};

fn start<P: Notation>(rules: &str) -> P {
    *P::new_game(None, rules).unwrap().start()
}

fn assert_holds<P: Learnable>(symmetry: Symmetry, start: P) {
    let image_of = |position: &P| symmetry.of_position(position).unwrap();
    for (_, position) in start.playout(&mut Rng::new(1)).take(200) {
        let image = image_of(&position);
        assert_eq!(image_of(&image), position);
        assert_eq!(image.move_number(), position.move_number());
        assert_eq!(image.count_moves(), position.count_moves());
        let verdict = |it: P| it.outcome().map(|outcome| outcome.verdict(it.side_to_move()));
        assert_eq!(verdict(image), verdict(position));
        for mv in position.legal_moves() {
            let moved = symmetry.of_move::<P>(mv).unwrap();
            assert_eq!(image.play(moved), Ok(image_of(&position.play_unchecked(mv))));
            assert_eq!(symmetry.of_action::<P>(P::action(mv)), Some(P::action(moved)));
            let seen = position.action_for(mv);
            let expected = match symmetry {
                Symmetry::Turn => Some(seen),
                _ => symmetry.of_action::<P>(seen),
            };
            assert_eq!(Some(image.action_for(moved)), expected);
        }
    }
}

#[test]
fn the_turn_holds_where_the_colours_are_equal() {
    assert_holds(Symmetry::Turn, Checkers::START);
    assert_holds::<Ugolki>(Symmetry::Turn, start("home=3x4,must-leave,blockade"));
    for rules in ["equalize", "leave-by=9", "limit=9", "no-copying=9"] {
        assert_eq!(Symmetry::Turn.of_position::<Ugolki>(&start(rules)), None);
    }
}

#[test]
fn the_mirror_holds_where_the_homes_are_their_own_images() {
    for rules in
        ["", "tournament,blockade", "home=triangle,diagonal,limit=30", "home=2x2,must-leave"]
    {
        assert_holds::<Ugolki>(Symmetry::Mirror, start(rules));
    }
    assert_eq!(Symmetry::Mirror.of_position::<Ugolki>(&start("home=4x3")), None);
    assert_eq!(Symmetry::Mirror.of_position(&Checkers::START), None);
    assert_eq!(Symmetry::Mirror.of_action::<Checkers>(Action::new(0)), None);
}

#[test]
fn every_action_decodes_as_its_move() {
    fn check<P: Learnable>(start: P) {
        for action in (0..P::ACTIONS + 70).map(Action::new) {
            assert_eq!(start.decode(action), P::action_move(action));
            assert_eq!(start.turned().decode(action), P::action_move(action).map(P::turned_move));
        }
    }
    check(Checkers::START);
    check(Ugolki::START);
}
