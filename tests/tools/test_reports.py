"""The reports, and the schemas against what we accept and write."""

import csv
import io
import json
import subprocess

import jsonschema
from support import CASES, EXAMPLES, FULL, SOURCE, UNIT, WINE, ToolTest, changed

# The name, as GitHub takes it, and as a URI. Windows allows fewer characters in one.
ODD_NAME, ODD_ESCAPED, ODD_URI = (
    ("a,b 100% é.xml", "a%2Cb 100%25 é.xml", "a%2Cb%20100%25%20%C3%A9.xml") if WINE else
    ("a,b: 100% é\n.xml", "a%2Cb%3A 100%25 é%0A.xml", "a%2Cb%3A%20100%25%20%C3%A9%0A.xml"))
ODD = changed(changed(UNIT, '"0.8"', '"0,8"'), "quad", "{0}[x](y)%&#10;::error::")


def validator(name):
    schema = json.loads((SOURCE / f"schemas/{name}.schema.json").read_text(encoding="utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def fits_xsd(*files):
    return subprocess.run(["xmllint", "--noout", "--schema", SOURCE / "schemas/glest.xsd", *files], capture_output=True, check=False).returncode == 0


class Reports(ToolTest):
    def report(self, format):
        self.write(ODD_NAME, ODD)
        return self.tool("pslint", "--no-assets", "-f", format, status=1).out

    def test_github(self):
        first, second = self.report("github").splitlines()
        self.assertTrue(first.startswith(f"::error file={ODD_ESCAPED},line=4,col=20,"), first)
        self.assertIn("%25%0A::error::", first)
        self.assertTrue(second.endswith("%0Ahelp: write 0.8"))

    def test_paths_start_from_the_repository(self):
        path = self.write("mod/fx/a.txt", "imageFileName = a.png;\nscale = x;\n")
        for cwd, argument in ((".", path), ("mod", path.parent), ("mod", "fx"), ("..", path)):
            issue, = json.loads(self.tool("pslint", "--no-assets", "-fgitlab", argument, cwd=cwd, status=1).out)
            self.assertEqual(issue["location"]["path"], "mod/fx/a.txt")
            line = self.tool("pslint", "--no-assets", "-fgithub", argument, cwd=cwd, status=1).out
            self.assertRegex(line, "^::error file=mod/fx/a.txt,.*::mod/fx/a.txt:2:9: ")

    def test_sarif_paths_start_from_the_working_folder(self):
        path = self.write("mod/a.xml", ODD)
        for argument in (path, path.parent, "./mod"):
            run, = json.loads(self.tool("pslint", "--no-assets", "-fsarif", argument, status=1).out)["runs"]
            self.assertEqual({r["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for r in run["results"]}, {"mod/a.xml"})
            self.assertTrue(run["invocations"][0]["executionSuccessful"])

    def test_a_failed_run_never_looks_clean(self):
        self.write("a.xml", UNIT)
        self.write("bad/a.xml", UNIT)
        self.write("bad/.pslint.json", '{"engine": "quake"}')
        self.write("none/notes.txt", "")
        failures = {("a.xml", "gone.xml"): "gone.xml", ("a.xml", "bad"): "quake", ("none",): "no particle effects",
                    ("a.xml", "--baseline=gone.json"): "gone.json", ("a.xml", "--config=gone.json"): "gone.json",
                    ("a.xml", "--write-baseline=a.xml/known.json"): "known.json"}
        for arguments, reason in failures.items():
            def run(format, arguments=arguments):
                return self.tool("pslint", "--no-assets", "-f", format, *arguments, status=2)

            with self.subTest(arguments):
                report = json.loads(run("json").out)
                validator("pslint-report").validate(report)
                self.assertFalse(report["complete"])
                self.assertIn(reason, report["failures"][0])
                invocation, = json.loads(run("sarif").out)["runs"][0]["invocations"]
                self.assertFalse(invocation["executionSuccessful"])
                self.assertIn(reason, invocation["toolExecutionNotifications"][0]["message"]["text"])
                self.assertIn(reason, json.loads(run("gitlab").out)[0]["description"])
                self.assertRegex(run("github").out, f"^::error .*{reason}")
                self.assertNotIn("0 errors", run("text").err.splitlines()[-1])

    def test_gitlab(self):
        issues = json.loads(self.report("gitlab"))
        self.assertEqual([(i["location"]["path"], i["location"]["lines"]["begin"], i["severity"]) for i in issues], [(ODD_NAME, 4, "major"), (ODD_NAME, 8, "major")])
        self.write(ODD_NAME, "\n" + ODD)
        self.write("twice.txt", "scale = x;\n" * 2)
        later = [issue["fingerprint"] for issue in json.loads(self.tool("pslint", "--no-assets", "-fgitlab", status=1).out)]
        self.assertEqual(later[:2], [issue["fingerprint"] for issue in issues])
        self.assertEqual(len(set(later)), len(later))

    def test_sarif(self):
        run = json.loads(self.report("sarif"))["runs"][0]
        first, second = run["results"]
        self.assertEqual(first["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], ODD_URI)
        self.assertIn("{{0}}\\[x\\](y)", first["message"]["text"])
        self.assertEqual(run["tool"]["driver"]["rules"][second["ruleIndex"]]["id"], "invalid-number")
        self.assertEqual(second["fixes"][0]["artifactChanges"][0]["replacements"], [
            {"deletedRegion": {"startLine": 8, "startColumn": 15, "endLine": 8, "endColumn": 18}, "insertedContent": {"text": "0.8"}}])

    def test_an_empty_report_is_still_whole(self):
        for format in ("json", "sarif", "gitlab"):
            json.loads(self.tool("pslint", "-f", format, EXAMPLES).out)

    def test_csv_columns_keep_their_places(self):
        head, *rows = csv.reader(io.StringIO(self.tool("psdump", "-fcsv", FULL / "unit.xml").out))
        self.assertEqual(head[141:146], ["untextured", "used_by", "ignored", "flat", "daylit"])
        self.assertEqual({len(row) for row in rows}, {len(head)})

    def test_csv(self):
        name = "=cmd,x.xml" if WINE else '=cmd,"x".xml'
        self.write(name, UNIT)
        rows = list(csv.DictReader(io.StringIO(self.tool("psdump", "-fcsv", ".", FULL / "unit.xml").out)))
        self.assertEqual([(row["child"], row["rate"], row["size"]) for row in rows], [("", "120", "0.8"), ("trail.xml", "40", "0.3"), ("", "120", "0.8")])
        self.assertEqual(rows[2]["path"], "'" + name)
        self.assertNotIn(None, [*rows[0], *rows[0].values()])

    def test_the_reports_fit_their_schemas(self):
        validator("pslint-report").validate(self.lint(CASES, "--severity=note"))
        self.tool("psconv", FULL, CASES / "color-255.xml", "--to=txt", "-o", "out", "--compare", "--report=r.json", status=None)
        report = json.loads(self.read("r.json"))
        validator("psconv-report").validate(report)
        self.assertLessEqual({"converted", "errors"}, {conversion["status"] for conversion in report["conversions"]})
        self.assertFalse(validator("psconv-report").is_valid({"version": 1, "conversions": [{}]}))

    def test_what_we_write_fits_the_schemas(self):
        for target in ("glest", "gamecrom", "psjson"):
            self.tool("psconv", FULL, EXAMPLES, "--to", target, "--no-copy-assets", "-o", target)
        self.assertTrue(fits_xsd(*self.folder.glob("glest/**/*.xml")))
        for name, target in (("gamecrom", "gamecrom"), ("psjson", "psjson")):
            for file in self.files(target):
                validator(name).validate(json.loads(self.read(f"{target}/{file}")))
        for line in self.tool("psdump", "-fjson", "--simulate=1", FULL).out.splitlines():
            validator("psjson").validate(json.loads(line))

    def test_the_schemas_take_what_we_take_and_refuse_what_we_refuse(self):
        self.assertTrue(fits_xsd(*FULL.glob("*.xml"), *EXAMPLES.glob("glest/*.xml"), *(CASES / f"{name}.xml" for name in (
            "child-completed-by-override", "shape-spherical-no-direction", "texture-off", "root-legacy-name", "number-exponent"))))
        for name in ("color-255", "int-point-zero", "bool-digit", "unit-no-radius", "attr-missing-z", "mode-unknown", "gae-blend-func", "trajectory-none"):
            self.assertEqual(fits_xsd(CASES / f"{name}.xml"), name == "unit-no-radius", name)
        system = {"type": "ParticleSystem"}
        for schema, suffix, document, right in (
            ("gamecrom", ".json", [{"children": [system | {"name": "a"}]}], True),
            ("gamecrom", ".json", [{"children": [system | {"looping": 1}]}], False),
            ("gamecrom", ".json", system | {"particleData": {"opacityMax": 2}}, False),
            ("psjson", ".ps.json", {"psjson": 1, "emission": {"duration": None}, "children": [{"overrides": {}}]}, True),
            ("psjson", ".ps.json", {"psjson": 1, "emission": {"life": 1}}, False),
            ("psjson", ".ps.json", {"psjson": 4}, False),
        ):
            self.assertEqual(validator(schema).is_valid(document), right, document)
            self.tool("pslint", self.write("a" + suffix, json.dumps(document)), status=0 if right else 1)
        validator("pslint-config").validate(json.loads((CASES.parent / "small-mod/.pslint.json").read_text()))
        self.assertFalse(validator("pslint-config").is_valid({"rules": {"nope": "off"}}))
