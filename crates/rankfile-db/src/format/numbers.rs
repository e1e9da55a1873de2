//! Numbers in few bytes: of variable length, or of a fixed number of bits.

/// The most bits that one load of eight bytes is sure to hold.
pub(crate) const MOST_BITS: u32 = 56;

pub(crate) fn bits_for(largest: u64) -> u32 {
    u64::BITS - largest.leading_zeros()
}

/// Appends a number in LEB128.
#[inline]
pub(crate) fn put(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Appends bytes after their length.
#[inline]
pub(crate) fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// Takes what [`put`] wrote from the front.
#[inline]
pub(crate) fn take(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

#[inline]
pub(crate) fn take_u32(bytes: &mut &[u8]) -> Option<u32> {
    take(bytes)?.try_into().ok()
}

/// Takes what [`put_bytes`] wrote from the front.
#[inline]
pub(crate) fn take_bytes<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take(bytes)?.try_into().ok()?;
    bytes.split_off(..length)
}

pub(crate) fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    str::from_utf8(take_bytes(bytes)?).ok()
}

/// Writes numbers of any widths, the lowest bit first.
#[derive(Default)]
pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    #[inline]
    pub(crate) fn push(&mut self, number: u64, width: u32) {
        debug_assert!(width <= MOST_BITS && bits_for(number) <= width);
        let (bits, count) = (self.pending | number << self.pending_bits, self.pending_bits + width);
        let whole = self.bytes.len() + (count / 8) as usize;
        self.bytes.extend_from_slice(&bits.to_le_bytes());
        self.bytes.truncate(whole);
        (self.pending, self.pending_bits) = (bits >> (count / 8 * 8), count % 8);
    }

    /// The bytes that are full. They may be taken away, or added to while no byte is begun.
    pub(crate) fn whole_bytes(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    pub(crate) fn bits(&self) -> u64 {
        8 * self.bytes.len() as u64 + u64::from(self.pending_bits)
    }

    /// The bytes, with enough after them that eight can be loaded from any number's start.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.bytes.extend_from_slice(&self.pending.to_le_bytes());
        self.bytes
    }
}
