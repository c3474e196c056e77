//! An arrow along a route.

use std::fmt::{self, Formatter};

const COLOUR: &str = "#0f8a3c";
const HEAD_LENGTH: f64 = 15.0;
const HEAD_HALF_WIDTH: f64 = 9.0;

/// Draws through `points`, of which no two neighbours are equal, with a dot at each landing.
pub(super) fn draw(f: &mut Formatter<'_>, points: &[(i32, i32)]) -> fmt::Result {
    let [.., (from_x, from_y), (tip_x, tip_y)] = *points else { return Ok(()) };
    let angle = f64::from(tip_y - from_y).atan2(f64::from(tip_x - from_x));
    let (sin, cos) = angle.sin_cos();
    let behind_tip = |aside: f64| {
        let x = f64::from(tip_x) - HEAD_LENGTH * cos - aside * sin;
        let y = f64::from(tip_y) - HEAD_LENGTH * sin + aside * cos;
        format!("{x:.1},{y:.1}")
    };
    let bends = &points[..points.len() - 1];
    let shaft: String = bends.iter().map(|(x, y)| format!("{x},{y} ")).collect();

    writeln!(f, r#"<g fill="{COLOUR}" opacity="0.85">"#)?;
    write!(f, r#"<polyline points="{shaft}{}" fill="none" stroke="{COLOUR}" "#, behind_tip(0.0))?;
    writeln!(f, r#"stroke-width="5" stroke-linecap="round" stroke-linejoin="round"/>"#)?;
    for (x, y) in &bends[1..] {
        writeln!(f, r#"<circle cx="{x}" cy="{y}" r="5.5"/>"#)?;
    }
    let [left, right] = [HEAD_HALF_WIDTH, -HEAD_HALF_WIDTH].map(behind_tip);
    writeln!(f, r#"<polygon points="{tip_x},{tip_y} {left} {right}"/></g>"#)
}
