//! The tutor, for the page's worker to call.

use wasm_bindgen::prelude::wasm_bindgen;

/// See [`pca_tutor::tutor::reply`].
#[wasm_bindgen]
pub fn reply(request: &str, file: &[u8]) -> String {
    pca_tutor::tutor::reply(request, file)
}
