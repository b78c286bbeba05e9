//! Where results and notes go: the standard streams, and files that are replaced whole.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tablewalk::internal::{AtomicFile, clear_leftovers, descriptor_named};
use tablewalk::internal::{Entry, Lines, List, Notes};
use tablewalk::{AnyTable, Encoding, Message, Remedy};

use super::failure::usage;
use super::signals::clean_up_on_interrupt;
use crate::render::text::printable;

/// A line on standard error. Nothing can be done if that is closed.
pub fn note(message: impl Display) {
    let lines: String = message.to_string().lines().map(|line| printable(line) + "\n").collect();
    drop(io::stderr().write_all(lines.as_bytes()));
}

pub fn show_note(message: &Message) {
    note(format_args!("note: {}", with_flags(message)));
}

/// What the library says, with each option as its flag.
pub fn with_flags(message: &Message) -> String {
    message.spelled(|Remedy { option, value, .. }| match (*option, value.as_deref()) {
        ("size", None) => "-n".into(),
        (_, None | Some("true")) => format!("--{option}"),
        ("terrain", Some(legend)) if !legend.contains('\'') => format!("--terrain '{legend}'"),
        (_, Some(value)) => format!("--{option} {}", shell_word(value)),
    })
}

/// An error and its causes, in those terms.
pub fn explained(error: &anyhow::Error) -> String {
    let of_cause = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<tablewalk::Error>()
    {
        Some(error) => with_flags(&error.message()),
        None => cause.to_string(),
    };
    Vec::from_iter(error.chain().map(of_cause)).join(": ")
}

pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    Ok(stdout.flush()?)
}

/// The lines of a file, or of standard input for `-`.
pub fn open_lines(path: &Path, encoding: Option<Encoding>) -> Result<Lines<Box<dyn Read>>> {
    let open = || File::open(path).with_context(|| format!("cannot read {}", path.display()));
    let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(open()?) };
    Lines::new(source, path, encoding).map_err(super::failure::in_file(path))
}

/// The next line of a list, once any notes on the lines above it have been shown.
#[inline]
pub fn next_entry(
    list: &mut List<'_, impl Read>,
    before_reading: &mut dyn FnMut(),
) -> tablewalk::Result<Option<(u64, Result<Entry, Message>)>> {
    let mut notes = Notes::default();
    let entry = list.next(before_reading, &mut notes);
    notes.take().iter().for_each(show_note);
    entry
}

/// Refuses an output that is one of the command's inputs, under any name.
pub fn refuse_input<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    let is_output = |input: &&Path| {
        output.is_file() && input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
    };
    match inputs.into_iter().find(is_output) {
        Some(input) => Err(usage(format!(
            "writing {} would destroy the input {}; choose another name",
            output.display(),
            input.display()
        ))),
        None => Ok(()),
    }
}

/// Whether a path is `-`, or another name for standard output.
pub fn is_stdout(path: &Path) -> bool {
    path == "-" || descriptor_named(path) == Some(1)
}

/// A result on its way: to a file that is replaced whole, or to a stream that is added to.
pub enum Output {
    File(AtomicFile),
    Stream(Box<dyn Write + Send>),
}

impl Output {
    pub fn writer(&mut self) -> &mut (dyn Write + Send) {
        match self {
            Self::File(file) => file,
            Self::Stream(stream) => stream,
        }
    }

    pub fn commit(self) -> Result<()> {
        match self {
            Self::File(file) => Ok(file.commit()?),
            Self::Stream(mut stream) => Ok(stream.flush()?),
        }
    }
}

/// Starts an output that is not a table. It is called before long work, so a bad path fails at once.
pub fn create<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Output> {
    refuse_input(path, inputs)?;
    if path.is_file() && AnyTable::open(path).is_ok() {
        return Err(usage(format!("{} is a table, and is left alone; choose another name", path.display())));
    }
    Ok(match descriptor_named(path) {
        Some(1) => Output::Stream(Box::new(io::stdout())),
        Some(2) => Output::Stream(Box::new(io::stderr())),
        Some(_) => {
            let stream = File::options().append(true).open(path);
            Output::Stream(Box::new(stream.with_context(|| format!("cannot write {}", path.display()))?))
        }
        None => {
            clean_up_on_interrupt();
            clear_leftovers([path]);
            Output::File(AtomicFile::create(path)?)
        }
    })
}

/// Writes the whole of an output, and says so.
pub fn finish(mut output: Output, path: &Path, bytes: &[u8]) -> Result<()> {
    output.writer().write_all(bytes).with_context(|| format!("cannot write {}", path.display()))?;
    output.commit()?;
    note(format_args!("wrote {} ({})", path.display(), tablewalk::internal::human(bytes.len() as u64)));
    Ok(())
}

/// A path's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A word as a POSIX shell must be given it.
pub fn shell_word(word: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into()
}
