"""psview --sheet."""

import json
from pathlib import Path
from typing import Any

from support import CASES, EXAMPLES, WINE, ToolTest
from test_pictures import pixels_of

Frame = list[tuple[int, ...]]
SIZE = 32
SQUARES = {"untextured": "square"}


def effect(**groups: Any) -> str:
    return json.dumps({"psjson": 2, "drawing": SQUARES} | groups)


def distance(a: Frame, b: Frame) -> float:
    """How different two frames are over black."""
    return sum(abs(p[i] * p[3] - q[i] * q[3]) for p, q in zip(a, b) for i in range(3)) / 255


def light(frame: Frame) -> int:
    return sum(pixel[3] for pixel in frame)


class Sprites(ToolTest):
    def sheet(self, *arguments: str | Path) -> list[Frame]:
        """The frames of the first animation, cut out as the atlas says."""
        self.said = self.tool("psview", "--sheet", "-o", "out/fx.png", f"--size={SIZE}", *arguments).err
        self.atlas = json.loads(self.read("out/fx.json"))
        self.rows = pixels_of((self.folder / "out/fx.png").read_bytes())
        boxes = [self.atlas["frames"][name]["frame"] for name in next(iter(self.atlas["animations"].values()))]
        return [[p for row in self.rows[b["y"]:b["y"] + b["h"]] for p in row[b["x"]:b["x"] + b["w"]]] for b in boxes]

    def test_the_atlas_describes_the_picture(self) -> None:
        frames = self.sheet(EXAMPLES / "glest/campfire.xml", "--size=24x40", "--duration=1.5")
        meta = self.atlas["meta"]
        self.assertEqual((meta["image"], meta["size"], meta["scale"]),
                         ("fx.png", {"w": len(self.rows[0]), "h": len(self.rows)}, "1"))
        self.assertEqual(self.atlas["animations"], {"fx": [f"fx_{n:02}" for n in range(30)]})
        self.assertEqual(list(self.atlas["frames"]), self.atlas["animations"]["fx"])
        self.assertEqual([meta["playback"]["fx"][key] for key in ("frameRate", "loop", "camera")], [20, True, 60])
        second = self.atlas["frames"]["fx_01"]
        self.assertEqual(second.pop("pivot"), second.pop("anchor"))
        self.assertEqual(second, {"frame": {"x": 24, "y": 0, "w": 24, "h": 40}, "rotated": False, "trimmed": False,
                                  "duration": 50,
                                  "spriteSourceSize": {"x": 0, "y": 0, "w": 24, "h": 40},
                                  "sourceSize": {"w": 24, "h": 40}})
        self.assertTrue(all(len(frame) == 24 * 40 and light(frame) > 0 for frame in frames))
        self.tool("pslint", "out", EXAMPLES / "txt")

    def test_the_pivot_is_the_origin(self) -> None:
        self.sheet(self.write("a.ps.json", effect(emission={"rate": 0, "burst": 1}, spawn={"offset": [1, 2, 0]},
                                                  sizing={"size": 1})))
        self.assertAlmostEqual(self.atlas["meta"]["playback"]["fx"]["pixelsPerUnit"], 0.86 * SIZE, places=3)
        self.assertEqual(self.atlas["frames"]["fx_00"]["pivot"], {"x": -0.36, "y": 2.22})

    def test_an_effect_that_ends_is_shown_whole_in_real_time(self) -> None:
        for life, milliseconds in ((0.01, 25), (0.5, 25), (3, 50), (9, 100)):
            frames = self.sheet(self.write("a.ps.json", effect(emission={"rate": 0, "burst": 1},
                                                               lifespan={"life": life})))
            self.assertFalse(self.atlas["meta"]["playback"]["fx"]["loop"])
            self.assertEqual(self.atlas["frames"]["fx_00"]["duration"], milliseconds)
            self.assertAlmostEqual(len(frames), 1000 * life / milliseconds, delta=2)
            self.assertGreater(light(frames[0]), 0)

    def test_a_loop_has_no_jump(self) -> None:
        """Slow particles in random places, so that any other moment looks quite different."""
        drift = {"spawn": {"offset_spread": [2, 2, 0]}, "motion": {"velocity_spread": [0.2, 0.2, 0]},
                 "sizing": {"size": 0.8}, "drawing": {}}
        trail = {"trigger": "particle", "path": "trail.ps.json"}
        self.write("trail.ps.json", json.dumps({"psjson": 2, "emission": {"rate": 10}, "lifespan": {"life": 0.5}}))
        for name, groups in {"short lives": {"emission": {"rate": 10}, "lifespan": {"life": 2}},
                             "long lives": {"emission": {"rate": 1}, "lifespan": {"life": 20}},
                             "a full pool": {"emission": {"rate": 10, "pool": 20, "burst": 15},
                                             "lifespan": {"life": 3}},
                             "trails": {"emission": {"rate": 5}, "lifespan": {"life": 2}, "children": [trail]}}.items():
            frames = self.sheet(self.write("a.ps.json", effect(**drift | groups)))
            steps = [distance(a, b) for a, b in zip(frames, frames[1:])]
            self.assertLessEqual(distance(frames[-1], frames[0]), max(steps), name)
            self.assertLess(max(steps), distance(frames[0], frames[len(frames) // 2]) / 2.5, name)

    def test_a_loop_in_ticks_has_no_jump_and_no_dip(self) -> None:
        frames = self.sheet(EXAMPLES / "glest/campfire.xml")
        self.assertLess(distance(frames[-1], frames[0]), max(distance(a, b) for a, b in zip(frames, frames[1:])))
        self.assertGreater(min(map(light, frames)), 0.7 * max(map(light, frames)))

    def test_a_loop_has_no_ghosts(self) -> None:
        rain = effect(emission={"rate": 3}, lifespan={"life": 1}, spawn={"offset_spread": [2, 2, 0]},
                      sizing={"size": 0.5})
        self.assertEqual({pixel[3] for frame in self.sheet(self.write("a.ps.json", rain)) for pixel in frame}, {0, 255})

    def test_a_trail_never_parts_from_its_head_in_a_loop(self) -> None:
        self.write("trail.ps.json", effect(emission={"rate": 20}, lifespan={"life": 0.2}, sizing={"size": 0.3},
                                           coloring={"color": [0, 0, 1, 1]}))
        heads = effect(emission={"rate": 1}, lifespan={"life": 1.5}, spawn={"offset_spread": [2, 2, 0]},
                       coloring={"color": [1, 0, 0, 1]},
                       children=[{"trigger": "particle", "path": "trail.ps.json"}])
        frames = self.sheet(self.write("a.ps.json", heads), "--duration=6")
        blue = [{at for at, pixel in enumerate(frame) if pixel[2]} for frame in frames]
        self.assertTrue(any(blue))
        for n, places in enumerate(blue):
            appears = places - blue[n - 1]
            self.assertTrue(not appears or any(frames[n][at + step][0] for at in appears for step in (-2, 2)), n)

    def test_a_rare_birth_falls_in_the_loop(self) -> None:
        frames = self.sheet(self.write("a.ps.json", effect(emission={"rate": 0.125}, lifespan={"life": 1})))
        self.assertAlmostEqual(sum(light(frame) > 0 for frame in frames) / len(frames), 1 / 8, delta=0.02)

    def test_light_is_exact_on_black_and_casts_no_shadow(self) -> None:
        clear, black = (self.sheet(EXAMPLES / "glest/campfire.xml", *more) for more in ([], ["--background=black"]))
        for found, wanted in zip(sum(clear, []), sum(black, [])):
            self.assertLessEqual(max(abs(found[i] * found[3] / 255 - wanted[i]) for i in range(3)), 2)
            self.assertTrue(found[3] == 0 or max(found[:3]) == 255, found)

    def test_nothing_touches_the_edge_of_its_frame(self) -> None:
        spinning = effect(emission={"rate": 0, "burst": 1}, rotation={"spin": 90})
        for source in (self.write("a.ps.json", spinning), EXAMPLES / "glest/frost_burst.xml"):
            for frame in self.sheet(source):
                self.assertEqual(light(frame[:SIZE] + frame[-SIZE:] + frame[::SIZE] + frame[SIZE - 1::SIZE]), 0)

    def test_several_effects_are_several_animations(self) -> None:
        names = ["a b.ps.json" if WINE else 'a "b".ps.json', "sub/é.ps.json"]
        self.sheet(*(self.write(name, effect(emission={"rate": 5})) for name in names))
        self.assertEqual(list(self.atlas["animations"]), names)
        self.assertEqual(len({str(frame["frame"]) for frame in self.atlas["frames"].values()}),
                         sum(map(len, self.atlas["animations"].values())))

    def test_the_threads_change_nothing(self) -> None:
        self.assertEqual(self.sheet(CASES / "unit.xml", "-j1"), self.sheet(CASES / "unit.xml", "-j3"))

    def test_a_blank_sheet_is_named(self) -> None:
        self.sheet(self.write("a.ps.json", effect(emission={"rate": 5}, coloring={"color": [1, 1, 1, 0]})))
        self.assertIn("nothing to see", self.said)

    def refused(self, *arguments: str | Path) -> str:
        before = {name: (self.folder / name).read_bytes() for name in self.files()}
        said: str = self.tool("psview", "--sheet", *arguments, status=2).err
        self.assertEqual({name: (self.folder / name).read_bytes() for name in self.files()}, before)
        return said

    def test_both_files_are_written_or_neither(self) -> None:
        source = self.write("fire.json", (EXAMPLES / "gamecrom/fountain.json").read_bytes())
        self.assertIn("this run reads", self.refused(source, "-o", "fire.png"))
        self.assertIn("did not make", self.refused(CASES / "unit.xml", "-o", "fire.PNG"))
        self.assertIn("give -o FILE.png", self.refused(source, "-o", "a.gif"))
        self.assertIn("limit of 8192", self.refused(source, "-o", "a.png", "--size=4000"))
        (self.folder / "b.json").mkdir()
        self.assertIn("did not make", self.refused(source, "-o", "b.png"))
        (self.folder / "c.png").mkdir()
        self.assertIn("cannot write c.png", self.refused(source, "-o", "c.png", "--size=16"))
        self.write("c.json", '{"frames": {}, "meta": {"app": "psview"}}')
        self.assertIn("cannot write c.png", self.refused(source, "-o", "c.png", "--size=16"))
