//! The moves of a game, as one argument.

use anyhow::Result;
use penult::Picture;

/// Plays the moves, between which commas and numbers such as `1.` may stand. A word that is the name of a
/// site is always that site.
pub fn with_moves(picture: Picture, moves: &str) -> Result<Picture> {
    let names = picture.positions().next().map_or(&[][..], |it| it.board().rules().site_names());
    let is_site = |word: &str| names.iter().any(|name| name == word);
    let is_number =
        |word: &str| word.strip_suffix('.').is_some_and(|digits| digits.parse::<u32>().is_ok());
    let sites = moves.split_whitespace().flat_map(|word| {
        let whole = [word, word.trim_end_matches(',')].into_iter().find(|word| is_site(word));
        whole.map_or_else(|| word.split(',').collect(), |site| vec![site])
    });
    let sites = sites.filter(|word| !word.is_empty() && (!is_number(word) || is_site(word)));
    Ok(picture.with_game(&sites.collect::<Vec<_>>())?)
}
