//! Divisors, primes and roots.

use std::ops::Rem;
use std::sync::LazyLock;

/// As bases they make Miller-Rabin exact on 64 bits, and the product of the first sixteen is past that.
const SMALL_PRIMES: [u64; 16] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];

/// These alone make it exact on 32 bits, for the numbers above them.
const BASES_FOR_32_BITS: [u64; 3] = [2, 7, 61];

/// These numbers, in order, each have more divisors than any smaller one.
pub static HIGHLY_COMPOSITE: LazyLock<Vec<u64>> = LazyLock::new(|| {
    // Such a number's exponents never rise. Each entry is a number, its divisors and its last exponent.
    let mut shapes = vec![(1_u64, 1_u64, u64::BITS)];
    let mut begin = 0;
    for prime in SMALL_PRIMES {
        let end = shapes.len();
        for at in begin..end {
            let (number, divisors, most) = shapes[at];
            let times = |exponent| Some((number.checked_mul(prime.checked_pow(exponent)?)?, exponent));
            shapes.extend((1..=most).map_while(times).map(|(number, e)| (number, divisors * u64::from(e + 1), e)));
        }
        begin = end;
    }
    shapes.sort_unstable();
    let mut record = 0;
    shapes.retain(|&(_, divisors, _)| divisors > record && std::mem::replace(&mut record, divisors) < divisors);
    shapes.into_iter().map(|(number, ..)| number).collect()
});

/// Neither may be negative.
pub fn gcd<T: Copy + Default + PartialEq + Rem<Output = T>>(mut a: T, mut b: T) -> T {
    while b != T::default() {
        (a, b) = (b, a % b);
    }
    a
}

pub fn times(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

pub fn power(base: u64, exponent: u64, modulus: u64) -> u64 {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(1 % modulus, |result, bit| {
        let squared = times(result, result, modulus);
        if exponent >> bit & 1 == 1 { times(squared, base, modulus) } else { squared }
    })
}

/// Says whether an odd number passes one round of Miller-Rabin.
fn passes(number: u64, base: u64) -> bool {
    let twos = (number - 1).trailing_zeros();
    let first = power(base, (number - 1) >> twos, number);
    let squares = std::iter::successors(Some(first), |&value| Some(times(value, value, number)));
    first == 1 || squares.take(twos as usize).any(|value| value == number - 1)
}

pub fn is_prime(number: u64) -> bool {
    match SMALL_PRIMES.iter().find(|&&prime| number.is_multiple_of(prime)) {
        Some(&prime) => number == prime,
        None if number >> u32::BITS == 0 && number > BASES_FOR_32_BITS[2] => {
            BASES_FOR_32_BITS.iter().all(|&base| passes(number, base))
        }
        None => number > 1 && SMALL_PRIMES[..12].iter().all(|&base| passes(number, base)),
    }
}

/// Finds the largest prime up to `most`, or 2 if there is none.
pub fn prime_up_to(most: u64) -> u64 {
    (2..=most).rev().find(|&number| is_prime(number)).unwrap_or(2)
}

/// Gives the root, rounded down.
pub fn root(number: u64, degree: u32) -> u64 {
    let fits = |root: u64| root.checked_pow(degree).is_some_and(|power| power <= number);
    (0..u64::BITS.div_ceil(degree))
        .rev()
        .fold(0, |root, bit| if fits(root | 1 << bit) { root | 1 << bit } else { root })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_agree_with_trial_division() {
        for number in 0..5000_u64 {
            assert_eq!(is_prime(number), number > 1 && (2..number).all(|divisor| number % divisor != 0), "{number}");
        }
        assert_eq!(prime_up_to(10_u64.pow(18)), 999_999_999_999_999_989);
    }

    #[test]
    fn the_records_of_divisors_are_the_known_ones() {
        assert_eq!(HIGHLY_COMPOSITE[..9], [1, 2, 4, 6, 12, 24, 36, 48, 60]);
        assert!(HIGHLY_COMPOSITE.contains(&735_134_400) && HIGHLY_COMPOSITE.contains(&897_612_484_786_617_600));
    }
}
