"""G3D models: copied by psconv, and drawn by psview."""

import g3d
from support import CASES, ToolTest, changed

ARROW = changed((CASES / "model-ok.xml").read_text(), "empty.g3d", "models/arrow.g3d")


class Copying(ToolTest):
    def effect(self, model, folder="in"):
        self.write(f"{folder}/arrow.xml", ARROW)
        self.write(f"{folder}/models/arrow.g3d", model)
        self.texture(f"{folder}/spark.bmp")

    def copy(self, *inputs, status=0):
        return self.tool("psconv", *(inputs or ["in/arrow.xml"]), "--to=glest", "--copy-assets", "-o", "out/", status=status).err

    def copied(self, name="arrow.g3d"):
        return (self.folder / "out" / name).read_bytes()

    def test_textures_of_every_sort_and_version_come_along(self):
        for version, names in ((2, ["two.png"]), (3, ["three.bmp"]), (4, ["skin.png", "shine.png", "bumps.bmp"])):
            model = g3d.model(g3d.mesh(version, names), g3d.mesh(version), version=version)
            self.effect(model, f"v{version}")
            textures = {name: self.texture(f"v{version}/models/{name}").read_bytes() for name in names}
            self.tool("psconv", f"v{version}/arrow.xml", "--to=glest", "--copy-assets", "-o", f"out/{version}/")
            self.assertEqual(self.copied(f"{version}/arrow.g3d"), model)
            self.assertEqual({name: self.copied(f"{version}/{name}") for name in names}, textures)

    def test_a_texture_is_found_as_the_engine_finds_it(self):
        self.effect(g3d.model(g3d.mesh(textures=["SKIN.TGA", "../shared/shine.bmp"])))
        for name in ("models/skin.bmp", "models/skin.png", "shared/shine.bmp"):
            self.texture(f"in/{name}")
        self.copy()
        self.assertEqual(self.files("out"), ["arrow.g3d", "arrow.xml", "shine.bmp", "skin.png", "spark.bmp"])
        self.assertEqual(self.copied(), g3d.model(g3d.mesh(textures=["skin.png", "shine.bmp"])))

    def test_two_textures_of_one_name_stay_apart(self):
        self.effect(g3d.model(g3d.mesh(textures=["a/skin.png"]), g3d.mesh(textures=["b/skin.png"])))
        first = self.texture("in/models/a/skin.png").read_bytes()
        second = self.write("in/models/b/skin.png", first + b"more").read_bytes()
        self.copy()
        names = {self.copied(name): name for name in self.files("out")}
        self.assertEqual(self.copied(), g3d.model(g3d.mesh(textures=[names[first]]), g3d.mesh(textures=[names[second]])))

    def test_a_missing_texture_is_only_a_warning(self):
        self.effect(g3d.model(g3d.mesh(textures=["gone.tga"])))
        self.assertIn("warning: the texture gone.tga is not beside the model arrow.g3d", self.copy())
        self.assertIn("arrow.g3d", self.files("out"))

    def test_a_model_that_is_cut_short_is_an_error(self):
        self.effect(g3d.model(g3d.mesh(), g3d.mesh())[:-1])
        self.assertRegex(self.copy(status=1), "arrow.g3d.* is cut short: the triangles of mesh 2, from byte 455")
        self.assertFalse((self.folder / "out/arrow.g3d").exists())

    def test_a_texture_of_a_model_is_never_written_over(self):
        self.effect(g3d.model(g3d.mesh(textures=["skin.png"])))
        before = self.texture("in/models/skin.png").read_bytes()
        self.tool("psview", "in/arrow.xml", "-o", "in/models/skin.png", status=2)
        self.assertEqual((self.folder / "in/models/skin.png").read_bytes(), before)
