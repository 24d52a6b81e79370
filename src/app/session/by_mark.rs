use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Mark;

/// One thing for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "UPPERCASE", default, bound(deserialize = "T: Default + Deserialize<'de>"))]
pub struct ByMark<T> {
    pub x: T,
    pub o: T,
}

pub const MARKS: [Mark; 2] = [Mark::X, Mark::O];

impl<T> ByMark<T> {
    pub fn from_fn(mut value: impl FnMut(Mark) -> T) -> Self {
        Self { x: value(Mark::X), o: value(Mark::O) }
    }

    pub fn map<U>(self, change: impl Fn(T) -> U) -> ByMark<U> {
        ByMark { x: change(self.x), o: change(self.o) }
    }

    pub fn swapped(self) -> Self {
        Self { x: self.o, o: self.x }
    }
}

impl<T> Index<Mark> for ByMark<T> {
    type Output = T;

    fn index(&self, mark: Mark) -> &T {
        match mark {
            Mark::X => &self.x,
            Mark::O => &self.o,
        }
    }
}

impl<T> IndexMut<Mark> for ByMark<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        match mark {
            Mark::X => &mut self.x,
            Mark::O => &mut self.o,
        }
    }
}
