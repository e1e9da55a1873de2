//! One stream of results: standard output, or a file that may be compressed.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use rankfile_pgn::input::ZstdWriter;

use super::progress;
use super::terminal::printable;

/// The endings that make an output compressed.
pub const COMPRESSED_ENDINGS: [&str; 3] = ["zst", "gz", "bz2"];

/// One stream of results.
pub struct Output {
    name: String,
    writer: BufWriter<Sink>,
}

pub(super) enum Sink {
    Stdout,
    /// Standard output, while other work must go on even if its reader leaves.
    Lasting,
    /// With `is_guarded`, what is written is a file's own text and is made printable.
    Terminal {
        is_guarded: bool,
    },
    File(File),
    Zstd(ZstdWriter<File>),
    Gzip(flate2::write::GzEncoder<File>),
    Bzip2(bzip2::write::BzEncoder<File>),
}

impl Output {
    /// Standard output, for text that the command has made safe itself.
    pub fn stdout() -> Self {
        Self::stdout_with(false)
    }

    pub(super) fn stdout_with(is_guarded: bool) -> Self {
        Self::new(
            "standard output".into(),
            if io::stdout().is_terminal() { Sink::Terminal { is_guarded } } else { Sink::Stdout },
        )
    }

    pub(super) fn new(name: String, sink: Sink) -> Self {
        Self { name, writer: BufWriter::with_capacity(64 << 10, sink) }
    }

    /// Whether writing to standard output goes on in vain once its reader has left, as `head`
    /// does, rather than fail.
    pub fn outlast_reader(&mut self, outlasts: bool) {
        if let sink @ (Sink::Stdout | Sink::Lasting) = self.writer.get_mut() {
            *sink = if outlasts { Sink::Lasting } else { Sink::Stdout };
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.writer.get_ref(), Sink::Terminal { .. })
    }

    pub fn is_coloured(&self) -> bool {
        matches!(self.writer.get_ref(), Sink::Stdout | Sink::Lasting | Sink::Terminal { .. })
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
                Sink::Lasting => return without_closed_pipe(io::stdout().flush()),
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

fn without_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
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
            Self::Lasting => {
                without_closed_pipe(io::stdout().write_all(bytes)).map(|()| bytes.len())
            }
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
