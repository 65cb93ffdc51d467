"""psdump and psconv on a mod's uses: overrides, other folders and kinds, and named users."""

import csv
import io
import json
import re

from support import PROJECTILE, SPLASH, UNIT, ToolTest, changed, particles, unit_using, with_children, with_elements

UNITS = "t/factions/f/units"
BIG = '<radius value="5"/><size value="2"/>'


def overriding(*references):
    """Each is a path and its overrides."""
    files = "".join(f'<particle-file path="{path}">{inside}</particle-file>' for path, inside in references)
    return f'<particles value="true">{files}</particles>'


def attack(inside=""):
    return (f'<projectile value="true"><particle value="true" path="arrow.xml">{inside}</particle></projectile>'
            '<splash value="true"><particle value="true" path="boom.xml"/></splash>')


class UsesTest(ToolTest):
    def unit(self, name, *blocks, skill="stop", faction="f", **effects):
        folder = f"t/factions/{faction}/units/{name}"
        self.texture(f"{folder}/spark.bmp")
        for stem, text in effects.items():
            self.write(f"{folder}/{stem}.xml", text)
        return self.write(f"{folder}/{name}.xml", unit_using(*blocks, skill=skill)).relative_to(self.folder)

    def rows(self, *arguments, **options):
        """By label, without its folder."""
        out = self.tool("psdump", "-fcsv", *arguments, **options).out
        rows = [row for row in csv.DictReader(io.StringIO(out)) if not row["child"]]
        by_label = {row["path"].rsplit("/", 1)[-1]: row for row in rows}
        self.assertEqual(len(by_label), len(rows))
        return by_label

    def converted(self, *arguments, **options):
        self.tool("psconv", "--to", "psjson", "-o", "out", "--no-copy-assets", *arguments, **options)
        return {name.rsplit("/", 1)[-1]: json.loads(self.read(f"out/{name}")) for name in self.files("out")
                if name != "effects.manifest.json"}


class Overrides(UsesTest):
    def test_a_use_stands_beside_the_bare_file(self):
        self.unit("u", overriding(("fx.xml", BIG)), fx=UNIT)
        rows = self.rows("t")
        self.assertEqual(list(rows), ["fx.xml", "fx.xml#u"])
        self.assertEqual((rows["fx.xml#u"]["radius"], rows["fx.xml#u"]["size"]), ("5", "2"))
        self.assertNotEqual(rows["fx.xml"]["radius"], "5")
        self.assertEqual([row["used_by"] for row in rows.values()], ["", f"{UNITS}/u/u.xml"])
        self.assertRegex(self.tool("psdump", "t").out,
                         r"(?s)fx.xml#u: .*radius +5 units +override.*used by +t/\S*/u.xml\n")
        info = json.loads(self.tool("psdump", "-fjson", "t").out.splitlines()[1])["info"]
        self.assertEqual((info["path"], info["used_by"], info["origins"]["radius"]),
                         (f"{UNITS}/u/fx.xml#u", [f"{UNITS}/u/u.xml"], "override"))
        files = self.converted("t", "--strict")
        self.assertEqual(self.files("out"),
                         ["effects.manifest.json", "factions/f/units/u/fx.ps.json", "factions/f/units/u/fx.u.ps.json"])
        self.assertEqual(files["fx.u.ps.json"]["spawn"]["radius"], 5)
        self.assertNotEqual(files["fx.ps.json"]["spawn"]["radius"], 5)

    def test_a_use_converts_as_the_same_values_in_a_file_do(self):
        self.unit("u", overriding(("fx.xml", '<energy-max value="77"/>')), particles("same.xml"),
                  fx=UNIT, same=UNIT.replace("<energy-max", '<energy-max value="77"/><energy-max'))
        for target, extension in (("gamecrom", "json"), ("glest", "xml"), ("txt", "txt")):
            self.tool("psconv", "t", "--to", target, "-o", target)
            self.assertEqual(self.read(f"{target}/factions/f/units/u/fx.u.{extension}"),
                             self.read(f"{target}/factions/f/units/u/same.{extension}"))

    def test_the_same_overrides_by_one_user_are_one_use(self):
        self.unit("u", overriding(("fx.xml", BIG), ("fx.xml", '<size value="2.0"/> <radius value="5"/>'),
                                  ("fx.xml", '<size value="3"/>')), fx=UNIT)
        self.assertEqual(list(self.rows("t")), ["fx.xml", "fx.xml#u", "fx.xml#u-2"])
        self.assertEqual(self.converted("t")["fx.u-2.ps.json"]["sizing"]["size"], 3)

    def test_a_taken_name_is_numbered(self):
        self.unit("u", overriding(("fx.xml", BIG)), fx=UNIT, **{"fx.u": UNIT})
        files = self.converted("t")
        self.assertEqual(files["fx.u.ps.json"], files["fx.ps.json"])
        self.assertEqual(files["fx.u-2.ps.json"]["spawn"]["radius"], 5)

    def test_one_output_is_the_bare_file_and_tells_of_the_uses(self):
        self.unit("u", overriding(("fx.xml", BIG)), fx=UNIT)
        run = self.tool("psconv", f"{UNITS}/u/fx.xml", "--to", "psjson", "-q")
        self.assertNotEqual(json.loads(run.out)["spawn"]["radius"], 5)
        self.assertRegex(run.err, r"1 use with overrides.*\(u\)")
        dump = self.tool("psdump", "-fjson", f"{UNITS}/u/fx.xml")
        self.assertEqual(json.loads(dump.out)["spawn"], json.loads(run.out)["spawn"])
        self.assertIn("1 use with overrides", dump.err)
        self.assertIn("1 use with overrides", self.tool("psconv", f"{UNITS}/u/fx.xml", "-o", "one.ps.json").err)
        self.assertEqual(self.read("one.ps.json"), run.out)
        self.tool("psconv", f"{UNITS}/u/fx.xml", "--to", "gamecrom", "-o", "out/")
        self.assertEqual(self.files("out"), ["fx.json", "fx.u.json", "spark.png"])

    def test_a_file_may_be_whole_only_with_its_overrides(self):
        lacking = "\n".join(line for line in UNIT.splitlines() if "<radius" not in line and "<direction" not in line)
        self.unit("u", overriding(("fx.xml", BIG + '<shape value="spherical"/>')), fx=lacking)
        files = self.converted("t")
        self.assertTrue(files["fx.ps.json"]["source"]["partial"])
        self.assertNotIn("partial", files["fx.u.ps.json"]["source"])

    def test_a_broken_override_stops_only_its_use(self):
        self.unit("u", overriding(("fx.xml", '<size value="big"/>'), ("fx.xml", BIG)), fx=UNIT)
        self.assertEqual(sorted(self.converted("t", status=1)), ["fx.ps.json", "fx.u-2.ps.json"])
        self.assertIn("u.xml:3:", self.tool("psdump", "t", status=1).err)
        self.tool("psconv", f"{UNITS}/u/fx.xml", "--to", "gamecrom")

    def test_what_the_engine_does_not_read_in_an_override_is_in_the_ledger(self):
        self.unit("u", overriding(("fx.xml", BIG + '<glitter value="1"/>')), fx=UNIT)
        report = json.loads(self.tool("psconv", "t", "--to", "psjson", "-o", "out", "--report", "-").out)
        use = report["conversions"][1]
        self.assertEqual(use["input"], f"{UNITS}/u/fx.xml#u")
        self.assertEqual([entry["name"] for entry in use["ledger"] if entry["fate"] == "dropped"], ["glitter"])

    def test_overrides_that_the_engine_never_reads_make_no_use(self):
        self.unit("u", particles("fx.xml"), overriding(("fx.xml", BIG)), fx=UNIT)
        self.assertEqual(list(self.rows(f"{UNITS}/u/fx.xml")), ["fx.xml"])
        self.unit("u", overriding(("fx.xml", BIG)))
        self.assertEqual(list(self.rows("t", "--engine", "gae")), ["fx.xml"])

    def test_an_override_may_bring_children_and_a_texture(self):
        other = self.texture(f"{UNITS}/u/other.bmp")
        other.write_bytes(other.read_bytes()[:-3] + b"new")
        self.unit("u", overriding(("fx.xml", '<texture value="true" path="other.bmp" luminance="true"/>'
                                   '<child-particles value="true"><particle-file path="kid.xml"/></child-particles>')),
                  fx=UNIT, kid=UNIT)
        self.tool("psconv", f"{UNITS}/u/u.xml", "--to", "glest", "--copy-assets", "-o", "out")
        self.assertEqual(self.files("out"), ["fx.u.xml", "fx_u.kid.xml", "other.bmp", "spark.bmp"])
        self.tool("pslint", "--root", "out", "out")

    def test_overrides_of_a_child_belong_to_its_parent(self):
        self.unit("u", particles("fx.xml"), kid=UNIT,
                  fx=with_children(UNIT, f'<particle-file path="kid.xml">{BIG}</particle-file>'))
        self.assertEqual(list(self.rows("t")), ["fx.xml", "kid.xml"])


class FoldersAndKinds(UsesTest):
    def share(self, text):
        self.write("t/factions/f/shared/fx.xml", text)
        return [self.unit(name, particles("../../shared/fx.xml")) for name in "ab"]

    def test_another_folder_gives_another_texture(self):
        units = self.share(UNIT)
        self.assertEqual({name: file["source"]["base"] for name, file in self.converted("t").items()},
                         {"fx.ps.json": "../units/a", "fx.b.ps.json": "../units/b"})
        self.tool("psconv", *units, "--to", "gamecrom", "-o", "named")
        self.assertEqual(self.files("named"), ["fx.b.json", "fx.json", "spark-2.png", "spark.png"])

    def test_another_folder_with_the_same_texture_is_the_same_use(self):
        self.texture("t/factions/f/shared/spark.bmp")
        units = self.share(changed(UNIT, "spark.bmp", "../../shared/spark.bmp"))
        self.assertEqual({label: row["used_by"] for label, row in self.rows("t").items()},
                         {"fx.xml": ";".join(map(str, units))})
        self.assertEqual(list(self.rows(*units)), ["fx.xml"])

    def test_another_kind(self):
        both = with_elements(PROJECTILE, "".join(re.findall("<[a-z-]*-(?:spread|fade) .*", SPLASH)))
        self.unit("u", attack().replace("boom", "arrow"), skill="attack", arrow=both)
        self.assertEqual({label: row["kind"] for label, row in self.rows("t").items()},
                         {"arrow.xml": "projectile", "arrow.xml#u": "splash"})


class NamedUsers(UsesTest):
    def archer(self):
        return self.unit("u", particles("fx.xml", "fx.xml"), attack('<size value="2"/>'), skill="attack",
                         fx=UNIT, arrow=PROJECTILE, boom=SPLASH, unused=UNIT)

    def test_a_unit_gives_each_use_once(self):
        unit = self.archer()
        self.assertEqual(list(self.rows(unit)), ["fx.xml", "arrow.xml#u", "boom.xml"])
        files = self.converted(unit, "--strict")
        self.assertEqual(self.files("out"), ["arrow.u.ps.json", "boom.ps.json", "fx.ps.json"])
        lines = self.tool("psdump", "-fjson", unit).out.splitlines()
        self.assertEqual([json.loads(line)["kind"] for line in lines], ["unit", "projectile", "splash"])
        self.assertEqual(files["arrow.u.ps.json"]["sizing"]["size"], 2)

    def test_naming_its_effects_too_repeats_nothing(self):
        self.assertEqual(sorted(self.rows(self.archer(), f"{UNITS}/u/arrow.xml")),
                         ["arrow.xml", "arrow.xml#u", "boom.xml", "fx.xml"])

    def test_a_resource_and_a_tileset(self):
        model = f'<model>{overriding(("fx.xml", BIG))}</model>'
        self.write("t/factions/f/f.xml", "<faction/>")
        for folder, text in (("t/resources/gold", f'<resource><type value="tech">{model}</type></resource>'),
                             ("wood", f"<tileset><objects><object>{model}</object></objects></tileset>")):
            name = folder.rsplit("/", 1)[-1]
            self.write(f"{folder}/fx.xml", UNIT)
            rows = self.rows(self.write(f"{folder}/{name}.xml", text))
            self.assertEqual({label: row["radius"] for label, row in rows.items()}, {f"fx.xml#{name}": "5"})

    def test_several_effects_need_a_folder(self):
        unit = self.archer()
        for arguments in (("--to", "gamecrom"), ("-o", "one.json")):
            run = self.tool("psconv", unit, *arguments, status=2)
            self.assertEqual(run.err.count("give -o DIR"), 1)
            self.assertEqual(run.out, "")
        self.assertNotIn("one.json", self.files())

    def test_one_effect_may_go_to_a_file_but_never_to_one_that_is_read(self):
        unit = self.unit("u", overriding(("fx.xml", BIG)), fx=UNIT)
        self.assertEqual(json.loads(self.tool("psconv", unit, "--to", "psjson").out)["spawn"]["radius"], 5)
        before = {name: self.read(f"{UNITS}/u/{name}") for name in ("u.xml", "fx.xml")}
        for name in before:
            self.tool("psconv", unit, "--force", "-o", f"{UNITS}/u/{name}", status=2)
        self.tool("psconv", unit, "--force", "--to", "gamecrom", "-o", "out", "--report", f"{UNITS}/u/fx.xml", status=2)
        self.unit("u", particles("fx.xml"))
        self.tool("psconv", unit, "--force", "--to", "glest", "-o", f"{UNITS}/u")
        self.assertEqual(self.read(f"{UNITS}/u/fx.xml"), before["fx.xml"])

    def test_a_missing_effect_is_told(self):
        run = self.tool("psdump", self.unit("u", particles("fx.xml", "gone.xml"), fx=UNIT), status=1)
        self.assertIn("gone.xml", run.err)
        self.assertIn("fx.xml: unit effect", run.out)

    def test_a_unit_with_no_effects(self):
        self.assertIn("uses none", self.tool("psdump", self.unit("u"), status=1).err)

    def test_too_many_uses_are_refused(self):
        unit = self.unit("u", overriding(*(("fx.xml", f'<size value="{n}"/>') for n in range(1, 2002))), fx=UNIT)
        self.assertIn("past the limit of 2000", self.tool("psconv", unit, "--to", "txt", status=2).err)


class WhatADumpShows(UsesTest):
    def table(self, text):
        return self.tool("psdump", "--verbose", "--no-assets", "-", stdin=text).out

    def test_the_overrides_of_a_child_that_cannot_be_loaded(self):
        text = with_children(UNIT, '<particle-file path="gone.xml"><offset x="0" y="60" z="0"/>'
                                   '<relativeDirection value="false"/></particle-file>')
        child = self.table(text).split("<stdin> > gone.xml: cannot be loaded")[1]
        self.assertRegex(child, r"offset +0, 60, 0 units +override")
        self.assertRegex(child, r"relativeDirection +false +override")
        self.assertEqual(self.dump(text)["info"]["children"][0]["overrides"], {"offset": [0, 60, 0]})
        row = list(csv.DictReader(io.StringIO(self.tool("psdump", "-fcsv", "-", stdin=text).out)))[1]
        self.assertEqual((row["child"], row["offset_y"], row["alive"]), ("gone.xml", "60", ""))

    def test_every_default_in_force(self):
        text = re.sub("<relativeDirection.*", "", UNIT)
        table = self.table(text)
        self.assertRegex(table, r"relativeDirection +true +engine default")
        defaults = [name.removeprefix("glest.") for name, origin in self.dump(text)["info"]["origins"].items()
                    if origin == "engine default"]
        missing = [name for name in defaults if not re.search(rf" {re.escape(name)} .* engine default", table)]
        # The linear shape does not use it.
        self.assertEqual(missing, ["min_radius"])

    def test_an_ignored_spread(self):
        text = re.sub('<energy-var value="[^"]*"', '<energy-var value="8"', SPLASH)
        table = self.table(text)
        self.assertRegex(table, r" life +[0-9.]+ s +file: energy-max \d+\n")
        self.assertRegex(table, r"life_spread +0.2 s +file: energy-var 8; ignored: a splash")
        self.assertIn("life_spread", self.dump(text)["info"]["ignored"])
        self.assertIn("life_spread", self.rows("-", stdin=text)["<stdin>"]["ignored"].split(";"))
