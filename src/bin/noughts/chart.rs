//! The chances of a reviewed game as bars of text.

use noughts::app::session::story::Point;

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// For each column, the index of the point that it shows. Where several share a column, `current` or
/// else a mistake speaks for them.
pub fn columns(points: &[Point], width: usize, current: Option<usize>) -> Vec<usize> {
    let width = if points.len() < width {
        width.min(3 * points.len()) / points.len().max(1) * points.len()
    } else {
        width
    };
    let column = |column: usize| {
        let first = column * points.len() / width;
        let shared = first..((column + 1) * points.len() / width).max(first + 1);
        shared.max_by_key(|&index| (Some(index) == current, points[index].is_mistake))
    };
    (0..width).filter_map(column).collect()
}

/// A piece of the bar for X's chance, in `row` from the top of `rows`.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a chart is small")]
pub fn piece(point: Point, row: u8, rows: u8) -> char {
    let height = (point.x_chance.get() * f64::from(8 * rows)).round().max(1.0) as usize;
    EIGHTHS[height.saturating_sub(8 * usize::from(rows - 1 - row)).min(8)]
}
