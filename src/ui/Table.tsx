import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { scoreSheet } from "../core/score-sheet.js";
import type { TableEntry, TableOffer, TableView } from "../core/table-view.js";
import { joined } from "../core/table-words.js";
import type { CardView, LocationView, Offer, View } from "../core/view.js";
import { isShared, isSpent, seatingRound } from "./arrange.js";
import { BOARDS } from "./boards.js";
import { IconCredit, Images } from "./cards/Card.js";
import { standardDesign, withSuitSigns } from "./cards/design.js";
import { Dialog } from "./Dialog.js";
import { useFit } from "./fit.js";
import { useHold } from "./hold.js";
import { useKeptFocus, walkCards } from "./keyboard.js";
import { Announcer, Log, News } from "./Log.js";
import { type Looked, Loupe, lookAt } from "./Loupe.js";
import { useMotion } from "./motion.js";
import { Actions, cardPrompt } from "./moves/Actions.js";
import { type Chooser, useChooser } from "./moves/useChooser.js";
import { Place } from "./Place.js";
import { PAUSE_MILLISECONDS, usePause } from "./pause.js";
import { longTurns, recentEntries } from "./recent.js";
import { lastDeal, Sheet, Summary } from "./Scores.js";
import { Counters, Places, Seat } from "./Seat.js";
import { SceneContext } from "./scene.js";
import { useTaps } from "./taps.js";
import { capitalised, locationInWords, resultInWords } from "./words.js";
import "./styles/index.css";
import "./styles/courts.css";
import { recentGains } from "./gains.js";

export interface TableProps {
  readonly view: TableView;
  /** The moves that the person at this table may make now; none while they wait. */
  readonly offers: readonly TableOffer[];
  /** The viewer's whole log. Give a new array and a new view together. */
  readonly log: readonly TableEntry[];
  readonly onMove: (name: string) => void;
  /** Why the move of this name is refused, or null if it is legal. */
  readonly whyNot?: (name: string) => Promise<string | null>;
  readonly howToPlay?: string;
  /** Data URLs by the path that the rules give. */
  readonly images?: Readonly<Record<string, string>>;
  /** A word under each seat's name, such as "bot". */
  readonly seatNotes?: readonly (string | undefined)[];
  /** The seat at the near edge, where the view is no seat's own. */
  readonly near?: number;
  /** Stretches animations and pauses: 1 by default, 0 for none. */
  readonly pace?: number;
  /** False where the table is not to wait at the end of a deal, as in the debugger. */
  readonly waits?: boolean;
  /** Called when it starts and stops waiting there, so that bots can wait too. */
  readonly onHold?: (held: boolean) => void;
  /** Drawn beside the title, such as a button for a new game. */
  readonly tools?: ComponentChildren;
  /** Drawn beside the moves, such as a button for a rematch. */
  readonly children?: ComponentChildren;
}

const FLIGHT_MILLISECONDS = 320;
const NO_OFFERS: readonly Offer[] = [];
const NO_IMAGES = {};

function promptFor(view: TableView, offers: readonly Offer[], chooser: Chooser): string {
  if (view.status !== "playing") return resultInWords(view);
  if (offers.length > 0) return (view.prompt && capitalised(view.prompt)) ?? cardPrompt(chooser) ?? "Your move";
  const names = view.waitingFor.filter((seat) => seat !== view.seat).map((seat) => view.seats[seat].name);
  return names.length > 0 ? `Waiting for ${joined(names)}` : "";
}

function Middle({ view, locations }: { view: View; locations: readonly LocationView[] }): JSX.Element {
  const ofTable = view.variables.filter(({ seat, team }) => seat === undefined && team === undefined);
  const teams = view.teams.map(({ name }, index) => ({
    name,
    places: locations.filter(({ team, cards }) => team === index && cards.length > 0),
    variables: view.variables.filter(({ team }) => team === index),
  }));
  return (
    <>
      <Counters variables={ofTable} />
      <Places locations={locations.filter((location) => isShared(location) && !isSpent(location))} />
      <div class="teams">
        {teams
          .filter(({ places, variables }) => places.length + variables.length > 0)
          .map(({ name, places, variables }) => (
            <section key={name} class="team" aria-label={name}>
              <div class="team-head">
                <b>{capitalised(name)}</b>
                <Counters variables={variables} />
              </div>
              <Places locations={places} />
            </section>
          ))}
      </div>
    </>
  );
}

/** A table for any game. It draws what it is given, knows no rules, and calls back with the names of moves. */
export function Table(props: TableProps): JSX.Element {
  const { onMove, whyNot, howToPlay, seatNotes, pace = 1 } = props;
  const root = useRef<HTMLDivElement>(null);
  const hold = useHold({ view: props.view, log: props.log }, props.waits ?? true, pace, props.onHold);
  const { view, log } = usePause(hold.frame, PAUSE_MILLISECONDS * pace);
  const held = view === hold.frame.view ? hold.entry : undefined;
  const isSummedUp = held?.pause === "deal" || view.status === "over";
  const sheet = useMemo(() => (isSummedUp ? scoreSheet(view, log) : undefined), [isSummedUp, view, log]);
  const deal = sheet && lastDeal(sheet);
  const recent = deal ? [] : recentEntries({ view, log });
  const taps = useTaps();
  const [looked, setLooked] = useState<Looked | null>(null);
  const offers = view === props.view ? props.offers : NO_OFFERS;
  const [dialog, setDialog] = useState<"rules" | "log" | "scores" | { location: string } | null>(null);
  const close = () => setDialog(null);
  const play = (name: string) => {
    close();
    setLooked(null);
    onMove(name);
  };
  const confirms = () => view.confirms === true || taps.byTouch();
  const chooser = useChooser({ view, offers, log, onMove: play, whyNot, confirms });
  useFit(root, `${view.game} ${view.seats.length} ${deal !== undefined}`, view);
  useMotion(root, { view, log }, FLIGHT_MILLISECONDS * pace);
  const setByKeyboard = useKeptFocus(root);

  const near = view.seat ?? props.near ?? 0;
  const board = view.board && BOARDS.get(view.board.kind);
  const locations = view.locations.filter((location) => !board?.draws?.(location));
  const browsed = typeof dialog === "object" && view.locations.find(({ id }) => id === dialog?.location);
  const wordy = locations.some(({ cards }) => cards.some((card) => card?.attributes.text));
  // "2C" may as well be the two of cups, so the cards that have been seen decide.
  const isFrench = useRef(false);
  isFrench.current ||= view.locations.some(({ cards }) => cards.some((card) => card && standardDesign(card)));
  const signed = (text: string) => (isFrench.current ? withSuitSigns(text) : text);
  const seat = (index: number) => (
    <Seat
      key={index}
      seat={index}
      locations={locations}
      note={seatNotes?.[index]}
      colour={board?.seatColour?.(index)}
    />
  );
  const seating = seatingRound(near, view.seats.length);
  const onKeyDown = (event: KeyboardEvent) => {
    setByKeyboard(true);
    taps.onKeyDown();
    setLooked(null);
    if (event.key === "Escape") chooser.clear();
    else walkCards(event);
  };
  const onPointerDown = (event: PointerEvent) => {
    setByKeyboard(false);
    taps.onPointerDown(event);
    setLooked(null);
  };
  const look = (card: CardView | null, slot: Element) => setLooked(card && lookAt(card, slot, root.current ?? slot));
  const turns = longTurns({ view, log }, recent);
  const gains = recentGains(view, recent, near);
  const browse = ({ id }: LocationView) => setDialog({ location: id });

  return (
    <Images.Provider value={props.images ?? NO_IMAGES}>
      <SceneContext.Provider
        value={{ view, log, recent, turns, gains, chooser, near, signed, byTouch: taps.byTouch, look, browse }}
      >
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys pressed on its buttons */}
        <div
          ref={root}
          class="table"
          data-status={view.status}
          data-your-move={offers.length > 0 || held !== undefined || undefined}
          data-held={held?.pause}
          data-wordy={wordy || undefined}
          onKeyDown={onKeyDown}
          onPointerDown={onPointerDown}
          onClickCapture={taps.onClickCapture}
        >
          <div class="table-main">
            <div class="table-head">
              <h2>{view.game}</h2>
              {view.stage && <span class="stage">{capitalised(view.stage)}</span>}
              <div class="table-tools">
                {props.tools}
                {log.some(({ gain }) => gain) && (
                  <button type="button" class="quiet" onClick={() => setDialog("scores")}>
                    Scores
                  </button>
                )}
                <button type="button" class="quiet log-button" onClick={() => setDialog("log")}>
                  Log
                </button>
                {howToPlay && (
                  <button type="button" class="quiet" onClick={() => setDialog("rules")}>
                    How to play
                  </button>
                )}
              </div>
            </div>
            <div class="felt" data-seats={view.seats.length}>
              <div class="others">
                <div class="side side-left">{seating.left.map(seat)}</div>
                <div class="side side-top">{seating.top.map(seat)}</div>
                <div class="side side-right">{seating.right.map(seat)}</div>
              </div>
              <div class="middle">
                {board && <board.Drawing {...{ view, offers, log }} onMove={onMove} onRefused={chooser.explain} />}
                <Middle view={view} locations={locations} />
                {sheet && deal ? <Summary sheet={sheet} deal={deal} /> : <News />}
              </div>
              {seat(near)}
            </div>
            <div class="table-foot">
              <p class="prompt" role="status">
                {signed(held ? (deal ? "" : held.text) : promptFor(view, offers, chooser))}
              </p>
              <p class="refusal" role="alert">
                {chooser.refusal}
              </p>
              <Actions chooser={chooser} view={view} hides={board?.takes} />
              {held && (
                <div class="actions">
                  <button type="button" class="action go-on" onClick={hold.goOn}>
                    Continue
                  </button>
                </div>
              )}
              {!hold.entry && props.children}
            </div>
          </div>
          <div class="table-log">
            <Log />
          </div>
          {looked && dialog === null && <Loupe key={looked.card.name} {...looked} />}
          <Announcer log={log} />
          {dialog === "rules" && (
            <Dialog title={`How to play ${view.game}`} onClose={close}>
              {howToPlay?.split(/\n\s*\n/).map((paragraph) => (
                <p key={paragraph}>{paragraph}</p>
              ))}
              <IconCredit />
            </Dialog>
          )}
          {dialog === "log" && (
            <Dialog title="What has happened" onClose={close}>
              <Log />
            </Dialog>
          )}
          {dialog === "scores" && (
            <Dialog title="Scores" onClose={close}>
              <Sheet />
            </Dialog>
          )}
          {browsed && (
            <Dialog title={capitalised(locationInWords(browsed, view))} onClose={close}>
              <Place location={browsed} laidOut />
            </Dialog>
          )}
        </div>
      </SceneContext.Provider>
    </Images.Provider>
  );
}
