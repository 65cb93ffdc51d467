"""Effects of several families of engines, in one run and in every report."""

import base64
import gzip
import json
import shutil

from support import CASES, EXAMPLES, UNIT, ToolTest, with_elements


def embedding(data, name="a.png"):
    return json.dumps({"psjson": 3, "drawing": {"texture": name, "texture_data": data}})


def packed(image):
    return base64.b64encode(gzip.compress(image.read_bytes(), mtime=0)).decode()


class Engines(ToolTest):
    def test_an_engine_of_another_format_changes_nothing(self):
        self.write("a.xml", with_elements(UNIT, '<blend-func src="one" dest="one"/>'))
        self.assertEqual(self.lint("a.xml", "--engine=pixi5"), self.lint("a.xml"))
        self.assertEqual(self.lint(EXAMPLES / "cocos", "--engine=gae"), self.lint(EXAMPLES / "cocos"))

    def test_the_summary_names_a_chosen_engine(self):
        self.assertEqual(self.lint(EXAMPLES / "cocos", "--engine=cocos2d-x-4")["engines"], ["cocos2d-x-4"])

    def test_psjson_cannot_name_an_engine_of_another_format(self):
        text = json.dumps({"psjson": 3, "source": {"format": "glest", "engine": "starling"}})
        self.assertEqual(self.findings("-", stdin=text), ["<stdin> error invalid-value"])


class Textures(ToolTest):
    def test_an_embedded_texture_is_shown_by_its_size(self):
        self.write("a.ps.json", embedding("A" * 4000))
        self.write("b.ps.json", embedding("B" * 4000))
        for tool, *arguments in (("psdump", "a.ps.json"), ("psdump", "-fcsv", "a.ps.json"),
                                 ("psdump", "--diff", "a.ps.json", "b.ps.json"),
                                 ("psdump", "--diff", "-fjson", "a.ps.json", "b.ps.json"),
                                 ("psconv", "a.ps.json", "-o", "out.ps.json", "--no-copy-assets", "--report=-")):
            with self.subTest(arguments):
                out = self.tool(tool, *arguments, "--no-assets", status=int("--diff" in arguments)).out
                self.assertIn("4000 characters", out)
                self.assertNotIn("A" * 100, out)

    def test_duplicates_go_by_what_the_images_are(self):
        self.write("a.ps.json", embedding(packed(CASES / "spark.png")))
        self.write("b.ps.json", embedding(packed(CASES / "spark.png"), "other.png"))
        self.write("c.ps.json", embedding(packed(EXAMPLES / "cocos/glow.png")))
        for name, image in (("d", "png"), ("e", "png"), ("f", "bmp")):
            shutil.copy(CASES / f"spark.{image}", self.folder / f"{name}.{image}")
            self.write(f"{name}.ps.json", json.dumps({"psjson": 3, "drawing": {"textures": [f"{name}.{image}"]}}))
        run = self.tool("psdump", "--summary", "-fjson", "--no-assets", ".")
        rows = map(json.loads, run.out.splitlines())
        same = {row["path"][-9]: row["same_as"][-9] for row in rows if row["same_as"]}
        self.assertEqual(same, {"b": "a", "e": "d"})
        self.tool("psdump", "--diff", "d.ps.json", "e.ps.json")
        self.tool("psdump", "--diff", "d.ps.json", "f.ps.json", status=1)
