"""Run the scripts 0.py, 1.py, ... of a folder, and predict at 0.txt, 1.txt, ..."""

import runpy
import sys
import warnings
from pathlib import Path

import numpy as np

warnings.simplefilter("error", RuntimeWarning)
folder = Path(sys.argv[1])
for number in range(int(sys.argv[2])):
    print("===")
    try:
        script = runpy.run_path(str(folder / f"{number}.py"))
        at = np.loadtxt(folder / f"{number}.txt").reshape(script["X"].shape[1], -1).T
        for value in script["predict"](at):
            print(f"prediction: {value:.17g}")
    except (ArithmeticError, ValueError, RuntimeWarning) as error:
        print(f"failed: {error}")
