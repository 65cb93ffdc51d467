"""When and where a mod plays its effects: in the manifest, in psdump and in its diff."""

import json
import re
import shutil

import jsonschema
from support import FORMATS, PROJECTILE, SOURCE, SPLASH, UNIT, ToolTest, changed, particles, with_elements

SCHEMA = json.loads((SOURCE / "schemas/effects.manifest.schema.json").read_text())
MANIFEST = "out/effects.manifest.json"
HOME = "factions/magic/units/mage"
FLAT = '<faction><flat-particle-positions value="true"/></faction>'
SPLASHES = '<splash value="true"><particle value="true" path="boom.xml"/></splash>'
MAGE = f"""<unit>
<parameters><height value="3"/><max-hp value="700"/><properties><property value="burnable"/></properties>
  <damage-particles value="true">
    <particle-file path="glow.xml"/>
    <particle-file path="glow.xml" minHp="10" maxHp="200"/>
  </damage-particles>
</parameters>
<attack-boosts><attack-boost name="aura"><radius value="6"/><particles value="true">
  <originator-particle-file path="glow.xml"/><affected-particle-file path="glow.xml"/>
</particles></attack-boost></attack-boosts>
<skills>
<skill><type value="stop"/><name value="idle"/><anim-speed value="50"/>
  <particles value="true" end-time="0.9">
    <particle-file path="glow.xml" start-time="0.37" end-time="0.81"/>
    <particle-file path="glow.xml" minHp="20" maxHp="80" ispercentbased="true"><size value="9"/></particle-file>
  </particles>
  <attack-boost name="aura"/>
</skill>
<skill><type value="attack"/><name value="zap"/><anim-speed value="80"/><attack-start-time value="0.5"/>
  <projectile value="true"><particle value="true" path="bolt.xml"/></projectile>{SPLASHES}
</skill>
<skill><type value="attack"/><name value="volley"/><attack-start-time value="0.5"/>
  <projectiles>
    <projectile attack-start-time="0.2"><particle path="bolt.xml"/></projectile>
    <projectile><particle path="bolt.xml"/></projectile>
  </projectiles>{SPLASHES}
</skill>
<skill><type value="attack"/><name value="hit"/><attack-start-time value="0.7"/>
  <projectile value="false"/>{SPLASHES}
</skill>
</skills></unit>
"""


class ModTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("mod/factions/magic/magic.xml", "<faction/>")
        for name, text in {"mage": MAGE, "glow": UNIT, "bolt": PROJECTILE, "boom": SPLASH}.items():
            self.write(f"mod/{HOME}/{name}.xml", text)
        self.texture(f"mod/{HOME}/spark.bmp")

    def edit(self, name, old, new):
        self.write(name, changed(self.read(name), old, new))

    def psconv(self, *arguments, source="mod", status=0):
        return self.tool("psconv", source, "-o", "out/", "--to", "psjson", *arguments, status=status)

    def manifest(self, *arguments, **options):
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        self.psconv(*arguments, **options)
        manifest = json.loads(self.read(MANIFEST))
        jsonschema.validate(manifest, SCHEMA)
        for owner in manifest["owners"]:
            for effect in owner["effects"]:
                self.assertIn(effect["file"], self.files("out"))
        return manifest

    def effects(self, *arguments, **options):
        return [effect for owner in self.manifest(*arguments, **options)["owners"] for effect in owner["effects"]]


class Summary(ModTest):
    def test_it_names_the_manifest_once(self):
        for _ in ("new", "the same"):
            self.assertEqual(self.psconv("--force").err.count(f"Also wrote {MANIFEST}, "), 1)
        self.assertEqual(self.psconv("--force", "--quiet").err, "")

    def test_it_names_no_manifest_that_is_not_saved(self):
        self.write(MANIFEST, "mine")
        self.assertNotIn("Also wrote", self.psconv(status=2).err)
        self.write("loose/boom.xml", SPLASH)
        self.texture("loose/spark.bmp")
        self.assertNotIn("manifest", self.tool("psconv", "loose", "--to=json", "-o", "other/").err)

    def test_it_lists_drops_first_and_accounts_for_every_loss(self):
        for source in ("mod", f"mod/{HOME}/bolt.xml"):
            err = self.tool("psconv", source, "--to=cocos", "-o", "out/", "--force").err
            fates = re.findall(r"(?m)^ +(?:\d+ )?(?:more )?(dropped|approximated)", err)
            self.assertEqual((fates[0], fates[-1]), ("dropped", "approximated"))
            self.assertEqual(fates, sorted(fates, reverse=True))
        err = self.tool("psconv", "mod", "--to=cocos", "-o", "out/", "--force").err
        for fate in ("dropped", "approximated"):
            self.assertEqual(sum(map(int, re.findall(rf"(?m)^ +(\d+) (?:more )?{fate}", err))),
                             int(re.search(rf"(\d+) {fate}", err)[1]))


class Facts(ModTest):
    def test_every_event_of_a_unit(self):
        (owner,) = self.manifest()["owners"]
        glow, own, bolt, boom = (f"{HOME}/{name}.ps.json" for name in ("glow", "glow.mage", "bolt", "boom"))
        idle = {"skill": "idle", "skill_type": "stop"}
        zap, volley, hit = ({"skill": name, "skill_type": "attack"} for name in ("zap", "volley", "hit"))
        self.assertEqual(owner.pop("effects"), [
            {"file": glow, "event": "damage", "min_health": 0, "max_health": 50, "health_unit": "percent",
             "height": 1.5},
            {"file": glow, "event": "damage", "min_health": 10, "max_health": 200, "health_unit": "points",
             "height": 1.5},
            {"file": glow, "event": "boost-source", **idle, "height": 1.5, "radius": 6},
            {"file": glow, "event": "boost-target", **idle, "radius": 6},
            {"file": glow, "event": "skill", **idle, "start_time": 0.37, "end_time": 0.81, "cycle_seconds": 2,
             "height": 1.5},
            {"file": own, "event": "skill", **idle, "start_time": 0, "end_time": 0.9, "cycle_seconds": 2,
             "min_health": 20, "max_health": 80, "health_unit": "percent", "height": 1.5},
            {"file": bolt, "event": "projectile", **zap, "start_time": 0.5, "cycle_seconds": 1.25, "height": 1.5},
            {"file": boom, "event": "splash", **zap},
            {"file": bolt, "event": "projectile", **volley, "start_time": 0.2, "height": 1.5},
            {"file": bolt, "event": "projectile", **volley, "start_time": 0, "height": 1.5},
            {"file": boom, "event": "splash", **volley},
            {"file": boom, "event": "splash", **hit, "start_time": 0.7}])
        self.assertEqual(owner, {"name": "mage", "type": "unit", "faction": "magic", "max_health": 700,
                                 "effect_height": 1.5, "target_height": 1.5, "fire_height": 1.5})

    def test_flat_positions_lower_effects_but_not_hits_or_fire(self):
        self.write("mod/factions/magic/magic.xml", FLAT)
        self.edit(f"mod/{HOME}/mage.xml", "<max-hp", '<target-height value="5"/><burn-height value="1"/><max-hp')
        for source in ("mod", f"mod/{HOME}"):
            (owner,) = self.manifest(source=source)["owners"]
            self.assertEqual([owner[f"{key}_height"] for key in ("effect", "target", "fire")], [0, 2.5, 0.5])
            self.assertEqual({effect.get("height") for effect in owner["effects"]}, {0, None})
        self.write("mod/factions/magic/magic.xml", FLAT.replace("<flat", "<!-- <flat").replace("/>", "/> -->"))
        self.assertEqual(self.effects()[0]["height"], 1.5)

    def test_a_mesh_is_named_where_the_engine_follows_it(self):
        bound = '<meshName value="{}"/><relative value="{}"/><shape value="{}"/>'.format
        self.write(f"mod/{HOME}/mage.xml", '<unit><parameters><damage-particles value="true">' + "".join(
            f'<particle-file path="glow.xml">{values}</particle-file>'
            for values in (bound("hat", "true", "linear"), bound("hat", "false", "linear"),
                           bound("hat", "true", "spherical") + '<angle value="1"/>', bound("", "true", "linear"), "")
        ) + "</damage-particles></parameters></unit>")
        self.write(f"mod/{HOME}/glow.xml", with_elements(
            re.sub("<relative .*?>", '<relative value="true"/>', UNIT), '<meshName value="staff"/>'))
        self.assertEqual([effect.get("mesh") for effect in self.effects()], ["hat", None, None, None, "staff"])

    def test_scale_multiplies_only_lengths(self):
        effects = self.effects("--scale", "2")
        self.assertEqual((effects[2]["height"], effects[2]["radius"], effects[4]["start_time"]), (3, 12, 0.37))

    def test_a_late_effect_with_health_limits_never_plays(self):
        self.edit(f"mod/{HOME}/mage.xml", 'minHp="20"', 'start-time="0.1" minHp="20"')
        self.assertEqual([index for index, effect in enumerate(self.effects()) if "ignored" in effect], [5])

    def test_gae_reads_no_times_limits_or_flat_positions(self):
        self.write("mod/factions/magic/magic.xml", FLAT)
        self.write(f"mod/{HOME}/mage.xml", """<unit><parameters><height value="2"/></parameters><skills>
            <skill><type value="repair"/><name value="fix"/><particle value="true" path="boom.xml"/>
            <particle-systems><particle path="glow.xml" start-time="0.5"/></particle-systems>
            <effects><effect><particle-systems><particle-file path="glow.xml"/></particle-systems></effect></effects>
            </skill></skills></unit>""")
        run = self.tool("psdump", "-fjson", "--engine=gae", f"mod/{HOME}/mage.xml", status=None)
        events = [event for line in run.out.splitlines() for event in json.loads(line)["info"]["events"]]
        self.assertCountEqual([(event["event"], event["skill"], event.get("height"), "start_time" in event)
                               for event in events],
                              [("repair", "fix", None, False), ("skill", "fix", 1, False),
                               ("status", "fix", None, False)])

    def test_resources_and_tilesets_of_several_mods(self):
        model = f"<model>{particles('glow.xml')}</model>"
        self.write("mod/resources/gold/gold.xml", f'<resource><type value="tech">{model}</type></resource>')
        self.write("wood/wood.xml", f"<tileset><surfaces/><objects><object/><object><model/>{model}</object>"
                                    "</objects></tileset>")
        for folder in ("mod/resources/gold", "wood"):
            self.write(f"{folder}/glow.xml", UNIT)
            self.texture(f"{folder}/spark.bmp")
        self.assertEqual(self.manifest(source=".")["owners"][1:], [
            {"name": "gold", "type": "resource", "mod": "mod",
             "effects": [{"file": "mod/resources/gold/glow.ps.json", "event": "model", "height": 0}]},
            {"name": "wood", "type": "tileset", "mod": "wood",
             "effects": [{"file": "wood/glow.ps.json", "event": "model", "object": 2, "model": 2, "height": 0}]}])

    def test_the_manual_has_every_key_and_a_valid_example(self):
        page = (SOURCE / "man/pskit-manifest.5").read_text().replace("\\-", "-")
        jsonschema.validate(json.loads(re.search(r"(?s)\.EX\n(.*?)\.EE", page)[1]), SCHEMA)
        owner = SCHEMA["properties"]["owners"]["items"]["properties"]
        effect = owner["effects"]["items"]["properties"]
        terms = re.findall(r"\\fB([\w-]+)", " ".join(re.findall(r"\.TP\n(.*)", page)))
        self.assertLessEqual({*owner, *effect, *effect["event"]["enum"]}, set(terms))


class Writing(ModTest):
    def test_every_target_has_one_that_no_tool_takes_for_an_effect(self):
        for target, extension in (FORMATS | {"godot": ".tscn"}).items():
            files = [effect["file"] for effect in self.effects("--to", target)]
            self.assertEqual([file.endswith(extension) for file in files], [True] * 12)
        self.edit(f"mod/{HOME}/mage.xml", '"idle"', '"psjson emitter lifetime"')
        self.manifest()
        self.assertEqual(self.lint("out", status=0)["files"], 4)
        self.assertEqual(len(self.tool("psdump", "-fjson", "out").out.splitlines()), 4)
        self.assertNotIn("manifest", self.tool("psconv", "out", "--to", "psjson", "-o", "again").err)
        self.assertNotIn("effects.manifest.json", self.files("again"))

    def test_the_threads_do_not_show(self):
        for name in "abcdef":
            shutil.copytree(self.folder / "mod/factions/magic", self.folder / "mod/factions" / name)
        self.assertEqual(json.dumps(self.manifest("-j1")), json.dumps(self.manifest("-j8")))

    def test_another_file_is_replaced_only_by_force(self):
        self.psconv()
        own = self.read(MANIFEST)
        self.psconv()
        for text in ("", "{\n}\n", own + "mine", changed(own, "0.37", "0.4")):
            self.write(MANIFEST, text)
            self.assertIn("effects.manifest.json already exists", self.psconv(status=2).err)
            self.assertEqual(self.read(MANIFEST), text)
        self.psconv("--force")
        self.assertEqual(self.read(MANIFEST), own)

    def test_the_same_command_follows_a_change_in_a_unit(self):
        self.psconv()
        self.write(MANIFEST, self.read(MANIFEST).replace("\n", "\r\n"))
        self.edit(f"mod/{HOME}/mage.xml", '"700"', '"650"')
        self.assertEqual(re.findall(r".*manifest.json", self.psconv().err), [f"Also wrote {MANIFEST}"])
        self.assertEqual(json.loads(self.read(MANIFEST))["owners"][0]["max_health"], 650)
        self.write(f"mod/{HOME}/mage.xml", MAGE.replace(SPLASHES, ""))
        self.assertIn("no longer lists 1 file of an earlier run", self.psconv().err)

    def test_it_stays_while_an_output_is_in_the_way(self):
        self.psconv()
        own = self.read(MANIFEST)
        self.write(f"out/{HOME}/boom.ps.json", "mine")
        self.psconv(status=2)
        self.assertEqual(self.read(MANIFEST), own)

    def test_a_broken_effect_is_left_out_until_it_is_repaired(self):
        self.edit(f"mod/{HOME}/glow.xml", '"0.8"', '"0,8"')
        self.assertEqual({effect["file"] for effect in self.effects(status=1)},
                         {f"{HOME}/{name}.ps.json" for name in ("glow.mage", "bolt", "boom")})
        self.write(f"mod/{HOME}/glow.xml", UNIT)
        self.psconv()
        self.assertEqual(len(json.loads(self.read(MANIFEST))["owners"][0]["effects"]), 12)

    def test_its_place_is_not_shared(self):
        self.assertIn("which is an output", self.psconv("--report", MANIFEST, status=2).err)
        self.write("mod/effects.manifest.xml", UNIT)
        self.assertIn("taken by an effect", self.psconv("--to", "gamecrom", status=2).err)
        self.assertNotIn("pskit-manifest", self.read(MANIFEST))

    def test_named_files_and_a_normalized_mod_have_none(self):
        self.psconv(f"mod/{HOME}/mage.xml", source=f"mod/{HOME}/glow.xml")
        self.tool("psconv", "mod", "--to", "glest", "-o", "mod", "--force")
        self.assertEqual([file for file in self.files() if "manifest" in file], [])


class Showing(ModTest):
    def changes(self, *paths):
        report = json.loads(self.tool("psdump", "--diff", "-fjson", *paths, status=1).out)
        return [(effect["path"].split("/")[-1], change["parameter"], change["old"], change["new"])
                for effect in report["effects"] for change in effect["changes"]]

    def copy_with(self, old, new):
        shutil.copytree(self.folder / "mod", self.folder / "new", dirs_exist_ok=True)
        self.edit(f"new/{HOME}/mage.xml", old, new)

    def test_psdump_has_what_the_manifest_has(self):
        (owner,) = self.manifest()["owners"]
        listed = [{key: value for key, value in effect.items() if key != "file"} for effect in owner.pop("effects")]
        for source in ("mod", f"mod/{HOME}/mage.xml"):
            lines = self.tool("psdump", "-fjson", source).out.splitlines()
            self.assertCountEqual([event for line in lines for event in json.loads(line)["info"].get("events", [])],
                                  [{"used_by": f"mod/{HOME}/mage.xml", "owner": owner} | event for event in listed])
        self.assertRegex(self.tool("psdump", "--verbose", "mod").out,
                         r" event +skill idle +mod/\S+/mage.xml\n.*stop\n"
                         r" +start_time +0.37 of the cycle\n +end_time +0.81 of the cycle\n +cycle_seconds +2 s\n")

    def test_the_diff_sees_times_and_limits(self):
        for old, new, change in [
                ('"0.37"', '"0.4"', ("glow.xml#mage", "start_time (skill idle)", 0.37, 0.4)),
                ('maxHp="200"', 'maxHp="300"', ("glow.xml#mage", "max_health (damage)", 200, 300)),
                ('maxHp="80"', 'maxHp="70"', ("glow.xml#mage", "max_health (skill idle)", 80, 70)),
                ('"0.2"', '"0.3"', ("bolt.xml#mage", "start_time (projectile volley)", 0.2, 0.3))]:
            self.copy_with(old, new)
            self.assertEqual(self.changes("mod", "new"), [change])
            self.assertEqual([found[1:] for found in self.changes(f"mod/{HOME}/mage.xml", f"new/{HOME}/mage.xml")],
                             [change[1:]])

    def test_the_diff_sees_flat_positions(self):
        self.copy_with('"0.37"', '"0.370"')
        self.tool("psdump", "--diff", "mod", "new")
        self.write("new/factions/magic/magic.xml", FLAT)
        self.assertEqual({(name.split()[0], old, new) for _, name, old, new in self.changes("mod", "new")},
                         {("height", 1.5, 0), ("effect_height", 1.5, 0)})

    def test_the_diff_tells_once_of_target_and_fire_heights(self):
        self.copy_with("<max-hp", '<target-height value="5"/><burn-height value="1"/><max-hp')
        for paths in (("mod", "new"), (f"mod/{HOME}/mage.xml", f"new/{HOME}/mage.xml")):
            self.assertEqual([change[1:] for change in self.changes(*paths)],
                             [("target_height (unit mage)", 1.5, 2.5), ("fire_height (unit mage)", 1.5, 0.5)])

    def test_named_units_that_share_a_file_all_show(self):
        units = ["mod/factions/magic/units/elf/elf.xml", f"mod/{HOME}/mage.xml"]
        self.write(f"mod/{HOME}/glow.xml", UNIT.replace("spark.bmp", "../mage/spark.bmp"))
        self.write(units[0], f"<unit><skills><skill>{particles('../mage/glow.xml')}</skill></skills></unit>")
        shown = [json.loads(line)["info"] for line in self.tool("psdump", "-fjson", *units).out.splitlines()]
        (glow,) = (info for info in shown if info["path"].endswith("glow.xml"))
        self.assertEqual(glow["used_by"], units)
        self.assertEqual([event["owner"]["name"] for event in glow["events"]], ["elf"] + ["mage"] * 5)

    def test_the_diff_sees_one_more_reference(self):
        self.copy_with("</damage-particles>", '<particle-file path="glow.xml"/></damage-particles>')
        self.assertEqual(self.changes("mod", "new"), [("glow.xml#mage", "count (damage)", 2, 3)])
