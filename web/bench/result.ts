/** One figure beside its target. */
export interface Result {
  name: string;
  measured: string;
  target: string;
  isMet: boolean;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}
