"""What psview draws over what, how it frames faint layers, and the team's colour."""

import json

import g3d
from support import UNIT, ToolTest, with_elements
from test_pictures import BLUE, GREEN, RED, painted, pixels_of, places

WHITE = (255, 255, 255)


def square(color, size, *children, z=0, alpha=1, burst=1, **drawing):
    """An emitter of squares that stand still, with its children."""
    return {"emission": {"rate": 0, "burst": burst}, "spawn": {"offset": [0, 0, z]}, "sizing": {"size": size},
            "coloring": {"color": [part / 255 for part in color] + [alpha]},
            "drawing": {"texture": "white.tga", **drawing},
            "children": [{"overrides": child} for child in children]}


class Viewing(ToolTest):
    def view(self, path, *arguments):
        usual = "-oout.png", "--size=80", "--camera=0", "--background=black"
        self.err = self.tool("psview", path, *usual, *arguments).err
        return pixels_of((self.folder / "out.png").read_bytes())

    def write_effect(self, emitter):
        self.write("white.tga", bytes([0, 0, 3, *[0] * 9, 1, 0, 1, 0, 8, 0, 255]))
        return self.write("a.ps.json", json.dumps({"psjson": 2, **emitter}))

    def outwards(self, emitter):
        """The colours that are met from the centre of a panel to its edge."""
        row = self.view(self.write_effect(emitter))[40][120:160]
        return list(dict.fromkeys(pixel for pixel in row if pixel in (RED, GREEN, BLUE, WHITE)))


class Order(Viewing):
    def test_the_first_child_is_on_top(self):
        self.assertEqual(self.outwards(square(RED, 3, square(GREEN, 1), square(BLUE, 2))), [GREEN, BLUE, RED])

    def test_a_child_is_drawn_with_its_own_children(self):
        effect = square(RED, 4, square(WHITE, 1), square(BLUE, 3, square(GREEN, 2)))
        self.assertEqual(self.outwards(effect), [WHITE, GREEN, BLUE, RED])

    def test_depth_plays_no_part(self):
        self.assertEqual(self.outwards(square(RED, 2, square(GREEN, 1, z=-5))), [GREEN, RED])

    def test_a_model_is_drawn_just_before_its_own_particles(self):
        self.write("a.g3d", g3d.model(g3d.mesh()))
        self.assertEqual(self.outwards(square(RED, 3, square(BLUE, 1, z=-5, model="a.g3d"))), [BLUE, WHITE, RED])

    def test_a_splash_is_drawn_last(self):
        effect = square(RED, 1, square(BLUE, 30), square(GREEN, 2))
        effect |= {"psjson": 3, "flight": {"trajectory": "linear", "flight_speed": 100}}
        effect["children"][1]["trigger"] = "arrival"
        rows = self.view(self.write_effect(effect))
        self.assertTrue(places(rows, 3, BLUE))
        self.assertTrue(places(rows, 3, GREEN))

    def test_a_loop_of_sprites_keeps_the_order(self):
        effect = square(RED, 2, square(GREEN, 1), square(BLUE, 1))
        for emitter in (effect, *(child["overrides"] for child in effect["children"])):
            emitter["emission"]["rate"] = 5
        self.assertEqual(self.view(self.write_effect(effect), "--sheet", "--duration=0.1")[40][40], (*GREEN, 255))


class Framing(Viewing):
    def test_faint_layers_are_framed_whole(self):
        for alpha, layers in ((0.01, 21), (0.001, 210)):
            effect = self.write_effect(square(WHITE, 4, alpha=alpha, burst=layers))
            rows = self.view(effect, "--sheet", "--duration=0.05")
            self.assertNotIn("nothing to see", self.err)
            self.assertAlmostEqual(rows[40][40][0], 255 * (1 - (1 - alpha) ** layers), delta=1)
            self.assertEqual(rows[40][2][:3], (0, 0, 0))

    def test_what_cannot_be_seen_is_not_framed(self):
        alone = self.view(self.write_effect(square(RED, 1)))
        self.assertEqual(self.view(self.write_effect(square(RED, 1, square(RED, 50, alpha=0.001)))), alone)


class Team(Viewing):
    def setUp(self):
        super().setUp()
        flags = '<teamcolorNoEnergy value="true"/><teamcolorEnergy value="true"/>'
        self.flag = self.write("flag.xml", with_elements(painted(UNIT, 0, 0, 0), flags))

    def test_it_is_red_until_it_is_given(self):
        self.assertTrue(places(self.view(self.flag), 3, RED))
        for color in ("blue", "#00f", "0000ff"):
            self.assertTrue(places(self.view(self.flag, "--team", color), 3, BLUE), color)

    def test_other_effects_keep_their_colour(self):
        self.assertTrue(places(self.view(self.write("a.xml", painted(UNIT, 0, 1, 0)), "--team=blue"), 3, GREEN))

    def test_it_must_be_a_solid_colour(self):
        for color in ("bleu", "transparent"):
            run = self.tool("psview", self.flag, "-oout.png", "--team", color, status=2)
            self.assertIn("solid CSS colour", run.err)
