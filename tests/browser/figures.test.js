// Saved figures. The SVG is drawn by the browser and compared with the PNG, which a canvas drew.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./harness.js";

const site = await launch();
after(site.close);

/** Runs in the page: each text of the SVG, with the box of its ink in both pictures, in the PNG's pixels. */
async function inkOfTexts([svg, png]) {
  const read = async (address) => {
    const image = Object.assign(new Image(), { src: address });
    await image.decode();
    const context = new OffscreenCanvas(2560, 1440).getContext("2d");
    context.drawImage(image, 0, 0, 2560, 1440);
    return context;
  };
  const pictures = [await read(`data:image/svg+xml,${encodeURIComponent(svg)}`), await read(`data:image/png;base64,${png}`)];
  const inkIn = (context, { x, y, width, height }) => {
    const { data } = context.getImageData(x, y, width, height);
    const box = [Infinity, Infinity, -1, -1];
    for (let pixel = 0; pixel < width * height; pixel++) {
      const [red, green, blue, alpha] = data.subarray(4 * pixel, 4 * pixel + 4);
      if (alpha === 0 || red + green + blue > 520) continue;
      const [column, row] = [pixel % width, Math.floor(pixel / width)];
      box.splice(0, 4, Math.min(box[0], column), Math.min(box[1], row), Math.max(box[2], column), Math.max(box[3], row));
    }
    return box;
  };
  const drawing = document.body.appendChild(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  const scale = 2560 / drawing.viewBox.baseVal.width;
  const texts = [...drawing.querySelectorAll("text")].map((text) => {
    const { x, y, width, height } = text.getBBox();
    const slack = 4;
    const place = { x: x * scale - slack, y: y * scale - slack, width: Math.ceil(width * scale) + 2 * slack, height: Math.ceil(height * scale) + 2 * slack };
    return { words: text.textContent.trim(), boxes: pictures.map((picture) => inkIn(picture, place)) };
  });
  drawing.remove();
  return texts;
}

test("a saved figure has a legend, and its text is the same in SVG and PNG", async () => {
  const lab = await site.open("n=40&tau=0.08&test_share=0.2&show_truth=1&pin=data=same%26degree=9");
  await lab.press("Share");
  await lab.press("Save a figure");
  const legends = [
    ["Training points", "Test points", "Basis fit: Degree 3", "LWR, τ = 0.08", "True curve", "A: Degree 9"],
    ["Best setting", "Present setting"],
  ];
  for (const [position, legend] of legends.entries()) {
    const save = (name) => lab.saved(lab.page.getByRole("button", { name }).nth(position));
    const files = [String(await save("SVG")), (await save("PNG")).toString("base64")];
    const texts = await lab.page.evaluate(inkOfTexts, files);
    for (const name of legend) assert.ok(texts.some(({ words }) => words === name), name);
    for (const { words, boxes: [svg, png] } of texts) {
      const agree = svg.every((edge, side) => Math.abs(edge - png[side]) <= 2);
      assert.ok(svg[2] > svg[0] && agree, `“${words}” is at ${svg} in the SVG and ${png} in the PNG`);
    }
  }
  await lab.close();
});
