/**
 * Features are read by generated code, in which every cell, table and feature's number is a constant. A piece of it is
 * text that may use `s`, the seat; `S`, the cells; its function's arguments `a` to `d`; and `v` and `n` as it likes.
 */
import type { Features } from "../../core/senses.js";
import { NO_INT } from "../../ir/types.js";
import type { Machine } from "../runtime/machine.js";
import { addNumber, amount, BAND_OF, COUNT_OF, FIRST_BAND, REACH, SQUASHED } from "./catalogue.js";

export type Code = string;
/** An expression of the generated code. */
export type Term = string | number;
export type Reader<First = number> = (into: Features, seat: number, a?: First, b?: number, c?: number) => void;

/** A longer loop is not written out. */
const MOST_UNROLLED = 8;
/** In characters. V8 optimises a function afresh whenever a rare branch is first taken, and a long one takes it long. */
const LONGEST_FUNCTION = 5000;

let compiled = 0;

const outside = (call: string): Code => `F.end=e;${call};e=F.end;`;

/** Past the end of the buffer, nothing is written. */
export const put = (feature: Term, value: Term = 1): Code => `N[e]=${feature};V[e+1]=${value};e+=2;`;

export const putIf = (test: Term, feature: Term): Code => `if(${test}){${put(feature)}}`;

/** As `amount` has it, and nothing for 0. */
export function putAmount(feature: Term, value: Term, scale = 1): Code {
  return `if((v=${value})!==0){${put(feature, `${scale}*(v>=-${REACH}&&v<=${REACH}?SQUASHED[v+${REACH}]:amount(v))`)}}`;
}

/** For a number within `REACH`. */
export const putBand = (first: Term, value: Term, weight = 1): Code =>
  put(`${first}+${FIRST_BAND}+BAND_OF[${value}+${REACH}]`, weight);

/** As `addNumber` does. */
export function putNumber(first: Term, value: Term): Code {
  const usual = put(first, `SQUASHED[v+${REACH}]`) + putBand(first, "v");
  return `if((v=${value})!==0){if(v>=-${REACH}&&v<=${REACH}){${usual}}else{${outside(`addNumber(F,${first},v)`)}}}`;
}

/** For a number of which 0 is news, as a bid of nothing is, and none is not. */
export function putGiven(first: Term, value: Term): Code {
  return `if((v=${value})===0){${putBand(first, 0)}}else if(v!==${NO_INT}){${putNumber(first, "v")}}`;
}

/** As `addCount` does. */
export const putCount = (first: Term, count: Term): Code => `if((v=${count})>0){${put(`${first}+COUNT_OF[v<7?v:7]`)}}`;

/** Adds the bits of a word to `n`. */
export const tally = (word: Term): Code =>
  `v=${word};v=v-(v>>>1&0x55555555)|0;v=(v&0x33333333)+(v>>>2&0x33333333)|0;n+=Math.imul(v+(v>>>4)&0x0f0f0f0f,0x1010101)>>>24;`;

/** `body` is given the index, from 0. */
export function repeat(count: number, body: (index: Term) => Code, index = "i"): Code {
  if (count > MOST_UNROLLED) return `for(let ${index}=0;${index}<${count};${index}++){${body(index)}}`;
  return Array.from({ length: count }, (_, at) => `{${body(at)}}`).join("");
}

export class Script {
  private readonly constants: unknown[] = [];
  private readonly names = new Map<unknown, string>();

  constructor(private readonly machine: Machine) {}

  /** The name by which the code knows a table, an object or a function. */
  use(value: unknown): string {
    const name = this.names.get(value) ?? `k${this.constants.push(value) - 1}`;
    this.names.set(value, name);
    return name;
  }

  /** A number that depends on the seat. */
  bySeat(values: readonly number[]): Term {
    if (values.every((value) => value === values[0])) return values[0];
    const name = this.names.get(String(values)) ?? this.use(Int32Array.from(values));
    this.names.set(String(values), name);
    return `${name}[s]`;
  }

  /** Calls a function that takes the features and the seat, and then these. */
  call(reader: (into: Features, seat: number, ...rest: never[]) => void, ...args: Term[]): Code {
    return outside(`${this.use(reader)}(${["F", "s", ...args]})`);
  }

  /** Sets `v` to what one of the rules' own functions gives, or to none if it fails. */
  evaluate(run: (...args: number[]) => number, ...args: Term[]): Code {
    return `try{v=${this.use(run)}(${args})}catch(error){M.asStop(error);v=${NO_INT}}`;
  }

  /** The pieces in turn. Where they are long, they go into functions of their own, and so can use only the seat. */
  chain(pieces: readonly Code[]): Code {
    const parts = [""];
    for (const piece of pieces) {
      if (parts[parts.length - 1].length + piece.length > LONGEST_FUNCTION) parts.push(piece);
      else parts[parts.length - 1] += piece;
    }
    return parts.length === 1 ? parts[0] : parts.map((part) => this.call(this.compile(part))).join("");
  }

  compile<First = number>(code: Code): Reader<First> {
    const used = [...new Set(code.match(/\bk\d+\b/g))].map((name) => `const ${name}=K[${name.slice(1)}];`);
    // V8 shares code between equal sources, and shared code cannot treat its tables as constants.
    const source = `"use strict";const {M,S,SQUASHED,BAND_OF,COUNT_OF,amount,addNumber}=R;${used.join("")}
return function(F,s,a,b,c,d){const N=F.numbers,V=F.values;let e=F.end,v=0,n=0;${code};F.end=e}\n//${compiled++}`;
    const { machine } = this;
    const shared = { M: machine, S: machine.cells, SQUASHED, BAND_OF, COUNT_OF, amount, addNumber };
    return new Function("K", "R", source)(this.constants, shared);
  }
}
