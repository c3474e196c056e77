//! The positions that a match starts from.

mod generated;
mod table;

use std::{collections::HashSet, io::Read, path::Path};

use board_core::{Game, Rng};
use board_pdn::{Reader, Recordable};

use crate::{MatchGame, OpeningsError};
use generated::Generator;

const BALLOTS: &str = "ballots";
const ELEVEN_MAN: &str = "11-man";
const BALANCED: &str = "balanced";

const GENERATED_PAIRS: usize = 100;
const BALANCED_PLIES: u8 = 4;
const MOST_FILE_MIB: u64 = 16;

/// The openings of a match. The default is the game's ballots, or balanced ones if it has none.
#[derive(Clone, Debug)]
pub struct OpeningSet<P: MatchGame>(Source<P>);

#[derive(Clone, Debug)]
enum Source<P: MatchGame> {
    Ballots,
    ElevenMan,
    Balanced,
    Random { plies: u8 },
    Listed(Vec<Game<P>>),
}

pub(crate) type Deal<P> = Box<dyn Iterator<Item = Result<Game<P>, OpeningsError>> + Send>;

impl<P: MatchGame> Default for OpeningSet<P> {
    fn default() -> OpeningSet<P> {
        let has_ballots = P::openings().is_some_and(|it| !it.ballots().is_empty());
        if has_ballots { OpeningSet::ballots() } else { OpeningSet::balanced() }
    }
}

impl<P: MatchGame> FromIterator<Game<P>> for OpeningSet<P> {
    /// Each game is played on from its last position.
    fn from_iter<I: IntoIterator<Item = Game<P>>>(games: I) -> OpeningSet<P> {
        OpeningSet(Source::Listed(games.into_iter().collect()))
    }
}

impl<P: MatchGame> OpeningSet<P> {
    /// The 156 three-move ballots of checkers that are not barred.
    pub const fn ballots() -> OpeningSet<P> {
        OpeningSet(Source::Ballots)
    }

    /// The 2,400 ballots of 11-man checkers that are not barred.
    pub const fn eleven_man() -> OpeningSet<P> {
        OpeningSet(Source::ElevenMan)
    }

    /// Openings of four random plies after which a short search finds neither side far ahead.
    pub const fn balanced() -> OpeningSet<P> {
        OpeningSet(Source::Balanced)
    }

    /// Openings of so many random plies. They differ, as far as there are enough of them.
    pub const fn random(plies: u8) -> OpeningSet<P> {
        OpeningSet(Source::Random { plies })
    }

    /// The set called `ballots`, `11-man` or `balanced`.
    pub fn built_in(name: &str) -> Option<OpeningSet<P>> {
        match &*name.to_ascii_lowercase() {
            BALLOTS => Some(OpeningSet::ballots()),
            ELEVEN_MAN => Some(OpeningSet::eleven_man()),
            BALANCED => Some(OpeningSet::balanced()),
            _ => None,
        }
    }

    /// Reads the UTF-8 `text` of the file `name`.
    ///
    /// It is PDN if the name ends in `.pdn` or a line starts with a tag. Any other has a FEN on each
    /// line, or a table with a `fen` column, of which rows with the `status` barred are left out.
    /// An opening that states no rules gets `rules`.
    ///
    /// # Errors
    /// Text that cannot be read, is over 16 MiB, or has a bad opening or none.
    pub fn read(name: &Path, text: impl Read, rules: &str) -> Result<OpeningSet<P>, OpeningsError>
    where
        P: Recordable,
    {
        let mut bytes = Vec::new();
        if text.take((MOST_FILE_MIB << 20) + 1).read_to_end(&mut bytes)? as u64
            > MOST_FILE_MIB << 20
        {
            return Err(OpeningsError::TooLarge(MOST_FILE_MIB));
        }
        let text = String::from_utf8_lossy(&bytes);
        let is_tag = |line: &str| line.trim_start().starts_with('[') && line.contains('"');
        let is_pdn = name.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdn"));
        let ruled = |game: Game<P>| replayed(&game, rules).unwrap_or(game);
        let games = match is_pdn || text.lines().any(is_tag) {
            true => Reader::new(text.as_bytes())
                .games()
                .map(|it| it.map(ruled))
                .collect::<Result<_, _>>()?,
            false => table::read(&text, rules)?,
        };
        if games.is_empty() { Err(OpeningsError::Empty) } else { Ok(games.into_iter().collect()) }
    }

    /// The openings that a match from `start` plays, in order, and how many they are.
    pub(crate) fn deal(
        &self,
        start: Game<P>,
        pairs: Option<usize>,
        may_repeat: bool,
        seed: u64,
    ) -> Result<(usize, Deal<P>), OpeningsError> {
        let mut rng = Rng::new(seed);
        let generated = |generator: Generator<P>| {
            let count = pairs.unwrap_or(GENERATED_PAIRS);
            let openings = generator.take(count).enumerate().map(move |(earlier, opening)| {
                if opening.is_new || may_repeat {
                    Ok(opening.game)
                } else {
                    Err(OpeningsError::TooFew(earlier))
                }
            });
            Ok((count, Box::new(openings) as Deal<P>))
        };
        let of_game = |name, games: Vec<Game<P>>| match games.is_empty() {
            true => Err(OpeningsError::NotOfGame { game: P::NAME, name }),
            false => Ok(games),
        };
        let mut games = match &self.0 {
            Source::Random { plies } => return generated(Generator::random(start, *plies, rng)),
            Source::Balanced => return generated(Generator::balanced(start, BALANCED_PLIES, rng)),
            Source::Ballots => of_game("three-move", ballots(&start))?,
            Source::ElevenMan => of_game(ELEVEN_MAN, eleven_man(&start))?,
            Source::Listed(games) => checked(games, &start)?.to_vec(),
        };
        if !may_repeat {
            let mut seen = HashSet::new();
            games.retain(|game| seen.insert(*game.position()));
        }
        let count = pairs.unwrap_or(games.len());
        if count > games.len() && !may_repeat {
            return Err(OpeningsError::TooFew(games.len()));
        }
        for last in (1..games.len()).rev() {
            games.swap(last, rng.below(last + 1));
        }
        Ok((count, Box::new(games.into_iter().cycle().take(count).map(Ok))))
    }
}

/// A `game` of the basic rules under `rules`, if its moves are legal there.
fn replayed<P: MatchGame>(game: &Game<P>, rules: &str) -> Option<Game<P>> {
    if rules.is_empty() || !game.rules().is_empty() {
        return None;
    }
    let is_set_up = game.start() != P::new_game(None, "").ok()?.start();
    let fen = is_set_up.then(|| game.start().to_string());
    let mut ruled = P::new_game(fen.as_deref(), rules).ok()?;
    game.moves().iter().try_for_each(|&mv| ruled.play(mv).map(drop)).ok()?;
    (ruled.quiet_plies() == game.quiet_plies()).then_some(ruled)
}

fn ballots<P: MatchGame>(start: &Game<P>) -> Vec<Game<P>> {
    let deck = P::openings().into_iter().flat_map(|it| it.deck());
    let played = |moves| {
        let mut game = start.clone();
        game.play_all(moves).ok().map(|()| game)
    };
    deck.filter_map(|it| played(it.moves())).collect()
}

fn eleven_man<P: MatchGame>(start: &Game<P>) -> Vec<Game<P>> {
    let game = |position| Game::new(position).with_draw_rules(start.draw_rules());
    P::eleven_man_ballots().into_iter().map(game).collect()
}

fn checked<'a, P: MatchGame>(
    games: &'a [Game<P>],
    start: &Game<P>,
) -> Result<&'a [Game<P>], OpeningsError> {
    for (game, number) in games.iter().zip(1..) {
        // Hub carries neither rules nor counters.
        let sent = start.start().read_hub(&game.start().to_hub()).ok();
        let (found, wanted) = (game.rules(), start.rules());
        if found != wanted {
            return Err(OpeningsError::OtherRules { number, found, wanted });
        } else if sent.as_ref() != Some(game.start())
            || game.quiet_plies() as usize > game.moves().len()
        {
            return Err(OpeningsError::Counter(number));
        } else if game.outcome().is_some() {
            return Err(OpeningsError::Finished(number));
        }
    }
    if games.is_empty() { Err(OpeningsError::Empty) } else { Ok(games) }
}
