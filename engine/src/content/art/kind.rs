//! Telling what a file is by its first bytes.

/// The reason for refusing `bytes`, which are not what is `needed`, such as "a WAV sound". It
/// calls the file what it is.
pub fn wrong_kind(bytes: &[u8], needed: &str) -> String {
    match bytes.trim_ascii() {
        [] => "is empty; save it again".into(),
        text if text.starts_with(b"version https://git-lfs") => {
            "is a Git LFS pointer, and not the file itself; run `git lfs pull`".into()
        }
        _ if needed.contains(kind(bytes)) => {
            format!("looks like {}, but does not begin as one; save it again", kind(bytes))
        }
        _ => format!("is {}; give {needed} in its place", kind(bytes)),
    }
}

/// Bytes that stand at a fixed place in each kind of file.
const SIGNATURES: &[(usize, &[u8], &str)] = &[
    (0, b"\x89PNG", "a PNG picture"),
    (0, b"\xFF\xD8\xFF", "a JPEG picture"),
    (0, b"GIF8", "a GIF picture"),
    (0, b"II*\0", "a TIFF picture"),
    (0, b"MM\0*", "a TIFF picture"),
    (0, b"qoif", "a QOI picture"),
    (0, b"8BPS", "a Photoshop document"),
    (0, b"gimp xcf", "a GIMP document"),
    (4, b"\xE0\xA5", "an Aseprite file"),
    (8, b"WEBP", "a WebP picture"),
    (8, b"avif", "an AVIF picture"),
    (8, b"heic", "a HEIC picture"),
    (8, b"ILBM", "an IFF ILBM picture"),
    (8, b"PBM ", "an IFF PBM picture"),
    (8, b"ACBM", "an IFF ACBM picture"),
    (8, b"ANIM", "an IFF animation"),
    (8, b"8SVX", "an IFF 8SVX sound"),
    (8, b"16SV", "an IFF 16SV sound"),
    (8, b"AIF", "an AIFF sound"),
    (8, b"WAVE", "a WAV sound"),
    (0, b"FORM", "an IFF file"),
    (0, b"OggS", "an Ogg sound"),
    (0, b"fLaC", "a FLAC sound"),
    (0, b".snd", "an AU sound"),
    (0, b"ID3", "an MP3 sound"),
    (0, b"\xFF\xFB", "an MP3 sound"),
    (0, b"\xFF\xF3", "an MP3 sound"),
    (4, b"ftyp", "an MP4 sound or video"),
    (0, b"MThd", "a MIDI tune"),
    (0, b"Extended Module", "a FastTracker XM module"),
    (0, b"IMPM", "an Impulse Tracker module"),
    (44, b"SCRM", "a Scream Tracker module"),
    (0, b"MMD", "an OctaMED module"),
    (1080, b"M.K.", "a ProTracker module"),
    (1080, b"M!K!", "a ProTracker module"),
    (0, b"PP20", "packed with PowerPacker"),
    (0, b"%PDF", "a PDF or Illustrator document"),
    (0, b"%!PS", "a PostScript document"),
    (0, b"PK\x03\x04", "a ZIP archive"),
    (0, b"\x1F\x8B", "compressed with gzip"),
    (0, b"BM", "a BMP picture"),
    (0, b"\xFF\xFE", "UTF-16 text, and not UTF-8"),
    (0, b"\xFE\xFF", "UTF-16 text, and not UTF-8"),
];

/// Words that stand near the start of each kind of text.
const WORDS: &[(&str, &str)] = &[
    ("<!DOCTYPE html", "a web page"),
    ("<html", "a web page"),
    ("<svg", "an SVG drawing"),
    ("<mxfile", "a draw.io diagram"),
    ("<map", "a Tiled map"),
    ("<template", "a Tiled template"),
    ("<tileset", "a Tiled tileset"),
    ("LDtk Project", "an LDtk project"),
    ("\"tiledversion\"", "a Tiled file"),
    ("\"compressionlevel\"", "a Tiled map"),
];

fn kind(bytes: &[u8]) -> &'static str {
    let holds = |at: usize, signature| bytes.get(at..).is_some_and(|it| it.starts_with(signature));
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]);
    let by_signature = SIGNATURES.iter().find(|(at, signature, _)| holds(*at, signature));
    let by_word = || WORDS.iter().find(|(word, _)| start.contains(word)).map(|known| known.1);
    let unknown = match start.trim_start_matches('\u{FEFF}').trim_start().chars().next() {
        _ if start.contains('\0') => "a binary file of an unknown kind",
        Some('<') => "XML",
        Some('{' | '[') => "JSON",
        _ => "text",
    };
    by_signature.map(|known| known.2).or_else(by_word).unwrap_or(unknown)
}
