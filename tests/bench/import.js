// Times the reader beside the peers, in one page, and the page's pauses while a wide table loads.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const brief = (value) => Number(value.toPrecision(3));

export async function reading(site) {
  const { outputFiles } = await build({ entryPoints: [fileURLToPath(new URL("import_peers.js", import.meta.url))], bundle: true, write: false });
  const { page } = await site.open();
  await page.addScriptTag({ content: outputFiles[0].text });
  const rows = {};
  for (const format of ["csv", "xlsx"]) {
    for (const count of [1000, 200_000]) {
      const { ours, ...theirs } = await page.evaluate((job) => window.raceImport(...job), [format, count]);
      for (const [peer, time] of Object.entries(theirs)) {
        rows[`${count} ${format}: ${peer}`] = { "ours, ms": brief(ours), "its ms": brief(time), ratio: brief(time / ours) };
      }
    }
  }
  return ["Three columns, from bytes to arrays of f64 (goal: 2×)", rows];
}

export async function wide(site) {
  const columns = Array.from({ length: 100 }, (_, column) => column);
  const lines = Array.from({ length: 200_000 }, (_, row) => columns.map((column) => Math.floor(5 + 4 * Math.sin(row * (column + 1)))));
  const file = join(await mkdtemp(join(tmpdir(), "bench-")), "wide.csv");
  await writeFile(file, [columns.map((column) => `v${column}`), ...lines].join("\n"));
  const { page } = await site.open();
  const watching = page.evaluate(() => new Promise((resolve) => {
    const start = performance.now();
    let [last, longest, longestOfAll] = [start, 0, 0];
    const tick = () => {
      [longestOfAll, last] = [Math.max(longestOfAll, performance.now() - last), performance.now()];
      if (!document.querySelector('[data-metric="n"][data-value="200000"]')) {
        longest = longestOfAll;
        return setTimeout(tick);
      }
      resolve({ "until loaded, ms": Math.round(last - start), "longest pause before the first fit, ms": Math.round(longest), "with it, ms": Math.round(longestOfAll) });
    };
    tick();
  }));
  await page.setInputFiles('[name="file"]', file);
  const rows = { "200,000 × 100": await watching };
  await rm(dirname(file), { recursive: true });
  return ["Reading and storing a wide table", rows];
}
