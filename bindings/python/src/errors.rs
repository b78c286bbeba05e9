//! The library's errors, as the exceptions that Python's users expect.

use pyo3::exceptions::{
    PyException, PyFileExistsError, PyFileNotFoundError, PyMemoryError, PyOSError, PyValueError,
};
use pyo3::prelude::*;
use tablewalk::{Error, Message};

pyo3::create_exception!(
    tablewalk,
    TableError,
    PyException,
    "A file is not a usable table: damaged, partial, or newer."
);

/// "No such file" has this number on every system.
const ENOENT: i32 = 2;

/// What the library says, with each option as its keyword.
pub fn with_keywords(message: &Message) -> String {
    message.spelled(|remedy| {
        let keyword = if remedy.option == "size" { "n".into() } else { remedy.option.replace('-', "_") };
        match remedy.value.as_deref() {
            None => format!("{keyword}="),
            Some("true") if remedy.option == "one-way" => "both_ways=False".into(),
            Some("none") if remedy.option == "weight" => "weight=None".into(),
            Some("true") => format!("{keyword}=True"),
            Some(value) => format!("{keyword}={value:?}"),
        }
    })
}

pub fn raise(error: Error) -> PyErr {
    let message = with_keywords(&error.message());
    match error.without_file() {
        Error::NotFound { path, .. } => {
            PyFileNotFoundError::new_err((ENOENT, message, path.as_os_str().to_owned()))
        }
        Error::WouldOverwrite { .. } => PyFileExistsError::new_err(message),
        // Python picks the subclass by the number. Windows has numbers of its own.
        Error::Io { cause, path, .. } if let Some(number) = cause.raw_os_error().filter(|_| cfg!(unix)) => {
            PyOSError::new_err((number, message, path.as_os_str().to_owned()))
        }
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
