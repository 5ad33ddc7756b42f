//! A small grey picture as an address that holds it: an uncompressed PNG, in base 64.

use crate::document::plot::Image;
use crate::lists::CollectVec;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Eight bits of grey to a pixel, and the default compression, filtering and order.
const EIGHT_BIT_GREY: [u8; 5] = [8, 0, 0, 0, 0];
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const NO_FILTER: u8 = 0;

pub fn data_url(image: &Image) -> String {
    let [width, height] = [image.columns, image.rows().len()].map(|n| (n as u32).to_be_bytes());
    let lines: Vec<Vec<u8>> = image.rows().map(|row| [&[NO_FILTER], row].concat()).collect_vec();
    let file = [
        SIGNATURE,
        &chunk(b"IHDR", &[&width[..], &height, &EIGHT_BIT_GREY].concat()),
        &chunk(b"IDAT", &stored(&lines)),
        &chunk(b"IEND", &[]),
    ];
    format!("data:image/png;base64,{}", base64(&file.concat()))
}

fn chunk(kind: &[u8], content: &[u8]) -> Vec<u8> {
    let body = [kind, content].concat();
    [&(content.len() as u32).to_be_bytes()[..], &body, &crc32(&body).to_be_bytes()].concat()
}

/// A zlib stream with each line in a block of its own, as it is.
fn stored(lines: &[Vec<u8>]) -> Vec<u8> {
    let mut stream = ZLIB_HEADER.to_vec();
    for (line, number) in lines.iter().zip(1..) {
        let length = line.len() as u16;
        stream.push(u8::from(number == lines.len()));
        stream.extend([&length.to_le_bytes()[..], &(!length).to_le_bytes(), line].concat());
    }
    stream.extend(adler32(&lines.concat()).to_be_bytes());
    stream
}

fn crc32(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xedb8_8320;
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * POLYNOMIAL);
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

fn adler32(bytes: &[u8]) -> u32 {
    const MODULUS: u32 = 65_521;
    let (mut low, mut high) = (1, 0);
    for &byte in bytes {
        low = (low + u32::from(byte)) % MODULUS;
        high = (high + low) % MODULUS;
    }
    (high << 16) | low
}

pub fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut text = String::new();
    for three in bytes.chunks(3) {
        let bits = (0..3).fold(0, |bits, k| (bits << 8) | usize::from(*three.get(k).unwrap_or(&0)));
        for k in 0..4 {
            let digit = char::from(DIGITS[(bits >> (18 - 6 * k)) & 63]);
            text.push(if k <= three.len() { digit } else { '=' });
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_codes_give_their_published_check_values() {
        assert_eq!(crc32(b"123456789"), 0xcbf4_3926);
        assert_eq!(adler32(b"Wikipedia"), 0x11e6_0398);
        assert_eq!([&b"f"[..], b"fo", b"foobar"].map(base64), ["Zg==", "Zm8=", "Zm9vYmFy"]);
    }
}
