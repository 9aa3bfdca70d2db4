// Presenting, sequences, sharing, embedding and working offline.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import readQr from "jsqr";
import { dist, launch, serve } from "./harness.js";

const site = await launch();
after(site.close);

test("a lecture is presented with a clicker: locked, revealed, and with its edits kept", async () => {
  const lab = await site.open("title=First", { viewport: { width: 1024, height: 768 } });
  await lab.press("Share");
  await lab.press("Make a sequence of scenes");
  await lab.press("Save, and start the next scene");
  await lab.key("Escape");
  await lab.type("Degree, typed", 9);
  await lab.press("Present");
  await lab.page.focus('[name="degree"]');
  await lab.key("PageUp");
  assert.equal(await lab.text(".scene-title"), "First");
  await lab.click(0.5, 0.1);
  await lab.press("Lock");
  await lab.click(0.7, 0.1);
  await lab.press("Hide scores");
  assert.equal(await lab.text('[data-metric="r2"]'), "");
  await lab.press("Reveal");
  assert.match(await lab.text('[data-metric="r2"]'), /R² 0\./);
  await lab.key("PageDown");
  await lab.reload();
  assert.deepEqual([await lab.page.inputValue('[name="degree"]'), await lab.metric("n")], ["9", 15]);
  await lab.key("PageUp");
  assert.deepEqual([await lab.page.inputValue('[name="degree"]'), await lab.metric("n")], ["3", 16]);
  await lab.key("?");
  assert.match(await lab.text('[role="dialog"]'), /PageDown/);
  await lab.close();
});

test("the teacher's own scene survives the lecture, a lesson inside it and a reload, and is not shared", async () => {
  const lab = await site.open("x=1,2,3.125&y=1,3,2&degree=1");
  await lab.press("Lessons");
  await lab.press(/For teachers/);
  await lab.key("PageDown");
  await lab.press("Share");
  assert.doesNotMatch(await lab.page.locator("textarea").inputValue(), /3\.125/);
  await lab.key("Escape");
  await lab.press("Lessons");
  await lab.press(/Outliers/);
  await lab.reload();
  await lab.press("Leave");
  await lab.press(/^2 \//);
  await lab.press("Close the sequence");
  assert.deepEqual(await lab.points(), { x: [1, 2, 3.125], y: [1, 3, 2] });
  await lab.close();
});

test("the QR code reads as the link, and a link can hide controls", async () => {
  const lab = await site.open("degree=7");
  await lab.press("Share");
  await lab.press("Hide parts of the page in the link");
  await lab.page.getByRole("checkbox", { name: "LWR or kNN card" }).check();
  await lab.press("QR code");
  const pixels = await lab.page.$eval(".qr svg", (svg) => {
    const context = new OffscreenCanvas(400, 400).getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, 400, 400);
    context.setTransform(6, 0, 0, 6, 30, 30);
    context.fillStyle = "black";
    context.fill(new Path2D(svg.firstChild.getAttribute("d")));
    return [...context.getImageData(0, 0, 400, 400).data];
  });
  const link = readQr(Uint8ClampedArray.from(pixels), 400, 400).data;
  assert.equal(link, `${site.url}#v=1&degree=7&hide=lwr`);
  await lab.visit(new URL(link).hash);
  assert.equal(await lab.page.locator('[name="tau"]').count(), 0);
  await lab.close();
});

test("the snippet, and the plain page too, work in a sandboxed iframe", async () => {
  const lab = await site.open("x=1,2,3&y=1,4,9");
  await lab.press("Share");
  await lab.press("Embed in a course page");
  const snippet = await lab.page.locator("textarea").last().inputValue();
  for (const html of [snippet, snippet.replace("regression-lab.html", "")]) {
    await lab.page.setContent(html);
    const frame = lab.page.frameLocator("iframe");
    await frame.locator('[data-metric="n"][data-value="3"]').waitFor({ state: "attached" });
    await frame.locator('[data-plot="fit"]').click({ position: { x: 120, y: 60 } });
    await frame.locator('[data-metric="n"][data-value="4"]').waitFor({ state: "attached" });
  }
  await lab.close();
});

test("the one-file edition is offered, and runs from disk with no network", async () => {
  const hosted = await site.open();
  await hosted.press("Share");
  assert.ok((await hosted.saved(hosted.page.getByRole("button", { name: /as one file/ }))).includes("data:application/wasm"));
  const lab = await site.open("degree=14", { url: pathToFileURL(`${dist}/regression-lab.html`).href, offline: true });
  await lab.upload("a,b\n1,2\n2,4\n3,5");
  await lab.reload();
  assert.equal(await lab.metric("n"), 3);
  await Promise.all([hosted.close(), lab.close()]);
});

test("the site picks up a new release, and works with its server gone", async () => {
  let title = "First release";
  const host = await serve((name, content) => (name === "index.html" ? String(content).replace("<title>Regression Lab", `<title>${title}`) : content));
  const lab = await site.open("", { url: host.url, serviceWorkers: "allow" });
  await lab.page.waitForFunction(() => navigator.serviceWorker.controller);
  title = "Second release";
  await lab.reload();
  assert.equal(await lab.page.title(), title);
  await lab.link();
  host.close();
  await lab.reload();
  assert.deepEqual([await lab.page.title(), await lab.metric("n")], [title, 15]);
  await lab.close();
});
