"""Other formats' effects as a plist or a pex, and each of those as the other."""

import json
import plistlib
import xml.etree.ElementTree as ElementTree

from support import ToolTest

ONE_WAVE = {"lifetime": {"min": 2, "max": 2}, "frequency": 1, "emitterLifetime": 1.5, "particlesPerWave": 30,
            "behaviors": [{"type": "moveSpeedStatic", "config": {"min": 100, "max": 100}}]}


def effect(**groups):
    return json.dumps({"psjson": 3} | groups)


class ToCocos(ToolTest):
    def converted(self, source, target, output):
        """The fates of the values that are not kept."""
        run = self.tool("psconv", source, "--to", target, "-o", output, "--report=-")
        self.assertEqual(self.findings(output), [])
        ledger = json.loads(run.out)["conversions"][0]["ledger"]
        return {entry["name"]: entry["fate"] for entry in ledger if entry["fate"] in ("approximated", "dropped")}

    def plist_of(self, text):
        losses = self.converted(self.write("in.json", text), "cocos", "out.plist")
        return plistlib.loads(self.read("out.plist").encode()), losses

    def test_the_pool_gives_the_rate_and_a_box_becomes_a_fan(self):
        keys, losses = self.plist_of(effect(emission={"rate": 40}, lifespan={"life": 2},
                                            motion={"velocity": [0, 4, 0], "velocity_spread": [0, 1, 0], "gravity": 2}))
        names = ("maxParticles", "duration", "angle", "speed", "speedVariance", "gravityy", "finishParticleSize")
        self.assertEqual([keys[name] for name in names], [80, -1, 90, 128, 32, -64, 32])
        self.assertEqual(losses, {})
        self.assertIn(keys["textureFileName"], self.files())

    def test_one_wave_becomes_two_frames_of_births(self):
        keys, _ = self.plist_of(json.dumps(ONE_WAVE))
        self.assertEqual(int(keys["duration"] * 60) + 1, 2)
        self.assertEqual(int(keys["maxParticles"] / keys["particleLifespan"] * 2 / 60), 30)

    def test_a_far_offset_takes_radius_mode_and_a_near_one_is_named(self):
        for height, mode, position in ((5, 1, None), (0.125, 0, 4)):
            keys, losses = self.plist_of(effect(spawn={"offset": [0, height, 0]}, motion={"velocity": [0, 2, 0]}))
            self.assertEqual((keys["emitterType"], keys.get("sourcePositiony")), (mode, position))
            self.assertEqual(losses["offset"], "approximated")
            (self.folder / "out.plist").unlink()

    def test_a_plist_goes_to_pex_upside_down_and_comes_back(self):
        keys, _ = self.plist_of(effect(emission={"rate": 40}, spawn={"shape": "fan", "heading": 30},
                                       motion={"speed": 2, "gravity": 2, "tangential_acceleration": 1}))
        self.assertEqual(self.converted("out.plist", "pex", "out.pex"), {})
        pex = ElementTree.parse(self.folder / "out.pex")
        self.assertEqual((keys["angle"], float(pex.find("angle").get("value")) % 360), (60, 300))
        self.assertEqual((keys["gravityy"], pex.find("gravity").get("y")), (-64, "64"))
        self.assertEqual(self.converted("out.pex", "cocos", "back.plist"), {})
        self.assertEqual(self.read("back.plist"), self.read("out.plist"))

    def test_a_child_bears_what_a_glest_unit_effect_has_no_room_for(self):
        self.plist_of(effect(emission={"rate": 440}, lifespan={"life": 2}))
        self.assertNotIn("maxParticles", self.converted("out.plist", "glest", "unit.xml"))
        parent, child = (ElementTree.parse(self.folder / name) for name in ("unit.xml", "unit.child.xml"))
        self.assertEqual(parent.find("child-particles/particle-file").get("path"), "unit.child.xml")
        self.assertEqual([float(tree.find("emission-rate").get("value")) for tree in (parent, child)], [1, 10])
