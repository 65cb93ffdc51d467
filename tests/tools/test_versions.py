"""What was stored with an earlier release still opens."""

import json

from support import ToolTest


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
