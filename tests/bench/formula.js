// Times nonlinear formulas beside ml-levenberg-marquardt.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const brief = (value) => Number(value.toPrecision(3));

export async function formulas(site) {
  const { outputFiles } = await build({ entryPoints: [fileURLToPath(new URL("formula_peers.js", import.meta.url))], bundle: true, write: false });
  const [{ page }, rows] = [await site.open(), {}];
  await page.addScriptTag({ content: outputFiles[0].text });
  for (const formula of await page.evaluate(() => Object.keys(window.curves))) {
    for (const count of [30, 1000, 100_000]) {
      const { mine, unaided, theirs, steps } = await page.evaluate((job) => window.raceFormula(...job), [formula, count]);
      rows[`${formula}, ${count}`] = { "ours, ms": brief(mine), "its ms": brief(theirs), "its steps": steps, ratio: brief(theirs / mine), "ours with no start, ms": brief(unaided) };
    }
  }
  return ["Nonlinear formulas from one start, to six digits, beside ml-levenberg-marquardt (goal: 4×)", rows];
}
