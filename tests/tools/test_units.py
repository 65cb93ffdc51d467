"""psdump --units, the budget for a skill, and psdump --assets."""

import csv
import json
import os
import pty

import g3d
import jsonschema
from support import PROJECTILE, SOURCE, SPLASH, UNIT, ToolTest, changed, particles, with_children

HOME = "mod/factions/north/units/mage"
MAGE = f"{HOME}/mage.xml"
SHOT = '<projectile attack-start-time="0.2" damage-percentage="50"><particle path="bolt.xml"/></projectile>'
VOLLEY = (f'<projectiles>{SHOT * 2}</projectiles>'
          '<splash value="true"><particle value="true" path="burst.xml"/></splash>')


def skill(name, body, kind="stop"):
    return f'<skill><type value="{kind}"/><name value="{name}"/>{body}</skill>\n'


class Mod(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("mod/factions/north/north.xml", "<faction/>")
        self.write(f"{HOME}/fire.xml", UNIT)
        self.texture(f"{HOME}/spark.bmp")

    def mage(self, *skills, parameters=""):
        self.write(MAGE, f"<unit><parameters>{parameters}</parameters><skills>\n{''.join(skills)}</skills></unit>")

    def rows(self, *arguments, **options):
        return [json.loads(line) for line in self.tool("psdump", "-fjson", *arguments, **options).out.splitlines()]

    def cost(self, name):
        return next(row for row in self.rows("--summary", "mod") if row["path"] == f"{HOME}/{name}")


class Units(Mod):
    def test_an_effect_counts_as_often_as_it_is_listed(self):
        self.mage(skill("one", particles("fire.xml")), skill("five", particles(*["fire.xml"] * 5)), skill("none", ""))
        five, one = self.rows("--units", "mod")
        self.assertEqual([(row["path"], row["unit"], row["skill"]) for row in (five, one)],
                         [(MAGE, "mage", "five"), (MAGE, "mage", "one")])
        fire = self.cost("fire.xml")
        for measure in ("particles", "overdraw"):
            self.assertEqual(one[measure], fire[measure])
            self.assertAlmostEqual(five[measure], 5 * fire[measure], places=2)
        self.assertEqual([(effect["path"], effect["count"]) for effect in five["effects"]], [(f"{HOME}/fire.xml", 5)])
        self.assertEqual(self.rows("--units", MAGE), [five, one])
        self.assertRegex(self.tool("psdump", "--units", "mod").out, rf" 5 +{MAGE} +five\n.* 1 +{MAGE} +one\n")
        table = list(csv.DictReader(self.tool("psdump", "--units", "-fcsv", "mod").out.splitlines()))
        self.assertEqual([(row["skill"], float(row["particles"]), row["effects"].count("fire.xml")) for row in table],
                         [("five", five["particles"], 5), ("one", one["particles"], 1)])

    def test_few_rows_or_verbose_name_the_effects_with_their_shares(self):
        self.write(f"{HOME}/copy.xml", UNIT)
        mixed = skill("mixed", particles("copy.xml", *["fire.xml"] * 3))
        shares = rf"mixed +75% .* {HOME}/fire.xml x 3\n.* mixed +25% .* {HOME}/copy.xml\n"
        self.mage(mixed)
        self.assertRegex(self.tool("psdump", "--units", "mod").out, shares)
        self.mage(mixed, *[skill("a", particles("fire.xml"))] * 10)
        self.assertNotIn("fire.xml", self.tool("psdump", "--units", "mod").out)
        self.assertRegex(self.tool("psdump", "--units", "-v", "mod").out, shares)

    def test_each_projectile_has_a_splash_and_children_count(self):
        self.write(f"{HOME}/bolt.xml", PROJECTILE)
        self.write(f"{HOME}/burst.xml", SPLASH)
        self.write(f"{HOME}/parent.xml", with_children(UNIT, '<particle-file path="fire.xml"/>'))
        self.mage(skill("volley", particles("parent.xml") + VOLLEY, "attack"))
        (row,) = self.rows("--units", "mod")
        counts = {"parent.xml": 1, "bolt.xml": 2, "burst.xml": 2}
        self.assertAlmostEqual(row["particles"], sum(self.cost(name)["particles"] * n for name, n in counts.items()),
                               places=1)
        self.assertGreater(row["effects"][0]["particles"], 1.5 * self.cost("fire.xml")["particles"])

    def test_other_events_and_namesakes_have_their_own_rows(self):
        boost = ('<attack-boost><particles value="true"><originator-particle-file path="fire.xml"/>'
                 '<affected-particle-file path="fire.xml"/></particles></attack-boost>')
        self.mage(skill("a", particles("fire.xml") + boost), skill("a", particles("fire.xml")),
                  skill("off", particles("fire.xml").replace("true", "false")),
                  parameters=particles("fire.xml").replace("particles", "damage-particles"))
        self.assertEqual([row["label"] for row in self.rows("--units", "mod")],
                         ["damage", "skill a", "boost-source a", "boost-target a", "skill a"])

    def test_an_override_has_its_own_cost(self):
        halved = '<particle-file path="fire.xml"><emission-rate value="1.5"/></particle-file>'
        self.mage(skill("a", changed(particles("fire.xml"), "</particles>", f"{halved}</particles>")))
        (row,) = self.rows("--units", "mod")
        costs = [self.cost(name)["particles"] for name in ("fire.xml", "fire.xml#mage")]
        self.assertEqual([effect["particles"] for effect in row["effects"]], costs)
        self.assertAlmostEqual(row["particles"], 1.5 * costs[0], delta=3)

    def test_what_gae_plays(self):
        own = '<particle-systems><particle path="fire.xml"/><particle path="fire.xml"/></particle-systems>'
        status = '<particle-systems><particle-file path="fire.xml"/></particle-systems>'
        self.mage(skill("a", f'{own}{particles("fire.xml")}<effects><effect>{status}</effect></effects>'))
        rows = self.rows("--units", "--engine=gae", "mod")
        self.assertEqual([(row["label"], row["effects"][0]["count"]) for row in rows],
                         [("skill a", 2), ("status a", 1)])

    def test_each_model_of_a_tileset_has_a_row(self):
        models = "".join(f'<model path="a.g3d">{particles(*["fire.xml"] * count)}</model>' for count in (1, 2))
        self.write("hills/hills.xml", f"<tileset><objects><object>{models}</object></objects></tileset>")
        self.write("hills/fire.xml", UNIT)
        rows = self.rows("--units", "hills")
        self.assertEqual([(row["unit"], row["label"], row["effects"][0]["count"]) for row in rows],
                         [("hills", "model 2 of object 1", 2), ("hills", "model 1 of object 1", 1)])

    def test_textures_are_not_read(self):
        self.texture("outside.bmp")
        self.write(f"{HOME}/fire.xml", changed(UNIT, "spark.bmp", "../../../../../outside.bmp"))
        self.mage(skill("a", particles("fire.xml")))
        self.assertIn("outside-root", self.tool("psdump", "--summary", "--root=mod", "mod").err)
        self.assertEqual(self.tool("psdump", "--units", "--root=mod", "mod").err, "")

    def test_errors_and_bad_usage(self):
        self.mage(skill("a", ""))
        self.assertIn("no unit", self.tool("psdump", "--units", "mod", status=2).err)
        self.write(f"{HOME}/fire.xml", changed(UNIT, '"0.8"', '"big"'))
        self.mage(skill("a", particles("fire.xml", "gone.xml")))
        err = self.tool("psdump", "--units", "mod", status=1).err
        self.assertEqual((err.count("[missing-file]"), err.count("error: ")), (1, 2), err)
        for flags in (["--units", "--assets"], ["--units", "--summary"], ["--assets", "--diff"]):
            self.assertIn("does not go with", self.tool("psdump", *flags, "mod", status=2).err)


class Budget(Mod):
    def over(self, **budget):
        config = {"budget": budget}
        jsonschema.validate(config, json.loads((SOURCE / "schemas/pslint-config.schema.json").read_text()))
        self.write("mod/.pslint.json", json.dumps(config))
        return [finding for finding in self.lint("mod")["findings"] if finding["rule"] == "over-budget"]

    def test_the_finding_is_at_the_skill_and_gives_the_sum(self):
        self.mage(skill("one", particles("fire.xml")), skill("five", particles(*["fire.xml"] * 5)))
        five, one = self.rows("--units", "mod")
        self.assertEqual(self.over(particles=one["particles"], skill_particles=five["particles"]), [])
        for measure in ("particles", "overdraw"):
            (finding,) = self.over(**{f"skill_{measure}": five[measure] - 1})
            self.assertEqual((finding["path"], finding["line"], finding["severity"]), (MAGE, 3, "error"))
            self.assertRegex(finding["message"], rf"^the skill five has .*{five[measure]:g} ")
            self.assertIn(f"5 x fire.xml ({one[measure]:g} each)", finding["help"])

    def test_another_event_is_named(self):
        boost = '<particles value="true"><affected-particle-file path="fire.xml"/></particles>'
        self.mage(skill("a", f"<attack-boost>{boost}</attack-boost>"),
                  parameters=particles("fire.xml").replace("particles", "damage-particles"))
        self.assertEqual([finding["message"].split(" has ")[0] for finding in self.over(skill_particles=1)],
                         ["the damage event", "the boost-target event of the skill a"])

    def test_it_is_inherited_ignored_and_kept_in_a_baseline(self):
        self.mage(skill("a", particles("fire.xml")),
                  "<!-- pslint: ignore over-budget -->\n" + skill("b", particles("fire.xml")))
        self.write(f"{HOME}/.pslint.json", '{"budget": {"particles": 1000}}')
        self.assertEqual([finding["line"] for finding in self.over(skill_particles=1)], [2])
        self.tool("pslint", "mod", "--write-baseline", "known.json")
        self.tool("pslint", "mod", "--baseline", "known.json")
        self.mage(skill("a", particles("fire.xml", "fire.xml")))
        self.tool("pslint", "mod", "--baseline", "known.json", status=1)


class Assets(Mod):
    def statuses(self, path="mod", **options):
        return {row["path"].removeprefix(f"{HOME}/"): row["status"] for row in self.rows("--assets", path, **options)}

    def test_each_way_to_be_used(self):
        for name in ("icon.bmp", "skin.png", "spare.bmp", "old_skin.bmp", "idle.bmp"):
            self.texture(f"{HOME}/{name}")
        for name in ("factions/north/loading_screen.png", "commondata/common.bmp"):
            self.texture(f"mod/{name}")
        self.write(f"{HOME}/body.g3d", g3d.model(g3d.mesh(4, ["skin.tga", "lost.tga"])))
        self.write(f"{HOME}/old.g3d", g3d.model(g3d.mesh(4, ["old_skin.bmp"])))
        self.write(f"{HOME}/idle.xml", changed(UNIT, "spark.bmp", "idle.bmp"))
        self.write("mod/factions/north/upgrades/u/u.xml", '<upgrade><image path="$COMMONDATAPATH/common.bmp"/>'
                   '<image-cancel path="never_read.bmp"/></upgrade>')
        self.mage(skill("a", '<animation path="body.g3d"/>' + particles("fire.xml")),
                  parameters='<image path="icon.bmp"/><image-cancel path="gone.bmp"/>')
        self.assertEqual(self.statuses(), {
            "icon.bmp": "used", "body.g3d": "used", "skin.png": "used", "spark.bmp": "used",
            "mod/factions/north/loading_screen.png": "used", "mod/commondata/common.bmp": "used",
            "spare.bmp": "unused", "old.g3d": "unused", "old_skin.bmp": "unused", "idle.bmp": "not-loaded",
            "gone.bmp": "missing", "lost.tga": "missing"})
        users = {row["path"]: row["used_by"] for row in self.rows("--assets", "mod")}
        self.assertEqual(users[f"{HOME}/spark.bmp"], [f"{HOME}/fire.xml", MAGE])
        self.assertEqual(users[f"{HOME}/skin.png"], [f"{HOME}/body.g3d", MAGE])
        self.assertEqual(self.statuses("mod/commondata"), {"mod/commondata/common.bmp": "used"})
        table = csv.DictReader(self.tool("psdump", "--assets", "-fcsv", "mod").out.splitlines())
        self.assertEqual({row["path"]: row["used_by"] for row in table},
                         {path: ";".join(files) for path, files in users.items()})
        run = self.tool("psdump", "--assets", "mod")
        self.assertRegex(run.out, rf"\nunused +\d+ +{HOME}/spare.bmp\n")
        self.assertEqual(run.err, "Textures and models: 6 used, 1 not-loaded, 3 unused, 2 missing.\n")

    def test_what_needs_attention_is_in_sight_and_users_are_counted(self):
        names = [f"{n}.xml" for n in range(5)]
        for name in names:
            self.write(f"{HOME}/{name}", UNIT)
        self.texture(f"{HOME}/spare.bmp")
        self.mage(skill("a", particles("fire.xml", *names)), parameters='<image path="gone.bmp"/>')
        rows = self.tool("psdump", "--assets", "mod").out.splitlines()[1:]
        self.assertEqual([row.split()[0] for row in rows], ["missing", "unused", "used"])
        self.assertRegex(rows[2], r"spark.bmp +\S+, \S+ and 5 more$")
        self.assertEqual(self.tool("psdump", "--assets", "-v", "mod").out.splitlines()[3].count(".xml"), 7)

    def test_a_terminal_ends_with_what_needs_attention(self):
        self.mage(skill("a", particles("fire.xml")), parameters='<image path="gone.bmp"/>')
        reader, terminal = pty.openpty()
        self.tool("psdump", "--assets", "mod", stdout=terminal)
        os.close(terminal)
        with os.fdopen(reader, "rb", buffering=0) as screen:
            self.assertRegex(screen.read(4096).decode(), r"\nused .*\nmissing ")

    def test_the_target_of_a_link_is_used(self):
        self.texture(f"{HOME}/real.bmp")
        (self.folder / HOME / "icon.bmp").symlink_to("../../middle.bmp")
        (self.folder / "mod/factions/north/middle.bmp").symlink_to("units/mage/no_extension")
        (self.folder / HOME / "no_extension").symlink_to("real.bmp")
        (self.folder / HOME / "spare.bmp").symlink_to("real.bmp")
        self.mage(skill("a", particles("fire.xml")), parameters='<image path="icon.bmp"/>')
        self.assertEqual(self.statuses(), {"real.bmp": "used", "icon.bmp": "used", "spare.bmp": "unused",
                                           "spark.bmp": "used", "mod/factions/north/middle.bmp": "used"})

    def test_nothing_is_unused_beside_a_file_that_cannot_be_read(self):
        self.texture(f"{HOME}/icon.bmp")
        self.write(MAGE, "<unit><parameters><ima")
        self.assertEqual(self.statuses(status=1)["icon.bmp"], "unknown")
        self.mage(skill("a", '<animation path="body.g3d"/>'))
        self.write(f"{HOME}/body.g3d", g3d.model(g3d.mesh(), g3d.mesh(4, ["icon.bmp"]))[:150])
        self.assertEqual(self.statuses()["icon.bmp"], "unknown")

    def test_effects_in_no_mod(self):
        self.write("loose/effects/a.xml", changed(UNIT, "spark.bmp", "../art/a.bmp"))
        self.texture("loose/art/a.bmp")
        self.texture("loose/art/b.bmp")
        self.assertEqual(self.statuses("loose/art"), {"loose/art/a.bmp": "used", "loose/art/b.bmp": "unused"})
        self.assertEqual(self.statuses("loose/effects/a.xml"), {"loose/art/a.bmp": "used"})
        for path in ("-", "nowhere"):
            self.tool("psdump", "--assets", path, status=2)
