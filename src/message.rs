//! What errors and notes say. The options that would help are data, which each front end spells in its own way.

use std::cell::RefCell;
use std::fmt;

/// An option to set, as the cure for an error or the answer to a note.
///
/// ```
/// let error = tablewalk::Map::parse(".?", &Default::default()).unwrap_err().message();
/// let remedy = error.remedies().next().expect("a legend");
/// assert_eq!((remedy.option, remedy.value.as_deref()), ("terrain", Some("?=1")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// The option's name, as a key of a rules file or a long flag.
    pub option: &'static str,
    /// What to set it to, if that is known. A switch is set to `true`.
    pub value: Option<String>,
}

/// A sentence for people, with a [`Remedy`] wherever it names an option.
///
/// ```
/// let error = tablewalk::Map::parse(".?", &Default::default()).unwrap_err().message();
/// assert!(error.spelled(|remedy| format!("the {} box", remedy.option)).ends_with("the terrain box"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<(String, Option<Remedy>)>);

/// As `format!`, where each `{}` takes a message or text, and a message keeps its remedies.
macro_rules! message {
    ($text:literal $(, $part:expr)* $(,)?) => {{
        let draft = $crate::message::Draft::default();
        draft.finish(format_args!($text $(, draft.slot($part.into()))*))
    }};
}

pub(crate) use message;

/// A message that is being formatted.
#[derive(Default)]
pub(crate) struct Draft(RefCell<Message>);

impl Draft {
    /// Prints nothing, but adds `part` where it stands.
    pub fn slot(&self, part: Message) -> impl fmt::Display {
        fmt::from_fn(move |_| {
            self.0.borrow_mut().0.extend(part.0.clone());
            Ok(())
        })
    }

    pub fn finish(mut self: &Self, text: fmt::Arguments<'_>) -> Message {
        fmt::write(&mut self, text).ok();
        self.0.take()
    }
}

impl fmt::Write for &Draft {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().0.push((text.into(), None));
        Ok(())
    }
}

/// An option, by its name alone.
pub(crate) fn option(option: &'static str) -> Message {
    Message(vec![(String::new(), Some(Remedy { option, value: None }))])
}

/// An option with a value.
pub(crate) fn setting(option: &'static str, value: impl ToString) -> Message {
    Message(vec![(String::new(), Some(Remedy { option, value: Some(value.to_string()) }))])
}

impl Message {
    /// The options that it names, in order.
    pub fn remedies(&self) -> impl Iterator<Item = &Remedy> {
        self.0.iter().filter_map(|(_, remedy)| remedy.as_ref())
    }

    /// The sentence, with each option as `spell` writes it.
    pub fn spelled(&self, spell: impl Fn(&Remedy) -> String) -> String {
        self.0.iter().map(|(text, remedy)| remedy.as_ref().map_or_else(|| text.clone(), &spell)).collect()
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self(vec![(text.into(), None)])
    }
}

/// As a Rust program knows the option.
impl fmt::Display for Remedy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.option, &self.value) {
            ("terrain", Some(legend)) => write!(out, "the legend '{legend}'"),
            (noun @ ("map" | "piece" | "weights" | "graph"), None) => write!(out, "the {noun}"),
            (option, Some(value)) if value != "true" => write!(out, "the {option} `{value}`"),
            (option, _) => write!(out, "the option `{option}`"),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.spelled(Remedy::to_string))
    }
}
