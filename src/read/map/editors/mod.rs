//! Levels from the editors Tiled and LDtk: choosing among their layers, and laying those over each other.

mod element;
mod ldtk;
mod objects;
mod tiled;
mod tilesets;

use std::path::Path;

pub(super) use ldtk::{files as files_of_ldtk, read as read_ldtk};
pub(super) use tiled::{files as files_of_tiled, read as read_tiled};

use super::floors::Sheet;
use super::symbols::Symbols;
use crate::cost::Rounding;
use crate::error::{Error, Result, excerpt};
use crate::message::{Message, message, option};
use crate::read::column_names::listed;
use crate::read::input::{in_file, read_bytes};
use crate::read::legend::Terrain;
use crate::read::limits::MAP_BYTES;
use crate::read::rows::decoded;
use crate::read::{Legend, Loader};
use crate::rules::{Board, Ground};
use crate::sort::Sort;

/// What the floors of one board must agree on, where each is a level.
#[derive(Default)]
pub(in crate::read) struct Level {
    /// The properties, classes and names that a legend may use.
    pub words: Vec<String>,
    /// The first id and the name of each tileset.
    tilesets: Vec<(u32, String)>,
    /// The editor's row and column of square 0,0.
    corner: [i64; 2],
}

impl Level {
    pub fn check_floors(levels: &[Self], legend: &Legend) -> Result<()> {
        let Some((first, others)) = levels.split_first() else { return Ok(()) };
        let has_other_tiles =
            |other: &Self| first.tilesets.iter().zip(&other.tilesets).any(|(ours, theirs)| ours != theirs);
        if legend.has_ids() && others.iter().any(has_other_tiles) {
            return Err(refusal(
                "the floors have different tilesets, so one id is two tiles; give them the same, or name tiles by a property or a class",
            ));
        } else if others.iter().any(|other| other.corner != first.corner) {
            return Err(refusal(
                "the floors are infinite maps that start at different squares; make them finite, at one size",
            ));
        }
        Ok(())
    }

    /// The error for a legend's word that none of these levels has.
    pub fn unknown_word(levels: &[Self], word: &str) -> Error {
        let mut words = Vec::from_iter(levels.iter().flat_map(|level| &level.words).map(String::as_str));
        words.order_unstable();
        words.dedup();
        let known = if words.is_empty() {
            "go by their numbers".into()
        } else {
            format!("they have {}", listed(words.into_iter()))
        };
        Error::invalid(
            "terrain",
            word,
            format!("no tile has a property, a class or a name like this; {known}"),
        )
    }
}

fn refusal(problem: impl Into<Message>) -> Error {
    Error::syntax(0, 0, problem)
}

/// The places among `names` of the layers that were asked for, or of the only one among the first so many. `fits` says whether a
/// name is one that was given.
fn chosen(
    names: &[String],
    usual: usize,
    loader: &Loader,
    fits: impl Fn(&str, &str) -> bool,
) -> Result<Vec<usize>> {
    let all = || listed(names.iter().map(String::as_str));
    let one = |given: &String| match Vec::from_iter((0..names.len()).filter(|&at| fits(&names[at], given)))[..]
    {
        [only] => Ok(only),
        [] => Err(refusal(format!("the level has no layer {:?}; it has {}", excerpt(given), all()))),
        ref several => {
            let several = listed(several.iter().map(|&at| &*names[at]));
            Err(refusal(format!(
                "{:?} could be any of the layers {several}; name just one, or rename them",
                excerpt(given)
            )))
        }
    };
    match usual {
        _ if !loader.layers.is_empty() => loader.layers.iter().map(one).collect(),
        _ if names.is_empty() => {
            Err(refusal("the level has no layer of tiles, objects or an IntGrid; add one"))
        }
        _ if usual == 1 || names.len() == 1 => Ok(vec![0]),
        _ => Err(refusal(message!(
            "the level has the layers {}; choose one or more with {}",
            all(),
            option("layer")
        ))),
    }
}

/// Gives a symbol what the legend says of the words that stand for it.
fn name_symbol(
    symbols: &mut Symbols,
    symbol: String,
    words: &[String],
    legend: &Legend,
    rounding: &mut Rounding,
) {
    let meanings = words
        .iter()
        .filter(|word| word.starts_with(char::is_alphabetic))
        .filter_map(|word| legend.meaning(word, rounding));
    let hardest = meanings.max_by_key(|terrain: &Terrain| {
        terrain.ground().map_or((true, None), |ground| (false, Some(ground.cost)))
    });
    symbols.named.extend(hardest.map(|terrain| (symbol, terrain)));
}

/// A square is a wall if any layer makes it one, or it is `covered`. Otherwise it costs the dearest.
fn overlaid(sheets: Vec<Sheet>, (rows, cols): (u32, u32), covered: &[bool], level: Level) -> Result<Sheet> {
    let ground = |label: usize| {
        let mut grounds = sheets.iter().map(|sheet| sheet.board.ground(label));
        let first =
            grounds.next().unwrap_or(Some(Ground::FLOOR)).filter(|_| covered.get(label) != Some(&true))?;
        grounds.try_fold(first, |all, one| {
            one.map(|one| Ground {
                cost: all.cost.max(one.cost),
                is_water: all.is_water || one.is_water,
                barred: all.barred | one.barred,
            })
        })
    };
    let board = Board::of_grounds(rows, cols, ground)?;
    Ok(Sheet {
        symbols: sheets.into_iter().flat_map(|sheet| sheet.symbols).collect(),
        level: Some(level),
        ..board.into()
    })
}

/// What `parse` makes of a file that the level at `path` names.
fn beside<T>(path: Option<&Path>, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let folder = path.and_then(Path::parent);
    let file = folder
        .ok_or_else(|| {
            refusal(format!("the level needs {:?} from beside it; read it by its path", excerpt(name)))
        })?
        .join(name);
    read_bytes(&file, MAP_BYTES).and_then(|bytes| parse(&decoded(&bytes, None)?)).map_err(in_file(&file))
}
