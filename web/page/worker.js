// Runs the tutor off the page's thread. It follows the bindings that wasm-bindgen wrote.
/* global wasm_bindgen */

/** @type {Promise<unknown> | undefined} */
let started;

/** @param {MessageEvent<{ program?: ArrayBuffer, request: string, file: ArrayBuffer }>} message */
self.onmessage = async ({ data: { program, request, file } }) => {
  try {
    await (started ??= wasm_bindgen({ module_or_path: program }));
    self.postMessage({ reply: JSON.parse(wasm_bindgen.reply(request, new Uint8Array(file))) });
  } catch (fault) {
    self.postMessage({ failure: String(fault) });
  }
};
