//! Decodes a block of values.
//!
//! A block is a string of symbols in a canonical Huffman code, whose longest words are the lowest.
//! A symbol is a value or a pair of other symbols, so it stands for a run of up to 256 values.

use super::cursor::Cursor;
use super::{Fault, Metric};

const LONGEST_WORD: u8 = 32;
const MOST_SYMBOLS: usize = 4095;
const LONGEST_RUN: u16 = 256;

/// So many bits of a word are looked up to find its length.
const PREFIX_BITS: u32 = 11;

const BROKEN: Fault = Fault::Damaged("its code is impossible");

pub(super) struct Code {
    /// The length of the shortest word that can start with each prefix.
    shortest: [u8; 1 << PREFIX_BITS],
    /// For each length, the lowest word, in the top bits.
    floors: [u64; 64],
    /// For each length, what to add to a word to get its symbol.
    offsets: [u32; 64],
    /// How many values each symbol stands for.
    runs: Vec<u16>,
    /// Each symbol's two halves. One that is a value has it as its first.
    pairs: Vec<[u16; 2]>,
}

impl Code {
    pub(super) fn read(cursor: &mut Cursor<'_>, metric: Metric) -> Result<Self, Fault> {
        let [longest, shortest] = cursor.array()?;
        if shortest == 0 || shortest > longest || longest > LONGEST_WORD {
            return Err(BROKEN);
        }
        let lengths = usize::from(shortest)..=usize::from(longest);
        let mut first_symbols = [0; 64];
        for length in lengths.clone() {
            first_symbols[length] = cursor.u16()?;
        }
        let (mut floors, mut offsets, mut lowest_word) = ([0; 64], [0; 64], 0_u64);
        for length in lengths.clone().rev() {
            if length < *lengths.end() {
                let longer = first_symbols[length].checked_sub(first_symbols[length + 1]);
                lowest_word = (lowest_word + u64::from(longer.ok_or(BROKEN)?)) / 2;
            }
            if lowest_word >> length != 0 {
                return Err(BROKEN);
            }
            floors[length] = lowest_word << (64 - length);
            offsets[length] = u32::from(first_symbols[length]).wrapping_sub(lowest_word as u32);
        }
        let shortest = std::array::from_fn(|prefix| {
            let highest = (prefix as u64) << (64 - PREFIX_BITS) | u64::MAX >> PREFIX_BITS;
            (shortest..longest).find(|&it| highest >= floors[usize::from(it)]).unwrap_or(longest)
        });
        let (pairs, runs) = read_symbols(cursor, metric)?;
        Ok(Self { shortest, floors, offsets, runs, pairs })
    }

    /// The value at `place` in a block, unless the block is damaged.
    #[inline]
    pub(super) fn value_at(&self, block: &[u8], mut place: u32) -> Option<u16> {
        let mut input = block.as_chunks().0.iter().map(|&it| u64::from(u32::from_be_bytes(it)));
        // The next bits are at the top of the window, which always holds more than a word of them.
        let (mut window, mut spent) = (input.next()? << 32 | input.next()?, 0);
        let mut symbol = loop {
            let mut length =
                usize::from(self.shortest[(window >> (64 - PREFIX_BITS)) as usize]) % 64;
            // This ends at the longest words, whose floor is 0.
            while window < self.floors[length] {
                length = (length + 1) % 64;
            }
            let word = window.wrapping_shr(64 - length as u32) as u32;
            let symbol = word.wrapping_add(self.offsets[length]) as usize;
            match place.checked_sub((*self.runs.get(symbol)?).into()) {
                Some(rest) => place = rest,
                None => break symbol,
            }
            window <<= length;
            spent += length;
            if spent >= 32 {
                spent -= 32;
                window |= input.next().unwrap_or(0) << spent;
            }
        };
        while self.runs[symbol] > 1 {
            let [first, second] = self.pairs[symbol].map(usize::from);
            (symbol, place) = match place.checked_sub(self.runs[first].into()) {
                Some(rest) => (second, rest),
                None => (first, place),
            };
        }
        Some(self.pairs[symbol][0])
    }
}

/// The halves of each symbol, in twelve bits each, and how many values it stands for.
fn read_symbols(
    cursor: &mut Cursor<'_>,
    metric: Metric,
) -> Result<(Vec<[u16; 2]>, Vec<u16>), Fault> {
    let count = usize::from(cursor.u16()?);
    if count > MOST_SYMBOLS {
        return Err(BROKEN);
    }
    let halves = |bytes: &[u8; 3]| {
        let [low, middle, high] = bytes.map(u16::from);
        [low | (middle & 15) << 8, middle >> 4 | high << 4]
    };
    let mut pairs: Vec<_> = cursor.take(3 * count)?.as_chunks().0.iter().map(halves).collect();
    cursor.take(count % 2)?;

    let mut runs = vec![0; count];
    for (run, pair) in runs.iter_mut().zip(&mut pairs).filter(|(_, pair)| pair[1] == 0xfff) {
        *run = 1;
        if metric == Metric::Wdl {
            pair[0] &= 0xff;
        }
    }
    for symbol in 0..count {
        measure(symbol, &pairs, &mut runs, LONGEST_RUN).ok_or(BROKEN)?;
    }
    Ok((pairs, runs))
}

/// Fills in a symbol's run. One that contains itself would need more than `depth` steps.
fn measure(symbol: usize, pairs: &[[u16; 2]], runs: &mut [u16], depth: u16) -> Option<u16> {
    if *runs.get(symbol)? == 0 {
        let mut half = |half: u16| measure(half.into(), pairs, runs, depth.checked_sub(1)?);
        let run = half(pairs[symbol][0])? + half(pairs[symbol][1])?;
        runs[symbol] = Some(run).filter(|&run| run <= LONGEST_RUN)?;
    }
    Some(runs[symbol])
}
