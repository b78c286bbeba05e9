//! Nested lists, as JSON, Python, C and their like write them.

use super::locator::Locator;
use super::rows::EMPTY_CELL;
use crate::error::Result;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

const MAX_AXES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Open,
    Close,
    Bare(&'a str),
    Quoted(&'a str),
    /// Two commas in a row.
    Gap,
}

/// The tokens of one bracketed list, each with its offset in `text`.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    pub at: usize,
    depth: usize,
    has_ended: bool,
}

impl<'a> Tokens<'a> {
    /// The tokens of the list that starts at this byte.
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at, depth: 0, has_ended: false }
    }

    /// Each value, with its offset.
    pub fn values(self) -> impl Iterator<Item = (usize, &'a str)> {
        self.filter_map(|(at, token)| match token {
            Token::Bare(value) | Token::Quoted(value) => Some((at, value)),
            _ => None,
        })
    }

    /// The length of each axis, if the list is an array.
    pub fn shape(&self) -> Result<Vec<usize>> {
        let refuse = |at, problem: &str| Err(Locator::new(self.text).error(at, problem));
        let axes = self.clone().take(MAX_AXES).take_while(|&(_, token)| token == Token::Open).count();
        let mut shape = vec![None; axes];
        // The items so far of each list that is open.
        let mut open: Vec<usize> = Vec::new();
        for (at, token) in self.clone() {
            match token {
                _ if axes == 0 => break,
                Token::Gap => return refuse(at, EMPTY_CELL),
                Token::Bare("...") => {
                    return refuse(
                        at,
                        "the array was cut short when it was printed; save it with numpy.save or numpy.savetxt",
                    );
                }
                Token::Close => {
                    let length = open.pop().unwrap_or(0);
                    let expected = *shape[open.len()].get_or_insert(length);
                    if length != expected {
                        return refuse(
                            at,
                            &format!(
                                "this list has {length} items, but an earlier one has {expected}; make them all as long"
                            ),
                        );
                    }
                }
                _ if (token == Token::Open) == (open.len() == axes) => {
                    return refuse(at, "lists and values are mixed; nest every value as deeply");
                }
                _ => {
                    open.last_mut().into_iter().for_each(|items| *items += 1);
                    open.extend((token == Token::Open).then_some(0));
                }
            }
        }
        match (axes, open.len()) {
            (0, _) => {
                refuse(self.at, "expected one list in square brackets, as JSON writes it, or a .npy file")
            }
            (_, 0) => Ok(shape.into_iter().flatten().collect()),
            _ => refuse(self.text.len(), "the file ends before its list does; save it again, whole"),
        }
    }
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

pub(super) fn past_comments(mut text: &str, has_hash_comments: bool) -> &str {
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
