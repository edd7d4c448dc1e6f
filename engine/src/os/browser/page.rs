//! The functions of `page.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/os/browser/page.js")]
extern "C" {
    pub fn words() -> Vec<String>;
    #[wasm_bindgen(js_name = gameFile)]
    pub fn game_file(path: &str) -> Option<Vec<u8>>;
    pub fn replay() -> Option<Vec<u8>>;
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = readSave)]
    pub fn read_save(key: &str) -> Option<String>;
    #[wasm_bindgen(catch, js_name = writeSave)]
    pub fn write_save(key: &str, text: Option<&str>) -> Result<(), JsValue>;
    pub fn log(message: &str);
    #[wasm_bindgen(js_name = showEnd)]
    pub fn show_end(message: &str);
    pub fn milliseconds() -> f64;
}
