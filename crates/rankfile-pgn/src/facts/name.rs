//! Text without its case and accents, for comparing names.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The text in lower case, without accents, with one kind of apostrophe and of dash, and with
/// single spaces, none of them after a comma or a period.
pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    if text.is_ascii() {
        text.chars().for_each(|letter| push(&mut folded, letter.to_ascii_lowercase()));
    } else {
        (text.nfkd().filter(|&letter| !is_combining_mark(letter)))
            .flat_map(char::to_lowercase)
            .for_each(|letter| push(&mut folded, letter));
    }
    folded.truncate(folded.trim_end().len());
    folded
}

#[inline]
fn push(folded: &mut String, letter: char) {
    // Unicode takes these for letters of their own, rather than for accented ones.
    let plain = match letter {
        'a'..='z' => return folded.push(letter),
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ı' => "i",
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'ς' => "σ",
        '’' | '‘' | '`' | 'ʼ' => "'",
        '\u{2010}'..='\u{2015}' => "-",
        _ if !letter.is_whitespace() => return folded.push(letter),
        _ if folded.is_empty() || folded.ends_with([' ', ',', '.']) => "",
        _ => " ",
    };
    folded.push_str(plain);
}

/// The runs of letters and digits.
pub(crate) fn words(folded: &str) -> impl Iterator<Item = &str> + Clone {
    folded.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}
