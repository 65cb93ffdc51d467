"""Merges made-up mods, and follows their paths as MegaGlest does, with no help from pskit."""

import os
import random
from xml.etree import ElementTree

from support import SWEEPS, ToolTest, particles, unit_using, with_children
from test_merge import IMAGE, OTHER_IMAGE, effect, sized

OWNERS = ["factions/east/units/a", "factions/east/units/b", "factions/east/units/c", "factions/west/units/a",
          "factions/west/units/d", "resources/gold"]
OVERRIDES = ["", "", "", '<size value="5"/>', '<texture value="true" path="x.bmp" luminance="true"/>']


def played(node, base, mod):
    """The element with what each path leads to in its place, and with its overrides applied."""
    attributes = dict(node.attrib)
    file = base / attributes.get("path", "").replace("$COMMONDATAPATH", str(mod / "commondata"))
    if node.tag == "particle-file":
        values = {value.tag: value for value in [*ElementTree.parse(file).getroot(), *node]}
        return [played(value, file.parent if "is-child" in attributes else base, mod) for value in values.values()]
    if "path" in attributes:
        attributes["path"] = file.read_bytes()
    for child in node if node.tag == "child-particles" else []:
        child.set("is-child", "true")
    return [node.tag, attributes, [played(child, base, mod) for child in node]]


def plays(mod):
    return [played(ElementTree.parse(mod / owner / f"{os.path.basename(owner)}.xml").getroot(), mod / owner, mod)
            for owner in OWNERS]


class RandomMods(ToolTest):
    def make(self, mod, dice):
        def some_effect():
            return sized(dice.choice([1, 1, 2]), effect(dice.choice(["x.bmp", "y.bmp", "$COMMONDATAPATH/x.bmp"])))

        for folder in [*OWNERS, "commondata"]:
            for below in (folder, f"{folder}/sub"):
                self.write(f"{mod}/{below}/kid.xml", some_effect())
                for name in ("x.bmp", "y.bmp"):
                    self.write(f"{mod}/{below}/{name}", dice.choice([IMAGE, IMAGE, IMAGE, OTHER_IMAGE]))
            kid, override = dice.choice(["kid.xml", "sub/kid.xml"]), dice.choice(OVERRIDES)
            parent = with_children(some_effect(), f'<particle-file path="{kid}">{override}</particle-file>')
            self.write(f"{mod}/{folder}/fx.xml", dice.choice([parent, some_effect()]))
        for owner in OWNERS:
            homes = dice.choices([owner] * 8 + OWNERS + ["commondata"], k=2)
            files = [f"{home}/{dice.choice(['fx', 'fx', 'kid'])}.xml" for home in homes]
            uses = particles(*(os.path.relpath(file, owner) for file in files))
            uses = uses.replace("/>", f">{dice.choice(OVERRIDES)}</particle-file>", 1)
            resource = f'<resource><type value="tech"><model>{uses}</model></type></resource>'
            text = unit_using(uses) if "units" in owner else resource
            self.write(f"{mod}/{owner}/{os.path.basename(owner)}.xml", text)
        return self.folder / mod

    def test_each_plays_as_before_and_a_second_run_finds_nothing(self):
        # The last three need a second round.
        for seed in [*range(50 if SWEEPS else 7), 56, 349, 360]:
            with self.subTest(seed):
                mod = self.make(f"mod{seed}", random.Random(seed))
                before, files = plays(mod), self.files(mod)
                self.tool("psedit", "merge", mod)
                self.assertLess(len(self.files(mod)), len(files))
                self.assertTrue(plays(mod) == before)
                self.assertEqual(self.tool("psedit", "merge", "--diff", mod).out, "")
