//! Lets zstd encode repeats that are already found. Its safe binding has no call for that.

#![allow(unsafe_code)]

use std::io;
use std::ptr::NonNull;

use zstd::zstd_safe::zstd_sys::{self as sys, ZSTD_cParameter as Parameter};
use zstd::zstd_safe::{compress_bound, get_error_name};

/// A shorter repeat takes more bits than its bytes do.
pub(super) const SHORTEST: usize = 4;
/// The smallest window that zstd may choose.
pub(super) const FARTHEST: usize = 1024;

/// Some bytes that stand for themselves, and then some that repeat earlier ones.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Sequence(sys::ZSTD_Sequence);

impl Sequence {
    #[inline]
    pub(super) fn new(literals: usize, length: usize, offset: usize) -> Self {
        let (literals, length, offset) = (literals as u32, length as u32, offset as u32);
        Self(sys::ZSTD_Sequence { offset, litLength: literals, matchLength: length, rep: 0 })
    }
}

pub(super) struct SequenceEncoder(NonNull<sys::ZSTD_CCtx>);

// SAFETY: a context belongs to no thread.
unsafe impl Send for SequenceEncoder {}
// SAFETY: it is used only through `&mut self`.
unsafe impl Sync for SequenceEncoder {}

impl SequenceEncoder {
    pub(super) fn new(level: i32) -> io::Result<Self> {
        const VALIDATE_SEQUENCES: Parameter = Parameter::ZSTD_c_experimentalParam12;
        // SAFETY: it has no conditions.
        let context = NonNull::new(unsafe { sys::ZSTD_createCCtx() });
        let encoder = Self(context.ok_or(io::ErrorKind::OutOfMemory)?);
        for (parameter, value) in [
            (Parameter::ZSTD_c_compressionLevel, level),
            (Parameter::ZSTD_c_minMatch, SHORTEST as i32),
            (VALIDATE_SEQUENCES, 1),
        ] {
            // SAFETY: the context is alive, and ours alone.
            checked(unsafe { sys::ZSTD_CCtx_setParameter(encoder.0.as_ptr(), parameter, value) })?;
        }
        Ok(encoder)
    }

    /// A frame of `bytes`. The sequences describe them from their start, and any rest stands for itself.
    pub(super) fn encode(&mut self, bytes: &[u8], sequences: &[Sequence]) -> io::Result<Vec<u8>> {
        let mut frame = Vec::<u8>::with_capacity(compress_bound(bytes.len()));
        // SAFETY: the context is alive and ours alone, and validates the sequences. Each buffer is
        // as long as it is said to be, and zstd tells how much of the frame it has written.
        unsafe {
            let written = checked(sys::ZSTD_compressSequences(
                self.0.as_ptr(),
                frame.as_mut_ptr().cast(),
                frame.capacity(),
                sequences.as_ptr().cast(),
                sequences.len(),
                bytes.as_ptr().cast(),
                bytes.len(),
            ))?;
            frame.set_len(written);
        }
        Ok(frame)
    }
}

impl Drop for SequenceEncoder {
    fn drop(&mut self) {
        // SAFETY: the context is alive, and is not used again.
        unsafe { sys::ZSTD_freeCCtx(self.0.as_ptr()) };
    }
}

fn checked(code: usize) -> io::Result<usize> {
    // SAFETY: it only compares a number.
    match unsafe { sys::ZSTD_isError(code) } {
        0 => Ok(code),
        _ => Err(io::Error::other(get_error_name(code))),
    }
}
