//! The files of one run, which are replaced only when all of them are complete.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rankfile_pgn::input::ZstdWriter;
use rankfile_pgn::pipeline::Totals;
use same_file::Handle;

use super::destination::{COMPRESSED_ENDINGS, Output, Sink};
use super::report;
use super::staged::Staged;
use crate::input::is_stdin;

/// The outputs of one run. None may be an input, and the files appear together at the end.
pub struct Outputs {
    inputs: Vec<PathBuf>,
    targets: Vec<PathBuf>,
    staged: Vec<Staged>,
}

impl Outputs {
    pub fn new(inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            inputs: inputs.into_iter().map(Into::into).collect(),
            targets: Vec::new(),
            staged: Vec::new(),
        }
    }

    /// Opens a file, compressed if its name ends so; or standard output for `None` or `-`.
    /// Open that last: it then outlasts its reader, so that the files are completed.
    pub fn open(&mut self, path: Option<&Path>) -> Result<Output> {
        let path = path.unwrap_or(Path::new("-"));
        let name =
            if is_stdin(path) { "standard output".into() } else { path.display().to_string() };
        let target = resolved(path);
        ensure!(!self.targets.contains(&target), "two outputs would both go to {name}");
        self.targets.push(target);
        let existing = if is_stdin(path) { Handle::stdout().ok() } else { regular_file(path) };
        ensure!(
            !existing.is_some_and(|output| self.is_input(&output)),
            "will not write to {name}: it is an input"
        );
        if is_stdin(path) {
            let mut output = Output::stdout_with(true);
            output.outlast_reader(self.targets.len() > 1);
            return Ok(output);
        }
        let sink = self.create(path).with_context(|| format!("cannot write {name}"))?;
        Ok(Output::new(name, sink))
    }

    fn is_input(&self, output: &Handle) -> bool {
        let open = |input: &PathBuf| {
            if is_stdin(input) { Handle::stdin().ok() } else { regular_file(input) }
        };
        output.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
            && self.inputs.iter().filter_map(open).any(|input| input == *output)
    }

    fn create(&mut self, path: &Path) -> io::Result<Sink> {
        // A device or a pipe cannot be replaced, only written to.
        let file = if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            File::create(path)?
        } else {
            let (staged, file) = Staged::create(path)?;
            self.staged.push(staged);
            file
        };
        Ok(match path.extension().and_then(|ending| ending.to_str()) {
            Some("zst") => Sink::Zstd(ZstdWriter::new(file)?),
            Some("gz") => {
                Sink::Gzip(flate2::write::GzEncoder::new(file, flate2::Compression::default()))
            }
            Some("bz2") => {
                Sink::Bzip2(bzip2::write::BzEncoder::new(file, bzip2::Compression::default()))
            }
            _ => Sink::File(file),
        })
    }

    /// Puts the files in place. Each must have been finished.
    pub fn commit(self) -> Result<()> {
        Staged::commit(&self.staged).context("cannot put the output in place")
    }

    /// As [`commit`](Self::commit), unless an input broke off.
    pub fn commit_after(self, totals: &Totals) -> Result<()> {
        if totals.damaged > 0 { self.commit_beside() } else { self.commit() }
    }

    /// Replaces no file, since what was read is only a part of the input.
    pub fn commit_beside(mut self) -> Result<()> {
        for file in &mut self.staged {
            let target = file.target.clone();
            let names = (1..).map(|number| match number {
                1 => with_suffix(&target, "-partial"),
                _ => with_suffix(&target, &format!("-partial-{number}")),
            });
            file.target = [target.clone()]
                .into_iter()
                .chain(names)
                .find(|it| !it.exists())
                .unwrap_or_default();
            let kept = if file.target == target {
                "".into()
            } else {
                format!("{} is left as it was; ", target.display())
            };
            report::note(format_args!(
                "{kept}the part that was read went to {}",
                file.target.display()
            ));
        }
        self.commit()
    }
}

/// Opens a path only if it is a regular file, since opening a pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// One spelling of a path whose file need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || {
        Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}

/// With `-0001`, `games.pgn.gz` becomes `games-0001.pgn.gz`.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let (stem, ending) = (path.with_extension(""), path.extension());
    let is_compressed =
        COMPRESSED_ENDINGS.iter().any(|&known| ending.is_some_and(|it| it == known));
    let mut name = if is_compressed { with_suffix(&stem, suffix) } else { stem }.into_os_string();
    name.push(if is_compressed { "" } else { suffix });
    name.extend(ending.into_iter().flat_map(|ending| [".".as_ref(), ending]));
    name.into()
}
