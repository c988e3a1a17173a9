/** The features of a move. Each label has its own, since what is good to buy is bad to throw away. */
import { type MoveParts, Part } from "../../core/move-parts.js";
import { NO_INT, type Type } from "../../ir/types.js";
import type { Context, ValueSense } from "./context.js";
import { type HintRule, type MoveShape, putFormula } from "./formulas.js";
import type { Hints } from "./hints.js";
import { type Code, put, putBand, putCount, putGiven, putIf, putNumber, type Reader, type Term } from "./script.js";
import { scalarSense } from "./situation.js";

const KINDS = Object.keys(Part).length;
const MOST_COMPARED = 3;
const MOST_PLACES = 64;
/** Past so many features, further labels get none for their arguments. */
const MOST_FEATURES = 150_000;

const HILL = { size: 0.5, square: 0.08, own: 0.2 };
const MIDDLING_AMOUNT = 8;

/** What a move's number is: a bid among a few, a step of a wide range such as that of raises, or neither. */
export const Amount = { plain: 0, bid: 1, ofRange: 2 } as const;

const PARTS: Partial<Record<string, Part>> = {
  card: Part.card,
  cards: Part.card,
  int: Part.number,
  player: Part.seat,
  symbol: Part.word,
  location: Part.location,
  team: Part.team,
};

function partOf(type: Type): Part {
  return PARTS[String(type)] ?? Part.truth;
}

/** Tells apart the shapes of one label, by the kinds of their first two arguments. */
function signature(first = -1, second = -1): number {
  return (first + 1) * (KINDS + 1) + second + 1;
}

function signatureOf({ size, kind }: MoveParts): number {
  return signature(size > 0 ? kind[0] : -1, size > 1 ? kind[1] : -1);
}

/** A part's value as the rules have it. */
export function ruleValue({ size, kind, copy, value }: MoveParts, at: number): number {
  return at >= size ? 0 : kind[at] === Part.card ? copy[at] : value[at];
}

function locationSense(context: Context, name: string): ValueSense {
  const { catalogue, script, zones, machine } = context;
  const { locations } = machine.layout;
  const names = zones.all.map((zone) => zone.name);
  const [zone, size] = [catalogue.each(`${name} is in`, names), catalogue.number(`${name} size`)];
  const index = catalogue.each(`${name} is number`, [...Array(MOST_PLACES).keys()]);
  const numbers = script.use(Int32Array.from(locations, (one) => index + Math.min(MOST_PLACES, one.index) - 1));
  const top = context.cardSense(`top of ${name}`);
  return (location) => `if(${location}>=0){${put(`${zone}+${zones.indexOf(location)}`)}${put(`${numbers}[${location}]`)}
${putNumber(size, `M.piles.size(${location})`)}
const top=${zones.isPile(location)}?M.piles.end(${location},true):-1;if(${zones.seen("top")}){${top("top")}}}`;
}

function playerSense(context: Context, name: string): ValueSense {
  const { catalogue, zones, machine } = context;
  const { layout } = machine;
  const place = scalarSense(context, name, "player");
  const [ally, lead] = [catalogue.one(`${name} is an ally`), catalogue.number(`${name} leads me by`)];
  const variables = layout.program.variables
    .filter(
      ({ owner, type, visibility, role }) => owner === "player" && type === "int" && visibility === "open" && !role,
    )
    .map((variable) => ({ slot: layout.slot(variable), first: catalogue.number(`${name} ${variable.name}`) }));
  return (other) => `if(${other}>=0){${place?.(other)}${putIf(`!${zones.isRival(other)}`, ally)}
${putNumber(lead, `M.standing(${other})-M.standing(s)|0`)}
${variables.map(({ slot, first }) => putNumber(first, `S[${slot}+${other}]`)).join("")}}`;
}

/**
 * A bid's size and its square give ratings the shape of a hill, which the situation can slide to bids that are seldom
 * made. A bid's own feature is faint, or it would rule those out early; but a bid of nothing is a thing apart.
 * A wide range has such a hill too, on a scale that doubles.
 */
function numberSense({ catalogue }: Context, name: string): ValueSense {
  const first = catalogue.number(name);
  const bid = catalogue.each(`${name} as a bid`, ["size", "square"]);
  const range = catalogue.each(`${name} in a range`, ["size", "square"]);
  const hillOf = (first: number, size: Term): Code =>
    `v=${size};${put(first, `v*${HILL.size}`)}${put(first + 1, `v*v*${HILL.square}`)}`;
  return (value) => `if(b===${Amount.plain}||${value}<=0){${putGiven(first, value)}}
else if(b===${Amount.bid}){${hillOf(bid, value)}${putBand(first, value, HILL.own)}}
else{${hillOf(range, `Math.log2(${value}/${MIDDLING_AMOUNT})`)}}`;
}

/** The code for part `at` of the move `a`, by the kind of part. */
function argumentSenses(
  context: Context,
  hints: Hints | undefined,
  name: string,
  argument: number,
  type: Type,
): [Part, Code][] {
  const { catalogue, script, zones } = context;
  const kind = partOf(type);
  if (kind !== Part.card) {
    const title = `${name} (${type})`;
    const sense =
      kind === Part.location
        ? locationSense(context, title)
        : kind === Part.seat
          ? playerSense(context, title)
          : kind === Part.number
            ? numberSense(context, title)
            : scalarSense(context, title, type);
    return [[kind, `const value=a.value[at];${sense?.("value") ?? ""}`]];
  }
  const seen = context.cardSense(name, argument)("a.copy[at]");
  const names = zones.all.map((zone) => zone.name);
  const zone = catalogue.each(`${name} lies unseen in`, names);
  const [place, above] = [catalogue.number(`${name} position`), catalogue.count(`${name} lies unseen under`)];
  const hinted = hints ? script.call(hints.unseenCard(name), "M.piles.ordered(location)[position-1]") : "";
  const unseen = `const location=a.place[at],position=a.value[at];${put(`${zone}+${zones.indexOf("location")}`)}
if(${zones.isPile("location")}){${putNumber(place, "position")}${putCount(above, "M.piles.size(location)-position")}${hinted}}`;
  return [
    [Part.card, seen],
    [Part.unseenCard, unseen],
  ];
}

/** Sets the numbers of a move's first card against those of its second, as an attack against a defence. */
function comparison({ catalogue, script, formulas, traits, machine, cardValues }: Context, label: string): Code {
  const ruled = formulas.ofCard.flatMap(({ name, isTest, isGap }, i) =>
    isTest || isGap
      ? []
      : {
          name,
          left: `${script.use(cardValues)}[${i}]`,
          right: `${script.use(cardValues)}[${formulas.ofCard.length + i}]`,
        },
  );
  const faces = script.use(machine.layout.faceOf);
  const printed = [...(traits.order ? [traits.order] : []), ...traits.quantities]
    .filter(({ name }) => !ruled.some((one) => one.name === name))
    .map(({ name, of }) => ({
      name,
      left: `${script.use(of)}[${faces}[first]]`,
      right: `${script.use(of)}[${faces}[second]]`,
    }));
  const measures = [...ruled, ...printed].slice(0, MOST_COMPARED);
  const pairs = measures.flatMap(({ name, left }) =>
    measures.map(({ name: other, right }) => {
      const first = catalogue.each(`${label}, ${name} against ${other}`, ["less", "same", "more"]);
      return putIf(`(v=${left})!==${NO_INT}&&(n=${right})!==${NO_INT}`, `${first}+(v<n?0:v>n?2:1)`);
    }),
  );
  return pairs.join("");
}

const cases = (code: ReadonlyMap<number, Code>): Code =>
  [...code].map(([key, body]) => `case ${key}:{${body}}break;`).join("");

export class LabelSense {
  /** It takes the move, and which `Amount` its number is. */
  readonly add: Reader<MoveParts>;
  /** By signature. */
  private readonly hintRules: (HintRule | undefined)[] = [];

  constructor(
    context: Context,
    hints: Hints | undefined,
    label: string,
    shapes: readonly MoveShape[],
    hintSense: ReturnType<Hints["hint"]> | undefined,
  ) {
    const { catalogue, script } = context;
    const code = [put(catalogue.one(label))];
    const isGrouped = ({ params }: MoveShape): boolean => params.some(({ type }) => type === "cards");
    if (shapes.some(isGrouped)) code.push(putCount(catalogue.count(`${label}, cards`), "a.size"));
    const [parts, wholes] = [new Map<number, Code>(), new Map<number, Code>()];
    for (const shape of catalogue.names.length < MOST_FEATURES ? shapes : []) {
      const kinds = shape.params.map(({ type }) => partOf(type));
      for (const [at, { type }] of shape.params.entries()) {
        if (parts.has(at * KINDS + kinds[at])) continue;
        for (const [kind, sense] of argumentSenses(context, hints, `${label} ${at + 1}`, at, type))
          parts.set(at * KINDS + kind, sense);
      }
      if (isGrouped(shape)) continue;
      const whole = [
        ...shape.formulas.map(
          (one) => script.evaluate(one.run, "s", -1, "first", "second") + putFormula(catalogue, one),
        ),
        kinds[0] === Part.card && kinds[1] === Part.card ? comparison(context, label) : "",
        hintSense && shape.hint ? script.call(hintSense.bind(null, shape.hint), "first", "second") : "",
      ].join("");
      if (whole !== "") wholes.set(signature(kinds[0], kinds[1]), whole);
      this.hintRules[signature(kinds[0], kinds[1])] = shape.hint;
    }
    if (parts.size > 0)
      code.push(`for(let at=0;at<a.size;at++)switch(a.argument[at]*${KINDS}+a.kind[at]){${cases(parts)}}`);
    if (wholes.size > 0) {
      const value = script.use(ruleValue);
      code.push(
        `const first=${value}(a,0),second=${value}(a,1);switch(${script.use(signatureOf)}(a)){${cases(wholes)}}`,
      );
    }
    this.add = script.compile(code.join(""));
  }

  hintOf(parts: MoveParts): HintRule | undefined {
    return this.hintRules[signatureOf(parts)];
  }
}
