"""What MegaGlest and GAE each load of a mod."""

from support import PROJECTILE, SPLASH, UNIT, ToolTest, changed, particles, unit_using, with_elements

MAGE = "mod/factions/magic/units/mage"
SIZE = '<size value="0.8"/>'
SOUND = '<sound enabled="false"/>'
PLAIN = unit_using(particles("fx.xml"))
FILE = '<particle-file path="fx.xml"/>'
GONE = '<particle value="true" path="gone.xml"/>'
IDLE, DORMANT = "warning ignored-field", "warning never-loaded"
MISSING, LACKING, FOREIGN = "error missing-file", "error missing-field", "error unknown-field"
SYNTAX, LOOSE = "error syntax", "warning loose-xml"


def file_with(attributes, block="particles", on_block=""):
    return f'<{block} value="true" {on_block}><particle-file path="fx.xml" {attributes}/></{block}>'


def effect_type(block):
    return f"<effects><effect>{block}</effect></effects>"


def textured(path):
    return changed(UNIT, "spark.bmp", path)


# A skill's type and content, and then what is found for MegaGlest and for GAE. None is not compared.
SKILLS = [
    ("stop", file_with('minHp="x"'), [IDLE], [IDLE]),
    ("stop", file_with('maxHp="1" ispercentbased="x"'), [IDLE] * 2, [IDLE] * 2),
    ("stop", file_with('minHp="x" maxHp="2"'), ["error invalid-number"], [IDLE] * 2),
    ("stop", file_with('minHp="1" maxHp="2" ispercentbased="true" start-time="0.1"'), [], [IDLE] * 4),
    ("stop", file_with("", on_block='start-time="x"'), ["error invalid-number"], [IDLE]),
    ("stop", file_with('end-time="1"', on_block='end-time="x"'), [IDLE], [IDLE] * 2),
    ("stop", file_with("", on_block='minHp="1" maxHp="2"'), [IDLE] * 2, [IDLE] * 2),
    ("stop", file_with('value="false"'), [IDLE], [IDLE]),
    ("stop", f"<attack-boost>{particles('fx.xml')}</attack-boost>", [DORMANT], [DORMANT]),
    ("stop", '<attack-boost><particles value="true"><affected-particle-file path="fx.xml" start-time="x"/>'
     "</particles></attack-boost>",
     [IDLE], [DORMANT, IDLE]),
    ("attack", '<splash value="true"/>', [LACKING], []),
    ("attack", '<splash value="false"/><projectile value="false"/>', [], []),
    ("attack", '<splash value="true"><particle value="false"/></splash>', [], []),
    ("attack", f'<splash value="true"><!-- -->{GONE}</splash>', ["error swallowed-element"], [MISSING]),
    ("attack", '<projectile value="true"/>', [LACKING], []),
    ("attack", f'<projectile value="true">{SOUND}</projectile>', ["warning missing-field"], []),
    ("attack", f"<projectiles><projectile>{SOUND}</projectile></projectiles>", [LACKING], []),
    ("attack", f'<projectiles value="false"><projectile>{GONE}</projectile></projectiles>', [IDLE, MISSING], []),
    ("cast-spell", f'<projectile value="true">{GONE}</projectile>', [DORMANT, "warning missing-file"], [MISSING]),
    ("move", f'<splash value="true">{GONE}</splash>', [DORMANT, "warning missing-file"], [MISSING]),
    ("stop", '<particle-systems><particle path="fx.xml"/></particle-systems>' + particles("gone.xml"),
     [DORMANT, MISSING], [DORMANT, "warning missing-file"]),
    ("stop", "<particle-systems/>" + particles("fx.xml"), [DORMANT], [DORMANT]),
    ("stop", f"<particle-systems>{FILE}</particle-systems>", None, [FOREIGN]),
    ("stop", '<particle-systems><partcle path="fx.xml"/></particle-systems>', None, [FOREIGN]),
    ("stop", f'<particle-systems value="false">{GONE}</particle-systems>', [], [IDLE, MISSING]),
    ("stop", effect_type(f"<particle-systems>{FILE}</particle-systems>"), [DORMANT], []),
    ("stop", effect_type(f"<particle-systems>{GONE}</particle-systems>"), None, [FOREIGN]),
    ("stop", effect_type(f"<source-particle-systems>{FILE}</source-particle-systems>"), [DORMANT], [DORMANT]),
    ("repair", '<particle path="gone.xml"/>', None, [LACKING]),
    ("repair", '<particle value="true"/>', None, [LACKING]),
    ("repair", '<particle value="false" path="gone.xml"/>', [], []),
    ("repair", GONE, [DORMANT, "warning missing-file"], [MISSING]),
]

# The same for the text of a unit effect.
EFFECTS = [
    (changed(UNIT, SIZE, "<!-- a -->" + SIZE), ["error swallowed-element"], []),
    (changed(UNIT, SIZE, "<!-- a --><!-- <b> -->\n" + SIZE), None, []),
    (changed(UNIT, SIZE, '<size <!-- a --> value="0.8"/>'), [], [SYNTAX]),
    (changed(UNIT, SIZE, "<size value=0.8/>"), [SYNTAX], [LOOSE]),
    (changed(UNIT, SIZE, "<size value=big />"), [SYNTAX], [LOOSE, "error invalid-number"]),
    (changed(UNIT, '"spark.bmp"', "./spark.bmp"), [SYNTAX], [SYNTAX]),
    (changed(UNIT, SIZE, '<size value="1" value="2"/>'), ["warning duplicate-field"],
     [SYNTAX, "warning duplicate-field"]),
    (UNIT[:UNIT.rindex("</")] + "</other>\n", [SYNTAX], [LOOSE]),
    (UNIT + "</other>\n", [SYNTAX], [LOOSE]),
    (UNIT + "left <over", None, [LOOSE]),
    ('<?xml version="1.0">\n' + UNIT[UNIT.index("<unit-"):], [SYNTAX], []),
    (changed(UNIT, SIZE, '<size value="1"></other>'), [SYNTAX], [SYNTAX]),
    (UNIT + "the end", [SYNTAX], [LOOSE]),
    (with_elements(UNIT, '<blend-func src="src-alpha" dest="one-minus_src-alpha"/><blend-equation mode="func-add"/>'),
     None, []),
    (with_elements(UNIT, '<blend-func src="one" dest="src-alpha-saturate"/>'), None, ["error invalid-blend"]),
    (with_elements(UNIT, '<blend-func src="ONE" dest="one"/>'), None, ["error invalid-blend"]),
    (changed(UNIT, '<color red="', '<color rgba="ff8000ff" red="x'), [IDLE, "error invalid-number"], []),
    (textured("spark.jpeg"), [], ["error bad-texture"]),
    (textured("spark.dat"), [], ["error bad-texture"]),
    (textured("{TECHTREEPATH}/art/spark.bmp"), [], ["error invalid-path"]),
    (textured("{TECHTREEPATH}art/spark.bmp"), [], None),
    (textured("{TECHTREEPATH}/spark.bmp"), [MISSING], None),
    (textured("{TECHTREEPATH}/Art/spark.bmp"), ["error wrong-case"], None),
    (textured("$APPDATA/spark.bmp"), ["warning invalid-path"], ["error invalid-path"]),
    (textured("%%APPDATA%%/spark.bmp"), ["warning invalid-path"], None),
]


class Engines(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("mod/mod.xml", "<tech-tree/>")
        self.write(f"{MAGE}/spark.dat", self.texture(f"{MAGE}/spark.bmp").read_bytes())
        self.texture("mod/art/spark.bmp")
        self.texture(f"{MAGE}/spark.jpeg")
        self.write(f"{MAGE}/fx.xml", UNIT)

    def found(self, *arguments):
        return sorted(found.split(" ", 1)[1] for found in self.findings(*arguments) if " note " not in found)

    def expect(self, megaglest, gae):
        for engine, expected in (("megaglest", megaglest), ("gae", gae)):
            if expected is not None:
                self.assertEqual(self.found("--engine", engine, "mod"), sorted(expected), engine)

    def test_skills(self):
        for skill, content, megaglest, gae in SKILLS:
            with self.subTest(content):
                self.write(f"{MAGE}/mage.xml", unit_using(content, skill=skill))
                self.expect(megaglest, gae)

    def test_effects(self):
        self.write(f"{MAGE}/mage.xml", PLAIN)
        for number, (text, megaglest, gae) in enumerate(EFFECTS):
            with self.subTest(number):
                self.write(f"{MAGE}/fx.xml", text)
                self.expect(megaglest, gae)

    def test_times_are_not_read_on_damage(self):
        block = file_with('start-time="x" minHp="1" maxHp="2"', "damage-particles")
        self.write(f"{MAGE}/mage.xml", unit_using(beside=f"<parameters>{block}</parameters>"))
        self.expect([IDLE], [DORMANT, IDLE])

    def test_a_referring_file_is_known_by_its_place(self):
        overridden = changed(particles("gone.xml"), "/>", '><emission-rate value="1"/></particle-file>')
        for root in ("einheit", "resource", "unit-particle-system"):
            self.write(f"{MAGE}/mage.xml", unit_using(overridden).replace("unit>", f"{root}>"))
            self.expect([MISSING], [IDLE, MISSING])
        self.write(f"{MAGE}/mage.xml", PLAIN)
        model = f"<model>{particles('gone.xml')}</model>"
        self.write("mod/resources/gold/gold.xml", f'<unit><type value="tech">{model}</type></unit>')
        self.expect([MISSING], [DORMANT, "warning missing-file"])
        self.write("moor/moor.xml", f"<land><surfaces/><objects><object>{model}</object></objects></land>")
        self.assertEqual(self.found("moor"), [MISSING])

    def test_a_spell_shows_that_the_mod_is_for_gae(self):
        self.write(f"{MAGE}/bolt.xml", changed(PROJECTILE, "</trajectory>", '<start value="SKY"/></trajectory>'))
        self.write(f"{MAGE}/burst.xml", SPLASH)
        bolt = '<projectile value="true"><particle value="true" path="bolt.xml"/></projectile>'
        burst = '<splash value="true"><particle value="true" path="burst.xml"/></splash>'
        self.write(f"{MAGE}/mage.xml", unit_using(bolt, burst, skill="cast-spell"))
        self.assertEqual((self.found("mod"), self.lint("mod")["engines"]), ([], ["gae"]))
        self.write(f"{MAGE}/mage.xml", unit_using(f'<splash value="true">{GONE}</splash>', skill="cast-spell"))
        self.assertEqual(self.found("mod"), [MISSING])

    def test_a_lone_file_is_read_as_its_own_engine_reads_it(self):
        self.write("fx.xml", with_elements(changed(UNIT, SIZE, "<!-- a -->" + SIZE), '<draw-count value="2"/>'))
        self.assertEqual(self.found("--no-assets", "fx.xml"), ["warning gae-only"])

    def test_what_gae_takes_is_converted(self):
        text = with_elements(changed(UNIT, SIZE, "<!-- a --><size value=3/>"),
                             '<blend-func src="src-alpha" dest="one-minus-src-alpha"/>')
        written = self.convert(text, "glest", "--engine=gae")
        self.assertIn('<size value="3"/>', written)
        self.assertIn('dest="one_minus_src_alpha"', written)

    def link(self, name, target):
        self.write(f"{name}/{name}.xml", "<tech-tree/>")
        self.write(f"{name}/factions/magic/magic.xml", f'<link><techtree name="{target}"/></link>')

    def test_a_linked_faction_has_the_variables_of_the_techtree_that_links(self):
        self.write("mod/factions/magic/magic.xml", "<faction/>")
        self.write(f"{MAGE}/mage.xml", PLAIN)
        self.link("near", "mod")
        self.link("far", "near")
        for path, place in (("$COMMONDATAPATH/a.bmp", "commondata/a.bmp"), ("{TECHTREEPATH}/b.bmp", "b.bmp")):
            self.write(f"{MAGE}/fx.xml", textured(path))
            self.texture(f"mod/{place}")
            self.assertEqual([self.found(name) for name in ("mod", "near", "far", ".")],
                             [[], [MISSING], [MISSING], [MISSING] * 2])
            self.texture(f"near/{place}")
            self.assertEqual([self.found(name) for name in ("near", "far")], [[], [MISSING]])
        self.write(f"{MAGE}/fx.xml", changed(UNIT, '"0.8"', '"big"'))
        self.assertEqual([self.found(name) for name in ("far", ".")], [["error invalid-number"]] * 2)

    def test_a_link_that_leads_nowhere(self):
        for target, expected in (("absent", []), ("mod", [MISSING]), ("near", ["error include-cycle"]),
                                 ("", [LACKING]), ("Mod", ["error invalid-path"])):
            self.link("near", target)
            self.assertEqual(self.found("near"), expected, target)
        self.link("near", "absent")
        self.assertEqual(self.found("--engine=gae", "near"), [LACKING])
