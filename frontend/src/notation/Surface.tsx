import { VisuallyHidden } from "@mantine/core";
import { memo, useEffect, useMemo, useRef, type MouseEvent } from "react";
import { useTranslation } from "react-i18next";
import {
  barsOf,
  lineAt,
  nearest,
  notesOf,
  selectionAfterTap,
  type Placed,
  type Strip,
} from "./strips";
import classes from "./Surface.module.css";
import { useKeyboard } from "./useKeyboard";
import type { Interaction } from "./view";

/** How far from a bar or note a finger may land. */
const REACH = 24;

/** Shows strips of either notation, and adds everything that is pointed at, picked or followed. */
export function Surface({
  strips,
  scale,
  ...interaction
}: Interaction & { strips: Strip[]; scale: number }) {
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
        <Art strips={strips} scale={scale} noteStyles={noteStyles} />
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

/** Whole pixels, so that rounding does not add up over a long score. */
const heightPx = (strip: Strip, scale: number) => Math.ceil(strip.height * scale);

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

const Art = memo(function Art(
  props: Pick<Interaction, "noteStyles"> & { strips: Strip[]; scale: number },
) {
  const { strips, scale, noteStyles } = props;
  return strips.map((strip) => (
    <div key={strip.key} className={classes.strip} style={{ height: heightPx(strip, scale) }}>
      <svg viewBox={`0 0 ${strip.width} ${strip.height}`} aria-hidden>
        {noteStyles && <Styled strip={strip} noteStyles={noteStyles} />}
        {strip.art}
      </svg>
    </div>
  ));
});

function Styled({
  strip,
  noteStyles,
}: Required<Pick<Interaction, "noteStyles">> & { strip: Strip }) {
  return strip.notes().map(({ id, x, y, width, height, labelY }, index, all) => {
    const style = noteStyles[id];
    return (
      style && (
        <g key={index} className={classes.styled} style={{ color: style.colour }}>
          <rect x={x} y={y} width={width} height={height} rx={4} />
          {all[index - 1]?.id !== id && (
            <text x={x + Math.min(width, 16) / 2} y={labelY}>
              {style.label}
            </text>
          )}
        </g>
      )
    );
  });
}
