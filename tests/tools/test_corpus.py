"""Real mods and the engines' own samples. scripts/check-corpus runs this on a folder with:

corpus/megaglest, corpus/elves-testing, corpus/sci_fi_pack   see docs/measurements.md
documents/                                                   the engines' documentation, as text
sarif-schema-2.1.0.json                                      from OASIS
"""

import json
import os
import re
from pathlib import Path

import jsonschema

from support import FORMATS, ToolTest
from test_reports import validator

MATERIAL = Path(os.environ["PSKIT_MATERIAL"])
OFFICIAL = MATERIAL / "corpus/megaglest"
MODS = {"megaglest": 238, "elves-testing": 22, "sci_fi_pack": 142}


def document(name):
    return (MATERIAL / "documents" / name).read_text(encoding="utf-8")


def largest_difference(conversion):
    return max(conversion["comparison"][key] for key in ("alive", "centre", "spread"))


class Corpus(ToolTest):
    def conversions(self, source, target, *flags):
        run = self.tool("psconv", source, "--to", target, "-o", target, "--report=-", *flags)
        return json.loads(run.out)["conversions"]

    def dumps(self, path):
        return [json.loads(line) for line in self.tool("psdump", "-fjson", path).out.splitlines()]

    def test_no_mod_has_an_error_or_a_missing_file(self):
        for name, count in MODS.items():
            run = self.tool("pslint", MATERIAL / "corpus" / name)
            self.assertRegex(run.out + run.err, f"Checked {count} effects.*: 0 errors")
            self.assertNotIn("[missing-file]", run.out)

    def test_the_plainest_commands_work_and_their_output_stands_alone(self):
        def frames(*effects):
            self.tool("psview", *effects, "--sheet", "--size=24", "--force", "-o", "frames.png")
            return (self.folder / "frames.png").read_bytes()

        for name, count in MODS.items():
            mod = MATERIAL / "corpus" / name
            self.tool("psdump", mod)
            conversions = self.conversions(mod, "json")
            (self.folder / "json").rename(self.folder / name)
            self.assertGreaterEqual(len(conversions), count)
            self.assertEqual(self.findings("--root", name, name), [])
            # psview draws a source together with its uses, and each of those has an output.
            moved = {}
            for entry in conversions:
                moved.setdefault(entry["input"].split("#")[0], []).append(entry["outputs"][0].replace("json", name, 1))
            for source, outputs in moved.items():
                self.assertTrue(frames(*outputs) == frames(source), source)

    def test_all_convert_to_every_format_and_lint(self):
        for target in FORMATS:
            self.assertEqual([entry["status"] for entry in self.conversions(OFFICIAL, target, "--copy-assets")], ["converted"] * 238)
            self.tool("pslint", target)
        for file in (self.folder / "gamecrom").rglob("*.json"):
            schema = "effects.manifest" if file.name == "effects.manifest.json" else "gamecrom"
            validator(schema).validate(json.loads(file.read_text()))

    def test_all_make_the_round_trip(self):
        def parameters(path):
            texts = (json.dumps(dump | {"info": 0, "source": 0}) for dump in self.dumps(path))
            return sorted(re.sub(r'"[^"]*/([^"/]+\.\w{3})"', r'"\1"', text) for text in texts)

        self.conversions(OFFICIAL, "psjson", "--no-copy-assets")
        self.conversions("psjson", "glest", "--no-copy-assets")
        before = parameters(OFFICIAL)
        self.assertEqual(len(before), 238)
        self.assertEqual(parameters("glest"), before)

    def test_effects_stay_close(self):
        kinds = {dump["info"]["path"]: dump["kind"] for dump in self.dumps(OFFICIAL)}
        # 119 is the target of 90%.
        for target, least_units, least_splashes in (("txt", 119, 29), ("psys", 119, 38), ("gamecrom", 90, 38)):
            close = [kinds[entry["input"]] for entry in self.conversions(OFFICIAL, target, "--compare")
                     if largest_difference(entry) <= 0.15]
            self.assertGreaterEqual(close.count("unit"), least_units, target)
            self.assertGreaterEqual(close.count("splash"), least_splashes, target)

    def test_resolved_effects_go_back_to_glest_with_nothing_lost(self):
        self.conversions(OFFICIAL, "psjson", "--resolve")
        conversions = self.conversions("psjson", "glest", "--compare")
        self.assertEqual(len(conversions), 238)
        for entry in conversions:
            self.assertLessEqual({value["fate"] for value in entry["ledger"]}, {"kept", "assumed"}, entry["input"])
            self.assertLess(largest_difference(entry), 0.02, entry["input"])

    def test_sarif_is_valid(self):
        schema = json.loads((MATERIAL / "sarif-schema-2.1.0.json").read_text(encoding="utf-8"))
        self.write("a b.txt", "imageFileName = a\nscale = 1;")
        report = json.loads(self.tool("pslint", "-fsarif", "--severity=note", MATERIAL / "corpus", "a b.txt", status=1).out)
        self.assertTrue(any("fixes" in result for result in report["runs"][0]["results"]))
        jsonschema.validate(report, schema)

    def test_the_documents_samples_are_read(self):
        for name in ("glest-unit.txt", "glest-projectile.txt"):
            sample = re.search(r"(?s)<\?xml.*</\w+-particle-system>", document(name))[0]
            self.tool("psdump", "--no-assets", self.write("sample.xml", sample))
        self.assertEqual(self.lint("--no-assets", MATERIAL / "documents/txt-syntax.txt")["statistics"]["stray-text"], 2)
