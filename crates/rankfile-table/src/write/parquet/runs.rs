//! Parquet's hybrid of runs of one number and runs of packed numbers.

use arrow_buffer::NullBuffer;

/// Appends which of so many rows have a value, after the length of that.
pub(super) fn write_definitions(rows: usize, nulls: Option<&NullBuffer>, out: &mut Vec<u8>) {
    let start = out.len();
    out.extend([0; 4]);
    match nulls.filter(|nulls| nulls.null_count() > 0) {
        None => write_run(1, rows, 1, out),
        Some(nulls) if nulls.null_count() == rows => write_run(0, rows, 1, out),
        // Arrow's bitmap is packed just as Parquet wants it.
        Some(nulls) => {
            start_packed(rows, out);
            out.extend_from_slice(&nulls.inner().sliced()[..rows.div_ceil(8)]);
        }
    }
    let length = (out.len() - start - 4) as u32;
    out[start..][..4].copy_from_slice(&length.to_le_bytes());
}

/// Appends places in a dictionary of `size` values, after the number of bits in each.
pub(super) fn write_places(places: &[u32], size: u32, out: &mut Vec<u8>) {
    let width = (size.max(2) - 1).ilog2() + 1;
    out.push(width as u8);
    let changes = places.iter().zip(places.iter().skip(1)).filter(|(last, next)| last != next);
    if changes.count() < places.len() / 16 {
        return places.chunk_by(u32::eq).for_each(|run| write_run(run[0], run.len(), width, out));
    }
    if places.is_empty() {
        return;
    }
    start_packed(places.len(), out);
    let end = out.len() + places.len().div_ceil(8) * width as usize;
    let (mut bits, mut count) = (0_u64, 0);
    for &place in places {
        bits |= u64::from(place) << count;
        count += width;
        if count >= 32 {
            out.extend((bits as u32).to_le_bytes());
            (bits, count) = (bits >> 32, count - 32);
        }
    }
    out.extend(bits.to_le_bytes());
    out.resize(end, 0);
}

fn write_run(value: u32, count: usize, width: u32, out: &mut Vec<u8>) {
    write_varint(count << 1, out);
    out.extend_from_slice(&value.to_le_bytes()[..width.div_ceil(8) as usize]);
}

/// Packed numbers come in groups of eight.
fn start_packed(count: usize, out: &mut Vec<u8>) {
    write_varint(count.div_ceil(8) << 1 | 1, out);
}

fn write_varint(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}
