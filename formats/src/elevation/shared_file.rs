//! One open file that several threads read, each from a place of its own.

use std::io::{BufReader, Read, Result, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use super::Bytes;

#[derive(Clone)]
pub(super) struct SharedFile {
    file: Arc<Mutex<Box<dyn Bytes>>>,
    position: u64,
}

impl SharedFile {
    pub fn new(file: Box<dyn Bytes>) -> Self {
        Self { file: Arc::new(Mutex::new(file)), position: 0 }
    }

    pub fn reader(&self) -> Box<dyn Bytes> {
        Box::new(BufReader::new(self.clone()))
    }

    fn in_place<T>(&mut self, work: impl FnOnce(&mut dyn Bytes) -> Result<T>) -> Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        let done = work(&mut **file)?;
        self.position = file.stream_position()?;
        Ok(done)
    }
}

impl Read for SharedFile {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize> {
        self.in_place(|file| file.read(bytes))
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> Result<u64> {
        self.in_place(|file| file.seek(to))
    }
}
