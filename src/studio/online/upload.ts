import { decodeText } from "../../core/decode.js";
import { userError } from "../../core/diagnostic.js";
import { isWholeGame } from "../../core/endings.js";
import { grouped } from "../../core/text.js";
import { isWorkbook, WORKBOOK_TYPE } from "../../core/workbook.js";
import { pictureType } from "../../project/pictures.js";
import type { OfferedGame } from "../../table/protocol.js";
import { callApi } from "./api.js";

function dataUrl(file: File, type: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([file], { type }));
  });
}

/** Among a game's files, the one that holds its rules. */
function entryOf(files: Readonly<Record<string, string>>): string {
  const names = Object.keys(files);
  const isGame = (name: string) =>
    isWholeGame(name) || /^game\.json$/i.test(name) || (/\.cw$/i.test(name) && /^game\s/im.test(files[name]));
  return names.find(isGame) ?? names.find((name) => /\.(cw|json)$/i.test(name)) ?? "";
}

/** Sends a game's files to be checked. */
export async function upload(server: string, chosen: readonly File[], mostBytes: number): Promise<OfferedGame> {
  if (chosen.reduce((bytes, { size }) => bytes + size, 0) > mostBytes) {
    throw userError(
      "too-large",
      `This server takes uploads of up to ${grouped(mostBytes)} bytes.`,
      "Leave out the pictures.",
    );
  }
  const [texts, pictures]: [string, string][][] = [[], []];
  for (const file of chosen) {
    const type = pictureType(file.name);
    if (type) pictures.push([file.name, await dataUrl(file, type)]);
    else if (isWorkbook(file.name)) texts.push([file.name, await dataUrl(file, WORKBOOK_TYPE)]);
    else texts.push([file.name, decodeText(new Uint8Array(await file.arrayBuffer()))]);
  }
  const files = Object.fromEntries(texts);
  return callApi(server, "uploads", { entry: entryOf(files), files, pictures: Object.fromEntries(pictures) });
}
