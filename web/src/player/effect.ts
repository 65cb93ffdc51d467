// Opens resolved psjson.
import { type Locate, type Look, lookOf, Parameters } from './look.js';
import { allocated, loadModule, type Module, type Pointer } from './module.js';
import { absoluteUrl, readUrl } from './read.js';

/** What playing an effect comes to, children included. */
export interface Summary {
  /** The most particles at once. */
  readonly alive: number;
  /** The most area of quads at once, in square units. */
  readonly overdraw: number;
  /** Seconds until the last particle is gone, or Infinity. */
  readonly duration: number;
  /** How far particles get from the centre of births. */
  readonly reach: number;
  /** Seconds that show it well. */
  readonly span: number;
  /** It is past a limit, so these are estimates. */
  readonly isCapped: boolean;
}

/** An effect never changes, so any number of players may share it. It is freed when nothing refers to it. */
export interface Effect {
  /** It is made for the plane of the screen. */
  readonly isFlat: boolean;
  /** It flies to the target that a player is aimed at. */
  readonly isProjectile: boolean;
  /** The first use plays the effect through, which takes a while for a large one. */
  readonly summary: Summary;
  /** Turns a path that starts from the effect's folder into a URL. */
  readonly locate: Locate;
}

const SUMMARY_SIZE = 48;
const SUMMARY_IS_CAPPED = 40;

const files = new FinalizationRegistry<() => void>((close) => close());

export class OpenEffect implements Effect {
  readonly isFlat: boolean;
  readonly isProjectile: boolean;
  /** By the address of each psk_effect in the tree. */
  readonly looks = new Map<Pointer, Look>();
  playersMade = 0;
  #summary: Summary | undefined;

  constructor(
    readonly module: Module,
    readonly address: Pointer,
    readonly locate: Locate,
  ) {
    const parameters = new Parameters(module, address);

    this.isFlat = parameters.flag('flat');
    this.isProjectile = parameters.text('trajectory') !== 'none';
  }

  get summary(): Summary {
    return (this.#summary ??= this.module.lend(new Uint8Array(SUMMARY_SIZE), (summary) => {
      allocated(this.module.c.psk_summarize(this.address, summary));

      const view = new DataView(this.module.c.memory.buffer, summary);
      const at = (index: number): number => view.getFloat64(8 * index, true);
      const isCapped = view.getUint8(SUMMARY_IS_CAPPED) !== 0;

      return { alive: at(0), overdraw: at(1), duration: at(2), reach: at(3), span: at(4), isCapped };
    }));
  }
}

function openFile(module: Module, json: string | Uint8Array, name: string): Pointer {
  const { c } = module;
  // One byte past the limit is enough for the library to refuse it.
  const content = json.slice(0, c.psk_file_size_limit() + 1);
  const file = module.lend(name, (path) => module.lend(content, (at, size) => c.psk_open_memory(at, size, path, 0)));
  const error = module.text(c.psk_error(allocated(file)));

  if (error !== undefined) {
    c.psk_close(file);
    throw new Error(error);
  }
  return file;
}

/** The effect and all that descend from it. */
function treeOf(module: Module, effect: Pointer): Pointer[] {
  const tree = [effect];

  for (const parent of tree) {
    for (let index = 0, child; (child = module.c.child_effect(parent, index)) !== 0; index++) {
      tree.push(child);
    }
  }
  return tree;
}

async function open(json: string | Uint8Array, name: string, locate: Locate): Promise<Effect> {
  const module = await loadModule();
  const file = openFile(module, json, name);
  const effect = new OpenEffect(module, module.c.psk_effect_at(file, 0), locate);

  files.register(effect, module.c.psk_close.bind(undefined, file));
  for (const part of treeOf(module, effect.address)) {
    effect.looks.set(part, await lookOf(new Parameters(module, part), locate));
  }
  return effect;
}

/**
 * Opens the text or bytes of resolved psjson, as `psconv --to json --resolve` writes it. It rejects any other with
 * the line and column of the first thing that is wrong. Without `locate`, paths stay as they are written.
 */
export async function parseEffect(json: string | Uint8Array, locate: Locate = (path) => path): Promise<Effect> {
  if (typeof json !== 'string' && !ArrayBuffer.isView(json)) {
    throw new TypeError('parseEffect() takes the text of a file, or its bytes in a Uint8Array');
  }
  return open(json, 'effect', locate);
}

/** Fetches resolved psjson, whose textures and models are beside it. In Node it also takes a file's path. */
export async function loadEffect(url: string | URL): Promise<Effect> {
  const base = await absoluteUrl(url);
  const [json] = await Promise.all([readUrl(base), loadModule()]);

  return open(json, String(url), (path) => {
    // A file's name may hold "#", "?" or "%".
    const relative = path.split('/').map(encodeURIComponent).join('/');

    return URL.canParse(relative, base) ? new URL(relative, base).href : relative;
  });
}
