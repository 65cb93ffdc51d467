"""What pslint says of single files."""

import csv
import json
import re

from support import CASES, EXAMPLES, FORMATS, FULL, PROJECTILE, SCRIPT, SOURCE, SPLASH, UNIT
from support import ToolTest, changed, tables, with_elements


def text_of(name, body):
    if name.endswith(".psys"):
        return SCRIPT + body
    if name.endswith((".plist", ".pex")):
        base = (EXAMPLES / ("pex/stars.pex" if name.endswith(".pex") else "cocos/torch.plist")).read_text()
        base = base.replace("</key>\n\t", "</key>")
    elif name.endswith(".xml"):
        base = {"projectile": PROJECTILE, "splash": SPLASH}.get(name.split("-")[0], UNIT)
    else:
        return body
    if not body.startswith("was: "):
        return with_elements(base, body.rstrip("\n"))
    old, new = body[len("was: "):-1].split("\n", 1)
    return changed(base, old, new)


class Findings(ToolTest):
    def test_verdicts_of_the_real_engine(self):
        with open(CASES.parent / "verdicts.tsv", encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        self.assertEqual(len(rows), 158)
        for row in rows:
            with self.subTest(row["file"]):
                report = self.lint("--engine=megaglest", "--root", CASES, CASES / row["file"], status=int(row["pslint"] == "error"))
                self.assertEqual(report["errors"], int(row["pslint"] == "error"))
                if row["pslint"] in ("warning", "either", "clean"):
                    self.assertEqual(report["warnings"], int(row["pslint"] != "clean"))

    def test_cases(self):
        cases = re.split(r"^=== ", (CASES.parent / "findings.cases").read_text(encoding="utf-8"), flags=re.M)[1:]
        for case in cases:
            (name, *flags), lines = case.split("\n")[0].split(), case.splitlines(True)[1:]
            text = text_of(name, "".join(line for line in lines if not line.startswith("--> ")))
            with self.subTest(name):
                self.write(name, text)
                findings = self.lint(name, *flags, *([] if "--root" in flags else ["--no-assets"]))["findings"]
                self.compare(text, findings, [line[4:-1] for line in lines if line.startswith("--> ")])

    def compare(self, text, findings, expected):
        wanted = [line.split(" at ", 1) for line in expected if not line.startswith("says ")]
        self.assertEqual([f"{f['severity']} {f['rule']}" for f in findings], [what for what, _ in wanted], findings)
        remaining = iter(findings)
        for line in expected:
            if line.startswith("says "):
                self.assertIn(line[5:], finding["message"] + finding.get("help", ""))
                continue
            finding = next(remaining)
            rest = "".join(text.splitlines(True)[finding["line"] - 1:])[finding["column"] - 1:]
            self.assertTrue(rest.startswith(line.split(" at ", 1)[1].replace("\\n", "\n")), (line, rest[:30]))

    def test_a_control_character_is_refused_only_in_the_code_of_a_script(self):
        for code in ("1f\x19 + 1f", "1f \x7f", "1f\x85", "a\u2066b"):
            finding, = self.lint("--no-assets", self.write("a.psys", f"{SCRIPT}    Wind = {code}\n"), status=1)["findings"]
            self.assertEqual((finding["line"], finding["message"]), (3, "this has a control character, so the script does not compile"))
        self.assertEqual(self.findings("--no-assets", self.write("a.psys", f'{SCRIPT}    Wind = 1f\f # \x19\n    a = "\x19"\n')), [])

    def test_each_rule_finds_its_own_example(self):
        for rule in (rule for rule in tables()["rules"] if "example_format" in rule):
            text = rule["example"]
            if rule["example_format"] == "glest":
                base = PROJECTILE if "trajectory" in text else SPLASH if "spread" in text else UNIT
                for name in re.findall(r"<([a-z-]+) ", text):
                    base = re.sub(rf"<{name} [^>]*/>", "", base, count=1)
                text = changed(base, "system>\n", f"system>\n{text}\n")
            with self.subTest(rule["name"]):
                name = self.write("example" + FORMATS[rule["example_format"]], text)
                self.assertIn(rule["name"], [f["rule"] for f in self.lint(name, "--severity=note")["findings"]])

    def test_files_as_people_save_them(self):
        comments = {".xml": "<!-- Größe -->", ".txt": "/// Größe", ".psys": "# Größe", ".json": ""}
        for sample in ("trail.xml", "keys.txt", "system.json", "script.psys"):
            text, suffix = (FULL / sample).read_text(), (FULL / sample).suffix
            variants = {
                "bom": "\ufeff" + text, "crlf": text.replace("\n", "\r\n"), "tabs": text.replace("    ", "\t"),
                "blank": "\n \n" + text.replace("\n", "\n\n"), "unended": text.rstrip(), "accents": f"{comments[suffix]}\n{text}",
                "latin": f"{comments[suffix]}\n{text}".encode("latin-1"),
            }
            clean = self.tool("psconv", self.write("clean" + suffix, text), "--to=psjson").out
            for name, variant in [(key + suffix, value) for key, value in variants.items()] + [("a" + suffix.upper(), text), ("bare", text)]:
                with self.subTest(name):
                    self.assertEqual(self.tool("psconv", self.write(name, variant), "--to=psjson").out, clean)

    def test_a_finding_shows_its_line(self):
        self.assertEqual(self.tool("pslint", "--no-assets", "-", stdin=changed(UNIT, "0.9", "255"), status=1).out, (
            '<stdin>:6:14: error: red is 255, but colours run from 0 to 1 [out-of-range]\n'
            '    6 | <color red="255" green="0.4" blue="0.1" alpha="0.7"/>\n'
            '      |             ^~~\n'
            '      = help: for 255 out of 255, write 1\n\n'))

    def test_columns_count_characters(self):
        finding = self.lint("-", "--no-assets", stdin='\ufeff{"é": "ü", "type": "ParticleSystem", "looping": 1}')["findings"][0]
        self.assertEqual((finding["line"], finding["column"]), (1, 49))

    def test_the_search_goes_by_the_bytes(self):
        for name, text in {"notes.txt": "hello", "package.json": '{"name": "x", "speed": 1}', "pom.xml": "<project/>", "Makefile": "scale = 1\n"}.items():
            self.write(name, text)
        self.assertIn("passed over notes.txt", self.tool("pslint", "--verbose", status=2).err)
        self.assertEqual(self.findings("notes.txt"), ["notes.txt error not-an-effect"])
        self.tool("pslint", "notes.txt", "--ignore-unknown")
        self.write("wide.xml", UNIT.encode("utf-16"))
        self.write("cut.xml", UNIT[:60])
        self.assertEqual(self.findings(), ["cut.xml error syntax", "wide.xml error encoding"])

    def test_json_that_only_has_our_words_is_passed_over(self):
        others = ({"scripts": {"psjson": "psconv a.xml"}}, {"dependencies": {"psjson": "^1.0"}}, {"psjson": True},
                  {"particleData": "fire.json", "speed": 2}, {"particleData": ["fire"]}, {"particleData": {"file": "a"}})
        for number, content in enumerate(others):
            self.write(f"{number}.json", json.dumps(content))
        self.write("ours.json", '{"psjson": 1}')
        self.write("theirs.json", '{"particleData": {"rate": 1}}')
        self.assertEqual(self.findings("--no-assets"), ["theirs.json error missing-field"])
        self.assertEqual(self.lint("--no-assets")["files"], 2)

    def test_a_merge_conflict_is_one_error_wherever_it_is(self):
        texts = {sample: (FULL / sample).read_text() for sample in ("trail.xml", "keys.txt", "system.json", "script.psys")}
        texts["a.ps.json"] = texts["b.json"] = self.convert(UNIT, "psjson")
        for name, text in texts.items():
            lines = text.splitlines(True)
            for start, end in ((0, 1), (1, 2), (0, len(lines)), (len(lines) - 1, len(lines))):
                side = lines[start:end]
                merged = "".join([*lines[:start], "<<<<<<< HEAD\n", *side, "||||||| base\n", "=======\n", *side, ">>>>>>> b\n", *lines[end:]])
                with self.subTest(name, start=start, end=end):
                    for variant in (merged, "\ufeff" + merged.replace("\n", "\r\n")):
                        path = self.write(f"{name}-in/{name}", variant)
                        found = self.lint("--no-assets", path.parent, status=1)["findings"]
                        self.assertEqual([(f["rule"], f["line"]) for f in found], [("merge-conflict", start + 1)])

    def test_a_missing_file_is_an_error_only_where_its_folder_is_known(self):
        self.write("fire.xml", UNIT)
        self.assertEqual(self.findings("fire.xml"), ["fire.xml warning missing-file"])
        self.assertEqual(self.findings("fire.xml", "--root=."), ["fire.xml error missing-file"])
        self.tool("pslint", "fire.xml", "--strict", status=1)

    def test_a_program_that_quotes_an_effect_is_none(self):
        self.write("mod/fire.xml", UNIT)
        self.texture("mod/spark.bmp")
        quoted = UNIT + '\nemitSpeed = 5;\n{"type": "ParticleSystem"}\n'
        (self.folder / "mod/program").write_bytes(b"\x7fELF\2\1\1\0\0\n" + quoted.encode())
        self.assertEqual(self.findings("mod"), [])

    def test_texture_headers(self):
        bmp, tga, png = ((CASES / name).read_bytes() for name in ("spark.bmp", "plain.tga", "spark.png"))
        refused = {"down.bmp": bmp[:22] + (-4).to_bytes(4, "little", signed=True) + bmp[26:], "cut.bmp": bmp[:70], "png.bmp": png,
                   "png.dds": png, "id.tga": b"\1" + tga[1:], "cut.png": png[:40], "empty.jpg": b""}
        for name, content in (refused | {"bmp.gif": bmp}).items():
            self.write(name, content)
            found = self.findings(self.write("a.xml", changed(UNIT, "spark.bmp", name)))
            self.assertEqual(found, ["a.xml error bad-texture"] if name in refused else [], name)

    def test_our_examples_are_clean(self):
        self.tool("pslint", "--strict", EXAMPLES, SOURCE / "schemas")
