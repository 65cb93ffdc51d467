// Builds the TypeScript into build-web/, from the WebAssembly that scripts/build-web has put in build-web/wasm/.
// usage: node build.js [package] [pack] [site] [tests] [bench]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import esbuild from 'esbuild';
import { zipSync } from 'fflate';

const web = path.dirname(fileURLToPath(import.meta.url));
const root = path.dirname(web);
const out = path.join(root, 'build-web');

/** The files of a folder whose names end so, as absolute paths. */
function filesIn(folder, ending) {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(ending)).map((name) => path.join(folder, name));
}

function copyInto(folder, sources) {
  for (const source of sources.filter((source) => fs.existsSync(source))) {
    fs.cpSync(source, path.join(folder, path.basename(source)), { recursive: true, dereference: true });
  }
}

/** All scripts land in one folder with the WebAssembly, which each finds beside itself. Gives their sources. */
async function bundle(folder, entries, options) {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  const { metafile } = await esbuild.build({
    entryPoints: entries.filter((entry) => fs.existsSync(entry)),
    entryNames: '[name]',
    outdir: folder,
    bundle: true,
    metafile: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    external: ['node:*'],
    loader: Object.fromEntries(['.xml', '.txt', '.png', '.tga', '.g3d'].map((extension) => [extension, 'binary'])),
    ...options,
  });
  copyInto(folder, filesIn(path.join(out, 'wasm'), '.wasm'));
  return Object.keys(metafile.inputs);
}

/** The scripts of the npm package: one for each import and each command of its manifest. */
async function buildPackage() {
  const folder = path.join(out, 'package');
  const manifest = JSON.parse(fs.readFileSync(path.join(web, 'npm-package.json'), 'utf8'));
  const [, version] = fs.readFileSync(path.join(root, 'meson.build'), 'utf8').match(/^ *version: '(.+)'/m);
  const imports = Object.values(manifest.exports).filter((entry) => entry.default);
  const entries = [
    ...imports.map((entry) => path.join(web, 'src', `${path.basename(entry.default, '.js')}.ts`)),
    ...Object.keys(manifest.bin).map((name) => path.join(web, 'src/commands', `${name}.ts`)),
  ];

  fs.rmSync(folder, { recursive: true, force: true });
  await bundle(path.join(folder, 'dist'), entries, { packages: 'external' });
  fs.writeFileSync(path.join(folder, 'package.json'), `${JSON.stringify({ ...manifest, version }, null, 2)}\n`);
}

/** Adds the types, the manual and the licences to the package, and makes its tarball. */
function pack() {
  const folder = path.join(out, 'package');
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, stdio: 'inherit' });

  run(path.join(web, 'node_modules/.bin/tsc'), '-p', path.join(web, 'tsconfig.types.json'));
  copyInto(folder, [path.join(web, 'README.md')]);
  copyLicences(folder, []);
  filesIn(out, '.tgz').forEach((tarball) => fs.rmSync(tarball));
  run('npm', 'pack', '--silent', '--pack-destination', out);
}

/** The effects that the page opens on. The date is fixed, so that each build gives the same bytes. */
function zipExamples() {
  const formats = ['cocos', 'empeld', 'gamecrom', 'glest', 'pex', 'pixi', 'psjson', 'txt'];
  const files = formats
    .flatMap((format) => fs.readdirSync(path.join(root, 'examples', format)).map((name) => `${format}/${name}`))
    .map((name) => [name, fs.readFileSync(path.join(root, 'examples', name))]);

  return zipSync(Object.fromEntries(files), { mtime: '2000-01-01T00:00' });
}

/** Those of pskit, of what the WebAssembly links, and of the npm packages that any of `sources` is from. */
function copyLicences(folder, sources) {
  const packages = sources.map((source) => /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source)).filter(Boolean);

  copyInto(folder, [path.join(root, 'LICENSE'), path.join(out, 'wasm/licences')]);
  for (const [home, name] of new Map(packages.map(([home, name]) => [home, name]))) {
    fs.cpSync(path.join(home, 'LICENSE'), path.join(folder, 'licences', `${name.replace('/', '-')}.txt`));
  }
}

async function buildSite() {
  const folder = path.join(out, 'site');
  const site = path.join(web, 'site');
  const entries = ['main.ts', 'worker.ts', 'preview/preview-worker.ts'].map((name) => path.join(site, name));

  copyLicences(folder, await bundle(folder, entries, { minify: true }));
  copyInto(folder, [path.join(site, 'index.html'), ...filesIn(path.join(site, 'public'), '')]);
  fs.writeFileSync(path.join(folder, 'examples.zip'), zipExamples());
}

/** Node 20 cannot run TypeScript. */
async function buildForNode(folder, entries) {
  await bundle(folder, entries, { packages: 'external', splitting: false });
  fs.writeFileSync(path.join(folder, 'package.json'), '{ "type": "module" }\n');
  fs.symlinkSync(path.join(web, 'node_modules'), path.join(folder, 'node_modules'));
}

function buildTests() {
  return buildForNode(path.join(out, 'test'), filesIn(path.join(web, 'test'), '.test.ts'));
}

function buildBench() {
  return buildForNode(path.join(out, 'bench'), [path.join(web, 'bench/main.ts')]);
}

const steps = { package: buildPackage, pack, site: buildSite, tests: buildTests, bench: buildBench };
const asked = process.argv.length > 2 ? process.argv.slice(2) : ['package', 'pack', 'site'];

if (!asked.every((name) => name in steps)) {
  console.error(`usage: node build.js [${Object.keys(steps).join('] [')}]`);
  process.exit(2);
}
for (const name of asked) {
  await steps[name]();
}
