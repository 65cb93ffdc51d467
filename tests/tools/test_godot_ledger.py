"""A scene cannot be read back, so its ledger is checked from outside: a value that is called kept, and that
changes the effect, changes the scene too. And whatever the values are, the scene is one that Godot takes."""

import csv
import json
import re
import unittest

from support import ToolTest, some_of, tables
from test_godot_fit import emitters_in
from test_godot_flat import GODOT, InGodot
from test_godot_look import grey_png
from test_ledger import BASE, SETTINGS, samples

WAYS = {"smooth": ({}, {}), "flat": ({}, {"source": {"format": "txt"}}), "ticked": ({"tick": 0.025}, {})}
# Flat effects in which the parameters of 2D engines act.
PLANES = [
    {"shape": "ring", "radius": 2, "speed": 2, "gap": 0.3, "wave": 3, "blend": "screen"},
    {"shape": "orbit", "arc": 90, "orbit_radius": 3, "orbit_radius_end": 1, "orbit_speed": 90},
]
# What changes an effect in a way that the simulator's figures do not show.
UNSEEN = (
    "angle angle_spread spin spin_spread angle_curve aspect scale_y scale_y_spread scale_y_rate scale_y_rate_spread "
    "scale_y_curve pivot local texture luminance animation blend primitive team_color daylit "
    "angle_end spin_acceleration ignores_alpha textures"
).split()


class EveryValue(ToolTest):
    def write_cases(self, ways, settings):
        """Returns the parameter of each file, its value, and the number of the file that lacks it."""
        groups, cases = tables()["parameters"], []
        self.texture("in/spark.png")
        self.write("in/other.png", grey_png(200))  # equal images would share one copy
        for more, top in ways:
            for setting in settings:
                plain, base = len(cases), BASE | setting | more
                for name, value in [(None, None)] + [
                    (row["name"], v) for group in groups for row in group["members"] for v in samples(row)
                ]:
                    values = base | {name: value}
                    grouped = {
                        group["name"]: {
                            row["name"]: values[row["name"]] for row in group["members"] if row["name"] in values
                        }
                        for group in groups
                    }
                    self.write(f"in/{len(cases)}.ps.json", json.dumps({"psjson": 3} | top | grouped))
                    cases.append((name, value, plain))
        return cases


class Ledger(EveryValue):
    def figures(self, numbers):
        figures = {}
        run = self.tool("psdump", *(f"in/{number}.ps.json" for number in numbers), "--simulate=3", "-fcsv", status=None)
        for row in csv.reader(run.out.splitlines()[1:]):
            figures.setdefault(row[0], []).extend(float(cell or 0) for cell in row[2:])
        return {number: figures[f"in/{number}.ps.json"] for number in numbers}

    def test_what_is_kept_is_in_the_scene(self):
        self.assert_honest(self.write_cases(WAYS.values(), some_of(SETTINGS.values())))

    def test_what_is_kept_of_a_ring_or_an_orbit_is_in_the_scene(self):
        self.assert_honest(self.write_cases([WAYS["flat"]], some_of(PLANES)))

    def assert_honest(self, cases):
        report = json.loads(
            self.tool("psconv", "in", "--to=godot", "--copy-assets", "-o", "out", "--report=-", status=None).out
        )
        conversions = {conversion["input"]: conversion for conversion in report["conversions"]}
        results, suspects = [], []
        for number, (name, value, plain) in enumerate(cases):
            conversion = conversions[f"in/{number}.ps.json"]
            self.assertEqual(conversion["status"], "converted", (name, value))
            # What is kept with a reason is what the source's engine ignores, so it changes no effect.
            fates = {entry["name"]: "ignored" if entry["fate"] == "kept" and "reason" in entry else entry["fate"]
                     for entry in conversion["ledger"] if entry["fate"] != "assumed"}
            scene = self.read(f"out/{number}.tscn")
            self.assert_in_range(scene, (name, value))
            results.append(
                (re.sub(r'(name|parent)="\w+"', "", scene), {key for key, fate in fates.items() if fate != "kept"})
            )
            if name and fates[name] == "kept" and results[number] == results[plain]:
                suspects.append(number)
        figures = self.figures(sorted({*suspects, *(plain for _, _, plain in cases)}))
        lies = []
        for number in suspects:
            name, value, plain = cases[number]
            is_plain = value is False or value in ("quad", "alpha") or value == 1e-11
            moved = max(abs(a - b) / (1 + abs(b)) for a, b in zip(figures[number], figures[plain]))
            if moved > 0.15 or (name in UNSEEN and not is_plain):
                lies.append((name, value, plain))
        self.assertEqual(lies, [])
        self.assertGreater(len(suspects), 100)

    def assert_in_range(self, scene, case):
        self.assertNotRegex(scene, r"\b(nan|inf)\b", case)
        for emitter in emitters_in(scene.replace("CPUParticles2D", "CPUParticles3D")):
            self.assertTrue(1 <= emitter["amount"] <= 100000 and emitter["lifetime"] > 0, case)
            for name in ("explosiveness", "randomness", "lifetime_randomness"):
                self.assertTrue(0 <= emitter.get(name, 0) <= 1, case)
            for name in emitter:
                if name.endswith("_min"):
                    self.assertLessEqual(emitter[name], emitter[name[:-3] + "max"], case)


@unittest.skipUnless(GODOT, "$GODOT names no program")
class Loaded(EveryValue, InGodot):
    def test_every_scene_plays_without_a_word(self):
        cases = self.write_cases(WAYS.values(), [SETTINGS["fading"]])
        self.assertEqual(len(self.play(runs=1, times=[0.1])), len(cases))


class Fades(ToolTest):
    def test_only_a_fade_that_is_there_is_called_fitted(self):
        def fates(size_end):
            self.write("a.ps.json", json.dumps({
                "psjson": 2, "emission": {"rate": 40, "tick": 0.025}, "lifespan": {"life": 1, "life_falloff": 0.5},
                "spawn": {"shape": "column", "radius": 0.5}, "sizing": {"size": 1, "size_end": size_end},
                "coloring": {"color": [1, 0, 0, 1], "color_end": [1, 0, 0, 1], "fade": "full-life"}}))
            run = self.tool("psconv", "a.ps.json", "-o", f"{size_end}.tscn", "--report=-")
            report, = json.loads(run.out)["conversions"]
            return [entry["fate"] for entry in report["ledger"] if entry["name"] in ("size_end", "color_end", "fade")]

        self.assertEqual(fates(1), ["kept", "kept", "kept"])
        self.assertEqual(fates(0)[1:], ["kept", "approximated"])
