import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, it } from "vitest";
import { describeInChromium } from "../support/browser.js";
import { ROOT } from "../support/shared.js";
import { movesPlayed, playByClicks, tableReady } from "../support/table.js";
import { tempFolder } from "../support/temp.js";
import { button, downloaded, editorText, fixtures, QUICKLY, soon, studioInBrowser, typeAtEnd } from "./support.js";

const rules = (sheet) => `game "Tiny"
players 2..4
option size = 3
cards in deck from "${sheet}"
table:
  deck: hidden pile
  pot: open pile
each player:
  hand: private set
play:
  shuffle deck
  each player: deal size from deck to hand
  turns until hand is empty:
    choose play card from hand: move card to pot
`;
const SHEET = "name,copies,image\nOtter,10,otter.svg\nHeron,10,\n";
const svg = (words) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><desc>${words}</desc></svg>`;
const GAMES = ["tabs", "gone", "added", "setup", "down", "played"];

describeInChromium("unsaved work, in Chromium", () => {
  const folder = tempFolder(
    Object.fromEntries(
      GAMES.flatMap((name) => [
        [`${name}/tiny.cw`, rules("tiny.csv")],
        [`${name}/tiny.csv`, SHEET],
        [`${name}/otter.svg`, svg("first")],
      ]),
    ),
  );
  const open = studioInBrowser(folder);
  const onDisk = (name) => readFileSync(join(folder, name), "utf8");
  const ready = async (address) => {
    const page = await open(address);
    await tableReady(page);
    return page;
  };
  const secondTab = async (page) => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await tableReady(other);
    return other;
  };
  const says = (page, state) => page.locator(".file-bar").getByText(state, { exact: true }).waitFor();
  const addFile = (page, name, content) =>
    page
      .locator(".files input[type=file]")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  const comesBack = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));
  const saveAs = async (page, name) => {
    await button(page, "Save as").click();
    await page.getByLabel("File name").fill(name);
    await page.keyboard.press("Enter");
    await says(page, "Saved");
  };

  it("two tabs on a draft of the first release keep each other's edits", async () => {
    const page = await open("#/");
    const draft = fixtures("draft-1.json")["draft-1.json"].toString();
    await page.evaluate((text) => localStorage.setItem("cardwright/draft/old", text), draft);
    await page.evaluate(() => location.assign("#/draft/old"));
    await tableReady(page);
    const other = await secondTab(page);
    await typeAtEnd(page, "# one\n");
    await soon(() => editorText(other)).toContain("# one");
    await typeAtEnd(other, "# two\n");
    await soon(() => editorText(page)).toContain("# two");
    await page.reload();
    await soon(() => editorText(page)).toMatch(/# one\n# two/);
  });

  it("a draft whose files lie apart, in the browser's database, opens whole", async () => {
    const page = await open("#/");
    const stored = JSON.parse(fixtures("draft-1-apart.json")["draft-1-apart.json"]);
    await page.evaluate(async (stored) => {
      localStorage.setItem("cardwright/draft/old", JSON.stringify(stored.localStorage));
      const opening = indexedDB.open("cardwright-drafts");
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      const writing = opening.result.transaction("files", "readwrite");
      for (const [key, content] of Object.entries(stored.indexedDB)) writing.objectStore("files").put(content, key);
      await new Promise((resolve) => writing.addEventListener("complete", resolve));
      location.assign("#/draft/old");
    }, stored);
    await tableReady(page);
    expect(await editorText(page)).toContain("choose win: score += prize");
  });

  it("two tabs on a file share its unsaved changes, and both know when it is saved", async () => {
    const page = await ready("#/file/tabs/tiny.cw");
    const other = await secondTab(page);
    await typeAtEnd(page, "# one\n");
    await says(other, "Not saved");
    await typeAtEnd(other, "# two\n");
    await button(other, "Save").click();
    await says(page, "Saved");
    expect(onDisk("tabs/tiny.cw")).toMatch(/# one\n# two\n$/);
    expect(await editorText(page)).toContain("# two");

    await button(other, "Rules").click();
    await button(other, "Rules").click();
    await other.locator(".cm-content").press("Control+z");
    expect(await editorText(other)).not.toContain("# two");
  });

  it("a file that is deleted is not called saved, and a picture that changes on disk is taken in", async () => {
    const page = await ready("#/file/gone/tiny.cw");
    rmSync(join(folder, "gone/tiny.csv"));
    writeFileSync(join(folder, "gone/otter.svg"), svg("second"));
    await page.getByText("tiny.csv is no longer on disk").waitFor();
    await says(page, "Not saved");
    await button(page, "Save").click();
    await says(page, "Saved");
    expect(onDisk("gone/tiny.csv")).toBe(SHEET);
    await button(page, "Share").click();
    const files = unzipSync(await downloaded(page, "Download the game"));
    expect(Object.keys(files)).toEqual(["tiny/tiny.cw", "tiny/tiny.csv", "tiny/otter.svg"]);
    expect(Buffer.from(files["tiny/otter.svg"]).toString()).toBe(svg("second"));
  });

  it("a file is replaced only after asking, and a picture of 5 MB outlasts a reload", async () => {
    const page = await ready("#/file/added/tiny.cw");
    page.once("dialog", (dialog) => dialog.dismiss());
    await addFile(page, "tiny.csv", "name\nOther\n");
    await page.getByText("Nothing was added.").waitFor();
    await says(page, "Saved");
    const large = svg("large".repeat(1_000_000));
    page.once("dialog", (dialog) => dialog.accept());
    await addFile(page, "otter.svg", large);
    await page.getByText("Added otter.svg.").waitFor();
    await page.reload();
    await says(page, "Not saved");
    await button(page, "Save").click();
    await says(page, "Saved");
    expect(onDisk("added/otter.svg") === large).toBe(true);
  });

  it("a draft keeps a large picture, and each game that is saved from it gets a spreadsheet of its own", async () => {
    const page = await ready(`#/game/night_market?${QUICKLY}`);
    await saveAs(page, "first");
    await page.evaluate(() => location.assign("#/game/night_market"));
    await button(page, "night_market.csv").click();
    await typeAtEnd(page, "Gem,1,9,9,Nine fame.,\n");
    await addFile(page, "gem.svg", svg("large".repeat(1_000_000)));
    await page.getByText("Added gem.svg.").waitFor();
    await page.reload();
    await saveAs(page, "second");
    expect(["first.cw", "second.cw"].map((name) => /from "(.*)"/.exec(onDisk(name))[1])).toEqual([
      "first.csv",
      "second.csv",
    ]);
    expect(["first.csv", "second.csv"].map((name) => onDisk(name).includes("Gem"))).toEqual([false, true]);
    expect(onDisk("gem.svg").length).toBeGreaterThan(5_000_000);
  });

  it("the record of a draft opens on the draft, not on the library game", async () => {
    const page = await ready(`#/game/kuhn_poker?${QUICKLY}`);
    await typeAtEnd(page, "# mine\n");
    await page.waitForURL(/#\/draft\//);
    const address = page.url();
    await button(page, "Debugger").click();
    const buffer = await downloaded(page, "Save as test record");
    await typeAtEnd(page, "# changed since\n");
    await page.evaluate(() => location.assign("#/"));
    await page.locator(".gallery input[type=file]").setInputFiles({ name: "a.json", mimeType: "text/plain", buffer });
    await page.waitForURL(address);
    expect(JSON.parse(buffer).game).toBe("./kuhn_poker.cw");
  });

  it("Set up says what it overrides, outlasts a reload, and gives way to an edit of the rules", async () => {
    const page = await ready("#/file/setup/tiny.cw");
    await button(page, "Set up").click();
    await page.getByLabel("Players", { exact: true }).selectOption("4");
    await page.getByLabel("Size").fill("2");
    await page.keyboard.press("Enter");
    await page.getByText("size is 2, not 3").waitFor();
    await page.reload();
    await page.getByText("size is 2, not 3").waitFor();
    writeFileSync(join(folder, "setup/tiny.cw"), rules("tiny.csv").replace("size = 3", "size = 5"));
    await comesBack(page);
    await page.getByText("The rules have changed size").waitFor();
    await button(page, "Set up").click();
    await soon(() => page.getByLabel("Size").inputValue()).toBe("5");
    expect(await page.getByRole("combobox", { name: "Player 4" }).count()).toBe(1);
  });

  it("a save that fails says so, and the message goes once the server is back", async () => {
    const page = await open("#/file/down/tiny.cw", { allowErrors: true });
    await tableReady(page);
    await typeAtEnd(page, "# mine\n");
    await page.route("**/api/*", (route) => route.abort());
    await button(page, "Save").click();
    await page.getByText("does not answer").waitFor();
    await says(page, "Not saved");
    await page.unroute("**/api/*");
    await page.getByText("does not answer").waitFor({ state: "detached" });
    await says(page, "Not saved");
  });

  it.each([
    ["a card game", "#/file/played/tiny.cw"],
    ["a hex game", "#/game/hexxagon"],
  ])("a reload keeps %s in play, with its seats", async (_, address) => {
    const page = await ready(`${address}?speed=instant&bots=random`);
    await playByClicks(page, { until: async () => (await movesPlayed(page)) >= 2 });
    await button(page, "Set up").click();
    await page.getByLabel("Speed").selectOption("Slow");
    const shown = async () => ({
      played: await movesPlayed(page),
      fields: await page.$$eval("dialog select, dialog input", (all) => all.map(({ value }) => value)),
      cards: await page.$$eval("[data-card]", (all) => all.map(({ dataset }) => dataset.card)),
    });
    const before = await shown();
    await page.reload();
    await tableReady(page);
    await button(page, "Set up").click();
    expect(await shown()).toEqual(before);
  });

  it("painting outlasts a reload and a slip in another file, and is saved as a new map that can be chosen", async () => {
    cpSync(join(ROOT, "games", "hexxagon"), join(folder, "hexes"), { recursive: true });
    const original = onDisk("hexes/map.json");
    const page = await ready("#/file/hexes/game.json");
    await button(page, "Map").click();
    await page.getByRole("spinbutton", { name: "Players" }).fill("3");
    await page.keyboard.press("Enter");
    await page.getByText("Player 3 has no piece").waitFor();
    await says(page, "Not saved");
    await button(page, "terrain.json").click();
    await typeAtEnd(page, "{");
    await page.getByText("cannot be painted").waitFor();
    await page.keyboard.press("Backspace");
    await page.getByText("Player 3 has no piece").waitFor();
    await page.reload();
    await button(page, "Map").click();
    await button(page, "Save map as").click();
    await page.getByLabel("Map name").fill("Wide field");
    await page.keyboard.press("Enter");
    await soon(() => existsSync(join(folder, "hexes/wide_field.json"))).toBe(true);
    await says(page, "Saved");
    expect([JSON.parse(onDisk("hexes/wide_field.json")).players, onDisk("hexes/map.json")]).toEqual([3, original]);
    await page.getByRole("combobox", { name: "Map" }).selectOption("three-players");
    await page.getByText("Player 3 has no piece").waitFor({ state: "detached" });
  });

  it("a library hex game opens on the map that is asked for", async () => {
    const page = await ready("#/game/hexxagon?map=three-players");
    await button(page, "Set up").click();
    expect(await page.getByRole("combobox", { name: "Player 3" }).count()).toBe(1);
  });
});
