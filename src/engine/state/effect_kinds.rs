//! A set of the variants of [`Effect`], which tells at once that a creature lacks one.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use crate::content::Effect;

/// A set of the variants of [`Effect`], whatever their values. Variants that are 256 apart share a bit.
#[derive(Clone, Copy, Default)]
pub(super) struct EffectKinds([u64; 4]);

/// Reads a variant's number, which safe Rust tells only to a hasher.
struct VariantNumber(u64);

impl Hasher for VariantNumber {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().map(|&it| u64::from(it)).sum();
    }

    #[inline(always)]
    fn write_isize(&mut self, number: isize) {
        self.0 = number as u64;
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// Returns the word and the bit of an effect's variant. For an effect that is written out, the compiler works these out.
#[inline(always)]
fn place(effect: &Effect) -> (usize, u64) {
    let mut number = VariantNumber(0);
    discriminant(effect).hash(&mut number);
    (number.finish() as usize / 64 % 4, 1 << (number.finish() % 64))
}

impl EffectKinds {
    pub fn add(&mut self, effect: &Effect) {
        let (word, bit) = place(effect);
        self.0[word] |= bit;
    }

    /// Whether the set might have an effect's variant.
    #[inline(always)]
    pub fn may_have(&self, effect: &Effect) -> bool {
        let (word, bit) = place(effect);
        self.0[word] & bit != 0
    }
}
