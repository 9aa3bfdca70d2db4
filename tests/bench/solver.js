// Times the script interface beside the peers, in one page.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const sizes = [30, 1000, 10_000, 100_000];
export const brief = (value) => Number(value.toPrecision(3));

export async function open(site) {
  const { outputFiles } = await build({ entryPoints: [fileURLToPath(new URL("peers.js", import.meta.url))], bundle: true, write: false });
  const { page } = await site.open();
  await page.addScriptTag({ content: outputFiles[0].text });
  return page;
}

export async function polynomial(site) {
  const [page, rows] = [await open(site), {}];
  for (const spread of ["random", "clustered", "skewed"]) {
    for (const count of sizes) {
      const { mine, theirs } = await page.evaluate(([count, spread]) => {
        const data = window.makeData(count, spread, 200);
        const theirs = Object.entries(window.peers).map(([name, peer]) => [window.time(() => peer(data, 9)), name]);
        return { mine: window.time(() => window.ours(data, "basis=poly&degree=9")), theirs: theirs.sort((a, b) => a[0] - b[0])[0] };
      }, [count, spread]);
      rows[`${count} ${spread}`] = { "ours, ms": brief(mine), "fastest peer": theirs[1], "its ms": brief(theirs[0]), ratio: brief(theirs[0] / mine) };
    }
  }
  return ["Degree 9: fit, R² and a 200-point curve (goal: 4×)", rows];
}

export async function lwr(site) {
  const [page, rows] = [await open(site), {}];
  for (const spread of ["even", "random", "clustered"]) {
    for (const tau of [0.0005, 0.002, 0.03, 0.5]) {
      const row = await page.evaluate(([spread, tau]) => {
        const [data, large] = [10_000, 100_000].map((count) => window.makeData(count, spread, 800));
        const settings = `model=lwr&tau=${tau}`;
        let fitted;
        const direct = window.time(() => ([fitted] = [data.x, data.at].map((at) => window.directLwr(data.x, data.y, tau, at))));
        const mine = window.time(() => window.ours(data, settings));
        // Compared at the points: in a wide gap the direct sum itself underflows.
        const values = window.ours({ ...data, at: data.x }, settings).pop();
        const error = values.reduce((worst, value, i) => Math.max(worst, Math.abs(value - fitted[i]) || 0), 0);
        return {
          "ours, ms": mine,
          "direct, ms": direct,
          ratio: direct / mine,
          "error / y range": error / (Math.max(...data.y) - Math.min(...data.y)),
          "with LOO, df": window.time(() => window.ours(data, settings, "loo_rmse", "df")) / mine,
          "10× points": window.time(() => window.ours(large, settings)) / mine,
        };
      }, [spread, tau]);
      rows[`${spread}, τ ${tau}`] = Object.fromEntries(Object.entries(row).map(([name, value]) => [name, brief(value)]));
    }
  }
  return ["LWR on 10,000 points: R² and an 800-point curve (goal: 100×)", rows];
}

export async function models(site) {
  const [page, rows] = [await open(site), {}];
  const jobs = [["degree=9"], ["degree=30"], ["degree=9&ridge=0.01"], ["degree=9", "loo_rmse"], ["basis=gauss&count=9"], ["basis=sigmoid&count=9"],
    ["basis=tanh&count=9"], ["basis=terms&terms=x,x2,exp,sin"], ["basis=gauss&count=40&ridge=0.01"], ["degree=9&loss=absolute"]];
  for (const job of jobs) {
    const times = await page.evaluate(([sizes, job]) => sizes.map((count) => window.makeData(count, "random", 200)).map((data) => window.time(() => window.ours(data, ...job))), [sizes, job]);
    rows[job.join(" + ")] = Object.fromEntries(sizes.map((count, i) => [count, brief(times[i])]));
  }
  return ["Milliseconds for a fit, R² and a 200-point curve, by number of points", rows];
}
