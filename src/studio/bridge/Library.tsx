import type { JSX, TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { decodeText } from "../../core/decode.js";
import { formatDiagnostic, userError } from "../../core/diagnostic.js";
import { errorInWords } from "../../core/problems.js";
import { importText, type ListedDeal, type Listing, listedOutcome, listedTitle } from "../../formats/bridge/listing.js";
import { Suited } from "../../ui/bridge/Suited.js";
import { FileButton } from "../FileButton.js";
import { Header } from "../Header.js";
import { usePromise } from "../usePromise.js";
import { NewDeal, numberIn } from "./NewDeal.js";
import { openShelf } from "./shelf.js";

const PAGE = 50;
const MOST_MEGABYTES = 40;
const FILTERS = [
  ["text", "Words"],
  ["contract", "Contract"],
  ["event", "Event"],
  ["board", "Board"],
  ["player", "Player"],
] as const;

async function textOf(file: File): Promise<string> {
  if (file.size <= MOST_MEGABYTES * 2 ** 20) return decodeText(new Uint8Array(await file.arrayBuffer()));
  throw userError("file-too-large", `${file.name} is over ${MOST_MEGABYTES} MB.`, 'Use "cardwright bridge import".');
}

async function add(name: string, text: Promise<string> | string): Promise<string> {
  try {
    const shelf = await openShelf();
    const report = await shelf.add(name, await text);
    const kept = shelf.lasts ? "" : " They stay until this page is closed.";
    return [`${name}: ${importText(report)}.${kept}`, ...report.problems.map(formatDiagnostic)].join("\n");
  } catch (error) {
    return errorInWords(error);
  }
}

function Adding({ onAdded }: { readonly onAdded: (news: string) => void }): JSX.Element {
  const addFiles = async (files: File[]): Promise<void> => {
    const news: string[] = [];
    for (const file of files) news.push(await add(file.name, textOf(file)));
    onAdded(news.join("\n"));
  };
  const addLink = async (event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = event.currentTarget;
    onAdded(await add("link", String(new FormData(form).get("link"))));
    form.reset();
  };
  return (
    <form class="toolbar" onSubmit={addLink}>
      <FileButton label="Add PBN, LIN or XML files" accept=".pbn,.lin,.xml,.txt" multiple onFiles={addFiles} />
      <input name="link" required aria-label="A hand-viewer link" placeholder="or paste a hand-viewer link" size={28} />
      <button type="submit" class="quiet">
        Add the link
      </button>
    </form>
  );
}

function Deals({
  listing,
  offset,
  onOffset,
  onRemove,
}: {
  listing: Listing;
  offset: number;
  onOffset: (offset: number) => void;
  onRemove: (deal: ListedDeal) => void;
}): JSX.Element {
  const { total, deals } = listing;
  const turn = (label: string, to: number): JSX.Element | false =>
    to >= 0 &&
    to < total && (
      <button type="button" class="quiet" onClick={() => onOffset(to)}>
        {label}
      </button>
    );
  return (
    <>
      <ul class="bridge-deals">
        {deals.map((deal) => (
          <li key={deal.id}>
            <a href={`#/bridge/${deal.id}`}>{listedTitle(deal)}</a>
            <span>
              <Suited text={listedOutcome(deal)} />
            </span>
            <small>{deal.board.players.filter(Boolean).join(", ")}</small>
            <button
              type="button"
              class="quiet"
              aria-label={`Remove ${listedTitle(deal)}`}
              onClick={() => onRemove(deal)}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
      <p class="toolbar">
        {total ? `Deals ${offset + 1} to ${offset + deals.length} of ${total}.` : "No deal fits."}
        {turn("Earlier deals", offset - PAGE)}
        {turn("Later deals", offset + PAGE)}
      </p>
    </>
  );
}

export function Library({ query }: { readonly query: URLSearchParams }): JSX.Element {
  const [filter, setFilter] = useState(Object.fromEntries(FILTERS.map(([name]) => [name, query.get(name) ?? ""])));
  const [offset, setOffset] = useState(numberIn(query, "offset") ?? 0);
  const [news, setNews] = useState({ text: "" });
  const { value: listing, error } = usePromise(
    async () => (await openShelf()).list(filter, PAGE, offset),
    [filter, offset, news],
  );
  const show = (nextFilter: typeof filter, nextOffset: number): void => {
    setFilter(nextFilter);
    setOffset(nextOffset);
    // The way back from a deal then leads to the same page of the same list.
    const fields = Object.entries({ ...nextFilter, offset: String(nextOffset || "") }).filter(([, text]) => text);
    history.replaceState(history.state, "", `#/bridge?${new URLSearchParams(fields)}`);
  };
  const narrow = (name: string, value: string): void => show({ ...filter, [name]: value }, 0);
  const remove = async (deal: ListedDeal): Promise<void> => {
    if (!confirm(`Remove "${listedTitle(deal)}" from the library?`)) return;
    try {
      await (await openShelf()).remove(deal.id);
      if (listing?.deals.length === 1) show(filter, Math.max(0, offset - PAGE));
      setNews({ text: `Removed ${listedTitle(deal)}.` });
    } catch (failure) {
      setNews({ text: errorInWords(failure) });
    }
  };
  return (
    <>
      <Header title="Bridge" />
      <main class="gallery bridge-page">
        <NewDeal />
        <h2>Replay a deal of the library</h2>
        <search class="fields">
          {FILTERS.map(([name, label]) => (
            <label key={name} class="field">
              {label}
              <input type="search" value={filter[name]} onInput={(event) => narrow(name, event.currentTarget.value)} />
            </label>
          ))}
        </search>
        <Adding onAdded={(text) => setNews({ text })} />
        <p class="banner" role="status">
          {[news.text, error].filter(Boolean).join("\n")}
        </p>
        {listing && <Deals listing={listing} offset={offset} onOffset={(to) => show(filter, to)} onRemove={remove} />}
      </main>
    </>
  );
}
