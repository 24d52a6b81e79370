//! What the solver has proved so far, shared between threads.

#![expect(clippy::cast_possible_truncation, reason = "hashes are cut short on purpose")]

use std::sync::{Mutex, MutexGuard, PoisonError};

const WAYS: usize = 4;
/// Enough that a thread seldom wants the shard that another is growing.
const MAX_SHARDS: usize = 1024;

/// Halves need no padding.
type Key = [u64; 2];

const fn halves(key: u128) -> Key {
    [key as u64, (key >> 64) as u64]
}

/// Its keys lie together, so that a miss reads little memory.
#[derive(Clone, Copy)]
struct Bucket<T> {
    keys: [Key; WAYS],
    /// The logarithm of the work that each took, counted from 1. The cheapest is the first to go.
    costs: [u8; WAYS],
    values: [Option<T>; WAYS],
}

impl<T: Copy> Bucket<T> {
    const EMPTY: Self = Self { keys: [[0; 2]; WAYS], costs: [0; WAYS], values: [None; WAYS] };

    fn find(&self, key: Key) -> Option<usize> {
        self.keys.iter().position(|&stored| stored == key)
    }

    fn put(&mut self, key: Key, cost: u8, value: T) {
        let cheapest = || (0..WAYS).min_by_key(|&way| self.costs[way]).unwrap_or(0);
        let way = self.find(key).unwrap_or_else(cheapest);
        (self.keys[way], self.costs[way], self.values[way]) = (key, cost, Some(value));
    }
}

struct Shard<T> {
    buckets: Vec<Bucket<T>>,
    stores: usize,
}

/// A hash table that grows a shard at a time up to its limit, and then forgets cheap entries.
pub struct Table<T> {
    /// A power of two of them.
    shards: Vec<Mutex<Shard<T>>>,
    max_buckets: usize,
}

impl<T: Copy> Table<T> {
    pub fn new(bytes: usize) -> Self {
        let shard = |_| Mutex::new(Shard { buckets: Vec::new(), stores: 0 });
        let buckets = bytes / size_of::<Bucket<T>>();
        let shards = (buckets / 64).clamp(16, MAX_SHARDS).next_power_of_two();
        Self {
            shards: (0..shards).map(shard).collect(),
            max_buckets: (buckets / (shards + 1)).max(1),
        }
    }

    pub fn get(&self, key: u128) -> Option<T> {
        let key = halves(key);
        let mut shard = self.shard(key);
        let bucket = shard.bucket(key)?;
        bucket.values[bucket.find(key)?]
    }

    /// Stores what `update` makes of the value that is there, and returns it.
    pub fn update(&self, key: u128, work: u64, update: impl FnOnce(Option<T>) -> T) -> T {
        let key = halves(key);
        let mut shard = self.shard(key);
        if shard.stores >= shard.buckets.len() * WAYS / 2 && shard.buckets.len() < self.max_buckets
        {
            shard.grow(self.max_buckets);
        }
        let Some(bucket) = shard.bucket(key) else { return update(None) };
        let way = bucket.find(key);
        let value = update(way.and_then(|way| bucket.values[way]));
        let cost = 1 + work.max(1).ilog2() as u8;
        bucket.put(key, way.map_or(cost, |way| cost.max(bucket.costs[way])), value);
        shard.stores += usize::from(way.is_none());
        value
    }

    fn shard(&self, [_, high]: Key) -> MutexGuard<'_, Shard<T>> {
        let shard = &self.shards[high as usize & (self.shards.len() - 1)];
        shard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Copy> Shard<T> {
    fn bucket(&mut self, [low, _]: Key) -> Option<&mut Bucket<T>> {
        let index = (u128::from(low) * self.buckets.len() as u128) >> 64;
        self.buckets.get_mut(index as usize)
    }

    fn grow(&mut self, max_buckets: usize) {
        let size = (self.buckets.len() * 2).clamp(1, max_buckets);
        let mut buckets = Vec::new();
        // Where the system has less memory than the limit allows, the table stays as it is.
        if buckets.try_reserve_exact(size).is_err() {
            self.stores = 0;
            return;
        }
        buckets.resize(size, Bucket::EMPTY);
        for old in std::mem::replace(&mut self.buckets, buckets) {
            for ((key, cost), value) in old.keys.into_iter().zip(old.costs).zip(old.values) {
                if let Some((bucket, value)) = self.bucket(key).zip(value) {
                    bucket.put(key, cost, value);
                }
            }
        }
    }
}
