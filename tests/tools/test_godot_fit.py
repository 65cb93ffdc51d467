"""The emitters that are fitted to a 3D effect with a tick. scripts/measure-godot plays them in real Godot."""

import json
import math
import re
import statistics

import motion
from support import ToolTest

POINT, SPHERE, SPHERE_SURFACE, BOX, DIRECTED_POINTS, RING = 0, 1, 2, 3, 5, 6
PLAIN = {"emission": {"rate": 50}, "lifespan": {"life": 2}, "motion": {"velocity": [0, 3, 4], "gravity": 1.5},
         "sizing": {"size": 0.5, "size_end": 2}, "coloring": {"color": [1, 0.5, 0, 1], "color_end": [1, 0, 0, 0]}}


def value_of(text):
    if text in ("true", "false"):
        return text == "true"
    numbers = [float(number) for number in re.findall(r"(?<![\w.])-?\d[\d.]*(?:e[-+]?\d+)?", text)]
    return numbers if "(" in text else numbers[0] if numbers else text


def emitters_in(scene):
    """Each is a dict of properties, with another in place of a resource."""
    resources, emitters = {}, []
    for head, body in re.findall(r"(?ms)^\[(\w+ .*?)\]$(.*?)(?=^\[|\Z)", scene):
        properties = {}
        for name, text in re.findall(r"(?m)^([\w/]+) = (.*)", body):
            inner = re.fullmatch(r'SubResource\("(.*)"\)', text)
            properties[name] = resources[inner[1]] if inner else value_of(text)
        if head.startswith("sub_resource"):
            resources[re.search(r' id="(.*?)"', head)[1]] = properties
        elif 'type="CPUParticles3D"' in head:
            emitters.append(properties)
    return emitters


def curve_at(curve, share):
    points = list(zip(curve["_data"][::6], curve["_data"][1::6]))
    (x0, y0), (x1, y1) = next(pair for pair in zip(points, points[1:]) if pair[1][0] >= share)
    return y0 + (y1 - y0) * (share - x0) / (x1 - x0)


def ages_at(emitter, time):
    """Godot's particles take turns: each is born again every lifetime, until births stop."""
    life, amount = emitter["lifetime"], int(emitter["amount"])
    start = emitter.get("metadata/starts_at", 0)
    stop = min(emitter.get("metadata/stops_at", math.inf), start + life if emitter.get("one_shot") else math.inf)
    for index in range(amount):
        first = start + life * (1 - emitter.get("explosiveness", 0)) * index / amount
        age = (time - 1e-5 - first) % life
        if first < time - 1e-5 and time - age < stop:
            yield age


class Fit(ToolTest):
    def fitted(self, source, *flags):
        """The emitters, and the reason for each value that is not kept."""
        self.tool("psconv", source, "--to=godot", "-o", "out/effect.tscn", "--report=report.json", "--force", *flags)
        entries = json.loads(self.read("report.json"))["conversions"][0]["ledger"]
        lost = {entry["name"]: entry["reason"] for entry in entries if entry["fate"] in ("approximated", "dropped")}
        return emitters_in(self.read("out/effect.tscn")), lost

    def neutral(self, **groups):
        effect = {"psjson": 2} | PLAIN | groups
        self.write("effect.ps.json", json.dumps(effect | {"emission": effect["emission"] | {"tick": 0.025}}))
        emitters, lost = self.fitted("effect.ps.json")
        return emitters, {name.rpartition(".")[2]: reason for name, reason in lost.items()}

    def feature(self, name):
        return self.fitted(motion.EFFECTS / f"{name}.xml", "--engine=megaglest")

    def test_what_godot_has_is_written_as_it_is(self):
        (emitter,), lost = self.neutral(spawn={"offset": [1, 2, 3], "offset_spread": [0.5, 0, 0.25]})
        wanted = {"amount": 100, "lifetime": 2, "position": [1, 2, 3], "emission_shape": BOX,
                  "emission_box_extents": [0.5, 0, 0.25], "direction": [0, 0.6, 0.8], "spread": 0,
                  "initial_velocity_min": 5, "initial_velocity_max": 5, "gravity": [0, -1.5, 0], "scale_amount_max": 2}
        self.assertEqual({name: emitter[name] for name in wanted}, wanted)
        self.assertEqual(emitter["color_ramp"], {"offsets": [0, 1], "colors": [1, 0.5, 0, 1, 1, 0, 0, 0]})
        self.assertEqual([curve_at(emitter["scale_amount_curve"], share) for share in (0, 1)], [0.25, 1])
        self.assertEqual(lost, {})

    def test_a_burst_is_one_shot(self):
        (emitter,), lost = self.neutral(emission={"rate": 0, "burst": 30})
        self.assertEqual((emitter["amount"], emitter["lifetime"], emitter["one_shot"], lost), (30, 2, True, {}))
        self.assertGreater(emitter["explosiveness"], 0.98)

    def test_births_that_outlast_a_life_are_stopped(self):
        (emitter,), lost = self.neutral(emission={"rate": 50, "delay": 1, "duration": 5})
        self.assertEqual((emitter["metadata/starts_at"], emitter["amount"]), (1, 100))
        self.assertAlmostEqual(emitter["metadata/stops_at"], 5, delta=0.03)
        self.assertEqual(lost, {})

    def test_a_sparse_effect_keeps_its_gaps(self):
        (emitter,), _ = self.neutral(emission={"rate": 0.1})
        self.assertEqual((emitter["amount"], emitter["lifetime"]), (1, 10))
        self.assertEqual([curve_at(emitter["scale_amount_curve"], share) > 0 for share in (0.19, 0.21)], [True, False])

    def test_an_effect_with_no_births_has_no_emitter(self):
        emitters, lost = self.neutral(emission={"rate": 0})
        self.assertEqual((emitters, lost["life"]), ([], "no particle is ever born"))

    def test_godots_own_shapes_are_taken_where_they_are_close(self):
        (column,), _ = self.feature("unit_plain")
        (ball,), _ = self.neutral(spawn={"shape": "sphere", "radius": 0.3})
        (shell,), _ = self.neutral(spawn={"shape": "sphere", "radius": 0.3, "min_radius": 0.3})
        self.assertEqual([e["emission_shape"] for e in (column, ball, shell)], [RING, SPHERE, SPHERE_SURFACE])
        self.assertAlmostEqual(ball["emission_sphere_radius"], 0.3, delta=0.01)
        self.assertAlmostEqual(shell["emission_sphere_radius"], 0.3, delta=0.01)
        ring = self.feature("splash_flat")[0][0]
        self.assertEqual((ring.get("emission_shape", POINT), ring["flatness"]), (POINT, 1))
        self.assertGreater(ring["spread"], 170)

    def test_points_are_baked_only_with_a_word(self):
        (emitter,), lost = self.neutral(spawn={"shape": "sphere", "radius": 4, "min_radius": 4}, motion={"speed": -2})
        self.assertEqual(emitter["emission_shape"], DIRECTED_POINTS)
        self.assertIn("baked", lost["shape"])
        inward = sum(a * b for a, b in zip(emitter["emission_points"], emitter["emission_normals"]))
        self.assertAlmostEqual(inward / (len(emitter["emission_points"]) / 3), -4, delta=0.1)

    def test_several_emitters_come_with_a_word(self):
        emitters, lost = self.neutral(lifespan={"life": 2, "life_spread": 2}, motion={"velocity": [0, 9, 0]},
                                      emission={"rate": 0, "burst": 200})
        self.assertGreater(len(emitters), 1)
        self.assertIn(f"{len(emitters)} emitters", lost["life_spread"])

    def test_drag_slows_particles_along_their_ways(self):
        (emitter,), lost = self.neutral(spawn={"shape": "sphere"}, motion={"speed": 4, "speed_growth": -1})
        self.assertAlmostEqual(emitter["linear_accel_max"], -4, delta=0.1)
        self.assertAlmostEqual(curve_at(emitter["linear_accel_curve"], 0.5), math.exp(-1), delta=0.02)
        self.assertIn("speed_growth", lost)

    def test_a_static_particle_pulses_in_one_place(self):
        (emitter,), _ = self.neutral(emission={"rate": 0, "burst": 1}, motion={}, coloring={"fade": "pulse"},
                                     spawn={"shape": "sphere", "radius": 0.05})
        self.assertEqual((emitter["amount"], emitter.get("emission_shape", POINT)), (1, POINT))
        first, middle, last = (curve_at(emitter["scale_amount_curve"], share) for share in (0, 0.5, 1))
        self.assertAlmostEqual(first, last, delta=0.02)
        self.assertGreater(abs(first - middle), 0.2)

    def test_a_static_particle_seldom_takes_a_new_place(self):
        (emitter,), lost = self.feature("unit_static_1")
        self.assertEqual((emitter["amount"], emitter["emission_shape"]), (1, RING))
        self.assertGreater(emitter["lifetime"], 30)
        self.assertIn("new place", lost["static-particle-count"])

    def test_a_particle_of_one_tick_never_fades(self):
        emitters, _ = self.feature("unit_energy_1")
        for emitter in emitters:
            self.assertGreater(emitter["lifetime"], 1 / 40)
            self.assertEqual(curve_at(emitter["scale_amount_curve"], 1) * emitter["scale_amount_max"], 0.5)
        self.assertTrue(emitters)

    def test_a_trail_is_as_long_as_in_the_engine(self):
        for name in ("projectile_plain", "projectile_energy_var"):
            ages = [age for emitter in self.feature(name)[0] for age in ages_at(emitter, 1)]
            speed = float(re.search(r"(?m)^speed = (.*)", self.read("out/effect.tscn"))[1])
            wanted = motion.engine_figures()[f"{name}.xml"][40]["sd_z"]
            self.assertAlmostEqual(statistics.pstdev(ages) * speed / wanted, 1, delta=0.1)

    def test_huge_numbers_give_a_scene_of_bounded_size(self):
        for groups in ({"emission": {"rate": 1e9}}, {"lifespan": {"life": 1e9}}, {"lifespan": {"life": 1e-9}},
                       {"motion": {"speed": 1e9, "speed_growth": 1e9}, "spawn": {"shape": "sphere"}}):
            emitters, _ = self.neutral(**groups)
            self.assertLessEqual(max((emitter["amount"] for emitter in emitters), default=0), 100000, groups)
            self.assertNotRegex(self.read("out/effect.tscn"), r"\b(nan|inf)\b")

    def test_as_many_particles_are_alive_as_in_the_engine(self):
        """Within 15% of the most, at every tick that was measured."""
        self.tool("psconv", motion.EFFECTS, "--to=godot", "--engine=megaglest", "-o", "out", status=None)
        off = set()
        for path, rows in motion.engine_figures().items():
            if path.startswith("projectile") or "night" in path:
                continue
            emitters = emitters_in(self.read("out/" + path.removesuffix(".xml") + ".tscn"))
            most = max(row["alive"] for row in rows.values())
            for tick, row in rows.items():
                alive = sum(1 for emitter in emitters for _ in ages_at(emitter, tick / 40))
                if abs(alive - row["alive"]) > 0.15 * most + 1:
                    off.add(f"{path}, tick {tick}: {alive}, and {row['alive']} in the engine")
        self.assertEqual(off, set())
