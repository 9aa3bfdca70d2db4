"""Time scikit-learn on one job, which scikit_learn.js gives as JSON on stdin.

A job has a name, data, and the lab's answer. Each of scikit-learn's methods for it is
timed at the loosest tolerance that agrees with that answer. To add a job, write a
function like `lasso` and list it in JOBS.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import sklearn
from numpy.typing import NDArray
from sklearn.linear_model import (
    LinearRegression,
    Ridge,
    lars_path,
    lars_path_gram,
    lasso_path,
)
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import SplineTransformer
from threadpoolctl import threadpool_limits

Array = NDArray[Any]

ACCURACY = 1e-6  # of the answer's largest value
BATCH_SECONDS = 0.04
SLOW_SECONDS = 0.3


@dataclass
class Method:
    """`work` is timed. `answer` puts its result in the form of the lab's."""

    work: Callable[[], Any]
    answer: Callable[[Any], Array] = np.asarray


# Each method by name, in variants from the loosest tolerance to the tightest.
Methods = dict[str, list[Method]]


def lasso(x: Array, y: Array, given: dict[str, Any]) -> Methods:
    """The weights on the powers of u, in a row for each of the given penalties."""
    alphas = np.array(given["lassos"]) / (2 * len(y))

    def centred() -> tuple[Array, Array]:
        u = (2 * x - x.min() - x.max()) / np.ptp(x)
        powers = np.empty((given["degree"], len(u)))
        powers[0] = u
        for j in range(1, len(powers)):
            np.multiply(powers[j - 1], u, out=powers[j])
        powers -= powers.mean(axis=1, keepdims=True)
        return powers.T, y - y.mean()

    def lars() -> Any:
        return lars_path(*centred(), method="lasso", alpha_min=alphas[-1])

    def lars_on_gram() -> Any:
        X, z = centred()
        return lars_path_gram(
            X.T @ z, X.T @ X, n_samples=len(z), method="lasso", alpha_min=alphas[-1]
        )

    def between_corners(path: Any) -> Array:
        corners, _, weights = path
        return np.column_stack([np.interp(-alphas, -corners, row) for row in weights])

    def descent(tol: float) -> Any:
        return lasso_path(*centred(), alphas=alphas, tol=tol, max_iter=10**6)[1].T

    return {
        "lars_path": [Method(lars, between_corners)],
        "lars_path_gram": [Method(lars_on_gram, between_corners)],
        "lasso_path": [Method(partial(descent, 10.0**-k)) for k in range(4, 15)],
    }


def spline(x: Array, y: Array, given: dict[str, Any]) -> Methods:
    """The predictions of a cubic spline with evenly spaced knots."""
    at = np.array(given["at"])[:, None]

    def curve(solver: Callable[[], Any]) -> Any:
        basis = SplineTransformer(
            n_knots=given["count"] + 2, extrapolation="continue", include_bias=False
        )
        fit = solver().fit(basis.fit_transform(x[:, None]), y)
        return fit.predict(basis.transform(at))

    cholesky = partial(Ridge, alpha=0, solver="cholesky")
    return {
        "LinearRegression": [Method(partial(curve, LinearRegression))],
        "Ridge by Cholesky": [Method(partial(curve, cholesky))],
    }


def neighbours(x: Array, y: Array, given: dict[str, Any]) -> Methods:
    """The mean y of the k nearest points."""
    at = np.array(given["at"])[:, None]

    def curve(algorithm: str) -> Any:
        model = KNeighborsRegressor(given["k"], algorithm=algorithm)
        return model.fit(x[:, None], y).predict(at)

    algorithms = ["kd_tree", "ball_tree", "brute"]
    return {name: [Method(partial(curve, name))] for name in algorithms}


JOBS: dict[str, Callable[[Array, Array, dict[str, Any]], Methods]] = {
    "lasso": lasso,
    "spline": spline,
    "neighbours": neighbours,
}


def milliseconds(work: Callable[[], Any]) -> float:
    """The best of three batches, after one to warm up. Slow work runs once."""
    times = []
    for _ in range(4):
        start = time.perf_counter()
        calls = 0
        while time.perf_counter() - start < BATCH_SECONDS:
            work()
            calls += 1
        times.append((time.perf_counter() - start) / calls)
        if times[-1] > SLOW_SECONDS:
            return 1000 * times[-1]
    return 1000 * min(times[1:])


def main() -> None:
    job = json.load(sys.stdin)
    expected = np.array(job["answer"])
    methods = JOBS[job["name"]](np.array(job["x"]), np.array(job["y"]), job["given"])
    results = []
    for name, variants in methods.items():
        for method in variants:
            gap = np.abs(method.answer(method.work()) - expected).max()
            error = float(gap / np.abs(expected).max())
            if error <= ACCURACY:
                ms = milliseconds(method.work)
                results.append({"name": name, "ms": ms, "error": error})
                break
    json.dump({"version": sklearn.__version__, "results": results}, sys.stdout)


if __name__ == "__main__":
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        main()
