//! CheckerBoard's strings: in the system's ANSI code page on Windows, and in UTF-8 elsewhere.

#[cfg(not(windows))]
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[cfg(not(windows))]
fn encode_char(letter: char) -> Vec<u8> {
    letter.to_string().into_bytes()
}

#[cfg(windows)]
pub use windows::decode;
#[cfg(windows)]
use windows::encode_char;

/// As many whole characters of `text` as fit in `most` bytes.
pub fn encode(text: &str, most: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    for encoded in text.chars().map(encode_char) {
        if bytes.len() + encoded.len() > most {
            break;
        }
        bytes.extend(encoded);
    }
    bytes
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "only the system knows its code page")]
mod windows {
    use std::ptr;

    use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar, WideCharToMultiByte};

    pub fn decode(bytes: &[u8]) -> String {
        let length = i32::try_from(bytes.len()).unwrap_or(i32::MAX);
        let mut wide = vec![0; length as usize];
        // SAFETY: both buffers hold `length` elements.
        let written = unsafe {
            MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), length, wide.as_mut_ptr(), length)
        };
        String::from_utf16_lossy(&wide[..written as usize])
    }

    pub fn encode_char(letter: char) -> Vec<u8> {
        let mut wide = [0; 2];
        let wide = letter.encode_utf16(&mut wide);
        let mut bytes = [0; 8];
        // SAFETY: each buffer is given with its own length, and the last two pointers may be null.
        let written = unsafe {
            let (from, to) = (wide.as_ptr(), bytes.as_mut_ptr());
            WideCharToMultiByte(
                CP_ACP,
                0,
                from,
                wide.len() as i32,
                to,
                bytes.len() as i32,
                ptr::null(),
                ptr::null_mut(),
            )
        };
        bytes[..written as usize].to_vec()
    }
}

#[cfg(all(test, not(windows)))]
mod tests {
    #[test]
    fn a_text_is_cut_between_characters() {
        assert_eq!(super::encode("aДb", 2), b"a");
        assert_eq!(super::decode(&super::encode("aДb", 4)), "aДb");
    }
}
