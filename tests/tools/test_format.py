"""Which files psedit format takes, and what it does with those that it cannot tidy."""

import re

from support import SCRIPT, SOURCE, UNIT, ToolTest, changed, particles, unit_using

FLAT = re.sub(r"\n\s+", "\n", UNIT)
OTHERS = {
    "mod/factions/f/f.xml": "<faction><a/></faction>",
    "mod/package.json": '{"name":"mod"}',
    "mod/notes.txt": "   some words",
    "mod/script.psys": SCRIPT.replace("    ", "  "),
}


class Format(ToolTest):
    def test_check_lists_untidy_files_until_they_are_formatted(self):
        self.write("a.xml", FLAT)
        self.write("tidy.xml", UNIT)
        run = self.tool("psedit", "format", "--check", ".", status=1)
        self.assertIn("a.xml", run.out + run.err)
        self.assertNotIn("tidy.xml", run.out + run.err)
        self.assertEqual(self.read("a.xml"), FLAT)
        self.tool("psedit", "format", ".")
        self.assertEqual(self.read("a.xml"), UNIT)
        self.tool("psedit", "format", "--check", ".")

    def test_a_mod_has_its_effects_and_units_tidied_and_nothing_else(self):
        unit = "mod/factions/f/units/u/u.xml"
        for name, text in OTHERS.items():
            self.write(name, text)
        self.write(unit, unit_using(particles("effect.xml")))
        effect = self.write("mod/factions/f/units/u/effect.xml", FLAT)
        self.tool("psedit", "format", effect)
        self.assertEqual((self.read(effect), self.read(unit)), (UNIT, unit_using(particles("effect.xml"))))
        self.tool("psedit", "format", "mod")
        self.assertIn('\n\t\t\t\t<particle-file path="effect.xml"/>\n', self.read(unit))
        self.assertEqual({name: self.read(name) for name in OTHERS}, OTHERS)

    def test_a_named_file_that_is_no_effect_is_left_with_a_note(self):
        self.write("faction.xml", "<faction><a/></faction>")
        self.write("a.xml", FLAT)
        self.assertIn("faction.xml is left alone", self.tool("psedit", "format", "faction.xml", "a.xml").err)
        self.assertEqual((self.read("faction.xml"), self.read("a.xml")), ("<faction><a/></faction>", UNIT))

    def test_a_named_script_is_refused(self):
        self.write("a.psys", SCRIPT)
        self.assertIn("a.psys is a program", self.tool("psedit", "format", "a.psys", status=2).err)

    def test_a_mistake_in_a_suppression_stops_nothing(self):
        self.write("a.xml", FLAT + "<!-- pslint: ignore no-such-rule -->\n")
        self.assertIn("a.xml error unknown-rule", self.findings("a.xml"))
        for command in ("format",), ("scale", "2"):
            self.assertIn("changed a.xml", self.tool("psedit", *command, "a.xml").err)

    def test_a_syntax_error_is_located_and_stops_everything(self):
        self.write("a.xml", FLAT)
        self.write(".pslint.json", '{"rules": {"syntax": "off"}}')
        broken = {"b.xml": FLAT.replace("/>", "", 1), "c.txt": "scale = 1\nspeed = 1, 2;",
                  "d.pixi.json": '{"lifetime": {"min": 1,, "max": 1}, "frequency": 1, "behaviors": []}',
                  "e.xml": FLAT.encode("utf-16")}
        for name, text in broken.items():
            self.write(name, text)
        run = self.tool("psedit", "format", ".", status=1)
        for name in broken:
            self.assertRegex(run.out + run.err, rf"{name}:\d+:\d+")
        self.assertEqual(self.read("a.xml"), FLAT)

    def test_other_errors_and_any_encoding_stay(self):
        def saved(text):
            text = changed(text, "</unit-particle-system>", "<!-- caf\xe9 -->\n</unit-particle-system>")
            return re.sub(r'(<size value=)"[^"]*"', r"\1'big'", text).replace("\n", "\r\n").encode("latin-1")

        path = self.write("A.XML", saved(FLAT))
        self.assertIn("A.XML error invalid-number", self.findings("A.XML"))
        self.tool("psedit", "format", ".")
        self.assertEqual(path.read_bytes(), saved(UNIT).replace(b"<!-- caf", b"\t<!-- caf"))

    def test_the_examples_are_tidy(self):
        self.tool("psedit", "format", "--check", SOURCE / "examples")
