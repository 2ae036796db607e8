//! The one field of a Windows executable that the harness needs.

use std::ops::Range;

/// Where the low four bytes of `SizeOfStackReserve` lie, in a program of 32 or of 64 bits that
/// begins with `start`.
pub fn stack_field(start: &[u8]) -> Option<Range<usize>> {
    let header = u32::from_le_bytes(*start.get(0x3c..)?.first_chunk()?) as usize;
    let fields = start.get(header..)?.get(..100)?;
    (start.starts_with(b"MZ") && fields.starts_with(b"PE\0\0")).then(|| header + 96..header + 100)
}
