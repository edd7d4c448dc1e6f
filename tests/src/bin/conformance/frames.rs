//! Vectrex frames: BIOS calls in, cycles and beam output out.

use crate::Result;
use beamtime_vectrex::beam::{Console, Mark, Motion};
use beamtime_vectrex::bios::{Bios, Call, Vector};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub fn fill(frame: &mut Value) -> Result {
    let mut bios = Bios::new(Console::VECX);
    let (mut call_cycles, mut segments, mut dots) = (Vec::new(), Vec::new(), Vec::new());
    for (index, words) in read::<Vec<Vec<Value>>>(&frame["calls"])?.iter().enumerate() {
        let call = parse(words).map_err(|error| format!("call {index}: {error}"))?;
        let first_mark = bios.beam.marks().len();
        call_cycles.push(bios.call(&call).0);
        for &Mark { motion, from, to, intensity, cycles } in &bios.beam.marks()[first_mark..] {
            match motion {
                // The reference frames leave out the dashes of text.
                Motion::Stroke if !matches!(call, Call::Print(..)) => {
                    segments.push(json!([index, from.x, from.y, to.x, to.y, intensity]));
                }
                Motion::Dwell => dots.push(json!([index, to.x, to.y, intensity, cycles])),
                _ => {}
            }
        }
    }
    frame["cycles"] = call_cycles.iter().map(|&cycles| u64::from(cycles)).sum::<u64>().into();
    frame["call_cycles"] = call_cycles.into();
    frame["segments"] = segments.into();
    frame["dots"] = dots.into();
    Ok(())
}

fn parse(words: &[Value]) -> Result<Call> {
    let (name, arguments) = words.split_first().ok_or("it has no name")?;
    let vector = |y, x| Ok::<_, serde_json::Error>(Vector { y: read(y)?, x: read(x)? });
    let list = |list| {
        read::<Vec<(i8, i8)>>(list)
            .map(|list| list.into_iter().map(|(y, x)| Vector { y, x }).collect())
    };
    Ok(match (read::<String>(name)?.as_str(), arguments) {
        ("Wait_Recal", []) => Call::WaitRecal,
        ("Read_Btns", []) => Call::ReadButtons,
        ("Joy_Digital", []) => Call::JoyDigital,
        ("Reset0Ref", []) => Call::ResetZero,
        ("Intensity_a", [z]) => Call::Intensity(read(z)?),
        ("Moveto_d", [y, x]) => Call::MoveTo(vector(y, x)?),
        ("Draw_Line_d", [y, x]) => Call::DrawLine(vector(y, x)?),
        ("Draw_VL", [lines]) => Call::DrawList(list(lines)?),
        ("Draw_VLc", [lines]) => Call::DrawCountedList(list(lines)?),
        ("Draw_VLp", [lines]) => {
            let lines = read::<Vec<(u8, i8, i8)>>(lines)?.into_iter();
            Call::DrawPatternList(
                lines.map(|(pattern, y, x)| (pattern != 0, Vector { y, x })).collect(),
            )
        }
        ("Dot_here", []) => Call::DotHere,
        ("Dot_d", [y, x]) => Call::Dot(vector(y, x)?),
        ("Print_Str_d", [y, x, text]) => Call::Print(vector(y, x)?, read(text)?),
        ("scale", [scale]) => Call::Scale(read(scale)?),
        ("dwell", [dwell]) => Call::Dwell(read(dwell)?),
        ("text_size", [height, width]) => Call::TextSize(vector(height, width)?),
        ("joy_axes", [axes]) => Call::JoyAxes(read(axes)?),
        (name, _) => Err(format!("there is no `{name}` with {} arguments", arguments.len()))?,
    })
}

fn read<T: DeserializeOwned>(value: &Value) -> serde_json::Result<T> {
    T::deserialize(value)
}
