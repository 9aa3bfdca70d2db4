// Runs the benchmarks that are named on the command line, or all of them.
import { readdir, readFile } from "node:fs/promises";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";
import { dist, launch } from "../browser/harness.js";
import { formulas } from "./formula.js";
import { drags, limits, modelDrags, tabs } from "./frames.js";
import { reading, wide } from "./import.js";
import * as scikitLearn from "./scikit_learn.js";
import { lwr, models, polynomial } from "./solver.js";

async function size() {
  const rows = {};
  for (const name of (await readdir(dist)).filter((name) => !["regression-lab.html", "math"].includes(name))) {
    rows[name] = Math.round(gzipSync(await readFile(`${dist}/${name}`), { level: 9 }).length / 1000);
  }
  const first = Object.entries(rows).filter(([name]) => !name.startsWith("reader-"));
  return ["Gzipped KB (goal for the first screen: 360)", { ...rows, "first screen": first.reduce((total, [, size]) => total + size, 0) }];
}

const benchmarks = { size, polynomial, lwr, models, ...scikitLearn, formulas, drags, modelDrags, tabs, limits, reading, wide };
const site = await launch();
console.log(`Chromium ${site.browser.version()}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks)) {
  const [title, rows] = await benchmarks[name](site);
  console.log(`\n${title}`);
  console.table(rows);
  await Promise.all(site.browser.contexts().map((context) => context.close()));
}
await site.close();
