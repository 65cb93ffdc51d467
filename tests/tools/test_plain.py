"""The plainest commands give an output that is the effect, stands alone, and agrees with pslint."""

import json
import os
import re
import shutil
from pathlib import Path

from support import (CASES, EXAMPLES, FORMATS, FULL, SCRIPT, UNIT, ToolTest, changed, particles, unit_using,
                     with_children)

U = "mod/factions/f/units/u"
BROKEN = changed(UNIT, '"0.8"', '"big"')


def overriding(size):
    return f'<particles value="true"><particle-file path="fx.xml"><size value="{size}"/></particle-file></particles>'


class PlainTest(ToolTest):
    def contents(self, folder):
        return {name: (self.folder / folder / name).read_bytes() for name in self.files(folder)}

    def frames(self, effect):
        self.tool("psview", effect, "--sheet", "--size=32", "--force", "-o", "frames.png")
        return (self.folder / "frames.png").read_bytes()

    def mod(self, unit=particles("fx.xml")):
        self.write("mod/mod.xml", "<tech-tree/>")
        self.write("mod/factions/f/f.xml", "<faction/>")
        self.write(f"{U}/u.xml", unit_using(unit))
        self.write(f"{U}/fx.xml", UNIT)
        self.texture(f"{U}/spark.bmp")


class Json(PlainTest):
    def test_json_is_psjson_and_is_drawn_as_its_source(self):
        for source in ("glest/campfire.xml", "txt/fireflies.txt", "gamecrom/fountain.json", "empeld/fireworks.psys"):
            with self.subTest(source):
                self.tool("psconv", EXAMPLES / source, "-o", "out/a.json", "--strict")
                (self.folder / "out").rename(self.folder / "moved")
                self.assertIn("psjson", json.loads(self.read("moved/a.json")))
                self.assertEqual(self.frames("moved/a.json"), self.frames(EXAMPLES / source))
            shutil.rmtree(self.folder / "moved", ignore_errors=True)
        self.assertEqual(self.convert(UNIT, "json"), self.convert(UNIT, "psjson"))

    def test_gamecrom_is_asked_for_by_name_and_known_by_content(self):
        self.tool("psconv", CASES / "unit.xml", "--to=gamecrom", "-o", "a.json")
        self.assertEqual(json.loads(self.read("a.json"))["type"], "ParticleSystem")
        self.assertEqual(self.dump(self.read("a.json"))["source"]["format"], "gamecrom")

    def test_stored_psjson_may_call_gamecrom_json(self):
        stored = (CASES.parent / "psjson-1/system.ps.json").read_text()
        renamed = stored.replace('"json"', '"gamecrom"')
        self.assertNotEqual(stored, renamed)
        self.assertEqual(self.convert(stored, "gamecrom", "--strict"), self.convert(renamed, "gamecrom", "--strict"))

    def test_a_folders_summary_names_the_comments_that_it_drops(self):
        self.mod()
        self.write(f"{U}/fx.xml", changed(UNIT, "<size ", "<!-- a --><!-- b --><size "))
        self.assertRegex(self.tool("psconv", "mod", "--to=json", "-o", "out").err,
                         r" 0 dropped\.\n2 comments are not carried over\.\n")

    def test_the_summary_leaves_general_assumptions_to_the_report(self):
        self.mod()
        run = self.tool("psconv", f"{U}/fx.xml", "-o", "out/fx.txt", "--report", "-")
        self.assertIn('"name": "pixels-per-unit"', run.out)
        self.assertNotIn("pixels-per-unit", run.err)
        self.assertNotIn("pskit-txt", run.err)


class StandsAlone(PlainTest):
    def test_every_target_brings_its_children_and_textures(self):
        self.write("in/a.xml", with_children(UNIT, '<particle-file path="kids/b.xml"/>'))
        self.write("in/kids/b.xml", changed(UNIT, "spark.bmp", "dot.png"))
        self.texture("in/spark.bmp")
        self.texture("in/kids/dot.png")
        for target in (*FORMATS, "godot"):
            self.tool("psconv", "in/a.xml", "--to", target, "-o", f"{target}/")
        shutil.rmtree(self.folder / "in")
        for target in FORMATS:
            self.assertEqual(self.findings("--select=missing-file", "--root", target, target), [], target)
        for target in ("glest", "psjson", "txt", "godot"):
            stems = {name.split(".")[0] for name in self.files(target) if not name.startswith("pskit_")}
            self.assertEqual(stems, {"a", "dot", "spark"}, target)

    def test_an_effect_that_lies_apart_from_its_unit(self):
        self.mod(particles("../../shared/a.xml"))
        parent = changed(UNIT, "spark.bmp", "../../shared/images/dot.bmp")
        self.write("mod/factions/f/shared/a.xml", with_children(parent, '<particle-file path="../../shared/b.xml"/>'))
        self.write("mod/factions/f/shared/b.xml", changed(UNIT, "spark.bmp", "images/dot.bmp"))
        self.texture("mod/factions/f/shared/images/dot.bmp")
        (self.folder / U / "fx.xml").unlink()
        for target in ("json", "txt", "gamecrom", "psys"):
            self.tool("psconv", "mod", "--to", target, "-o", target)
            self.assertEqual(self.findings("--select=missing-file", "--root", target, target), [], target)
        self.assertEqual(self.frames("json/factions/f/shared/a.ps.json"), self.frames("mod/factions/f/shared/a.xml"))

    def test_luminance_becomes_alpha_where_the_engine_has_none(self):
        for target in ("txt", "gamecrom", "psys"):
            run = self.tool("psconv", CASES / "unit.xml", "--to", target, "-o", f"{target}/")
            self.assertNotIn("luminance", run.err)
            self.assertEqual((self.folder / target / "spark.png").read_bytes()[25], 6, "the colour type of RGBA")

    def test_no_copy_assets_leaves_paths_as_they_are(self):
        self.write("a.xml", with_children(UNIT, '<particle-file path="b.xml"/>'))
        self.write("b.xml", UNIT)
        self.tool("psconv", "a.xml", "-o", "out/a.json", "--no-copy-assets")
        self.assertEqual(self.files("out"), ["a.json"])
        self.assertEqual(self.read("out/a.json"), self.tool("psconv", "a.xml", "--to=json").out)
        self.tool("psconv", "a.xml", "-o", "b.json", "--no-copy-assets", "--copy-assets", status=2)

    def test_a_name_that_another_image_has_gets_a_number_across_runs(self):
        first = self.texture("a/spark.bmp").read_bytes()
        second = first[:-1] + bytes([first[-1] ^ 1])
        self.write("b/spark.bmp", second)
        for name, flags in (("a", []), ("b", ["--force"]), ("b", []), ("a", [])):
            self.tool("psconv", self.write(f"{name}/{name}.xml", UNIT), "-o", f"out/{name}.json", *flags)
        written = self.contents("out")
        self.assertEqual(list(written), ["a.json", "b.json", "spark-2.bmp", "spark.bmp"])
        self.assertEqual((written["spark.bmp"], written["spark-2.bmp"]), (first, second))
        self.assertIn('"spark-2.bmp"', self.read("out/b.json"))

    def test_a_texture_that_is_beside_the_output_is_not_called_written(self):
        self.texture("spark.bmp")
        self.assertNotIn("spark", self.tool("psconv", self.write("a.xml", UNIT), "-o", "a.json").err)
        self.assertEqual(self.files(), ["a.json", "a.xml", "spark.bmp"])

    def test_a_missing_texture_fails_the_run(self):
        self.write("a.xml", UNIT)
        self.assertIn("cannot copy spark.bmp", self.tool("psconv", "a.xml", "-o", "a.json", status=2).err)

    def test_the_file_of_a_use_that_is_gone_is_named(self):
        self.mod(overriding(9))
        for _ in range(2):
            self.assertNotIn("warning", self.tool("psconv", "mod", "--to=json", "-o", "out").err)
        self.mod()
        self.assertRegex(self.tool("psconv", "mod", "--to=json", "-o", "out", "--force").err,
                         r"warning: out/factions/f/units/u/fx\.u\.ps\.json ")

    def test_godot_gets_no_name_that_it_cannot_open(self):
        self.texture("in/spark.bmp")
        self.write(os.fsdecode(b"in/caf\xe9.xml"), UNIT)
        self.write("in/thé.xml", UNIT)
        self.assertIn("not UTF-8", self.tool("psconv", "in", "--to=godot", "-o", "out", status=2).err)
        self.assertEqual([name for name in self.files("out") if name.endswith(".tscn")], ["thé.tscn"])

    def test_a_motionless_point_differs_only_when_it_is_moved(self):
        def difference(target, effect):
            run = self.tool("psconv", "-", "--to", target, "-q", "--compare", stdin=effect)
            return re.search(r"centre (\d+)%, spread (\d+)%", run.err).groups()

        for target in FORMATS:
            self.assertEqual(difference(target, '{"psjson": 2, "emission": {"rate": 10}}'), ("0", "0"), target)
        self.assertNotEqual(difference("gamecrom", (FULL / "projectile.xml").read_text()), ("0", "0"))


class AgreesWithPslint(PlainTest):
    def run_all(self, status, *flags):
        """What psconv, psdump and psview say about the mod. pslint must end as they do."""
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        self.tool("pslint", "mod", *flags, status=status)
        commands = (("psconv", "--to=json", "-o", "out"), ("psdump", "--summary"),
                    ("psview", "--size=32", "-o", "a.png"))
        return [self.tool(*command, "mod", *flags, status=status).err for command in commands]

    def test_what_is_excluded_is_passed_over(self):
        self.mod()
        self.write("mod/drafts/wip.xml", BROKEN)
        said = self.run_all(0, "--exclude=drafts")
        self.write("mod/.pslint.json", '{"exclude": ["drafts"]}')
        self.assertNotIn("wip", "".join(said + self.run_all(0)))
        self.assertEqual(self.files("out"),
                         ["effects.manifest.json", "factions/f/units/u/fx.ps.json", "factions/f/units/u/spark.bmp"])

    def test_an_effect_that_a_unit_uses_may_have_any_extension(self):
        self.mod()
        (self.folder / U / "fx.xml").rename(self.folder / U / "fx.dat")
        self.write(f"{U}/u.xml", unit_using(particles("fx.dat")))
        self.run_all(0)
        self.assertIn("factions/f/units/u/fx.ps.json", self.files("out"))
        self.assertIn("changed mod/factions/f/units/u/fx.dat", self.tool("psedit", "scale", "2", "mod").err)
        self.write(f"{U}/fx.dat", BROKEN)
        self.run_all(1)

    def test_an_excluded_child_still_comes_with_its_parent(self):
        self.mod()
        self.write(f"{U}/fx.xml", with_children(UNIT, '<particle-file path="kid.xml"/>'))
        self.write(f"{U}/kid.xml", UNIT)
        self.run_all(0, "--exclude=kid.xml")
        self.assertEqual(self.findings("--root=out", "out"), [])

    def test_an_effect_that_nothing_uses_is_only_warned_of(self):
        self.mod()
        for name, text in (("number", BROKEN), ("texture", changed(UNIT, "spark.bmp", "gone.bmp")),
                           ("child", with_children(UNIT, '<particle-file path="gone.xml"/>')), ("cut", UNIT[:300])):
            with self.subTest(name):
                self.write(f"{U}/old.xml", text)
                self.assertRegex(self.run_all(0)[0], r"old\.xml.*warning")
                self.assertIn("factions/f/units/u/fx.ps.json", self.files("out"))

    def test_the_same_effect_fails_once_it_is_used_or_named(self):
        self.mod()
        self.write(f"{U}/old.xml", BROKEN)
        self.tool("psconv", f"{U}/old.xml", "-o", "a.json", status=1)
        self.mod(particles("fx.xml", "old.xml"))
        self.run_all(1)

    def test_a_diff_names_the_same_unit_however_its_sides_are_given(self):
        self.mod(overriding(9))
        shutil.copytree(self.folder / "mod", self.folder / "old/mod")
        self.mod(overriding(5))
        said = [self.tool("psdump", "--diff", f"old/{U}/fx.xml", start / U / "fx.xml", status=1).out
                for start in (Path(), self.folder)]
        self.assertRegex(said[0], r"used by +u\.xml")
        self.assertEqual(said[1], said[0])

    def test_a_broken_unit_is_named(self):
        whole = unit_using(overriding(9))
        for name, text in (("UTF-16", whole.encode("utf-16")), ("cut", whole[:-20]), ("empty", ""),
                           ("missing effect", changed(whole, "fx.xml", "gone.xml")),
                           ("bad override", unit_using(overriding("big")))):
            with self.subTest(name):
                self.mod()
                self.write(f"{U}/u.xml", text)
                for said in self.run_all(1):
                    self.assertRegex(said, r"u\.xml.*error")


COMMENTED = {
    "a.xml": UNIT.replace("<unit-", "<!-- note 1 -->\n<unit-").replace("<size ", "<!-- note 2\n\tgoes on -->\n\t<size ")
    .replace('<speed value="2"/>', '<speed value="2"/> <!-- note 3 --> <!-- note 4 -->')
    .replace("</unit-", "<!-- note 5 <speed/> -->\n</unit-") + "<!-- note 6 -->\n",
    "a.txt": "// note 1\nemitSpeed = 50; // note 2\n// note 3\nparticleLifeMs = 2000; scale = 2; // note 4\n"
             "// note 5\nimageFileName = spark.png;\n// note 6\n",
    "a.psys": "# note 1\n" + SCRIPT + "    SpawnRate = 0.5f # note 2\n    /* note 3\n    goes on */\n"
              "    def helper(n as int): # note 4\n        # note 5\n        return n\n# note 6\n",
}


class Normalizing(PlainTest):
    def normalized(self, name, text):
        self.write(name, text)
        self.tool("psconv", name, "-o", name, "--force", "--strict")
        return self.read(name)

    def test_each_comment_stays_once_and_twice_gives_the_same(self):
        for name, text in COMMENTED.items():
            with self.subTest(name):
                once = self.normalized(name, text)
                self.assertEqual(sorted(re.findall(r"note (\d)", once)), list("123456"), once)
                self.assertEqual(self.normalized(name, once), once)
                self.assertEqual(self.normalized(name, "\ufeff" + text.replace("\n", "\r\n").rstrip()), once)
                self.assertEqual(self.dump(once) | {"info": 0}, self.dump(text) | {"info": 0})

    def test_a_comment_stays_by_its_value(self):
        for name, pattern in (("a.xml", r'goes on -->\n\t<size .*<speed value="2"/> <!-- note 3 --> <!-- note 4'),
                              ("a.txt", r"\A// note 1\n.*// note 5\nimageFileName.*emitSpeed = 50; // note 2\n"),
                              ("a.psys", r"# note 2\n    SpawnRate.*goes on \*/\n    def helper")):
            self.assertRegex(self.normalized(name, COMMENTED[name]), "(?s)" + pattern)

    def test_a_docstring_stays_below_what_it_describes(self):
        text = changed(SCRIPT, ":\n", ':\n"""Sparks."""\n    SpawnRate = 0.5f\n') + '    """Small."""\n'
        once = self.normalized("a.psys", text + '    def helper():\n    """Idle."""\n        pass\n')
        self.assertRegex(once, r'(?s)Controller:\n"""Sparks.*png"\n    """Small.*helper\(\):\n    """Idle')
        self.assertEqual((once.count('"""'), self.normalized("a.psys", once)), (6, once))

    def test_a_suppression_still_works(self):
        self.texture("spark.bmp")
        text = (CASES / "over-200-alive.xml").read_text()
        self.assertTrue(self.findings("--severity=note", self.write("a.xml", text)))
        self.normalized("a.xml", changed(text, "<emission-rate", "<!-- pslint: ignore pool-full --> <emission-rate"))
        self.assertEqual(self.findings("--severity=note", "a.xml"), [])

    def test_a_mod_gains_no_file(self):
        self.mod(overriding(9))
        self.write(f"{U}/fx.xml", changed(COMMENTED["a.xml"], "spark.bmp", "images/dot.bmp"))
        self.texture(f"{U}/images/dot.bmp")
        (self.folder / "link").symlink_to("mod")
        before = self.files("mod")
        for source, output in (("mod", "mod"), ("link", "mod"), ("mod", "link")):
            self.tool("psconv", source, "--to=glest", "-o", output, "--force")
            self.assertEqual(self.files("mod"), before, (source, output))
            self.assertRegex(self.read(f"{U}/fx.xml"), "(?s)note 1.*images/dot.bmp")
