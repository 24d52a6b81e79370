//! The network's weights, and their file.
//!
//! The file has a row of signed bytes for each distinct line, as X sees it, and one for the bias. The
//! heads follow, as little-endian floats.

use std::sync::LazyLock;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::Simd;

use super::head::{HEADS, Head};
use super::lines::Line;
use super::vectors::Ints;
use super::{Both, WIDTH};

/// What a line adds to its cell, as X sees it and as O does. It fills one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Effect(Both<[i8; WIDTH]>);

pub struct Network {
    effects: Vec<Effect>,
    pub(super) bias: [i8; WIDTH],
    pub(super) heads: Vec<Head>,
}

impl Network {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("weights.bin"))
                .unwrap_or_else(|| unreachable!("every test of five in a row reads them"))
        });
        &SHIPPED
    }

    /// `None` unless there are just as many bytes as weights take.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (rows, floats) = bytes.split_at(bytes.len().checked_sub(HEADS * size_of::<Head>())?);
        let (rows, []) = cast_slice::<u8, i8>(rows).as_chunks::<WIDTH>() else { return None };
        let (&bias, rows) = rows.split_last().filter(|(_, rows)| rows.len() == Line::DISTINCT)?;

        let mut effects = vec![Effect([[0; WIDTH]; 2]); Line::COUNT];
        for (line, &row) in Line::distinct().zip(rows) {
            for (player, seen) in [line, line.swapped()].into_iter().enumerate() {
                effects[seen.index()].0[player] = row;
                effects[seen.reversed().index()].0[player] = row;
            }
        }
        let mut heads = vec![Head::zeroed(); HEADS];
        let weights = cast_slice_mut::<Head, f32>(&mut heads).iter_mut();
        weights
            .zip(floats.as_chunks().0)
            .for_each(|(weight, &bytes)| *weight = f32::from_le_bytes(bytes));
        Some(Self { effects, bias, heads })
    }

    /// What a cell gains when one of its lines changes.
    #[inline(always)]
    pub(super) fn change<S: Simd>(&self, simd: S, from: Line, to: Line) -> Ints<S> {
        Ints::from_bytes(simd, &self.effects[to.index()].0)
            - Ints::from_bytes(simd, &self.effects[from.index()].0)
    }
}
