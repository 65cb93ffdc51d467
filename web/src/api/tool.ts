// Runs a tool in a folder of the caller's files.
import { run, type Host, type Tool } from '../wasm.js';
import type { Folder } from './folder.js';
import { inTermsOfOptions, type CommandLine } from './options.js';

// The two lie side by side, so no name of the caller's can clash with an output.
const INPUT = '/pskit-input';
const OUTPUT = '/pskit-output/';

/** Where a tool is to write, from the folder that it runs in. */
export const OUTPUT_FOLDER = `..${OUTPUT}`;

export interface ToolResult {
  ok: boolean;
  stdout: string;
  messages: string[];
  /** The caller's files that the tool rewrote, by the caller's names. */
  changed: Map<string, Uint8Array>;
  /** By their paths in OUTPUT_FOLDER. */
  outputs: Map<string, Uint8Array>;
}

const decoder = new TextDecoder();

/** The tools may read all of a git work tree, whichever file they are given, so the folder is made to look like one. */
function hostOf(folder: Folder): Host {
  const paths = folder.paths().filter((path) => path !== '.git' && !path.startsWith('.git/'));
  const get = (path: string): Uint8Array | undefined => (path === '.git' ? new Uint8Array() : folder.read(path));
  return { cwd: INPUT, files: { keys: () => ['.git', ...paths], get } };
}

/** A finding's excerpt and help stay with it, as a ledger does with its heading. */
function messagesOf(tool: Tool, stderr: string): string[] {
  return stderr
    .replaceAll(OUTPUT_FOLDER, '')
    .split(/\n(?! |\d+ \|)/)
    .filter((message) => message !== '')
    .map((message) => (message.startsWith(`${tool}: `) ? message.slice(`${tool}: `.length) : message));
}

/** Throws if the tool refuses its flags. */
export async function runTool(tool: Tool, folder: Folder, { flags, paths }: CommandLine): Promise<ToolResult> {
  const args = ['--color=never', ...flags, '--', ...paths];
  const { status, stdout, stderr, written } = await run(tool, args, hostOf(folder));
  const messages = messagesOf(tool, decoder.decode(stderr));
  if (messages.at(-1) === `Try '${tool} --help'.`) {
    throw new TypeError(inTermsOfOptions(messages.slice(0, -1).join('\n')));
  }
  const changed = new Map<string, Uint8Array>();
  const outputs = new Map<string, Uint8Array>();
  for (const [path, bytes] of written) {
    if (path.startsWith(OUTPUT)) outputs.set(path.slice(OUTPUT.length), bytes);
    else changed.set(folder.nameOf(path), bytes);
  }
  return { ok: status === 0, stdout: decoder.decode(stdout), messages, changed, outputs };
}

/** Parses JSON that the tool printed. It is cut short only if the tool could not go on, as when memory runs out. */
export function parseOutput<Value>(json: string, result: ToolResult): Value {
  try {
    return JSON.parse(json) as Value;
  } catch (cause) {
    throw new Error(result.messages.at(-1) ?? 'the tool stopped before it had finished', { cause });
  }
}
