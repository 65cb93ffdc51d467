"""Reading the behaviour of Empeld scripts."""

import json

from support import SCRIPT, ToolTest

FOUNTAIN = SCRIPT + """
    static final REBOUND = 0.8
    ParticleLife = 1f + 2
    SpawnRate = 1f / 20
    Collision = true
    AutoGravity = true
    rng as Random

    def Collide(q as Particle):
        q.Vel.Z *= -REBOUND

    def Spawn(q as Particle):
        up = span(8, 12)
        q.Pos = Vector3d.UnitZ * 0.55
        q.Vel = Vector3d(span(-2f, 2f), 2 - 4 * self.rng.NextDouble(), up)
        q.Size = 0.05f

    def span(low as double, high as double) as double:
        t = rng.NextDouble()
        return low * (1 - t) + high * t

    def Simulate(q as Particle, dt as single):
        q.Pos = q.Pos + dt * q.Vel
        q.Vel = q.Vel + q.Acc * dt
        tint(q, 1f - q.Life)

    def tint(q as Particle, alpha as single):
        q.Col = Rgba(1, 0.8, 0.8, alpha)

    def constructor():
        rng = Random(Environment.TickCount)
"""

ROCKETS = SCRIPT + """
    ParticleLife = 2f
    dice = System.Random()

    def unit() as double:
        return dice.NextDouble()

    def ball(speed as single) as Vector3d:
        return Vector3d(unit() - 0.5, unit() - 0.5, unit() - 0.5) * 2 * speed

    def nextSpawn() as double:
        return 3.5 * unit()

    def spawn(p as Particle):
        p.Vel = ball(0.4f)
        p.Vel.Z = 25 + 10 * unit()
        p.Col = Rgba(0.2 + 0.6 * unit(), 0.8 - 0.6 * unit(), (1 + 3 * unit()) / 5, 1)
        p.Size = 0.5f

    def simulate(p as Particle, d as single):
        unless p.Child:
            p.Vel.Z -= 5 * d
        else:
            p.Vel += Vector3d(0, 0, -2) * d
            p.Col.A = 1 - p.Life
        p.Pos += p.Vel * d

    def die(p as Particle) as int:
        count = 0
        for ring in range(3):
            count += 10
        return (0 if p.Child >= 1 else count)

    def spawnChild(p as Particle):
        p.Vel = ball(5)
        p.Size = 0.3f
"""

WOBBLE = SCRIPT + """
    dice = Random()

    def spawn(p as Particle):
        p.Size = 0.25f
        p.Vel = Vector3d(Math.Cos(dice.NextDouble() * 6.2832), 0, 1)  # a ring

    def simulate(p as Particle, d as single):
        p.Pos += p.Vel * d + Vector3d.Cross(p.Pos, p.Vel)
"""


class Scripts(ToolTest):
    def read_exactly(self, script):
        self.assertEqual(self.findings("-", "--no-assets", "--severity=note", stdin=script), [])
        self.assertEqual(self.dump(self.convert(script, "psys")) | {"info": 0}, self.dump(script) | {"info": 0})
        return self.dump(script)

    def assert_has(self, found, **expected):
        self.assertEqual({key: found.get(key) for key in expected}, expected)

    def test_a_fountain(self):
        effect = self.read_exactly(FOUNTAIN)
        self.assert_has(effect, rate=20, life=3, size=0.05, offset=[0, 0.55, 0], velocity=[0, 10, 0], velocity_spread=[2, 2, 2],
                        color=[1, 0.8, 0.8, 1], color_end=[1, 0.8, 0.8, 0], bounce=0.8)
        self.assertEqual(effect["info"]["implied"]["gravity"], 9.81)

    def test_rockets(self):
        effect = self.read_exactly(ROCKETS)
        self.assert_has(effect, gap=1.75, gap_spread=1.75, life=2, size=0.5, velocity=[0, 30, 0], velocity_spread=[0.4, 5, 0.4],
                        acceleration=[0, -5, 0], color=[0.5, 0.5, 0.5, 1], color_spread=[0.3, 0.3, 0.3, 0])
        self.assert_has(effect["info"]["children"][0]["merged"], burst=30, velocity_spread=[5, 5, 5], acceleration=[0, -2, 0], size=0.3, life=2,
                        color_end=[0.5, 0.5, 0.5, 0])

    def test_drag_and_growth(self):
        script = SCRIPT + "    def simulate(p as Particle, d as single):\n        p.Vel += p.Acc * d\n        p.Vel *= 1 - 0.5f * d\n" \
                          "        p.Pos += p.Vel * d\n        p.Size += 0.1f * d\n"
        self.assert_has(self.read_exactly(script), speed_growth=-0.5, size=1, size_end=1.5)

    def test_what_cannot_be_read_is_named_and_kept(self):
        self.assertEqual(self.findings("-", "--no-assets", "--severity=note", stdin=WOBBLE), ["<stdin> note unread-code"] * 2)
        self.assertAlmostEqual(self.dump(WOBBLE)["size"], 0.25)
        returned = self.convert(self.convert(WOBBLE, "psjson"), "psys")
        self.assertIn(WOBBLE[WOBBLE.index("    dice"):], returned)
        self.tool("psconv", "-", "--to=txt", "--report=r.json", stdin=WOBBLE)
        ledger = json.loads(self.read("r.json"))["conversions"][0]["ledger"]
        self.assertLessEqual({"spawn", "simulate"}, {entry["name"] for entry in ledger if entry["fate"] == "dropped"})

    def test_behaviour_that_only_looks_simple_is_not_passed_in_silence(self):
        moves = "        p.Pos += p.Vel * d\n"
        for method, body in (
            ("simulate", moves + "        p.Vel *= 0.98f\n"), ("simulate", moves + "        p.Vel -= p.Pos * d\n"),
            ("simulate", moves + "        p.Size = 1 - p.Life * p.Life\n"), ("simulate", moves + "        p.Size *= 0.9f\n"),
            ("simulate", moves + "        p.Size = 0f if p.Pos.Z > 900\n"), ("simulate", moves + "        p.Size = p.Vel.Z\n"),
            ("spawn", "        v = r.NextDouble()\n        p.Vel = Vector3d(v, v, 0)\n"), ("spawn", "        n += 1\n        p.Size = n\n"),
            ("spawn", "        p.Size = (1f if r.NextDouble() > 0.5 else 2f)\n"), ("die", "        return 2\n"), ("collide", "        p.Size = 0f\n"),
        ):
            parameters = "p as Particle, d as single" if method == "simulate" else "p as Particle"
            script = f"{SCRIPT}    SpawnRate = 9f\n    r = Random()\n    n = 0\n    def {method}({parameters}):\n{body}"
            self.assertEqual(self.findings("-", "--no-assets", "--severity=note", stdin=script), ["<stdin> note unread-code"], body)
