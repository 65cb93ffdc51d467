"""--from settles which format a file is in, in every tool."""

import json

from support import EXAMPLES, ToolTest, tables

BARE = '{"rate": 20}\n'


class From(ToolTest):
    def test_a_file_that_no_format_claims_is_read_as_told(self):
        self.write("a.dat", BARE)
        for tool, *arguments in [["pslint"], ["psdump"], ["psconv", "--to", "json"], ["psview", "-o", "a.png"]]:
            with self.subTest(tool):
                run = self.tool(tool, "a.dat", *arguments, status=None)
                self.assertIn("not-an-effect", run.out + run.err)
                self.tool(tool, "--from", "gamecrom", "a.dat", *arguments)

    def test_it_holds_for_standard_input(self):
        self.assertEqual(json.loads(self.convert(BARE, "json", "--from", "gamecrom"))["source"]["format"], "gamecrom")

    def test_it_overrules_the_extension_and_the_content(self):
        self.write("a.ps.json", '{"type": "ParticleSystem", "particleData": {"rate": 20}}')
        self.tool("pslint", "a.ps.json", status=1)
        self.tool("pslint", "--from", "gamecrom", "a.ps.json")
        self.assertIn("a.ps.json error syntax", self.findings("--from", "xml", "a.ps.json"))

    def test_a_folder_keeps_its_other_files(self):
        self.write("fx/package.json", '{"name": "a"}')
        self.write("fx/a.json", '{"psjson": 2}')
        self.write("fx/b.ps.json", '{"type": "ParticleSystem", "particleData": {"rate": 20}}')
        self.assertEqual([f for f in self.findings("--from", "gamecrom", "fx") if " error " in f], [])

    def test_only_a_format_that_is_read_is_taken_and_offered(self):
        for name in ("godot", "nothing"):
            error = self.tool("pslint", "--from", name, "-", status=2).err
            for source in tables()["formats"]:
                self.assertIn(source, error)
        self.assertNotIn("godot", self.tool("psdump", "--help").out)
        self.assertIn("godot", self.tool("psconv", "--help").out)


class Choices(ToolTest):
    EDITOR = EXAMPLES / "pixi/coins_from_editor.json"

    def test_json_from_another_json_says_which_it_is(self):
        self.assertIn("--to pixi writes the input's format", self.tool("psconv", self.EDITOR, "-o", "a.json").err)
        self.assertNotIn("input's format", self.tool("psconv", self.EDITOR, "--to=json", "-o", "b.json").err)

    def test_an_upgrade_that_would_draw_nothing_says_so(self):
        self.assertIn("names no texture", self.tool("psconv", self.EDITOR, "-o", "a.pixi.json").err)
        run = self.tool("psconv", self.EDITOR, "--texture", EXAMPLES / "pixi/star.png", "-o", "b.pixi.json")
        self.assertNotIn("names no texture", run.err)

    def test_an_effect_with_no_texture_is_offered_one_for_every_target(self):
        for n, target in enumerate((["json"], ["json", "--resolve"], ["godot"], ["cocos"], ["glest"])):
            arguments = ("psconv", self.EDITOR, "--to", *target, "--force", "-o", f"out{n}/")
            self.assertEqual(self.tool(*arguments).err.count("--texture FILE"), 1, target)
            self.assertNotIn("--texture FILE", self.tool(*arguments, "--texture", EXAMPLES / "pixi/star.png").err)
        self.assertIn("--texture FILE", self.tool("psview", self.EDITOR, "--size=32", "-o", "a.png").err)

    def test_a_scene_is_only_written(self):
        self.tool("psconv", EXAMPLES / "pex/stars.pex", "--to=plist", "-o", "out/")
        self.tool("psconv", "out/stars.plist", "-o", "a.tscn")
        self.assertIn("writes godot files, but cannot read them", self.tool("pslint", "a.tscn", status=1).out)
