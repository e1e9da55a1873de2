//! The checksum in a table's last 16 bytes.
//!
//! It is CityHash128 of the CityHashCrc256 of each 16 MiB before it, both of version 1.0.3. Those
//! are functions by Geoff Pike and Jyrki Alakuijala of Google (MIT). No crate in pure Rust has the
//! second, so the case that one chunk needs is written out here. The letters are theirs.

use std::num::Wrapping;

type Word = Wrapping<u64>;

pub(super) const BYTES: usize = 16;

/// The length of a table of one chunk.
pub(super) const LARGEST_FILE: u64 = (1 << 24) + BYTES as u64;

const K0: Word = Wrapping(0xc3a5_c85c_97cb_3127);
const K1: Word = Wrapping(0xb492_b66f_be98_f273);
const K3: Word = Wrapping(0xc949_d7c7_509e_6557);

/// Whether a table of one chunk ends with the checksum of the rest.
pub(super) fn holds(file: &[u8]) -> bool {
    let Some((content, stated)) = file.split_last_chunk::<BYTES>() else { return false };
    let digest = if content.len() >= 240 {
        crc_256(content, 0)
    } else {
        let mut padded = content.to_vec();
        padded.resize(240, 0);
        crc_256(&padded, !(content.len() as u32))
    };
    hash_128(digest) == [word(stated, 0), word(stated, 1)]
}

#[inline]
fn word(bytes: &[u8], index: usize) -> Word {
    Wrapping(u64::from_le_bytes(bytes.as_chunks().0[index]))
}

fn shift_mix(value: Word) -> Word {
    value ^ value >> 47
}

fn mix(u: Word, v: Word) -> Word {
    const FACTOR: Word = Wrapping(0x9ddf_ea08_eb38_2d69);
    shift_mix((v ^ shift_mix((u ^ v) * FACTOR)) * FACTOR) * FACTOR
}

fn hash_128([first, b, x, y]: [Word; 4]) -> [Word; 2] {
    let a = shift_mix((first ^ K3) * K1) * K1;
    let c = b * K1 + (mix(x, Wrapping((y + Wrapping(16)).0.rotate_right(16))) ^ y);
    let (a, b) = (mix(a, c), mix(shift_mix(a + x), b));
    [a ^ b, mix(b, a)]
}

fn crc_256(bytes: &[u8], seed: u32) -> [Word; 4] {
    let length = Wrapping(bytes.len() as u64);
    let (a, b) = (word(bytes, 7) + K0, word(bytes, 12) + K0);
    let (first, second) = (mix(b, length), word(bytes, 15) * K0 + length);
    let e = word(bytes, 23) + Wrapping(seed.into());
    let mut lanes = Lanes::new([a, b, first, second, e, first + second], seed);

    let (pieces, rest) = bytes.as_chunks();
    for (index, piece) in pieces.iter().enumerate() {
        lanes.take(piece, index % 2 == 0 && index < bytes.len() / 240 * 6);
    }
    if let Some(last) = bytes.last_chunk().filter(|_| !rest.is_empty()) {
        lanes.take(last, false);
    }
    lanes.flush();

    let [a, b, c, d, e, t] = lanes.state;
    let [f, g, h, i, j] = lanes.crcs.map(|crc| Wrapping(u64::from(crc)));
    let (h, j) = (h + (g << 32), j + (i << 32));
    let (a, b, c, d) = (mix(a, j), b + h, mix(c, f) + i, mix(d, e + first));
    let (i, j) = (i + mix(h, t), j + e);
    let (e, f, g) = (mix(a, d) + j, mix(b, c) + a, mix(j, i) + c);
    let r0 = e + f + g + h;
    let a = shift_mix((a + g) * K0) * K0 + b;
    let r1 = second + a + r0;
    let a = shift_mix(a * K0) * K0 + c;
    [r0, r1, a + r1, shift_mix((a + e) * K0) * K0 + a + r1]
}

/// The running state, and a CRC of all values that each of its first five words has had.
struct Lanes {
    state: [Word; 6],
    crcs: [u32; 5],
    /// The values wait here, since a CRC is much faster on many bytes at once.
    waiting: [[[u8; 8]; 256]; 5],
    filled: usize,
}

impl Lanes {
    fn new(state: [Word; 6], seed: u32) -> Self {
        Self { state, crcs: [seed, 0, 0, 0, 0], waiting: [[[0; 8]; 256]; 5], filled: 0 }
    }

    #[inline]
    fn take(&mut self, piece: &[u8; 40], is_light: bool) {
        let (factor, old) = (if is_light { Wrapping(1) } else { K0 }, self.state);
        for (lane, bits) in [41, 27, 41, 33, 25].into_iter().enumerate() {
            let rotated = Wrapping(old[lane + 1].0.rotate_right(bits ^ u32::from(is_light)));
            self.state[lane] = rotated * factor + word(piece, lane);
            self.waiting[lane][self.filled] = self.state[lane].0.to_le_bytes();
        }
        self.state[5] = old[0];
        self.filled += 1;
        if self.filled == 256 {
            self.flush();
        }
    }

    fn flush(&mut self) {
        for (crc, values) in self.crcs.iter_mut().zip(&self.waiting) {
            // The usual CRC inverts before and after, and CityHash's does not.
            *crc = !crc32c::crc32c_append(!*crc, values[..self.filled].as_flattened());
        }
        self.filled = 0;
    }
}
