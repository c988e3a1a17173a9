import type { JSX } from "preact";
import { withSign } from "../core/table-words.js";
import { spaced } from "../core/text.js";
import type { LocationView, VariableView } from "../core/view.js";
import { intoCells, isHand, isPinned } from "./arrange.js";
import { namedPick, seatPick } from "./moves/picks.js";
import { Place } from "./Place.js";
import { moveInWords } from "./recent.js";
import { useScene } from "./scene.js";
import { valueInWords } from "./words.js";

/** Variables as chips. One that is off or has no value takes no room. */
export function Counters({ variables }: { readonly variables: readonly VariableView[] }): JSX.Element | null {
  const { signed } = useScene();
  const shown = variables.filter(({ value }) => value !== false && value !== null && valueInWords(value) !== "");
  if (shown.length === 0) return null;
  return (
    <ul class="counters">
      {shown.map(({ name, value }) => (
        <li key={name} data-flag={value === true || undefined}>
          {spaced(name)} {value !== true && <b>{signed(valueInWords(value))}</b>}
        </li>
      ))}
    </ul>
  );
}

/** Locations in the grid that their hints make, and the rest in a row. */
export function Places({ locations }: { readonly locations: readonly LocationView[] }): JSX.Element {
  const { cells, loose } = intoCells(locations);
  const columns = Math.max(...cells.map(({ column }) => column));
  const places = (some: readonly LocationView[]) => some.map((one) => <Place key={one.id} location={one} />);
  return (
    <>
      {cells.length > 0 && (
        <div class="cells" style={{ "--columns": columns }}>
          {cells.map(({ row, column, locations: some }) => (
            <div key={`${row} ${column}`} class="cell" style={{ gridArea: `${row} / ${column}` }}>
              {places(some)}
            </div>
          ))}
        </div>
      )}
      {loose.length > 0 && <div class="places">{places(loose)}</div>}
    </>
  );
}

function Gains({ seat }: { readonly seat: number }): JSX.Element | null {
  const { gains, signed } = useScene();
  if (gains[seat].length === 0) return null;
  return (
    <ul class="gains">
      {gains[seat].map(([reason, amount]) => (
        <li key={`${reason} ${amount}`}>
          <b>{withSign(amount)}</b> {signed(reason)}
        </li>
      ))}
    </ul>
  );
}

interface SeatProps {
  readonly seat: number;
  readonly locations: readonly LocationView[];
  readonly note?: string;
  readonly colour?: string;
}

export function Seat({ seat, locations, note, colour }: SeatProps): JSX.Element {
  const { view, log, turns, chooser, near, signed } = useScene();
  const { name, score, team, out } = view.seats[seat];
  const target = seatPick(seat);
  const inUse = (location: LocationView) =>
    location.cards.length > 0 || isPinned(location) || chooser.isLegal(namedPick("location", location.id));
  const own = locations.filter((location) => location.seat === seat && inUse(location));
  const hand = own.find((location) => isHand(location, view));
  const waited = view.waitingFor.includes(seat);
  const last = log
    .slice(-40)
    .findLast((entry) => entry.pause === "deal" || (entry.type === "move" && entry.seat === seat));
  const said = last?.type === "move" && !waited && !turns.has(seat) && signed(moveInWords(last, name));
  // Some games have no scores, or have none until their end.
  const isScored = view.seats.some((one) => one.score !== 0) || log.some(({ gain }) => gain);
  const tags = [seat === view.seat ? "you" : note, team !== null && view.teams[team]?.name, out && "out"];
  return (
    <section
      class={seat === near ? "seat seat-near" : "seat seat-far"}
      style={{ "--colour": colour ?? `oklch(82% 0.11 ${25 + (team ?? seat) * 137})` }}
      aria-label={waited ? `${name}, to move` : name}
      data-seat={seat}
      data-waited={waited || undefined}
      data-out={out || undefined}
      data-winner={view.winners.includes(seat) || undefined}
    >
      <div class="seat-head">
        <div class="plate">
          <span class="avatar" aria-hidden="true" style={colour && { color: "#fff" }}>
            {/\d+$/.exec(name)?.[0] ?? [...name][0]}
          </span>
          <span class="plate-name">
            <b>{name}</b>
            <small>{spaced(tags.filter(Boolean).join(" · "))}</small>
          </span>
          {isScored && (
            <span class="score">
              <b>{score}</b>
              <small>score</small>
            </span>
          )}
          {chooser.isLegal(target) && (
            <button type="button" class="target" aria-label={`Choose ${name}`} onClick={() => chooser.pick(target)} />
          )}
        </div>
        <Counters variables={view.variables.filter((variable) => variable.seat === seat)} />
        {seat !== near && <span class="said">{said}</span>}
        <Gains seat={seat} />
      </div>
      <div class="seat-hand">{hand && <Place location={hand} />}</div>
      <div class="seat-places">
        <Places locations={own.filter((location) => location !== hand)} />
      </div>
    </section>
  );
}
