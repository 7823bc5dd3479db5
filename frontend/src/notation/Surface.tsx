import { VisuallyHidden } from "@mantine/core";
import { useEffect, useMemo, useRef, type MouseEvent } from "react";
import { useTranslation } from "react-i18next";
import { Art } from "./Art";
import {
  barsOf,
  heightPx,
  lineAt,
  nearest,
  notesOf,
  selectionAfterTap,
  type Placed,
  type Strip,
} from "./strips";
import classes from "./Surface.module.css";
import { useKeyboard } from "./useKeyboard";
import type { ViewProps } from "./view";

/** How far from a bar or note a finger may land. */
const REACH = 24;

/** Shows strips of either notation, and adds everything that is pointed at, picked or followed. */
export function Surface({
  strips,
  scale,
  printing,
  ...interaction
}: ViewProps["surface"] & { strips: Strip[] }) {
  const { selection = null, onSelect, noteStyles, onNoteClick, cursor } = interaction;
  const { t } = useTranslation();
  const bars = useMemo(() => barsOf(strips), [strips]);
  const cursorIds = cursor && "notes" in cursor ? cursor.notes : undefined;
  const hasCursorIds = cursorIds !== undefined;
  const notes = useMemo(() => (hasCursorIds ? notesOf(strips) : undefined), [strips, hasCursorIds]);
  const tops = useMemo(() => topsOf(strips, scale), [strips, scale]);
  const { focus, ...keyboard } = useKeyboard(strips, bars, interaction);

  const cursorBoxes =
    cursor && "beats" in cursor
      ? [lineAt(bars, cursor.beats) ?? []].flat()
      : (cursorIds?.flatMap((id) => notes?.get(id) ?? []) ?? []);
  const selected = selection
    ? bars.filter(({ position }) => position >= selection.first && position <= selection.last)
    : [];
  const styleOf = ({ strip, x, y, width, height }: Placed) => ({
    transform: `translate(${x * scale}px, ${(tops[strip] ?? 0) + y * scale}px)`,
    width: width * scale,
    height: height * scale,
  });

  function onClick({ clientX, clientY, currentTarget }: MouseEvent) {
    const { left, top } = currentTarget.getBoundingClientRect();
    const index = tops.findLastIndex((stripTop) => stripTop <= clientY - top);
    const strip = strips[index];
    if (!strip) return;
    const [x, y] = [(clientX - left) / scale, (clientY - top - (tops[index] ?? 0)) / scale];
    const note = onNoteClick && nearest(strip.notes(), x, y, onSelect ? 0 : REACH);
    const bar = nearest(strip.bars, x, y, REACH);
    if (note) onNoteClick(note.id);
    else if (bar) onSelect?.(selectionAfterTap(selection, bar.position));
  }

  const help = [onSelect && t("notation.selectHelp"), onNoteClick && t("notation.noteHelp")].filter(
    Boolean,
  );
  const handlers = help.length
    ? { role: "application", tabIndex: 0, onClick, ...keyboard }
    : { role: "img" };
  return (
    <>
      <div
        className={classes.surface}
        aria-label={[t("notation.music"), ...help].join(" ")}
        {...handlers}
      >
        {selected.map((box, index) => (
          <div key={index} className={classes.selected} style={styleOf(box)} />
        ))}
        {cursorBoxes.map((box, index) => (
          <Marker
            key={index}
            className={classes.cursor}
            style={styleOf(box)}
            line={index ? undefined : (tops[box.strip] ?? 0) + box.y}
          />
        ))}
        {focus && (
          <Marker
            className={classes.focus}
            style={styleOf(focus.box)}
            line={(tops[focus.box.strip] ?? 0) + focus.box.y}
          />
        )}
        <Art strips={strips} scale={scale} printing={printing} noteStyles={noteStyles} />
      </div>
      {help.length > 0 && (
        <VisuallyHidden role="status">
          {focus &&
            [
              t("notation.bar", { position: focus.bar }),
              focus.note && noteStyles?.[focus.note]?.label,
            ].join(" ")}{" "}
          {selection && t("notation.selected", { ...selection })}
        </VisuallyHidden>
      )}
    </>
  );
}

function topsOf(strips: Strip[], scale: number): number[] {
  let top = 0;
  return strips.map((strip) => (top += heightPx(strip, scale)) - heightPx(strip, scale));
}

/** Comes into view whenever its `line` changes. */
function Marker({ line, ...props }: { line?: number; className?: string; style: object }) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (line !== undefined) ref.current?.scrollIntoView({ block: "nearest" });
  }, [line]);
  return <div ref={ref} {...props} />;
}
