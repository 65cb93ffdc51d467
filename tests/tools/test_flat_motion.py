"""The simulator against Cocos, Starling and PixiJS, on effects of one feature each."""

import collections
import csv
import io
import math

from support import SOURCE, ToolTest

CASES = SOURCE / "tests/cases/2d"
PIXELS = 32
SEEDS = 4
SLACK = 0.05
# psdump chooses its own rows. These spans give all the times of the tables.
SPANS = {0.5: (0.05, 0.1, 0.25, 0.5), 8: (1, 2, 4, 8)}
NOT_PLAYED = {
    "path.json": "pskit never runs an expression",
    "speed_negative.json": "it holds still a particle that the engine shakes on the spot",
    "old_burst.json": "it plays an older file as version 4 does",
}


def engine_rows(table):
    with open(CASES / "tables" / table, newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", restval="", quoting=csv.QUOTE_NONE)
        return [row for row in rows if row["alive"][:1].isdigit() and row["path"] not in NOT_PLAYED]


def figures_of(row):
    """{name: (value, standard error of one run)}, in world units with Y up."""
    def figure(value, error, unit=1):
        return value / unit, number(error) * math.sqrt(number("seeds")) / unit

    def number(key):
        return float(row[key] or 0)

    up = 1 if row["engine"] == "cocos" else -1
    return {"alive": figure(number("alive"), "se_alive"),
            "centre_x": figure(number("x"), "se_centre", PIXELS),
            "centre_y": figure(up * number("y"), "se_centre", PIXELS),
            "spread": figure(math.hypot(number("sd_x"), number("sd_y")), "se_spread", PIXELS),
            "size": figure(number("size"), "se_size", 1 if row["engine"] == "pixi" else PIXELS),
            **{name: figure(number(name[0]), "se_colour") for name in ("red", "green", "blue", "alpha")}}


class FlatMotion(ToolTest):
    def play(self, folder, paths, options):
        runs = collections.defaultdict(list)
        for seed in range(1, SEEDS + 1):
            for seconds, times in SPANS.items():
                run = self.tool("psdump", f"--simulate={seconds}", f"--seed={seed}", "-fcsv", "--no-assets", *options,
                                *paths, cwd=CASES / "features" / folder, status=None)
                for row in csv.DictReader(io.StringIO(run.out)):
                    if float(row["time"]) in times:
                        runs[row["path"], float(row["time"])].append(row)
        return runs

    def check(self, folder, table, *options):
        rows = engine_rows(table)
        runs = self.play(folder, sorted({row["path"] for row in rows}), options)
        faults = []
        for row in rows:
            ours, theirs = runs[row["path"], float(row["time"])], figures_of(row)
            if len(ours) < SEEDS:
                faults.append(f"{row['path']} is not played")
                continue
            for name in theirs if theirs["alive"][0] >= 5 else ["alive"]:
                value, error = theirs[name]
                mean = sum(float(run[name] or 0) for run in ours) / SEEDS
                room = 5 * error / math.sqrt(SEEDS) + SLACK * abs(value) + (1 if name == "alive" else 0.02)
                if abs(mean - value) > room:
                    faults.append(f"{row['path']} at {row['time']} s: {name} is {mean:.4g}, not {value:.4g}")
        self.assertEqual(faults, [])

    def test_plists_play_as_in_cocos(self):
        self.check("plist", "features-plist-cocos.tsv", "--engine=cocos2d-js")

    def test_pex_files_play_as_in_starling(self):
        self.check("pex", "features-pex-starling.tsv")

    def test_emitters_play_as_in_pixi(self):
        self.check("pixi", "features-pixi.tsv")
