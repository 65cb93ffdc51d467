"""The JavaScript player, which knows only what pskit-psjson(5) says, against the engine and the simulator."""

import csv
import io
import json
import statistics
import subprocess
import unittest

import motion
from support import CASES, EXAMPLES, SOURCE, SWEEPS, ToolTest


def play(files, times, seeds=range(1, motion.SEEDS + 1)):
    """The figures by file, time and seed."""
    request = json.dumps({"files": files, "times": times, "seeds": list(seeds)})
    run = subprocess.run(["node", SOURCE / "tests/web/figures.js"], input=request, capture_output=True, text=True)
    if run.returncode:
        raise ValueError(run.stderr)
    return json.loads(run.stdout)


def play_ticks(folder, paths):
    """What motion.disagreements takes, from the resolved files of these Glest effects."""
    files = [json.loads((folder / path).with_suffix(".ps.json").read_text()) for path in paths]
    files = [{key: value for key, value in file.items() if key not in ("source", "kind")} for file in files]
    return {(path, tick): runs for path, rows in zip(paths, play(files, [tick / 40 for tick in motion.TICKS]))
            for tick, runs in zip(motion.TICKS, rows)}


class Web(ToolTest):
    def resolve(self, path, *flags):
        return json.loads(self.tool("psconv", path, "--to=psjson", "--resolve", "--no-assets", *flags).out)

    @unittest.skipUnless(SWEEPS, "it is slow, and PSKIT_SWEEPS is not set")
    def test_every_feature_plays_as_in_the_engine(self):
        self.tool("psconv", motion.EFFECTS, "--to=psjson", "--resolve", "--no-assets", "--engine=megaglest", "-oout")
        played = play_ticks(self.folder / "out", list(motion.engine_figures()))
        self.assertEqual(list(motion.disagreements(played)), [])

    def test_smooth_examples_play_as_in_the_simulator(self):
        for name in ("txt/fireflies.txt", "gamecrom/fountain.json", "empeld/fireworks.psys", "psjson/halo.ps.json"):
            tables = [list(csv.DictReader(io.StringIO(
                self.tool("psdump", "--simulate=3.7", f"--seed={seed}", "-fcsv", EXAMPLES / name).out)))
                for seed in range(1, motion.SEEDS + 1)]
            ours, = play([self.resolve(EXAMPLES / name)], [float(row["time"]) for row in tables[0]])
            for rows, runs in list(zip(zip(*tables), ours))[1:]:
                for key, column in zip(runs[0], list(rows[0])[2:]):
                    samples = [float(row[column] or 0) for row in rows], [run[key] for run in runs]
                    theirs, mine = map(statistics.fmean, samples)
                    error = (sum(map(statistics.variance, samples)) / motion.SEEDS) ** 0.5
                    self.assertAlmostEqual(mine, theirs, delta=motion.ERRORS * error + 0.03 * abs(theirs) + 0.01,
                                           msg=f"{name}, {key} at {rows[0]['time']} s")

    def test_a_seed_gives_the_same_run_of_a_stored_file(self):
        stored = json.loads((SOURCE / "tests/cases/psjson-2/campfire.ps.json").read_text())
        [[(first, again, other)]] = play([stored], [1], seeds=(1, 1, 2))
        self.assertGreater(first["alive"], 50)
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_a_projectile_plays_its_splash_once_it_has_flown(self):
        shot, splash = (self.resolve(CASES / f"{name}.xml") for name in ("projectile", "splash"))
        whole = shot | {"children": [{"trigger": "arrival", "overrides": splash}]}
        times = [tick / 40 for tick in range(1, 160)]
        alone, both = ([run["alive"] for run, in rows] for rows in play([shot, whole], times, seeds=[1]))
        self.assertEqual(alone[:10], both[:10])
        self.assertGreater(sum(both), sum(alone))

    def test_a_life_wraps_round_while_it_pulses(self):
        effect = self.resolve(motion.EFFECTS / "unit_plain.xml")
        effect["emission"] |= {"rate": 0, "burst": 1}
        effect["lifespan"] |= {"life_spread": 0, "life_wraps": True}
        effect["coloring"]["fade"] = "pulse"
        [[[run]]] = play([effect], [8], seeds=[1])
        self.assertEqual(run["alive"], 1)

    def test_what_it_cannot_play_is_refused_by_name(self):
        self.write("a.ps.json", json.dumps({"psjson": 3, "spawn": {"shape": "ring"}, "motion": {"max_speed": 2}}))
        self.tool("psconv", "a.ps.json", "--to=json", "--resolve", "-o", "out/")
        with self.assertRaisesRegex(ValueError, "cannot play the shape ring, max_speed\\. "):
            play([json.loads(self.read("out/a.ps.json"))], [1])

    def test_a_file_that_is_not_resolved_is_refused(self):
        with self.assertRaisesRegex(ValueError, "--resolve"):
            play([json.loads((EXAMPLES / "psjson/halo.ps.json").read_text())], [1])
