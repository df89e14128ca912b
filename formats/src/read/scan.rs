//! Looking at many bytes of text at once.

/// The first line without its end, and the lines after it.
#[inline]
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let (line, end) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    match end {
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => (line, rest),
        [] => (line, end),
    }
}

/// If `text` has 8 bytes and starts with 1 to 7 digits: their value, the next byte, and the text
/// from that byte on.
#[inline(always)]
pub fn short_digits(text: &[u8]) -> Option<(u32, u8, &[u8])> {
    const EACH: u64 = u64::MAX / 0xFF;
    let digits = u64::from_le_bytes(*text.first_chunk()?) ^ (EACH * 0x30);
    // A byte above 9 sets its top bit. It can only carry into those after it.
    let others = (digits.wrapping_add(EACH * 0x76) | digits) & (EACH * 0x80);
    let length = others.trailing_zeros() as usize / 8;
    if !(1..8).contains(&length) {
        return None;
    }
    // Each step joins neighbouring groups of digits.
    let pairs =
        ((digits << (64 - 8 * length)).wrapping_mul(1 + (10 << 8)) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_FFFF_0000_FFFF;
    let value = fours.wrapping_mul(1 + (10_000 << 32)) >> 32;
    Some((value as u32, text[length], &text[length..]))
}

/// If `text` starts with a number such as `7` or `-12.345678`, with 1 to 7 digits in each part and
/// space after it: its value, and the text from that space on.
#[inline(always)]
pub fn short_decimal(text: &[u8]) -> Option<(f64, &[u8])> {
    const POWERS: [f64; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
    let is_negative = *text.first()? == b'-';
    let signed = |size: f64| f64::from_bits(size.to_bits() | u64::from(is_negative) << 63);
    let (whole, digits) = match &text[usize::from(is_negative)..] {
        [digit @ b'0'..=b'9', b'.', digits @ ..] => (u32::from(digit - b'0'), digits),
        longer => match short_digits(longer)? {
            (whole, b'.', rest) => (whole, &rest[1..]),
            (whole, b' ' | b'\n' | b'\r', rest) => return Some((signed(whole.into()), rest)),
            _ => return None,
        },
    };
    let (fraction, b' ' | b'\n' | b'\r', rest) = short_digits(digits)? else { return None };
    // The dividend is exact, so only the division rounds.
    let power = POWERS[(digits.len() - rest.len()) % 8];
    Some((signed((f64::from(whole) * power + f64::from(fraction)) / power), rest))
}

/// How many windows of `N` bytes `match`. A test without branches runs on whole vectors.
#[inline(always)]
pub fn count<const N: usize>(text: &[u8], matches: impl Fn(&[u8; N]) -> bool) -> usize {
    /// Whole vectors, and few enough windows that a byte can count them.
    const STEP: usize = 224;
    let in_step = |start: usize| {
        let windows = text[start..text.len().min(start + STEP + N - 1)].array_windows();
        usize::from(windows.fold(0u8, |sum, window| sum.wrapping_add(matches(window).into())))
    };
    (0..text.len()).step_by(STEP).map(in_step).sum()
}

/// How many words there are in `text`.
#[inline]
pub fn count_words(text: &[u8]) -> usize {
    let later = count(text, |&[before, byte]| (before <= b' ') & (byte > b' '));
    later + usize::from(text.first().is_some_and(|&byte| byte > b' '))
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use hewn_testkit::{Seed, check};
    use std::{format, string::String};

    #[test]
    fn short_decimals_have_the_bits_that_core_gives_them() {
        check(
            20_000,
            (|seed: Seed| {
                let rng = &mut seed.rng();
                let [whole, fraction]: [String; 2] = [(); 2].map(|()| {
                    let highest = if rng.u8(..8) == 0 { '0' } else { '9' };
                    (0..rng.usize(..10)).map(|_| rng.char('0'..=highest)).collect()
                });
                let sign = if rng.bool() { "-" } else { "" };
                let parts = &[whole, fraction][..rng.usize(1..=2)];
                let word = format!("{sign}{}", parts.join("."));
                let is_short = parts.iter().all(|part| (1..8).contains(&part.len()));
                let expected = word.parse().ok().filter(|_| is_short).map(f64::to_bits);
                let found = short_decimal(format!("{word} and more").as_bytes()).map(|(n, _)| n);
                assert_eq!(found.map(f64::to_bits), expected, "{word}");
                assert!(short_decimal(format!("{word}e1 and more").as_bytes()).is_none());
            }) as fn(Seed),
        );
    }
}
