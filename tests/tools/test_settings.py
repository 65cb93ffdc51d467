"""Configuration, and the command line."""

import json
import os
import pty

from support import BUILD, UNIT, ToolTest, changed, particles, unit_using, with_elements

NOISY = with_elements(changed(UNIT, '"0.8"', '"-1"'), "<sparkle/>")


class Settings(ToolTest):
    def setUp(self):
        super().setUp()
        for folder in ("a", "b/old"):
            self.write(f"{folder}/{folder[0]}.xml", NOISY)
            self.texture(f"{folder}/spark.bmp")

    def configure(self, folder=".", **settings):
        self.write(f"{folder}/.pslint.json", json.dumps(settings))

    def test_severities_overall_and_by_glob(self):
        self.configure(rules={"odd-number": "error", "unknown-field": "off"}, overrides=[{"files": ["b/**/*.xml"], "rules": {"odd-number": "off", "unknown-field": "default"}}])
        self.assertEqual(self.findings(), ["a.xml error odd-number", "b.xml warning unknown-field"])
        self.assertEqual(self.findings("b.xml", cwd="b/old"), ["b.xml warning unknown-field"])

    def test_an_inner_one_adds_to_those_above_it(self):
        self.configure(rules={"odd-number": "off"})
        self.configure("b", rules={"unknown-field": "off"})
        self.assertEqual(self.findings(), ["a.xml warning unknown-field"])
        self.assertEqual(self.findings("b.xml", cwd="b/old"), [])
        self.assertEqual(self.findings("--config=b/.pslint.json"), ["a.xml warning odd-number", "b.xml warning odd-number"])
        for settings in ({"root": True, "rules": {}}, {"rules": {"odd-number": "default"}}):
            self.configure("b", **settings | {"rules": settings["rules"] | {"unknown-field": "off"}})
            for given in (".", "b", "b/old/b.xml"):
                self.assertIn("b.xml warning odd-number", self.findings(given))

    def test_the_budget_the_engine_and_the_exclusions_are_inherited(self):
        self.write("b/old/b.xml", with_elements(UNIT, '<alternations value="99"/>'))
        self.write("b/old/draft.xml", NOISY)
        self.configure(engine="gae", budget={"particles": 1}, exclude=["a", "draft.xml"])
        for inner in ({}, {"budget": {"particles": 2}}, {"exclude": ["other.xml"]}):
            self.configure("b/old", **inner)
            for given in (".", "b/old"):
                self.assertCountEqual(self.findings(given), ["b.xml error over-budget", "b.xml warning ignored-field"])

    def test_selecting_a_note_shows_it(self):
        self.write("mod/units/u/u.xml", unit_using())
        self.write("mod/units/u/fx.xml", UNIT)
        self.assertEqual(self.findings("mod", "--select=unused-effect"), ["fx.xml note unused-effect"])
        self.assertEqual(self.findings("mod", "--select=unused-effect", "--severity=warning"), [])

    def test_the_command_line_overrides_it(self):
        self.configure(engine="gae", exclude=["old"], rules={"odd-number": "off"})
        self.assertEqual(self.findings("--select=odd-number"), ["a.xml warning odd-number"])
        self.assertEqual(self.findings("--ignore=unknown-field"), [])
        self.write("a/a.xml", with_elements(UNIT, '<alternations value="99"/>'))
        self.assertEqual(self.findings(), ["a.xml warning ignored-field"])
        self.assertEqual(self.findings("--engine=megaglest"), ["a.xml error alternations-crash"])

    def test_root_and_exclusions(self):
        self.write("a/a.xml", changed(UNIT, "spark", "gone"))
        self.configure(root="a")
        self.assertEqual(self.findings("--exclude=b"), ["a.xml error missing-file"])

    def test_an_excluded_unit_still_uses_its_effect(self):
        self.write("mod/units/elf/elf.xml", unit_using(particles("../../fx/a.xml", "gone.xml")))
        self.write("mod/fx/a.xml", UNIT)
        self.assertEqual(self.findings("mod", "--exclude=units"), ["a.xml error missing-file"])
        self.assertEqual(self.findings("mod", "--exclude=fx"), ["elf.xml error missing-file"])

    def test_mistakes_in_it_have_their_place(self):
        self.write(".pslint.json", '{"rules": {"odd-numbr": "off"},\n "engin": "gae"}')
        run = self.tool("pslint", status=2)
        self.assertIn(".pslint.json:1:13: there is no rule called odd-numbr; did you mean odd-number?", run.err)
        self.assertIn(".pslint.json:2:3:", run.err)
        self.assertEqual(run.out, "")

    def test_statistics(self):
        self.assertEqual(self.tool("pslint", "--statistics").out.split(), ["2", "unknown-field", "2", "odd-number"])

    def test_bad_usage(self):
        for tool, *arguments, words in (
            ("pslint", "--stirct", "did you mean --strict?"), ("pslint", "--select=nope", "no rule called nope"), ("pslint", "--format=xml", "sarif"),
            ("pslint", "--explain=out-of-rage", "out-of-range"), ("pslint", "--root", "needs a value"), ("pslint", "gone.xml", "No such file"),
            ("psconv", "a/a.xml", "psjson"), ("psconv", "a", "--to=gamecrom", "-o DIR"), ("psdump", "name a file"), ("psdump", "a", "--simulate=x", "number"),
        ):
            run = self.tool(tool, *arguments, status=2)
            self.assertIn(words, run.err)
            self.assertEqual(run.out, "")

    def test_an_option_from_another_tool_leads_to_ours(self):
        for *command, meant in (("psdump", "--unused", "--assets"), ("psedit", "merge", ".", "--dry-run", "--diff"),
                                ("psedit", "merge", ".", "-n", "--diff"), ("pslint", "--dry-run", "--diff"),
                                ("psconv", "--format=json", "--to"), ("psview", "--threads", "--jobs")):
            self.assertIn(f"did you mean {meant}?", self.tool(*command, status=2).err)
        # psdump's --diff is no dry run.
        self.assertNotIn("--diff", self.tool("psdump", "--dry-run", status=2).err)

    def test_help_and_version(self):
        for tool in ("pslint", "psconv", "psdump", "psview"):
            text = self.tool(tool, "--help").out
            self.assertIn("Examples:", text)
            self.assertLessEqual(max(map(len, text.splitlines())), 80)
            self.assertRegex(self.tool(tool, "--version").out, rf"^{tool} \(pskit\) \d")
        self.assertIn("red=\"255\"", self.tool("pslint", "--explain=out-of-range").out)
        self.assertIn("time-range", self.tool("pslint", "--list-rules").out)

    def test_colour_is_only_for_a_terminal(self):
        def on_terminal(**variables):
            leader, follower = pty.openpty()
            self.tool("pslint", "-fshort", "a", stdout=follower, env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables)
            os.close(follower)
            with os.fdopen(leader, "rb", buffering=0) as screen:
                return screen.read(4096)

        self.assertIn(b"\033[", on_terminal())
        self.assertNotIn(b"\033[", on_terminal(NO_COLOR="1"))
        self.assertNotIn("\033[", self.tool("pslint").out)
        self.assertIn("\033[", self.tool("pslint", "--color=always").out)
