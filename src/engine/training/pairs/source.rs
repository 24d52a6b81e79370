//! Weights as the Rust source of `timed/eval/pairs/weights.rs`.

use std::fmt::Write;

use crate::engine::timed::eval::features::PAIRS;
use crate::engine::timed::pattern::Pattern;
use crate::engine::timed::score::POINTS;

pub fn source(position: &[f32], moves: &[f32]) -> Result<String, std::fmt::Error> {
    let row = |weights: &[f32], scale: f32| {
        weights
            .iter()
            .map(|weight| format!("{:5},", (weight * scale).round() as i16))
            .collect::<Vec<_>>()
            .concat()
    };
    let mut text = String::from(
        "//! Written by `noughts train`. In the triangles, each row and column is a pattern, weakest first.\n\n\
         use super::PAIRS;\n",
    );
    for (about, name, weights, scale) in [
        (
            "Towards a position's score: the mover's shapes, then the opponent's",
            "POSITION_PAIRS",
            position,
            1024.0,
        ),
        (
            "Towards a move's promise: the mover's shape there, then the opponent's",
            "MOVE_PAIRS",
            moves,
            POINTS.into(),
        ),
    ] {
        writeln!(
            text,
            "\n/// {about}.\n#[rustfmt::skip]\npub const {name}: [[i16; PAIRS]; 2] = ["
        )?;
        for triangle in weights.chunks(PAIRS).take(2) {
            writeln!(text, "    [")?;
            for n in 0..Pattern::COUNT {
                writeln!(text, "       {}", row(&triangle[n * (n + 1) / 2..][..=n], scale))?;
            }
            writeln!(text, "    ],")?;
        }
        writeln!(text, "];")?;
    }
    for (about, name, weights, scale) in [
        (
            "Rows by the mover's best threat in hand, and columns by the opponent's",
            "STANDOFF",
            position,
            1024.0,
        ),
        (
            "By a move's distance from the last move, and from the one before",
            "NEARNESS",
            moves,
            POINTS.into(),
        ),
    ] {
        let weights = &weights[2 * PAIRS..];
        writeln!(
            text,
            "\n/// {about}.\n#[rustfmt::skip]\npub const {name}: [i16; {}] = [",
            weights.len()
        )?;
        weights.chunks(6).try_for_each(|chunk| writeln!(text, "   {}", row(chunk, scale)))?;
        writeln!(text, "];")?;
    }
    Ok(text)
}
