use super::Fault;

/// Reads the fields of a header in order. Numbers have their lowest byte first.
pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    place: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, place: 0 }
    }

    pub(super) fn place(&self) -> u64 {
        self.place as u64
    }

    pub(super) fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        let bytes = self.bytes.get(self.place..self.place + length).ok_or(Fault::CUT_OFF)?;
        self.place += length;
        Ok(bytes)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.take(N)?.try_into().map_err(|_| Fault::CUT_OFF)
    }

    pub(super) fn u8(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_le_bytes)
    }

    /// Skips to an even place.
    pub(super) fn align(&mut self) {
        self.place += self.place % 2;
    }
}
