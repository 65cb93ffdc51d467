"""What a run of psconv or psview may write over, and what goes with an output."""

import json
import os
import shutil
import subprocess

from support import (BUILD, CASES, EXAMPLES, FORMATS, UNIT, WINE, ToolTest, as_seen, changed, particles, unit_using,
                     with_children, with_elements)


def textured(path):
    return changed(UNIT, "spark.bmp", path)


def parent_of(child, texture="spark.bmp", overrides=""):
    return with_children(textured(texture), f'<particle-file path="{child}">{overrides}</particle-file>')


class WritesTest(ToolTest):
    def contents(self, folder="."):
        return {name: (self.folder / folder / name).read_bytes() for name in self.files(folder)}

    def refused(self, why, *arguments, tool="psconv"):
        before = self.contents()
        self.assertIn(why, self.tool(tool, *arguments, status=2).err)
        self.assertEqual(self.contents(), before)

    def unit(self, mod, effect):
        """Returns the unit's folder."""
        folder = f"{mod}/factions/f/units/u"
        self.write(f"{folder}/u.xml", unit_using(particles("fx.xml")))
        self.write(f"{folder}/fx.xml", effect)
        return folder


class Inputs(WritesTest):
    def test_a_file_that_describes_the_mod_is_not_written(self):
        self.texture(self.unit("t", UNIT) + "/spark.bmp")
        for name in ("t/t.xml", "t/factions/f/f.xml"):
            self.write(name, "<faction/>")
            self.refused("reads", "t", "--to=txt", "-o", "out", "--force", "--report", name)

    def test_a_stream_that_leads_to_a_file_is_added_to(self):
        self.texture("spark.bmp")
        self.write("a.xml", UNIT)
        with self.write("log", "before\n").open("a") as log:
            self.tool("psconv", "a.xml", "--to=txt", "-o", "/dev/fd/1", stdout=log)
            self.tool("psconv", "a.xml", "-o", "a.txt", "--report", "/dev/fd/1", stdout=log)
        self.assertRegex(self.read("log"), r"(?s)\Abefore\n.*emitSpeed.*conversions")

    def test_the_file_behind_standard_input_is_only_normalized(self):
        self.texture("spark.bmp")
        # On Windows both are refused.
        for target, status in (("txt", 2), ("glest", 2 if WINE else 0)):
            command = [BUILD / "tools/psconv", "-", "--to", target, "-o", "a.xml", "--force"]
            if WINE:
                # Wine cannot tell which file it is unless it has opened it.
                program = as_seen(BUILD / "package/psconv.exe").replace("/", "\\")
                command = ["wine", "cmd", "/c", program, *command[1:], "<a.xml"]
            with self.write("a.xml", UNIT).open() as source:
                run = subprocess.run(command, cwd=self.folder, stdin=source, capture_output=True, check=False)
            self.assertEqual(run.returncode, status, run.stderr)
            self.assertIn("<size ", self.read("a.xml"))

    def test_force_normalizes_a_file_onto_itself(self):
        self.texture("spark.bmp")
        self.write("a.xml", UNIT.replace("<size ", "<size    "))
        self.tool("psconv", "a.xml", "-o", "a.xml", status=2)
        self.tool("psconv", "a.xml", "-o", "a.xml", "--force")
        self.assertEqual(self.read("a.xml"), self.convert(UNIT, "glest", "--no-assets"))

    def test_force_normalizes_a_folder_onto_itself(self):
        self.texture("in/spark.bmp")
        self.write("in/a.xml", parent_of("b.xml"))
        for more in ([], ["--copy-assets"]):
            self.write("in/b.xml", UNIT.replace("<size ", "<size    "))
            self.tool("psconv", "in", "--to=glest", "-o", "in", "--force", *more)
            self.assertEqual(self.files("in"), ["a.xml", "b.xml", "spark.bmp"])
            self.assertEqual(self.read("in/b.xml"), self.convert(UNIT, "glest", "--no-assets"))

    def test_nothing_that_is_read_is_written(self):
        unit = self.unit("mod", parent_of("child.xml"))
        self.write(f"{unit}/child.xml", textured("dot.png"))
        self.write(".pslint.json", "{}")
        self.texture(f"{unit}/spark.bmp")
        self.texture(f"{unit}/dot.png")
        (self.folder / "through").symlink_to(unit)
        names = ["fx.xml", "u.xml", "child.xml", "spark.bmp", "dot.png", "../../../../../.pslint.json"]
        for number, name in enumerate(names):
            (self.folder / f"soft{number}.png").symlink_to(f"{unit}/{name}")
            os.link(self.folder / unit / name, self.folder / f"hard{number}.png")
            # Windows takes ".." off the text of a path, so after a link it would lead out of the test's folder.
            linked = [] if WINE and ".." in name else [f"through/./{name}"]
            for path in (f"{unit}/{name}", *linked, f"soft{number}.png", f"hard{number}.png"):
                with self.subTest(path):
                    common = ["this run reads", f"{unit}/fx.xml", "-o"]
                    self.refused(*common, path, "--to=txt", "--force")
                    self.refused(*common, "new.txt", "--report", path, "--force")
                    if path.endswith(".png"):
                        self.refused(*common, path, tool="psview")

    def test_a_copy_gives_way_to_a_texture_that_a_later_batch_reads(self):
        self.write("a.xml", textured("star.bmp"))
        self.texture("star.bmp")
        star = self.texture("star.png").read_bytes()
        for number in range(40):
            self.unit(f"mods/{number:02}", changed(UNIT, '<texture value="true"', '<texture value="false"'))
        self.unit("mods/39", textured("../../../../../../star.png"))
        self.tool("psconv", ".", "-o", ".", "--to=gamecrom", "--copy-assets", "--force")
        self.assertEqual((self.folder / "star.png").read_bytes(), star)
        self.assertIn('"star-2.png"', self.read("a.json"))


class Reports(WritesTest):
    def test_a_report_replaces_only_a_report(self):
        arguments = [CASES / "unit.xml", "-o", "a.txt", "--report"]
        self.write("notes.json", '{"version": 1, "notes": []}')
        self.refused("not a report", *arguments, "notes.json")
        self.refused("an output", *arguments, "./a.txt", "--force")
        self.tool("psconv", *arguments, "notes.json", "--force")
        self.tool("psconv", CASES / "splash.xml", "--to=gamecrom", "--report", "notes.json")
        self.assertEqual(json.loads(self.read("notes.json"))["conversions"][0]["to"], "gamecrom")

    def test_a_report_never_replaces_an_effect(self):
        for target, extension in FORMATS.items():
            self.write("b" + extension, self.convert(UNIT, target))
            self.refused("an effect", CASES / "unit.xml", "-o", "a.txt", "--force", "--report", "b" + extension)

    def test_a_report_tells_of_a_file_in_the_way(self):
        self.write("a.txt", "mine")
        run = self.tool("psconv", CASES / "unit.xml", "-o", "a.txt", "--report=-", status=2)
        (conversion,) = json.loads(run.out)["conversions"]
        self.assertEqual((conversion["status"], conversion["outputs"]), ("not-written", []))

    def test_quiet_still_compares(self):
        run = self.tool("psconv", CASES / "unit.xml", "--to=txt", "-q", "--compare")
        self.assertRegex(run.err, r"\A.*differs in alive \d+%.*\n\Z")
        run = self.tool("psconv", EXAMPLES / "glest", "--to=txt", "-oout", "-q", "--compare")
        self.assertRegex(run.err, r"\AIn simulation.*\n\Z")


class Companions(WritesTest):
    def test_different_children_get_different_files_with_any_number_of_threads(self):
        for number, name in enumerate(["big fire", "big_fire", "big+fire"]):
            self.write(f"{number}/trail.xml", changed(UNIT, "0.8", f"0.{number + 1}"))
            self.write(f"in/{name}.xml", parent_of(f"../{number}/trail.xml"))
        for jobs in "14":
            self.tool("psconv", "in", "--to=txt", "-o", f"out{jobs}", "--force", "--no-copy-assets", "-j", jobs)
        written = self.contents("out1")
        self.assertEqual((len(written), len(set(written.values()))), (6, 6))
        self.assertEqual(written, self.contents("out4"))

    def test_two_spellings_of_one_output(self):
        self.write("in/a/fx.xml", UNIT)
        self.write("in/b/fx.xml", changed(UNIT, "0.8", "0.1"))
        (self.folder / "out/a").mkdir(parents=True)
        (self.folder / "out/b").symlink_to("a")
        run = self.tool("psconv", "in", "--to=txt", "-oout", "--force", "--no-copy-assets", status=2)
        self.assertIn("taken by the input in/a/fx.xml", run.err)
        self.tool("psconv", "in", "--to=txt", "-oapart", "--no-copy-assets")
        self.assertEqual(self.read("out/a/fx.txt"), self.read("apart/a/fx.txt"))

    def test_a_copied_folder_stands_alone(self):
        self.write("src/in/top.xml", parent_of("../kids/middle.xml", "top.bmp", '<size value="7"/>'))
        self.write("src/kids/middle.xml", parent_of("deep/last.xml", "middle.bmp"))
        self.write("src/kids/deep/last.xml", textured("last.bmp"))
        for name in ("in/top", "kids/middle", "kids/deep/last"):
            image = self.texture(f"src/{name}.bmp")
            # Equal images would be one file.
            image.write_bytes(image.read_bytes()[:-3] + name[-3:].encode())
        sources = {"file": "src/in/top.xml", "folder": "src/in", "all": "src"}
        for target in FORMATS:
            for name, source in sources.items():
                self.tool("psconv", source, "--to", target, "--copy-assets", "-o", f"out/{target}-{name}/")
        shutil.rmtree(self.folder / "src")
        for target in FORMATS:
            for name in sources:
                with self.subTest(f"{target}-{name}"):
                    out = f"out/{target}-{name}"
                    self.tool("pslint", "--root", out, out)
                    if target in ("glest", "psjson", "txt"):
                        self.assertGreaterEqual(len(self.files(out)), 6, self.files(out))

    def test_an_effect_from_a_units_subfolder_stands_alone(self):
        self.write("mod/factions/f/units/u/u.xml", unit_using(particles("fx/a.xml")))
        source = self.write("mod/factions/f/units/u/fx/a.xml", textured("fx/spark.bmp"))
        self.texture("mod/factions/f/units/u/fx/spark.bmp")
        for target in FORMATS:
            self.tool("psconv", source, "--to", target, "--copy-assets", "-o", f"{target}/")
            self.tool("pslint", "--root", target, target)

    def test_every_texture_of_a_gae_effect_is_copied(self):
        names = ["spark.bmp", "x/one.bmp", "x/two.bmp"]
        self.write("in/a.xml", with_elements(UNIT, '<textures><texture path="x/one.bmp" luminance="true"/>'
                                                   '<texture path="x/two.bmp" luminance="true"/></textures>'))
        for name in names:
            self.texture(f"in/{name}")
        self.tool("psconv", "in/a.xml", "-o", "out/a.xml", "--copy-assets")
        self.assertLessEqual({"one.bmp", "two.bmp"}, set(self.files("out")))
        self.tool("pslint", "--root=out", "out")

    def test_pslint_finds_the_textures_of_a_mod_in_txt(self):
        for mod in ("repo/t", "repo/a/b/c/d/e/f/t"):
            self.texture(self.unit(mod, UNIT) + "/spark.bmp")
        self.tool("psconv", "repo", "--to=txt", "--copy-assets", "-o", "out")
        self.assertEqual(self.findings("out"), [])

    def test_what_cannot_be_copied_fails_the_run(self):
        self.write("a.xml", UNIT)
        run = self.tool("psconv", "a.xml", "-o", "out/a.json", "--copy-assets", status=2)
        self.assertIn("cannot copy spark.bmp", run.err)
        self.texture("spark.bmp")
        self.write("b.xml", parent_of("gone.xml"))
        run = self.tool("psconv", "b.xml", "-o", "out/b.xml", "--copy-assets", status=2)
        self.assertIn("cannot copy gone.xml", run.err)

    def test_a_shared_texture_is_one_file_and_namesakes_are_numbered(self):
        self.texture("in/spark.bmp")
        for number in range(12):
            self.write(f"in/shares{number}.xml", UNIT)
            self.write(f"in/owns{number}.xml", textured(f"{number}/dot.bmp"))
            self.texture(f"in/{number}/dot.bmp")
        run = self.tool("psconv", "in", "--to=gamecrom", "--copy-assets", "-o", "out", "--report=-")
        self.assertEqual({name for name in self.files("out") if name.endswith(".png")},
                         {"spark.png", "dot.png"} | {f"dot-{number}.png" for number in range(2, 13)})
        self.assertEqual(run.out.count("its copy has another name"), 11)
        self.tool("psconv", "in", "--to=gamecrom", "--copy-assets", "-o", "out")

    def test_an_effect_with_one_file_in_the_way_gets_none(self):
        self.write("out/a.json", "mine")
        self.refused("already exists", CASES / "unit.xml", "-o", "out/a.json", "--copy-assets")
