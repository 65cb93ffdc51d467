// Runs a tool in a folder of the caller's files.
import { run, type Tool } from '../wasm.js';
import type { Folder } from './folder.js';
import { inTermsOfOptions, type CommandLine } from './options.js';

// The two lie side by side, so no name of the caller's can clash with an output.
const INPUT = 'pskit-input';
const OUTPUT = 'pskit-output';

/** Where a tool is to write, from the folder that it runs in. */
export const OUTPUT_FOLDER = `../${OUTPUT}/`;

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

function diskOf(folder: Folder): Map<string, Uint8Array> {
  const disk = new Map<string, Uint8Array>();
  for (const [path, bytes] of folder.contents) {
    if (path !== '.git' && !path.startsWith('.git/')) disk.set(`${INPUT}/${path}`, bytes);
  }
  // The tools may read all of a git work tree, whichever file they are given, and look for nothing above it.
  return disk.set(`${INPUT}/.git`, new Uint8Array());
}

/** A finding's excerpt and help stay with it, as a ledger does with its heading. */
function messagesOf(tool: Tool, stderr: string): string[] {
  return stderr
    .replaceAll(OUTPUT_FOLDER, '')
    .split(/\n(?! |\d+ \|)/)
    .filter((message) => message !== '')
    .map((message) => (message.startsWith(`${tool}: `) ? message.slice(`${tool}: `.length) : message));
}

function filesBelow(top: string, files: Map<string, Uint8Array>): [string, Uint8Array][] {
  return [...files]
    .filter(([path]) => path.startsWith(`${top}/`))
    .map(([path, bytes]) => [path.slice(top.length + 1), bytes]);
}

/** Throws if the tool refuses its flags. */
export async function runTool(tool: Tool, folder: Folder, { flags, paths }: CommandLine): Promise<ToolResult> {
  const args = ['--color=never', ...flags, '--', ...paths];
  const { status, stdout, stderr, written } = await run(tool, args, { files: diskOf(folder), cwd: INPUT });
  const messages = messagesOf(tool, decoder.decode(stderr));
  if (messages.at(-1) === `Try '${tool} --help'.`) {
    throw new TypeError(inTermsOfOptions(messages.slice(0, -1).join('\n')));
  }
  return {
    ok: status === 0,
    stdout: decoder.decode(stdout),
    messages,
    changed: new Map(filesBelow(INPUT, written).map(([path, bytes]) => [folder.nameOf(path), bytes])),
    outputs: new Map(filesBelow(OUTPUT, written)),
  };
}

/** Parses JSON that the tool printed. It is cut short only if the tool could not go on, as when memory runs out. */
export function parseOutput<Value>(json: string, result: ToolResult): Value {
  try {
    return JSON.parse(json) as Value;
  } catch (cause) {
    throw new Error(result.messages.at(-1) ?? 'the tool stopped before it had finished', { cause });
  }
}
