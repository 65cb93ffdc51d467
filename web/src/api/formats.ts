// The formats and engines that the tools know.

export type SourceFormat = 'glest' | 'txt' | 'gamecrom' | 'psys' | 'cocos' | 'pex' | 'pixi' | 'psjson';
export type Format = SourceFormat | 'godot';
export type FormatAlias = 'xml' | 'plist' | 'json' | 'tscn';

export type Engine =
  'megaglest' | 'gae' | 'cocos2d-js' | 'cocos2d-x' | 'cocos2d-x-4' | 'cocos-creator' | 'starling' | 'pixi4' | 'pixi5';

export interface FormatInfo {
  name: Format;
  /** Its name for people. */
  title: string;
  /** Another name that `to` and `from` take. */
  alias?: FormatAlias;
  /** What the names of converted files end in. */
  extension: string;
  /** Every format can be written. */
  canRead: boolean;
}

const FORMATS: readonly FormatInfo[] = [
  { name: 'glest', title: 'Glest XML', alias: 'xml', extension: '.xml', canRead: true },
  { name: 'txt', title: 'txt', extension: '.txt', canRead: true },
  { name: 'gamecrom', title: 'GameCrom JSON', extension: '.json', canRead: true },
  { name: 'psys', title: 'Empeld script', extension: '.psys', canRead: true },
  { name: 'cocos', title: 'Cocos plist', alias: 'plist', extension: '.plist', canRead: true },
  { name: 'pex', title: 'Starling pex', extension: '.pex', canRead: true },
  { name: 'pixi', title: 'PixiJS JSON', extension: '.pixi.json', canRead: true },
  { name: 'psjson', title: 'psjson', alias: 'json', extension: '.ps.json', canRead: true },
  { name: 'godot', title: 'Godot 4 scene', alias: 'tscn', extension: '.tscn', canRead: false },
];

/** Lists the formats that `convert` writes. */
export async function formats(): Promise<FormatInfo[]> {
  return FORMATS.map((format) => ({ ...format }));
}
