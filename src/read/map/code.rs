//! Grids as programs write them: nested lists in JSON, Python, C and their like.

use super::symbols::Symbols;
use crate::error::Result;
use crate::read::{Line, Locator};
use crate::text::is_blank;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// What a JSON object may call its grid. Any other list, such as one of obstacles, is no grid.
const GRID_KEYS: [&str; 7] = ["grid", "map", "maze", "board", "walls", "costs", "terrain"];

pub(super) enum Code {
    Cells(Symbols),
    /// A list of strings, each a row.
    Rows(Vec<Line>),
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Open,
    Close,
    Bare(&'a str),
    Quoted(&'a str),
    /// Two commas in a row.
    Gap,
}

/// The tokens of one bracketed list, each with its offset in `text`.
#[derive(Clone)]
struct Tokens<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    has_ended: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        // In a row, # is a wall.
        let skip = |rest| past_comments(rest, self.depth < 2);
        let rest = skip(&self.text[self.at..]);
        let rest = rest.strip_prefix(',').map_or(rest, skip);
        let rest = rest
            .strip_prefix("vec!")
            .or(rest.strip_prefix('&'))
            .filter(|list| list.starts_with('['))
            .unwrap_or(rest);
        let start = self.text.len() - rest.len();
        let first = rest.chars().next()?;
        let quoted = matches!(first, '"' | '\'').then(|| rest[1..].split_once(first)).flatten();
        let (token, length) = match first {
            _ if let Some((inner, _)) = quoted => (Token::Quoted(inner), inner.len() + 2),
            _ if OPENERS.contains(&first) => (Token::Open, 1),
            _ if CLOSERS.contains(&first) => (Token::Close, 1),
            ',' => (Token::Gap, 0),
            _ => {
                let ends = |symbol: char| {
                    symbol.is_whitespace()
                        || symbol == ','
                        || OPENERS.contains(&symbol)
                        || CLOSERS.contains(&symbol)
                };
                let length = rest.find(ends).unwrap_or(rest.len());
                (Token::Bare(&rest[..length]), length)
            }
        };
        self.depth =
            (self.depth + usize::from(token == Token::Open)).saturating_sub((token == Token::Close).into());
        (self.at, self.has_ended) = (start + length, self.depth == 0);
        Some((start, token))
    }
}

fn past_comments(mut text: &str, has_hash_comments: bool) -> &str {
    loop {
        text = text.trim_start();
        text = match text.strip_prefix("/*") {
            Some(comment) => comment.split_once("*/").map_or("", |(_, rest)| rest),
            None if text.starts_with("//") || (has_hash_comments && text.starts_with('#')) => {
                text.split_once(['\n', '\r']).map_or("", |(_, rest)| rest)
            }
            None => return text,
        };
    }
}

/// The list that starts at `from`, after any `np.array(` or `new int[][]`.
fn list_at(text: &str, from: usize) -> Option<Tokens<'_>> {
    let mut rest = past_comments(&text[from..], true);
    let named = rest.trim_start_matches(|symbol: char| symbol.is_alphanumeric() || "._ ".contains(symbol));
    if rest.starts_with(char::is_alphabetic) {
        rest = named.strip_prefix('(').or_else(|| named.strip_prefix("[][]")).unwrap_or(rest);
    }
    let tokens = Tokens { text, at: text.len() - rest.len(), depth: 0, has_ended: false };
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
pub(super) fn parse(text: &str, notes: &mut Vec<String>) -> Result<Option<Code>> {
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
    let (mut locator, refuse) =
        (Locator::new(text), |at, problem: &str| Locator::new(text).error(at, problem));
    // Each line is a list of its own, and so a row of a plain grid.
    if !is_nested && rest.starts_with(OPENERS) {
        return Ok(None);
    }
    if !whole.has_ended {
        return Err(refuse(text.len(), "the file ends before its list does; save it again, whole"));
    }
    if !is_blank(rest) && !rest.starts_with("dtype") {
        notes.push(format!(
            "skipped what follows the grid, from line {} on",
            Locator::new(text).at(text.len() - rest.len()).0
        ));
    }
    if !is_nested {
        let row = |(at, token)| {
            if let Token::Quoted(row) = token {
                Some(Line { number: locator.at(at).0, text: String::from(row) })
            } else {
                None
            }
        };
        return Ok(Some(Code::Rows(tokens.filter_map(row).collect())));
    }

    let mut depth = 0;
    let mut rows = 0;
    let mut cells = 0;
    let mut width = None;
    for (at, token) in tokens.clone() {
        match (token, depth) {
            (Token::Open, 2) => {
                return Err(refuse(
                    at,
                    "a square holds a list; give it one value, or if these are the costs of its steps, give it as the weights",
                ));
            }
            (Token::Open, _) => (depth, cells) = (depth + 1, 0),
            (Token::Close, 2) if *width.get_or_insert(cells) != cells => {
                return Err(refuse(
                    at,
                    &format!(
                        "this row has {cells} squares, but the first has {}; make every row as long",
                        width.unwrap_or(0)
                    ),
                ));
            }
            (Token::Close, _) => (rows, depth) = (rows + usize::from(depth == 2), depth - 1),
            (Token::Gap, _) => return Err(refuse(at, "this cell is empty; put a value in every one")),
            (Token::Bare("..."), _) => {
                return Err(refuse(
                    at,
                    "the array was cut short when it was printed; save it with numpy.save or numpy.savetxt",
                ));
            }
            (_, 2) => cells += 1,
            _ => return Err(refuse(at, "this stands between the rows; put each row in brackets of its own")),
        }
    }
    if width == Some(0) {
        return Err(refuse(tokens.at, "the rows are empty; give them squares"));
    }
    let mut symbols = Symbols::new(rows, width.unwrap_or(0))?;
    for (at, token) in tokens {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            Token::Bare(cell) | Token::Quoted(cell) if depth == 2 => symbols.push(cell, || locator.at(at)),
            _ => {}
        }
    }
    Ok(Some(Code::Cells(symbols)))
}
