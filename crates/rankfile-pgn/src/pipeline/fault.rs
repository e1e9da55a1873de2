use super::Origin;
use crate::{Code, Diagnostic, Game, Record};

/// Something that the user of a [`Pipeline`](super::Pipeline) must be told about one game.
#[derive(Clone, Debug)]
pub struct Fault(pub(super) Box<Details>);

#[derive(Clone, Debug)]
pub(super) struct Details {
    kind: FaultKind,
    code: &'static str,
    diagnostic: Diagnostic,
    file: String,
    players: [Option<String>; 2],
    pub(super) bytes: Vec<u8>,
}

/// What became of the game of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// It was left out.
    LeftOut,
    /// The faulty part was cut, and the rest was read.
    Salvaged,
    /// It was read, but probably in the wrong encoding. Each file has at most one of these.
    Doubt,
}

impl Fault {
    /// The fault of a sound game that the caller has no use for, with a code of the caller's own.
    pub fn unsupported(game: &Game<'_>, code: &'static str, message: String) -> Self {
        let start = game.frame.bytes.start;
        let mut fault = Self::from(game.diagnostic(Code::UnknownVariant, start..start, message));
        fault.0.code = code;
        fault
    }

    pub(super) fn of(mut self, kind: FaultKind, game: &impl Record, origin: &Origin) -> Self {
        let player = |tag| game.tag(tag).map(|name| name.chars().take(256).collect());
        (self.0.kind, self.0.file) = (kind, origin.name().into());
        self.0.players = ["White", "Black"].map(player);
        self
    }

    /// What became of the game.
    pub fn kind(&self) -> FaultKind {
        self.0.kind
    }

    /// A name that never changes, such as `illegal-move`.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// The cause, for people.
    pub fn message(&self) -> &str {
        self.0.diagnostic.message()
    }

    /// The place in the file.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0.diagnostic
    }

    /// The file, as its [`Origin`] names it.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// White and Black, as far as the tags name them.
    pub fn players(&self) -> [Option<&str>; 2] {
        self.0.players.each_ref().map(Option::as_deref)
    }

    /// The game as it stands in the input, if [rejects are kept](super::Pipeline::keep_rejects)
    /// and this is its first error.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        let (code, (file, players, bytes)) = (diagnostic.code().as_str(), Default::default());
        Self(Details { kind: FaultKind::LeftOut, code, diagnostic, file, players, bytes }.into())
    }
}
