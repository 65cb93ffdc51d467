"""The ledger is complete: changing any one source value changes the output, or what the ledger
says was approximated or dropped. The samples are checked to have every row of every table."""

import json
import re
import shutil
import xml.etree.ElementTree as tree

from support import FORMATS, FULL, ToolTest, tables


def other_number(text):
    number = float(text)
    return str(int(number) + 1) if number >= 2 and number == int(number) else repr(number / 2 + 0.0625 if number != 0.125 else 0.5)


def other_value(field, text):
    kind = field["type"]
    if kind in ("number", "integer"):
        return str(int(text) + 1) if kind == "integer" else other_number(text)
    if kind in ("bool", "choice"):
        return next(word for word in field.get("choices", ["true", "false"]) if word != text)
    return "40" + text[2:] if kind == "color" else "other-" + text


def row_paths(fields, prefix=""):
    for field in fields:
        path = prefix + field["name"]
        yield from row_paths(field["members"], path + "/") if field["type"] not in ("vector", "color") else ()
        yield path


class Ledger(ToolTest):
    def setUp(self):
        super().setUp()
        self.tables = tables()
        self.seen = set()

    def glest_mutants(self, text):
        root = tree.fromstring(text)

        def walk(element, fields, prefix):
            for child in element:
                field = next(row for row in fields if row["name"] == child.tag)
                self.seen.add(prefix + child.tag)
                for name, value in child.attrib.items():
                    own = name == field.get("key", "value")
                    self.seen.add(f"{prefix}{child.tag}/{name}")
                    child.set(name, other_value(field if own else next(m for m in field["members"] if m["name"] == name), value))
                    yield tree.tostring(root, encoding="unicode")
                    child.set(name, value)
                if child.tag == "child-particles":
                    yield from walk(child[0], fields, "")
                else:
                    yield from walk(child, field["members"], f"{prefix}{child.tag}/")

        return walk(root, self.tables["formats"]["glest"]["fields"], "")

    def token_mutants(self, text, names, tokens):
        self.seen |= set(re.findall(names, text))
        swaps = {"true": "false", "false": "true", "add": "normal", "world": "local", "Screen": "Additive", "jet.txt": "other.txt"}
        for match in re.finditer(tokens, text):
            token = match[0]
            if re.fullmatch("[0-9a-f]{6}|[0-9a-f]{8}", token):
                other = "40" + token[2:]
            else:
                other = swaps.get(token) or (other_number(token) if token[0].isdigit() else "other" + token)
            yield text[:match.start()] + other + text[match.end():]

    def check(self, sample, mutants):
        shutil.rmtree(self.folder / "in", ignore_errors=True)
        texts = [sample.read_text(), *mutants]
        for number, text in enumerate(texts):
            self.write(f"in/{number}/a{sample.suffix}", text)
            for child in ("trail.xml", "jet.txt"):
                self.write(f"in/{number}/{child}", (FULL / child).read_text())
        for target in FORMATS:
            results = self.results(sample, len(texts), target)
            silent = [text for text, result in zip(texts[1:], results[1:]) if result == results[0]]
            with self.subTest(sample=sample.name, target=target):
                self.assertFalse([set(text.replace(" />", "/>").splitlines()) - set(texts[0].splitlines()) for text in silent])
            self.assertGreater(sum(result is not None for result in results), 0.9 * len(results))

    def results(self, sample, count, target):
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        report = json.loads(self.tool("psconv", "in", "--to", target, "-o", "out", "--report=-", status=None).out)
        by_input = {conversion["input"]: conversion for conversion in report["conversions"]}
        results = []
        for number in range(count):
            conversion = by_input[f"in/{number}/a{sample.suffix}"]
            outputs = [self.read(path).replace(f"{number}/", "") for path in conversion["outputs"]]
            losses = [(entry["name"], entry["value"]) for entry in conversion["ledger"] if entry["fate"] in ("approximated", "dropped")]
            results.append((outputs, losses) if conversion["status"] == "converted" else None)
        return results

    def assert_covers(self, fields):
        self.assertEqual({path for path in row_paths(fields) if path not in self.seen and path.split("/")[-1] not in self.seen}, set())

    def test_glest(self):
        for name in ("unit", "trail", "static", "projectile", "splash", "gae"):
            sample = FULL / f"{name}.xml"
            self.check(sample, self.glest_mutants(sample.read_text()))
        self.assert_covers(self.tables["formats"]["glest"]["fields"])

    def test_txt(self):
        sample = FULL / "keys.txt"
        self.check(sample, self.token_mutants(sample.read_text(), r"(\w+) =", r"\b[0-9a-f]{8}\b|\d+(\.\d+)?|true|add|\w+\.(png|scml|txt)"))
        self.assert_covers(self.tables["formats"]["txt"]["fields"])

    def test_json(self):
        sample = FULL / "system.json"
        self.check(sample, self.token_mutants(sample.read_text(), r'"(\w+)":', r"(?<=#)\w+|\d+(\.\d+)?|true|false|world|Sparks|spark\.png"))
        self.assert_covers(self.tables["formats"]["json"]["fields"])

    def test_psys(self):
        sample = FULL / "script.psys"
        self.check(sample, self.token_mutants(sample.read_text(), r"\w+", r"\d+(\.\d+)?(?=f)|(?<=return )6|true|false|Screen|\w+\.(png|wav)"))
        self.assert_covers([row | {"members": []} for row in self.tables["formats"]["psys"]["fields"] + self.tables["particle"] + self.tables["methods"]])
