use std::fmt;

use crate::{Error, ErrorKind, Result};

/// An option that an engine has declared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineOption {
    pub(crate) name: String,
    pub(crate) kind: OptionKind,
    pub(crate) default: Value,
    pub(crate) min: Option<i64>,
    pub(crate) max: Option<i64>,
    pub(crate) choices: Vec<String>,
}

/// The type of an [`EngineOption`]. It prints as the protocols name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OptionKind {
    /// On or off.
    Check,
    /// A whole number in a range.
    Spin,
    /// One of some texts.
    Combo,
    /// An action, which takes no value.
    Button,
    /// Any text on one line.
    String,
    /// XBoard: the name of a file.
    File,
    /// XBoard: the name of a folder.
    Path,
    /// XBoard: a button that resets the options.
    Reset,
    /// XBoard: a button that saves the options.
    Save,
}

const KINDS: [(&str, OptionKind); 9] = [
    ("check", OptionKind::Check),
    ("spin", OptionKind::Spin),
    ("combo", OptionKind::Combo),
    ("button", OptionKind::Button),
    ("string", OptionKind::String),
    ("file", OptionKind::File),
    ("path", OptionKind::Path),
    ("reset", OptionKind::Reset),
    ("save", OptionKind::Save),
];

impl OptionKind {
    pub(crate) fn named(name: &str) -> Option<Self> {
        KINDS.iter().find(|(known, _)| *known == name).map(|&(_, kind)| kind)
    }

    pub(crate) fn is_button(self) -> bool {
        matches!(self, Self::Button | Self::Reset | Self::Save)
    }
}

impl fmt::Display for OptionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        KINDS.iter().filter(|(_, kind)| kind == self).try_for_each(|(name, _)| f.pad(name))
    }
}

/// The value of an option. A text is also read as a number or as `true` or `false`, where the
/// option wants that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// What a button takes.
    None,
    /// On or off.
    Bool(bool),
    /// A whole number.
    Number(i64),
    /// A text.
    Text(String),
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Bool, i32 => Number, u32 => Number, i64 => Number, &str => Text, String => Text);

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Bool(value) => value.fmt(f),
            Self::Number(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
        }
    }
}

impl EngineOption {
    pub(crate) fn new(name: &str, kind: OptionKind, default: impl Into<Value>) -> Self {
        let default = default.into();
        Self { name: name.into(), kind, default, min: None, max: None, choices: Vec::new() }
    }

    /// The name, whose case does not matter.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The type.
    pub fn kind(&self) -> OptionKind {
        self.kind
    }

    /// The value that the engine starts with.
    pub fn default(&self) -> &Value {
        &self.default
    }

    /// The least value of a number.
    pub fn min(&self) -> Option<i64> {
        self.min
    }

    /// The greatest value of a number.
    pub fn max(&self) -> Option<i64> {
        self.max
    }

    /// The values of a [`Combo`](OptionKind::Combo).
    pub fn choices(&self) -> &[String] {
        &self.choices
    }

    /// `value` in this option's type.
    pub(crate) fn fit(&self, value: &Value) -> Result<Value> {
        let text = value.to_string();
        let refuse = |wanted: &str| {
            let message = format!("the option {} takes {wanted}, not {text:?}", self.name);
            Error::new(ErrorKind::BadOption, message)
        };
        match self.kind {
            OptionKind::Check => match text.trim().to_ascii_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Ok(true.into()),
                "false" | "off" | "no" | "0" => Ok(false.into()),
                _ => Err(refuse("true or false")),
            },
            OptionKind::Spin => {
                let range = self.min.unwrap_or(i64::MIN)..=self.max.unwrap_or(i64::MAX);
                let number = text.trim().parse().ok().filter(|number| range.contains(number));
                let from = self.min.map(|min| format!(" from {min}")).unwrap_or_default();
                let to = self.max.map(|max| format!(" up to {max}")).unwrap_or_default();
                number
                    .map(Value::Number)
                    .ok_or_else(|| refuse(&format!("a whole number{from}{to}")))
            }
            OptionKind::Combo => (self.choices.iter().find(|choice| **choice == text))
                .or_else(|| self.choices.iter().find(|choice| choice.eq_ignore_ascii_case(&text)))
                .map(|choice| choice.as_str().into())
                .ok_or_else(|| refuse(&format!("one of {}", self.choices.join(", ")))),
            kind if kind.is_button() => Ok(Value::None),
            _ if is_one_line(&text) => Ok(text.into()),
            _ => Err(refuse("one line of text")),
        }
    }
}

/// Whether no engine could read `text` as the end of one command and the start of another.
pub(crate) fn is_one_line(text: &str) -> bool {
    let is_break = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    !text.contains(|letter| letter != '\t' && is_break(letter))
}
