use std::fmt;

/// A date of which the day, the month or everything may be unknown. It prints as in PGN, such
/// as `1992.11.??`.
///
/// ```
/// use rankfile_pgn::Date;
///
/// let date = Date::parse("Nov 1992").unwrap();
/// assert_eq!((date.year(), date.month(), date.day()), (Some(1992), Some(11), None));
/// assert_eq!(date.to_string(), "1992.11.??");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Date(
    /// The year, the month and the day. An unknown one is 0, and so are those after it.
    pub(crate) [u16; 3],
);

/// Why a text is no date. What is sure of it comes with the cause.
pub(crate) enum Doubt {
    Unreadable,
    DayOrMonthFirst(Date),
    NotInCalendar(Date),
}

#[derive(Clone, Copy)]
enum Field {
    /// Four digits, or 0 for `????` or `19??`.
    Year(u16),
    /// One or two digits, or 0 for `??`.
    Small(u16),
    MonthName(u16),
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

impl Date {
    pub(crate) const UNKNOWN: Self = Self([0; 3]);

    /// The date that a text names beyond doubt: `1992.11.04`, `1992-11-04`, `19921104`,
    /// `04.11.1992`, `4 Nov 1992`, `1992-11`, `1992.??.??` and the like.
    pub fn parse(text: &str) -> Option<Self> {
        Self::read(text).ok()
    }

    /// The date of these numbers, if the calendar has it. An unknown part is 0.
    pub fn from_parts(year: u16, month: u8, day: u8) -> Option<Self> {
        Self::checked(year, month.into(), day.into()).ok()
    }

    /// The year.
    pub fn year(self) -> Option<u16> {
        Some(self.0[0]).filter(|&year| year > 0)
    }

    /// The month, from 1. It is known only if the year is.
    pub fn month(self) -> Option<u8> {
        Some(self.0[1] as u8).filter(|&month| month > 0)
    }

    /// The day, from 1. It is known only if the month is.
    pub fn day(self) -> Option<u8> {
        Some(self.0[2] as u8).filter(|&day| day > 0)
    }

    pub(crate) fn sure_parts(text: &str) -> Self {
        match Self::read(text) {
            Ok(date) | Err(Doubt::DayOrMonthFirst(date) | Doubt::NotInCalendar(date)) => date,
            Err(Doubt::Unreadable) => Self::UNKNOWN,
        }
    }

    /// Whether it says all that `other` does, and perhaps more.
    pub(crate) fn refines(self, other: Self) -> bool {
        self.0.into_iter().zip(other.0).all(|(own, other)| other == 0 || own == other)
    }

    pub(crate) fn known_parts(self) -> usize {
        self.0.into_iter().filter(|&part| part > 0).count()
    }

    /// The first and the last day that it may be, as values to compare.
    pub(crate) fn bounds(self) -> Option<[[u16; 3]; 2]> {
        let year = self.year()?;
        let [_, month, day] = self.0;
        let last_month = if month == 0 { 12 } else { month };
        let last_day = if day == 0 { days_in(year, last_month) } else { day };
        Some([[year, month.max(1), day.max(1)], [year, last_month, last_day]])
    }

    pub(crate) fn read(text: &str) -> Result<Self, Doubt> {
        use Field::{MonthName, Small, Year};

        if let [a, b, c, d, b'.', e, f, b'.', g, h] | [a, b, c, d, e, f, g, h] =
            *text.trim().as_bytes()
            && [a, b, c, d, e, f, g, h].iter().all(u8::is_ascii_digit)
        {
            let number =
                |digits: &[u8]| digits.iter().fold(0, |sum, it| 10 * sum + u16::from(it - b'0'));
            return Self::checked(number(&[a, b, c, d]), number(&[e, f]), number(&[g, h]));
        }
        let text = without_time(text.trim());
        let is_separator = |sign: char| {
            matches!(sign, '.' | '/' | ',' | '-' | '\u{2010}'..='\u{2015}') || sign.is_whitespace()
        };
        let (mut fields, mut count) = ([Small(0); 3], 0);
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            *fields.get_mut(count).ok_or(Doubt::Unreadable)? = field(word)?;
            count += 1;
        }
        match fields[..count] {
            [Year(year)] => Self::checked(year, 0, 0),
            [Year(year), Small(month) | MonthName(month)]
            | [Small(month) | MonthName(month), Year(year)] => Self::checked(year, month, 0),
            [Year(year), Small(month) | MonthName(month), Small(day)]
            | [Small(day), MonthName(month), Year(year)]
            | [MonthName(month), Small(day), Year(year)] => Self::checked(year, month, day),
            [Small(month), Small(day @ 13..), Year(year)] => Self::checked(year, month, day),
            // Those who write periods put the day first.
            [Small(day), Small(month), Year(year)]
                if day > 12 || day == month || text.contains('.') =>
            {
                Self::checked(year, month, day)
            }
            [Small(_), Small(_), Year(year)] => Err(Doubt::DayOrMonthFirst(Self([year, 0, 0]))),
            _ => Err(Doubt::Unreadable),
        }
    }

    fn checked(year: u16, month: u16, day: u16) -> Result<Self, Doubt> {
        match (year, month) {
            (0, _) => Ok(Self::UNKNOWN),
            (_, 0) => Ok(Self([year, 0, 0])),
            (_, 13..) => Err(Doubt::NotInCalendar(Self([year, 0, 0]))),
            _ if day > days_in(year, month) => Err(Doubt::NotInCalendar(Self([year, month, 0]))),
            _ => Ok(Self([year, month, day])),
        }
    }
}

/// The text before a time of day, as in `2020-05-17T18:30` or `17.05.2020 18:30`.
fn without_time(text: &str) -> &str {
    let time = text.find(':').and_then(|colon| text[..colon].rfind(['T', ' ']));
    time.map_or(text, |start| text[..start].trim_end())
}

fn field(word: &str) -> Result<Field, Doubt> {
    let digits = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ordinal| word.strip_suffix(ordinal).filter(|day| day.len() <= 2))
        .unwrap_or(word);
    if digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'?') {
        let value = digits.parse().unwrap_or(0);
        return match digits.len() {
            1 | 2 => Ok(Field::Small(value)),
            4 => Ok(Field::Year(value)),
            _ => Err(Doubt::Unreadable),
        };
    }
    let is_named = |month: &&str| {
        word.len() >= 3 && month.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word))
    };
    let index = MONTHS.iter().position(is_named).ok_or(Doubt::Unreadable)?;
    Ok(Field::MonthName(index as u16 + 1))
}

fn days_in(year: u16, month: u16) -> u16 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u16::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |value: u16, width: usize| match value {
            0 => "?".repeat(width),
            _ => format!("{value:0width$}"),
        };
        let [year, month, day] = self.0;
        f.pad(&format!("{}.{}.{}", part(year, 4), part(month, 2), part(day, 2)))
    }
}
