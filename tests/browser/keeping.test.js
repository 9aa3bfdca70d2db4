// Nothing is lost to a reload, another tab or storage that fails, and nothing leaves unasked.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./harness.js";

const site = await launch();
after(site.close);

const marks = "student_id,hours,mark\n90210771,1,52\n90210884,2,57\n90210902,4,71\n90210333,5,70";
const dataMenu = (lab) => lab.page.locator("header .data").click();

/** More edits than the address bar takes at once, so that the last one is still to be written. */
const burst = (lab, last) => lab.page.evaluate(async (last) => {
  for (const degree of [...Array(40).keys()].map((step) => 1 + (step % 5)).concat(last)) {
    const slider = document.querySelector('[name="degree"]');
    slider.value = degree;
    slider.dispatchEvent(new Event("input"));
    await new Promise((resolve) => setTimeout(resolve));
  }
  return location.hash;
}, last);

test("a reload just after a burst of edits keeps the last one", async () => {
  const lab = await site.open();
  assert.doesNotMatch(await burst(lab, 11), /degree=11/);
  await lab.page.reload();
  await lab.ready();
  assert.equal(await lab.page.inputValue('[name="degree"]'), "11");
  assert.equal((await lab.link()).get("degree"), "11");
  await lab.close();
});

test("a slow reload keeps an edit that reached the address while it was under way", async () => {
  const lab = await site.open();
  await lab.page.route(site.url, (route) => setTimeout(() => route.continue(), 1500));
  assert.doesNotMatch(await burst(lab, 11), /degree=11/);
  await lab.page.reload();
  await lab.ready();
  assert.equal(await lab.page.inputValue('[name="degree"]'), "11");
  await lab.close();
});

test("a write that is still due does not overwrite a newly opened link", async () => {
  const lab = await site.open();
  await burst(lab, 11);
  await lab.visit("x=1,2,3&y=2,4,7&degree=1");
  await lab.link();
  assert.equal(String(await lab.link()), String(new URLSearchParams("v=1&x=1,2,3&y=2,4,7&degree=1")));
  await lab.key("Control+z");
  assert.equal(await lab.page.inputValue('[name="degree"]'), "11");
  await lab.close();
});

test("a reload as soon as a large table is announced finds it", async () => {
  const lab = await site.open("degree=1");
  const buffer = Buffer.from(["t,v", ...Array.from({ length: 200_000 }, (_, i) => `${i},${i % 7}`)].join("\n"));
  await lab.page.setInputFiles('[name="file"]', { name: "large.csv", mimeType: "text/csv", buffer });
  await lab.page.getByText("Loaded 200,000 points").waitFor();
  await lab.page.reload();
  await lab.ready();
  assert.equal(await lab.metric("n"), 200_000);
  await lab.close();
});

test("forgetting tables asks first, and keeps those that another tab has open", async () => {
  const lab = await site.open("panel=export");
  await lab.upload("a,b\n1,2\n2,1\n3,5", "old.csv");
  const old = lab.page.url();
  await lab.visit("panel=export");
  const other = await lab.tab(site.url);
  await other.upload(marks, "marks.csv");
  await lab.page.bringToFront();
  await lab.press("Forget stored tables");
  await lab.press("Keep");
  const kept = await lab.tab(old);
  assert.equal(await kept.metric("n"), 3);
  await kept.page.close();
  await lab.press("Forget stored tables");
  await lab.press("Forget");
  await lab.page.getByText("Forgot 1 table. Kept 1 table").waitFor();
  await other.page.bringToFront();
  await other.reload();
  assert.equal(await other.metric("n"), 4);
  assert.match(await (await lab.tab(old)).text('[role="alert"]'), /not in this browser/);
  await lab.close();
});

test("a new tab lists earlier scenes and tables, opens them, and forgets each by itself", async () => {
  const first = await site.open("degree=1");
  await first.upload(marks, "marks.csv");
  await first.type("Degree, typed", 2);
  await first.link();
  const lab = await first.tab(site.url);
  await first.page.close();
  await dataMenu(lab);
  await lab.press("Scene on marks.csv");
  await lab.page.waitForFunction(() => location.hash.includes("stored="));
  assert.deepEqual([await lab.metric("n"), await lab.page.inputValue('[name="degree"]')], [4, "2"]);
  await lab.visit("degree=5");
  await dataMenu(lab);
  await lab.press("marks.csv");
  await lab.page.waitForFunction(() => location.hash.includes("stored="));
  assert.deepEqual([await lab.metric("n"), await lab.page.inputValue('[name="degree"]')], [4, "5"]);
  await lab.visit("degree=6");
  await dataMenu(lab);
  await lab.press("Forget marks.csv");
  await lab.press("Forget");
  await lab.page.getByText("Forgot 1 table.").waitFor();
  await dataMenu(lab);
  assert.doesNotMatch(await lab.text('[role="dialog"]'), /marks\.csv|Imported data/);
  await lab.close();
});

test("cleared points and a closed sequence stay among the recent scenes", async () => {
  const lab = await site.open("x=1,2,3&y=1,4,9&title=Week%201&slide=&slide=degree=1");
  await lab.press(/^1 \//);
  await lab.press("Move later");
  await lab.press("Close the sequence");
  assert.match(await lab.text('[role="status"]'), /closed the sequence of 2 scenes/);
  await lab.key("Escape");
  await lab.visit("x=1,2&y=1,4");
  await lab.click(0.5, 0.2);
  await lab.press("Clear");
  await lab.click(0.5, 0.3);
  await lab.reload();
  await dataMenu(lab);
  assert.match(await lab.text('[role="dialog"]'), /My points, 1 point[^]*My points, 3 points[^]*Week 1[^]*2 scenes/);
  await lab.close();
});

test("imported data is as safe from a stray click for those who get its link", async () => {
  const lab = await site.open("degree=1");
  await lab.upload(marks.replace("student_id", "StudentID"));
  await lab.press("Share");
  assert.match(await lab.text('[role="dialog"]'), /scenes and pins use: hours and mark\./);
  const student = await site.open(new URL(await lab.page.locator("textarea").inputValue()).hash.slice(1));
  await student.click(0.2, 0.1);
  assert.equal(await student.text("header .data"), "Shared data, 4 points");
  await Promise.all([lab.close(), student.close()]);
});

test("the warning about blocked storage outlasts later edits, and a reload finds the scene before", async () => {
  const block = () => Object.defineProperty(window, "indexedDB", { value: undefined });
  const lab = await site.open("x=1,2,3&y=1,4,9", { before: (page) => page.addInitScript(block) });
  await lab.upload(marks);
  await lab.type("Degree, typed", 1);
  assert.match(await lab.text('[role="alert"]'), /storage/);
  assert.equal(await lab.metric("n"), 4);
  await lab.reload();
  assert.equal(await lab.metric("n"), 3);
  await lab.close();
});

test("storage that never answers stops neither the start nor an import", async () => {
  const silence = () => (IDBFactory.prototype.open = () => Object.assign(new EventTarget(), { readyState: "pending" }));
  const lab = await site.open("stored=0123456789abcdef&degree=1", { before: (page) => page.addInitScript(silence) });
  assert.match(await lab.text('[role="alert"]'), /not answering/);
  await lab.upload(marks);
  assert.equal(await lab.metric("n"), 4);
  assert.match(await lab.text('[role="alert"]'), /will not survive a reload/);
  await lab.close();
});

test("a scene file holds the columns in use, and the others only on request", async () => {
  const lab = await site.open("degree=1");
  await lab.upload(marks);
  await lab.press("Share");
  const save = async (name) => String(await lab.saved(lab.page.getByRole("button", { name })));
  const file = await save("Save as a scene file");
  assert.doesNotMatch(file, /90210|student/);
  assert.match(await save("Save with all columns"), /90210771/);
  const other = await site.open();
  await other.upload(file);
  assert.equal(await other.metric("r2"), await lab.metric("r2"));
  await Promise.all([lab.close(), other.close()]);
});

test("the lock refuses a new sample, a file and holding out, each with the reason", async () => {
  const lab = await site.open("locked=1");
  const before = await lab.metric("r2");
  await lab.page.focus('[data-plot="fit"]');
  for (const attempt of [() => lab.key(".", "t"), () => lab.press("New sample"), () => lab.upload(marks)]) {
    await attempt();
    assert.match(await lab.text('[role="alert"]'), /locked/);
    assert.equal(await lab.metric("r2"), before);
    await lab.press("Dismiss");
  }
  await lab.close();
});

test("a stray click leaves real data alone, and edited data says so and can be restored", async () => {
  const lab = await site.open("set=anscombe1&degree=1");
  await lab.click(0.2, 0.1);
  assert.equal(await lab.metric("n"), 11);
  await lab.page.getByLabel("Add points by clicking").check();
  await lab.click(0.2, 0.1);
  assert.match(await lab.text("header .data"), /\(edited\), 12 points/);
  await dataMenu(lab);
  await lab.press("Restore the original");
  assert.equal(await lab.text("header .data"), "Anscombe’s quartet I, 11 points");
  await lab.close();
});

test("replacing work says so", async () => {
  const lab = await site.open("x=1,2,3&y=1,4,9&pin=degree=1");
  await lab.upload(marks);
  assert.match(await lab.text('[role="status"]'), /dropped your points and the pinned fits/);
  await lab.close();
});

test("a link of 100 large scenes, each with every row removed, opens and edits in little memory", async () => {
  const memory = () => {
    const original = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...all) => (window.wasm = await original(...all));
  };
  const scene = "n=200000&removed=1-200000,a1-a200000";
  const slide = `slide=${encodeURIComponent(scene + `&pin=${encodeURIComponent(scene)}`.repeat(4))}`;
  const lab = await site.open(`v=1&${Array(100).fill(slide).join("&")}`, { before: (page) => page.addInitScript(memory) });
  await lab.type("Degree, typed", 5);
  await lab.key("PageDown");
  assert.equal((await lab.link()).getAll("slide").length, 100);
  assert.ok((await lab.page.evaluate(() => window.wasm.instance.exports.memory.buffer.byteLength)) < 50e6);
  await lab.close();
});
