"""Godot scenes from the sources that are not Glest. With $GODOT, they are also played in the real engine."""

import csv
import json
import math
import os
import shutil
import subprocess
import unittest

from support import EXAMPLES, SOURCE, ToolTest
from test_godot_fit import curve_at, emitters_in

GODOT = shutil.which(os.environ.get("GODOT", "godot"))
RECTANGLE, DIRECTED_POINTS = 3, 5
PLAIN = {"emission": {"rate": 50}, "lifespan": {"life": 1}, "motion": {"velocity": [1, 2, 0]}, "sizing": {"size": 0.5}}
SPARKS = {"emission": {"burst": 30, "rate": 0}, "lifespan": {"life": 0.8}, "motion": {"velocity_spread": [1, 1, 0]}}
GRAPH = {"start": 1, "steps": [[3, 0.2], [0.5, 0.2]]}
# Each is played as a flat effect and as one in 3D.
FEATURES = {
    "plain": {},
    "box": {
        "spawn": {"offset": [2, -1, 0], "offset_spread": [1, 0.5, 0]},
        "motion": {"gravity": 3, "acceleration": [1, 0, 0]},
    },
    "local": {"spawn": {"offset": [2, -1, 0]}, "motion": {"local": True, "velocity": [1, 0, 0]}},
    "narrow": {"motion": {"velocity": [0, 4, 0], "velocity_spread": [1, 1, 0]}},
    "all-ways": {"motion": {"velocity_spread": [3, 3, 0]}},
    "sideways": {"motion": {"velocity": [0, 0.5, 0], "velocity_spread": [4, 0.1, 0]}},
    "fan": {"spawn": {"shape": "fan", "arc": 70, "heading": 40}, "motion": {"speed": 4}},
    "ring": {"spawn": {"shape": "fan", "arc": 360, "radius": 2, "min_radius": 2}, "motion": {"speed": -1}},
    "drag": {"motion": {"velocity": [6, 0, 0], "speed_growth": -3}},
    "boost": {"motion": {"velocity": [2, 0, 0], "boost": 2}},
    "stray": {"motion": {"acceleration_spread": [4, 4, 0]}},
    "slow": {"emission": {"rate": 1.3}, "lifespan": {"life": 1.15}},
    "delay": {"emission": {"rate": 50, "delay": 0.8}},
    "short": {"emission": {"rate": 50, "duration": 0.7}},
    "long": {"emission": {"rate": 50, "duration": 2.4}},
    "cut": {"emission": {"rate": 50, "duration": 1.7, "cut_off": True}},
    "prerun": {"emission": {"rate": 50, "prerun": 30}},
    "burst": {"emission": {"rate": 20, "burst": 60}, "lifespan": {"life": 1.3}},
    "pause": {"emission": {"rate": 100, "pool": 30, "when_full": "pause"}, "lifespan": {"life": 1.2}},
    "recycle": {"emission": {"rate": 100, "pool": 50}, "sizing": {"size": 1, "size_end": 0}},
    "lives": {
        "emission": {"rate": 100},
        "lifespan": {"life": 1, "life_spread": 0.5},
        "coloring": {"color_end": [0, 0, 0, 0]},
    },
    "wild-lives": {"emission": {"rate": 100}, "lifespan": {"life": 0.5, "life_spread": 1}},
    "graphs": {
        "sizing": {"size": 0.5, "scale_curve": GRAPH, "scale_rate": 1},
        "coloring": {"color_curve": {"start": [1, 0, 0, 1], "steps": [[[0, 1, 1, 0.2], 0.7]]}},
    },
    "colors": {
        "coloring": {
            "color": [0.6, 0.4, 0.5, 1],
            "color_spread": [0.3, 0.3, 0, 0],
            "opacity": 0.6,
            "opacity_spread": 0.3,
        }
    },
    "pulse": {
        "emission": {"burst": 5, "rate": 0},
        "motion": {},
        "sizing": {"size": 1, "size_end": 2},
        "coloring": {"fade": "pulse"},
    },
    "ground": {
        "emission": {"rate": 50},
        "lifespan": {"life": 3},
        "motion": {"velocity": [1, 4, 0], "gravity": 8, "collides": True},
    },
    "beside": {
        "emission": {"rate": 50, "duration": 1.5},
        "children": [{"overrides": PLAIN | {"motion": {"velocity": [-2, 0, 0]}}}],
    },
    "fireworks": {"emission": {"rate": 1.7}, "children": [{"trigger": "death", "overrides": SPARKS}]},
    "trails": {
        "emission": {"rate": 2.1, "duration": 1.3},
        "lifespan": {"life": 1.5},
        "motion": {"velocity": [3, 4, 0], "gravity": 5},
        "children": [{"trigger": "particle", "overrides": {"emission": {"rate": 40}, "lifespan": {"life": 0.5}}}],
    },
    "crackle": {"emission": {"rate": 30}, "children": [{"trigger": "death", "overrides": SPARKS}]},
}


class Scenes(ToolTest):
    def scene(self, name, text, *flags):
        """The emitters, and the fate of each value."""
        self.write(name, text)
        self.tool("psconv", name, "--to=godot", "-o", "out/effect.tscn", "--report=report.json", "--force", *flags)
        ledger = json.loads(self.read("report.json"))["conversions"][0]["ledger"]
        scene = self.read("out/effect.tscn")
        self.is_flat = "CPUParticles2D" in scene
        return emitters_in(scene.replace("CPUParticles2D", "CPUParticles3D")), {
            entry["name"]: entry["fate"] for entry in ledger
        }

    def neutral(self, **groups):
        return self.scene("a.ps.json", json.dumps({"psjson": 2} | PLAIN | groups))


class Flat(Scenes):
    def test_txt_keeps_its_pixels_with_y_down(self):
        self.texture("spark.png")
        text = (
            "imageFileName = spark.png; alphaMode = add; emitSpeed = 20; particleLifeMs = 1500;"
            "scale = 2 rndRange = 0.5;"
            "emitPosXY = 10, 20 rndRangeXY = 3, 4; velocityXY = 0, 1; velocityDeltaXY = 0.01, 0;"
            "angle = 30; angleDelta = 1;"
        )
        for pixels in (32, 100):
            (emitter,), fates = self.scene("a.txt", text, "--copy-assets", f"--pixels-per-unit={pixels}")
            wanted = {
                "amount": 30,
                "lifetime": 1.5,
                "position": [10, 20],
                "emission_shape": RECTANGLE,
                "emission_rect_extents": [3, 4],
                "direction": [0, 1],
                "spread": 0,
                "initial_velocity_min": 60,
                "initial_velocity_max": 60,
                "gravity": [36, 0],
                "scale_amount_min": 1.5,
                "scale_amount_max": 2.5,
                "angle_min": -30,
                "angular_velocity_max": -60,
                "material": {"blend_mode": 1},
            }
            self.assertTrue(self.is_flat)
            self.assertEqual({key: emitter.get(key) for key in wanted}, wanted)
            self.assertEqual(set(fates.values()), {"kept", "assumed"})
            self.assertIn('path="spark.png"', self.read("out/effect.tscn"))

    def test_gamecrom_is_a_fan(self):
        data = {
            "rate": 10,
            "life": 2,
            "speed": 80,
            "spread": math.pi / 2,
            "sizeMin": 16,
            "sizeMax": 32,
            "opacityMin": 0.4,
            "opacityMax": 0.8,
        }
        (emitter,), fates = self.scene(
            "a.json", json.dumps({"type": "ParticleSystem", "rotation": 90, "particleData": data})
        )
        self.assertEqual((emitter["direction"], emitter["spread"], emitter["initial_velocity_max"]), ([1, 0], 45, 80))
        self.assertEqual(
            [emitter[f"scale_amount_{end}"] * emitter["texture"]["width"] for end in ("min", "max")], [16, 32]
        )
        self.assertEqual(
            [share * emitter["color"][3] for share in emitter["color_initial_ramp"]["colors"][3::4]], [0.4, 0.8]
        )
        self.assertEqual(
            {fates[name] for name in ("rate", "speed", "spread", "rotation", "sizeMin, sizeMax")}, {"kept"}
        )

    def test_what_godot_cannot_do_is_said(self):
        (emitter,), fates = self.scene("a.txt", "oscillationX = 0, 5, 100; pivot = 3, 3; angle = 5; scaleX = -1;")
        self.assertEqual(
            [fates[name] for name in ("oscillationX", "pivot", "scaleX")], ["dropped", "dropped", "approximated"]
        )
        self.assertGreater(emitter["scale_amount_min"], 0)


class Smooth(Scenes):
    def test_a_slow_rate_is_exact_and_the_rest_of_a_turn_is_hidden(self):
        (emitter,), fates = self.neutral(emission={"rate": 0.5})
        self.assertFalse(self.is_flat)
        self.assertEqual((emitter["amount"], emitter["lifetime"], fates["rate"]), (1, 2, "kept"))
        self.assertEqual([curve_at(emitter["scale_amount_curve"], share) for share in (0.49, 0.51)], [1, 0])

    def test_a_graph_repeats(self):
        (emitter,), _ = self.neutral(sizing={"size": 1, "scale_curve": GRAPH})
        for age, size in ((0.1, 2), (0.2, 3), (0.39, 0.625), (0.41, 1.1), (0.6, 3)):
            self.assertAlmostEqual(
                curve_at(emitter["scale_amount_curve"], age) * emitter["scale_amount_max"], size, delta=0.01
            )

    def test_points_are_baked_only_where_no_shape_is_close(self):
        for name, is_baked in (
            ("narrow", False),
            ("all-ways", False),
            ("fan", False),
            ("sideways", True),
            ("ring", True),
        ):
            (emitter,), _ = self.neutral(source={"format": "txt"}, **FEATURES[name])
            self.assertEqual(emitter.get("emission_shape") == DIRECTED_POINTS, is_baked, name)

    def test_fireworks_burst_where_their_rockets_die(self):
        emitters, _ = self.neutral(
            **FEATURES["fireworks"] | {"motion": {"velocity": [0, 5, 0], "velocity_spread": [2, 1, 2]}}
        )
        self.assertEqual([emitter["amount"] for emitter in emitters], [1] * 8 + [30] * 8)
        for rocket, burst in zip(emitters, emitters[8:]):
            self.assertAlmostEqual(burst["metadata/starts_at"], rocket.get("metadata/starts_at", 0) + 1, places=4)
            for way, place in zip(rocket["direction"], burst["position"]):
                self.assertAlmostEqual(way * rocket["initial_velocity_max"], place, places=4)

    def test_an_effect_with_a_tick_can_spin(self):
        emitters, fates = self.neutral(
            emission={"rate": 40, "tick": 0.025}, rotation={"spin": 90}, coloring={"opacity": 0.5}
        )
        self.assertEqual({(emitter["angular_velocity_min"], emitter["color"][3]) for emitter in emitters}, {(90, 0.5)})
        self.assertEqual((fates["spin"], fates["opacity"]), ("kept", "kept"))


class InGodot(ToolTest):
    def godot(self, *arguments):
        run = subprocess.run(
            [GODOT, "--path", self.folder / "out", "--headless", *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=600,
            check=True,
        )
        return [line for line in (run.stdout + run.stderr).splitlines() if "ERROR" in line or "WARNING" in line]

    def play(self, runs, times):
        self.tool("psconv", "in", "--to=godot", "--copy-assets", "-o", "out", status=None)
        self.write("out/project.godot", "config_version=5\n")
        shutil.copy(SOURCE / "tests/godot/census.gd", self.folder / "out")
        faults = self.godot("--import") + self.godot(
            "--fixed-fps", 60, "--script", "census.gd", "--", self.folder / "census.json", runs, *times
        )
        self.assertEqual([line for line in faults if "leaked" not in line], [])
        return json.loads(self.read("census.json"))


@unittest.skipUnless(GODOT, "$GODOT names no program")
class Played(InGodot):
    TIMES = (0.6, 1.4, 2.2, 3.0)
    # The ledger calls life_spread and acceleration_spread approximated, and these may be three times as far off.
    ROUGH = ("lives", "stray")

    def simulate(self, seeds):
        """For each effect and time, the figures of all the seeds' particles together."""
        rows = {}
        for seed in range(1, seeds + 1):
            for row in csv.DictReader(
                self.tool("psdump", "in", "--simulate=3", "-fcsv", f"--seed={seed}").out.splitlines()
            ):
                key = (os.path.basename(row.pop("path")).split(".")[0], round(float(row["time"]), 3))
                rows.setdefault(key, []).append({name: float(cell or 0) for name, cell in row.items()})
        figures = {}
        for key, runs in rows.items():
            alive = sum(run["alive"] for run in runs)
            mean = {name: sum(run[name] * run["alive"] for run in runs) / max(alive, 1) for name in runs[0]}
            square = sum(
                run["alive"]
                * (run["spread"] ** 2 + sum((run[f"centre_{a}"] - mean[f"centre_{a}"]) ** 2 for a in "xyz"))
                for run in runs
            )
            figures[key] = mean | {"alive": alive / seeds, "spread": math.sqrt(square / max(alive, 1))}
        return figures

    def differences(self, ours, theirs, pixels, leeway):
        reach = ours["spread"] + math.hypot(*(ours[f"centre_{axis}"] for axis in "xyz"))
        pairs = [("alive", theirs["alive"], 0.08 * ours["alive"] + 1)]
        if ours["alive"] > 0 and theirs["alive"] > 0:
            pairs += [(f"centre_{axis}", theirs[axis] / pixels, 0.1 * reach + 0.05) for axis in "xyz"]
            pairs += [
                (
                    "spread",
                    math.hypot(*(theirs[f"sd_{axis}"] for axis in "xyz")) / pixels,
                    0.15 * ours["spread"] + 0.05,
                ),
                ("size", theirs["width"] / pixels, 0.08 * ours["size"]),
            ]
            pairs += [(name, theirs[name], 0.06) for name in ("red", "green", "blue", "alpha")]
        return [
            f"{name} {value:.3g}, not {ours[name]:.3g}"
            for name, value, slack in pairs
            if abs(value - ours[name]) > slack * leeway
        ]

    def test_it_agrees_with_the_simulator(self):
        flat = {"fountain", "firefly_trail"} | {f"flat-{name}" for name in FEATURES}
        for name, groups in FEATURES.items():
            self.write(f"in/{name}.ps.json", json.dumps({"psjson": 2} | PLAIN | groups))
            self.write(
                f"in/flat-{name}.ps.json", json.dumps({"psjson": 2, "source": {"format": "txt"}} | PLAIN | groups)
            )
        for example in (
            "gamecrom/fountain.json",
            "gamecrom/drop.png",
            "txt/firefly_trail.txt",
            "txt/glow.png",
            "psjson/halo.ps.json",
            "psjson/star.png",
        ):
            shutil.copy(EXAMPLES / example, self.folder / "in")
        played, simulated = self.play(8, self.TIMES), self.simulate(seeds=24)
        self.assertEqual(len(played), 2 * len(FEATURES) + 3)
        self.assertEqual(
            [
                f"{name} at {time}: {difference}"
                for name, moments in played.items()
                for time, theirs in zip(self.TIMES, moments)
                for difference in self.differences(
                    simulated[name, time], theirs, 32 if name in flat else 1, 3 if name.endswith(self.ROUGH) else 1
                )
            ],
            [],
        )

    def test_sprites_turn_clockwise_and_keep_their_proportions(self):
        cases = {
            "spin": ({"angle": 10, "spin": 50}, 40),
            "graph": ({"angle": 10, "angle_curve": {"start": 0, "steps": [[100, 1]]}}, 70),
            "both": (
                {
                    "angle": 10,
                    "angle_spread": 1,
                    "spin": 10,
                    "angle_curve": {"start": 0, "steps": [[60, 0.3], [60, 1]]},
                },
                76,
            ),
        }
        for name, (rotation, _) in cases.items():
            effect = {
                "psjson": 2,
                "emission": {"burst": 4, "rate": 0},
                "sizing": {"size": 1, "aspect": 2, "scale_y": 1.5},
                "rotation": rotation,
            }
            self.write(f"in/{name}.ps.json", json.dumps(effect))
            self.write(f"in/flat-{name}.ps.json", json.dumps(effect | {"source": {"format": "txt"}}))
        for name, moments in self.play(1, [0.6]).items():
            self.assertAlmostEqual(moments[0]["angle"], cases[name.removeprefix("flat-")][1], delta=4, msg=name)
            self.assertAlmostEqual(moments[0]["height"] / moments[0]["width"], 3, places=3, msg=name)
