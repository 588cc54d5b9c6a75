//! Writing files.

use std::path::PathBuf;

use penult::Options;
use pyo3::prelude::*;

use crate::run::raise;

/// The attributes of `penult._arguments.Writing`.
#[derive(FromPyObject)]
pub struct Writing {
    force: bool,
    inputs: Vec<PathBuf>,
}

impl Writing {
    pub fn applied_to(self, options: &Options) -> Options {
        let mut options = options.clone();
        (options.force, options.inputs) = (self.force, self.inputs);
        options
    }
}

#[pyclass(frozen, module = "penult._native")]
pub struct Destination(penult::Destination);

#[pymethods]
impl Destination {
    #[new]
    fn new(py: Python, path: PathBuf, writing: Writing) -> PyResult<Self> {
        let options = writing.applied_to(&Options::default());
        py.detach(|| penult::Destination::new(&path, &options)).map(Self).map_err(raise)
    }

    fn is_stream(&self) -> bool {
        self.0.is_stream()
    }

    /// Another thread may be the reader of a pipe, so this releases the GIL.
    fn write(&self, py: Python, text: &str) -> PyResult<()> {
        py.detach(|| self.0.write(|out| out.write_all(text.as_bytes()))).map_err(raise)
    }
}
