//! Standard output, or files that are replaced only when all of them are complete.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::progress;
use super::staged::Staged;
use super::terminal::printable;
use crate::input::is_stdin;

/// The endings that make an output compressed.
pub const COMPRESSED_ENDINGS: [&str; 3] = ["zst", "gz", "bz2"];

/// One stream of results.
pub struct Output {
    name: String,
    writer: BufWriter<Sink>,
}

enum Sink {
    Stdout,
    /// With `is_guarded`, what is written is a file's own text and is made printable.
    Terminal {
        is_guarded: bool,
    },
    File(File),
    Zstd(zstd::Encoder<'static, File>),
    Gzip(flate2::write::GzEncoder<File>),
    Bzip2(bzip2::write::BzEncoder<File>),
}

impl Output {
    /// Standard output, for text that the command has made safe itself.
    pub fn stdout() -> Self {
        Self::stdout_with(false)
    }

    fn stdout_with(is_guarded: bool) -> Self {
        Self::new(
            "standard output".into(),
            if io::stdout().is_terminal() { Sink::Terminal { is_guarded } } else { Sink::Stdout },
        )
    }

    fn new(name: String, sink: Sink) -> Self {
        Self { name, writer: BufWriter::with_capacity(64 << 10, sink) }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.writer.get_ref(), Sink::Terminal { .. })
    }

    pub fn is_coloured(&self) -> bool {
        matches!(self.writer.get_ref(), Sink::Stdout | Sink::Terminal { .. })
            && AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }

    /// Flushes if a person is waiting for what has been written.
    pub fn flush_if_watched(&mut self) -> io::Result<()> {
        if self.is_terminal() { self.flush() } else { Ok(()) }
    }

    /// Writes what is left, and reports any failure that the system has held back.
    pub fn finish(self) -> io::Result<()> {
        let finish = || {
            let file = match self.writer.into_inner().map_err(io::IntoInnerError::into_error)? {
                Sink::Stdout | Sink::Terminal { .. } => return io::stdout().flush(),
                Sink::File(file) => file,
                Sink::Zstd(encoder) => encoder.finish()?,
                Sink::Gzip(encoder) => encoder.finish()?,
                Sink::Bzip2(encoder) => encoder.finish()?,
            };
            drop(file);
            Ok(())
        };
        finish().map_err(|error| named(&self.name, &error))
    }
}

fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer
            .write_all(bytes)
            .map(|()| bytes.len())
            .map_err(|error| named(&self.name, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| named(&self.name, &error))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout => io::stdout().write(bytes),
            Self::Terminal { is_guarded } => {
                let guarded = is_guarded.then(|| {
                    printable(
                        &String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n"),
                    )
                    .into_owned()
                });
                let shown = guarded.as_ref().map_or(bytes, String::as_bytes);
                progress::aside(|| io::stdout().write_all(shown)).map(|()| bytes.len())
            }
            Self::File(file) => file.write(bytes),
            Self::Zstd(encoder) => encoder.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
            Self::Bzip2(encoder) => encoder.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if matches!(self, Self::Stdout | Self::Terminal { .. }) {
            io::stdout().flush()
        } else {
            Ok(())
        }
    }
}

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
            return Ok(Output::stdout_with(true));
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
            Some("zst") => Sink::Zstd(zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?),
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
