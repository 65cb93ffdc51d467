"""A folder's effects share one copy of each image and model."""

import json
import os
import re
from pathlib import Path

import g3d
from support import UNIT, ToolTest, changed, with_children
from test_models import ARROW
from test_pictures import tga

RED, BLUE = tga(32, [0, 0, 255, 255] * 4), tga(32, [255, 0, 0, 255] * 4)
COLORED = changed(UNIT, 'luminance="true"', 'luminance="false"')
SHARING = {"godot": ["--to=godot"], "resolved": ["--to=json", "--resolve"], "stated": ["--to=json"],
           "glest": ["--to=glest"], "txt": ["--to=txt"]}


class Sharing(ToolTest):
    def effect(self, folder, name, image):
        self.write(f"in/{folder}/fire.xml", changed(COLORED, "spark.bmp", name))
        self.write(f"in/{folder}/{name}", image)

    def images(self, folder):
        return [name for name in self.files(folder) if name.endswith((".png", ".tga", ".bmp"))]

    def test_equal_images_are_one_file_whatever_their_names(self):
        for folder, name, image in (("a", "one.tga", RED), ("b/deep", "two.tga", RED), ("c", "one.tga", BLUE)):
            self.effect(folder, name, image)
        for out, flags in SHARING.items():
            self.tool("psconv", "in", *flags, "-o", out)
            self.assertEqual([name[:-4] for name in self.images(out)], ["pskit_assets/one-2", "pskit_assets/one"], out)
            effect = next((self.folder / out / "b/deep").iterdir())
            path = re.search(r"[./\w]*one\.\w+", effect.read_text())[0]
            self.assertEqual(path[:-4], "pskit_assets/one" if out == "txt" else "../../pskit_assets/one")

    def test_images_that_become_equal_are_one_file(self):
        self.effect("a", "one.tga", RED)
        self.effect("b", "two.tga", tga(24, [0, 0, 255] * 4))
        self.tool("psconv", "in", "--to=json", "--resolve", "--strict", "-oout")
        self.assertEqual(self.images("out"), ["pskit_assets/one.png"])

    def test_names_are_the_same_for_any_jobs_and_on_a_second_run(self):
        for i in range(40):
            self.effect(f"u{i:02}", "fire.tga", tga(32, [i % 13] * 16))
        trees = []
        for out, jobs in (("one", 1), ("many", 8), ("many", 3)):
            self.tool("psconv", "in", "--to=json", "--resolve", "-o", out, "-j", jobs)
            trees.append({name: (self.folder / out / name).read_bytes() for name in self.files(out)})
        self.assertEqual(len(self.images("many")), 13)
        self.assertEqual(trees[1:], trees[:1] * 2)

    def test_one_output_may_read_the_shared_folder_but_not_through_a_link(self):
        self.effect("a", "one.tga", RED)
        self.effect("b", "one.tga", RED)
        self.tool("psconv", "in", "--to=json", "--resolve", "-oout")
        os.rmdir(self.folder / ".git")
        self.assertEqual(self.findings("out/a/fire.ps.json"), [])
        os.rename(self.folder / "out/pskit_assets", self.folder / "private")
        os.symlink("../private", self.folder / "out/pskit_assets")
        self.assertEqual(self.findings("out/a/fire.ps.json"), ["fire.ps.json warning outside-root"])

    def test_a_link_called_as_the_shared_folder_is_not_searched(self):
        self.effect("a", "one.tga", RED)
        self.write("private/secret.xml", changed(COLORED, "spark.bmp", "secret.tga"))
        self.write("private/secret.tga", BLUE)
        os.rmdir(self.folder / ".git")
        os.symlink("../private", self.folder / "in/pskit_assets")
        self.tool("psconv", "in", "--to=json", "-oout")
        self.assertEqual([name for name in self.files("out") if "secret" in name], [])

    def test_the_shared_folder_is_not_outside_a_converted_mod(self):
        for mod in "ab":
            self.effect(f"{mod}/factions/f/units/u", "one.tga", RED)
        for out in ("resolved", "stated", "glest", "txt"):
            self.tool("psconv", "in", *SHARING[out], "-o", out)
            self.assertEqual([finding for finding in self.findings(out) if "unused" not in finding], [], out)

    def test_images_go_beside_if_the_folders_name_is_taken(self):
        self.effect("a", "one.tga", RED)
        self.effect("b", "one.tga", RED)
        self.write("file/pskit_assets", "mine")
        self.write("case/PSKIT_ASSETS/mine", "mine")
        self.write("link/mine", "mine")
        os.symlink("../in", self.folder / "link/pskit_assets")
        for out in ("file", "case", "link"):
            self.tool("psconv", "in", "--to=json", "--resolve", "-o", out)
            self.assertEqual(self.images(out), ["a/one.png", "b/one.png"])
        self.assertFalse((self.folder / "in/one.png").exists())

    def test_an_engine_that_goes_by_names_gets_its_images_beside_it(self):
        self.effect("a", "one.tga", RED)
        self.effect("b", "two.tga", RED)
        for target in ("cocos", "pixi"):
            self.tool("psconv", "in", "--to", target, "-o", target)
            self.assertEqual(self.images(target), ["a/one.png", "b/two.png"])

    def test_each_glest_mod_stands_alone_and_its_overrides_find_their_images(self):
        for mod in "ab":
            folder = f"{mod}/factions/f/units/u"
            self.effect(folder, "one.tga", RED)
            self.write(f"in/{folder}/two.tga", BLUE)
            texture = '<texture value="true" path="two.tga" luminance="false"/>'
            child = f'<particle-file path="fire.xml">{texture}</particle-file>'
            self.write(f"in/{folder}/top.xml", with_children(changed(COLORED, "spark.bmp", "one.tga"), child))
        self.tool("psconv", "in", "--to=glest", "-oout")
        self.assertEqual(self.images("out"),
                         [f"{mod}/pskit_assets/{name}.tga" for mod in "ab" for name in ("one", "two")])
        self.assertIn('"../../../../pskit_assets/two.tga"', self.read("out/b/factions/f/units/u/top.xml"))

    def test_a_model_is_written_once_beside_its_texture(self):
        for folder in "ab":
            self.write(f"in/{folder}/arrow.xml", ARROW)
            self.texture(f"in/{folder}/spark.bmp")
            self.write(f"in/{folder}/models/arrow.g3d", g3d.model(g3d.mesh(textures=[f"{folder}.tga"])))
            self.write(f"in/{folder}/models/{folder}.tga", RED)
        for out, extension in (("godot", ".glb"), ("resolved", ".glb"), ("glest", ".g3d")):
            self.tool("psconv", "in", *SHARING[out], "-o", out)
            self.assertEqual([name for name in self.files(out) if name.endswith(extension)],
                             [f"pskit_assets/arrow{extension}"])
        self.assertEqual(json.loads(self.read("resolved/b/arrow.ps.json"))["drawing"]["model"],
                         "../pskit_assets/arrow.glb")
        self.assertIn(b'"a.png"', Path(self.folder, "resolved/pskit_assets/arrow.glb").read_bytes())

    def test_a_model_that_is_its_own_texture_is_refused(self):
        self.write("in/arrow.xml", ARROW)
        self.texture("in/spark.bmp")
        self.write("in/models/arrow.g3d", g3d.model(g3d.mesh(textures=["metal.tga"])))
        self.write("in/models/metal.tga", RED)
        self.tool("psconv", "in", "--to=json", "--resolve", "-oout")
        model = self.folder / "out/arrow.glb"
        model.write_bytes(model.read_bytes().replace(b"metal.png", b"arrow.glb"))
        run = self.tool("psconv", "out/arrow.ps.json", "--to=json", "--resolve", "-oagain/", status=2)
        self.assertIn("arrow.glb", run.err)
