//! A GeoTIFF's pixels. They come in chunks, strips or tiles, and only those that the window touches are unpacked.

use std::ops::Range;

use rayon::prelude::*;
use tiff::decoder::{ChunkType, Decoder, Limits};
use tiff::tags::{ByteOrder, Tag};
use tiff::{ColorType, TiffError, TiffUnsupportedError};

use super::geo_keys::GeoKeys;
use super::samples::{Number, Samples, cut_short};
use super::shared_file::SharedFile;
use super::window::Window;
use super::{Bytes, Fault, Opened, Pixels, check_size, check_unpacked};

/// A compressed chunk is unpacked whole. This allows 10,000 by 10,000 floats in one.
const MOST_CHUNK_BYTES: u64 = 384 << 20;
/// Smaller ones are unpacked side by side, this much at a time, on no more than this many threads.
const BATCH_BYTES: u64 = 16 << 20;
const MOST_THREADS: usize = 4;
const MOST_BANDS: u16 = 8;

const UNCOMPRESSED: u16 = 1;
const NO_PREDICTOR: u16 = 1;
const BANDS_TOGETHER: u16 = 1;
const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;

pub(super) type Tiff = Decoder<Box<dyn Bytes>>;

/// A chunk's index, columns and rows.
type Chunk = (usize, [Range<u64>; 2]);

struct GeoTiff {
    file: SharedFile,
    samples: Samples,
    size_px: [u64; 2],
    chunk_px: [u64; 2],
    /// Each chunk's first byte and its length.
    chunks: Vec<(u64, u64)>,
    /// Whether a row can be read where it lies in the file.
    is_plain: bool,
}

fn decoder(file: &SharedFile) -> Result<Tiff, Fault> {
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = 2 * MOST_CHUNK_BYTES as usize;
    Ok(Decoder::new(file.reader()).map_err(fault)?.with_limits(limits))
}

pub(super) fn open(reader: Box<dyn Bytes>) -> Result<Opened, Fault> {
    let file = SharedFile::new(reader);
    let mut tiff = decoder(&file)?;
    let size_px: [u32; 2] = tiff.dimensions().map_err(fault)?.into();
    check_size(size_px)?;
    let keys = GeoKeys::of(&mut tiff);
    let samples = samples_of(&mut tiff, &keys)?;
    let georeference = keys.georeference(&mut tiff, size_px)?;
    let pixels = GeoTiff::new(file, tiff, samples, size_px)?;
    Ok(Opened { size_px, georeference: Some(georeference), pixels: Box::new(pixels) })
}

/// A tag's first figure, which is that of the first band.
fn figure(tiff: &mut Tiff, tag: Tag) -> Option<u16> {
    tiff.find_tag_unsigned_vec(tag).ok()??.first().copied()
}

fn samples_of(tiff: &mut Tiff, keys: &GeoKeys) -> Result<Samples, Fault> {
    let (bits, bands) = match tiff.colortype() {
        Ok(ColorType::Gray(bits)) => (bits, 1),
        Ok(ColorType::Multiband { bit_depth, num_samples }) if num_samples <= MOST_BANDS => (bit_depth, num_samples),
        _ => return Err("is a picture, and holds no heights: give the elevation model itself".into()),
    };
    let number = match (figure(tiff, Tag::SampleFormat).unwrap_or(UNSIGNED), bits) {
        (SIGNED, 16) => Number::I16,
        (UNSIGNED, 16) => Number::U16,
        (SIGNED, 32) => Number::I32,
        (UNSIGNED, 32) => Number::U32,
        (FLOAT, 32) => Number::F32,
        (FLOAT, 64) => Number::F64,
        _ => {
            return Err(format!(
                "has {bits}-bit pixels, and heights must be whole numbers of 16 or 32 bits, or floats of 32 or 64"
            ));
        }
    };
    let bands_are_together = figure(tiff, Tag::PlanarConfiguration).unwrap_or(BANDS_TOGETHER) == BANDS_TOGETHER;
    let (scale, offset_m) = keys.scale_and_offset_m();
    Ok(Samples {
        number,
        is_big_endian: tiff.byte_order() == ByteOrder::BigEndian,
        pixel_bytes: usize::from(bits / 8) * usize::from(if bands_are_together { bands } else { 1 }),
        no_data: tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse().ok()),
        scale,
        offset_m,
    })
}

impl GeoTiff {
    fn new(file: SharedFile, mut tiff: Tiff, mut samples: Samples, size_px: [u32; 2]) -> Result<Self, Fault> {
        let (across, down) = tiff.chunk_dimensions();
        let chunk_px = [across, down.min(size_px[1])];
        check_size(chunk_px)?;
        let tags = match tiff.get_chunk_type() {
            ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
            ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
        };
        let [starts, lengths] = tags.map(|tag| tiff.get_tag_u64_vec(tag).map_err(fault));
        let chunks = starts?.into_iter().zip(lengths?).collect();
        let is_plain = figure(&mut tiff, Tag::Compression).unwrap_or(UNCOMPRESSED) == UNCOMPRESSED
            && figure(&mut tiff, Tag::Predictor).unwrap_or(NO_PREDICTOR) == NO_PREDICTOR;
        if !is_plain {
            // Unpacking puts the bytes in the machine's own order.
            samples.is_big_endian = cfg!(target_endian = "big");
        }
        let this = Self {
            file,
            samples,
            size_px: size_px.map(u64::from),
            chunk_px: chunk_px.map(u64::from),
            chunks,
            is_plain,
        };
        if !is_plain && this.chunk_bytes() > MOST_CHUNK_BYTES {
            let (needed, limit) = (this.chunk_bytes() >> 20, MOST_CHUNK_BYTES >> 20);
            return Err(format!(
                "has a strip or tile that unpacks to {needed} MiB, which is past the limit of {limit} MiB: save it in smaller tiles"
            ));
        }
        Ok(this)
    }

    fn chunk_bytes(&self) -> u64 {
        self.chunk_px[0] * self.chunk_px[1] * self.samples.pixel_bytes as u64
    }

    /// The chunks that the window wants something of.
    fn wanted_chunks(&self, window: &Window) -> Vec<Chunk> {
        let counts = [0, 1].map(|axis| self.size_px[axis].div_ceil(self.chunk_px[axis]));
        let [across, down] = [(0, window.columns), (1, window.rows)].map(|(axis, wanted)| {
            let pixels =
                |index: u64| index * self.chunk_px[axis]..self.size_px[axis].min((index + 1) * self.chunk_px[axis]);
            let all = (0..counts[axis]).map(|index| (index, pixels(index)));
            all.filter(|(_, pixels)| wanted.within(pixels.clone()).len() > 0).collect::<Vec<_>>()
        });
        let mut chunks = Vec::new();
        for (south, rows) in &down {
            for (east, columns) in &across {
                chunks.push(((south * counts[0] + east) as usize, [columns.clone(), rows.clone()]));
            }
        }
        chunks
    }

    fn row_bytes(&self, columns: &Range<u64>) -> usize {
        (columns.end - columns.start) as usize * self.samples.pixel_bytes
    }

    fn unpack(&self, tiff: &mut Tiff, (index, [columns, rows]): &Chunk) -> Result<Vec<u8>, Fault> {
        let mut bytes = vec![0; self.row_bytes(columns) * (rows.end - rows.start) as usize];
        tiff.read_chunk_bytes(*index as u32, &mut bytes).map_err(fault)?;
        Ok(bytes)
    }

    /// The window takes the chunks in order, so that its sums don't depend on the threads.
    fn read_packed(&self, wanted: &[Chunk], window: &mut Window, is_cancelled: &dyn Fn() -> bool) -> Result<(), Fault> {
        let at_once = (BATCH_BYTES / self.chunk_bytes()).max(1) as usize;
        let threads = rayon::current_num_threads().min(MOST_THREADS).min(at_once);
        let mut decoders = (0..threads).map(|_| decoder(&self.file)).collect::<Result<Vec<Tiff>, Fault>>()?;
        for batch in wanted.chunks(at_once).take_while(|_| !is_cancelled()) {
            let shares = decoders.par_iter_mut().zip(batch.par_chunks(batch.len().div_ceil(threads)));
            let unpacked: Vec<Result<Vec<Vec<u8>>, Fault>> =
                shares.map(|(tiff, share)| share.iter().map(|chunk| self.unpack(tiff, chunk)).collect()).collect();
            let unpacked = unpacked.into_iter().collect::<Result<Vec<_>, Fault>>()?;
            for ((_, [columns, rows]), bytes) in batch.iter().zip(unpacked.iter().flatten()) {
                let row_bytes = self.row_bytes(columns);
                for (row, offset) in window.rows.within(rows.clone()) {
                    window
                        .take(row, columns.clone(), |pixel| self.samples.height_m(&bytes[offset * row_bytes..], pixel));
                }
            }
        }
        Ok(())
    }
}

impl Pixels for GeoTiff {
    fn read(&mut self, window: &mut Window, is_cancelled: &dyn Fn() -> bool) -> Result<(), Fault> {
        let mut wanted = self.wanted_chunks(window);
        if !self.is_plain {
            check_unpacked(wanted.len() as u64 * self.chunk_bytes())?;
        }
        // A sparse file leaves out the chunks that have no heights.
        wanted.retain(|(index, _)| self.chunks.get(*index).is_some_and(|(_, length)| *length > 0));
        if !self.is_plain {
            return self.read_packed(&wanted, window, is_cancelled);
        }
        let mut reader = self.file.reader();
        for (index, pixels) in wanted.into_iter().take_while(|_| !is_cancelled()) {
            self.samples.read_plain(&mut *reader, self.chunks[index].0, self.chunk_px[0], pixels, window)?;
        }
        Ok(())
    }
}

fn fault(error: TiffError) -> Fault {
    match error {
        TiffError::IoError(error) => cut_short(error),
        TiffError::UnsupportedError(TiffUnsupportedError::UnsupportedCompressionMethod(method)) => {
            format!("is compressed with {method:?}: save it with Deflate, LZW, PackBits or no compression")
        }
        error => format!("is not a TIFF that can be read: {error}"),
    }
}
