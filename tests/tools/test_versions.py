"""What was stored with an earlier release still opens."""

import json

import jsonschema
from support import CASES, FULL, SOURCE, UNIT, ToolTest, tables


def psjson(source, extras, **groups):
    return json.dumps({"psjson": 1, "source": {"format": source}, source: extras} | groups)


class FormerExtras(ToolTest):
    def test_an_extra_that_has_a_parameter_opens_under_its_old_key_and_in_its_old_units(self):
        for source, key, stored, name, value in [("glest", "emission-rate", 2, "rate", 80),
                                                 ("glest", "mode", "black", "blend", "alpha"),
                                                 ("glest", "speedUp.constant", 0.5, "boost", 20),
                                                 ("txt", "particleLifeMs", 250, "life", 0.25),
                                                 ("json", "startDelay", 2, "delay", 2)]:
            with self.subTest(key):
                self.assertEqual(self.dump(psjson(source, {key: stored}))[name], value)

    def test_the_parameter_wins_and_the_clash_is_reported(self):
        text = psjson("glest", {"size": 2}, sizing={"size": 3})
        self.assertEqual(self.dump(text)["size"], 3)
        self.assertEqual(self.findings("-", stdin=text), ["<stdin> warning duplicate-field"])

    def test_a_key_whose_row_cannot_convert_it_is_refused(self):
        self.assertEqual(self.findings("-", stdin=psjson("psys", {"SpawnRate": 0.5})), ["<stdin> error unknown-field"])


class Names(ToolTest):
    def test_json_means_psjson_and_gamecroms_is_known_by_its_content(self):
        whole = self.convert(UNIT, "psjson")
        self.assertEqual(self.convert(UNIT, "json"), whole)
        self.tool("psconv", CASES / "unit.xml", "-o", "plain.json")
        self.tool("psconv", CASES / "unit.xml", "--to=gamecrom", "-o", "other.json")
        self.assertIn("psjson", json.loads(self.read("plain.json")))
        self.assertEqual(self.dump(self.read("other.json"))["source"]["format"], "gamecrom")

    def test_stored_files_call_gamecrom_json(self):
        stored = psjson("json", {"layer": "sky"})
        Versions.schema.validate(json.loads(stored))
        again = json.loads(self.convert(stored, "json", "--strict"))
        self.assertEqual((again["source"]["format"], again["gamecrom"]), ("gamecrom", {"layer": "sky"}))


class Versions(ToolTest):
    schema = jsonschema.Draft7Validator(json.loads((SOURCE / "schemas/psjson.schema.json").read_text()))

    def test_each_new_key_needs_version_2_and_gets_it_wherever_it_stands(self):
        samples = {"number": 1, "integer": 1, "bool": True, "vector": [1, 2, 3]}
        bodies = [{group["name"]: {field["name"]: samples.get(field["type"]) or field["choices"][1]}}
                  for group in tables()["parameters"] for field in group["members"] if field["since"] == 2]
        self.assertIn({"emission": {"tick": 1}}, bodies)
        for body in bodies + [{"children": [{"overrides": {"children": [{"overrides": bodies[0]}]}}]}]:
            with self.subTest(body):
                old, new = {"psjson": 1} | body, {"psjson": 2} | body
                self.assertEqual((self.schema.is_valid(old), self.schema.is_valid(new)), (False, True))
                self.assertEqual(self.findings("-", stdin=json.dumps(old)), ["<stdin> error format-version"])
                self.assertEqual(json.loads(self.convert(json.dumps(new), "psjson"))["psjson"], 2)

    def test_the_message_says_how_to_mend_it(self):
        finding, = self.lint("-", stdin='{"psjson": 1, "emission": {"tick": 0.025}}')["findings"]
        self.assertIn("tick is new in psjson version 2", finding["message"])
        self.assertIn('"psjson": 2', finding["help"])

    def test_a_file_with_no_new_key_is_version_1(self):
        self.assertEqual(json.loads(self.convert('{"psjson": 2, "emission": {"rate": 3}}', "psjson"))["psjson"], 1)
        for sample in FULL.iterdir():
            if sample.name.endswith((".plist", ".pex", ".pixi.json")):
                continue
            self.assertEqual(json.loads(self.convert(sample.read_text(), "psjson"))["psjson"], 1, sample.name)
            self.assertEqual(self.dump(sample.read_text())["psjson"], 1, sample.name)

    def test_what_came_with_2d_engines_needs_version_3_and_gets_it(self):
        for body in ({"spawn": {"shape": "ring"}}, {"emission": {"when_full": "drop"}}, {"spawn": {"lines": [[[0,
                                                                                                               1]]]}},
                     {"sizing": {"scale_curve": {"start": 1, "over": "life"}}}, {"source": {"format": "cocos"}},
                     {"sizing": {"scale_curve": {"start": 1, "stepped": True}}}, {"source": {"engine": "starling"}}):
            with self.subTest(body):
                old, new = {"psjson": 2} | body, {"psjson": 3} | body
                self.assertEqual((self.schema.is_valid(old), self.schema.is_valid(new)), (False, True))
                self.assertEqual(self.findings("-", stdin=json.dumps(old)), ["<stdin> error format-version"])
                self.assertEqual(json.loads(self.convert(json.dumps(new), "psjson"))["psjson"], 3)

    def test_stored_files_of_later_versions_still_open_whole(self):
        stored = sorted(CASES.parent.glob("psjson-[23]/*"))
        self.assertTrue(stored)
        for path in stored:
            self.schema.validate(json.loads(path.read_text()))
            self.assertEqual(json.loads(self.tool("psconv", path, "--to=psjson", "--strict").out),
                             json.loads(path.read_text()))

    def test_a_later_version_is_refused(self):
        self.assertEqual(self.findings("-", stdin='{"psjson": 4}'), ["<stdin> error format-version"])
        self.assertFalse(self.schema.is_valid({"psjson": 4}))
