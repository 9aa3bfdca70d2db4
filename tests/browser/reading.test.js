// The reader's worker, and "How this was read". Workbooks are written by SheetJS, and fits are held against oracle.js.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import * as XLSX from "xlsx";
import { Lab, close, dist, laptop, launch, phone, serve } from "./harness.js";
import { leastSquares, powers, scores } from "./oracle.js";

const site = await launch();
after(site.close);

const [x, y] = [[1.125, 2.375, 3.625, 4.875, 6.125], [1 / 3, 4.5, 3, 8, 7.5]];
const r2 = (x, y) => scores(leastSquares(powers(1)), x, y).r2;
const rows = [["Dose", "Effect"], ...x.map((x, i) => [x, y[i]])];
const csv = rows.join("\n");
const dialog = (lab) => lab.page.getByRole("dialog", { name: "How this was read" });
const status = (lab) => lab.text('.foot [role="status"]');
const alert = (lab) => lab.text('.foot [role="alert"]');
const marked = (lab, mark) => dialog(lab).locator(`[data-mark="${mark}"] th`).allInnerTexts();

function workbook(bookType, sheets) {
  const book = XLSX.utils.book_new();
  for (const [name, cells] of Object.entries(sheets)) XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(cells), name);
  return XLSX.write(book, { type: "buffer", bookType, compression: true });
}

async function choose(lab, name, label) {
  await dialog(lab).locator(`[name="${name}"]`).selectOption({ label });
  await lab.settled();
}

test("each kind of workbook opens at its first sheet with numbers, and another sheet can be chosen", async () => {
  const lab = await site.open("degree=1");
  for (const kind of ["xlsx", "xls", "ods"]) {
    await lab.upload(workbook(kind, { Notes: [["Read me"]], Trial: rows, Pilot: rows.slice(0, 4) }), `book.${kind}`);
    close(await lab.metric("r2"), r2(x, y), 1e-12, kind);
    await lab.press("How this was read");
    await choose(lab, "sheet", "Pilot");
    await lab.press("Use this reading");
    assert.equal(await lab.metric("n"), 3);
  }
  await lab.close();
});

test("an unchanged reading keeps the edits, a tick turns a column into text, and skipped rows are counted once", async () => {
  const lab = await site.open("degree=1&panel=table");
  await lab.upload("x,y,site\n1,5,1\n2,7,2\nNA,3,2\n4,8,1\n6,9,3");
  assert.match(await status(lab), /1 row skipped/);
  assert.doesNotMatch(await status(lab), /No point for/);
  await lab.press("How this was read");
  await dialog(lab).getByRole("group", { name: "Read as text" }).getByLabel("site").click();
  await lab.settled();
  await lab.press("Use this reading");
  assert.match(await status(lab), /y against x.*“site” is kept as text/);
  const cell = lab.page.getByLabel("x, row 1", { exact: true });
  await cell.fill("0");
  await cell.press("Enter");
  await lab.settled();
  const edited = r2([0, 2, 4, 6], [5, 7, 8, 9]);
  close(await lab.metric("r2"), edited, 1e-12, "after the edit");
  assert.match(await status(lab), /No point for 1 row/);
  await lab.press(/^Imported data/);
  await lab.press("How this was read");
  await lab.press("Use this reading");
  assert.match(await status(lab), /nothing has changed/);
  close(await lab.metric("r2"), edited, 1e-12, "after the review");
  await lab.close();
});

test("the lab's own CSV reopens with its inputs and its held-out and excluded rows", async () => {
  const lab = await site.open("degree=1");
  const sets = ["training", "training", "training", "training", "validation", "excluded training"];
  const lines = sets.map((set, i) => `${i},${(i * i) % 5},${(i * 7) % 4},${set},0,0,0,0`);
  await lab.upload(['"a","b","y",set,basis_fitted,basis_residual,lwr_fitted,lwr_residual', ...lines].join("\n"));
  assert.match(await status(lab), /Loaded 4 points: y against a and b/);
  await lab.close();
});

test("the controls change only the preview, and the correction is one undo step", async () => {
  const lab = await site.open("degree=1");
  await lab.upload(["Trial 7", csv, "7.5,0", "9,20"].join("\n"));
  await lab.press(/^Imported data/);
  await lab.page.getByRole("dialog", { name: "Data" }).getByRole("button", { name: "How this was read" }).click();
  await lab.settled();
  assert.deepEqual([await marked(lab, "header"), await marked(lab, "skipped")], [["2 header"], ["1 skipped"]]);
  await lab.type("Missing-value codes", "0");
  await lab.type("Last line of data", "eight");
  assert.match(await dialog(lab).getByRole("alert").innerText(), /must be a line number/);
  await lab.type("Last line of data", 8);
  await lab.type("First line of data", 4);
  assert.deepEqual(await marked(lab, "skipped"), ["1 skipped", "3 skipped", "8 skipped", "9 skipped"]);
  assert.equal(await lab.metric("n"), 7);
  await lab.press("Use this reading");
  close(await lab.metric("r2"), r2(x.slice(1), y.slice(1)), 1e-12);
  await lab.key("Control+z");
  assert.equal(await lab.metric("n"), 7);
  await lab.key("Control+z");
  assert.equal(await lab.metric("n"), 15);
  await lab.close();
});

test("the browser's language guides the encoding and names the months, and the encoding can be corrected", async () => {
  const lab = await site.open("degree=1", { locale: "de-DE" });
  await lab.upload(Buffer.from("Monat;Größe\nJanuar 2024;1,5\nMärz 2024;2,5\nMai 2024;2\nOktober 2024;4", "latin1"));
  assert.match(await status(lab), /4 points: Größe against Monat/);
  await lab.press("How this was read");
  await choose(lab, "encoding", "windows-1251 (Cyrillic)");
  assert.match(await dialog(lab).locator('[data-mark="header"]').innerText(), /GrцЯe/);
  await lab.close();
});

test("a doubt waits in the dialog, also for pasted cells, and a failed file can be mended there", async () => {
  const lab = await site.open("degree=1", { permissions: ["clipboard-read", "clipboard-write"] });
  await lab.page.evaluate(() => navigator.clipboard.writeText("a\tb\n1\t5.200\n2\t6.100\n3\t7.900"));
  await lab.key("Control+v");
  await lab.page.locator("[data-question]").waitFor();
  await lab.key("Escape");
  assert.match(await status(lab), /was not loaded/);
  assert.equal(await lab.metric("n"), 15);
  await lab.press("How this was read");
  await lab.press(/^5200/);
  assert.deepEqual([await lab.metric("n"), await lab.page.locator("[data-question]").count()], [3, 0]);

  await lab.upload("a,b\n1,\n2,\n,3\n,4");
  assert.match(await alert(lab), /No row/);
  assert.equal(await lab.metric("n"), 3);
  await lab.upload(Buffer.from(csv, "utf16le"));
  await lab.press("How this was read");
  await choose(lab, "encoding", "UTF-16LE (Unicode)");
  await lab.press("Use this reading");
  close(await lab.metric("r2"), r2(x, y), 1e-12);
  await lab.close();
});

test("a broken scene file changes nothing, and a drop of two files says which was read", async () => {
  const lab = await site.open("degree=1");
  await lab.upload("#v=1&degree=5&x=1,2,3,4&y=1,4", "scene.regression-lab.txt");
  assert.match(await alert(lab), /damaged or cut short/);
  assert.deepEqual([await lab.metric("n"), (await lab.link()).get("degree")], [15, "1"]);
  const dataTransfer = await lab.page.evaluateHandle((csv) => {
    const transfer = new DataTransfer();
    for (const name of ["one.csv", "two.csv"]) transfer.items.add(new File([csv], name));
    return transfer;
  }, csv);
  await lab.page.dispatchEvent("main", "drop", { dataTransfer });
  assert.match(await status(lab), /2 files, only the first, “one\.csv”.*Loaded 5 points/);
  await lab.close();
});

test("the reader loads on first use; Cancel, a trap and a missing reader each leave the page working", async () => {
  // Stands in for the worker's fate: it may be left busy, or sent a request that it cannot decode.
  const meddle = () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (job, transfer) {
      if (window.fate !== "busy") post.call(this, window.fate === "trap" ? { ...job, request: new Uint8Array(0) } : job, transfer);
    };
  };
  const requests = [];
  const before = (page) => page.on("request", (request) => requests.push(request.url())).addInitScript(meddle);
  const lab = await site.open("degree=1", { before });
  assert.deepEqual(requests.filter((url) => url.includes("reader")), []);
  await lab.page.route("**/reader-*", (route) => route.fulfill({ status: 404 }), { times: 2 });
  await lab.upload(csv);
  assert.match(await alert(lab), /did not load/);
  lab.errors = lab.errors.filter((error) => !error.includes("404"));

  await lab.page.evaluate(() => (window.fate = "busy"));
  await lab.page.setInputFiles('[name="file"]', { name: "slow.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  assert.equal(await lab.page.locator('progress[aria-label="Loading"]').count(), 1);
  await lab.press("Cancel");
  assert.match(await status(lab), /Stopped reading “slow\.csv”/);
  await lab.page.evaluate(() => (window.fate = "trap"));
  await lab.upload(csv);
  assert.match(await alert(lab), /Reading this file failed/);
  assert.equal(await lab.metric("n"), 15);
  await lab.page.evaluate(() => (window.fate = undefined));
  await lab.upload(csv);
  assert.equal(await lab.metric("n"), 5);
  await lab.close();
});

test("a workbook opens offline after one visit, from disk, and in a sandbox", async () => {
  assert.deepEqual(readdirSync(dist).filter((name) => /^reader(?!-[0-9a-f]{16})/.test(name)), []);
  const book = workbook("xlsx", { Trial: rows });
  const host = await serve();
  const visited = await site.open("", { url: host.url, serviceWorkers: "allow" });
  await visited.page.waitForFunction(() => navigator.serviceWorker.controller);
  host.close();
  await visited.reload();
  const onDisk = await site.open("", { url: pathToFileURL(`${dist}/regression-lab.html`).href, offline: true });
  for (const lab of [visited, onDisk]) {
    await lab.upload(book, "book.xlsx");
    assert.equal(await lab.metric("n"), 5);
    await lab.close();
  }
  const outer = new Lab(await (await site.browser.newContext(laptop)).newPage());
  await outer.page.goto(`${site.url}offline.js`);
  await outer.page.evaluate((url) => document.write(`<iframe src="${url}regression-lab.html" sandbox="allow-scripts" width="1300" height="700"></iframe>`), site.url);
  const frame = outer.page.frameLocator("iframe");
  await frame.locator('[name="file"]').setInputFiles({ name: "book.xlsx", mimeType: "application/zip", buffer: book });
  await frame.locator('[data-metric="n"][data-value="5"]').waitFor({ state: "attached" });
  await outer.page.context().close();
});

test("a table too large for one record comes back whole after a reload, and is forgotten whole", async () => {
  const lab = await site.open("degree=1");
  const columns = Array.from({ length: 60 }, (_, column) => column);
  const lines = Array.from({ length: 20_000 }, (_, row) => columns.map((column) => (row * (column + 3) + (row >> 4)) % 89));
  await lab.upload([columns.map((column) => `v${column}`), ...lines].join("\n"));
  await lab.reload();
  const line = leastSquares(powers(1))(lines.map((cells) => cells[0]), lines.map((cells) => cells.at(-1)));
  const squares = lines.reduce((sum, cells) => sum + (cells.at(-1) - line(cells[0])) ** 2, 0);
  close(await lab.metric("rmse"), Math.sqrt(squares / lines.length), 1e-9);
  const keys = () => lab.page.evaluate(() => new Promise((resolve) => {
    indexedDB.open("regression-lab").onsuccess = ({ target }) => {
      target.result.transaction("tables").objectStore("tables").count().onsuccess = (event) => resolve(event.target.result);
    };
  }));
  assert.ok((await keys()) > 1);
  await lab.visit("panel=export");
  await lab.reload();
  await lab.press(/^Forget stored tables/);
  await lab.page.getByRole("dialog").getByRole("button", { name: /^Forget/ }).click();
  await lab.page.getByText(/Forgot|forgotten/).first().waitFor();
  assert.equal(await keys(), 0);
  await lab.close();
});

for (const [device, options, colorScheme] of [["laptop", laptop, "light"], ["phone", phone, "dark"]]) {
  test(`the dialog passes axe and shows its question and its button on a ${device}`, async () => {
    const lab = await site.open("", { ...options, colorScheme, before: (page) => page.addInitScript(axe.source) });
    await lab.upload("<b>Sales</b>\nx;y;note\n1;1,234;a\n2;2,345;b\n3;3,111;c\nTotal;6,690;");
    await lab.assertInSight("[data-question] .reading-result button", ".reading-foot button.main");
    assert.equal(await dialog(lab).locator("td b").count(), 0);
    const { violations } = await lab.page.evaluate(() => window.axe.run({ rules: { "target-size": { enabled: true } } }));
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
    await lab.close();
  });
}
