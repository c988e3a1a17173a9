/** The path of a file that the rules name, from the opened folder. `entry` is the rules' own path from there. */
export function besideEntry(entry: string, key: string): string {
  const parts: string[] = [];
  for (const part of [...entry.split("/").slice(0, -1), ...key.split("/")]) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Such a file, if it is not beside the game, is looked for in the library. */
export function isModulePath(path: string): boolean {
  return /(^|\/)modules\/[\w-]+\.cw$/.test(path);
}

/** The address of a page of the studio. */
export function pageLink(page: string, rest = ""): string {
  return `#/${page}${rest && `/${rest.split("/").map(encodeURIComponent).join("/")}`}`;
}
