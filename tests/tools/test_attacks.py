"""A projectile and its splash: which goes with which, in every conversion, and what the ledger says."""

import csv
import io
import json

from support import PROJECTILE, SPLASH, ToolTest, changed

UNITS = "t/factions/f/units"
BOLT = f"{UNITS}/u/bolt.xml"
RESOLVE = ("--to=psjson", "--resolve")


def splash_of_size(size):
    start = SPLASH.index("<size ")
    return SPLASH[:start] + f'<size value="{size}"/>' + SPLASH[SPLASH.index(">", start) + 1:]


def splash(path, inside=""):
    return f'<splash value="true"><particle value="true" path="{path}">{inside}</particle></splash>'


def projectile(path="bolt.xml", inside=""):
    return f'<projectile value="true"><particle value="true" path="{path}">{inside}</particle></projectile>'


def splash_size(effect):
    """None if it holds no splash."""
    held = [child["overrides"] for child in effect.get("children", []) if child["trigger"] == "arrival"]
    return held[0]["sizing"]["size"] if held else None


class AttackTest(ToolTest):
    def unit(self, *attacks, name="u"):
        """Its folder has two projectiles, and the splashes boom.xml of size 3 and bang.xml of size 5."""
        folder = f"{UNITS}/{name}"
        self.texture(f"{folder}/spark.bmp")
        effects = dict(bolt=PROJECTILE, dart=PROJECTILE, boom=splash_of_size(3), bang=splash_of_size(5))
        for stem, text in effects.items():
            self.write(f"{folder}/{stem}.xml", text)
        skills = "".join(f'<skill><type value="attack"/><name value="s{number}"/>{attack}</skill>'
                         for number, attack in enumerate(attacks))
        self.write(f"{folder}/{name}.xml", f"<unit><skills>{skills}</skills></unit>")
        return f"{folder}/{name}.xml"

    def load(self, name):
        return json.loads(self.read(name))

    def splashes(self, source, output="out"):
        """Resolves into a folder, and gives the size of each projectile's splash, by its file's stem."""
        self.tool("psconv", source, *RESOLVE, "-o", f"{output}/")
        self.assertEqual(self.findings(output), [])
        effects = {name: self.load(f"{output}/{name}") for name in self.files(output) if name.endswith(".ps.json")}
        return {name.rsplit("/", 1)[-1].removesuffix(".ps.json"): splash_size(effect)
                for name, effect in effects.items() if effect["kind"] == "projectile"}

    def resolved(self):
        self.unit(projectile() + splash("boom.xml"))
        self.tool("psconv", BOLT, *RESOLVE, "-o", "whole/bolt.ps.json")
        return "whole/bolt.ps.json"


class Pairing(AttackTest):
    def test_a_folder_a_unit_and_the_projectile_itself_all_give_the_whole_attack(self):
        unit = self.unit(projectile() + splash("boom.xml"))
        self.assertEqual(self.splashes("t", "a"), {"bolt": 3, "dart": None})
        self.assertEqual(self.splashes(unit, "b"), {"bolt": 3})
        self.assertEqual(self.splashes(BOLT, "c"), {"bolt": 3})
        self.assertEqual(splash_size(json.loads(self.tool("psconv", BOLT, *RESOLVE).out)), 3)
        for number, source in enumerate(("t", unit, BOLT)):
            self.tool("psconv", source, "--to=godot", "-o", f"g{number}/")
            scene, = (self.folder / f"g{number}").rglob("bolt.tscn")
            self.assertIn('[node name="splash"', scene.read_text())

    def test_each_splash_of_one_projectile_gets_a_file(self):
        unit = self.unit(projectile(), *(projectile() + splash(name) for name in ("boom.xml", "bang.xml", "boom.xml")))
        expected = {"bolt": 3, "bolt.u": 5, "bolt.u-2": None}
        self.assertEqual(self.splashes("t", "a"), expected | {"dart": None})
        self.assertEqual(self.splashes(unit, "b"), expected)
        manifest = self.load("a/effects.manifest.json")
        shots = {cue["skill"]: cue["file"].rsplit("/", 1)[-1].removesuffix(".ps.json")
                 for cue in manifest["owners"][0]["effects"] if cue["event"] == "projectile"}
        self.assertEqual(shots, {"s0": "bolt.u-2", "s1": "bolt", "s2": "bolt.u", "s3": "bolt"})
        self.assertIn("2 uses with another splash", self.tool("psconv", BOLT, *RESOLVE).err)

    def test_a_target_that_holds_no_splash_gets_the_projectile_once(self):
        self.unit(projectile() + splash("boom.xml"), projectile() + splash("bang.xml"))
        self.tool("psconv", "t", "--to=psjson", "-o", "out")
        self.assertEqual([name for name in self.files("out") if "bolt" in name], ["factions/f/units/u/bolt.ps.json"])
        self.assertIsNone(splash_size(self.load("out/factions/f/units/u/bolt.ps.json")))

    def test_units_that_share_a_projectile_keep_their_own_splashes(self):
        self.unit(projectile() + splash("boom.xml"))
        self.unit(projectile("../u/bolt.xml") + splash("bang.xml"), name="v")
        self.tool("psconv", "t", *RESOLVE, "-o", "out")
        sizes = [splash_size(self.load(f"out/factions/f/units/u/{stem}.ps.json")) for stem in ("bolt", "bolt.v")]
        self.assertEqual(sizes, [3, 5])

    def test_overrides_of_either_are_merged(self):
        self.unit(projectile() + splash("boom.xml", '<size value="7"/>'),
                  projectile("dart.xml", '<size value="2"/>') + splash("bang.xml"))
        self.assertEqual(self.splashes("t"), {"bolt": 7, "dart": 5, "dart.u": 5})

    def test_every_projectile_of_a_list_gets_the_splash(self):
        listed = "".join(f'<projectile damage-percentage="50"><particle path="{name}.xml"/></projectile>'
                         for name in ("bolt", "dart"))
        unit = self.unit(f"<projectiles>{listed}</projectiles>" + splash("boom.xml"))
        self.assertEqual(self.splashes("t", "a"), {"bolt": 3, "dart": 3})
        self.assertEqual(self.splashes(unit, "b"), {"bolt": 3, "dart": 3})

    def test_a_splash_that_the_engine_does_not_play_with_it_stays_out(self):
        off = changed(splash("boom.xml"), "true", "false")
        self.unit(projectile() + off + splash("bang.xml"), splash("boom.xml"))
        self.assertIsNone(self.splashes("t")["bolt"])

    def test_the_splash_is_never_overwritten(self):
        self.unit(projectile() + splash("boom.xml"))
        self.tool("psconv", BOLT, *RESOLVE, "--force", "-o", f"{UNITS}/u/boom.xml", status=2)
        self.assertEqual(self.read(f"{UNITS}/u/boom.xml"), splash_of_size(3))


class Ledger(AttackTest):
    def fates(self, source, *flags, status=0):
        """Of the rows for a splash that the output does not hold."""
        run = self.tool("psconv", source, *flags, "-o", "out/", "--force", "--report=-", status=status)
        report = json.loads(run.out)
        return [row["fate"] for effect in report["conversions"] for row in effect["ledger"] if row["name"] == "splash"]

    def test_it_is_lost_only_if_nothing_leads_to_it(self):
        unit = self.unit(projectile() + splash("boom.xml"))
        self.assertEqual(self.fates(BOLT, "--to=txt"), ["dropped"])
        self.assertEqual(self.fates("t", "--to=txt"), ["kept"])
        self.assertEqual(self.fates(unit, "--to=txt"), ["dropped"])
        self.assertEqual(self.fates(BOLT, "--to=psjson", "--strict"), ["kept"])
        self.assertEqual(self.fates(BOLT, *RESOLVE, "--strict"), [])

    def test_a_broken_splash_is_dropped(self):
        self.unit(projectile() + splash("boom.xml"))
        self.write(f"{UNITS}/u/boom.xml", splash_of_size("big"))
        self.assertEqual(self.fates(BOLT, *RESOLVE), ["dropped"])
        self.tool("psconv", BOLT, *RESOLVE, "--strict", status=1)

    def test_a_missing_splash_is_dropped(self):
        unit = self.unit(projectile() + splash("gone.xml"), projectile("dart.xml") + splash("boom.xml"))
        self.assertEqual(self.fates(BOLT, *RESOLVE), ["dropped"])
        self.tool("psconv", BOLT, *RESOLVE, "--strict", status=1)
        self.assertEqual(self.fates(BOLT, "--to=psjson", "--strict"), ["kept"])
        self.assertEqual(self.fates(unit, *RESOLVE, status=1), ["dropped"])
        self.assertEqual(self.fates("t", "--to=txt", status=1), ["dropped", "kept"])

    def test_one_that_the_file_holds_gets_a_file_for_another_engine(self):
        whole = self.resolved()
        self.assertEqual(self.fates(whole, "--to=glest"), ["kept"])
        self.assertEqual(self.dump(self.read("out/bolt.splash.xml"))["size"], 3)
        self.assertIn("<splash-particle-system", self.read("out/bolt.splash.xml"))
        self.assertEqual(self.fates(whole, "--to=txt"), ["approximated"])
        self.assertIn("splash: it needs a file of its own", self.tool("psconv", whole, "--to=glest").err)


class Psjson(AttackTest):
    def test_both_are_played(self):
        def most_alive(path):
            rows = csv.DictReader(io.StringIO(self.tool("psdump", "--simulate=4", "-fcsv", path).out))
            return max(float(row["alive"]) for row in rows)

        self.assertGreater(most_alive(self.resolved()), most_alive(BOLT))

    def test_it_converts_onward_with_its_texture(self):
        whole = self.resolved()
        self.assertEqual(self.splashes(whole, "again"), {"bolt": 3})
        self.tool("psconv", whole, "--to=psjson", "--strict", "-o", "plain/")
        self.assertEqual(self.findings("plain"), [])
        self.assertEqual(self.load("plain/bolt.ps.json")["children"], self.load(whole)["children"])

    def test_psdump_shows_it_and_sees_it_change(self):
        whole = self.resolved()
        self.assertIn("at arrival", self.tool("psdump", whole).out)
        effect = self.load(whole)
        effect["children"][-1]["overrides"]["sizing"]["size"] = 9
        self.write("whole/other.ps.json", json.dumps(effect))
        self.assertIn("on arrival", self.tool("psdump", "--diff", whole, "whole/other.ps.json", status=1).out)

    def test_a_splash_that_cannot_play_is_reported(self):
        effect = self.load(self.resolved())
        held = effect["children"][-1]
        for change, finding in (
                ({"children": [held, held]}, "error invalid-value"),
                ({"children": [held | {"path": "bolt.ps.json"}]}, "error invalid-value"),
                ({"children": [{"overrides": {"children": [held]}}]}, "error invalid-value"),
                ({"psjson": 2}, "error format-version"),
                ({"flight": {}}, "warning ignored-field")):
            with self.subTest(change=change):
                self.write("whole/bad.ps.json", json.dumps(effect | change))
                self.assertEqual(set(self.findings("whole/bad.ps.json")), {f"bad.ps.json {finding}"})
