//! Where a frame ends, by its headers alone. RFC 8878 has the format.

use std::io;

pub(super) const MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
/// pzstd puts this skippable frame before each frame, with that one's length as its four bytes.
pub(super) const LENGTH_NOTE: [u8; 8] = [0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0];

pub(super) fn is_skippable(start: &[u8]) -> bool {
    matches!(start, [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

pub(super) fn has_checksum(frame: &[u8]) -> bool {
    frame.starts_with(&MAGIC) && frame.get(4).is_some_and(|descriptor| descriptor & 4 != 0)
}

/// The length of a frame, unless it is malformed or longer than `limit`. `read_at` fills a buffer
/// from a place in the frame, and is asked for places in rising order.
pub(super) fn frame_length(
    limit: u64,
    mut read_at: impl FnMut(u64, &mut [u8]) -> io::Result<()>,
) -> io::Result<Option<u64>> {
    let mut number = |at: u64, size: usize| {
        let mut bytes = [0; 4];
        read_at(at, &mut bytes[..size]).map(|()| u32::from_le_bytes(bytes))
    };
    let magic = number(0, 4)?.to_le_bytes();
    if is_skippable(&magic) {
        return Ok(Some(8 + u64::from(number(4, 4)?)).filter(|&length| length <= limit));
    }
    if magic != MAGIC {
        return Ok(None);
    }
    let descriptor = number(4, 1)? as usize;
    let (is_one_segment, has_checksum) = (descriptor & 0x20 != 0, descriptor & 4 != 0);
    let window = u64::from(!is_one_segment);
    let dictionary = [0, 1, 2, 4][descriptor & 3];
    let content_size = [u64::from(is_one_segment), 2, 4, 8][descriptor >> 6];
    let mut at = 5 + window + dictionary + content_size;
    while at <= limit {
        let header = u64::from(number(at, 3)?);
        at += 3 + match header >> 1 & 3 {
            // One byte, to be repeated.
            1 => 1,
            3 => return Ok(None),
            _ => header >> 3,
        };
        if header & 1 != 0 {
            return Ok(Some(at + 4 * u64::from(has_checksum)).filter(|&length| length <= limit));
        }
    }
    Ok(None)
}
