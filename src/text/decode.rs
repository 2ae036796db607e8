//! Turns a file's bytes into text, whichever editor or shell saved it.

use encoding_rs::{EUC_KR, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16, UTF-32, CP949 or Latin-1, drops the byte-order mark and the DOS end
/// mark, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes),
        _ => guess(bytes).decode(bytes).0.into_owned(),
    };
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding to use where there is no byte-order mark.
fn guess(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, every ASCII character has a zero byte, always on the same side.
    let zeros = |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if even.max(odd) > bytes.len() / 8 && even != odd {
        if odd > even { UTF_16LE } else { UTF_16BE }
    } else if str::from_utf8(bytes).is_ok() {
        encoding_rs::UTF_8
    } else if EUC_KR.decode_without_bom_handling_and_without_replacement(bytes).is_some() {
        EUC_KR
    } else {
        WINDOWS_1252
    }
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let units = bytes.as_chunks().0.iter().map(|&bytes| unit(bytes));
    units.map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let saved: [&[u8]; 8] = [
            "가 2\n".as_bytes(),
            b"\xef\xbb\xbf\xea\xb0\x80 2\r\n\x1a",
            b"\xb0\xa1 2\r",
            b"\xff\xfe\x00\xac \x002\x00\n\x00",
            b"\xfe\xff\xac\x00\x00 \x002\x00\n",
            b"\x00\xac \x002\x00\n\x00",
            b"\xac\x00\x00 \x002\x00\n",
            b"\xff\xfe\0\0\x00\xac\0\0 \0\0\x002\0\0\0\n\0\0\0",
        ];
        for bytes in saved {
            assert_eq!(decode(bytes), "가 2\n", "{bytes:?}");
        }
        assert_eq!(decode(b"2\xa04"), "2\u{a0}4");
    }
}
