//! What a mark on a free cell would make along one line.

use std::sync::{Arc, LazyLock};

/// A pattern is named for five in a row, but goes by the marks that a line would still lack, so it
/// suits any k. Patterns of one name are graded by how many ways there are to complete them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern(pub u8);

impl Pattern {
    pub const COUNT: usize = 14;
    const DEAD: Self = Self(0);
    /// The line's first mark, in three grades.
    const ONE: Self = Self(1);
    /// It lacks three or more, in four grades.
    pub const TWO: Self = Self(4);
    /// It lacks two, in one way.
    pub const THREE: Self = Self(8);
    /// It lacks two, in two ways or in more.
    pub const OPEN_THREE: Self = Self(9);
    /// One cell completes it.
    pub const FOUR: Self = Self(11);
    /// Either of two cells completes it.
    pub const OPEN_FOUR: Self = Self(12);
    pub const FIVE: Self = Self(13);
    /// Four bits can hold this and more, but no line does.
    pub const UNUSED: Self = Self(14);

    fn graded(self, ways: u8, grades: u8) -> Self {
        Self(self.0 + ways.min(grades) - 1)
    }
}

/// The cells within reach of a free cell along a line, as bits, with that cell in the middle.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub own: u64,
    /// Own or free.
    pub usable: u64,
}

impl View {
    /// The cells that each usable run of `win` through the middle would still lack.
    fn gaps(self, win: usize) -> impl Iterator<Item = u64> {
        let runs = (0..win).map(move |start| ((1 << win) - 1) << start);
        runs.filter(move |run| run & !self.usable == 0)
            .map(move |run| run & !self.own & !(1 << (win - 1)))
    }

    /// The cells that would win next, after a mark in the middle.
    pub fn completions(self, win: usize) -> u64 {
        self.gaps(win).filter(|gap| gap.is_power_of_two()).fold(0, |all, gap| all | gap)
    }

    fn classify(self, win: usize) -> Pattern {
        let (mut fewest, mut ways) = (usize::MAX, 0);
        for lacks in self.gaps(win).map(|gap| gap.count_ones() as usize) {
            if lacks < fewest {
                (fewest, ways) = (lacks, 0);
            }
            ways += u8::from(lacks == fewest);
        }
        match fewest {
            0 => Pattern::FIVE,
            1 if self.completions(win).is_power_of_two() => Pattern::FOUR,
            1 => Pattern::OPEN_FOUR,
            2 => Pattern::THREE.graded(ways, 3),
            3 => Pattern::TWO.graded(ways, 4),
            usize::MAX => Pattern::DEAD,
            _ if fewest < win - 1 => Pattern::TWO,
            _ => Pattern::ONE.graded(ways.div_ceil(2), 3),
        }
    }
}

/// Classifies views, from a table where k is small enough for one.
pub struct Classifier {
    win: usize,
    /// Each string of bits, read as a number in base 3.
    ternary: Vec<u16>,
    /// By the view in base 3: 0 for a blocked cell, 1 for a free one, 2 for an own mark.
    table: Vec<Pattern>,
}

impl Classifier {
    /// Five in a row is the usual case, so its table is made once.
    pub fn shared(win: usize) -> Arc<Self> {
        static FIVE: LazyLock<Arc<Classifier>> = LazyLock::new(|| Arc::new(Classifier::new(5)));
        if win == 5 { FIVE.clone() } else { Arc::new(Self::new(win)) }
    }

    pub fn new(win: usize) -> Self {
        if win > 5 {
            return Self { win, ternary: Vec::new(), table: Vec::new() };
        }
        let (mut views, mut ternary, mut power) = (vec![View { own: 0, usable: 0 }], vec![0], 1);
        for bit in (0..2 * win - 1).map(|place| 1 << place) {
            let with = |own, usable| {
                views
                    .iter()
                    .map(move |view| View { own: view.own | own, usable: view.usable | usable })
            };
            views = with(0, 0).chain(with(0, bit)).chain(with(bit, bit)).collect();
            ternary =
                ternary.iter().copied().chain(ternary.iter().map(|low| low + power)).collect();
            power *= 3;
        }
        Self { win, ternary, table: views.iter().map(|view| view.classify(win)).collect() }
    }

    #[expect(clippy::cast_possible_truncation, reason = "a view with a table has at most 9 bits")]
    pub fn pattern(&self, view: View) -> Pattern {
        match (self.ternary.get(view.own as usize), self.ternary.get(view.usable as usize)) {
            (Some(own), Some(usable)) => self.table[usize::from(own + usable)],
            _ => view.classify(self.win),
        }
    }
}
