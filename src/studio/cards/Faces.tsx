import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { errorInWords } from "../../core/problems.js";
import { serial } from "../../core/serial.js";
import { withCapital } from "../../core/text.js";
import type { Project } from "../../project/project.js";
import { type Preview, previewFaces } from "../export/outputs.js";
import type { Bench } from "../workbench/bench.js";

const FIRST_SHOWN = 200;

/** The latest faces that could be drawn. Versions of the game that are typed over in the meantime are skipped. */
function usePreview(project: Project, isWanted: boolean): { preview?: Preview; fault?: string } {
  const [drawn, setDrawn] = useState<{ preview?: Preview; fault?: string }>({});
  const inTurn = useMemo(serial, []);
  useEffect(() => {
    let isLatest = isWanted;
    void inTurn(async () => {
      if (!isLatest) return;
      await previewFaces(project).then(
        (preview) => setDrawn({ preview }),
        (error) => setDrawn(({ preview }) => ({ preview, fault: errorInWords(error) })),
      );
    });
    return () => {
      isLatest = false;
    };
  }, [project, isWanted]);
  return drawn;
}

/** The faces and backs as they will be printed. */
export function Faces({ bench }: { readonly bench: Bench }): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const [inSight, setInSight] = useState(true);
  const [shown, setShown] = useState(FIRST_SHOWN);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInSight(entries[entries.length - 1].isIntersecting));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const { preview, fault } = usePreview(bench.project.value, inSight);
  const { faces = [], backs = [] } = preview ?? {};
  const general = preview?.warnings.filter(
    (line) => !faces.some(({ warnings }) => warnings.some((one) => line.includes(one))),
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={box} class="faces" aria-label="Faces" tabIndex={0} data-stale={fault && true}>
      <style>{preview?.style}</style>
      <p class="banner" role="status">
        {fault ?? general?.join(" ")}
      </p>
      {!preview && !fault && <p class="waiting">Drawing the cards…</p>}
      <ul>
        {faces.slice(0, shown).map(({ name, title, copies, svg, warnings }) => (
          <li key={name}>
            <div dangerouslySetInnerHTML={{ __html: svg }} />
            <small>
              {copies} × {title}
            </small>
            {warnings.map((warning) => (
              <small key={warning} class="banner">
                {withCapital(warning)}.
              </small>
            ))}
          </li>
        ))}
        {backs.slice(0, shown).map((svg, at) => (
          <li key={at}>
            <div dangerouslySetInnerHTML={{ __html: svg }} />
            <small>Back</small>
          </li>
        ))}
      </ul>
      {faces.length > shown && (
        <button type="button" class="quiet" onClick={() => setShown(faces.length)}>
          Show all {faces.length}
        </button>
      )}
      <small>{preview?.credit}</small>
    </section>
  );
}
