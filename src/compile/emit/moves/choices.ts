/** Code for `choose` and claims: it lists the moves, has one made, and runs that alternative. */
import type { Local } from "../../../ir/expression.js";
import type { Alternative, Block, StatementOf } from "../../../ir/statement.js";
import { acting } from "../../../ir/walk.js";
import { CHOSEN, FUEL, MOVES, PLAY_UNTIL, WORK, WORK_LIMIT } from "../../layout.js";
import { isCheap } from "../../prepare/fold.js";
import { sourcesOf } from "../../prepare/sight.js";
import type { RuleWriter } from "../rule-writer.js";
import { each } from "../values/collections.js";
import { envCode } from "../values/expressions.js";
import { offset } from "../values/places.js";
import { mayBeNone, scalar } from "../values/scalars.js";
import { literal, type Writer } from "../writer.js";
import { type Asking, countMoves, type Moves } from "./count-moves.js";
import { alternativesOf, type Choice, chooserOf, localsOf, siteCode } from "./sites.js";

/** The names and labels that the parts of one choice's code share. */
interface Asked {
  readonly site: string;
  readonly env: readonly Local[];
  /** By alternative: what `Layout.lastChosen` holds once it is taken. */
  readonly marks: readonly number[];
  /** The variable for the alternative's number. */
  readonly chosen: string;
  /** The block to leave with a move in the machine, and the one to leave with it in `chosen` and the locals. */
  readonly answered: string;
  readonly made: string;
}

/** Lists the moves of the usual alternatives, and those of the `otherwise` ones if there are none. */
function listMoves(w: Writer, choice: Choice, asking: Asking, then: (offered: Map<number, Moves>) => void): void {
  const alternatives = [...alternativesOf(choice).entries()];
  for (const fallback of [false, true]) {
    const group = alternatives.filter(([, { otherwise = false }]) => otherwise === fallback);
    if (group.length === 0) continue;
    w.block(fallback ? "if(G.count===0)" : "", () => {
      then(new Map(group.map(([number, alternative]) => [number, countMoves(w, alternative, number, asking)])));
    });
  }
  w.span = choice.span;
}

/** In a random playout a move is made on the spot, with no menu and no unwinding. */
function pickAtRandom(w: Writer, offered: Map<number, Moves>, { picking, seat }: Asking, asked: Asked): void {
  const all = [...offered];
  const total = w.let(all.map(([, { count }]) => count).join("+"));
  w.block(`if(${picking}&&${total}>0)`, () => {
    const small = all.length < 50 && all.every(([, { few }]) => few);
    const n = w.let(`M.policy.${small ? "belowSmall" : "below"}(${total})`);
    w.line(`S[${MOVES}]++;C[0]+=${total};S[${FUEL}]=PASSES;S[${WORK}]=${WORK_LIMIT};`);
    for (const [i, [number, { count, drafted, pick }]] of all.entries()) {
      const isLast = i === all.length - 1;
      w.block(isLast ? "" : `if(${n}<${count})`, () => {
        w.line(`S[${offset(w.layout.lastChosen, seat)}]=${asked.marks[number]};`);
        const fromDraft = `{M.takeDrafted(${asked.site},${drafted}+${n});break ${asked.answered};}`;
        if (drafted) w.line(pick ? `if(${drafted}>=0)${fromDraft}` : fromDraft);
        if (!pick) return;
        pick(n);
        w.line(`${asked.chosen}=${number};break ${asked.made};`);
      });
      if (!isLast) w.line(`${n}-=${count};`);
    }
  });
}

function askOne(r: RuleWriter, choice: StatementOf<"choose">, asked: Asked): string {
  const { w } = r;
  const { effects, observed } = w.unit;
  const seat = w.let(scalar(w, choice.chooser));
  const check = `M.checkChooser(${seat},${w.unit.rare(choice.span)});`;
  if (effects.threaded.has(r.rule)) w.line(check);
  else if (mayBeNone(w, choice.chooser)) w.line(`if(${seat}<0)${check}`);
  if (choice.chooser.op === "local") r.notePresent(choice.chooser.local);
  const alone = effects.independent.has(r.rule) ? "&&N.group===null" : "";
  const picking = observed || r.threaded ? "false" : w.let(`S[${MOVES}]<S[${PLAY_UNTIL}]${alone}`);
  const begin = `G.begin(${asked.site},${seat});`;
  const opening = w.line(begin);
  let drafts = picking === "false" || choice.alternatives.some(({ otherwise }) => otherwise);
  const asking = { chooser: choice.chooser, seat, picking };
  listMoves(w, choice, asking, (offered) => {
    drafts ||= [...offered.values()].some(({ drafted }) => drafted);
    if (picking !== "false") pickAtRandom(w, offered, asking, asked);
  });
  if (!drafts) {
    // A playout then needs no draft, unless it is stuck.
    w.lines[opening] = `if(!${picking})${begin}`;
    w.line(`if(${picking})${begin}`);
  }
  return `M.ask(${envCode(w, asked.env)})`;
}

function askAll(w: Writer, choice: StatementOf<"claim">, asked: Asked): string {
  w.line("M.openClaim();");
  each(w, choice.players, (seat) => {
    w.block(`if(${seat}>=0)`, () =>
      w.with(choice.seat, [seat], () => {
        w.line(`G.begin(${asked.site},${seat});`);
        listMoves(w, choice, { chooser: chooserOf(choice), seat, picking: "false" }, () => {});
        w.line(`M.offer(${envCode(w, asked.env)});`);
      }),
    );
  });
  return `M.claim(${asked.site})`;
}

function pickUpMove(w: Writer, choice: Choice, chosen: string): void {
  w.line(`pc=0;${chosen}=S[${CHOSEN}];`);
  if (choice.op === "claim") w.assign(w.local(choice.seat), ["M.chooser|0"]);
  for (const [i, { params }] of choice.alternatives.entries()) {
    if (params.length === 0) continue;
    w.block(`if(${chosen}===${i})`, () => {
      for (const [at, { local }] of params.entries()) {
        w.assign(w.local(local), w.unbox(local.type, `M.args[${at}]${local.type === "cards" ? "" : "|0"}`));
      }
    });
  }
}

/** Most alternatives begin by moving the card that was chosen, which is then known to lie where it was offered. */
function noteOpeningMove(w: Writer, { params, body }: Alternative): void {
  const first = acting(body).at(0);
  if (first?.op !== "move" || first.cards.op !== "local") return;
  const { local } = first.cards;
  const from = params.find((param) => param.local === local)?.from;
  const [set, other] = (from && sourcesOf(from)) ?? [];
  if (!other && set?.op === "place" && set.family.kind === "set" && isCheap(set)) w.unit.chosenFrom.set(first, set);
}

function runChosen(r: RuleWriter, all: readonly Alternative[], chosen: string, writeBody: (body: Block) => void): void {
  const { w, place } = r;
  const resumed = w.line("");
  const ends: string[] = [];
  w.block(all.length > 1 ? `switch(${chosen})` : "", () => {
    for (const [i, { body, params }] of all.entries()) {
      w.block(all.length > 1 ? `case ${i}:` : "", () => {
        const cards = params.map(({ local }) => local).filter(({ type }) => type === "card");
        for (const card of cards) r.notePresent(card);
        // A part is not given the locals that say where the card was offered.
        if (!body.some((statement) => r.parts.has(statement))) noteOpeningMove(w, all[i]);
        writeBody(body);
        for (const card of cards) w.present.delete(card);
      });
      if (all.length > 1) w.line("break;");
      ends.push(`pc<=${r.place}?${literal(i)}:`);
    }
  });
  if (r.place > place) w.lines[resumed] = `else ${chosen}=${ends.join("")}0;`;
}

export function writeChoice(r: RuleWriter, choice: Choice, writeBody: (body: Block) => void): void {
  const { w, registry } = r;
  const alternatives = alternativesOf(choice);
  const needed = [...(choice.op === "claim" ? [choice.seat] : []), ...alternatives.flatMap(localsOf)];
  // Those of the clues come last, since a menu that one build made may be read by another.
  const env = [...new Set([...needed, ...(w.unit.clues?.localsOf(choice) ?? [])])];
  const site = w.unit.declare(siteCode(w, choice, registry.sites.length, env));
  registry.sites.push(site);
  w.span = choice.span;

  const place = ++r.place;
  const sign = choice.op === "choose" && choice.secret ? -1 : 1;
  const marks = alternatives.map(({ label }) => sign * (1 + (w.unit.effects.labels.get(label) as number)));
  const asked: Asked = { site, env, marks, chosen: w.let("0"), answered: w.unit.name("b"), made: w.unit.name("b") };
  w.block(`if(pc<=${place})${asked.made}:`, () => {
    w.block(`if(pc===0||S[${CHOSEN}]<0)${asked.answered}:`, () => {
      w.line("pc=0;");
      const goesOn = choice.op === "choose" ? askOne(r, choice, asked) : askAll(w, choice, asked);
      w.line(`if(!${goesOn})${r.unwind(place)}`);
    });
    pickUpMove(w, choice, asked.chosen);
  });
  runChosen(r, alternatives, asked.chosen, writeBody);
}
