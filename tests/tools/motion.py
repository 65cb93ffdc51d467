"""Sets a player's figures beside those of MegaGlest 3.13, in tests/cases/motion.tsv.

The table has the mean of 64 runs of the engine's own particle code, and its standard error, at a few ticks of each
effect in tests/cases/motion/. A projectile flies from the origin to (0, 0, 10).
"""

import csv
import math
import statistics

from support import SOURCE

EFFECTS = SOURCE / "tests/cases/motion"
TICKS = (2, 5, 10, 20, 40, 80, 160, 320)
SEEDS = 16
# Five standard errors, and a hundredth of the effect's own scale for rounding.
ERRORS, SLACK = 5, 0.01
FEWEST_SEEN = 16


def engine_figures():
    """The rows by path and tick. The sum over an effect's emitters comes after its top one, and replaces it."""
    effects = {}
    with open(SOURCE / "tests/cases/motion.tsv", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            if row["emitter"] in ("top", "all"):
                numbers = {key: float(text or 0) for key, text in row.items() if key not in ("path", "kind", "emitter")}
                numbers["spread"] = math.hypot(numbers["sd_x"], numbers["sd_y"], numbers["sd_z"])
                effects.setdefault(row["path"], {})[int(row["tick"])] = numbers
    return effects


def mean_and_error(runs, value):
    """Of all the runs' particles together."""
    alive = statistics.fmean(run["alive"] for run in runs)
    mean = statistics.fmean(run["alive"] * value(run) for run in runs) / alive
    scatter = statistics.stdev(run["alive"] * (value(run) - mean) / alive for run in runs)
    return mean, scatter / math.sqrt(len(runs))


def our_figures(runs):
    counts = [run["alive"] for run in runs]
    ours = {"alive": (statistics.fmean(counts), statistics.stdev(counts) / math.sqrt(len(runs)))}
    if sum(counts) >= FEWEST_SEEN:
        ours |= {key: mean_and_error(runs, lambda run, key=key: run[key]) for key in (*"xyzrgba", "size")}
        square, error = mean_and_error(
            runs, lambda run: run["spread"] ** 2 + sum((run[key] - ours[key][0]) ** 2 for key in "xyz"))
        ours["spread"] = (math.sqrt(square), error / (2 * math.sqrt(square)) if square > 1e-8 else 0)
    return ours


def disagreements(played):
    """played[path, tick] is a list of runs, each a dict of alive, x, y, z, spread, size, r, g, b and a."""
    errors = dict.fromkeys("xyz", "se_centre") | dict.fromkeys("rgba", "se_colour")
    for path, rows in engine_figures().items():
        size = max(row["size"] for row in rows.values())
        extent = max(size, *(math.hypot(row["x"], row["y"], row["z"]) + row["spread"] for row in rows.values()))
        scales = dict.fromkeys((*"xyz", "spread"), extent) | dict.fromkeys("rgba", 1) | {"size": size}
        for tick, row in rows.items():
            for key, (mean, error) in our_figures(played[path, tick]).items():
                if key != "alive" and row["alive"] * row["seeds"] < FEWEST_SEEN:
                    continue
                allowed = ERRORS * math.hypot(error, row[errors.get(key, f"se_{key}")])
                allowed += SLACK * row["alive"] + 3 / SEEDS if key == "alive" else SLACK * scales[key] + 1e-4
                if not abs(mean - row[key]) <= allowed:
                    yield f"{path}, tick {tick}: {key} is {mean:.4g}, and {row[key]:.4g} in the engine"
