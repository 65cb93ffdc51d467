"""Particle Designer's two formats: what is one, what comes back, how it plays, and the fixes."""

import base64
import gzip
import json
import plistlib
import re
import struct
import xml.etree.ElementTree as ElementTree
import zlib

from lsp import ServerTest, edited, position
from support import EXAMPLES, ToolTest, changed

TORCH = (EXAMPLES / "cocos/torch.plist").read_text()
PORTAL = (EXAMPLES / "cocos/portal.plist").read_text()
STARS = (EXAMPLES / "pex/stars.pex").read_text()
PNG = (EXAMPLES / "cocos/glow.png").read_bytes()


def plist(base=TORCH, **changes):
    """A change to None takes the key out."""
    keys = plistlib.loads(base.encode()) | changes
    return plistlib.dumps({key: value for key, value in keys.items() if value is not None}).decode()


def tiff(pixel):
    """One pixel, as Particle Designer writes it: big-endian RGBA with unassociated alpha."""
    tags = {256: 1, 257: 1, 258: 8, 259: 1, 262: 2, 273: 8, 277: 4, 278: 1, 279: 4, 284: 1, 338: 2}
    entries = b"".join(struct.pack(">HHIHH", tag, 3, 1, value, 0) for tag, value in tags.items())
    return b"MM\0*" + struct.pack(">I", 12) + bytes(pixel) + struct.pack(">H", len(tags)) + entries + bytes(4)


def packed(image, pack=gzip.compress):
    return base64.b64encode(pack(image)).decode()


def tree(element):
    return element.tag, element.attrib, (element.text or "").strip(), sorted(map(tree, element),
                                                                             key=lambda child: child[0])


class Recognition(ToolTest):
    def test_other_plists_and_xml_are_passed_over(self):
        effect = plistlib.loads(TORCH.encode())
        self.write("sheet.plist", plistlib.dumps({"frames": {"a.png": {"rotated": False}}}))
        self.write("Info.plist", plistlib.dumps({"CFBundleName": "a"}, fmt=plistlib.FMT_BINARY))
        self.write("settings.plist", plistlib.dumps({"maxParticles": 500, "volume": 1}))
        self.write("level.plist", plistlib.dumps({"effects": [effect]}))
        self.write("layout.xml", "<layout><view/></layout>")
        self.write("script.pex", b"\xfa\x57\xc0\xde\x03\x02\0\1")
        self.write("a.PLIST", TORCH)
        self.write("b.xml", STARS)
        self.write("c.pex", STARS.replace("particleEmitterConfig", "emitter"))
        self.assertIn("Checked 3 effects", self.tool("pslint", "--no-assets", "--strict", ".").err)

    def test_from_settles_it(self):
        self.write("sheet.plist", plistlib.dumps({"frames": {}}))
        finding, = self.lint("--from=cocos", "sheet.plist", status=1)["findings"]
        self.assertIn("none of an effect's fields", finding["message"])

    def test_a_binary_plist_says_how_to_convert_it(self):
        self.write("a/effect.plist", plistlib.dumps(plistlib.loads(TORCH.encode()), fmt=plistlib.FMT_BINARY))
        self.write("other.plist", plistlib.dumps({"a": 1}, fmt=plistlib.FMT_BINARY))
        for path in ("a", "other.plist"):
            finding, = self.lint(path, status=1)["findings"]
            self.assertIn("binary plist", finding["message"])
            self.assertIn("plutil -convert xml1", finding["help"])

    def test_files_as_people_save_them(self):
        data = packed(PNG)
        text = plist(textureImageData=data)
        variants = ["\ufeff" + text, text.replace("\n", "\r\n"), text.rstrip() + ">", text.replace("\t", "  "),
                    text.replace(data, f"<![CDATA[{data}]]>"), text.replace(data, re.sub("(.{60})", "\\1\n\t", data))]
        for variant in variants:
            self.assertEqual(self.convert(variant, "psjson"), self.convert(text, "psjson"))


class RoundTrip(ToolTest):
    def back(self, text, target):
        return self.convert(self.convert(text, "psjson", "--strict"), target, "--strict")

    def test_a_plist_comes_back_whole(self):
        odd = {"maxRadius": 40.5, "minRadius": -1, "rotatePerSecond": -20, "tangentialAcceleration": 7.25, "angle": 0.1,
               "finishParticleSize": -1, "duration": -2, "maxParticles": 50.5, "startColorRed": 1.25,
               "speedVariance": -3,
               "startColorVarianceRed": -0.5, "sourcePositionx": 160, "sourcePositiony": 240.5, "rotationIsDir": True,
               "textureImageData": packed(PNG), "configName": "a <b> & c", "yCoordFlipped": -1, "emissionRate": 3.5,
               "absolutePosition": False, "gravity": 1, "editor": {"tags": ["a", 2, 2.5, b"\0"], "<": {}}}
        odd |= {f"startColorVariance{channel}": 0 for channel in ("Green", "Blue", "Alpha")}
        for base in (TORCH, PORTAL):
            text = plist(base, **odd)
            self.assertEqual(plistlib.loads(self.back(text, "cocos").encode()), plistlib.loads(text.encode()))

    def test_placeholders_and_commas_come_back_until_the_value_is_changed(self):
        text = plist(PORTAL, speed=1, gravityx=2, gravityy=3).replace("<integer>1</integer>", "<real>__speed__</real>")
        text = changed(changed(text, "<integer>2</integer>", "<real>__x__</real>"), "<real>1.6<", "<real>1,6<")
        for written in ("__speed__", "__x__", "1,6"):
            self.assertIn(f"<real>{written}</real>", self.back(text, "cocos"))
        stored = json.loads(self.convert(text, "psjson"))
        stored["lifespan"]["life"] = 4
        self.assertRegex(self.convert(json.dumps(stored), "cocos"), r"particleLifespan</key>\s*<real>4<")

    def test_a_pex_comes_back_whole(self):
        text = changed(STARS, "<speed ",
                       '<fade at="1"><key r="1"/><key r="2"/></fade><note>a &lt; b</note><note/><speed ')
        text = changed(changed(text, '"770"', '"SOURCE_ALPHA"'), '"star.png"', f'"star.png" data="{packed(PNG)}"')
        self.assertEqual(tree(ElementTree.fromstring(self.back(text, "pex"))), tree(ElementTree.fromstring(text)))

    def test_the_rest_of_a_known_element_comes_back(self):
        text = changed(STARS, "<particleEmitterConfig>", '<particleEmitterConfig version="2">by hand')
        text = changed(text, '<speed value="190"/>', '<speed value="190" unit="a &amp; b"> brisk </speed>')
        text = changed(text, 'y="240"/>', 'y="240" z="1"><key t="0"/><key t="1"/></gravity>')
        text = changed(text, '<texture name="star.png"/>', '<texture atlas="ui"/>')
        self.assertEqual(tree(ElementTree.fromstring(self.back(text, "pex"))), tree(ElementTree.fromstring(text)))

    def test_colours_beyond_their_range_come_back(self):
        text = changed(STARS, 'red="1" green="0.9"', 'red="1.5" green="-0.9"')
        text = changed(text, 'green="0.1" blue="0.2"', 'green="2" blue="-0.2"')
        self.assertEqual(tree(ElementTree.fromstring(self.back(text, "pex"))), tree(ElementTree.fromstring(text)))

    def test_texture_names_come_back_as_they_were(self):
        for name in ("../art/glow.png", "/Users/a/glow.png", "C:\\art\\glow.png", 'a & <"b">.png'):
            back = plistlib.loads(self.back(plist(textureFileName=name), "cocos").encode())
            self.assertEqual(back["textureFileName"], name)

    def test_what_the_engine_needs_is_added(self):
        self.assertEqual(plistlib.loads(self.convert(plist(emitterType=None), "cocos").encode())["emitterType"], 0)
        self.assertIn('<duration value="-1"/>', self.convert(changed(STARS, '<duration value="-1"/>', ""), "pex"))

    def test_a_comment_stays_with_its_key(self):
        text = changed(plist(), "<key>speed</key>", "<!-- brisk -->\n\t<key>speed</key>")
        self.assertIn("\t<!-- brisk -->\n\t<key>speed</key>", self.convert(text, "cocos", "--strict"))
        self.assertIn("<!-- A fountain of stars.", self.convert(STARS, "pex", "--strict"))

    def test_names_in_psjson_stay_text(self):
        stored = json.loads(self.convert(STARS, "psjson"))
        stored["pex"] |= {"unknown.a><b": {"c": "d"}, "unknown.e": {'f="" g': "h", "i": '"/><j'},
                          "unknown.speed": {"value": "1", "unit": "px"}}
        root = ElementTree.fromstring(self.convert(json.dumps(stored), "pex"))
        self.assertEqual((root.find("e").attrib, root.find("b")), ({"i": '"/><j'}, None))
        self.assertEqual([speed.attrib for speed in root.findall("speed")], [{"value": "190", "unit": "px"}])


class Playing(ToolTest):
    def played(self, text, *arguments):
        whole = json.loads(self.convert(text, "psjson", "--resolve", *arguments))
        return {key: value for group in whole.values() if isinstance(group, dict) for key, value in group.items()}

    def check(self, text, expected, *arguments):
        played = self.played(text, *arguments)
        self.assertEqual({key: played.get(key) for key in expected}, expected)

    def test_each_format_has_its_own_axes(self):
        self.check(plist(angle=30, tangentialAcceleration=32, maxRadius=9),
                   {"heading": 60, "arc": 24, "acceleration": [0, 70 / 32, 0], "tangential_acceleration": -1,
                    "orbit_radius": None,
                    "when_full": "pause", "starts_late": True})
        self.check(changed(changed(STARS, '"270"', '"30"'), 'tangentialAcceleration value="0"',
                           'tangentialAcceleration value="32"'),
                   {"heading": 120, "acceleration": [0, -7.5, 0], "tangential_acceleration": 1, "when_full": "drop",
                    "starts_late": None})
        self.check(PORTAL, {"shape": "orbit", "heading": 270, "orbit_speed": -160, "rate": 75})

    def test_minus_one_keeps_the_start_only_in_cocos(self):
        self.check(plist(PORTAL, finishParticleSize=-1, minRadius=-1), {"size_end": None, "orbit_radius_end": None})
        self.check(changed(STARS, 'finishParticleSize value="8"', 'finishParticleSize value="-1"'),
                   {"size_end": 0.1 / 32})

    def test_the_engine_decides(self):
        for text, engine, usual, own in (
            (plist(yCoordFlipped=-1), "cocos2d-x", {"heading": None},
             {"heading": 180, "acceleration": [0, -70 / 32, 0]}),
            (plist(PORTAL, yCoordFlipped=-1), "cocos2d-x", {"orbit_speed": -160}, {"orbit_speed": 160, "heading": -90}),
            (plist(PORTAL, configName="a", maxRadius=32.9), "cocos2d-x-4", {"orbit_radius": 32.9 / 32},
             {"orbit_radius": 1}),
            (plist(PORTAL, emissionRate=5, positionType=2), "cocos-creator", {"rate": 75, "local": None},
             {"rate": 5, "local": True}),
            (plist(PORTAL, maxRadiusVariance=None), "cocos2d-js", {"rate": 75}, {"rate": 0}),
            (plist(duration=None), "cocos2d-x", {"duration": None}, {"duration": 0}),
        ):
            with self.subTest(own):
                self.check(text, usual)
                self.check(text, own, "--engine", engine)

    def test_a_missing_number_is_zero_unless_cocos2d_js_is_chosen(self):
        text = plist(speedVariance=None)
        self.assertEqual(self.played(text), self.played(plist(speedVariance=0)))
        self.assertRegex(self.tool("psconv", "-", "--to=pixi", stdin=text).err,
                         "Cocos2d-JS shows no particle, since speedVariance has no number; it counts as 0")

    def test_a_missing_blend_factor_is_zero_only_in_cocos2d_x(self):
        text = plist(blendFuncSource=1, blendFuncDestination=None)
        for engine, is_solid in (("cocos-creator", False), ("cocos2d-x", True)):
            run = self.tool("psconv", "-", "--to=psjson", "--resolve", "--engine", engine, stdin=text)
            self.assertEqual("the pair (one, zero)" in run.err, is_solid)

    def test_blend_pairs(self):
        for pair, blend, ignores_alpha, is_exact in (
            ((770, 1), "additive", None, True), ((1, 771), "alpha", None, True), ((770, 772), "additive", None, True),
            ((1, 772), "additive", True, True), ((775, 1), "screen", True, True), ((774, 0), "multiply", None, False),
            ((772, 770), "alpha", None, False),
        ):
            with self.subTest(pair):
                text = plist(blendFuncSource=pair[0], blendFuncDestination=pair[1])
                self.check(text, {"blend": blend, "ignores_alpha": ignores_alpha})
                self.assertEqual("the pair (" not in self.tool("psconv", "-", "--to=psjson", "--resolve",
                                                               stdin=text).err, is_exact)


class Images(ToolTest):
    def test_severity_follows_the_engines_that_fail(self):
        cases = {"tiff": packed(tiff([1, 2, 3, 4])), "zlib": packed(PNG, zlib.compress), "text": packed(b"some words"),
                 "cut": packed(PNG)[:101]}
        for case, engine, has_file, expected in (
            ("tiff", "auto", False, "warning embedded-tiff"), ("tiff", "cocos2d-x-4", False, "error embedded-tiff"),
            ("tiff", "cocos2d-x-4", True, None), ("tiff", "cocos2d-js", False, None),
            ("zlib", "auto", False, "warning embedded-image"), ("zlib", "cocos2d-js", True, "error embedded-image"),
            ("zlib", "cocos2d-x", False, None), ("text", "auto", False, "error embedded-image"),
            ("text", "auto", True, "warning embedded-image"), ("text", "cocos2d-x", True, None),
            ("cut", "auto", False, "warning embedded-image"), ("cut", "cocos2d-x", False, "error embedded-image"),
        ):
            with self.subTest((case, engine, has_file)):
                self.write("glow.png", PNG)
                self.write("a.plist",
                           plist(textureImageData=cases[case], textureFileName="glow.png" if has_file else "gone.png"))
                self.assertEqual(self.findings("--engine", engine, "a.plist"),
                                 [f"a.plist {expected}"] if expected else [])
                self.assertEqual(self.findings("--engine", engine, "--no-assets", "a.plist"), [])

    def test_a_missing_texture_is_only_a_warning(self):
        self.assertEqual(self.findings(self.write("a.plist", TORCH)), ["a.plist warning missing-file"])
        self.assertEqual(self.findings(self.write("a.plist", plist(textureFileName=None))),
                         ["a.plist warning invisible"])
        self.assertEqual(self.findings(self.write("a.pex", STARS)), [])

    def test_a_name_that_is_not_utf8_is_reported(self):
        self.write("a.plist", changed(TORCH, "glow", "gl\xe9").encode("latin-1"))
        self.assertEqual(self.findings("--no-assets", "a.plist"), ["a.plist warning encoding"])

    def test_fix_embeds_a_png(self):
        data = packed(tiff([10, 20, 30, 40]))
        for text in (plist(textureImageData=data),
                     plist(textureImageData=re.sub("(.{30})", "\\1\n", data)).replace("\n", "\r\n")):
            self.tool("pslint", "--fix", "--strict", self.write("a.plist", text))
            fixed, before = plistlib.loads(self.read("a.plist").encode()), plistlib.loads(text.encode())
            png = gzip.decompress(base64.b64decode(fixed.pop("textureImageData")))
            self.assertEqual(zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4:])[1:], bytes([10, 20, 30, 40]))
            self.assertEqual(fixed | {"textureImageData": before["textureImageData"]}, before)
            self.assertEqual(self.read("a.plist").count("\r\n"), text.count("\r\n"))
            once = self.read("a.plist")
            self.tool("pslint", "--fix", "--strict", "a.plist")
            self.assertEqual(self.read("a.plist"), once)

    def test_fixes_of_commas_and_names(self):
        closed = changed(STARS, '<speedVariance value="40"/>', '<speedVariance value="40"></speedVariance>')
        for name, right in (("a.plist", TORCH), ("a.pex", closed)):
            self.write(name, right.replace("0.9", "0,9").replace("speedVariance", "speedvarience"))
            self.tool("pslint", "--fix", "--unsafe-fixes", "--no-assets", "--strict", name)
            self.assertEqual(self.read(name), right)


class Editing(ServerTest):
    def ask(self, method, name, marked):
        client, text = self.server(), marked.replace("‸", "")
        client.open(name, text)
        return client.at(method, name, position(text, marked.index("‸")))

    def accept(self, name, marked, label):
        edit = next(item["textEdit"] for item in self.ask("completion", name, marked) if item["label"] == label)
        return edited(marked.replace("‸", ""), [edit])

    def test_hover(self):
        for name, marked, words in (
            ("a.plist", changed(TORCH, "gravityy", "grav‸ityy"), "2.188 units/s²"),
            ("a.plist", changed(TORCH, "770", "7‸70"), "src_alpha"),
            ("a.plist", changed(TORCH, "duration", "‸duration"), "Value: for ever"),
            ("a.pex", changed(STARS, "<speed ", "<sp‸eed "), "5.938 units/s"),
            ("a.pex", changed(STARS, 'x="4"', 'x="‸4"'), "0.125 units"),
        ):
            self.assertIn(words, self.ask("hover", name, marked)["contents"]["value"])

    def test_completion(self):
        self.write("spark.png", PNG)
        for name, base, old, typed, label, result in (
            ("a.plist", TORCH, "</dict>", "<key>rot‸\n</dict>", "rotationEnd", "<key>rotationEnd</key>\n</dict>"),
            ("a.plist", TORCH, "</dict>", "<key>‸</key></dict>", "sourcePositionx",
             "<key>sourcePositionx</key></dict>"),
            ("a.plist", TORCH, "</dict>", "‸\n</dict>", "rotationEnd", "<key>rotationEnd</key>\n</dict>"),
            ("a.plist", TORCH, "glow.png", "‸", "spark.png", "spark.png"),
            ("a.pex", STARS, "<speed ", "<sou‸\n<speed ", "sourcePosition", "<sourcePosition\n<speed "),
            ("a.pex", STARS, 'y="240"', "‸", "y", "y"),
            ("a.pex", STARS, "star.png", "‸", "spark.png", "spark.png"),
        ):
            with self.subTest(typed):
                self.assertEqual(self.accept(name, changed(base, old, typed), label), changed(base, old, result))

    def test_a_key_that_is_given_is_not_offered(self):
        labels = [item["label"] for item in self.ask("completion", "a.plist", changed(TORCH, "</dict>", "‸</dict>"))]
        self.assertEqual(("speed" in labels, "maxRadius" in labels), (False, True))
