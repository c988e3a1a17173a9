/** The features of one card that a seat sees: what is printed on it, where it lies, and how it stands to other cards. */
import { NO_INT } from "../../ir/types.js";
import { Catalogue } from "./catalogue.js";
import type { Context } from "./context.js";
import { putFormula } from "./formulas.js";
import { type Code, put, putAmount, putCount, putIf, putNumber } from "./script.js";
import type { Zone } from "./zones.js";

const MOST_ZONES = 4;
/** Where the rules compare cards, which card it is matters less than how it stands to the others. */
const FAINT = 0.4;
/** With more faces, a card is known only by its attributes. */
export const MOST_FACES = 1000;

/** In this file's code, `a` is the card, `face` its face, and `b` the first of the features that it was given. */
type Given = Omit<Context, "cardSense">;

const from = (feature: number): string => `b+${feature}`;

function printed({ catalogue, script, traits, machine }: Given): Code[] {
  const names = machine.layout.program.faces.map((face) => face.name);
  const read = ({ of }: { of: Int32Array }): string => `${script.use(of)}[face]`;
  const weight = traits.relations.length > 0 ? FAINT : 1;
  return [
    names.length <= MOST_FACES ? put(`${from(catalogue.each(" is", names))}+face`, weight) : "",
    traits.order ? putNumber(from(catalogue.number(` ${traits.order.name}`)), read(traits.order)) : "",
    ...traits.quantities.map(
      (one) => `if(${read(one)}!==${NO_INT}){${putAmount(from(catalogue.one(` ${one.name}`)), read(one))}}`,
    ),
    ...traits.kinds.map((kind) =>
      putIf(`${read(kind)}>=0`, `${from(catalogue.each(` ${kind.name}`, kind.values))}+${read(kind)}`),
    ),
  ];
}

/** The values of formulas go to `cardValues`, from `c` on. */
function present({ catalogue, script, traits, formulas, machine, measured, cardValues }: Given): Code[] {
  const { layout } = machine;
  const { variables, symbols } = layout.program;
  const ruled = formulas.ofCard.map((formula, i) => {
    const base = formula.changes && `${script.use(measured)}[${formulas.ofSituation.indexOf(formula.changes)}]`;
    return `${script.evaluate(formula.run, "s", "a")}${base ? `if(v!==${NO_INT})v=v-${base}|0;` : ""}
${script.use(cardValues)}[c+${i}]=v;${putFormula(catalogue, formula, ` ${formula.name}`, "b")}`;
  });
  const own = layout.cardVariables
    .filter(({ type, role, visibility }) => (type === "int" || type === "bool") && !role && visibility !== "hidden")
    .map((variable) => {
      const [title, value] = [` ${variable.name}`, `S[${layout.slot(variable)}+a]`];
      if (variable.type === "bool") return putIf(`${value}===1`, from(catalogue.one(title)));
      return putNumber(from(catalogue.number(title)), value);
    });
  // A variable of the table may name a kind, as one does that holds the trump suit.
  const named = variables
    .filter(
      ({ type, owner, visibility, role }) => type === "symbol" && owner === "table" && visibility === "open" && !role,
    )
    .flatMap((variable) =>
      traits.matched.map((kind) => {
        const words = kind.of.map((value) => symbols.findIndex((symbol) => symbol.name === kind.values[value]));
        const test = `(v=S[${layout.slot(variable)}])>=0&&v===${script.use(words)}[face]`;
        return putIf(test, from(catalogue.one(` ${kind.name} is ${variable.name}`)));
      }),
    );
  return [...ruled, ...own, ...named];
}

function amongOthers({ catalogue, script, traits, zones, machine }: Given): Code[] {
  const { words, hasTwins, program } = machine.layout;
  const near = (zone: Zone): boolean => zone.side === "table" || zone.family?.visibility === "private";
  const compared = zones.all.filter((zone) => zone.visible && near(zone) && zone.side !== "rivals'");
  const unseen = { name: "unseen cards", at: zones.unseenAt };
  const related = [...compared.slice(0, MOST_ZONES), unseen].flatMap(({ name, at }) =>
    traits.relations.map(
      (relation) =>
        zones.shared(at, relation.cards, `face*${words}`) +
        putCount(from(catalogue.count(`, ${relation.name} in ${name}`)), "n"),
    ),
  );
  if (!hasTwins) return related;
  const mine = zones.all.filter(({ side, visible }) => side === "my" && visible).slice(0, MOST_ZONES);
  const ends = traits.firstCard.map((first, face) => first + program.faces[face].copies);
  const names = program.faces.map((face) => face.name);
  const copies = (zones.holdings.length > 0 ? zones.holdings : [...mine, unseen]).map(({ name, at }, i) => {
    const byFace = i === 0 && zones.holdings.length > 0 && names.length <= MOST_FACES;
    return [
      zones.copies(at, `${script.use(traits.firstCard)}[face]`, `${script.use(ends)}[face]`),
      putCount(from(catalogue.count(`, copies in ${name}`)), "n"),
      byFace ? putAmount(`${from(catalogue.each(" is one more", names))}+face`, "n", 2) : "",
    ].join("");
  });
  return [...related, ...copies];
}

function whereItLies({ catalogue, zones, machine }: Given): Code {
  const { where, previous, cards } = machine.layout;
  const names = zones.all.map((zone) => zone.name);
  const zone = put(`${from(catalogue.each(" lies in", names))}+${zones.indexOf("location")}`);
  const around =
    putCount(from(catalogue.count(" has cards under it")), "position") +
    putCount(from(catalogue.count(" has cards on it")), "M.piles.size(location)-1-position");
  const covered = (): Code => `n=0;for(let under=S[${previous}+a];under<${cards};under=S[${previous}+under])
if(!${zones.seen("under")}){n++;${putIf(`under===S[${previous}+a]`, from(catalogue.one(" covers an unseen card")))}}
${putCount(from(catalogue.count(" has unseen cards under it")), "n")}`;
  return `const location=S[${where}+a];${zone}
const position=${zones.isPile("location")}?M.piles.position(a):-1;if(position>=0){${around}${zones.turning ? covered() : ""}}`;
}

/** One reader serves every card, each with features of its own. */
export function cardSenses(context: Given): Context["cardSense"] {
  const { script, formulas, machine, groups } = context;
  const own = { ...context, catalogue: new Catalogue() };
  const reader = script.compile(`const face=${script.use(machine.layout.faceOf)}[a];
${[...printed(own), ...present(own), ...amongOthers(own), groups?.card(own.catalogue)].join("")}if(d===1){${whereItLies(own)}}`);
  return (name, argument) => {
    const first = context.catalogue.copy(name, own.catalogue);
    const values = Math.min(2, argument ?? 2) * formulas.ofCard.length;
    return (card) => script.call(reader, card, first, values, Number(argument !== undefined));
  };
}
