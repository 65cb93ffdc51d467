// The package's main module: the tools as functions, on files that are held in memory.
export { convert } from './api/convert.js';
export type { Comparison, Conversion, ConvertOptions, ConvertResult, Fate, LedgerRow } from './api/convert.js';
export { dump, summarize } from './api/dump.js';
export type * from './api/dump.js';
export type { FileContent, Files } from './api/folder.js';
export { formats } from './api/formats.js';
export type * from './api/formats.js';
export { lint } from './api/lint.js';
export type * from './api/lint.js';
export type { CommonOptions } from './api/options.js';
export type * from './api/parameters.js';
export { resolve } from './api/resolve.js';
export type * from './api/resolve.js';
