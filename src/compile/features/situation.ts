/** The features of a seat's situation, which all its moves share: scores, variables, and what lies where. */
import type { Variable } from "../../ir/program.js";
import { NO_INT } from "../../ir/types.js";
import { MOVES, STAGE } from "../layout.js";
import { readVariable } from "../observe/view.js";
import type { Effects } from "../prepare/effects.js";
import type { Context, ValueSense } from "./context.js";
import { putFormula } from "./formulas.js";
import { placeSenses } from "./places.js";
import { type Code, put, putCount, putGiven, putIf, putNumber, repeat, type Term } from "./script.js";

/** The variables of so many seats after one's own are read one by one. */
const NEIGHBOURS = 3;
const MOST_SYMBOLS = 300;

export function clockSense({ machine, catalogue }: Context, effects: Effects): Code {
  // While seats choose together, the count would tell how many of the others have done so.
  if (effects.uses("together")) return "";
  return putNumber(catalogue.number("rounds of moves"), `S[${MOVES}]/${machine.layout.program.seats.length}|0`);
}

function progress({ machine, catalogue, zones }: Context, effects: Effects): Code {
  const { seats, symbols, lowestWins, isOut } = machine.layout.program;
  const always = catalogue.one("always");
  const names = symbols.map(({ name }) => name);
  const stage = effects.stages.size > 0 && names.length <= MOST_SYMBOLS ? catalogue.each("stage", names) : -1;
  const [score, lead, left] = [catalogue.number("my score"), catalogue.number("my lead"), catalogue.count("others in")];
  const eachRival = (body: (rival: Term) => Code): Code =>
    repeat(seats.length, (rival) => `if${zones.isRival(rival)}{${body(rival)}}`);
  const sign = lowestWins ? -1 : 1;
  const best = eachRival((rival) => `n=Math.max(n,Math.imul(${sign},M.standing(${rival})));`);
  return [
    put(always),
    stage < 0 ? "" : putIf(`S[${STAGE}]>=0`, `${stage}+S[${STAGE}]`),
    `{const own=M.standing(s);${putNumber(score, "own")}n=${NO_INT};${best}`,
    `if(n!==${NO_INT}){${putNumber(lead, `Math.imul(${sign},own)-n|0`)}}}`,
    isOut ? `n=0;${eachRival((rival) => `if(!M.code.isOut(${rival}))n++;`)}${putCount(left, "n")}` : "",
  ].join("");
}

/** For a scalar of the rules other than a location. A number that is `given` was none at first. */
export function scalarSense(
  context: Context,
  name: string,
  type: Variable["type"],
  given = false,
): ValueSense | undefined {
  const { catalogue, script, zones } = context;
  const { seats, symbols, teams } = context.machine.layout.program;
  if (type === "int") {
    const first = catalogue.number(name);
    return (value) => (given ? putGiven : putNumber)(first, value);
  }
  if (type === "bool" || type === "team") {
    const feature = catalogue.one(name);
    if (type === "bool") return (value) => putIf(`${value}===1`, feature);
    const own = script.bySeat(seats.map((_, seat) => teams.findIndex((team) => team.seats.includes(seat))));
    return (value) => putIf(`${value}>=0&&${value}===${own}`, feature);
  }
  if (type === "player") {
    const first = catalogue.each(`${name}, seats after me`, [...seats.keys()]);
    return (value) => putIf(`${value}>=0`, `${first}+(${value}-s+${seats.length})%${seats.length}`);
  }
  if (type === "card") {
    const card = context.cardSense(name);
    return (value) => `if(${zones.seen(value)}){${card(value)}}`;
  }
  if (type !== "symbol" || symbols.length > MOST_SYMBOLS) return undefined;
  const names = symbols.map((symbol) => symbol.name);
  const first = catalogue.each(name, names);
  const held = heldOfKind(context, name, names);
  return (value) => `if(${value}>=0){${put(`${first}+${value}`)}${held?.(value) ?? ""}}`;
}

/** For a word that names a kind of card, such as a suit: how many such cards the seat holds, and how high they are. */
function heldOfKind(
  { catalogue, script, zones, traits, machine }: Context,
  name: string,
  words: string[],
): ValueSense | undefined {
  const hand = zones.hand();
  if (!hand || traits.matched.length === 0) return undefined;
  const { faceOf } = machine.layout;
  const [count, height] = [catalogue.count(`${name} in my hand`), catalogue.number(`${name}, height in my hand`)];
  const cardsOf = words.map((word) =>
    Int32Array.from(faceOf.keys()).filter((card) =>
      traits.matched.some(({ of, values }) => values[of[faceOf[card]]] === word),
    ),
  );
  const levels = script.use(traits.levels);
  const isHeld = `${script.use(zones.bits)}[${hand.at}+(card>>5)]&1<<card`;
  return (word) => `{const cards=${script.use(cardsOf)}[${word}];let sum=0;n=0;
for(let i=0;i<cards.length;i++){const card=cards[i];if(${isHeld}){n++;sum+=${levels}[card]}}
${putCount(count, "n")}${putNumber(height, "sum")}}`;
}

function variableSenses(context: Context, variable: Variable): Code[] {
  const { machine, catalogue, script } = context;
  const { layout } = machine;
  const { seats, teams } = layout.program;
  const { name, owner, type, visibility, initial } = variable;
  const [slot, width, owners] = [layout.slot(variable), layout.width(type), layout.owners(variable)];
  const own = seats.map((_, seat) =>
    owner === "team" ? teams.findIndex((team) => team.seats.includes(seat)) : owner === "player" ? seat : 0,
  );
  const senses: Code[] = [];
  for (let step = 0; step < Math.min(owners, NEIGHBOURS + 1); step++) {
    const whose = own.map((first) => (first + step) % owners);
    if (whose.some((other, seat) => other < 0 || (layout.viewers(variable, other) & (1 << seat)) === 0)) continue;
    const title = owner === "table" ? name : step === 0 ? `my ${name}` : `${name} of ${owner} ${step} after me`;
    const at = script.bySeat(whose.map((other) => slot + other));
    if (width === 0) {
      const size = putNumber(catalogue.number(`${title} size`), "list.length");
      const last = typeof type === "object" ? scalarSense(context, `last of ${title}`, type.list) : undefined;
      const ending = last ? `if(list.length>0){const last=list[list.length-1];${last("last")}}` : "";
      senses.push(`{const list=M.lists[${at}];${size}${ending}}`);
    }
    if (type === "cards") {
      const cards = script.use((seat: number) => readVariable(machine, variable, whose[seat]));
      senses.push(`for(const card of ${cards}(s)){${scalarSense(context, `one of ${title}`, "card")?.("card")}}`);
    }
    const sense = scalarSense(context, title, type, initial === NO_INT);
    if (sense) senses.push(`{const value=S[${at}];${sense("value")}}`);
  }
  if (type !== "int" || visibility !== "open" || owners < 2) return senses;
  const [gap, total] = [catalogue.number(`my lead in ${name}`), catalogue.number(`total ${name}`)];
  const each = (other: Term): Code =>
    `v=S[${slot}+${other}];if(v!==${NO_INT})n=n+v|0;if(${other}!==own&&v>most)most=v;`;
  senses.push(`{const own=${script.bySeat(own)},mine=S[${slot}+own];let most=${NO_INT};n=0;${repeat(owners, each)}
if(most!==${NO_INT}&&mine!==${NO_INT}&&most!==0){${putNumber(gap, "mine-most|0")}}
${owners > 2 ? putNumber(total, "n") : ""}}`);
  return senses;
}

function formulaSenses({ catalogue, script, formulas, measured }: Context): Code[] {
  return formulas.ofSituation.map(
    (formula, i) =>
      `${script.evaluate(formula.run, "s", -1)}${script.use(measured)}[${i}]=v;${putFormula(catalogue, formula)}`,
  );
}

/** What the seat and its neighbours last did, unless that was in secret. */
function lastMoves({ machine, catalogue, script }: Context, effects: Effects): Code[] {
  const { lastChosen, program } = machine.layout;
  const { length } = program.seats;
  const labels = [...effects.labels.keys()];
  // A lone player would learn from it only how to go round in circles.
  if (length === 1) return [];
  return Array.from({ length: Math.min(length, NEIGHBOURS + 1) }, (_, step) => {
    const first = catalogue.each(step === 0 ? "I last chose" : `player ${step} after me last chose`, labels);
    const cell = script.bySeat(program.seats.map((_, seat) => lastChosen + ((seat + step) % length)));
    return putIf(`(v=S[${cell}])>0`, `${first}+v-1`);
  });
}

export function situationSenses(context: Context, effects: Effects): Code[] {
  const variables = context.machine.layout.program.variables.filter(({ role, owner }) => !role && owner !== "card");
  return [
    progress(context, effects),
    ...lastMoves(context, effects),
    ...formulaSenses(context),
    ...variables.flatMap((variable) => variableSenses(context, variable)),
    ...placeSenses(context),
  ];
}
