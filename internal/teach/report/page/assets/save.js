
/**
 * @param {Blob} blob
 * @param {string} name
 */
function download(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Draws a picture large enough to stay sharp on a slide.
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function toPNG(svg) {
  const scale = 3;
  const image = new Image();
  image.src = "data:image/svg+xml;charset=utf-8," + encodeURIComponent(svg);
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = scale * image.width;
  canvas.height = scale * image.height;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

/**
 * Saves the figure's last picture, which is the wide one if it has two.
 * @param {HTMLElement} figure
 * @param {string} format "svg" or "png"
 */
async function save(figure, format) {
  const svg = new XMLSerializer().serializeToString([...figure.querySelectorAll("svg")].at(-1));
  const blob = format === "png" ? await toPNG(svg) : new Blob([svg], { type: "image/svg+xml" });
  download(blob, `${figure.dataset.name}.${format}`);
}

for (const button of document.querySelectorAll("button[data-save]")) {
  button.parentElement.hidden = false;
  button.addEventListener("click", () => save(button.closest("figure"), button.dataset.save));
}
