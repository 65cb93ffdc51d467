// The colours that a preview offers.

export const GROUNDS = {
  Dark: { fill: '#171b22', grid: '#2a303a' },
  Grass: { fill: '#46602f', grid: '#56713d' },
  Sand: { fill: '#c2ab7c', grid: '#b09a6c' },
  Snow: { fill: '#e9eef2', grid: '#d2dae1' },
} as const;

export const TEAMS = {
  Red: [1, 0, 0],
  Blue: [0, 0, 1],
  Green: [0, 0.5, 0],
  Yellow: [1, 1, 0],
  White: [1, 1, 1],
} as const;

export type Ground = keyof typeof GROUNDS;
export type Team = keyof typeof TEAMS;

export function groundFor(isDark: boolean): Ground {
  return isDark ? 'Sand' : 'Dark';
}
