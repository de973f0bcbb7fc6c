//! Integers and decimals as text. A decimal is kept as an integer, times ten to the power of its scale.

use crate::scanner::parse_integer;

#[inline]
pub fn write(out: &mut Vec<u8>, value: i128, scale: u32, width: usize) {
    let mut buffer = itoa::Buffer::new();
    let digits = match u64::try_from(value.unsigned_abs()) {
        Ok(small) => buffer.format(small),
        Err(_) => buffer.format(value.unsigned_abs()),
    };
    if value < 0 {
        out.push(b'-');
    }
    let padding = (width.max(1) + scale as usize).saturating_sub(digits.len());
    out.resize(out.len() + padding, b'0');
    out.extend_from_slice(digits.as_bytes());
    if scale > 0 {
        out.insert(out.len() - scale as usize, b'.');
    }
}

pub fn shown(value: i128, scale: u32) -> String {
    let mut text = Vec::new();
    write(&mut text, value, scale, 0);
    String::from_utf8_lossy(&text).into_owned()
}

/// Takes any spelling that loses nothing at this scale, such as `2`, `2.5` or `2.500000`.
#[inline]
pub fn parse(word: &[u8], scale: u32) -> Option<i128> {
    if scale == 0 {
        return match word {
            [b'-', digits @ ..] if digits.first().is_some_and(u8::is_ascii_digit) && digits.len() < 30 => {
                Some(-parse_integer(digits)?)
            }
            _ => parse_integer(word),
        };
    }
    let (whole, fraction) = word.split_at(word.iter().position(|&c| c == b'.').unwrap_or(word.len()));
    let fraction = fraction.get(1..).unwrap_or_default();
    let (kept, beyond) = fraction.split_at(fraction.len().min(scale as usize));
    if !kept.iter().all(u8::is_ascii_digit) || beyond.iter().any(|&c| c != b'0') {
        return None;
    }
    let places =
        (0..scale as usize).fold(0, |value, place| value * 10 + i128::from(kept.get(place).map_or(0, |c| c - b'0')));
    let magnitude = parse(whole, 0)?.checked_abs()?.checked_mul(10_i128.pow(scale))?.checked_add(places)?;
    Some(if whole.starts_with(b"-") { -magnitude } else { magnitude })
}
