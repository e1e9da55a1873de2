//! Move numbers with their periods, ready to be compared or written.

use rankfile::chess::Color;

/// A move number with its periods, as eight bytes are loaded.
#[derive(Clone, Copy)]
pub(crate) struct Number {
    pub(crate) text: u64,
    pub(crate) mask: u64,
    pub(crate) length: u8,
}

/// Each number before a move of White's, and then before one of Black's.
pub(crate) static NUMBERS: [Number; 2000] = {
    let mut numbers = [Number { text: 0, mask: 0, length: 0 }; 2000];
    let mut index = 0;
    while index < numbers.len() {
        let (mut text, mut length) = if index % 2 == 0 { (0x2e, 1) } else { (0x2e2e2e, 3) };
        let mut rest = index as u64 / 2;
        while rest > 0 {
            (text, length) = (text << 8 | (b'0' as u64 + rest % 10), length + 1);
            rest /= 10;
        }
        numbers[index] = Number { text, mask: !(u64::MAX << (8 * length)), length };
        index += 1;
    }
    numbers
};

/// A move's place among [`NUMBERS`], which may be past their end.
#[inline(always)]
pub(crate) fn ply(number: u64, turn: Color) -> usize {
    2 * number.min(NUMBERS.len() as u64) as usize + turn.index()
}
