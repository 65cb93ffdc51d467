/** One use of something that is shared. */
export interface Lease<T> {
  readonly value: T;
  /** Call it once. The last release frees the value. */
  release(): void;
  /** Another use, with a release of its own. */
  share(): Lease<T>;
}

/** Textures or models that are loaded once, and kept for as long as any effect uses them. */
export class SharedAssets<T> {
  readonly #entries = new Map<string, { loading: Promise<T>; users: number }>();
  readonly #free: (value: T) => void;

  constructor(free: (value: T) => void) {
    this.#free = free;
  }

  async lease(key: string, load: () => Promise<T>): Promise<Lease<T>> {
    const entry = this.#entries.get(key) ?? { loading: load(), users: 0 };
    this.#entries.set(key, entry);
    entry.users++;
    try {
      const value = await entry.loading;
      const release = (): void => {
        if (--entry.users > 0) return;
        this.#entries.delete(key);
        this.#free(value);
      };
      const share = (): Lease<T> => {
        entry.users++;
        return { value, release, share };
      };
      return { value, release, share };
    } catch (error) {
      if (--entry.users === 0) this.#entries.delete(key);
      throw error;
    }
  }
}
