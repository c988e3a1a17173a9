/** A map file, in the present layout or the older one. */
import { quoted } from "../../../core/text.js";
import type { Cell, Deposit } from "../api.js";
import { Grid } from "../grid.js";
import type { HexMap, Placement, Properties, TerrainRule, TypeRule } from "../rules.js";
import type { KnownNames } from "./binder.js";
import type { Value } from "./json.js";
import { readIntegers } from "./world.js";

export const MAX_SIDE = 2000;
export const MAX_PLAYERS = 30;

const OLDER_KEYS = ["entity", "resource", "startPositions", "defaultTileBg"] as const;
const KEYS = [
  "width",
  "height",
  "players",
  "hexSize",
  "terrain",
  "entities",
  "resources",
  "startingResources",
] as const;

function readLocation(value: Value): { x?: number; z?: number } {
  if (value.kind === "object") {
    const { x, z } = value.fields("a location", ["x", "y", "z"], ["x", "z"]);
    return { x: x?.integer(), z: z?.integer() };
  }
  const pair = value.kind === "array" ? value.items() : [];
  if (pair.length === 2) return { x: pair[0].integer(), z: pair[1].integer() };
  const written = value.kind === "string" && /^([+-]?\d+)\s*,\s*([+-]?\d+)$/.exec(value.text()?.trim() ?? "");
  if (written) return { x: Number(written[1]), z: Number(written[2]) };
  return value.error("bad-location", "This is not a location.", 'Write {"x": 1, "z": 2}, [1, 2] or "1,2".') ?? {};
}

class MapReader {
  readonly ground: Uint16Array;
  readonly entities: Placement[] = [];
  readonly deposits = new Map<Cell, Deposit>();
  private readonly placed = new Map<Cell, { name: string; at: Value }>();

  /** Without a grid, locations go unchecked, and the rest is still read for its faults. */
  constructor(
    private readonly grid: Grid | undefined,
    private readonly names: KnownNames,
    private readonly brokenTypes: ReadonlySet<TypeRule>,
  ) {
    this.ground = new Uint16Array(grid?.size ?? 0);
  }

  terrain(byName: Value): void {
    for (const [name, { key, value }] of byName.entries()) {
      const terrain = this.names.terrain.find(key);
      for (const location of value.items()) {
        const cell = this.cell(location, `The terrain ${quoted(name)}`);
        if (cell === undefined || !terrain) continue;
        if (this.ground[cell] !== 0 && this.ground[cell] !== terrain.index + 1) {
          location.warn(
            "two-terrains",
            `The cell ${this.grid?.name(cell)} is given two terrains, and ${quoted(name)} counts.`,
          );
        }
        this.ground[cell] = terrain.index + 1;
      }
    }
  }

  entity(item: Value, name: Value | undefined, owner: Value | undefined, locations: Value[], own: Properties): void {
    const type = this.names.type.find(name);
    const typeName = name?.kind === "string" ? quoted(name.text()) : "";
    const label = `The entity ${typeName}`.trim();
    const player = owner?.integer() ?? 0;
    if (!owner && item.kind === "object") item.warn("no-owner", `${label} has no owner, so it is player 0's.`);
    if (type && !this.brokenTypes.has(type) && (own.get("health") ?? type.health) <= 0) {
      const hint = 'Give it or its type a "health" of 1 or more in "properties".';
      name?.error("no-health", `${label} is placed without health.`, hint);
    }
    for (const location of locations) {
      const cell = this.cell(location, label);
      if (cell === undefined) continue;
      const other = this.placed.get(cell);
      if (other) {
        const message = `Two entities are on the cell ${this.grid?.name(cell)}: ${typeName}, and ${other.name} from ${other.at.where()}.`;
        location.error("cell-taken", message, "A cell holds one entity: move one of them.");
      } else this.placed.set(cell, { name: typeName, at: location });
      if (type) this.entities.push({ type, owner: player, cell, properties: own });
    }
  }

  deposit(name: Value | undefined, size: Value | undefined, locations: Value[]): void {
    const resource = this.names.resource.find(name);
    const amount = size?.integer() ?? 0;
    for (const location of locations) {
      const cell = this.cell(location, resource ? `The deposit of ${quoted(resource.name)}` : "The deposit");
      if (cell === undefined || !resource) continue;
      if (this.deposits.has(cell))
        location.warn("two-deposits", `The cell ${this.grid?.name(cell)} has two deposits, and this one counts.`);
      this.deposits.set(cell, { resource, amount });
    }
  }

  private cell(location: Value, label: string): Cell | undefined {
    const { x, z } = readLocation(location);
    const { grid } = this;
    if (x === undefined || z === undefined || !grid) return undefined;
    const first = 0 - Math.floor(z / 2);
    const inRow = z >= 0 && z < grid.height;
    const hint = () =>
      inRow
        ? `In row ${z}, x runs from ${first} to ${first + grid.width - 1}.`
        : `z runs from 0 to ${grid.height - 1}.`;
    return (
      grid.cell(x, z) ??
      location.error(
        "off-the-map",
        `${label} is off the map: ${x},${z} is outside its ${grid.width} by ${grid.height} rectangle.`,
        hint,
      )
    );
  }
}

function readStocks(byPlayer: Value | undefined, players: number, { resource: resources }: KnownNames): number[] {
  const kinds = resources.byName.size;
  const stocks: number[] = new Array(players * kinds).fill(0);
  if (byPlayer?.kind === "array" && byPlayer.items().length === 0) return stocks;
  for (const { key, value } of byPlayer?.entries().values() ?? []) {
    const player = key.integer(0) ?? 0;
    if (player >= players)
      key.warn("no-such-player", `The map has no player ${player}, so these resources go to nobody.`);
    for (const stock of value.entries().values()) {
      const resource = resources.find(stock.key);
      const amount = stock.value.integer() ?? 0;
      if (resource && player < players) stocks[player * kinds + resource.index] = amount;
    }
  }
  return stocks;
}

export function readMap(root: Value, names: KnownNames, brokenTypes: ReadonlySet<TypeRule>): HexMap | undefined {
  const fields = root.fields("a map", [...KEYS, ...OLDER_KEYS], ["width", "height"]);
  const width = fields.width?.integer(1, MAX_SIDE);
  const height = fields.height?.integer(1, MAX_SIDE);
  const players = fields.players?.integer(1, MAX_PLAYERS) ?? 2;
  const grid = width && height ? new Grid(width, height) : undefined;
  const reader = new MapReader(grid, names, brokenTypes);
  const terrains: TerrainRule[] = names.terrain.all;
  const one = (value: Value | undefined) => (value ? [value] : []);

  if (fields.terrain) reader.terrain(fields.terrain);
  else if (OLDER_KEYS.some((key) => fields[key])) {
    const image = fields.defaultTileBg?.text() ?? null;
    reader.ground.fill(
      terrains.push({ name: "ground", index: terrains.length, requiredTags: new Map(), image, open: true }),
    );
  } else if (grid) root.warn("no-terrain", 'The map has no "terrain", so no cell can be entered.');

  for (const item of fields.entities?.items() ?? []) {
    const entity = item.fields("an entity", ["type", "location", "owner", "properties"], ["type", "location"]);
    reader.entity(item, entity.type, entity.owner, one(entity.location), readIntegers(entity.properties));
  }
  for (const item of fields.entity?.items() ?? []) {
    const { name, player, loc, locs, properties } = item.fields(
      "an entity",
      ["name", "player", "loc", "locs", "properties"],
      ["name"],
    );
    if (name && !loc && !locs) item.error("missing-key", 'An entity needs "loc" or "locs".', "Say where it stands.");
    reader.entity(item, name, player, [...one(loc), ...(locs?.items() ?? [])], readIntegers(properties));
  }
  for (const item of fields.resources?.items() ?? []) {
    const keys = ["name", "amount", "location"] as const;
    const { name, amount, location } = item.fields("a deposit", keys, keys);
    reader.deposit(name, amount, one(location));
  }
  for (const item of fields.resource?.items() ?? []) {
    const { name, amountPerTurn, loc, locs } = item.fields(
      "a deposit",
      ["name", "amountPerTurn", "loc", "locs"],
      ["name"],
    );
    reader.deposit(name, amountPerTurn, [...one(loc), ...(locs?.items() ?? [])]);
  }
  const stocks = readStocks(fields.startingResources, players, names);
  const { ground, entities, deposits } = reader;
  return grid && { grid, players, hexSize: fields.hexSize?.number(), terrains, ground, entities, deposits, stocks };
}
