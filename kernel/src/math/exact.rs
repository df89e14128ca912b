//! The sign of a sum of products, in integers that are wide enough for any `f64`.

/// A product of four mantissas, moved by up to 63 bits, fits in this many 64-bit digits.
const DIGITS: usize = 5;

/// The digits that four exponents span, and those of a product at the highest.
const PLACES: usize = 4 * 0x7ff / 64 + DIGITS;

/// A sum of products of four numbers. Nothing is rounded, and it takes about 2 KB.
pub(super) struct ExactSum {
    /// The least significant comes first. Carries wait until the sign is asked for.
    places: [i128; PLACES],
}

impl ExactSum {
    pub const ZERO: Self = Self { places: [0; PLACES] };

    pub fn add(&mut self, factors: [f64; 4]) {
        let (mut product, mut shift, mut is_negative) = ([1, 0, 0, 0, 0], 0, false);
        for factor in factors {
            let (mantissa, exponent) = parts(factor);
            multiply(&mut product, mantissa.unsigned_abs());
            shift += exponent as usize;
            is_negative ^= mantissa < 0;
        }
        multiply(&mut product, 1 << (shift % 64));
        for (place, digit) in self.places[shift / 64..].iter_mut().zip(product.map(i128::from)) {
            *place += if is_negative { -digit } else { digit };
        }
    }

    /// -1, 0 or 1.
    pub fn sign(&self) -> f64 {
        let (mut carry, mut has_remainder) = (0, false);
        for place in &self.places {
            carry += place;
            has_remainder |= carry as u64 != 0;
            carry >>= 64;
        }
        sign(carry, has_remainder)
    }
}

/// The sign of a sum of a few products of two numbers, with little code and little stack.
///
/// The terms are added from the least exponent up. The bits that fall off the end can no longer
/// change the sum above them, so it is enough to know whether there were any.
pub(super) fn sign_of_products(terms: &[[f64; 2]]) -> f64 {
    let (mut sum, mut scale, mut has_remainder) = (0i128, 0, false);
    loop {
        let mut next = u32::MAX;
        for &[a, b] in terms {
            let ((a, a_scale), (b, b_scale)) = (parts(a), parts(b));
            if a_scale + b_scale == scale {
                sum += i128::from(a) * i128::from(b);
            } else if a_scale + b_scale > scale {
                next = next.min(a_scale + b_scale);
            }
        }
        if next == u32::MAX {
            return sign(sum, has_remainder);
        }
        let shift = (next - scale).min(127);
        has_remainder |= sum.trailing_zeros() < shift;
        (sum, scale) = (sum >> shift, next);
    }
}

/// A whole number, and the power of two that scales it, counted from that of half the least `f64`.
#[inline]
fn parts(number: f64) -> (i64, u32) {
    let exponent = (number.abs().to_bits() >> 52) as u32;
    let size = (number.to_bits() % (1 << 52)) as i64 | i64::from(exponent != 0) << 52;
    (if number.is_sign_negative() { -size } else { size }, exponent.max(1))
}

/// The sign of a number that has been rounded down to `whole`.
#[inline(always)]
pub(super) fn sign(whole: i128, has_remainder: bool) -> f64 {
    match whole | i128::from(has_remainder) {
        ..0 => -1.0,
        0 => 0.0,
        _ => 1.0,
    }
}

#[inline(always)]
fn multiply(digits: &mut [u64; DIGITS], factor: u64) {
    let mut carry = 0;
    for digit in digits {
        (*digit, carry) = digit.carrying_mul(factor, carry);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_product_outlasts_the_greatest() {
        let (least, mut sum) = (f64::from_bits(1), ExactSum::ZERO);
        sum.add([f64::MAX; 4]);
        sum.add([least, least, least, -least]);
        assert_eq!(sum.sign(), 1.0);
        sum.add([f64::MAX, f64::MIN, f64::MAX, f64::MAX]);
        assert_eq!(sum.sign(), -1.0);
        sum.add([least; 4]);
        assert_eq!(sum.sign(), 0.0);
    }

    #[test]
    fn a_remainder_decides_a_tie_between_products() {
        let least = f64::from_bits(1);
        for last in [-least, 0.0, least] {
            let terms = &[[f64::MAX, 3.0], [last, least], [-1.5, f64::MAX], [f64::MIN, 1.5]];
            assert_eq!(sign_of_products(terms).partial_cmp(&0.0), last.partial_cmp(&0.0));
        }
    }

    #[test]
    fn denormals_line_up_with_normal_numbers() {
        let mut sum = ExactSum::ZERO;
        sum.add([f64::MIN_POSITIVE / 8.0, 8.0, 3.0, 1.0]);
        sum.add([f64::MIN_POSITIVE, -6.0, 0.5, 1.0]);
        assert_eq!(sum.sign(), 0.0);
    }
}
