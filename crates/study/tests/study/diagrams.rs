use board_study::{
    SvgDiagram,
    board_core::{Checkers, Side, Square, Ugolki},
    board_play::SquareNames,
};
use roxmltree::Document;

/// The text or the `attribute` of each element with this name.
fn values(svg: &impl ToString, element: &str, attribute: Option<&str>) -> Vec<String> {
    let svg = svg.to_string();
    let document = Document::parse(&svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(element));
    let values = elements.map(|node| attribute.map_or(node.text(), |name| node.attribute(name)));
    values.map(|value| value.unwrap_or_default().to_owned()).collect()
}

fn squares(names: &str) -> Vec<Square> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

#[test]
fn squares_have_numbers_letters_or_no_names() {
    let named =
        |names| values(&SvgDiagram::new(Checkers::START).with_square_names(names), "text", None);
    let mut numbers: Vec<u8> =
        named(Some(SquareNames::Numbers)).iter().flat_map(|it| it.parse()).collect();
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq(1..=32));
    assert_eq!(named(Some(SquareNames::Algebraic)).concat(), "a1b2c3d4e5f6g7h8");
    assert!(named(None).is_empty());
    assert_eq!(values(&SvgDiagram::new(Ugolki::START), "text", None).len(), 16);
}

#[test]
fn a_route_bends_at_each_landing_and_turns_with_the_board() {
    let diagram = SvgDiagram::new(Ugolki::START).with_route(&squares("a1 a3 a3 c3"));
    assert_eq!(values(&diagram, "polyline", Some("points")), ["38,318 38,238 103.0,238.0"]);
    let flipped = diagram.with_bottom(Side::Black);
    assert_eq!(values(&flipped, "polyline", Some("points")), ["318,38 318,118 253.0,118.0"]);

    let nowhere = SvgDiagram::new(Ugolki::START).with_route(&squares("a1 a1")).with_route(&[]);
    assert_eq!(nowhere.to_string(), SvgDiagram::new(Ugolki::START).to_string());
}

#[test]
fn a_caption_stays_text() {
    let caption = "</text><script>\"&amp;\" ]]> Ёж";
    let diagram = SvgDiagram::new(Checkers::START).with_square_names(None).with_caption(caption);
    assert_eq!(values(&diagram, "text", None), [caption]);
    assert_eq!(values(&diagram, "title", None), [caption]);
    assert!(values(&diagram, "script", None).is_empty());

    let unwritable = diagram.with_caption("a\0\u{1b}\u{ffff}b");
    assert_eq!(values(&unwritable, "text", None), ["a\u{fffd}\u{fffd}\u{fffd}b"]);
}

#[test]
fn a_long_caption_is_wrapped_whole() {
    let caption = format!("{} {}\nend", "word ".repeat(20), "ы".repeat(100));
    let diagram = SvgDiagram::new(Checkers::START).with_square_names(None).with_caption(&caption);
    let lines = values(&diagram, "text", None);
    assert!(lines.iter().all(|line| (1..=42).contains(&line.chars().count())), "{lines:?}");
    assert_eq!(lines.concat().replace(' ', ""), caption.replace([' ', '\n'], ""));
}
