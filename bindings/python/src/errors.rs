//! The library's errors, as the exceptions that Python's users expect.

use pyo3::exceptions::{
    PyException, PyFileExistsError, PyFileNotFoundError, PyMemoryError, PyOSError, PyValueError,
};
use pyo3::prelude::*;
use tablewalk::Error;

pyo3::create_exception!(
    tablewalk,
    TableError,
    PyException,
    "A file is not a usable table: damaged, partial, or newer."
);

/// The library names each remedy in its own terms.
const IN_OUR_TERMS: [(&str, &str); 8] = [
    ("use the legend '", "pass terrain='"),
    ("the legend '", "terrain='"),
    ("read it as a graph", "pass it as graph="),
    ("give it as the weights", "pass it as weights="),
    ("give it as the piece", "pass it as piece="),
    ("read them both ways", "pass both_ways=True"),
    ("force the build", "pass force=True"),
    ("or fewer decimals", "or fewer decimals, with decimals="),
];

pub fn with_keywords(message: &str) -> String {
    IN_OUR_TERMS.iter().fold(message.into(), |message, (remedy, ours)| message.replace(remedy, ours))
}

pub fn raise(error: Error) -> PyErr {
    let message = with_keywords(&error.to_string());
    match error {
        Error::NotFound { .. } => PyFileNotFoundError::new_err(message),
        Error::WouldOverwrite { .. } => PyFileExistsError::new_err(message),
        Error::Io { cause, .. } => std::io::Error::new(cause.kind(), message).into(),
        Error::NoRoom { resource: "memory", .. } => PyMemoryError::new_err(message),
        Error::NoRoom { .. } => PyOSError::new_err(message),
        Error::NotATable
        | Error::Damaged { .. }
        | Error::NewerFormat { .. }
        | Error::NewerKind { .. }
        | Error::Partial { .. } => TableError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for tablewalk::Result<T> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(raise)
    }
}
