import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { TableEntry, TableView } from "../core/table-view.js";
import type { CardView, LocationView } from "../core/view.js";
import type { Gain } from "./gains.js";
import type { Chooser } from "./moves/useChooser.js";

/** What every part of the table needs. */
export interface Scene {
  readonly view: TableView;
  readonly log: readonly TableEntry[];
  /** What has happened since the viewer last moved. */
  readonly recent: readonly TableEntry[];
  /** By seat, summed up. */
  readonly turns: ReadonlyMap<number, string>;
  /** By seat: what is shown of its recent scoring. */
  readonly gains: readonly (readonly Gain[])[];
  readonly chooser: Chooser;
  /** The seat at the near edge. */
  readonly near: number;
  /** A text with its French cards written as on the cards: "10♥" for "TH". */
  signed(text: string): string;
  byTouch(): boolean;
  /** Enlarges a card, which lies in that element. Null puts it back. */
  look(card: CardView | null, slot: Element): void;
  /** Opens a location's cards in a dialog. */
  browse(location: LocationView): void;
}

export const SceneContext = createContext<Scene | null>(null);

export function useScene(): Scene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error("This is drawn only inside a Table.");
  return scene;
}
