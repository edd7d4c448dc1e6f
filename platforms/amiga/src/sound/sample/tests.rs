//! Sound files made by hand, read whole and then damaged at random.

use super::*;
use beamtime::art::take_notes;
use beamtime::math::Rng;

fn riff_chunk(id: &str, length: u32, data: &[u8]) -> Vec<u8> {
    [id.as_bytes(), &length.to_le_bytes(), data].concat()
}

/// The format at 8,000 a second, with no count of its bytes a second.
fn format([kind, channels, block, bits]: [u16; 4]) -> Vec<u8> {
    riff_chunk(
        "fmt ",
        16,
        &[kind, channels, 8000, 0, 0, 0, block, bits].map(u16::to_le_bytes).concat(),
    )
}

fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    [b"RIFF\0\0\0\0WAVE".as_slice(), &chunks.concat()].concat()
}

fn wav(kind: [u16; 4], data: &[u8]) -> Vec<u8> {
    riff(&[&format(kind), &riff_chunk("data", data.len() as u32, data)])
}

fn iff(kind: &str, chunks: &[(&str, &[u8])]) -> Vec<u8> {
    let chunk = |(id, data): &(&str, &[u8])| {
        [id.as_bytes(), &(data.len() as u32).to_be_bytes(), data, &[0][..data.len() % 2]].concat()
    };
    [b"FORM\0\0\0\0", kind.as_bytes()]
        .concat()
        .into_iter()
        .chain(chunks.iter().flat_map(chunk))
        .collect()
}

/// At 8,000 a second and half volume.
fn svx(lengths: [u8; 2], [octaves, compression]: [u8; 2], channels: u8, body: &[u8]) -> Vec<u8> {
    let [once, repeated] = lengths;
    let header =
        [0, 0, 0, once, 0, 0, 0, repeated, 0, 0, 0, 0, 31, 64, octaves, compression, 0, 0, 128, 0];
    let chan = [0, 0, 0, channels];
    iff("8SVX", &[("VHDR", &header), ("NAME", b"odd"), ("CHAN", &chan), ("BODY", body)])
}

fn aiff() -> Vec<u8> {
    let header = [0, 1, 0, 0, 0, 2, 0, 16, 0x40, 0x0B, 0xFA, 0, 0, 0, 0, 0, 0, 0];
    iff("AIFF", &[("COMM", &header), ("SSND", &[0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 254, 0])])
}

fn read(file: &[u8]) -> Sample {
    Sample::from_bytes("beep", file).unwrap()
}

fn plain(levels: &[i8]) -> Sample {
    Sample::new("beep", 8000, levels).unwrap()
}

#[test]
fn a_wav_is_read_whatever_its_header_miscounts() {
    let (mono, levels) = (format([1, 1, 2, 16]), [0, 1, 0, 254]);
    let data = |length| riff_chunk("data", length, &levels);
    let list = |length, data: &[u8]| riff_chunk("LIST", length, data);
    for file in [
        riff(&[&mono, &data(4), &list(4, b"INFO")]),
        riff(&[&mono, &list(1, b"x\0"), &data(4)]),
        riff(&[&mono, &list(1, b"x"), &data(4)]),
        riff(&[&mono, &list(900, b"INFO"), &data(4)]),
        riff(&[&data(4), &mono]),
        riff(&[&mono, &data(0)]),
        riff(&[&mono, &data(6), &[7]]),
        riff(&[&mono, &data(u32::MAX)]),
        riff(&[&format([1, 1, 0, 16]), &data(4)]),
        riff(&[&riff_chunk("fmt ", 18, &mono[8..]), &data(4)]),
    ] {
        assert_eq!(read(&file), plain(&[1, -2]), "{file:?}");
    }
}

#[test]
fn each_way_to_store_levels_gives_the_same_sound() {
    let floats = [1.0, -2.0].map(|level: f32| level / 128.0);
    for file in [
        wav([1, 1, 1, 8], &[129, 126]),
        wav([1, 2, 2, 8], &[128, 130, 126, 126]),
        wav([1, 1, 2, 12], &[0, 1, 0, 254]),
        wav([1, 1, 3, 24], &[0, 0, 1, 0, 0, 254]),
        wav([1, 1, 4, 24], &[0, 0, 0, 1, 0, 0, 0, 254]),
        wav([3, 1, 4, 32], &floats.map(f32::to_le_bytes).concat()),
        wav([3, 1, 8, 64], &floats.map(|level| f64::from(level).to_le_bytes()).concat()),
        wav([6, 1, 1, 8], &[0xC5, 0x75]),
        wav([7, 1, 1, 8], &[0xE7, 0x5B]),
        wav([2, 1, 7, 4], &[0, 16, 0, 0, 254, 0, 1]),
        wav([0x11, 1, 4, 4], &[0, 1, 0, 0, 0, 254, 0, 0]),
        aiff(),
    ] {
        assert_eq!(read(&file), plain(&[1, -2]), "{file:?}");
    }
}

#[test]
fn microsoft_adpcm_predicts_and_corrects() {
    // A straight line through 1 and 2, corrected by 7 steps of 1, and then by -1 step of 2.4.
    assert_eq!(read(&wav([2, 1, 8, 4], &[1, 0, 1, 0, 2, 0, 1, 0x7F])), plain(&[1, 2, 10, 16]));
}

#[test]
fn a_wav_that_is_too_long_is_resampled_and_keeps_its_pitch_and_length() {
    let square = [[228; 20], [28; 20]].concat().repeat(Sample::MAX_LENGTH / 20 + 1);
    let sample = read(&wav([1, 1, 1, 8], &square[..2 * Sample::MAX_LENGTH]));
    let halved = [[100; 10], [-100; 10]].concat().repeat(Sample::MAX_LENGTH / 20 + 1);
    assert!(sample == Sample::new("", 4000, &halved[..Sample::MAX_LENGTH]).unwrap());
    assert!(take_notes()[0].contains("resampled to 4000 a second"));
}

#[test]
fn an_8svx_keeps_its_loop_and_its_volume() {
    let sample = read(&svx([2, 4], [1, 0], 2, &[1, 2, 3, 4, 5, 6, 0, 0]));
    assert_eq!(sample, plain(&[1, 2, 3, 4, 5, 6]).volume(32).looping(2..6));
    assert_eq!(sample.voice(1000).unwrap().waveform.repeat, 2..6);
    assert_eq!(sample.once().voice(1), None);
}

#[test]
fn an_8svx_may_have_octaves_two_channels_or_compression() {
    for file in [
        svx([2, 0], [2, 0], 2, &[1, 254, 1, 1, 254, 254]),
        svx([2, 0], [1, 0], 6, &[0, 252, 2, 0]),
        svx([2, 0], [1, 1], 2, &[0, 0, 0x95]),
        svx([0, 0], [0, 0], 2, &[1, 254]),
    ] {
        assert_eq!(read(&file), plain(&[1, -2]).volume(32));
    }
}

#[test]
fn what_cannot_be_played_is_called_what_it_is() {
    let refusal = |file: &[u8]| Sample::from_bytes("beep", file).unwrap_err().to_string();
    assert!(refusal(b"OggS").starts_with("beep: is an Ogg sound; give a WAV"));
    assert!(refusal(&iff("ILBM", &[])).contains("is an IFF ILBM picture"));
    assert!(refusal(&wav([0x31, 1, 65, 0], &[0; 65])).contains("format 0x31"));
    assert!(refusal(&wav([1, 1, 1, 8], &[])).contains("no sound"));
}

#[test]
fn damaged_files_never_panic() {
    let mut rng = Rng::new(1);
    let wavs =
        [1, 2, 3, 0x11, 0x55].map(|kind| wav([kind, 2, 16, 4 << (kind / 3 % 2 * 3)], &[9; 40]));
    for whole in wavs.into_iter().chain([svx([2, 4], [1, 1], 6, &[7; 9]), aiff()]) {
        for _ in 0..4000 {
            let mut file = whole.clone();
            for _ in 0..3 {
                let at = rng.range(12..=file.len() as i32 - 1) as usize;
                file[at] = *rng.pick(&[0, 1, 2, 3, 4, 8, 32, 255]).unwrap();
            }
            file.truncate(rng.range(12..=200) as usize);
            if let Ok(sample) = Sample::from_bytes("beep", &file) {
                assert!(sample.repeat().end <= sample.levels().len());
            }
        }
    }
}
