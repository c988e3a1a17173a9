/** Writes what printing needs beside the studio: fonts, icons, court cards and WebAssembly. Node reads them there too. */
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { FAMILIES, fontFile, LAST_RESORT, SUBSETS } from "../dist/print/font-files.js";
import { courtSvgs } from "./court-pictures.js";
import { inRepository } from "./repository.js";

const ICONS_A_FILE = 16;

const inPackage = (path) => inRepository(`node_modules/${path}`);

function target(name) {
  const path = inRepository(`dist/web/studio/print/${name}`);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

function writeFonts() {
  for (const [family, name] of Object.entries(FAMILIES)) {
    for (const subset of SUBSETS) {
      for (const [bold, italic] of [0, 1, 2, 3].map((bits) => [bits & 1, bits & 2])) {
        const file = fontFile({ family, bold, italic }, subset);
        copyFileSync(inPackage(`@fontsource/${name}/files/${file}`), target(`fonts/${file}`));
      }
    }
    copyFileSync(inPackage(`@fontsource/${name}/LICENSE`), target(`fonts/${name}-licence.txt`));
  }
  copyFileSync(inPackage(`dejavu-fonts-ttf/ttf/${LAST_RESORT}`), target(`fonts/${LAST_RESORT}`));
  copyFileSync(inPackage("dejavu-fonts-ttf/LICENSE"), target("fonts/dejavu-licence.txt"));
}

/** In small files, so that a page fetches little more than the icons that it shows. */
function writeIcons() {
  const { icons } = JSON.parse(readFileSync(inPackage("@iconify-json/game-icons/icons.json"), "utf8"));
  const paths = Object.entries(icons).map(([name, { body }]) => [name, / d="([^"]*)"/.exec(body)[1]]);
  const index = [];
  for (let first = 0; first < paths.length; first += ICONS_A_FILE) {
    const shelf = Object.fromEntries(paths.slice(first, first + ICONS_A_FILE));
    writeFileSync(target(`icons/${index.length}.json`), JSON.stringify(shelf));
    index.push(Object.keys(shelf));
  }
  writeFileSync(target("icons/index.json"), JSON.stringify(index));
  writeFileSync(
    target("icons/licence.txt"),
    "Icons by the authors at https://game-icons.net, under https://creativecommons.org/licenses/by/3.0/\n",
  );
}

function writeFrenchPack() {
  const pips = ["clubs", "diamonds", "hearts", "spades"].map((suit) => {
    const [, fill, data] = /fill="(.*?)" d="(.*?)"/.exec(
      readFileSync(inRepository(`src/ui/cards/${suit}.svg`), "utf8"),
    );
    return [suit, { fill, data }];
  });
  writeFileSync(
    target("french-pack.json"),
    JSON.stringify({ pips: Object.fromEntries(pips), courts: Object.fromEntries(courtSvgs()) }),
  );
}

export function buildPrint() {
  writeFonts();
  writeIcons();
  writeFrenchPack();
  copyFileSync(inPackage("@resvg/resvg-wasm/index_bg.wasm"), target("resvg.wasm"));
  copyFileSync(inPackage("@jsquash/webp/codec/dec/webp_dec.wasm"), target("webp.wasm"));
}
