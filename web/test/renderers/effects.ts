// Small effects, each of which looks wrong if one rule of drawing is broken.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

type Groups = Record<string, object>;

/** A burst that has spread out by the time that it is compared. */
function burst(groups: Groups, children: Groups[] = []): Groups {
  const usual: Groups = {
    emission: { burst: 6, rate: 0, duration: 0.1 },
    lifespan: { life: 1 },
    spawn: { shape: 'fan', arc: 360 },
    motion: { speed: 1 },
    sizing: { size: 1 },
    coloring: { color: [1, 0.8, 0.6, 0.7] },
    drawing: { texture: 'flag.tga' },
  };
  for (const [name, group] of Object.entries(groups)) usual[name] = { ...usual[name], ...group };
  return children.length > 0 ? { ...usual, children: children.map((overrides) => ({ overrides })) } : usual;
}

const square = (color: number[], size: number): Groups =>
  burst({ coloring: { color }, sizing: { size }, drawing: { texture: null, untextured: 'square' } });
const blends = ['alpha', 'additive', 'masked-additive', 'screen', 'multiply'];

/** Those that both renderers draw as psview does. */
export const FLAT: Record<string, Groups> = {
  ...Object.fromEntries(blends.map((blend) => [blend, burst({ drawing: { blend } })])),
  turned: burst({ sizing: { aspect: 0.6, scale_x: -1 }, rotation: { angle: 50, pivot: [0.3, 0.2, 0] } }),
  dots: burst({ emission: { burst: 100 }, sizing: { size: 0.3 }, drawing: { texture: null, ignores_alpha: true } }),
  flipbooks: burst({ drawing: { textures: ['flag.tga', { frames: ['flag.tga', 'wide.tga', 'flag.tga'] }] } }),
  lines: burst({
    spawn: { min_radius: 1, radius: 2 },
    sizing: { size: 5 },
    drawing: { primitive: 'line', tail: 'emitter' },
  }),
  order: burst({}, [square([1, 0, 0, 1], 0.5), square([0, 1, 0, 1], 0.8)]),
};

export const MODEL = burst({
  flight: { trajectory: 'parabolic', flight_speed: 6, flight_scale: 3 },
  drawing: { model: 'sail.g3d' },
});

const still = { emission: { burst: 1, rate: 0.01, duration: 1000, starts_late: true }, motion: { speed: 0 } };
const marker = { ...still, sizing: { size: 0.5 }, drawing: { texture: null, untextured: 'square' } };

export const OTHERS: Record<string, Groups> = {
  marker: burst({ ...marker, coloring: { color: [1, 1, 1, 1], team_color: true } }),
  falling: burst({ ...marker, motion: { speed: 0, gravity: 40, collides: true, dies_on_collision: false, bounce: 0 } }),
  shot: {
    ...burst({ ...marker, lifespan: { life: 0.1 }, flight: { trajectory: 'linear', flight_speed: 5 } }),
    children: [{ trigger: 'arrival', overrides: burst(marker) }],
  },
};

/** A half-clear picture with a different colour in each quarter, so that any flip or turn shows. */
function flag(width: number, height: number): Buffer {
  const quarters = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 100]];
  const header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, 32, 8];
  const pixels = Array.from({ length: width * height }, (_, at) => {
    return quarters[Number(at % width >= width / 2) + 2 * Number(at >= (width * height) / 2)] ?? [];
  });
  return Buffer.from([...header, ...pixels.flat()]);
}

const WRITE_MODEL = `import g3d, sys
corners = [(0, 0, -8), (0, 0, 8), (0, 12, 8), (0, 12, -8)]
sys.stdout.buffer.write(g3d.model(g3d.mesh(4, ["flag.tga"], corners, properties=2)))`;

export function writeAssets(folder: string, root: string): void {
  const model = execFileSync('python3', ['-B', '-c', WRITE_MODEL], { cwd: path.join(root, 'tests/tools') });
  fs.writeFileSync(path.join(folder, 'flag.tga'), flag(32, 32));
  fs.writeFileSync(path.join(folder, 'wide.tga'), flag(48, 16));
  fs.writeFileSync(path.join(folder, 'sail.g3d'), model);
}
