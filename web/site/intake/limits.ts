const MB = 2 ** 20;

/** What the page takes in. The whole of a game's data fits, and none of it can exhaust a tab's memory. */
export const LIMITS = {
  files: 100_000,
  pathLength: 1024,
  zipBytes: 2048 * MB,
  zipDirectoryBytes: 64 * MB,
  /** A zip that unpacks to more than this, at more than `bombRatio` times its size, is refused. */
  bombBytes: 100 * MB,
  bombRatio: 100,
  /** These two are pslint's limits for an effect, and for an image or a model. */
  textBytes: 16 * MB,
  assetBytes: 80 * MB,
  allTextBytes: 128 * MB,
  allAssetBytes: 512 * MB,
} as const;
