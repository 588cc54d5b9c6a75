//! Files from other programs, plain or compressed, in UTF-8 or the UTF-16 of Windows.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use bytesize::ByteSize;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::kernel::Limited;
use crate::runtime::stop::Stop;

/// The most that zstd's decoder takes by default, and twice what `xz -9` needs.
const DECODER_KIB: u32 = 128 << 10;

/// The text of a file that holds positions: UTF-8, or UTF-16 with a byte-order mark.
///
/// # Errors
///
/// If it cannot be read, is no such text, or is larger than 16 MiB.
pub fn read_text(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    decode(source, ByteSize::mib(16), &Stop::new())?.read_to_end(&mut bytes)?;
    let reason = "it is not text in UTF-8, or in UTF-16 with a byte-order mark";
    String::from_utf8(bytes).map_err(|_| io::Error::other(reason))
}

/// The contents of a file, which may be a pipe. Reading fails beyond `limit`, and as [`Limited`] says.
pub(crate) fn open<'a>(
    path: &Path,
    limit: ByteSize,
    stop: &'a Stop,
) -> io::Result<impl BufRead + use<'a>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > limit.as_u64() {
        return Err(too_large(limit));
    }
    decode(file, limit, stop)
}

/// Like [`open`]. The contents tell how they are compressed; the name is of no account.
pub(crate) fn decode<'a, R: Read + 'a>(
    stored: R,
    limit: ByteSize,
    stop: &'a Stop,
) -> io::Result<impl BufRead + use<'a, R>> {
    let stored = Counted { inner: stored, count: Rc::default(), limit };
    let stored_bytes = Rc::clone(&stored.count);
    let stored = peek(stored, 6)?;
    let plain: Box<dyn Read> = match stored.get_ref().0.get_ref().as_slice() {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(stored)),
        [b'B', b'Z', b'h', ..] => Box::new(bzip2::read::MultiBzDecoder::new(stored)),
        // `pzstd` starts with a frame that is to be skipped.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Box::new(zstd::Decoder::new(stored)?)
        }
        b"\xfd7zXZ\0" => {
            Box::new(lzma_rust2::XzReader::new_mem_limit(BufReader::new(stored), true, DECODER_KIB))
        }
        [b'P', b'K', 3, 4, ..] | [b'7', b'z', 0xbc, ..] | [0x04, 0x22, 0x4d, 0x18, ..] => {
            return Err(io::Error::other(
                "it is a zip, 7z or lz4 file: unpack it, or use gzip, bzip2, xz or zstd",
            ));
        }
        _ => Box::new(stored),
    };
    let plain = Counted { inner: plain, count: Rc::default(), limit };
    // Without a byte-order mark, and so in a binary proof, the bytes pass unchanged.
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Limited::new(plain, move || stored_bytes.get(), stop));
    Ok(BufReader::with_capacity(1 << 16, text))
}

/// The same bytes, of which the first `count` can be looked at beforehand.
pub(super) fn peek<R: Read>(mut input: R, count: u64) -> io::Result<io::Chain<Cursor<Vec<u8>>, R>> {
    let mut start = Vec::new();
    input.by_ref().take(count).read_to_end(&mut start)?;
    Ok(Cursor::new(start).chain(input))
}

fn too_large(limit: ByteSize) -> io::Error {
    io::Error::other(format!("it is larger than the limit of {limit:.0}"))
}

struct Counted<R> {
    inner: R,
    count: Rc<Cell<u64>>,
    limit: ByteSize,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(buffer)?;
        self.count.update(|count| count + read as u64);
        if self.count.get() > self.limit.as_u64() { Err(too_large(self.limit)) } else { Ok(read) }
    }
}
