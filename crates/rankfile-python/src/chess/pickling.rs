use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

/// A `__reduce__` that assigns these attributes and any of a subclass's, and calls no `__init__`.
pub(super) fn by_attributes<'py>(
    object: &Bound<'py, PyAny>,
    names: &[&str],
) -> PyResult<Bound<'py, PyTuple>> {
    let (py, attributes) = (object.py(), PyDict::new(object.py()));
    for name in names {
        attributes.set_item(name, object.getattr(name)?)?;
    }
    let state = (object.getattr_opt("__dict__")?, attributes);
    (py.import("copyreg")?.getattr("__newobj__")?, (object.get_type(),), state).into_pyobject(py)
}
