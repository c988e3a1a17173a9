import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { button } from "../studio/support.js";
import { describeInChromium, launchChromium, openPage } from "../support/browser.js";
import { cardwright } from "../support/cli.js";
import { POSTGRES, startPostgres } from "../support/postgres.js";
import { REDIS, startRedis } from "../support/redis.js";
import { movesPlayed, playByClicks, seriousFaults, tableReady } from "../support/table.js";
import { serve } from "./support.js";

async function sit(page, name, seat) {
  await page.getByLabel("Your name").fill(name);
  await button(page, `Sit as ${seat}`).click();
  await button(page, "Leave the seat").waitFor();
}

const hand = (page) => page.locator('[data-location="P3.hand"]').ariaSnapshot();

describeInChromium("in Chromium", { timeout: 240_000 }, () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser.close());

  async function playAlone(server, asked) {
    const { table } = await server.call("tables", { ...asked, bot: "random", pace: 0 });
    const opened = await openPage(browser, `${server.url}#/table/${table}`);
    await opened.page.getByLabel("Your name").fill("Ann");
    await opened.page.getByRole("button", { name: "Sit as" }).first().click();
    await opened.page.getByRole("button", { name: "Start" }).click();
    await tableReady(opened.page);
    return opened;
  }

  it("two pages and two bots finish a game of Hearts, with one page reloaded on the way", async () => {
    const server = await serve(["hearts", "--set", "deals=1"]);
    const ann = await openPage(browser, server.url);
    await ann.page.getByLabel("Speed").selectOption("Instant");
    await ann.page.getByLabel("Bots").selectOption("random");
    await ann.page.getByLabel("Time for each move").selectOption("5 minutes");
    await button(ann.page, "Make the table").click();
    await sit(ann.page, "Ann", "Player 1");
    const bo = await openPage(browser, await ann.page.getByLabel("Send this link").inputValue());
    await sit(bo.page, "<b>Bo</b>", "Player 3");
    await ann.page.getByText("<b>Bo</b>").waitFor();
    expect(await seriousFaults(ann.page)).toEqual([]);
    await button(ann.page, "Start, with bots in the free seats").click();

    const boPlays = async () => {
      await playByClicks(bo.page, { until: async () => (await movesPlayed(bo.page)) > 24 });
      await bo.page.getByRole("timer").waitFor();
      const before = await hand(bo.page);
      await bo.page.reload();
      await tableReady(bo.page);
      expect(await hand(bo.page)).toBe(before);
      await button(bo.page, "Note").click();
      await bo.page.getByLabel("Your note").fill("I had no good card");
      await button(bo.page, "Save the note").click();
      await bo.page.getByRole("dialog").waitFor({ state: "detached" });
      await playByClicks(bo.page);
    };
    await Promise.all([playByClicks(ann.page), boPlays()]);
    for (const { page } of [ann, bo]) expect(await page.getAttribute(".table", "data-status")).toBe("over");

    await button(ann.page, "Rematch").click();
    await button(bo.page, "Go to the rematch").click();
    await bo.page.getByText("<b>Bo</b> (you)").waitFor();
    await ann.page.getByText("Ann (you)").waitFor();
    expect([...ann.errors, ...bo.errors]).toEqual([]);
    const { stdout } = cardwright(["report", "--data", server.data]);
    expect(stdout).toMatch(/people[\s\S]*I had no good card/);
  });

  it("names are used, a silent server is shown, and an absent friend is played by a bot or the game ended", async () => {
    const server = await serve(["hearts", "--set", "passing=none"]);
    const phone = { viewport: { width: 390, height: 780 } };
    const { table } = await server.call("tables", { game: "hearts", bot: "random", pace: 0 });
    const [ann, bo] = await Promise.all([1, 2].map(() => openPage(browser, `${server.url}#/table/${table}`, phone)));
    await sit(ann.page, "Ann", "Player 1");
    await bo.page.getByLabel("Your name").fill("ann");
    await button(bo.page, "Sit as Player 2").click();
    await bo.page.getByText("is taken at this table").waitFor();
    await sit(bo.page, "Bo", "Player 2");
    await button(ann.page, "Start, with bots in the free seats").click();
    await ann.page.locator(".table").waitFor();

    server.child.kill("SIGSTOP");
    const banner = ann.page.getByText("The server is not answering");
    await banner.waitFor();
    server.child.kill("SIGCONT");
    await banner.waitFor({ state: "detached" });

    await bo.page.close();
    await button(ann.page, "Let a bot play for Bo").click();
    await playByClicks(ann.page, { until: async () => (await movesPlayed(ann.page)) > 8 });
    expect(await ann.page.locator(".table").ariaSnapshot()).toMatch(/Bo\b/);
    expect(await ann.page.content()).not.toMatch(/Player [12]/);
    expect(await seriousFaults(ann.page)).toEqual([]);
    await button(ann.page, "End the game").click();
    await button(ann.page, "Yes, end it").click();
    await ann.page.getByText("Ann ended the game.").waitFor();
    await button(ann.page, "Rematch").waitFor();
  });

  it("a page uploads rules, and comes back by itself after the server was killed", async () => {
    const first = await serve(["hearts", "--allow-uploads"]);
    const { page } = await openPage(browser, first.url);
    const rules = readFileSync(new URL("../../games/kuhn_poker.cw", import.meta.url), "utf8");
    const buffer = Buffer.from(`\uFEFF${rules.replaceAll("\n", "\r\n")}`, "utf16le");
    await page.locator("input[type=file]").setInputFiles({ name: "mine.cw", mimeType: "text/plain", buffer });
    await page.getByRole("option", { name: "(uploaded)" }).waitFor({ state: "attached" });
    await page.getByLabel("Bots").selectOption("random");
    await page.getByLabel("Speed").selectOption("Instant");
    await button(page, "Make the table").click();
    await sit(page, "Ann", "Player 1");
    await button(page, "Start, with bots in the free seats").click();
    await tableReady(page);

    await first.stop("SIGKILL");
    await page.getByText("Trying again").waitFor();
    await serve(["hearts"], { data: first.data, port: new URL(first.url).port });
    await playByClicks(page);
    expect(await page.getAttribute(".table", "data-status")).toBe("over");
  });

  it("a hex game and a secret system are played on their own boards, and a closed tab's seat is offered again", async () => {
    const server = await serve(["hexxagon", "games/systems/anchor.freak"]);
    for (const game of ["hexxagon", "anchor"]) {
      const { page, errors } = await playAlone(server, { game });
      await playByClicks(page, { until: async () => (await movesPlayed(page)) >= 2 });
      const again = await page.context().newPage();
      await again.goto(page.url());
      await page.close();
      await button(again, "Return as Ann").click();
      await tableReady(again);
      expect(errors).toEqual([]);
      await again.close();
    }
  });

  it.skipIf(!REDIS || !POSTGRES)(
    "a page whose process is killed plays on through the other",
    async ({ onTestFinished }) => {
      const [redis, postgres] = await Promise.all([startRedis(), startPostgres()]);
      onTestFinished(() => Promise.all([redis.stop(), postgres.stop()]));
      const args = ["kuhn_poker", "--redis", redis.url, "--database", postgres.url];
      const [doomed] = await Promise.all([serve(args), serve(args)]);
      const { page } = await playAlone(doomed, { game: "kuhn_poker" });
      await doomed.stop("SIGKILL");
      await page.getByText("Trying again").waitFor();
      await playByClicks(page);
      expect(await page.getAttribute(".table", "data-status")).toBe("over");
    },
  );
});
