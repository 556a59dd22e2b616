//! A set of hashes within a memory budget.

use foldhash::HashSet;

use super::Memory;

/// A table needs thrice its size while it grows, so there are many small ones.
const TABLES: usize = 256;

pub struct Seen {
    tables: Vec<HashSet<i64>>,
    /// Bytes that may still be taken.
    room: usize,
    is_over: bool,
    /// The hashes that are new since the last [`Self::take_new`].
    new: Vec<i64>,
}

#[derive(Debug)]
pub struct OverBudget;

impl Seen {
    pub fn within(bytes: usize) -> Self {
        Self {
            tables: vec![HashSet::default(); TABLES],
            room: bytes,
            is_over: false,
            new: Vec::new(),
        }
    }

    /// The hashes added since the last call. After an error the set lacks some, and is of no use.
    pub fn take_new(&mut self) -> Result<impl Iterator<Item = i64>, OverBudget> {
        if self.is_over { Err(OverBudget) } else { Ok(self.new.drain(..)) }
    }
}

fn table_of(hash: i64) -> usize {
    hash as usize % TABLES
}

/// A slot takes a hash and a control byte, and one slot in eight stays free.
fn bytes(capacity: usize) -> usize {
    capacity * (size_of::<i64>() + 1) * 8 / 7
}

impl Memory for Seen {
    fn holds(&self, hash: i64) -> bool {
        self.tables[table_of(hash)].contains(&hash)
    }

    fn add(&mut self, hash: i64) {
        let table = &mut self.tables[table_of(hash)];
        if table.len() == table.capacity() {
            // A full table doubles.
            match self.room.checked_sub(bytes(table.capacity())) {
                Some(room) => self.room = room,
                None => return self.is_over = true,
            }
            table.reserve(1);
        }
        if table.insert(hash) {
            self.new.push(hash);
        }
    }
}
