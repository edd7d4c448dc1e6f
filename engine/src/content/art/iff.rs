//! The Amiga's Interchange File Format.
//!
//! A `FORM` has a length and a four-letter type, and then chunks: each a four-letter id, a
//! big-endian length, and data padded to an even length.

/// The data of each chunk called `id` in an IFF file, or as much of it as the file holds.
pub fn iff_chunks<'a>(file: &'a [u8], id: &'a str) -> impl Iterator<Item = &'a [u8]> {
    let mut chunks = file.get(12..).unwrap_or(&[]);
    let all = std::iter::from_fn(move || {
        let (found, rest) = chunks.split_at_checked(4)?;
        let (length, rest) = rest.split_first_chunk()?;
        let (data, rest) = rest.split_at((u32::from_be_bytes(*length) as usize).min(rest.len()));
        // Some programs leave the padding out, so that the next id follows at once.
        let is_id = |id: &[u8; 4]| id.iter().all(|&byte| byte.is_ascii_uppercase() || byte == b' ');
        let is_padded = data.len() % 2 == 1 && !rest.first_chunk().is_some_and(is_id);
        chunks = rest.get(usize::from(is_padded)..).unwrap_or(&[]);
        Some((found, data))
    });
    all.filter(move |(found, _)| *found == id.as_bytes()).map(|(_, data)| data)
}
