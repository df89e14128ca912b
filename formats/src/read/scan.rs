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
