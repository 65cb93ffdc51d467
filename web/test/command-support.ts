/** Running the package's commands, and the native tools, in a scratch folder. */
import assert from 'node:assert/strict';
import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';

export interface Run {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** The tests run from build-web/test. */
export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CORPUS = path.resolve(process.env.PSKIT_MATERIAL ?? '', 'corpus');
/** The folder of the native tools. */
export const NATIVE = path.join(ROOT, 'build-test/tools');
/** An effect without a fault. Its texture is spark.bmp. */
export const EFFECT = fs.readFileSync(path.join(ROOT, 'tests/cases/megaglest/unit.xml'), 'utf8');
/** The same with an invalid number, which --fix repairs. */
export const WITH_COMMA = EFFECT.replace('0.8', '0,8');

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pskit-')));

after(() => fs.rmSync(scratch, { recursive: true }));

/** Why a test that needs these files is skipped, if it is. In CI it runs, and so fails. */
export function skipWithout(...needed: string[]): string | false {
  const missing = needed.find((file) => !fs.existsSync(file));

  return process.env.CI !== 'true' && missing !== undefined && `there is no ${missing}`;
}

/** A new folder that holds these files. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = fs.mkdtempSync(path.join(scratch, 'case-'));

  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

export function commandPath(tool: string): string {
  return path.join(ROOT, 'build-web/package/dist', `${tool}.js`);
}

export function runProgram(cwd: string, program: string, args: string[], options: SpawnSyncOptions = {}): Run {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd, maxBuffer: Infinity, timeout: 120_000, ...options, encoding: 'utf8',
  });

  assert.ifError(error);
  return { status, stdout, stderr };
}

export function runCommand(cwd: string, [tool = '', ...args]: string[], options?: SpawnSyncOptions): Run {
  return runProgram(cwd, process.execPath, [commandPath(tool), ...args], options);
}
