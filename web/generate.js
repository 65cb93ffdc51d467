// Prints src/api/parameters.ts, the types of psjson's parameters, from its schema.
import { readFileSync } from 'node:fs';

const GROUPS = ['emission', 'lifespan', 'spawn', 'motion', 'flight', 'sizing', 'rotation', 'coloring', 'drawing'];
const PLAIN_TYPES = { integer: 'number', array: 'Json[]', object: 'JsonObject' };

const schema = JSON.parse(readFileSync(new URL('../schemas/psjson.schema.json', import.meta.url), 'utf8'));

function typeOf(field) {
  if (field.enum) return field.enum.map((word) => `'${word}'`).join(' | ');
  if (field.type === 'array' && field.minItems && field.minItems === field.maxItems) {
    return `[${Array(field.minItems).fill('number').join(', ')}]`;
  }
  return [field.type].flat().map((type) => PLAIN_TYPES[type] ?? type).join(' | ');
}

function commentOf(text) {
  const lines = text.match(/\S.{0,108}(?=\s|$)/g);
  return `  /** ${lines.join('\n   * ')} */\n`;
}

const nameOf = (group) => group[0].toUpperCase() + group.slice(1);

function declarationOf(group) {
  const members = Object.entries(schema.definitions[group].properties)
    .map(([name, field]) => `${commentOf(field.description)}  ${name}?: ${typeOf(field)};\n`);
  return `export type ${nameOf(group)} = {\n${members.join('')}};\n`;
}

process.stdout.write(`// Written by scripts/generate from schemas/psjson.schema.json. Do not edit.

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

${GROUPS.map(declarationOf).join('\n')}
/** The parameters in their groups, as psjson has them. */
export type ParameterGroups = {
${GROUPS.map((group) => `  ${group}?: ${nameOf(group)};\n`).join('')}};

/** The parameters with no groups. */
export type ParameterValues = ${GROUPS.map(nameOf).join(' & ')};
`);
