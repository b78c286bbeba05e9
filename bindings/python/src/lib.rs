//! `tablewalk._native`: rules, and tables asked by numbers. The Python half gives them their faces.

mod batches;
mod coordinates;
mod errors;
mod face;
mod field;
mod figures;
mod paths;
mod rules;
mod table;
mod work;

use pyo3::prelude::*;

// The pool of threads counts on the interpreter's lock being held across a fork.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("TableError", module.py().get_type::<errors::TableError>())?;
    module.add_class::<rules::Description>()?;
    module.add_class::<rules::Rules>()?;
    module.add_class::<table::Core>()?;
    module.add_class::<face::Face>()?;
    module.add_class::<field::FieldCore>()?;
    module.add_class::<paths::Paths>()?;
    module.add_function(wrap_pyfunction!(rules::pieces, module)?)?;
    module.add_function(wrap_pyfunction!(figures::fit, module)?)?;
    module.add_function(wrap_pyfunction!(figures::stats, module)?)
}
