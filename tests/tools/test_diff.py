"""psdump --diff."""

import json
import os
import pty
import shutil

import jsonschema
from support import EXAMPLES, FULL, SOURCE, UNIT, ToolTest, changed, particles, unit_using, with_children

SCHEMA = json.loads((SOURCE / "schemas/psdump-diff.schema.json").read_text())
BIG = changed(UNIT, '<size value="0.8"/>', '<size value="8"/>')
FIRE, MAGE = "units/mage/fire.xml", "units/mage/mage.xml"


def sized(path, size):
    return f'<particle-file path="{path}"><size value="{size}"/></particle-file>'


def mage_with(*sizes, path="fire.xml"):
    return unit_using(f'<particles value="true">{"".join(sized(path, size) for size in sizes)}</particles>')


def with_skills(**blocks):
    skills = (f'<skill><type value="stop"/><name value="{name}"/>{block}</skill>' for name, block in blocks.items())
    return f"<unit><skills>{''.join(skills)}</skills></unit>"


class TwoSides(ToolTest):
    def sides(self, name, old, new):
        for side, text in (("old", old), ("deep/new", new)):
            if text is not None:
                self.texture(self.write(f"{side}/{name}", text).with_name("spark.bmp"))

    def report(self, old="old", new="deep/new", status=1, **options):
        self.tool("psdump", "--diff", old, new, status=status, **options)
        report = json.loads(self.tool("psdump", "--diff", "-fjson", old, new, status=status, **options).out)
        jsonschema.validate(report, SCHEMA)
        self.assertEqual(report["complete"], status != 2)
        return report["effects"]

    def diff(self, *paths, **options):
        return [(f"{effect['status']} {effect['path']}",
                 *((c.get("child", "") + ":" + c["parameter"], c["old"], c["new"]) for c in effect["changes"]))
                for effect in self.report(*paths, **options)]

    def units(self, status=1):
        return json.loads(self.tool("psdump", "--diff", "-fjson", "old", "deep/new", status=status).out)["units"]

    def table(self, *flags, status=1):
        return self.tool("psdump", "--diff", *flags, "old", "deep/new", status=status).out


class Diff(TwoSides):
    def test_only_what_differs_is_shown_with_its_cost(self):
        self.sides("a.xml", UNIT, changed(BIG, '<emission-rate value="3"/>', '<emission-rate value="6"/>'))
        self.sides("same.xml", UNIT, UNIT)
        self.assertEqual(self.diff(), [("changed a.xml", (":rate", 120, 240), (":size", 0.8, 8))])
        effect = self.report()[0]
        self.assertAlmostEqual(effect["particles"]["new"] / effect["particles"]["old"], 2, delta=0.2)
        self.assertGreater(effect["overdraw"]["new"], 50 * effect["overdraw"]["old"])
        out = self.tool("psdump", "--diff", "old/a.xml", "deep/new/a.xml", status=1).out
        self.assertRegex(out, r"rate +120 particles/s -> 240 particles/s\n +size +0.8 units -> 8 units\n +cost")

    def test_a_use_is_compared_with_the_file_made_of_it(self):
        self.sides(FIRE, UNIT, None)
        self.sides(MAGE, mage_with(2, 3), None)
        self.tool("psconv", "old", "--to", "psjson", "-o", "deep/new")
        self.assertEqual(self.diff(status=0), [])
        self.assertEqual(self.diff("deep/new", "old", status=0), [])
        self.sides(MAGE, mage_with(5, 3), None)
        self.assertEqual(self.diff(), [("changed units/mage/fire.mage.ps.json", (":size", 5, 2))])

    def test_how_and_where_it_is_written_does_not_count(self):
        text = changed(UNIT, '<speed value="2"/>', '<!-- quick --> <speed value="2.0"/>').replace("\t", "  ")
        text = changed(text, '"spark.bmp"', '"./spark.bmp"').replace("\n", "\r\n")
        self.sides(FIRE, UNIT, text)
        self.sides(MAGE, mage_with("1"), mage_with("1.0"))
        for name in ("", FIRE, MAGE):
            self.assertEqual(self.tool("psdump", "--diff", f"old/{name}", f"deep/new/{name}").out, "")
        self.assertEqual(self.diff("-", f"old/{FIRE}", stdin=UNIT, status=0), [])

    def test_every_format_equals_its_copy_and_its_psjson(self):
        for source in (EXAMPLES, FULL):
            shutil.copytree(source, self.folder / source.name, ignore=shutil.ignore_patterns("library"))
            self.assertEqual(self.diff(source, source.name, status=0), [])
        for name in ("glest/campfire.xml", "txt/fireflies.txt", "gamecrom/fountain.json", "empeld/fireworks.psys"):
            self.tool("psconv", f"examples/{name}", "--to", "psjson", "-o", f"examples/{name}.ps.json")
            self.assertEqual(self.diff(f"examples/{name}", f"examples/{name}.ps.json", status=0), [])
        self.tool("psconv", "examples/glest/campfire.xml", "--to", "psjson", "--resolve", "--no-copy-assets",
                  "-o", "out/a.ps.json")
        for change in self.report("examples/glest/campfire.xml", "out/a.ps.json")[0]["changes"]:
            self.assertRegex(change["parameter"], r"^glest\.")

    def test_a_file_in_another_format_is_its_successor(self):
        self.sides("a.xml", UNIT, None)
        self.sides("a.ps.json", None, self.convert(BIG, "psjson"))
        self.assertEqual(self.diff(), [("changed a.ps.json", (":size", 0.8, 8))])
        self.assertEqual(self.report()[0]["old_path"], "a.xml")
        self.write("a.json", self.convert(UNIT, "gamecrom"))
        changes = self.diff("old/a.xml", "a.json")[0]
        self.assertIn((":color_end", [0.2, 0.1, 0.1, 0], None), changes)
        self.assertNotIn(":gravity", [change[0] for change in changes])

    def test_a_script_counts_but_not_its_comments(self):
        script = (EXAMPLES / "empeld/fireworks.psys").read_text()
        odd = changed(script, "p.Pos += p.Vel * d", "p.Pos += p.Vel * d * Math.Sin(p.Pos.X * 3)")
        for text in (script, odd):
            self.sides("a.psys", text, changed(text, "p.Vel += p.Acc * d", "p.Vel  +=  p.Acc*d  # falls\n"))
            self.assertEqual(self.diff(status=0), [])
        self.sides("a.psys", odd, changed(odd, "X * 3", "X * 4"))
        self.assertEqual(self.diff(), [("changed a.psys", (":psys.members", *(
            f" p.Pos += p.Vel * d * Math.Sin(p.Pos.X * {n})" for n in (3, 4))))])
        self.sides("a.psys", script, changed(script, "0.7f\n        p.Life", "0.5f\n        p.Life"))
        self.assertIn(("children at death:size", 0.7, 0.5), self.diff()[0])

    def test_another_texture(self):
        self.sides("a.xml", UNIT, changed(UNIT, "spark.bmp", "b/spark.bmp"))
        self.assertEqual(self.diff(), [("changed a.xml", (":texture", "spark.bmp", "b/spark.bmp"))])

    def test_an_asset_with_the_same_bytes_is_the_same_wherever_it_lies(self):
        self.sides("a.xml", UNIT, changed(UNIT, "spark.bmp", "b/other.bmp"))
        image = (self.folder / "old/spark.bmp").read_bytes()
        other = self.folder / "deep/new/b/other.bmp"
        other.parent.mkdir()
        other.write_bytes(image)
        self.assertEqual(self.diff(status=0), [])
        other.write_bytes(image[:-1] + bytes([image[-1] ^ 1]))
        self.assertEqual(self.diff(), [("changed a.xml", (":texture", "spark.bmp", "b/other.bmp"))])

    def test_a_mod_equals_its_moved_psjson(self):
        self.write(f"old/{FIRE}", changed(UNIT, "spark.bmp", "../../art/spark.bmp"))
        self.write(f"old/{MAGE}", mage_with(2))
        (self.folder / "old/art").mkdir()
        self.texture(self.folder / "old/art/spark.bmp")
        self.tool("psconv", "old", "--to", "json", "-o", "out")
        (self.folder / "deep").mkdir()
        (self.folder / "out").rename(self.folder / "deep/new")
        self.assertEqual(self.diff(status=0), [])

    def test_added_and_removed(self):
        self.sides("units/mage/a.xml", UNIT, None)
        self.sides("units/mage/b.xml", None, UNIT)
        self.sides(MAGE, unit_using(particles("a.xml")), unit_using(particles("b.xml")))
        self.assertEqual(self.diff(), [("removed units/mage/a.xml",), ("added units/mage/b.xml",)])
        self.assertIsNone(self.report()[0]["particles"]["new"])
        self.sides("units/mage/a.xml", UNIT, UNIT)
        self.assertEqual(self.diff(), [("removed units/mage/a.xml#mage",), ("added units/mage/b.xml",)])
        (self.folder / "empty").mkdir()
        self.assertEqual(self.diff("empty", "old"), [("added units/mage/a.xml",)])

    def test_overrides(self):
        self.sides(FIRE, UNIT, UNIT)
        self.sides(MAGE, mage_with(1), mage_with(500))
        self.assertEqual(self.diff(), [(f"changed {FIRE}#mage", (":size", 1, 500))])
        for name in (FIRE, MAGE, "units/mage"):
            self.assertEqual(self.diff(f"old/{name}", f"deep/new/{name}"),
                             [("changed fire.xml#mage", (":size", 1, 500))])
        self.sides(MAGE, unit_using(particles("fire.xml")), mage_with(2))
        self.assertEqual(self.diff(), [(f"changed {FIRE}#mage", (":size", 0.8, 2))])
        self.sides(MAGE, mage_with(1, 2), mage_with(3, 1, 2))
        self.assertEqual(self.diff(), [(f"added {FIRE}#mage",)])

    def test_an_override_of_an_effect_outside_the_folder(self):
        self.sides("units/shared/fire.xml", UNIT, UNIT)
        self.sides(MAGE, *(mage_with(size, path="../shared/fire.xml") for size in (1, 2)))
        self.assertEqual(self.diff("old/units/mage", "deep/new/units/mage"),
                         [("changed ../shared/fire.xml#mage", (":size", 1, 2))])

    def test_children(self):
        plain = '<particle-file path="b.xml"/>'
        self.sides("a.xml", with_children(UNIT, plain), with_children(UNIT, plain))
        self.sides("b.xml", UNIT, BIG)
        self.assertEqual(self.diff(), [("changed a.xml", ("b.xml:size", 0.8, 8)), ("changed b.xml", (":size", 0.8, 8))])
        self.sides("b.xml", UNIT, UNIT)
        self.sides("a.xml", with_children(UNIT, plain, sized("b.xml", 2)),
                   with_children(UNIT, sized("b.xml", 3), plain))
        self.assertEqual(self.diff(), [("changed a.xml", ("b.xml:size", 2, 3))])
        self.sides("a.xml", UNIT, with_children(UNIT, plain))
        self.assertEqual(self.diff(), [("changed a.xml", (":child", None, "b.xml"))])

    def test_what_cannot_be_read_is_never_unchanged(self):
        self.sides("fine.xml", UNIT, UNIT)
        orphan = with_children(UNIT, sized("gone.xml", 1))
        for text in (UNIT[:200], changed(UNIT, '"0.8"', '"big"'), orphan, "", "<broken"):
            self.sides("a.xml", UNIT, text)
            self.assertEqual([effect[0] for effect in self.diff(status=2)], ["unreadable a.xml"], text)
            self.report("deep/new/a.xml", "deep/new/a.xml", status=2)
        self.report("old", "nowhere", status=2)
        self.report("nothing.xml", "old/a.xml", status=2)

    def test_a_broken_unit_is_trouble(self):
        self.sides(FIRE, UNIT, UNIT)
        for text in (mage_with(1)[:-20], mage_with("big"), "<broken", ""):
            self.sides(MAGE, unit_using(particles("fire.xml")), text)
            self.report(status=2)

    def test_a_reference_to_nothing(self):
        fire, mage = (f"tech/factions/f/{name}" for name in (FIRE, MAGE))
        self.sides("tech/factions/f/f.xml", "<faction/>", "<faction/>")
        self.sides(fire, UNIT, UNIT)
        self.sides(mage, unit_using(particles("fire.xml")), unit_using(particles("fire.xml", "gone.xml")))
        self.assertIn("gone.xml", self.tool("psdump", "--diff", "old", "deep/new", status=2).err)
        self.sides(mage, None, unit_using(particles("fire.xml")))
        (self.folder / "deep/new" / fire).unlink()
        self.assertEqual(self.diff(), [(f"removed {fire}",)])

    def test_how_often_an_effect_is_listed(self):
        self.sides(FIRE, UNIT, UNIT)
        self.sides(MAGE, *(with_skills(idle=particles(*["fire.xml"] * count)) for count in (1, 5)))
        self.assertEqual(self.diff(), [(f"changed {FIRE}#mage", (":count (skill idle)", 1, 5))])
        self.assertIn("square units each, as before", self.tool("psdump", "--diff", "old", "deep/new", status=1).out)
        self.assertEqual(self.units(), {"compared": 1, "changed": [MAGE]})

    def test_one_change_to_equal_references_is_told_once(self):
        self.sides(FIRE, UNIT, UNIT)
        twice = particles("fire.xml", "fire.xml")
        self.sides(MAGE, with_skills(idle=twice), with_skills(idle=changed(twice, ">", ' start-time="0.5">')))
        self.assertEqual(self.diff(), [(f"changed {FIRE}#mage", (":start_time (skill idle)", 0, 0.5))])

    def test_an_override_in_one_of_several_skills(self):
        self.sides(FIRE, UNIT, UNIT)
        plain = particles("fire.xml")
        same, other = (f'<particles value="true">{sized("fire.xml", size)}</particles>' for size in (0.8, 5))
        self.sides(MAGE, with_skills(idle=plain, die=plain), with_skills(idle=plain, die=same))
        self.assertEqual(self.diff(status=0) + self.diff("deep/new", "old", status=0), [])
        self.sides(MAGE, None, with_skills(idle=plain, die=other))
        self.assertEqual([(effect["path"], effect["status"], effect.get("events")) for effect in self.report()],
                         [(f"{FIRE}#mage", "added", ["skill die"]), (f"{FIRE}#mage-2", "changed", None)])
        self.assertRegex(self.tool("psdump", "--diff", "old", "deep/new", status=1).out, r"\n  when +skill die\n")

    def test_a_unit_plays_differently_only_if_something_changed_for_it(self):
        children = ['<particle-file path="big.xml"/>', sized("big.xml", 2)]
        self.sides(FIRE, with_children(UNIT, *children), with_children(UNIT, *reversed(children)))
        self.sides("units/mage/big.xml", BIG, BIG)
        self.sides(MAGE, *[unit_using(particles("fire.xml"))] * 2)
        self.assertEqual(self.units(status=0), {"compared": 1, "changed": []})
        shutil.rmtree(self.folder / "deep")
        self.tool("psconv", "old", "--to", "psjson", "-o", "deep/new")
        self.assertEqual(self.units(status=0)["changed"], [])
        self.sides("units/mage/big.xml", UNIT, None)
        self.assertEqual(self.units()["changed"], [MAGE])

    def test_skills_that_swap_effects_or_overrides(self):
        self.sides(FIRE, UNIT, UNIT)
        self.sides("units/mage/big.xml", BIG, BIG)
        plain = particles("fire.xml")
        for other in (particles("big.xml"), f'<particles value="true">{sized("fire.xml", 5)}</particles>'):
            self.sides(MAGE, with_skills(idle=plain, die=other), with_skills(idle=other, die=plain))
            counts = [change for effect in self.diff() for change in effect[1:] if change[0].startswith(":count")]
            self.assertCountEqual(counts, [(f":count (skill {skill})", *pair)
                                           for skill in ("idle", "die") for pair in ((0, 1), (1, 0))])
            self.assertEqual(self.units()["changed"], [MAGE])

    def test_a_texture_that_is_painted_over_or_deleted(self):
        self.sides(FIRE, UNIT, UNIT)
        self.sides(MAGE, *[unit_using(particles("fire.xml"))] * 2)
        image = self.folder / "deep/new/units/mage/spark.bmp"
        image.write_bytes(image.read_bytes()[:-1] + b"\x7b")
        for name in ("", FIRE, MAGE):
            ((_, (parameter, old, new)),) = self.diff(f"old/{name}", f"deep/new/{name}")
            self.assertEqual(parameter, ":texture (spark.bmp)")
            self.assertNotEqual(old, new)
        self.assertEqual(self.units()["changed"], [MAGE])
        self.tool("psdump", "--diff", "--no-assets", "old", "deep/new")
        image.unlink()
        self.assertEqual(self.diff(status=2)[0][1][2], "missing")
        self.assertIn("missing-file", self.tool("psdump", "--diff", "old", "deep/new", status=2).err)
        (self.folder / "old/units/mage/spark.bmp").unlink()
        self.assertEqual(self.diff(status=0), [])

    def test_merged_files_play_the_same(self):
        self.sides(FIRE, UNIT, UNIT)
        self.sides("units/mage/copy.xml", UNIT, None)
        self.sides(MAGE, *(with_skills(idle=particles(name)) for name in ("copy.xml", "fire.xml")))
        self.assertEqual([(effect["status"], effect["same_as"]) for effect in self.report()],
                         [("removed", FIRE), ("added", "units/mage/copy.xml")])
        self.assertEqual(self.units(), {"compared": 1, "changed": []})
        self.assertIn("Every unit plays what it played", self.tool("psdump", "--diff", "old", "deep/new", status=1).out)
        self.sides("units/elf/elf.xml", "<unit><broken", "<unit><broken")
        self.assertIn("not everything could be read", self.tool("psdump", "--diff", "old", "deep/new", status=2).out)
        self.sides("units/elf/elf.xml", "<unit/>", "<unit/>")
        self.sides(FIRE, UNIT, BIG)
        self.assertEqual(self.units()["changed"], [MAGE])

    def test_bad_usage(self):
        self.sides("a.xml", UNIT, UNIT)
        for arguments in (["old"], ["old"] * 3, ["old", "old/a.xml"], ["-", "-"], ["-fcsv", "old", "old"],
                          ["--simulate=1", "old", "old"], ["--summary", "old", "old"]):
            self.assertIn("--diff", self.tool("psdump", "--diff", *arguments, status=2).err)


class Moves(TwoSides):
    def moved(self, old, new, old_files, new_files):
        """Gives the mage these skills, and these files beside it."""
        self.sides(MAGE, with_skills(**old), with_skills(**new))
        for name, text in old_files.items():
            self.sides(f"units/mage/{name}", text, None)
        for name, text in new_files.items():
            self.sides(f"units/mage/{name}", None, text)

    def test_each_unit_has_its_own_predecessor_and_name(self):
        homes = [f"factions/{faction}/units/smith" for faction in "abcd"]
        for home in homes:
            self.sides(f"{home}/glow.xml", UNIT, None)
            self.sides(f"{home}/smith.xml", unit_using(particles("glow.xml")), None)
        shutil.copytree(self.folder / "old", self.folder / "deep/new")
        self.tool("psedit", "merge", "deep/new")
        kept = f"{homes[0]}/glow.xml"
        self.assertEqual([(e["path"], e["same_as"], e["used_by"]) for e in self.report() if e["status"] == "added"],
                         [(f"{kept}#smith{number}", f"{home}/glow.xml", [f"{home}/smith.xml"])
                          for number, home in zip(("", "-2", "-3"), homes[1:])])
        self.assertEqual(self.table().splitlines()[1:], [
            *(f"  merged {home}/glow.xml -> {kept}" for home in homes[1:]),
            "", "Every unit plays what it played before (4 compared)."])

    def test_real_changes_come_first_and_many_moves_are_counted(self):
        names = [f"{n}.xml" for n in range(11)]
        self.moved({"idle": particles(*names, "z.xml")}, {"idle": particles(*["0.xml"] * 10, "m.xml", "z.xml")},
                   dict.fromkeys(names, UNIT) | {"z.xml": UNIT}, {"0.xml": UNIT, "m.xml": UNIT, "z.xml": BIG})
        self.assertEqual([effect for effect in self.diff() if effect[1:]],
                         [("changed units/mage/z.xml", (":size", 0.8, 8))])
        self.assertRegex(self.table(), r"^changed units/mage/z.xml\n(  .*\n){4}\nEffects that play the same.*\n"
                                       r"  moved \S+/10.xml -> \S+/m.xml\n(  merged .*\n){9}\nUnits")
        self.moved({"idle": particles(*names, "z.xml")}, {"idle": particles(*["z.xml"] * 12)}, {}, {"z.xml": UNIT})
        for name in ("0.xml", "m.xml"):
            (self.folder / "deep/new/units/mage" / name).unlink()
        self.assertIn("  merged 11 effects, which --verbose lists\n\nEvery unit", self.table())
        self.assertEqual(self.table("--verbose").count("-> units/mage/z.xml"), 11)

    def test_moved_and_edited_effects_are_paired_by_their_references(self):
        small = changed(UNIT, '<size value="0.8"/>', '<size value="0.1"/>')
        fast = changed(BIG, '<emission-rate value="3"/>', '<emission-rate value="6"/>')
        self.moved({"idle": particles("a.xml", "b.xml")}, {"idle": particles("z.xml", "y.xml")},
                   {"a.xml": UNIT, "b.xml": BIG}, {"z.xml": small, "y.xml": fast})
        self.assertEqual(self.diff(), [("changed units/mage/y.xml", (":rate", 120, 240)),
                                       ("changed units/mage/z.xml", (":size", 0.8, 0.1))])
        self.assertIn("changed units/mage/b.xml -> units/mage/y.xml\n", self.table())
        self.assertEqual(self.units()["changed"], [MAGE])

    def test_a_move_hides_no_change_of_its_reference(self):
        plain = particles("b.xml")
        for skills, changes in (
                ({"idle": changed(plain, ">", ' start-time="0.5">')}, [(":start_time (skill idle)", 0, 0.5)]),
                ({"idle": particles("b.xml", "b.xml")}, [(":count (skill idle)", 1, 2)]),
                ({"die": plain}, [(":count (skill idle)", 1, 0), (":count (skill die)", 0, 1)]),
                ({"idle": f'<particles value="true">{sized("b.xml", 5)}</particles>'}, [(":size", 0.8, 5)])):
            self.moved({"idle": particles("a.xml")}, skills, {"a.xml": UNIT}, {"b.xml": UNIT})
            self.assertEqual(self.diff(), [("changed units/mage/b.xml#mage", *changes)])
            self.assertEqual(self.units()["changed"], [MAGE])

    def test_children_and_unused_files_are_followed(self):
        def parent(child):
            return with_children(UNIT, f'<particle-file path="{child}"/>')

        self.moved({"idle": particles("a.xml")}, {"idle": particles("b.xml")},
                   {"a.xml": parent("c.xml"), "c.xml": BIG, "spare.xml": UNIT},
                   {"b.xml": parent("d.xml"), "d.xml": BIG, "unused.xml": UNIT})
        self.assertEqual(self.table().replace("units/mage/", "").splitlines()[1:4],
                         ["  moved a.xml -> b.xml", "  moved c.xml -> d.xml", "  moved spare.xml -> unused.xml"])
        self.sides("units/mage/d.xml", None, UNIT)
        self.assertIn(("changed units/mage/d.xml", (":size", 8, 0.8)), self.diff())
        self.assertEqual(self.units()["changed"], [MAGE])

    def test_a_reference_to_an_equal_file_is_repointed(self):
        files = {"a.xml": UNIT, "b.xml": UNIT}
        self.moved({"idle": particles("a.xml")}, {"idle": particles("b.xml")}, files, files)
        self.assertIn(f"  repointed units/mage/a.xml -> units/mage/b.xml in {MAGE}\n\nEvery unit", self.table())

    def test_only_a_terminal_is_told_that_nothing_differs(self):
        self.sides(FIRE, UNIT, UNIT)
        run = self.tool("psdump", "--diff", "old", "deep/new")
        self.assertEqual(run.out + run.err, "")
        reader, terminal = pty.openpty()
        self.assertIn("No effect differs", self.tool("psdump", "--diff", "old", "deep/new", stdout=terminal).err)
        os.close(terminal)
        os.close(reader)


class Unread(TwoSides):
    def setUp(self):
        super().setUp()
        for side in ("old", "deep/new"):
            (self.folder / side / ".git").mkdir(parents=True)
        for name in ("mage", "elf"):
            self.sides(f"units/{name}/fire.xml", UNIT, UNIT)
            self.sides(f"units/{name}/{name}.xml", *[unit_using(particles("fire.xml"))] * 2)

    def link_out(self, *paths):
        (self.folder / "shared").mkdir(exist_ok=True)
        for path in paths:
            target = (self.folder / path).rename(self.folder / "shared" / path.replace("/", "_"))
            (self.folder / path).symlink_to(target)

    def test_an_unread_texture_is_unknown_and_told_once(self):
        self.link_out("old/units/mage/spark.bmp", "old/units/elf/spark.bmp")
        self.tool("psedit", "merge", "deep/new")
        self.assertEqual([effect for effect in self.diff(status=2) if effect[1:]], [])
        self.assertEqual(self.units(status=2)["changed"], [])
        line, advice = self.tool("psdump", "--diff", "old", "deep/new", status=2).err.splitlines()
        self.assertIn("unknown whether 2 texture", line)
        self.assertIn("Every unit plays", self.table("--root", advice.split("--root ")[1]))

    def test_what_is_known_is_still_told(self):
        self.link_out("old/units/mage/spark.bmp", "old/units/elf/spark.bmp")
        self.sides(FIRE, None, BIG)
        self.assertEqual(self.diff(status=2), [(f"changed {FIRE}", (":size", 0.8, 8))])
        self.assertIn(f"(1 of 2):\n  {MAGE}\nThere may be more", self.table(status=2))

    def test_one_file_that_both_sides_share_is_the_same(self):
        self.link_out("old/units/mage/spark.bmp")
        (self.folder / "deep/new/units/mage/spark.bmp").unlink()
        (self.folder / "deep/new/units/mage/spark.bmp").symlink_to(self.folder / "old/units/mage/spark.bmp")
        self.assertEqual(self.diff(status=0), [])

    def test_an_effect_or_a_unit_is_no_difference(self):
        self.sides("units/elf/fire.xml", *[with_children(UNIT, '<particle-file path="child.xml"/>')] * 2)
        self.sides("units/elf/child.xml", BIG, BIG)
        for path in ("units/elf/child.xml", FIRE, "units/elf/elf.xml"):
            self.link_out(f"old/{path}")
            for effect in self.diff(status=2):
                self.assertRegex(" ".join(map(str, effect)), r"^unreadable \S+$")
            self.assertEqual(self.units(status=2)["changed"], [])

    def test_a_size_that_comes_from_the_image_is_no_difference(self):
        for side in ("old", "deep/new"):
            shutil.copytree(EXAMPLES / "cocos", self.folder / side / "cocos")
            shutil.copytree(EXAMPLES / "pixi", self.folder / side / "pixi")
        self.link_out(*(str(path.relative_to(self.folder)) for path in self.folder.glob("old/*/**/*.png")))
        self.assertEqual(self.diff(status=2), [])
