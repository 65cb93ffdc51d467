"""Godot scenes of what Cocos, Starling and Pixi effects have. With $GODOT, they are also played in the real engine."""

import json
import math
import unittest

import test_godot_flat as flat
from test_godot import bmp_of
from test_godot_fit import curve_at
from test_pictures import pixels_of

SPHERE, POINTS, DIRECTED_POINTS, RING = 1, 4, 5, 6
FAN = {"shape": "fan", "heading": 90, "arc": 40}
PLAIN = {"emission": {"rate": 50}, "lifespan": {"life": 1}, "spawn": FAN, "motion": {"speed": 2},
         "sizing": {"size": 1}}
SLOWING = {"start": 1, "steps": [[0.25, 1]], "over": "life"}
FEATURES = {
    "forces": {"motion": {"speed": 3, "radial_acceleration": -2, "radial_acceleration_spread": 1,
                          "tangential_acceleration": 3}},
    "spiral": {"spawn": {"shape": "orbit", "heading": 90},
               "motion": {"orbit_radius": 4, "orbit_radius_end": 1, "orbit_speed": 180}},
    "slowing": {"motion": {"speed": 4, "speed_curve": SLOWING}},
    "disc": {"spawn": {"shape": "ring", "radius": 2}},
    "outward": {"spawn": {"shape": "ring", "radius": 2, "min_radius": 1, "outward": True, "heading": 90}},
    "chain": {"spawn": {"shape": "chain", "lines": [[[0, 0], [3, 0], [3, 1]]]}},
    "waves": {"emission": {"gap": 0.37, "wave": 10}},
    "star": {"emission": {"gap": 0.37, "wave": 3},
             "spawn": {"shape": "ring", "bearing": 90, "bearing_step": 90, "outward": True}},
    "pool": {"emission": {"rate": 1e6, "pool": 100, "when_full": "pause"}, "lifespan": {"life": 0, "life_spread": 2}},
}


def effect(is_flat=True, **groups):
    return json.dumps({"psjson": 3} | PLAIN | groups | {"drawing": groups.get("drawing", {}) | {"flat": is_flat}})


class Plane(flat.Scenes):
    def flat(self, **groups):
        return self.scene("a.ps.json", effect(**groups))

    def assert_has(self, emitter, **wanted):
        self.assertEqual({name: emitter.get(name) for name in wanted}, wanted)


class Motion(Plane):
    def test_forces_are_godots_own(self):
        (emitter,), fates = self.flat(**FEATURES["forces"])
        self.assert_has(emitter, radial_accel_min=-96, radial_accel_max=-32, tangential_accel_max=96,
                        direction=[1, 0], spread=20, initial_velocity_max=96)
        self.assertEqual(set(fates.values()) - {"assumed"}, {"kept"})

    def test_an_orbit_turns_its_velocity_along_with_it(self):
        (emitter,), fates = self.flat(**FEATURES["spiral"])
        self.assert_has(emitter, orbit_velocity_min=-0.5, emission_points=[128, 0], emission_normals=[-1, 0],
                        initial_velocity_max=96)
        self.assertAlmostEqual(emitter["tangential_accel_max"], -96 * math.pi, places=2)
        self.assertEqual(set(fates.values()) - {"assumed"}, {"kept"})

    def test_a_falling_speed_is_damping(self):
        (emitter,), fates = self.flat(**FEATURES["slowing"])
        self.assert_has(emitter, initial_velocity_max=128, damping_max=96, damping_curve=None)
        self.assertEqual(fates["speed_curve"], "kept")

    def test_shapes(self):
        for name, shape in ("disc", SPHERE), ("outward", DIRECTED_POINTS), ("chain", POINTS):
            (emitter,), _ = self.flat(**FEATURES[name])
            self.assertEqual(emitter["emission_shape"], shape, name)
        self.assertEqual(sum(y == 0 for y in emitter["emission_points"][1::2]), 72)
        (emitter,), _ = self.flat(spawn={"shape": "ring", "radius": 2, "min_radius": 2})
        self.assert_has(emitter, emission_shape=RING, emission_ring_inner_radius=64, emission_ring_radius=64)

    def test_in_3d_what_needs_a_plane_is_said_to_be_lost(self):
        _, fates = self.scene("a.ps.json", effect(is_flat=False, **FEATURES["spiral"]))
        self.assertEqual((self.is_flat, fates["orbit_speed"], fates["orbit_radius"]),
                         (False, "dropped", "approximated"))


class Births(Plane):
    def test_each_wave_in_view_has_an_emitter(self):
        emitters, fates = self.flat(**FEATURES["waves"])
        self.assertEqual([(e["amount"], e["explosiveness"], e["lifetime"], e.get("metadata/starts_at", 0))
                          for e in emitters], [(10, 1, 1.11, start) for start in (0, 0.37, 0.74)])
        self.assertEqual(fates["wave"], "kept")
        (emitter,), fates = self.flat(emission={"gap": 0.01, "wave": 10})
        self.assertEqual((emitter["amount"], fates["wave"]), (1000, "approximated"))

    def test_an_even_burst_stays_even(self):
        emitters, _ = self.flat(**FEATURES["star"])
        self.assertEqual([emitter["direction"] for emitter in emitters], [[1, 0], [0, 1], [-1, 0]])

    def test_a_pool_that_fills_at_once_is_a_burst_and_then_a_stream(self):
        emitters, fates = self.flat(**FEATURES["pool"])
        self.assertEqual([emitter.get("one_shot") for emitter in emitters], [True] * (len(emitters) - 1) + [None])
        self.assertAlmostEqual(emitters[0]["amount"], 100 * (1 - 0.5 ** 3), delta=1)
        self.assertEqual(fates["pool"], "approximated")

    def test_a_stream_has_no_life_that_godot_would_repeat(self):
        (emitter,), _ = self.flat(lifespan={"life": 0.5, "life_spread": 0.5})
        shortest = emitter["lifetime"] * (1 - emitter["lifetime_randomness"])
        self.assertLessEqual((shortest + 1 / 60) * (1 - emitter["explosiveness"]), shortest)


class Look(Plane):
    def setUp(self):
        super().setUp()
        self.write("red.bmp", bmp_of(255, 0, 0))
        self.write("blue.bmp", bmp_of(0, 0, 255))

    def sheet(self, name="a_sheet.png"):
        return pixels_of((self.folder / "out" / name).read_bytes())

    def test_a_size_is_the_mean_of_draws_that_are_not_below_0(self):
        (emitter,), fates = self.flat(sizing={"size": 0, "size_spread": 8, "size_end": 1, "size_end_spread": 0})
        middle = (emitter["scale_amount_min"] + emitter["scale_amount_max"]) / 2 * emitter["texture"]["width"]
        self.assertEqual([round(middle * curve_at(emitter["scale_amount_curve"], at)) for at in (0, 1)], [64, 32])
        self.assertEqual(fates["size_spread"], "approximated")

    def test_a_sprite_that_follows_its_flight_is_aligned(self):
        (emitter,), fates = self.flat(rotation={"facing": "flight"}, drawing={"texture": "red.bmp"})
        self.assertEqual((emitter["particle_flag_align_y"], fates["facing"]), (True, "kept"))
        self.assertEqual(tuple(self.sheet("a_turned.png")[0][0]), (255, 0, 0, 255))
        (emitter,), fates = self.flat(rotation={"facing": "launch", "spin": 10}, spawn=FAN | {"heading": 120})
        self.assert_has(emitter, particle_flag_align_y=None, angle_min=-50, angle_max=-10)
        self.assertEqual(fates["facing"], "approximated")

    def test_images_share_a_sheet(self):
        (emitter,), fates = self.flat(drawing={"textures": ["red.bmp", "blue.bmp"]})
        self.assertEqual((emitter["material"]["particles_anim_h_frames"], emitter["anim_offset_max"]), (2, 1))
        self.assertEqual([tuple(self.sheet()[2][x]) for x in (0, 2, 8)],
                         [(0, 0, 0, 0), (255, 0, 0, 255), (0, 0, 255, 255)])
        self.assertEqual((fates["textures"], emitter["scale_amount_max"]), ("kept", 8))

    def test_a_flipbook_keeps_its_rate(self):
        book = {"frames": ["red.bmp", "blue.bmp"], "frame_rate": 10, "loops": True}
        (emitter,), fates = self.flat(drawing={"textures": [book]})
        self.assertEqual((emitter["anim_speed_max"], emitter["material"]["particles_anim_loop"]), (5, True))
        self.assertEqual(fates["textures"], "kept")

    def test_blending_that_no_material_has_gets_a_shader(self):
        for drawing, mode, fate in (({"blend": "multiply"}, "blend_mul", "kept"),
                                    ({"blend": "screen"}, "blend_premul_alpha", "approximated"),
                                    ({"blend": "additive", "ignores_alpha": True}, "blend_add", "kept")):
            _, fates = self.flat(drawing=drawing)
            self.assertIn(f"render_mode {mode};", self.read("out/effect.tscn"))
            self.assertEqual({fates[name] for name in drawing}, {fate})

    def test_alpha_is_ignored_with_any_blending(self):
        for blend in "alpha", "additive", "screen", "multiply":
            for ignores in True, False:
                self.flat(drawing={"blend": blend, "ignores_alpha": ignores})
                self.assertEqual("COLOR.a = 1.0;" in self.read("out/effect.tscn"), ignores, blend)

    def test_a_shader_picks_the_cell_of_a_sheet(self):
        for loops, line in (True, "frame = frame % 2;"), (False, "frame = min(frame, 1);"):
            book = {"frames": ["red.bmp", "blue.bmp"], "frame_rate": 10, "loops": loops}
            _, fates = self.flat(drawing={"textures": [book], "blend": "multiply"})
            self.assertEqual((fates["textures"], fates["blend"]), ("kept", "kept"))
            for wanted in "render_mode blend_mul;", "ivec2(2, 1)", line:
                self.assertIn(wanted, self.read("out/effect.tscn"))

    def test_each_of_a_few_flipbooks_has_its_own_sheet(self):
        books = [{"frames": frames, "frame_rate": 10} for frames in (["red.bmp", "blue.bmp"], ["blue.bmp", "red.bmp"])]
        emitters, fates = self.flat(drawing={"textures": books})
        self.assertEqual((len(emitters), fates["textures"]), (2, "approximated"))
        self.assertEqual(len({path.read_bytes() for path in self.folder.glob("out/*sheet*.png")}), 2)
        emitters, fates = self.flat(drawing={"textures": books * 5, "texture_order": "in-turn"})
        self.assertEqual((len(emitters), fates["texture_order"]), (1, "approximated"))


@unittest.skipUnless(flat.GODOT, "$GODOT names no program")
class Played(flat.Played):
    test_sprites_turn_clockwise_and_keep_their_proportions = None

    def test_it_agrees_with_the_simulator(self):
        for name, groups in FEATURES.items():
            self.write(f"in/{name}.ps.json", effect(**groups))
        played, simulated = self.play(16, self.TIMES), self.simulate(seeds=24)
        self.assertEqual(played.keys(), FEATURES.keys())
        self.assertEqual([f"{name} at {time}: {difference}"
                          for name, moments in played.items() for time, theirs in zip(self.TIMES, moments)
                          for difference in self.differences(simulated[name, time], theirs, 32, 1 + (name == "pool"))],
                         [])
