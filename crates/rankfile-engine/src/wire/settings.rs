//! What an engine has declared, and the values of its options.

use crate::option::is_one_line;
use crate::{EngineOption, Error, ErrorKind, Result, Value};

/// Each search sets these for itself.
const MANAGED: [&str; 4] = ["UCI_Chess960", "UCI_Variant", "MultiPV", "Ponder"];
/// No engine declares so many things, unless it is flooding us.
const MOST_DECLARED: usize = 1024;

/// Values by names whose case does not matter, in the order that they came.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Values(Vec<(String, Value)>);

impl Values {
    /// The value of this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub(super) fn set(&mut self, name: &str, value: Value) {
        match self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some(index) => self.0[index].1 = value,
            None if self.0.len() < MOST_DECLARED => self.0.push((name.into(), value)),
            None => {}
        }
    }
}

/// An engine's identity and options.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// `name`, and perhaps `author`.
    pub id: Values,
    /// What an XBoard engine has said that it can do.
    pub features: Values,
    /// The options that it has declared.
    pub options: Vec<EngineOption>,
    /// The values that it has now.
    pub current: Values,
    /// The values that it returns to after a search with options of its own.
    pub target: Values,
}

impl Settings {
    /// The option of this name.
    pub fn option(&self, name: &str) -> Option<&EngineOption> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Adds an option, unless one of its name came before.
    pub(super) fn declare(&mut self, option: EngineOption) {
        let is_sound = !option.name.is_empty() && is_one_line(&option.name);
        if !is_sound || self.option(&option.name).is_some() || self.options.len() == MOST_DECLARED {
            return;
        }
        if option.default != Value::None {
            self.current.set(&option.name, option.default.clone());
            if !is_managed(&option.name) && !option.name.eq_ignore_ascii_case("UCI_AnalyseMode") {
                self.target.set(&option.name, option.default.clone());
            }
        }
        self.options.push(option);
    }

    /// A value in the type of its option, under the name that the engine declared.
    pub(super) fn fit(&self, name: &str, value: &Value) -> Result<(String, Value)> {
        let Some(option) = self.option(name) else {
            let names: Vec<_> = self.options.iter().map(EngineOption::name).collect();
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            let message = format!("the engine has no option {name:?}; it has {known}");
            return Err(Error::new(ErrorKind::BadOption, message));
        };
        Ok((option.name.clone(), option.fit(value)?))
    }

    /// As [`fit`](Self::fit), for what a user gives: all of it is sound, or none is set.
    pub(super) fn fit_all(&self, given: &[(String, Value)]) -> Result<Vec<(String, Value)>> {
        let fit = |(name, value): &(String, Value)| {
            if is_managed(name) {
                let message = format!("the option {name} is set by each search as it needs it");
                return Err(Error::new(ErrorKind::BadOption, message));
            }
            self.fit(name, value)
        };
        given.iter().map(fit).collect()
    }

    /// Keeps values for all searches to come. A button is pressed only once.
    pub(super) fn keep(&mut self, fitted: &[(String, Value)]) {
        for (name, value) in fitted.iter().filter(|(_, value)| *value != Value::None) {
            self.target.set(name, value.clone());
        }
    }

    /// Records a value, and returns whether the engine must be told of it.
    pub(super) fn change(&mut self, name: &str, value: &Value) -> bool {
        let is_new = *value != Value::None && self.current.get(name) != Some(value);
        if is_new {
            self.current.set(name, value.clone());
        }
        is_new || *value == Value::None
    }

    /// Records these values and puts all others back, and returns what the engine must be told.
    pub(super) fn switch_to(&mut self, fitted: &[(String, Value)]) -> Vec<(String, Value)> {
        let is_given = |name: &str| fitted.iter().any(|(given, _)| given == name);
        let strays = (self.target.iter())
            .filter(|&(name, value)| self.current.get(name) != Some(value) && !is_given(name))
            .map(|(name, value)| (name.into(), value.clone()));
        let mut changes: Vec<_> = fitted.iter().cloned().chain(strays).collect();
        changes.retain(|(name, value)| self.change(name, value));
        changes
    }
}

fn is_managed(name: &str) -> bool {
    MANAGED.iter().any(|managed| managed.eq_ignore_ascii_case(name))
}
