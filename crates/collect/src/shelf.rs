//! Keeps many addresses in little memory. Neighbours share most of their letters, so they are
//! compressed together.

const PER_BLOCK: usize = 128;

#[derive(Default)]
pub struct Shelf {
    sealed: Vec<Box<[u8]>>,
    /// The addresses that don't fill a block yet.
    open: Vec<String>,
}

impl Shelf {
    /// Addresses are numbered from 0 as they come, and hold no line break.
    pub fn push(&mut self, address: String) {
        self.open.push(address);
        if self.open.len() == PER_BLOCK {
            let block = zstd::bulk::compress(self.open.join("\n").as_bytes(), 1);
            self.sealed.push(block.expect("room for the frame").as_slice().into());
            self.open.clear();
        }
    }

    pub fn get(&self, number: usize) -> String {
        let Some(block) = self.sealed.get(number / PER_BLOCK) else {
            return self.open[number % PER_BLOCK].clone();
        };
        let lines = zstd::decode_all(&block[..]).expect("a frame of our own");
        let line = lines.split(|byte| *byte == b'\n').nth(number % PER_BLOCK);
        String::from_utf8_lossy(line.unwrap_or_default()).into_owned()
    }
}
