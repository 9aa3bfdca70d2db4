// Bringing data in and taking results out. The spellings that the importer reads are tested natively.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, launch } from "./harness.js";
import { evaluate, leastSquares, powers, scores } from "./oracle.js";

const site = await launch();
after(site.close);

const [x, y] = [[0, 1.5, 2, 3.25, 5, 6], [1, 0, 4.5, 3, 8, 7.5]];
const expected = scores(leastSquares(powers(1)), x, y).r2;
const table = (head, separator) => [head, ...x.map((x, i) => `${x}${separator}${y[i]}`)].join("\n");
const clipboard = { permissions: ["clipboard-read", "clipboard-write"] };
const copied = (lab) => lab.page.evaluate(() => navigator.clipboard.readText());

test("a file, UTF-16, a drop and a paste give the same fit, each as one undo step", async () => {
  const lab = await site.open("degree=1&tau=0.01", clipboard);
  const ways = [
    () => lab.upload(table("dose,effect", ",")),
    () => lab.upload(Buffer.from(`\ufeff${table("dose;effect", ";").replaceAll(".", ",")}`, "utf16le")),
    async () => {
      const dataTransfer = await lab.page.evaluateHandle((text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], "data.txt"));
        return transfer;
      }, table("a  b", "   "));
      await lab.page.dispatchEvent("main", "drop", { dataTransfer });
    },
    async () => {
      await lab.page.evaluate((text) => navigator.clipboard.writeText(text), table("a\tb", "\t"));
      await lab.key("Control+v");
    },
  ];
  for (const load of ways) {
    await load();
    assert.equal((await lab.link()).get("tau"), null);
    close(await lab.metric("r2"), expected, 1e-12);
    await lab.key("Control+z");
    assert.equal(await lab.metric("n"), 15);
  }
  await lab.close();
});

test("skipped rows are reported, an ambiguous file asks, and a failed import changes nothing", async () => {
  const lab = await site.open("degree=1");
  await lab.upload(`${table("a,b", ",")}\n7,NA`);
  assert.match(await lab.text('[role="status"]'), /line 8/);
  await lab.upload(Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0xff, 0xfe]), "book.xlsx");
  assert.match(await lab.text('[role="alert"]'), /CSV/);
  await lab.upload("x;y\n1;1,234\n2;2,345\n3;3,111");
  assert.equal(await lab.metric("n"), 6);
  await lab.page.getByRole("dialog").locator(".buttons button").first().click();
  assert.equal(await lab.metric("n"), 3);
  await lab.close();
});

test("imported data stays out of the address, survives a reload in each of two tabs, and is shared on request", async () => {
  const lab = await site.open("degree=1", clipboard);
  await lab.upload(table("a,b", ","));
  const second = new lab.constructor(await lab.page.context().newPage());
  await second.page.goto(site.url);
  await second.ready();
  await second.upload("p,q\n1,2\n2,1\n3,7");
  await second.reload();
  await lab.page.bringToFront();
  await lab.reload();
  assert.deepEqual([await lab.metric("n"), await second.metric("n")], [6, 3]);
  assert.doesNotMatch(lab.page.url(), /3\.25/);
  await lab.press("Share");
  await lab.press("Copy link");
  const elsewhere = await site.open(new URL(await copied(lab)).hash.slice(1));
  close(await elsewhere.metric("r2"), expected, 1e-12);
  await elsewhere.visit(new URL(lab.page.url()).hash);
  assert.match(await elsewhere.text('[role="alert"]'), /not in this browser/);
  await Promise.all([lab.close(), elsewhere.close()]);
});

test("missing storage is reported, and the data still loads", async () => {
  const lab = await site.open("", { before: (page) => page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined })) });
  await lab.upload(table("a,b", ","));
  assert.match(await lab.text('[role="alert"]'), /storage/);
  assert.equal(await lab.metric("n"), 6);
  await lab.close();
});

test("a second file becomes the test set", async () => {
  const lab = await site.open("degree=1&panel=holdout");
  await lab.upload(table("a,b", ","));
  const [chooser] = await Promise.all([lab.page.waitForEvent("filechooser"), lab.press("Load a test file…")]);
  await chooser.setFiles({ name: "test.csv", mimeType: "text/csv", buffer: Buffer.from("b,a\n20,7\n20,7") });
  await lab.page.getByText("6 training points, 2 test points").waitFor();
  assert.match(await lab.text(".scores"), new RegExp(`RMSE, test\\s+${(20 - leastSquares(powers(1))(x, y)(7)).toFixed(2)}`));
  await lab.close();
});

test("200,000 rows load, edit by keyboard and travel as a scene file; one more is refused", async () => {
  const lab = await site.open("degree=1&panel=table");
  const rows = Array.from({ length: 200_001 }, (_, i) => `${i / 8},${3 * i + 0.125}`);
  await lab.upload(["t,v", ...rows].join("\n"));
  await lab.page.getByText(/200,000/).waitFor();
  await lab.upload(["t,v", ...rows.slice(1)].join("\n"));
  await lab.page.getByText("Loaded 200,000 points").waitFor();
  await lab.page.getByLabel("v, row 1", { exact: true }).focus();
  await lab.key("Control+End");
  await lab.page.keyboard.type("-5e7");
  await lab.key("ArrowUp");
  assert.equal(await lab.page.locator(":focus").getAttribute("aria-label"), "v, row 199999");
  assert.ok((await lab.page.locator(".editor input").count()) < 50);
  const r2 = await lab.metric("r2");
  assert.ok(r2 < 0.9);
  await lab.press("Share");
  assert.match(await lab.text('[role="dialog"]'), /Too long for a link/);
  const [file, other] = [await lab.saved(lab.page.getByRole("button", { name: "Save as a scene file" })), await site.open()];
  await other.upload(file);
  await other.page.getByText("Imported data, 200,000 points").waitFor();
  assert.equal(await other.metric("r2"), r2);
  await Promise.all([lab.close(), other.close()]);
});

test("a hostile column name stays text on the page, and figures and the CSV are saved", async () => {
  const lab = await site.open("degree=1&panel=columns");
  await lab.upload(table("<img src=x onerror=alert(1)>,=1+1", ","));
  assert.match(await lab.text(".inspector"), /<img src=x/);
  await lab.press("Export");
  const csv = String(await lab.saved(lab.page.getByRole("button", { name: /as CSV/ }))).split("\r\n");
  assert.match(csv[0], /"'=1\+1"/);
  close(Number(csv[3].split(",")[4]), y[2] - leastSquares(powers(1))(x, y)(x[2]), 1e-12, "a residual");
  await lab.press("Share");
  await lab.press("Save a figure");
  const svg = String(await lab.saved(lab.page.getByRole("button", { name: "SVG" })));
  const parsed = await lab.page.evaluate((svg) => new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("parsererror, img").length, svg);
  assert.deepEqual([parsed, await lab.page.locator("img").count()], [0, 0]);
  assert.equal((await lab.saved(lab.page.getByRole("button", { name: "PNG" }))).readUInt32BE(16), 2560);
  await lab.close();
});

test("a copied equation reproduces the curve for every basis, on years too", async () => {
  const lab = await site.open("", clipboard);
  const [years, values] = [x.map((x) => 2000 + x), y];
  for (const settings of ["degree=2", "degree=5", "degree=9&ridge=0.01", "basis=gauss&count=4", "basis=sigmoid&count=3", "basis=tanh&count=20", "basis=terms&terms=sqrt,inv,sin"]) {
    await lab.visit(`x=${years}&y=${values}&panel=export&${settings}`);
    await lab.press("Copy as text");
    const curve = await lab.page.evaluate(([x, y, settings]) => window.regressionLab.fit(x, y, settings).predict([2004.1])[0], [years, values, settings]);
    close(evaluate(await copied(lab), 2004.1), curve, 1e-5, settings);
  }
  await lab.close();
});
