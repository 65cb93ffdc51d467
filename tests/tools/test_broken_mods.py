"""Mods that the game refuses for a unit, a resource or a tileset, and trees that only look like them."""

import re
import shutil

import g3d
from support import PROJECTILE, UNIT, ToolTest, changed, particles, unit_using, with_elements

HEAD = '<?xml version="1.0"?>\n<!-- a note -->\n'
BAD = changed(UNIT, '<energy-max value="', '<energy-max value="x')
MAGE = "tech/factions/f/units/mage"
MODEL = f'<model path="a.g3d">{particles("fx.xml")}</model>'
USERS = {
    MAGE: unit_using(particles("fx.xml")),
    "tech/factions/f/units/plain": unit_using(),
    "tech/resources/gold": f'<resource><type value="tech">{MODEL}</type></resource>\n',
    "tech/resources/food": '<resource><type value="static"/></resource>\n',
    "tilesets/wood": f'<tileset><objects><object>{MODEL}</object></objects></tileset>\n',
    "tilesets/bare": "<tileset><surfaces/><objects/></tileset>\n",
}


def file_of(folder):
    return f"{folder}/{folder.split('/')[-1]}.xml"


class ModTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("tech/tech.xml", "<tech-tree/>")
        self.write("tech/factions/f/f.xml", "<faction/>")
        self.texture("tilesets/wood/textures/grass.bmp")
        for folder, text in USERS.items():
            self.write(file_of(folder), HEAD + text)
            if "fx.xml" in text:
                self.write(f"{folder}/fx.xml", UNIT)
                self.texture(f"{folder}/spark.bmp")

    def errors(self, *arguments, **options):
        found = self.findings("--no-assets", *arguments, **options)
        return [finding.replace(" error", "") for finding in found if " error " in finding]

    def move(self, old, new):
        (self.folder / new).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / old).rename(self.folder / new)


class Users(ModTest):
    def for_each_user(self, spoil, rule):
        """`spoil` gets a user's path, and may return the name of the file to blame."""
        for folder, text in USERS.items():
            path = self.folder / file_of(folder)
            blamed = spoil(path) or path.name
            for given in (".", folder.split("/")[0], folder, f"{folder}/{blamed}"):
                with self.subTest(folder=folder, given=given):
                    if (self.folder / given).exists():
                        self.assertEqual(self.errors(given, status=1), [f"{blamed} {rule}"])
            (path.parent / blamed).unlink(missing_ok=True)
            path.write_text(HEAD + text)

    def test_the_whole_mod_passes(self):
        self.assertEqual(self.findings("--no-assets", ".", status=0), [])

    def test_missing(self):
        self.for_each_user(lambda path: path.unlink(), "missing-file")

    def test_misnamed(self):
        self.for_each_user(lambda path: path.rename(path.with_name("other.xml")).name, "missing-file")

    def test_in_another_case(self):
        self.for_each_user(lambda path: path.rename(path.with_name(path.name.capitalize())).name, "wrong-case")
        self.for_each_user(lambda path: path.rename(path.with_suffix(".XML")).name, "wrong-case")

    def test_empty_or_something_else(self):
        for content in (b"", b" \r\n", b"\xef\xbb\xbf", b"version https://git-lfs.github.com/spec/v1\n", b"\0" * 99):
            self.for_each_user(lambda path, content=content: path.write_bytes(content) and None, "syntax")

    def test_wide_encodings(self):
        for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"):
            self.for_each_user(lambda path, e=encoding: path.write_text(path.read_text(), e) and None, "encoding")
            self.assertIn(encoding[:6].upper(), self.tool("pslint", "-", stdin=UNIT.encode(encoding), status=1).out)

    def test_cut_at_any_length(self):
        cut = set()
        for folder, text in USERS.items():
            for size in range(len(HEAD + text.rstrip())):
                self.write(file_of(f"{folder}{size}"), (HEAD + text)[:size])
                self.write(f"{folder}{size}/fx.xml", UNIT)
                cut.add(file_of(f"{folder}{size}").split("/")[-1])
        self.assertEqual({error.split()[0] for error in self.errors(".")}, cut)

    def test_a_broken_unit_does_not_excuse_its_effects(self):
        self.write(f"{MAGE}/fx.xml", BAD)
        for text in ("", "<unit><skills>"):
            self.write(file_of(MAGE), text)
            self.assertIn("fx.xml invalid-number", self.errors("tech"))

    def test_the_only_user_of_a_mod(self):
        for folder in (MAGE, "tilesets/wood"):
            shutil.copytree(self.folder / folder, self.folder / "alone" / folder)
            for content in (b"", b"<?xml ver", b"<uni", USERS[folder].encode("utf-16")):
                self.write("alone/" + file_of(folder), content)
                self.assertEqual(len(self.errors("alone/" + folder.split("/")[0], status=1)), 1)

    def test_the_only_user_of_a_mod_is_missing(self):
        for folder in USERS:
            (self.folder / file_of(folder)).unlink()
        self.assertEqual(self.errors("."), ["mage.xml missing-file", "wood.xml missing-file"])

    def test_a_named_effect_with_no_unit(self):
        (self.folder / file_of(MAGE)).unlink()
        self.assertEqual(self.errors(f"{MAGE}/fx.xml"), ["mage.xml missing-file"])

    def test_an_excluded_folder_needs_nothing(self):
        self.write("tech/factions/f/units/draft/notes.md", "")
        self.write("tech/factions/f/units/.svn/entries", "")
        self.assertEqual(self.errors("tech"), ["draft.xml missing-file"])
        self.write("tech/.pslint.json", '{"exclude": ["draft"]}')
        self.assertEqual(self.errors("tech"), [])


class Links(ModTest):
    def link(self, name, target):
        self.move(name, target)
        (self.folder / name).symlink_to(self.folder / target)

    def check(self, folder):
        for given in ("tech", MAGE):
            self.assertEqual(self.findings("--no-assets", given, status=0), [])
        self.write(f"{folder}/fx.xml", BAD)
        for given in ("tech", folder, f"{folder}/fx.xml"):
            self.assertEqual(self.errors(given), ["fx.xml invalid-number"])
        self.write(f"{folder}/fx.xml", UNIT)
        name = file_of(folder).split("/")[-1]
        self.write(file_of(folder), "")
        self.assertEqual(self.errors("tech"), [f"{name} syntax"])
        (self.folder / file_of(folder)).unlink()
        self.assertEqual(self.errors("tech"), [f"{name} missing-file"])

    def test_a_unit_folder(self):
        self.link(MAGE, "tech/src/mage")
        self.check(MAGE)

    def test_a_unit_folder_of_another_name(self):
        self.link(MAGE, "tech/src/draft")
        self.check(MAGE)

    def test_a_faction_folder(self):
        self.link("tech/factions/f", "tech/src/f")
        self.check(MAGE)

    def test_a_units_folder(self):
        self.link("tech/factions/f/units", "tech/all")
        self.check(MAGE)

    def test_a_resource_folder(self):
        self.link("tech/resources/gold", "tech/src/gold")
        self.check("tech/resources/gold")

    def test_a_unit_file(self):
        self.link(file_of(MAGE), "tech/src/mage.xml")
        self.write(f"{MAGE}/fx.xml", BAD)
        self.assertEqual(self.errors("tech"), ["fx.xml invalid-number"])

    def test_a_loop(self):
        (self.folder / "tech/factions/f/again").symlink_to("..")
        self.assertEqual(self.errors("tech", status=0), [])

    def test_a_second_name_needs_its_own_file(self):
        (self.folder / "tech/factions/f/units/twin").symlink_to("mage")
        self.assertEqual(self.errors("tech"), ["twin.xml missing-file"])


class Engines(ModTest):
    def test_one_gae_value_does_not_silence_megaglest(self):
        self.write("mod/units/a/a.xml", unit_using(
            '<projectile value="true"><particle value="true" path="bolt.xml"/></projectile>',
            '<splash value="false"/>', skill="attack"))
        self.write("mod/units/a/bolt.xml", re.sub('<trajectory type="[a-z]*"', '<trajectory type="random"', PROJECTILE))
        self.assertEqual(self.findings("--no-assets", "--strict", "mod", status=1), ["bolt.xml warning gae-only"])
        self.assertEqual(self.findings("--no-assets", "--engine=gae", "mod"), [])
        self.write("mod/.pslint.json", '{"engine": "gae"}')
        self.assertEqual(self.findings("--no-assets", "mod"), [])

    def test_nor_a_mistake_elsewhere_that_only_megaglest_minds(self):
        self.write("mod/units/a/a.xml", unit_using(particles("fx.xml")))
        touching = '<blend-func src="one" dest="one"/><!-- big --><size '
        self.write("mod/units/a/fx.xml", changed(UNIT, "<size ", touching))
        self.assertEqual(self.findings("--no-assets", "--strict", "mod", status=1), ["fx.xml warning gae-only"])


class Models(ModTest):
    def test_a_mesh_name_must_be_in_the_model_of_its_skill(self):
        self.write(f"{MAGE}/body.g3d", g3d.model(g3d.mesh()))
        self.write(file_of(MAGE), unit_using('<animation path="body.g3d"/>', particles("fx.xml")))
        for name, rules in (("mesh", []), ("Mesh", ["unknown-mesh"]), ("funnel", ["unknown-mesh"])):
            self.write(f"{MAGE}/fx.xml", with_elements(UNIT, f'<meshName value="{name}"/>'))
            found = self.lint("tech", status=0)["findings"]
            self.assertEqual([f["rule"] for f in found], rules)
            self.assertTrue(all("mesh" in f["help"] for f in found))

    def test_a_backslash_in_the_name_of_a_models_texture(self):
        self.texture("spark.bmp")
        bare = re.sub("<model [^>]*>", "", PROJECTILE)
        self.write("dart.xml", with_elements(bare, '<model value="true" path="dart.g3d"/>'))
        for name, found in (("//spark.bmp", []), ("\\\\spark.bmp", ["dart.xml warning model-texture"])):
            self.write("dart.g3d", g3d.model(g3d.mesh(textures=[name])))
            self.assertEqual(self.findings("dart.xml"), found)


class NoMods(ModTest):
    def test_a_collection_of_effects(self):
        for name in ("units/fire/fire", "units/ice/shard", "resources/gold/gold", "tilesets/snow/flake",
                     "factions/a/units/b/c"):
            self.write(f"loose/{name}.xml", UNIT)
        self.write("loose/units/notes/notes.xml", "<notes/>")
        self.assertEqual(self.errors("loose", status=0), [])

    def test_converted_trees_alone_and_beside_their_source(self):
        for target in ("glest", "json"):
            self.tool("psconv", "tech", "tilesets", "--to", target, "-o", f"{target}/")
            self.assertEqual(self.errors(target, status=0), [])
        self.assertEqual(self.errors(".", status=0), [])

    def test_a_converted_tree_inside_its_mod(self):
        self.tool("psconv", ".", "--to", "glest", "-o", "out/", cwd="tech")
        self.assertEqual(self.errors("tech", status=0), [])
