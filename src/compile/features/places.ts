/** The features of what lies where: the size of each location, and the cards in those that the seat sees. */
import { Features } from "../../core/senses.js";
import { NO_INT } from "../../ir/types.js";
import { SIZE } from "../layout.js";
import { MOST_FACES } from "./cards.js";
import { addCount, addNumber, Catalogue } from "./catalogue.js";
import type { Context, Sense } from "./context.js";
import { type Code, putAmount, putCount, putNumber, type Reader, repeat, type Term, tally } from "./script.js";
import type { Zone } from "./zones.js";

const MOST_PILES = 32;
/** A location with more cards than this is known by its totals alone. */
const MOST_LISTED = 16;
/** A pile and a hand with more cards than this are not played as one. */
const MOST_COMBINED = 8;
/** A kind with more values, such as the rank, is not counted value by value. */
const MOST_COUNTED = 8;

/** What a zone holds: which cards, how many of each kind, and the sums of their numbers. One reader serves all zones. */
class Contents {
  private readonly catalogue = new Catalogue();
  /** Takes where the zone's bit set lies, its first feature, and whether to list its cards. */
  private readonly reader: Reader;
  private readonly sums: Int32Array;

  constructor(private readonly context: Context) {
    const { catalogue } = this;
    const { script, traits, zones } = context;
    const { words, faceOf, program, hasTwins } = context.machine.layout;
    const { quantities, matched, order } = traits;
    const names = program.faces.map((face) => face.name);
    const holds = names.length <= MOST_FACES ? catalogue.each(" holds", names) : -1;
    const [bits, twins, faces] = [zones.bits, zones.twins, faceOf].map((table) => script.use(table));
    this.sums = new Int32Array(quantities.length);
    const totals = quantities.map(({ name }, i) => {
      const feature = `b+${catalogue.one(`, total ${name}`)}`;
      return `${script.use(this.sums)}[${i}]=sum${i};${putAmount(feature, `sum${i}`)}`;
    });
    const kinds = matched
      .filter(({ values }) => values.length <= MOST_COUNTED)
      .map(({ name, values, of }) => {
        const first = catalogue.each(`, cards of ${name}`, values);
        const sets = new Int32Array(values.length * words);
        for (const [card, face] of faceOf.entries())
          if (of[face] >= 0) sets[of[face] * words + (card >> 5)] |= 1 << card;
        const count = (value: Term): Code => zones.shared("a", sets, `${value}*${words}`);
        return repeat(values.length, (value) => count(value) + putAmount(`b+${first}+${value}`, "n", 2));
      });
    // The copies of a face may run on into later words.
    const copies = `n=0;${tally(`rest&${twins}[card]`)}rest&=~${twins}[card];
while(rest===0&&w<${words - 1}&&${faces}[w*32+32]===face){const same=${twins}[++w*32];
${tally(`${bits}[a+w]&same`)}rest=${bits}[a+w]&~same}`;
    const eachFace = [
      hasTwins ? copies : "n=1;rest&=rest-1;",
      holds < 0 ? "" : `if(c===1){${putAmount(`b+${holds}+face`, "n", 2)}}`,
      ...quantities.map(
        ({ of }, i) =>
          `sum${i}=sum${i}+Math.imul(n,${script.use(of.map((one) => (one === NO_INT ? 0 : one)))}[face])|0;`,
      ),
      order ? `highest=Math.max(highest,${script.use(order.of)}[face]);` : "",
    ];
    this.reader = script.compile(`let highest=0${quantities.map((_, i) => `,sum${i}=0`).join("")};
for(let w=0;w<${words};w++)for(let rest=${bits}[a+w];rest!==0;){
const card=w*32+31-Math.clz32(rest&(-rest|0)),face=${faces}[card];${eachFace.join("")}}
${totals.join("")}${kinds.join("")}${order ? putNumber(`b+${catalogue.number(", highest")}`, "highest") : ""}`);
  }

  /**
   * Gives a zone these features. Most zones are as they were at the seat's last decision, so their cards, sums and
   * features are kept from then.
   */
  of(zone: Zone, listed: Term): { code: Code; sum(quantity: number): Term } {
    const { catalogue, script, zones, machine } = this.context;
    const { words, program } = machine.layout;
    const [first, room] = [catalogue.copy(zone.name, this.catalogue), this.catalogue.names.length];
    const width = words + 1 + this.sums.length;
    const known = script.use(new Int32Array(program.seats.length * width).fill(-1));
    const kept = script.use(program.seats.map(() => new Features(new ArrayBuffer(8 * room), 0, room)));
    const bits = script.use(zones.bits);
    const sum = (quantity: Term): Term => `${known}[s*${width}+${words + 1}+${quantity}]`;
    const note = (index: Term, value: Term): Code => `v=${value};n|=v^${known}[at+${index}];${known}[at+${index}]=v;`;
    const code = `{const at=s*${width},kept=${kept}[s],listed=${listed}?1:0;n=0;${note(words, "listed")}
${repeat(words, (word) => note(word, `${bits}[${zone.at}+${word}]`))}
if(n!==0){kept.end=0;${script.use(this.reader)}(kept,s,${zone.at},${first},listed);
${repeat(this.sums.length, (i) => `${sum(i)}=${script.use(this.sums)}[${i}];`)}}
const from=kept.numbers,end=kept.end;for(let i=0;i<end;i+=2){N[e+i]=from[i];N[e+i+1]=from[i+1]}e+=end}`;
    return { code, sum };
  }
}

function zoneSense(context: Context, contents: Contents, zone: Zone): Code {
  const { catalogue, script, zones } = context;
  const { name, family, at } = zone;
  const code = [zones.size(zone), "const cards=n;", putNumber(catalogue.number(`${name} size`), "cards")];
  if (zones.turning)
    code.push(zones.shared(at, zones.bits, at), putNumber(catalogue.number(`${name}, unseen`), "cards-n"));
  const piles = zone.side === "table" && family?.count && family.count <= MOST_PILES ? family.count : 0;
  if (piles > 0) {
    const sizes = catalogue.each(`${name}, size of pile`, [...Array(piles).keys()]);
    const height = (pile: Term): Term => `S[${script.use(zone.records[0])}[${pile}]+${SIZE}]`;
    code.push(
      `n=0;${repeat(piles, (pile) => `${putAmount(`${sizes}+${pile}`, height(pile))}else n++;`)}`,
      putCount(catalogue.count(`${name}, empty piles`), "n"),
    );
  } else if (zone.visible) {
    // Where cards are compared, those that have been put by are known through the count of the unseen ones.
    const listed = context.traits.relations.length === 0 || zone.side === "table" || family?.layout?.style !== "stack";
    code.push(`if(cards>0)${contents.of(zone, listed ? `cards<=${MOST_LISTED}` : 0).code}`);
  }
  return `{${code.join("")}}`;
}

function holdingsSenses({ catalogue, zones, traits, machine }: Context, contents: Contents): Code[] {
  const [mine, theirs] = zones.holdings.map(({ side }, i) => contents.of(zones.holdings[i], Number(side === "my")));
  const own = [zones.size(zones.holdings[0]) + putNumber(catalogue.number("my cards, size"), "n"), mine.code];
  if (!theirs) return own;
  const rivals = Math.max(1, machine.layout.program.seats.length - 1);
  const leads = traits.quantities.map(({ name }, i) =>
    putNumber(catalogue.number(`my cards, lead in ${name}`), `${mine.sum(i)}-${theirs.sum(i)}/${rivals}|0`),
  );
  return [...own, theirs.code, ...leads];
}

/** How a few cards that lie open fit the seat's hand, as shared cards do in poker. */
function fitSense({ catalogue, zones, traits, machine }: Context, zone: Zone, hand: Zone): Sense {
  const { faceOf } = machine.layout;
  const { levels } = traits;
  const groups = traits.matched.map(({ name, values, of }) => ({
    kinds: faceOf.map((face) => of[face] + 1),
    sizes: new Int32Array(values.length + 1),
    alone: catalogue.count(`${zone.name}, most of one ${name}`),
    joined: catalogue.count(`${zone.name} and my hand, most of one ${name}`),
    height: catalogue.number(`${zone.name} and my hand, height of my best match of ${name}`),
    level: catalogue.number(`${zone.name} and my hand, cards above my best match of ${name}`),
  }));
  const cards = new Int32Array(MOST_COMBINED);
  return (into) => {
    const lying = zones.list(zone.at, cards, 0);
    const all = zones.list(hand.at, cards, lying);
    for (const { kinds, sizes, alone, joined, height, level } of groups) {
      let [most, best, above] = [0, -1, 0];
      for (let i = 0; i < lying; i++) most = Math.max(most, ++sizes[kinds[cards[i]]]);
      addCount(into, alone, most);
      for (let i = lying; i < all; i++) sizes[kinds[cards[i]]]++;
      for (let i = lying; i < all; i++) {
        const card = cards[i];
        if (best < 0 || (sizes[kinds[card]] - sizes[kinds[best]] || levels[card] - levels[best]) > 0) best = card;
      }
      if (best >= 0) {
        for (let i = 0; i < lying; i++) if (levels[cards[i]] > levels[best]) above++;
        addCount(into, joined, sizes[kinds[best]]);
        if (sizes[kinds[best]] > 1) addNumber(into, height, levels[best]);
        addNumber(into, level, above);
      }
      for (let i = 0; i < all; i++) sizes[kinds[cards[i]]] = 0;
    }
  };
}

/** Where the rules compare cards: the top card of an open pile of the table, and how the pile fits the seat's hand. */
function pileSense(context: Context, zone: Zone): Code {
  const { script, zones, machine } = context;
  const location = machine.layout.locations.findIndex(({ family }) => family === zone.family);
  const top = context.cardSense(`top of ${zone.name}`);
  const code = `{const top=M.piles.end(${location},true);if(${zones.seen("top")}){${top("top")}}}`;
  const hand = zones.hand();
  if (!hand || zones.turning) return code;
  const fit = script.call(fitSense(context, zone, hand));
  return `${code}${zones.size(hand)}if(n+M.piles.size(${location})<=${MOST_COMBINED}){${fit}}`;
}

export function placeSenses(context: Context): Code[] {
  const { zones, traits } = context;
  const contents = new Contents(context);
  const isOpenPile = ({ side, family, visible }: Zone): boolean =>
    side === "table" && visible && family?.kind === "pile" && family.visibility === "open" && !family.count;
  return [
    ...zones.all.map((zone) => zoneSense(context, contents, zone)),
    ...(zones.holdings.length > 0 ? holdingsSenses(context, contents) : []),
    ...(traits.relations.length > 0 ? zones.all.filter(isOpenPile).map((zone) => pileSense(context, zone)) : []),
  ];
}
