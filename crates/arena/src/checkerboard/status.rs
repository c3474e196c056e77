//! A library's status line, which has no fixed form.

/// The speed in a line such as `depth 19, 4012 kN/s, 11-15`.
pub fn nodes_per_second(status: &str) -> Option<f64> {
    let status = status.to_ascii_lowercase();
    let (before, _) = status.split_once("kn/s")?;
    let figure = before.trim_end().rsplit(|it: char| !it.is_ascii_digit() && it != '.').next()?;
    figure.parse().ok().map(|thousands: f64| 1e3 * thousands).filter(|speed| speed.is_finite())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_speed_is_the_figure_before_its_unit() {
        let speeds = ["0.5s, 4012 kN/s, 11-15", "nodes=9 2.5kn/s", "book move", "kN/s"];
        assert_eq!(speeds.map(super::nodes_per_second), [Some(4_012e3), Some(2_500.0), None, None]);
    }
}
