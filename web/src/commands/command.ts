/** Runs a tool as this process: on its arguments, its streams and the disk. */
import fs from 'node:fs';
import tty from 'node:tty';
import { decodeName } from '../names.js';
import type { System } from '../system.js';
import { execute, type Tool } from '../wasm.js';
import { disk } from './disk.js';
import { isWindows } from './platform.js';
import { readInput, writeStream } from './streams.js';
import { expandWildcards } from './wildcards.js';

const FAILED = 2;
const RAW_ARGUMENTS = '/proc/self/cmdline';

const system: System = {
  files: disk,
  environment: process.env,
  isWindows,
  expandWildcards: (pattern) => (isWindows ? expandWildcards(disk, pattern) : []),
  read: readInput,
  write: writeStream,
  isTerminal: tty.isatty,
  terminalWidth: () => (tty.isatty(1) ? process.stdout.columns : 0),
};

/** Node turns each byte that is not UTF-8 into U+FFFD, but Linux still has the arguments as they were given. */
function commandArguments(): string[] {
  const given = process.argv.slice(2);

  if (!given.some((argument) => argument.includes('\ufffd')) || !fs.existsSync(RAW_ARGUMENTS)) return given;
  return decodeName(fs.readFileSync(RAW_ARGUMENTS)).split('\0').slice(-given.length - 1, -1);
}

export async function runCommand(tool: Tool): Promise<void> {
  try {
    process.exitCode = await execute(tool, commandArguments(), system);
  } catch (error) {
    // Node's own exit code would be 1, which says that the input has errors.
    console.error(`${tool}: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = FAILED;
  }
}
