"""The simulator against the real engine, and the figures that come from it."""

import collections
import csv
import io
import json

import motion
from support import SPLASH, UNIT, ToolTest, changed, with_children

COLUMNS = ("alive", "x", "y", "z", "spread", "size", "r", "g", "b", "a")
# psdump chooses its own rows. These spans give all the ticks of the table.
SPANS = {0.125: (2, 5), 0.5: (10, 20), 2: (40, 80), 8: (160, 320)}


class Motion(ToolTest):
    def play(self, folder, suffix, *flags):
        played = collections.defaultdict(list)
        paths = {path.removesuffix(".xml") + suffix: path for path in motion.engine_figures()}
        for seed in range(1, motion.SEEDS + 1):
            for seconds, ticks in SPANS.items():
                run = self.tool("psdump", f"--simulate={seconds}", f"--seed={seed}", "-fcsv", "--no-assets", *flags,
                                *paths, cwd=folder)
                for path, time, *numbers in list(csv.reader(io.StringIO(run.out)))[1:]:
                    tick = round(float(time) * 40, 3)
                    if tick in ticks and path in paths:
                        played[paths[path], tick].append(dict(zip(COLUMNS, (float(text or 0) for text in numbers))))
        return played

    def test_every_feature_plays_as_in_the_engine(self):
        played = self.play(motion.EFFECTS, ".xml", "--engine=megaglest")
        self.assertEqual(list(motion.disagreements(played)), [])
        played["unit_plain.xml", 320] = played["unit_gravity.xml", 320]
        self.assertTrue(list(motion.disagreements(played)))

    def test_a_resolved_file_is_enough_to_play_as_in_the_engine(self):
        self.tool("psconv", motion.EFFECTS, "--to=psjson", "--resolve", "--no-assets", "--engine=megaglest", "-oout")
        self.assertFalse([path for path in self.folder.glob("out/*.ps.json") if '"source"' in path.read_text()])
        self.assertEqual(list(motion.disagreements(self.play(self.folder / "out", ".ps.json"))), [])

    def derived_and_rows(self, path, seconds):
        info = json.loads(self.tool("psdump", "-fjson", f"--simulate={seconds}", "--no-assets", path).out)["info"]
        return info["derived"], info["simulation"]

    def test_the_summary_counts_children(self):
        self.write("child.xml", UNIT)
        self.write("alone.xml", SPLASH)
        self.write("parent.xml", with_children(SPLASH, '<particle-file path="child.xml"><lifetime value="3"/>'
                                                       '<offset x="20" y="0" z="0"/></particle-file>'))
        alone, _ = self.derived_and_rows("alone.xml", 1)
        whole, rows = self.derived_and_rows("parent.xml", 2.5)
        self.assertGreater(whole["alive"], alone["alive"] + 30)
        self.assertAlmostEqual(whole["alive"] / max(row["alive"] for row in rows), 1, delta=0.2)
        self.assertGreater(whole["reach"], 20)
        self.assertGreater(whole["duration"], alone["duration"])
        self.assertEqual(self.derived_and_rows("parent.xml", whole["duration"])[1][-1]["alive"], 0)

    def test_a_splash_reaches_as_far_as_its_speed_takes_it(self):
        text = (motion.EFFECTS / "splash_energy_var.xml").read_text()
        values = self.dump(text, "--no-assets")
        self.assertAlmostEqual(values["info"]["derived"]["reach"], values["speed"] * values["life"], delta=0.001)

    def test_a_particle_with_no_energy_is_drawn(self):
        text = changed(changed(UNIT, 'max value="40"', 'max value="0"'), 'var value="5"', 'var value="0"')
        self.assertGreaterEqual(self.dump(text, "--no-assets")["info"]["derived"]["alive"], 3)
