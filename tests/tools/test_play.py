"""What pslint says of Glest effects that load, and then do not play as they are written."""

import re

from support import PROJECTILE, SPLASH, UNIT, ToolTest, changed, with_children, with_elements

NO_SPREAD = re.sub(r'a="[\d.]+" b="[\d.]+"', 'a="0" b="0"', SPLASH)


def having(text, **values):
    """Sets or adds each element. An _ in its name stands for a -."""
    for name, value in values.items():
        name = name.replace("_", "-")
        element = f'<{name} value="{value}"/>'
        text, count = re.subn(f"<{name} [^>]*/>", element, text, count=1)
        text = text if count else with_elements(text, element)
    return text


class Play(ToolTest):
    def said(self, text, *flags):
        findings = self.lint("--no-assets", *flags, self.write("a.xml", text))["findings"]
        self.words = " ".join(f["message"] + " " + f.get("help", "") for f in findings)
        return [f"{f['severity']} {f['rule']}" for f in findings]

    def said_of_child(self, **values):
        self.write("child.xml", having(UNIT, **values))
        return self.said(with_children(UNIT, '<particle-file path="child.xml"/>'), "--severity=note")

    def test_a_projectile_is_sure_to_land_up_to_a_cell_a_tick(self):
        for speed in ("26", "30", "40"):
            self.assertEqual(self.said(changed(PROJECTILE, '"12"', f'"{speed}"')), [])
        for speed in ("40.5", "100"):
            self.assertEqual(self.said(changed(PROJECTILE, '"12"', f'"{speed}"')), ["warning fast-projectile"])
        self.assertIn("2.5 cells a tick", self.words)
        self.assertEqual(self.said(changed(PROJECTILE, '"12"', '"100"'), "--engine=gae"), [])

    def test_a_start_delay_uses_up_the_emission(self):
        for text, last_good in ((SPLASH, 5), (having(UNIT, emission_rate_fade=0.5), 4)):
            self.assertEqual(self.said(having(text, particleSystemStartDelay=last_good)), [])
            for more, words in ((1, "at most one particle is born"), (2, "no particle is born")):
                self.assertEqual(self.said(having(text, particleSystemStartDelay=last_good + more)),
                                 ["warning spent-emission"])
                self.assertIn(words, self.words)
        self.assertEqual(self.said(having(UNIT, particleSystemStartDelay=400)), [])

    def test_only_a_unit_effect_fades_before_its_first_births(self):
        self.assertEqual(self.said(having(SPLASH, emission_rate_fade=4)), [])
        self.assertEqual(self.said(having(UNIT, emission_rate_fade=3)), [])
        self.assertEqual(self.said(having(UNIT, emission_rate_fade=4)), ["warning spent-emission"])
        self.assertEqual(self.said(having(UNIT, emission_rate_fade=0.1, static_particle_count=1)),
                         ["warning spent-emission"])

    def test_a_splash_with_no_spread(self):
        self.assertEqual(self.said(NO_SPREAD), ["warning zero-spread"])
        self.assertEqual(self.said(changed(NO_SPREAD, 'b="0"', 'b="1"')), [])
        self.assertEqual(self.said(having(NO_SPREAD, energy_max=1)), [])

    def test_no_energy_is_only_a_note_for_a_still_shape(self):
        ring = having(UNIT, energy_max=0, energy_var=0, speed=0)
        self.assertEqual(self.said(ring, "--severity=note"), ["note zero-energy"])
        for change in ({"speed": 2}, {"energy_var": 5}, {"static_particle_count": 1}):
            self.assertEqual(self.said(having(ring, **change)), ["warning zero-energy"])
        self.assertEqual(self.said(having(ring, radius=0)), ["warning zero-radius"])
        self.assertIn("never fade or die", self.words)

    def test_a_negative_rate(self):
        self.assertEqual(self.said(having(UNIT, emission_rate=-1, static_particle_count=1)), [])
        self.assertEqual(self.said(having(SPLASH, emission_rate=-1, emission_rate_fade=0)), ["warning odd-number"])

    def test_the_pool_counts_a_fading_rate(self):
        burst = changed(having(SPLASH, emission_rate=40, emission_rate_fade=0.5), 'y="0.5"', 'y="0"')
        self.assertEqual(self.said(burst, "--severity=note"), ["note pool-full"])
        self.assertIn("about 1200 ", self.words)
        self.assertEqual(self.said(having(burst, particleSystemStartDelay=20), "--severity=note"), [])

    def test_what_ends_a_child(self):
        self.assertEqual(self.said_of_child(emission_rate_fade=-0.01), ["warning odd-number"])
        self.assertEqual(self.said_of_child(emission_rate_fade=0.025, lifetime=1), ["note unused-field"])
        self.assertIn("emits for 3 s", self.words)
        self.assertEqual(self.said_of_child(emission_rate_fade=0.1, lifetime=1), [])
        self.assertEqual(self.said_of_child(emission_rate=20, energy_max=400), ["note pool-full"])
        self.assertEqual(self.said_of_child(emission_rate=20, energy_max=400, lifetime=1), [])
