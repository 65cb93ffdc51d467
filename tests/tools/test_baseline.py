"""Known findings: --write-baseline, --baseline, and the same in the configuration."""

import json
import re
import shutil

from support import FULL, UNIT, ToolTest, changed, particles, unit_using, with_elements

STRAY = "<colour/>"
OLD = changed(UNIT, "<size ", f"{STRAY}\n\t<size ")
MAGE = "mod/factions/f/units/mage"


class Baseline(ToolTest):
    def setUp(self):
        super().setUp()
        self.texture("fx/spark.bmp")
        self.write("fx/a.xml", OLD)

    def record(self, *arguments, **options):
        return self.tool("pslint", "--write-baseline", "known.json", *arguments, **options)

    def check(self, *arguments, baseline="known.json", **options):
        """The lines of the findings that are shown, and how many are hidden and mended."""
        report = self.lint("--baseline", baseline, *arguments, **options)
        return [f["line"] for f in report["findings"]], report["baseline"]["hidden"], report["baseline"]["mended"]

    def known(self):
        return {name: len(found) for name, found in json.loads(self.read("known.json"))["files"].items()}

    def mod(self, effect, *used):
        self.write("mod/mod.xml", "<tech-tree/>")
        self.write(f"{MAGE}/mage.xml", unit_using(particles(*used)))
        self.texture(f"{MAGE}/spark.bmp")
        self.write(f"{MAGE}/glow.xml", UNIT)
        self.write(f"{MAGE}/a.xml", effect)

    def test_a_strict_build_turns_green(self):
        self.tool("pslint", "--strict", status=1)
        self.assertIn("Wrote 1 known finding to known.json.", self.record("--strict").err)
        run = self.tool("pslint", "--strict", "--baseline", "known.json")
        self.assertEqual(run.out, "")
        self.assertIn("1 known finding hidden, 0 fixed.", run.err)
        self.assertEqual(self.known(), {"fx/a.xml": 1})

    def test_a_finding_follows_its_file_to_a_new_name(self):
        self.record()
        (self.folder / "fx/a.xml").rename(self.folder / "fx/b.xml")
        self.assertEqual(self.check(), ([], 1, 0))
        (self.folder / "fx").rename(self.folder / "art")
        self.assertEqual(self.check(), ([], 1, 0))
        self.assertEqual(self.check("art/b.xml"), ([], 1, 0))
        self.record()
        self.assertEqual(self.known(), {"art/b.xml": 1})

    def test_a_copy_is_no_rename(self):
        self.record()
        self.write("fx/b.xml", OLD)
        self.assertEqual(self.check(), ([8], 1, 0))
        (self.folder / "fx/a.xml").rename(self.folder / "fx/c.xml")
        self.assertEqual(self.check(), ([8], 1, 0))

    def test_layout_changes_neither_the_match_nor_the_file(self):
        self.record()
        before = self.read("known.json")
        for text in (OLD.replace("\n", "\r\n"), OLD.replace("\t", "    "), OLD.replace("\n", ""), "\ufeff" + OLD,
                     changed(OLD, STRAY, f"\n\n<!-- why -->\n\n{STRAY} <!-- so -->")):
            self.write("fx/a.xml", text)
            self.assertEqual(self.check(), ([], 1, 0))
            self.tool("pslint", "--write-baseline", "fresh.json")
            self.assertEqual(self.read("fresh.json"), before)
            (self.folder / "fresh.json").unlink()

    def test_an_edit_nearby_is_no_change_to_the_file(self):
        self.record()
        before = self.read("known.json")
        self.write("fx/a.xml", changed(OLD, '<size value="', '<size value="1'))
        self.record()
        self.assertEqual(self.read("known.json"), before)

    def test_another_folder_and_another_copy(self):
        self.mod(changed(OLD, "spark.bmp", "gone.bmp"), "a.xml")
        self.tool("pslint", "--write-baseline", "ci/known.json", "mod")
        self.assertEqual(list(json.loads(self.read("ci/known.json"))["files"]), [f"../{MAGE}/a.xml"])
        for name in ("mod", "ci"):
            shutil.move(self.folder / name, self.folder / "other place" / name)
        top = self.folder / "other place"
        (self.folder / "link").symlink_to(top)
        self.write(f"other place/{MAGE}/mage.xml", "\n\n" + unit_using(particles("a.xml")))
        for cwd, path in ((top, "."), (top / MAGE, "a.xml"), (top / MAGE, "mage.xml"),
                          (".", top / "mod"), (".", "link")):
            self.assertEqual(self.check(path, cwd=cwd, baseline=self.folder / "link/ci/known.json"), ([], 2, 0))

    def test_the_new_one_of_two_alike_is_shown(self):
        self.record()
        lines = OLD.splitlines()
        old = next(i for i, line in enumerate(lines) if STRAY in line)
        first = next(i for i, line in enumerate(lines) if "<unit-particle-system" in line) + 1
        places = [i for i in range(first, len(lines)) if i not in (old, old + 1)]
        self.assertGreater(len(places), 8)
        for at in places:
            self.write("fx/a.xml", "\n".join(lines[:at] + [STRAY] + lines[at:]))
            self.assertEqual(self.check(), ([at + 1], 1, 0))

    def test_one_mended_does_not_excuse_another(self):
        self.record()
        self.write("fx/a.xml", changed(OLD, STRAY, "<flavour/>"))
        self.write("fx/b.xml", OLD)
        shown, hidden, mended = self.check()
        self.assertEqual((len(shown), hidden, mended), (2, 0, 1))

    def test_a_dear_effect_is_known_until_it_gets_dearer(self):
        def dear(size, budget):
            self.write("fx/a.xml", re.sub(r'<size value="[^"]*', f'<size value="{size}', UNIT))
            self.write(".pslint.json", json.dumps({"budget": {"overdraw": budget}}))

        dear(50.3, 10)
        self.record()
        for size, budget in ((50.3, 10), (50.3, 20), (50.3, 5), (40, 10)):
            dear(size, budget)
            self.assertEqual(self.check(), ([], 1, 0), (size, budget))
        self.record()
        dear(45, 10)
        shown, hidden, mended = self.check(status=1)
        self.assertEqual((len(shown), hidden, mended), (1, 0, 0))
        self.record()
        self.assertEqual((self.known(), self.check()), ({"fx/a.xml": 1}, ([], 1, 0)))
        dear(40, 1e9)
        self.assertEqual(self.check(), ([], 0, 1))

    def test_a_mistake_that_is_now_loaded_is_new(self):
        broken = changed(UNIT, "spark.bmp", "gone.bmp")
        self.mod(changed(broken, '<size value="', '<size value="x'), "glow.xml")
        self.record("mod")
        self.assertEqual(self.check(f"{MAGE}/a.xml")[0], [])
        self.write(f"{MAGE}/mage.xml", unit_using(particles("a.xml")))
        shown, _, mended = self.check("mod", status=1)
        self.assertEqual((len(shown), mended), (2, 0))

    def test_only_what_was_looked_for_is_mended(self):
        self.write("fx/b.xml", changed(UNIT, "spark.bmp", "gone.bmp"))
        self.write("other/c.xml", changed(OLD, "spark.bmp", "../fx/spark.bmp"))
        self.record()
        for arguments, hidden in ((["fx"], 2), (["fx/a.xml"], 1), (["--exclude", "other"], 2), (["--no-assets"], 2),
                                  (["--select", "missing-file"], 1), (["--ignore", "missing-file"], 2),
                                  (["--severity", "error"], 0)):
            self.assertEqual(self.check(*arguments), ([], hidden, 0), arguments)
        self.write("fx/a.xml", UNIT)
        (self.folder / "other/c.xml").unlink()
        self.assertEqual(self.check("fx"), ([], 1, 1))
        self.assertEqual(self.check(), ([], 1, 2))
        self.record("fx")
        self.assertEqual(self.known(), {"fx/b.xml": 1, "other/c.xml": 1})
        self.record()
        self.assertEqual(self.known(), {"fx/b.xml": 1})

    def test_the_configuration_names_one(self):
        self.write("fx/.pslint.json", '{"baseline": "../known.json"}')
        run = self.tool("pslint", status=2)
        self.assertEqual((run.out, run.err.count("cannot read the baseline known.json")), ("", 1))
        self.record()
        self.record()
        self.assertEqual(self.tool("pslint", "--strict", cwd="fx").out, "")
        self.tool("pslint", "--strict", "--no-baseline", status=1)
        self.write("none.json", '{"pslint-baseline": 1, "files": {}}')
        self.tool("pslint", "--strict", "--baseline", "none.json", status=1)

    def test_every_report_hides_them(self):
        self.record()
        self.write("fx/a.xml", with_elements(OLD, "<flavour/>"))
        for name in ("text", "short", "json", "sarif", "github", "gitlab"):
            run = self.tool("pslint", "--baseline=known.json", "--format", name)
            self.assertIn("<flavour>", run.out)
            self.assertNotIn(self.lint()["findings"][0]["message"], run.out)
            self.assertIn("1 known finding hidden", run.err)

    def test_fixes_and_standard_input(self):
        slip = re.sub(r'<size value="[^"]*', '<size value="0,5', OLD)
        self.write("fx/a.xml", slip)
        self.record()
        self.assertEqual(self.check("--stdin-filename", "fx/a.xml", stdin=slip), ([], 2, 0))
        run = self.tool("pslint", "--fix", "--strict", "--baseline=known.json", "--stdin-filename=fx/a.xml", stdin=slip)
        self.assertEqual(run.out, changed(slip, "0,5", "0.5"))
        self.assertEqual(self.tool("pslint", "--fix", "--baseline=gone.json", "-", stdin=slip, status=2).out, slip)
        self.assertEqual(self.check("--fix"), ([], 1, 1))

    def test_every_format_and_the_baseline_is_no_effect(self):
        shutil.copytree(FULL, self.folder / "full")
        self.write("bare.xml", "<unit-particle-system></unit-particle-system>")
        self.write("slips.txt", "maxParticles: 10\ncolour: 3;\nlifetime: 3s\n")
        before = self.lint("--severity=note")
        self.tool("pslint", "--severity=note", "--write-baseline", "known")
        for path in (self.folder / "full").iterdir():
            if path.suffix in (".xml", ".txt", ".json", ".psys", ".plist", ".pex"):
                path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n\r\n"))
        self.assertEqual(self.check("--severity=note", baseline="known"), ([], len(before["findings"]), 0))
        self.assertEqual(self.lint()["files"], before["files"])

    def test_a_bad_one_is_refused_with_its_place(self):
        self.record()
        good = self.read("known.json")
        for text, words in ((good[:-20], "damaged"), ("<<<<<<< HEAD\n" + good, "damaged"), (good + "\0", "NUL"),
                            (changed(good, ": 1", ": 2"), "newer pskit"), (changed(good, ": 1", ': "1"'), "version"),
                            (changed(good, '"rule"', '"rul"'), '"rule"'),
                            (changed(good, '"near": "', '"near": "z'), "near"),
                            ('{"pslint-baseline": 1, "files": {"a": [3]}}', "damaged"),
                            ('{"pslint-baseline": 1}', '"files"'), ("[]", "not a baseline"), ("", "not a baseline")):
            self.write("known.json", text)
            run = self.tool("pslint", "--baseline", "known.json", status=2)
            self.assertRegex(run.err, rf"^pslint: known.json:\d+:\d+: .*{words}")
        self.write("known.json", good[:-20])
        self.record()
        self.assertEqual(self.read("known.json"), good)

    def test_nothing_else_is_written_over(self):
        self.write("newer.json", '{"pslint-baseline": 2}')
        self.write(".pslint.json", "{}")
        self.write("empty.psys", "")
        for name in ("fx/a.xml", "fx/spark.bmp", ".pslint.json", "newer.json", "empty.psys"):
            before = (self.folder / name).read_bytes()
            self.tool("pslint", "--write-baseline", name, status=2)
            self.assertEqual((self.folder / name).read_bytes(), before)
        for arguments in (["fx", "gone"], ["--diff"], ["-"], ["--baseline=x"]):
            self.record(*arguments, status=2)
        self.assertNotIn("known.json", self.files())

    def test_findings_past_the_limit_are_never_known(self):
        self.write("fx/a.xml", with_elements(UNIT, f"{STRAY}\n" * 1001))
        self.record("--strict", status=1)
        self.assertEqual(self.findings("--baseline=known.json"), ["a.xml warning too-many-findings"])
