//! The hexadecimal strings of the Amiga vectors.

use crate::Result;
use serde_json::Value;

/// The number in the field `name`.
pub fn number<T: TryFrom<u32>>(object: &Value, name: &str) -> Result<T> {
    let value = object[name].as_str().and_then(|text| u32::from_str_radix(text, 16).ok());
    let value = value.and_then(|value| value.try_into().ok());
    Ok(value.ok_or_else(|| format!("`{name}` must be {} bytes in hex", size_of::<T>()))?)
}

/// The words in the field `name`, which has four digits for each.
pub fn words(object: &Value, name: &str) -> Result<Vec<u16>> {
    let word = |text: &str, at| u16::from_str_radix(text.get(at..at + 4)?, 16).ok();
    let all = |text: &str| (0..text.len()).step_by(4).map(|at| word(text, at)).collect();
    Ok(object[name]
        .as_str()
        .and_then(all)
        .ok_or_else(|| format!("`{name}` must be words in hex"))?)
}
