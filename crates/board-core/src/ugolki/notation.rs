//! Ugolki positions and moves as text.

use alloc::{
    format,
    string::{String, ToString},
};
use core::{fmt, str::FromStr};

use super::{Move, Rules, Setup, Ugolki, rules};
use crate::{
    FenError, Game, MoveError, Notation, Position, RuleOption, RulePreset, Side, Square,
    StartError, fen::Fields, text,
};

impl Notation for Ugolki {
    const NAME: &'static str = "ugolki";
    const RULE_OPTIONS: &[RuleOption] = &rules::OPTIONS;
    const RULE_PRESETS: &[RulePreset] = rules::PRESETS;

    /// The rule list is that of [`Rules`]. More of it may follow the FEN, after a semicolon.
    fn new_game(fen: Option<&str>, rules: &str) -> Result<Game<Ugolki>, StartError> {
        let (fen, attached) = fen.map(|fen| fen.split_once(';').unwrap_or((fen, ""))).unzip();
        let rules: Rules = format!("{rules},{}", attached.unwrap_or_default()).parse()?;
        let Some(fields) = fen.map(Fields::parse).transpose()? else {
            return Ok(Game::new(Ugolki::new(rules)));
        };
        let setup = Setup::from_fields(&fields)?;
        let start = setup.position(rules).map_err(FenError::from)?;
        Ok(Game::resumed(start, fields.quiet_plies.unwrap_or(0), setup.move_number()))
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let route = text::route::<Square>(text, Move::EXAMPLE)?;
        if route.len() > 2 {
            self.check_route(&route)?;
        }
        let mv = Move::new(route[0], route[route.len() - 1]);
        self.play(mv).map(|_| mv)
    }

    fn start_fen(game: &Game<Ugolki>) -> String {
        let mut fen = game.start().to_string();
        if let quiet_plies @ 1.. = game.quiet_plies_at_start() {
            fen += &format!(":H{quiet_plies}");
        }
        if let (None, number @ 2..) = (game.start().move_number(), game.first_move_number()) {
            fen += &format!(":F{number}");
        }
        fen
    }

    fn rule_list(game: &Game<Ugolki>) -> String {
        game.start().rules().to_string()
    }
}

impl FromStr for Ugolki {
    type Err = StartError;

    /// Reads a FEN, under the basic rules unless a semicolon and a rule list follow.
    fn from_str(text: &str) -> Result<Ugolki, StartError> {
        Ugolki::new_game(Some(text), "").map(|game| *game.start())
    }
}

/// `{}` writes the FEN alone. `{:#}` adds the rule options, and so parses back to the same position.
impl fmt::Display for Ugolki {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.side_to_move().letter())?;
        for side in Side::BOTH {
            write!(f, ":{}", side.letter())?;
            text::write_joined(f, self.men(side), ",")?;
        }
        if let Some(number) = self.move_number() {
            write!(f, ":F{number}")?;
        }
        if f.alternate() && self.rules() != Rules::BASIC {
            write!(f, ";{}", self.rules())?;
        }
        Ok(())
    }
}
