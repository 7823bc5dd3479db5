import { useState, type KeyboardEvent } from "react";
import { notesOf, selectionAfterTap, type BarBox, type Placed, type Strip } from "./strips";
import type { Interaction } from "./view";

interface Focus {
  box: Placed;
  bar: number;
  note?: string;
}

/** Moves a focus over the notes where they can be clicked, and otherwise over the bars. */
export function useKeyboard(strips: Strip[], bars: Placed<BarBox>[], interaction: Interaction) {
  const { selection = null, onSelect, onNoteClick } = interaction;
  const [kept, setKept] = useState<{ strips: Strip[]; stops: Focus[]; index: number }>();
  const current = kept?.strips === strips ? kept : undefined;
  const focus = current?.stops[current.index];

  function allStops(): Focus[] {
    if (!onNoteClick) return bars.map((box) => ({ box, bar: box.position }));
    return [...notesOf(strips)].flatMap(([note, [box]]) =>
      box ? { box, bar: box.bar, note } : [],
    );
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const stops = current?.stops ?? allStops();
    const start = Math.max(
      0,
      stops.findIndex(({ bar }) => bar === selection?.first),
    );
    const index = current
      ? indexAfter(event.key, stops, current.index)
      : event.key.startsWith("Arrow")
        ? start
        : undefined;
    if (index !== undefined) setKept({ strips, stops, index });
    else if (event.key === "Enter" && focus?.note) onNoteClick?.(focus.note);
    else if ((event.key === "Enter" || event.key === " ") && focus && onSelect)
      onSelect(selectionAfterTap(selection, focus.bar));
    else if (event.key === "Escape" && selection) onSelect?.(null);
    else return;
    event.preventDefault();
  }

  return { focus, onKeyDown, onBlur: () => setKept(undefined) };
}

function indexAfter(key: string, stops: Focus[], index: number): number | undefined {
  const from = stops[index]?.box;
  if (!from) return undefined;
  // Up and down go to the next row or system, whose top lies past this box.
  const isBelow = (box: Placed, other: Placed) =>
    box.strip > other.strip || (box.strip === other.strip && box.y >= other.y + other.height);
  const moves: Record<string, () => number> = {
    ArrowLeft: () => index - 1,
    ArrowRight: () => index + 1,
    ArrowUp: () =>
      stops.findLastIndex(
        ({ box }, at) => at < index && isBelow(from, box) && box.x <= from.x + from.width / 2,
      ),
    ArrowDown: () =>
      stops.findIndex(
        ({ box }, at) =>
          at > index && isBelow(box, from) && box.x + box.width >= from.x + from.width / 2,
      ),
    Home: () => 0,
    End: () => stops.length - 1,
  };
  const moved = moves[key]?.();
  return moved === undefined || stops[moved] ? moved : index;
}
