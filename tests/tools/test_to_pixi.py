"""Effects of other formats as PixiJS emitters, and Cocos's features in targets that lack them."""

import json
import struct

from support import CASES, EXAMPLES, SOURCE, UNIT, ToolTest, with_children

PLISTS = SOURCE / "tests/cases/2d/features/plist"
FIGURES = ("alive", "centre", "spread", "size", "color")


class ToPixi(ToolTest):
    def conversions(self, target, *sources):
        run = self.tool("psconv", *sources, "--to", target, "-o", f"{target}/", "--force", "--compare", "--report=-")
        return json.loads(run.out)["conversions"]

    def emitter(self, source):
        """The output with each behaviour's config under its type, and the names of what is not kept."""
        ledger = self.conversions("pixi", source)[0]["ledger"]
        emitter = json.loads(self.read(f"pixi/{source.name.split('.')[0]}.pixi.json"))
        lost = {entry["name"] for entry in ledger if entry["fate"] in ("approximated", "dropped")}
        return emitter | {behavior["type"]: behavior["config"] for behavior in emitter["behaviors"]}, lost

    def made(self, **groups):
        return self.emitter(self.write("a.ps.json", json.dumps({"psjson": 3} | groups)))

    def width(self, emitter):
        return struct.unpack(">I", (self.folder / "pixi" / emitter["textureSingle"]["texture"]).read_bytes()[16:20])[0]

    def test_y_points_down_and_sprites_stay_upright(self):
        emitter, lost = self.emitter(PLISTS / "gravity.plist")
        self.assertEqual(emitter["moveAcceleration"],
                         {"accel": {"x": 50, "y": 200}, "minStart": 100, "maxStart": 100, "rotate": False})
        self.assertEqual(emitter["rotationStatic"], {"min": -30, "max": -30})
        self.assertIn("noRotation", emitter)
        self.assertAlmostEqual(emitter["frequency"], 1.01 / 50)
        self.assertAlmostEqual(emitter["scaleStatic"]["max"] * self.width(emitter), 10, 3)
        self.assertFalse(lost & {"gravity", "gravityx", "gravityy", "speed", "angle", "startParticleSize"})

    def test_the_last_wave_is_born(self):
        emitter, _ = self.made(emission={"rate": 10, "duration": 1})
        self.assertEqual((emitter["frequency"], emitter["emitterLifetime"]), (0.1, 1.05))

    def test_a_burst_is_one_wave(self):
        emitter, lost = self.made(emission={"rate": 0, "burst": 2000})
        self.assertEqual((emitter["particlesPerWave"], emitter["maxParticles"], lost), (2000, 2000, set()))
        self.assertAlmostEqual(emitter["emitterLifetime"] / emitter["frequency"], 1.5)

    def test_a_fade_of_alpha_alone_makes_no_list_of_colours(self):
        emitter, lost = self.made(coloring={"color": [1, 0, 0, 1], "color_end": [1, 0, 0, 0]})
        self.assertEqual(emitter["colorStatic"], {"color": "ff0000"})
        self.assertEqual(emitter["alpha"]["alpha"], {"list": [{"time": 0, "value": 1}, {"time": 1, "value": 0}]})
        self.assertEqual(lost, set())

    def test_only_a_sprite_that_is_not_aimed_keeps_its_range_of_angles(self):
        rotation = {"angle": 30, "angle_spread": 10}
        emitter, lost = self.made(rotation=rotation)
        self.assertEqual((emitter["rotationStatic"], lost), ({"min": 20, "max": 40}, set()))
        emitter, lost = self.made(rotation=rotation, motion={"velocity": [0, 1, 0]})
        self.assertEqual((emitter["noRotation"], lost), ({"rotation": 30}, {"angle_spread"}))

    def test_a_child_gets_a_file_of_its_own(self):
        self.texture("spark.bmp")
        self.write("child.xml", UNIT)
        _, lost = self.emitter(self.write("a.xml", with_children(UNIT, '<particle-file path="child.xml"/>')))
        self.assertIn("child", lost)
        self.assertIn("a.child.pixi.json", self.files("pixi"))

    def test_outputs_have_no_findings(self):
        names = ("burst", "colour", "radial", "radius_turning", "rotation_is_dir", "size", "spin", "texture_embedded")
        self.conversions("pixi", *(PLISTS / f"{name}.plist" for name in names),
                         CASES / "unit.xml", CASES / "splash.xml",
                         *(EXAMPLES / name for name in ("empeld", "gamecrom", "txt")))
        self.assertEqual(self.findings("pixi"), [])

    def test_cocos_features_play_alike_in_targets_that_lack_them(self):
        names = ("burst", "colour_clamped", "duration", "life_var_above_life", "radial", "tangential", "radius",
                 "size_clamped")
        for target in ("pixi", "psys"):
            for conversion in self.conversions(target, *(PLISTS / f"{name}.plist" for name in names)):
                with self.subTest(target=target, source=conversion["input"]):
                    self.assertLess(max(conversion["comparison"][figure] for figure in FIGURES), 0.15)

    def test_forces_about_the_centre_are_never_called_kept(self):
        self.assertIn("radialAcceleration", self.emitter(PLISTS / "radial.plist")[1])
        self.assertIn("rotatePerSecond", self.emitter(PLISTS / "radius_turning.plist")[1])
