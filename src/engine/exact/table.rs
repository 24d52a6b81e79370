//! What the solver has proved so far, shared between threads.

#![expect(clippy::cast_possible_truncation, reason = "hashes are cut short on purpose")]

use std::sync::{Mutex, MutexGuard, PoisonError};

const WAYS: usize = 4;
/// Enough that a thread seldom wants the shard that another is growing.
const MAX_SHARDS: usize = 1024;

#[derive(Clone, Copy)]
struct Entry<T> {
    key: u128,
    /// The logarithm of the work that it took. The cheapest entry of a bucket is the first to go.
    cost: u32,
    value: T,
}

type Bucket<T> = [Option<Entry<T>>; WAYS];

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
        let mut shard = self.shard(key);
        let entry = shard.bucket(key)?.iter().flatten().find(|entry| entry.key == key)?;
        Some(entry.value)
    }

    /// Stores what `update` makes of the value that is there, and returns it.
    pub fn update(&self, key: u128, work: u64, update: impl FnOnce(Option<T>) -> T) -> T {
        let mut shard = self.shard(key);
        if shard.stores >= shard.buckets.len() * WAYS / 2 && shard.buckets.len() < self.max_buckets
        {
            shard.grow(self.max_buckets);
        }
        let old = shard.bucket(key).and_then(|bucket| {
            bucket.iter_mut().find_map(|slot| slot.take_if(|entry| entry.key == key))
        });
        shard.stores += usize::from(old.is_none());
        let cost = work.max(1).ilog2().max(old.map_or(0, |entry| entry.cost));
        let value = update(old.map(|entry| entry.value));
        shard.insert(Entry { key, cost, value });
        value
    }

    fn shard(&self, key: u128) -> MutexGuard<'_, Shard<T>> {
        let shard = &self.shards[(key >> 64) as usize & (self.shards.len() - 1)];
        shard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Copy> Shard<T> {
    fn bucket(&mut self, key: u128) -> Option<&mut Bucket<T>> {
        let index = (u128::from(key as u64) * self.buckets.len() as u128) >> 64;
        self.buckets.get_mut(index as usize)
    }

    fn insert(&mut self, entry: Entry<T>) {
        let slots = self.bucket(entry.key).into_iter().flatten();
        if let Some(slot) = slots.min_by_key(|slot| slot.as_ref().map(|entry| entry.cost)) {
            *slot = Some(entry);
        }
    }

    fn grow(&mut self, max_buckets: usize) {
        let size = (self.buckets.len() * 2).clamp(1, max_buckets);
        let mut buckets = Vec::new();
        // Where the system has less memory than the limit allows, the table stays as it is.
        if buckets.try_reserve_exact(size).is_err() {
            self.stores = 0;
            return;
        }
        buckets.resize(size, [None; WAYS]);
        let old = std::mem::replace(&mut self.buckets, buckets);
        for entry in old.into_iter().flatten().flatten() {
            self.insert(entry);
        }
    }
}
