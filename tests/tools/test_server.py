"""pslint --server: the protocol, findings and code actions."""

import json
import shutil

from lsp import CHANGED, CREATED, DELETED, PUBLISH, Client, ServerTest, covered, edited, position
from support import EXAMPLES, SCRIPT, UNIT, WINE, changed, particles, unit_using, with_children, with_elements

PARSE_ERROR, INVALID_REQUEST, NOT_FOUND, INVALID_PARAMS, NOT_INITIALIZED = -32700, -32600, -32601, -32602, -32002
COMMA = changed(UNIT, '"0.8"', '"0,8"')
STRAY = with_elements(UNIT, '<glow value="1"/>')
GAE = with_elements(UNIT, '<blend-func src="src_alpha" dest="one"/>')
TXT = "imageFileName = spark.png;\nscale = 1;\n"
MAGE = "mod/factions/f/units/mage/"
TORCH, STARS, PORTAL = ((EXAMPLES / name).read_text()
                        for name in ("cocos/torch.plist", "pex/stars.pex", "pixi/portal.pixi.json"))
# A file of each format with one unknown name.
MISSPELT = {
    "a.xml": STRAY,
    "a.txt": TXT + "glow = 1;\n",
    "a.json": '{"type": "ParticleSystem", "particleData": {"glow": 1}}',
    "a.ps.json": '{"psjson": 1, "emission": {"rate": 5, "glow": 1}}',
    "a.psys": SCRIPT + "    def spawn(p as Particle):\n        p.glow = 1\n",
    "a.plist": changed(TORCH, "</dict>", "<key>glow</key><real>1</real></dict>"),
    "a.pex": with_elements(STARS, '<glow value="1"/>'),
    "a.pixi.json": changed(PORTAL, '"frequency"', '"glow": 1, "frequency"'),
}


def span(text, start, end):
    return {"start": position(text, start), "end": position(text, end)}


class Lifecycle(ServerTest):
    def test_requests_are_refused_out_of_turn(self):
        client = Client(self.folder)
        client.open("a.xml", COMMA)
        self.assertEqual(client.ask("shutdown")["error"]["code"], NOT_INITIALIZED)
        self.assertEqual(client.request("initialize", {"capabilities": {}})["serverInfo"]["name"], "pslint")
        self.assertEqual(client.ask("initialize", {})["error"]["code"], INVALID_REQUEST)
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(client.ask("textDocument/codeAction", {})["error"]["code"], INVALID_REQUEST)
        client.open("a.xml", COMMA)
        self.assertEqual(client.notices, [])
        client.send({"method": "exit"})
        self.assertEqual(client.process.wait(120), 0)
        self.assertEqual(client.finish(), (0, ""))

    def test_an_end_with_no_shutdown_is_status_1(self):
        for last in (b'Content-Length: 33\r\n\r\n{"jsonrpc":"2.0","method":"exit"}', b"", b"Content-Le",
                     b"Content-Length: 9\r\n\r\n{", b"Content-Length: 99999999999999999999999\r\n\r\n{"):
            client = Client(self.folder)
            client.request("initialize", {})
            client.open("a.xml", COMMA)
            client.write(last)
            self.assertEqual(client.finish(), (1, ""), last)

    def test_unknown_methods(self):
        client = self.server()
        for method in ("textDocument/rename", "$/other", "exit", "textDocument/didOpen", "é" * 100):
            self.assertEqual(client.ask(method)["error"]["code"], NOT_FOUND)
        for method in ("$/cancelRequest", "other", "shutdown"):
            client.notify(method, {"id": 1})
        client.send({"id": 7, "result": None})
        client.send({"id": "é", "method": "other"})
        self.assertEqual(client.response()["id"], "é")
        self.assertEqual(client.notices, [])

    def test_files_are_watched_if_the_client_can(self):
        client = self.server(capabilities={"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        self.assertEqual(client.notices[0]["params"]["registrations"][0]["method"], "workspace/didChangeWatchedFiles")

    def test_the_server_takes_no_paths_and_writes_no_files(self):
        for argument in (".", "--fix", "--diff", "--write-baseline=b.json", "--stdin-filename=a.xml"):
            self.assertEqual(self.tool("pslint", "--server", argument, status=2).out, "")


class BadMessages(ServerTest):
    def test_bodies(self):
        client = self.server()
        for body, code, number in [
            (b"", PARSE_ERROR, None), (b"{", PARSE_ERROR, None), (b'"\xff"', PARSE_ERROR, None),
            (b"[" * 100000, PARSE_ERROR, None), (b"[]", INVALID_REQUEST, None), (b"3", INVALID_REQUEST, None),
            (b'{"id": 5, "method": "shutdown"}', INVALID_REQUEST, 5), ({"id": 5}, INVALID_REQUEST, 5),
            ({"id": [], "method": "shutdown"}, INVALID_REQUEST, None), ({"method": 1}, INVALID_REQUEST, None),
            ({"id": 5, "method": "shutdown\0"}, INVALID_REQUEST, 5),
            ({"id": 5, "method": "shutdown", "params": 1}, INVALID_REQUEST, 5),
            ({"id": 5, "method": "textDocument/codeAction"}, INVALID_PARAMS, 5),
        ]:
            client.send(body)
            response = client.response()
            self.assertEqual((response["error"]["code"], response["id"]), (code, number), body)

    def test_headers(self):
        client = self.server()
        for header in (b"Content-Length: -1", b"Content-Length: x", b"Content-Length:", b"\0\xff" * 5000):
            client.write(header + b'\r\n\r\n{"a": "%s"}' % (b"b" * 1000))
            self.assertEqual(client.response()["error"]["code"], PARSE_ERROR)
            self.assertEqual(client.ask("other")["error"]["code"], NOT_FOUND)
        body = b'{"jsonrpc": "2.0", "id": 0, "method": "other"}'
        client.write(b"content-length:%d\r\nContent-Type: application/vscode-jsonrpc\r\n\r\n%s" % (len(body), body))
        self.assertEqual(client.response()["id"], 0)

    def test_an_oversized_message_is_refused_at_once_and_skipped(self):
        client = self.server()
        size = (64 << 20) + 1
        client.write(b"Content-Length: %d\r\n\r\n" % size)
        self.assertIn("64 MiB", client.response()["error"]["message"])
        client.write(b" " * size)

    def test_wrong_params_leave_the_text_alone(self):
        client = self.server("--no-assets")
        client.open("a.xml", UNIT)
        for params in (None, [], {"textDocument": 1}, {"textDocument": {"uri": 1, "text": 2}}):
            for method in ("didOpen", "didChange", "didSave", "didClose"):
                client.notify(f"textDocument/{method}", params)
        for change in (1, {"text": 1}, {"text": "", "range": {}}, {"text": "", "range": span(UNIT, 9, 2)},
                       {"text": "", "range": {"start": {"line": -1, "character": 0}, "end": position(UNIT, 1)}}):
            client.change("a.xml", COMMA, change)
            self.assertEqual(client.notices[-1]["method"], "window/logMessage")
        client.change("a.xml")
        self.assertEqual(client.found("a.xml"), [])


class EffectTest(ServerTest):
    def setUp(self):
        super().setUp()
        for name in ("spark.bmp", "spark.png", "glow.png", "star.png", MAGE + "spark.bmp"):
            self.texture(name)


class Findings(EffectTest):
    def test_each_format_gets_what_the_command_line_gives(self):
        client = self.server()
        for name, text in MISSPELT.items():
            client.open(name, text)
            self.assertIn("glow", [covered(text, finding["range"]) for finding in client.found(name)], name)
            expected = self.lint("--stdin-filename", name, stdin=text)["findings"]
            self.assertEqual([(f["code"], f["severity"], f["message"].split("\n")[0]) for f in client.found(name)],
                             [(f["rule"], {"error": 1, "warning": 2}[f["severity"]], f["message"]) for f in expected])

    def test_the_examples_are_clean(self):
        client = self.server()
        shutil.copytree(EXAMPLES, self.folder / "e")
        for pattern in ("glest/*.xml", "txt/*.txt", "*/*.json", "*/*.psys", "*/*.plist", "*/*.pex"):
            for path in (self.folder / "e").glob(pattern):
                client.open(path)
        self.assertGreater(len(client.diagnostics), 8)
        self.assertEqual([found for found in client.diagnostics.values() if found], [])

    def test_the_unsaved_text_counts_until_it_is_closed(self):
        self.write("a.xml", UNIT)
        client = self.server()
        client.open("a.xml")
        client.change("a.xml", COMMA, version=7)
        self.assertEqual((client.rules("a.xml"), client.notices[-1]["params"]["version"]), (["invalid-number"], 7))
        client.tell("didClose", "a.xml")
        self.assertEqual((client.found("a.xml"), self.read("a.xml")), ([], UNIT))

    def test_columns_are_utf16(self):
        client = self.server()
        text = changed(STRAY, "<glow", "<!-- é€😀😀 --> <glow")
        for variant in (text, text.replace("\n", "\r\n"), "\ufeff" + text.replace("\n", "")):
            client.open("a.xml", variant)
            self.assertEqual([covered(variant, finding["range"]) for finding in client.found("a.xml")], ["glow"])
            at = variant.index("glow")
            client.change("a.xml", {"range": span(variant, at, at + 4), "text": "😀mode"},
                          {"range": span(variant[:at] + "😀", at, at + 1), "text": ""})
            self.assertEqual([covered(variant, finding["range"]) for finding in client.found("a.xml")], ["1"])

    def test_a_position_past_the_end_is_the_end(self):
        client = self.server()
        client.open("a.txt", "imageFileName = spark.png;\r\nscale = 1\r\nangle = 2")
        places = [{"line": 1, "character": 99}, {"line": 99, "character": 0}]
        client.change("a.txt", *({"range": {"start": at, "end": at}, "text": ";"} for at in places))
        self.assertEqual(client.found("a.txt"), [])

    def test_uris(self):
        client = self.server()
        self.texture("é #%41+/spark.bmp")
        (self.folder / "link").symlink_to("é #%41+")
        uri = client.uri("é #%41+/a b.xml")
        for spelling in (uri, uri.replace("%C3%A9", "%c3%a9"), uri.replace("file://", "file://localhost"),
                         uri.replace("file://", "file:"), client.uri("link/a.xml")):
            client.open(spelling, COMMA)
            self.assertEqual(client.rules(spelling), ["invalid-number"])
            client.tell("didClose", spelling)
        # On Windows this is a path to a shared folder.
        remote = [] if WINE else ["file://host/a.xml"]
        for other in ("untitled:1", *remote, "file:///a%00.xml", "file:", client.uri("link")):
            client.open(other, COMMA)
            self.assertEqual(client.found(other), [])

    def test_a_file_that_is_no_effect_gets_nothing(self):
        client = self.server()
        for name, text in {"pom.xml": "<project><a></project>", "package.json": '{"name": "a",}', "b.xml": "",
                           "notes.txt": "Buy milk = good\n", "a.py": "scale = 1", ".pslint.json": "{"}.items():
            client.open(name, text)
            self.assertEqual(client.found(name), [], name)
        self.assertEqual({notice["method"] for notice in client.notices}, {PUBLISH})
        client.change("b.xml", COMMA)
        self.assertEqual(client.rules("b.xml"), ["invalid-number"])

    def test_every_step_of_typing_is_survived(self):
        client = self.server()
        for name, text in MISSPELT.items():
            client.open(name, text)
            for size in range(0, len(text), 1 + len(text) // 60):
                client.change(name, text[:size])
                client.request("textDocument/codeAction",
                               {"textDocument": {"uri": client.uri(name)}, "range": span(text, size, size)})
            self.assertNotEqual(client.found(name), [], name)


class Context(EffectTest):
    def test_a_unit_decides_how_its_effect_is_read(self):
        effect, unit = MAGE + "fx/a.xml", MAGE + "mage.xml"
        self.write(effect, UNIT)
        self.write(unit, unit_using(particles("fx/a.xml")))
        other = "mod/factions/f/units/imp/imp.xml"
        plain, borrowing = unit_using(), unit_using(particles("../mage/fx/a.xml"))
        self.write(other, plain)
        client = self.server()
        client.open(effect)
        self.assertEqual(client.found(effect), [])
        client.open(other)
        client.change(other, borrowing)
        self.assertEqual(client.rules(effect), ["missing-file"])
        client.tell("didClose", other)
        self.assertEqual(client.found(effect), [])
        self.write(other, borrowing)
        client.tell("didSave", other)
        self.assertEqual(client.rules(effect), ["missing-file"])
        self.texture("mod/factions/f/units/imp/spark.bmp")
        client.watched("mod/factions/f/units/imp/spark.bmp", CREATED)
        self.assertEqual(client.found(effect), [])

    def test_a_keystroke_sees_a_unit_that_changed_on_disk(self):
        effect, other = MAGE + "a.xml", "mod/factions/f/units/imp/imp.xml"
        self.write(effect, UNIT)
        self.write(other, unit_using())
        client = self.server()
        client.open(effect)
        self.write(other, unit_using(particles("../mage/a.xml")))
        client.change(effect, UNIT)
        self.assertEqual(client.rules(effect), ["missing-file"])

    def test_the_engine_of_the_rest_of_the_mod_holds_while_typing(self):
        for name in ("a", "b", "c"):
            self.texture(f"mod/factions/f/units/{name}/spark.bmp")
            self.write(f"mod/factions/f/units/{name}/fx.xml", GAE)
            self.write(f"mod/factions/f/units/{name}/{name}.xml", unit_using(particles("fx.xml")))
        effect = "mod/factions/f/units/a/fx.xml"
        client = self.server()
        client.open(effect)
        client.change(effect, GAE + "\n")
        self.assertEqual(client.found(effect), [])
        client = self.server("--engine=megaglest")
        client.open(effect)
        self.assertEqual(client.rules(effect), ["ignored-field"])

    def test_an_unsaved_child_affects_its_parent(self):
        client = self.server()
        client.open("a.xml", with_children(UNIT, '<particle-file path="b.xml"/>'))
        self.assertEqual(client.rules("a.xml"), ["missing-file"])
        client.open("b.xml", UNIT)
        self.assertEqual(client.found("a.xml"), [])
        client.change("b.xml", with_children(UNIT, '<particle-file path="a.xml"/>'))
        self.assertIn("include-cycle", client.rules("a.xml") + client.rules("b.xml"))
        client.tell("didClose", "b.xml")
        self.assertEqual(client.rules("a.xml"), ["missing-file"])

    def test_an_edit_leaves_other_files_alone(self):
        client = self.server()
        client.open("a.xml", COMMA)
        client.open("b.xml", UNIT)
        client.notices.clear()
        client.change("b.xml", COMMA)
        self.assertEqual([notice["params"]["uri"] for notice in client.notices], [client.uri("b.xml")])

    def test_the_configuration(self):
        client = self.server()
        client.open("a.xml", STRAY)
        for config, severities in [({"rules": {"unknown-field": "error"}}, [1]), ({"exclude": ["a.xml"]}, []),
                                   ({"rules": {"unknown-field": "off"}}, []), ({}, [2])]:
            self.write(".pslint.json", json.dumps(config))
            client.tell("didSave", ".pslint.json")
            self.assertEqual([finding["severity"] for finding in client.found("a.xml")], severities, config)

    def test_a_broken_configuration_is_shown_once_and_stops_only_its_own_files(self):
        self.write("bad/.pslint.json", "{")
        client = self.server()
        client.open("bad/a.xml", COMMA)
        client.open("a.xml", COMMA)
        client.change("bad/a.xml", STRAY)
        shown = [notice["params"]["message"] for notice in client.notices if notice["method"] != PUBLISH]
        self.assertEqual((len(shown), client.rules("a.xml")), (1, ["invalid-number"]))
        self.assertIn("bad/.pslint.json:1:", shown[0])

    def test_the_baseline(self):
        self.write("a.xml", STRAY)
        self.tool("pslint", "--write-baseline", "known.json", "a.xml")
        for arguments in (["--baseline=known.json"], []):
            client = self.server(*arguments)
            client.open("a.xml", changed(STRAY, "<size ", "\n\n<size "))
            self.assertEqual(client.found("a.xml"), [])
            text = changed(STRAY, "<size ", '<shine value="1"/><size ')
            client.change("a.xml", text)
            self.assertEqual([covered(text, finding["range"]) for finding in client.found("a.xml")], ["shine"])
            self.write(".pslint.json", '{"baseline": "known.json"}')
        client = self.server("--no-baseline")
        client.open("a.xml")
        self.assertEqual(client.rules("a.xml"), ["unknown-field"])


class Events(EffectTest):
    def test_only_an_event_that_can_change_a_finding_starts_a_check(self):
        client = self.server("--stdio")
        client.open("a.xml", UNIT)
        (self.folder / "spark.bmp").unlink()
        for name in ("notes.md", "Makefile", ".git/index", ".git/a.xml"):
            client.watched(name, CREATED)
            client.watched(name, CHANGED)
            client.tell("didSave", name)
        for name in ("notes.md", "package.json"):
            client.open(name, "{}")
            client.change(name, "[]")
            client.tell("didClose", name)
        client.watched(".git/index.lock", DELETED)
        self.assertEqual(client.rules("a.xml"), [])
        client.watched("spark.bmp", DELETED)
        self.assertEqual(client.rules("a.xml"), ["missing-file"])

    def test_one_event_may_stand_for_a_folder(self):
        effect, other = MAGE + "a.xml", "mod/factions/f/units/imp.v2"
        self.write(effect, UNIT)
        client = self.server()
        client.open(effect)
        self.write(other + "/imp.v2.xml", unit_using(particles("../mage/a.xml")))
        client.watched(other, CREATED)
        self.assertEqual(client.rules(effect), ["missing-file"])
        shutil.rmtree(self.folder / other)
        client.watched(other, DELETED)
        self.assertEqual(client.rules(effect), [])


class Capabilities(EffectTest):
    def opened(self, capabilities):
        client = self.server(capabilities=capabilities)
        client.open("a.xml", COMMA)
        return client

    def actions(self, client):
        return client.request("textDocument/codeAction", {"textDocument": {"uri": client.uri("a.xml")}, "context": {},
                                                          "range": client.found("a.xml")[0]["range"]})

    def test_a_client_with_none_gets_plain_text_and_the_first_kinds_of_item(self):
        client = self.opened({})
        hover = client.at("hover", "a.xml", position(COMMA, COMMA.index("energy-max")))["contents"]
        self.assertEqual((hover["kind"], hover["value"].split("\n")[0]), ("plaintext", "energy-max"))
        choices = client.at("completion", "a.xml", position(COMMA, COMMA.index('"quad"') + 1))
        self.assertEqual({item["kind"] for item in choices}, {12})
        text = "<unit-particle-system><"
        client.change("a.xml", text)
        fields = client.at("completion", "a.xml", position(text, len(text)))
        self.assertIn(hover["value"].split("\n- ")[0], [item["documentation"].split("\n- ")[0] for item in fields])
        self.assertNotRegex("".join(item["documentation"] for item in fields), r"\*\*|\\<")

    def test_the_format_that_the_client_lists_first_is_used(self):
        for formats in (["plaintext", "markdown"], ["markdown", "plaintext"]):
            client = self.opened({"textDocument": {"hover": {"contentFormat": formats}}})
            hover = client.at("hover", "a.xml", position(COMMA, COMMA.index("energy-max")))
            self.assertEqual(hover["contents"]["kind"], formats[0])

    def test_a_client_that_can_apply_no_edit_is_offered_no_action(self):
        client = self.opened({})
        self.assertIs(client.capabilities["codeActionProvider"], False)
        self.assertNotIn("executeCommandProvider", client.capabilities)
        self.assertEqual(self.actions(client), [])
        refused = client.ask("workspace/executeCommand", {"command": "pslint.applyEdit", "arguments": [{}]})
        self.assertEqual(refused["error"]["code"], INVALID_PARAMS)

    def test_a_client_without_literals_gets_commands(self):
        client = self.opened({"workspace": {"applyEdit": True}})
        self.assertIs(client.capabilities["codeActionProvider"], True)
        command = self.actions(client)[0]
        self.assertEqual(set(command), {"title", "command", "arguments"})
        self.assertIn(command["command"], client.capabilities["executeCommandProvider"]["commands"])
        client.request("workspace/executeCommand", command)
        asked = client.notices[-1]
        self.assertEqual(asked["method"], "workspace/applyEdit")
        self.assertEqual(edited(COMMA, asked["params"]["edit"]["changes"][client.uri("a.xml")]), UNIT)
        client.send({"id": asked["id"], "result": {"applied": True}})
        for wrong in ({}, command | {"command": "other"}, command | {"arguments": [1]}):
            self.assertEqual(client.ask("workspace/executeCommand", wrong)["error"]["code"], INVALID_PARAMS)

    def test_a_fix_is_preferred_only_if_the_client_knows_of_that(self):
        for knows in (False, True):
            support = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}, "isPreferredSupport": knows}
            client = self.opened({"textDocument": {"codeAction": support}})
            self.assertEqual("isPreferred" in self.actions(client)[0], knows)


class Actions(EffectTest):
    def setUp(self):
        super().setUp()
        self.client = self.server()

    def actions(self, name, text, word="", **context):
        """The text that each action gives, by its title, with the cursor at `word`."""
        self.client.open(name, text)
        uri, at = self.client.uri(name), text.index(word)
        actions = self.client.request("textDocument/codeAction",
                                      {"textDocument": {"uri": uri}, "range": span(text, at, at), "context": context})
        return {action["title"]: edited(text, action["edit"]["changes"][uri]) for action in actions}

    def test_quick_fixes(self):
        self.assertEqual(self.actions("a.xml", COMMA, "0,8")["Change '0,8' to '0.8'"], UNIT)
        guess = self.actions("a.xml", changed(UNIT, "<color ", "<colour "), "colour")
        self.assertEqual(guess["Change 'colour' to 'color' (a guess)"], UNIT)
        self.assertEqual(self.actions("a.xml", COMMA, only=["quickfix"]), {})
        self.assertEqual(self.actions("a.xml", UNIT), {})

    def test_quick_fixes_in_2d_effects(self):
        for name, text, right, wrong in (("a.plist", TORCH, "speedVariance", "speedVarience"),
                                         ("a.plist", TORCH, "0.55", "0,55"),
                                         ("a.pex", STARS, "speedVariance", "speedVarience"),
                                         ("a.pixi.json", PORTAL, "maxParticles", "maxParticle")):
            with self.subTest(name=name, wrong=wrong):
                self.assertIn(text, self.actions(name, changed(text, right, wrong), wrong).values())

    def test_findings_that_the_client_lists_count(self):
        self.client.open("a.xml", COMMA)
        listed = self.client.found("a.xml")
        self.assertIn(UNIT, self.actions("a.xml", COMMA, only=["quickfix"], diagnostics=listed).values())

    def test_fix_all_takes_only_the_safe_ones(self):
        left = changed(UNIT, "<radius ", "<!-- 😀 --> <radios ").replace("\n", "\r\n")
        text = changed(changed(changed(left, '"0.8"', "0.8f"), "quad", "Quad"), '"40"', '"40.0"')
        for only in (["source.fixAll"], ["source"], ["source.fixAll.pslint"]):
            self.assertEqual(list(self.actions("a.xml", text, only=only).values()), [left])
        self.assertEqual(self.actions("a.xml", text, only=["source.fix", "refactor"]), {})
        self.assertEqual(list(self.actions("a.txt", TXT.replace(";", "")).values())[-1], TXT)

    def test_ignore_this_here(self):
        for name, comment in [("a.xml", "\t<!-- pslint: ignore {} -->\n\t<glow"),
                              ("a.txt", "/// pslint: ignore {}\nglow"),
                              ("a.psys", "        # pslint: ignore {}\n        p.glow")]:
            for ending in ("\n", "\r\n"):
                offered = self.actions(name, MISSPELT[name].replace("\n", ending), "glow")
                rule, = self.client.rules(name)
                self.assertIn(comment.format(rule).replace("\n", ending), offered[f"Ignore {rule} here"])
                self.client.change(name, offered[f"Ignore {rule} here"])
                self.assertEqual(self.client.found(name), [])

    def test_a_comment_silences_only_its_own_statement(self):
        for name, text in [("a.xml", with_elements(STRAY, '<shine value="1"/>').replace("\n", "")),
                           ("a.txt", TXT + "shine = 1; glow = 1;")]:
            text = self.actions(name, text, "glow")["Ignore unknown-field here"]
            self.client.change(name, text)
            self.assertEqual([covered(text, finding["range"]) for finding in self.client.found(name)], ["shine"])

    def test_json_has_no_comments_to_offer(self):
        for name in ("a.json", "a.ps.json"):
            self.assertEqual([title for title in self.actions(name, MISSPELT[name], "glow") if "Ignore" in title], [])
