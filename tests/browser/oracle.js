// Textbook formulas, written apart from the app, for small and well-conditioned problems.
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** Solves the weighted normal equations by Gauss–Jordan elimination. */
function solve(rows, y, weights = y.map(() => 1)) {
  const system = rows[0].map((_, a) => [...rows[0].keys(), -1].map((b) => sum(rows.map((row, i) => weights[i] * row[a] * (row[b] ?? y[i])))));
  for (const [k, pivot] of system.entries()) {
    for (const row of system.filter((row) => row !== pivot)) {
      const factor = row[k] / pivot[k];
      pivot.forEach((value, j) => (row[j] -= factor * value));
    }
  }
  return system.map((row, k) => row.at(-1) / row[k]);
}

export const powers = (degree) => (x) => Array.from({ length: degree + 1 }, (_, k) => x ** k);

export const gaussians = (count, [low, high]) => (x) => {
  const spacing = (high - low) / (count - 1);
  return [1, ...Array.from({ length: count }, (_, j) => Math.exp(-(((x - low) / spacing - j) ** 2) / 2))];
};

/** A model takes points, and gives a curve. */
export const leastSquares = (features) => (x, y) => {
  const weights = solve(x.map(features), y);
  return (at) => sum(features(at).map((value, j) => value * weights[j]));
};

export const localLine = (tau) => (x, y) => (at) => solve(x.map((x) => [1, x - at]), y, x.map((x) => Math.exp(-((x - at) ** 2) / (2 * tau * tau))))[0];

export function scores(model, x, y) {
  const meanSquare = (miss) => sum(y.map((value, i) => (value - miss(i)) ** 2)) / y.length;
  const mse = meanSquare((i) => model(x, y)(x[i]));
  const leftOut = meanSquare((i) => model(x.toSpliced(i, 1), y.toSpliced(i, 1))(x[i]));
  return { r2: 1 - mse / meanSquare(() => sum(y) / y.length), rmse: Math.sqrt(mse), loo_rmse: Math.sqrt(leftOut) };
}

/** The value at x of an equation, as the page shows a parabola or as it copies any fit. */
export function evaluate(equation, x) {
  const [main, u = "0"] = equation.replace(/^. = /, "").replaceAll("−", "-").replace(/(\d)x/g, "$1*x").replace("²", "^2").replaceAll("^", "**").split(", where u = ");
  return new Function("x", `const { exp, tanh, log, sqrt, sin, cos } = Math, u = ${u}; return ${main}`)(x);
}
