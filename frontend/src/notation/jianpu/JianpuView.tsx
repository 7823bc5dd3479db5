import { memo, useMemo, useState } from "react";
import { noteId, type Sheet } from "../sheet";
import type { Strip } from "../strips";
import { Surface } from "../Surface";
import type { ViewProps } from "../view";
import { createEngraver, type Line } from "./engraver";
import { WORDS_FONT } from "./ink";
import { Inked } from "./Inked";
import { measureWords } from "./measure";
import type { System } from "./system";

export function JianpuView({ sheet, excerpt, width, surface }: ViewProps) {
  const [engrave] = useState(() => createEngraver(measureWords));
  const labelled = surface.noteStyles !== undefined;
  const strips = useMemo(
    () => engrave(sheet, excerpt, { width, labelled }).map((line) => stripOf(sheet, line, width)),
    [engrave, sheet, excerpt, width, labelled],
  );
  return <Surface strips={strips} {...surface} />;
}

function stripOf(sheet: Sheet, { system, bars }: Line, width: number): Strip {
  const [first] = bars;
  return {
    width,
    height: system.height,
    art: (
      <>
        <SystemArt system={system} width={width} />
        {first?.opens && first.position > 1 && (
          <text
            {...system.numberAt}
            fontFamily={WORDS_FONT}
            fontSize={10}
            fontStyle="italic"
            fill="currentColor"
            opacity={0.75}
          >
            {first.position}
          </text>
        )}
      </>
    ),
    bars: bars.flatMap(({ position, bar }, slice) => {
      const box = system.bars[slice];
      return box ? { ...box, position, onsetBeats: bar.onset_beats } : [];
    }),
    notes: () =>
      system.notes.flatMap((box) => {
        const own = bars[box.slice];
        return own
          ? { ...box, id: noteId(sheet, own.bar, box.row, box.index), bar: own.position }
          : [];
      }),
  };
}

const SystemArt = memo(function SystemArt({ system, width }: { system: System; width: number }) {
  return (
    <g transform={`scale(${width / system.width} 1)`}>
      {system.layers.map((layer, index) => (
        <Inked key={index} {...layer} />
      ))}
    </g>
  );
});
