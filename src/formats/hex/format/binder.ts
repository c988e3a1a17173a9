/** Turns a call's text into the action, order, AI or condition that it stands for. */
import type { Diagnostic } from "../../../core/diagnostic.js";
import { reasonOf } from "../../../core/diagnostic.js";
import { didYouMean } from "../../../core/suggest.js";
import { quoted } from "../../../core/text.js";
import type { EntityType, ParameterKind, ParameterValues, Plugin, PluginKind } from "../api.js";
import { guard } from "../guard.js";
import { KIND_NAMES, type Registry } from "../registry.js";
import type { ResourceRule, TerrainRule, TypeRule } from "../rules.js";
import { parseCall } from "./call.js";
import type { Value } from "./json.js";
import type { Names } from "./names.js";

export interface KnownNames {
  readonly type: Names<TypeRule>;
  readonly resource: Names<ResourceRule>;
  readonly terrain: Names<TerrainRule>;
}

/** Where a call is written, and how its faults are told. */
export interface CallSite {
  readonly value: Value | undefined;
  /** Who makes the call: 'the entity type "scout"'. */
  readonly user: string;
  error(code: string, message: string, hint?: string): undefined;
}

const DEFINERS: Readonly<Record<PluginKind, string>> = {
  action: "defineAction",
  order: "defineOrder",
  ai: "defineAI",
  condition: "defineCondition",
};

function signature({ name, parameters }: Plugin): string {
  return parameters.length === 0 ? name : `${name}[${parameters.join(":")}]`;
}

export class Binder {
  /** The types that the calls have named. */
  readonly typesNamed = new Set<EntityType>();
  /** Whether any call has named a plug-in that is not built in. */
  usedPlugin = false;

  constructor(
    private readonly registry: Registry,
    private readonly vocabulary: KnownNames,
  ) {}

  bind<Kind extends PluginKind>(kind: Kind, text: string, site: CallSite): ParameterValues[Kind] | undefined {
    const call = parseCall(text);
    if (typeof call === "string") {
      return site.error(
        "bad-call",
        `${quoted(text)}, which ${site.user} uses, is not a call: ${call}.`,
        "Write Name or Name[a:b].",
      );
    }
    const registered = this.registry.find(kind, call.name);
    if (!registered) return this.unknown(kind, call.name, site);
    const { plugin, origin } = registered;
    const wanted = plugin.parameters.length;
    if (call.parameters.length !== wanted) {
      const takes = `${wanted === 0 ? "no" : wanted} parameter${wanted === 1 ? "" : "s"}`;
      const message = `"${call.name}" takes ${takes}, but ${site.user} gives it ${call.parameters.length}.`;
      return site.error("wrong-parameters", message, `Write ${signature(plugin)}.`);
    }
    const values = plugin.parameters.map((wants, place) => this.parameter(wants, call.parameters[place], plugin, site));
    if (values.includes(undefined)) return undefined;
    const blame = (reason: string): Diagnostic => {
      const message = `The ${KIND_NAMES[kind]} "${call.name}" of ${origin} failed: ${reason}`;
      return { severity: "error", code: "plugin-failed", message, ...site.value?.place() };
    };
    this.usedPlugin ||= origin !== undefined;
    try {
      const made = plugin.create(...(values as ParameterValues[ParameterKind][]));
      return (origin === undefined ? made : guard(kind, made, blame)) as ParameterValues[Kind];
    } catch (error) {
      return site.error("plugin-failed", blame(reasonOf(error)).message);
    }
  }

  private parameter(kind: ParameterKind, text: string, plugin: Plugin, site: CallSite): unknown {
    const wrong = (what: string) => {
      const message = `"${plugin.name}" needs ${what} where ${site.user} gives it ${quoted(text)}.`;
      return site.error("wrong-parameters", message, `Write ${signature(plugin)}.`);
    };
    switch (kind) {
      case "integer":
        return /^[+-]?\d{1,15}$/.test(text) ? Number(text) : wrong("a whole number");
      case "number":
        return text !== "" && Number.isFinite(Number(text)) ? Number(text) : wrong("a number");
      case "text":
        return text === "" ? wrong("some text") : text;
      case "type":
      case "resource":
      case "terrain": {
        const names = this.vocabulary[kind];
        const found = names.byName.get(text);
        if (found && kind === "type") this.typesNamed.add(found as TypeRule);
        if (found || !names.complete) return found;
        const { code, message } = names.unknown(text);
        return site.error(code, `${message}, which ${site.user} names in "${plugin.name}".`, names.hint(text));
      }
      default:
        return this.bind(kind, text, site);
    }
  }

  private unknown(kind: PluginKind, name: string, site: CallSite): undefined {
    const known = this.registry.of(kind).map((plugin) => plugin.name);
    const supply =
      `To supply it, export ${DEFINERS[kind]}({ name: ${quoted(name)}, ... }) from a module in a plugins/ folder ` +
      "beside the game file, or in one named with --plugin.";
    const message = `There is no ${KIND_NAMES[kind]} called ${quoted(name)}, which ${site.user} uses.`;
    return site.error(`unknown-${kind}`, message, `${didYouMean(name, known) ?? ""} ${supply}`.trim());
  }
}

/** A call whose faults are the game's. */
export function siteAt(value: Value, user: string): CallSite {
  return { value, user, error: (code, message, hint) => value.error(code, message, hint) };
}
