/** The files around a game, as the page reaches them. Keys are paths from the game's rules. */
import { besideEntry, fileName, isModulePath } from "../../project/paths.js";
import type { FileToSave, FolderFile, Saved } from "../../project/project.js";
import { callServer, fetchJson } from "../server.js";

export class Disk {
  /** `entry` is the rules' path from the opened folder. */
  constructor(readonly entry: string) {}

  pathOf(key: string): string {
    return besideEntry(this.entry, key);
  }

  /** Those of these files that exist. */
  async read(keys: readonly string[]): Promise<Map<string, FolderFile>> {
    const files = await this.ask<FolderFile>("read", keys);
    return new Map(files.flatMap((file, at) => (file ? [[keys[at], file]] : [])));
  }

  /** Null for a file that does not exist. */
  versions(keys: readonly string[]): Promise<(string | null)[]> {
    return this.ask<string>("versions", keys);
  }

  save(files: readonly (Omit<FileToSave, "path"> & { readonly key: string })[]): Promise<Saved> {
    return callServer("save", { files: files.map(({ key, ...file }) => ({ ...file, path: this.pathOf(key) })) });
  }

  /** The maps beside a hex game. */
  maps(): Promise<string[]> {
    return callServer("maps", { entry: this.entry });
  }

  private async ask<T>(route: string, keys: readonly string[]): Promise<(T | null)[]> {
    return keys.length === 0 ? [] : callServer(route, { paths: keys.map((key) => this.pathOf(key)) });
  }
}

let modules: Record<string, string> | undefined;

/** As on the command line, a copy of a library game still finds the library's modules. */
export async function libraryModules(keys: readonly string[]): Promise<Map<string, string>> {
  const wanted = keys.filter(isModulePath);
  if (wanted.length === 0) return new Map();
  modules ??= await fetchJson<Record<string, string>>("library/modules.json");
  const known = new Map(Object.entries(modules));
  return new Map(wanted.flatMap((key) => (known.has(fileName(key)) ? [[key, known.get(fileName(key)) ?? ""]] : [])));
}
