//! Clocks, offers, teaching, history, positions, and Russian.

use KeyCode::{Down, End, Enter, Esc, Home, Left, PageUp, Right};

use super::*;

impl<S: Screen> Player<S> {
    fn lets_pass(&mut self, seconds: u64) -> &mut Self {
        self.look();
        self.now += Duration::from_secs(seconds);
        self
    }

    fn pastes(&mut self, text: &str) -> &mut Self {
        self.screen.paste(text);
        self
    }
}

#[test]
fn clocks_wait_for_the_first_move_and_behind_a_dialog() {
    let timed = Preferences { clock: "1+2".parse().ok(), ..two_players() };
    let mut player = screen_at::<Ugolki>(None, timed, Theme::Plain);
    assert_eq!(player.lets_pass(500).count("1:00"), 2);
    player.types("b3d3\n").lets_pass(15).sees("1:02").sees("0:45");
    player.types("?").lets_pass(500).keys(&[Esc]).sees("0:45");
    player.lets_pass(45).sees("White wins: Black ran out of time.");
    player.types("u").sees("The game goes on.").sees("Black to move.");
}

#[test]
fn a_friend_or_the_computer_answers_a_draw_offer() {
    let mut player = friends::<Checkers>(None);
    player.types("=").sees("Does White agree?").types("n").sees("White declines the draw.");
    player.types("=").sees("play a move first").types("11-15\n=y").sees("Draw by agreement.");

    let white = against(SideChoice::White, Level::Easy);
    screen_at::<Ugolki>(None, white, Theme::Plain).types("=").waits_for("Black declines");
    let far_ahead = Some("W:W21-32:B1-8");
    screen_at::<Checkers>(far_ahead, white, Theme::Plain).types("=").waits_for("Draw by agreement");
}

#[test]
fn teaching_sets_goals_warns_once_and_closes_with_a_note() {
    let learning = Preferences { teaching: Some(true), ..two_players() };
    let mut player = screen_at::<Checkers>(Some("B:W23:B14"), learning, Theme::Plain);
    player.sees("Goal: capture a piece").types("14-18\n").sees("comes 23x14").sees("Black to move");
    player
        .types("14-18\n")
        .sees("Black played 14-18.")
        .types("23x14\n")
        .sees("Best jump: White's 23x14");
    player.types("uuk14-18\n").sees("Black played 14-18.");
    assert_eq!(player.count("Goal") + player.count("first capture"), 0);
}

#[test]
fn stalling_is_pointed_out_once_and_the_rule_stays_on_offer() {
    let waiting = "B:Wh8,h7,g8,e8:Ba1,b1,e4,g7";
    let mut player = game::<Ugolki>(waiting, "home=2x2", two_players(), Theme::Plain);
    player
        .types("e4d4\ne8d8\nd4e4\nd8e8\ne4d4\ne8d8\n")
        .sees("Black is stalling at home, and nobody");
    player.types("nd4e4\n").sees("press !").types("!y").sees("leave-by=15");
}

#[test]
fn play_goes_on_from_an_earlier_move_or_from_a_review() {
    let mut player =
        screen_at::<Ugolki>(None, against(SideChoice::First, Level::Easy), Theme::Plain);
    player
        .types("b3d3\n")
        .waits_for("Black played")
        .keys(&[PageUp])
        .lets_pass(5)
        .sees("plays on from here");
    player
        .keys(&[Home, End])
        .sees("Your move, White")
        .clicks("b3-d3")
        .keys(&[Enter])
        .waits_for("Black played");
    player.keys(&[Home]).types("c3c4\n").waits_for("Black played").sees("1. c3-c4");

    let mut player = friends::<Checkers>(Some("B:W23:B14"));
    player.types("14-18\n23x14\nv").waits_for("is a blunder").keys(&[Enter]);
    player.types("14-17\n").sees("Black played 14-17.");
}

#[test]
fn a_game_that_is_only_being_looked_through_is_saved_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("whole.pdn");
    let mut player = friends::<Checkers>(None);
    player.types("11-15\n23-19\nzy").keys(&[Home]).types(&format!("s{}\n", file.display()));
    let saved = std::fs::read_to_string(file).unwrap();
    assert!(saved.contains("resignation") && saved.ends_with("1. 11-15 23-19 *\n"), "{saved}");
}

#[test]
fn live_analysis_follows_the_position_and_gives_way_to_a_hint() {
    let mut player = friends::<Checkers>(None);
    player.types("y").waits_for("For Black, depth").types("i").waits_for("Hint: try");
    player.types("11-15\n").waits_for("For White, depth");
    assert_eq!(player.types("y").count("depth"), 0);
}

#[test]
fn a_fen_is_shown_and_a_pasted_one_runs_no_command() {
    let mut player = friends::<Checkers>(Some("B:WK32:BK1"));
    player
        .types("1-5\n/")
        .sees("W:WK32:BK5:H1:F1")
        .pastes("B:W0:B1")
        .types("\n")
        .sees("no square \"0\"");
    player.keys(&[Esc]).pastes("[FEN \"W:W22:B11,18\"]\r\n").types("\n").sees("save it first?");
    player
        .types("n")
        .sees("White to move, and must capture.")
        .pastes("c3:g7")
        .types("\n")
        .sees("White wins");
}

#[test]
fn checkers_answers_in_the_notation_that_was_typed() {
    let mut player = friends::<Checkers>(None);
    player.types("f6-e5\n").sees("Black played f6-e5.").sees("h     g     f");
    player.types("a1-b2\n").sees("b2 is not free.").types("22-18\n").sees("1. 11-15");
    player.types("j").sees("1. f6-e5");
}

#[test]
fn the_russian_layout_moves_and_commands_by_its_keys() {
    let mut player = screen_at::<Ugolki>(None, in_russian(two_players()), Theme::Plain);
    player
        .types("В3-в3\nа6-а5\n")
        .sees("Чёрные сыграли f6-f5.")
        .types("г")
        .sees("Отменено: f6-f5.");
    player
        .types("Н6-Н5\n")
        .sees("h6-h5")
        .types("я")
        .sees("Белые сдаются?")
        .types("н")
        .sees("белые сдались");
    assert!(matches!(player.types("й").exit, Some(Exit::Quit)));
}

#[test]
fn no_text_is_cut_off_or_left_untranslated_in_the_smallest_window() {
    for (&language, &kind) in
        Language::ALL.iter().flat_map(|it| GameKind::ALL.iter().map(move |kind| (it, kind)))
    {
        let words = words_in(language);
        let ending = |id: &str| words.message(id, &[]).rsplit(' ').next().unwrap().to_owned();
        let preferences = Preferences { words, ..against(SideChoice::First, Level::Beginner) };
        let mut menu = Player::new(Menu::new(preferences, Theme::Plain));
        menu.terminal.backend_mut().resize(78, 22);
        if kind == GameKind::Ugolki {
            menu.keys(&[Right]).sees(&ending("menu-triangle"));
        }
        menu.sees(&ending(&format!("how-to-play-{kind}"))).sees(&ending("button-quit"));
        for keys in [&[Down, Left][..]].into_iter().chain([&[Down][..]; 12]) {
            let seen = menu.keys(keys).look();
            assert!(
                !["menu-", "rule-", "level-", "{"].iter().any(|id| seen.contains(id)),
                "{seen}"
            );
        }

        board_core::for_game!(kind, P => {
            let mut player = screen_at::<P>(None, preferences, Theme::Plain);
            player.terminal.backend_mut().resize(78, 22);
            player.sees(&ending("button-more")).sees(&ending("button-quit")).sees("◀");
            player.types("?").sees(&ending(&format!("how-to-play-{kind}"))).sees("><").sees(&ending("button-close"));
        });
    }
}

#[test]
fn the_menu_has_clocks_lots_teaching_and_the_language() {
    let mut player = Player::new(Menu::new(two_players(), Theme::Plain));
    player
        .clicks("Ugolki (")
        .clicks("2x2")
        .clicks("Draw lots")
        .clicks("5+3")
        .clicks("Русский")
        .sees("Уголки");
    let Some(Exit::Play(start)) = player.keys(&[Enter]).exit.take() else { panic!() };
    assert_eq!(start.session.rules(), "home=2x2");
    assert_eq!(start.session.clocks().unwrap().control().to_string(), "5+3");
    assert!(start.seating.greeting.starts_with("По жребию") && !start.seating.is_teaching);

    let Some(Exit::Play(start)) = player.clicks("Новичок").keys(&[Enter]).exit.take() else {
        panic!()
    };
    assert!(start.seating.is_teaching);
}

#[test]
fn a_copier_is_warned_and_a_winner_is_told_the_margin() {
    let mut player = game::<Ugolki>("", "no-copying=2", two_players(), Theme::Plain);
    player.types("c3d3\n").sees("Copying White at move 2 loses the game!");
    player.types("f6e6\nb3b4\n").sees("Last warning: g6-g5 copies White, and loses!");
    player.types("g6g5\n").sees("White wins: Black copied White's moves.");

    let mut player = game::<Ugolki>("", "no-copying=2", in_russian(two_players()), Theme::Plain);
    player.types("c3d3\n").sees("2-й ход — проиграете!");
    player.types("f6e6\nb3b4\n").sees("g6-g5 проигрывает!");

    let nearly_in = "W:Wg6,h7,g8,h8:Ba1,b1,a2,b4";
    let mut player = game::<Ugolki>(nearly_in, "home=2x2", two_players(), Theme::Plain);
    player.types("g6g7\n").sees("White wins, by 2 moves.");
}

#[test]
fn the_lowest_window_has_room_for_every_option_of_ugolki_and_the_help() {
    let mut player = Player::new(Menu::new(two_players(), Theme::Plain));
    player.terminal = Terminal::new(TestBackend::new(78, 22)).unwrap();
    player.keys(&[KeyCode::Right]).sees("No copying").sees("Blockade").sees("that rule.");
}
