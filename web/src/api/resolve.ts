// One effect, ready for the player.
import { runPsconv, type Conversion } from './convert.js';
import { Folder, type Files } from './folder.js';
import { COMMON_OPTIONS, commandLineOf, PATH, type CommonOptions, type OptionKinds } from './options.js';

export interface ResolveOptions extends Omit<CommonOptions, 'paths'> {
  /** The image for an effect that names none, or one that is not there. */
  texture?: string;
}

export interface Playable {
  /** The path in `files` of the resolved psjson. */
  main: string;
  /** That file, and its textures and models. */
  files: Map<string, Uint8Array>;
  /** What psconv has to say of it, such as that a texture is missing. */
  messages: string[];
}

const OPTIONS: OptionKinds<ResolveOptions> = { ...COMMON_OPTIONS, texture: PATH };

function labelOf({ input, system }: Conversion): string {
  return system === undefined ? input : `${input}#${system}`;
}

/**
 * Resolves one effect as its mod uses it, so a projectile has its splash. `path` is a file, or "path#name" for a use
 * or for a system of a scene, as `dump` and `summarize` give it. It rejects if the effect has errors.
 */
export async function resolve(files: Files, path: string, options: ResolveOptions = {}): Promise<Playable> {
  if (typeof path !== 'string') throw new TypeError('resolve needs the path of an effect');
  const folder = new Folder(files);
  const named = folder.split(path);
  if (!named) throw new Error(`${path}: there is no such file`);

  const alone: ResolveOptions & CommonOptions = { ...options, paths: [named.file] };
  const { flags, paths } = commandLineOf(folder, alone, OPTIONS);
  const commandLine = { flags: ['--to=psjson', '--resolve', ...flags], paths };
  const isWanted = (conversion: Conversion): boolean =>
    named.suffix === '' || labelOf(conversion) === named.file + named.suffix;

  let result = await runPsconv(folder, commandLine);
  // psconv writes no name that Windows refuses, but an effect that has one can still be played.
  if (result.conversions.find(isWanted)?.status === 'not-written') {
    result = await runPsconv(folder, commandLine, 'effect.ps.json');
  }
  const main = result.conversions.find(isWanted)?.outputs[0];
  if (main === undefined) throw new Error(result.messages.join('\n') || `${path}: there is no such effect`);
  return { main, files: result.files, messages: result.messages };
}
