// Turns a figure into a PNG.
/* exported pictureOf */

/** About 300 dots to the inch, at the figure's own size. */
const DOTS_PER_PIXEL = 3;

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function pictureOf(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: DOTS_PER_PIXEL * image.width, height: DOTS_PER_PIXEL * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The figure could not be drawn.")))));
}
