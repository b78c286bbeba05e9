//! Grids as programs write them: nested lists in JSON, Python, C and their like.

use super::symbols::Symbols;
use crate::error::Result;
use crate::read::nested::{OPENERS, Token, Tokens, past_comments};
use crate::read::rows::{Line, is_blank};
use crate::read::{Legend, Locator, Notes};

/// What a JSON object may call its grid. Any other list, such as one of obstacles, is no grid.
const GRID_KEYS: [&str; 7] = ["grid", "map", "maze", "board", "walls", "costs", "terrain"];

pub(super) enum Code {
    Cells(Symbols),
    /// A list of strings, each a row.
    Rows(Vec<Line>),
}

/// The list that starts at `from`, after any `np.array(` or `new int[][]`.
fn list_at(text: &str, from: usize) -> Option<Tokens<'_>> {
    let mut rest = past_comments(&text[from..], true);
    let named = rest.trim_start_matches(|symbol: char| symbol.is_alphanumeric() || "._ ".contains(symbol));
    if rest.starts_with(char::is_alphabetic) {
        rest = named.strip_prefix('(').or_else(|| named.strip_prefix("[][]")).unwrap_or(rest);
    }
    let tokens = Tokens::new(text, text.len() - rest.len());
    let mut ahead = tokens.clone().map(|(_, token)| token);
    match (ahead.next()?, ahead.next()?) {
        (Token::Open, Token::Open) => Some(tokens),
        (Token::Open, Token::Quoted(first)) => {
            let is_like_first =
                |token| matches!(token, Token::Quoted(row) if row.len() > 1) || token == Token::Close;
            (first.len() > 1 && ahead.all(is_like_first)).then_some(tokens)
        }
        _ => None,
    }
}

/// `None` if the text is not such a list.
pub(super) fn parse(text: &str, notes: &mut Notes) -> Result<Option<Code>> {
    let head = &text[..text.floor_char_boundary(1 << 16)];
    let after_key = |key| {
        head.find(&format!("\"{key}\":"))
            .map(|at| at + str::len(key) + 3)
            .filter(|_| head.trim_start().starts_with('{'))
    };
    let starts = [0]
        .into_iter()
        .chain(head.match_indices('=').take(16).map(|(at, _)| at + 1))
        .chain(GRID_KEYS.into_iter().filter_map(after_key));
    let Some(tokens) = starts.filter_map(|from| list_at(text, from)).next() else { return Ok(None) };
    let mut whole = tokens.clone();
    let is_nested = whole.by_ref().filter(|&(_, token)| token == Token::Open).count() > 1;
    let rest = past_comments(
        text[whole.at..].trim_start_matches(|symbol: char| symbol.is_whitespace() || ")};,".contains(symbol)),
        true,
    );
    let mut locator = Locator::new(text);
    // Each line is a list of its own, and so a row of a plain grid.
    if !is_nested && rest.starts_with(OPENERS) {
        return Ok(None);
    }
    let shape = tokens.shape()?;
    if !is_blank(rest) && !rest.starts_with("dtype") {
        notes.push(format!(
            "skipped what follows the grid, from line {} on",
            Locator::new(text).at(text.len() - rest.len()).0
        ));
    }
    if !is_nested {
        let row = |(at, row): (_, &str)| Line { number: locator.at(at).0, text: row.into() };
        return Ok(Some(Code::Rows(tokens.values().map(row).collect())));
    }
    let mut symbols = Symbols::of_shape(&shape)?;
    tokens.values().for_each(|(at, cell)| symbols.push(cell, || locator.at(at)));
    Ok(Some(Code::Cells(symbols)))
}

/// Makes plain rows of C's `{0, 1, 0},`, where no braces stand round them all.
pub(super) fn unbrace(lines: &mut [Line], legend: &Legend) {
    for line in lines.iter_mut().filter(|line| line.text.trim_start().starts_with('{') && !legend.covers("{"))
    {
        if let Some((row, rest)) = line.text.split_once('}')
            && row.contains(',')
            && !row.contains(':')
            && past_comments(rest.trim_start_matches([',', ';', ' ']), false).is_empty()
        {
            line.text = row.replacen('{', "[", 1) + "]";
        }
    }
}
