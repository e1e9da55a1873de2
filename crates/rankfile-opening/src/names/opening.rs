use std::fmt;

use unicode_normalization::UnicodeNormalization;

/// An entry of [`Names`](super::Names). It prints as its code and its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    index: usize,
    eco: String,
    name: String,
}

impl Opening {
    pub(super) fn new(index: usize, eco: String, name: String) -> Self {
        Self { index, eco, name }
    }

    /// Its place in [`Names::openings`](super::Names::openings).
    pub fn index(&self) -> usize {
        self.index
    }

    /// The code in the Encyclopaedia of Chess Openings, such as `B90`. It is empty if the list
    /// gives none.
    pub fn eco(&self) -> &str {
        &self.eco
    }

    /// The name, such as `Sicilian Defense: Najdorf Variation`. It holds no control characters.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a search for `text` finds it: each word of the text starts a word of the name, in
    /// the same order. Case, accents and punctuation do not matter, nor does British spelling.
    ///
    /// ```
    /// let names = rankfile_opening::Names::read("D80\tGrünfeld Defense\td4 Nf6 c4 g6 Nc3 d5".as_bytes())?;
    /// assert!(names.openings()[0].matches("gruenfeld defence"));
    /// # Ok::<(), rankfile_opening::NamesError>(())
    /// ```
    pub fn matches(&self, text: &str) -> bool {
        let mut own = words(&self.name).into_iter();
        words(text).iter().all(|wanted| own.any(|word| word.starts_with(wanted)))
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{} {}", self.eco, self.name).trim())
    }
}

/// The words of a name, each in the one spelling that all its usual ones are brought to.
fn words(text: &str) -> Vec<String> {
    let is_silent = |letter| {
        unicode_normalization::char::is_combining_mark(letter) || matches!(letter, '\'' | '’')
    };
    let plain: String = text.to_lowercase().nfd().filter(|&letter| !is_silent(letter)).collect();
    let respell = |word: &str| match word {
        "defence" => "defense".into(),
        "centre" => "center".into(),
        // Grünfeld and Sämisch are also written Gruenfeld and Saemisch.
        _ if word.starts_with("qu") => word.into(),
        _ => word.replace('ø', "o").replace("ae", "a").replace("oe", "o").replace("ue", "u"),
    };
    let words = plain.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(respell).collect()
}
