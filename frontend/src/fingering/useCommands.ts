import { useHotkeys } from "@mantine/hooks";
import { useMemo, useState, type KeyboardEvent } from "react";
import { useShortcuts } from "../app/useShortcuts";
import type { Player } from "../player/Player";
import { choicesFor, lockOf } from "./choices";
import { across, along, nextDoubt, standingOf, stopsOf } from "./notes";
import type { Lock, Selected, Stop } from "./notes";
import type { Editing } from "./useDraft";

/** The chosen note and what can be done to it, by button or by key. */
export function useCommands({ draft, change, undo, canUndo }: Editing, player: Player) {
  const { sheet, fingering, locks } = draft.view;
  const stops = useMemo(() => stopsOf(sheet, fingering?.notes ?? []), [sheet, fingering]);
  const [selected, setSelected] = useState<Selected>();
  const note = stops.find(({ id }) => id === selected?.id);
  const tone = selected?.tone ?? 0;
  const standing = note && standingOf(note, locks);
  const playable = note?.tones.some(({ finger }) => finger) ? note : undefined;
  const choices = playable ? choicesFor(draft.instrument, playable, tone, locks[playable.id]) : [];

  function select(id?: string, tone = 0) {
    if (stops.some((stop) => stop.id === id)) setSelected({ id: id as string, tone });
  }
  const go = (stop?: Stop) => select(stop?.id);
  const lock = (value: Lock) => note && change({ locks: { [note.id]: value } });
  const step = (by: 1 | -1) => go(note ? along(stops, note, by) : stops[0]);
  const climb = (by: 1 | -1) => (note ? setSelected(across(stops, note, tone, by)) : go(stops[0]));
  const doubt = nextDoubt(stops, locks, note);
  const isFixed = standing === "locked" || standing === "written";

  // A command that cannot be given now is undefined.
  const commands = {
    previous: () => step(-1),
    next: () => step(1),
    doubt: doubt && (() => go(doubt)),
    keep: playable && !isFixed ? () => lock(lockOf(playable)) : undefined,
    unlock: isFixed ? () => lock({}) : undefined,
    undo: canUndo ? () => select(undo()) : undefined,
  };
  const arrows: Record<string, () => void> = {
    ArrowLeft: commands.previous,
    ArrowRight: commands.next,
    ArrowUp: () => climb(1),
    ArrowDown: () => climb(-1),
  };
  useHotkeys([["mod+z", () => commands.undo?.()]]);
  useShortcuts({
    ...Object.fromEntries(choices.map((choice) => [choice.key, () => lock(choice.lock)])),
    ArrowLeft: commands.previous,
    ArrowRight: commands.next,
    n: () => commands.doubt?.(),
    k: () => commands.keep?.(),
    Delete: () => commands.unlock?.(),
    Backspace: () => commands.unlock?.(),
    z: () => commands.undo?.(),
    " ": () => (player.state.status === "stopped" ? player.play() : player.pause()),
    ...(note && arrows),
  });

  /** In the notation, arrows move the chosen note itself rather than a second focus that waits for Enter. */
  function onNotationKey(event: KeyboardEvent) {
    const move = arrows[event.key];
    const isInMusic = (event.target as Element).matches("[role=application]");
    if (!move || !isInMusic || event.altKey || player.state.settings.loop) return;
    event.preventDefault();
    event.stopPropagation();
    move();
  }

  return { stops, note, tone, standing, choices, commands, select, lock, onNotationKey };
}

export type Commands = ReturnType<typeof useCommands>;
