//! Moving, the computer, review, files and the menu.

use super::*;

#[test]
fn a_move_is_clicked_dragged_steered_or_typed() {
    let mut player = friends::<Checkers>(None);
    assert_eq!(player.clicks("11").count("()"), 2);
    player.clicks("15").sees("Black played 11-15.");

    let from = player.find("23");
    let to = player.find("19");
    player.send(Input::Press(from)).send(Input::Release(to)).sees("White played 23-19.");

    use KeyCode::{Enter, Right, Tab, Up};
    player.keys(&[Tab, Enter, Up, Right, Enter]).sees("Black played 15-18.");
    player.types("22 15\n").sees("2. 15-18").sees("22x15").sees("Black to move.");
}

#[test]
fn a_capture_is_marked_compulsory_and_entered_either_way() {
    let mut player = friends::<Checkers>(Some("W:W22,32:B1,11,18"));
    player.sees("must capture").sees("!╭ww╮!");
    player.clicks("32").sees("A capture is compulsory: 22x15x8.");
    player.clicks("22").clicks("15").sees("The capture must go on").types("8\n");
    assert_eq!(player.sees("White played 22x15x8.").count("><"), 2);
    assert_eq!(player.count("··"), 2);
    player.types("u22\n8\n").sees("White played 22x15x8.");
}

#[test]
fn ends_that_fit_two_captures_are_not_guessed() {
    let mut player = friends::<Checkers>(Some("W:W30:B25,26,17,18"));
    player.types("30\n14\n").sees("could be 30x21x14 or 30x23x14");
    player.types("23\n14\n").sees("White played 30x23x14.");
}

#[test]
fn a_chain_of_jumps_may_stop_or_go_on() {
    let mut player = friends::<Ugolki>(None);
    player.sees("0 of 9 arrived").types("c3d3\nf6f5\na3\nc3\n").sees("choose c3 again");
    player.types("\n").sees("White played a3-c3.");
    player.types("ua3\nc3\ne3\n").sees("White played a3-c3-e3.");
    player.types("ua3\ne3\n").sees("White played a3-c3-e3.");
    player.types("f5\ne4\n").sees("men move up, down, left and right");
}

#[test]
fn undo_and_redo_go_to_the_persons_turn() {
    let mut player =
        screen_at::<Checkers>(None, against(SideChoice::Second, Level::Easy), Theme::Plain);
    player.waits_for("Your move, White").types("u").sees("no move of yours");
    player.types("21-17\n").waits_for("Black played").types("u").sees("Took back 21-17 and");
    player.sees("Your move, White").types("r").sees("Played 21-17 and").sees("Your move, White");
    player.clicks("More").clicks("Swap").waits_for("White played").sees("Your move, Black");
    player.types("i").waits_for("Hint: try").sees("*");
}

#[test]
fn the_screen_answers_while_the_computer_thinks() {
    let mut player =
        screen_at::<Ugolki>(None, against(SideChoice::First, Level::Max), Theme::Plain);
    player.types("b3d3\n").sees("The computer is thinking");
    player.types("t").sees("h     g     f").types("f6\n").sees("It is the computer's turn.");
    player.types("u").sees("Your move, White");
    // The engine is free again long before its ten minutes are up.
    player.types("lb3d3\n").waits_for("Black played");
}

#[test]
fn a_finished_game_says_why_and_can_be_reviewed() {
    let mut player = friends::<Checkers>(Some("B:W23:B14"));
    player.types("14-18\n23x14\n").sees("White wins: Black has no pieces left.");
    player.clicks("Review").waits_for("1. 14-18?? is a blunder").sees("Better was 14-17");
    player.keys(&[KeyCode::Right]).sees("23x14 was the only move");
    player.keys(&[KeyCode::Esc]).types("uz").clicks("Yes").sees("Black wins: White resigned.");
}

#[test]
fn leaving_offers_to_save_and_the_game_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = format!("{}\n", folder.path().join("ours").display());
    let mut player = friends::<Ugolki>(None);
    player.types("b3d3\nq").sees("save it first?").types("y/no/such/folder\n").sees("Cannot write");
    player.keys(&[KeyCode::Delete]).types(&file);
    assert!(matches!(player.exit, Some(Exit::Quit)) && folder.path().join("ours.pdn").exists());

    friends::<Checkers>(None).types("s").types(&file).sees("Replace it?");
    let unchosen = Preferences { two_players: false, ..two_players() };
    let exit = Player::new(Menu::new(unchosen, Theme::Plain)).types("o").types(&file).exit.take();
    let Some(Exit::Play(opened)) = exit else { panic!() };
    assert_eq!((opened.session.kind(), opened.session.moves().len()), (GameKind::Ugolki, 1));
    assert_eq!(opened.session.seats().lone_person(), None);
}

#[test]
fn the_menu_sets_the_game_the_opponent_and_the_rules() {
    let mut player =
        Player::new(Menu::new(against(SideChoice::First, Level::Normal), Theme::Plain));
    player.sees("[Normal]").keys(&[KeyCode::Right, KeyCode::Down, KeyCode::Right]).sees("[Hard]");
    player.clicks("Second").clicks("3x4").clicks("Move 80");
    let start = player.find("Start");
    let Some(Exit::Play(start)) = player.send(Input::Press(start)).exit.take() else { panic!() };
    assert_eq!(start.session.rules(), "home=3x4,limit=80");
    assert_eq!(start.session.seats()[Side::White], Seat::Computer(Level::Hard));

    let mut again = Menu::new(two_players(), Theme::Plain);
    again.adopt(&start.session);
    Player::new(again).sees("[3x4]").sees("[Move 80]").sees("[A friend]");
}

#[test]
fn no_input_at_any_size_breaks_a_screen() {
    fn shake(mut player: Player<impl Screen>) {
        use KeyCode::{Backspace, Char, Down, End, Enter, Esc, F, Left, PageUp, Right, Tab, Up};
        let keys = [
            Tab,
            Tab,
            Tab,
            Enter,
            Enter,
            Enter,
            Esc,
            Backspace,
            Up,
            Down,
            Left,
            Right,
            PageUp,
            End,
            F(2),
        ];
        // Nothing is confirmed, so nothing is saved.
        let keys =
            [&keys[..], &"urtwlpvz?q1c-=jkm!".chars().map(Char).collect::<Vec<_>>()].concat();
        let sizes = [(80, 24), (78, 22), (77, 30), (1, 1), (0, 0), (96, 30), (150, 60)];
        for step in 0..700 {
            let random = Key::of([step, 7]).get();
            let (width, height) = sizes[step as usize / 100];
            player.terminal.backend_mut().resize(width, height);
            player.now += Duration::from_millis(200);
            let at = Position::new((random >> 8) as u16 % 50, (random >> 24) as u16 % 17);
            player.send(if random.is_multiple_of(4) {
                Input::Press(at)
            } else {
                Input::Key(keys[(random >> 40) as usize % keys.len()])
            });
            assert_eq!(player.look().contains("78x22"), width == 77);
        }
    }
    shake(screen_at::<Checkers>(None, against(SideChoice::First, Level::Easy), Theme::Colour));
    shake(friends::<Ugolki>(None));
    shake(Player::new(Menu::new(against(SideChoice::First, Level::Easy), Theme::Colour)));
}
