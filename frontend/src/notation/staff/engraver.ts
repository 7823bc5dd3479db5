/** Staff notation by OpenSheetMusicDisplay. This module is large, and is imported only when it is needed. */

import {
  OpenSheetMusicDisplay,
  type GraphicalMeasure,
  type MusicSystem,
} from "opensheetmusicdisplay";
import { noteId, type BarRange, type Sheet } from "../sheet";
import type { BarBox, NoteBox, Stop } from "../strips";

export interface StaffPage {
  svg: Element;
  width: number;
  height: number;
  bars: BarBox[];
  notes: NoteBox[];
}

export interface StaffSetting {
  bars: BarRange;
  parts: number[];
  width: number;
  paged: boolean;
}

export type EngraveStaff = (setting: StaffSetting) => StaffPage[];

const ZOOM = 0.7;
/** The library measures in staff spaces of ten pixels. */
const SPACE = 10 * ZOOM;
const STAFF_SPACES = 4;
/** Too low for two systems. With a page for each, the browser can break between them wherever the paper ends. */
const ONE_SYSTEM_PAGE = [180, 1] as const;
/** In staff spaces. The library leaves road-map signs and the tails of letters out of a system's height. */
const [TOP_MARGIN, PAGED_TOP_MARGIN, PAGED_BOTTOM_MARGIN] = [2, 3, 1];
const TIME_TOLERANCE = 0.002;

export async function loadStaff(musicXml: string, sheet: Sheet): Promise<EngraveStaff> {
  const host = document.createElement("div");
  const display = new OpenSheetMusicDisplay(host, {
    autoResize: false,
    disableCursor: true,
    drawUpToMeasureNumber: 1, // or loading would lay out the whole piece, only to do it again
    drawCredits: false,
    drawPartNames: new Set(sheet.rows.map(({ part }) => part)).size > 1,
    drawMeasureNumbersOnlyAtSystemStart: true,
    autoGenerateMultipleRestMeasuresFromRestMeasures: false,
  });
  const rules = display.EngravingRules;
  rules.PageLeftMargin = 2;
  rules.PageRightMargin = rules.PageBottomMargin = 1;
  if (sheet.tempo_text) rules.MetronomeMarkYShift -= 3.5; // or the two are drawn over each other
  // As a document, since the library would take a string that it does not recognise for an address.
  await display.load(new DOMParser().parseFromString(musicXml, "application/xml"));
  display.Sheet.SourceMeasures.forEach((measure, index) => {
    measure.MeasureNumber = measure.MeasureNumberXML = index + 1;
    measure.ImplicitMeasure = false;
  });

  return ({ bars, parts, width, paged }) => {
    const { Instruments: all } = display.Sheet;
    const changed = all.filter((part, index) => part.Visible !== parts.includes(index));
    for (const part of changed) part.Visible = !part.Visible;
    display.setOptions({ drawFromMeasureNumber: bars.first, drawUpToMeasureNumber: bars.last });
    if (paged) display.setCustomPageFormat(...ONE_SYSTEM_PAGE);
    else display.setPageFormat("Endless");
    rules.PageTopMargin = rules.PageTopMarginNarrow = paged ? PAGED_TOP_MARGIN : TOP_MARGIN;
    display.Zoom = ZOOM;
    host.style.cssText = `position: fixed; visibility: hidden; width: ${width}px`;
    document.body.append(host); // Only there can text be measured.
    try {
      if (changed.length) display.updateGraphic();
      display.render();
    } finally {
      host.remove();
    }
    return [...host.querySelectorAll("svg")].map((svg, index) => {
      const systems = display.GraphicSheet.MusicPages[index]?.MusicSystems ?? [];
      const placed = systems.flatMap((system) => placesIn(system, sheet));
      const box = systems[0]?.PositionAndShape;
      const drawing = svg.cloneNode(true) as SVGElement;
      drawing.style.overflow = "visible";
      return {
        svg: drawing,
        width,
        height:
          paged && box
            ? (box.AbsolutePosition.y + box.BorderBottom + PAGED_BOTTOM_MARGIN) * SPACE
            : Number(svg.getAttribute("height")),
        bars: placed.map(({ bar }) => bar),
        notes: placed
          .flatMap(({ notes }) => notes)
          .sort((a, b) => a.labelY - b.labelY || a.x - b.x),
      };
    });
  };
}

function placesIn(system: MusicSystem, sheet: Sheet) {
  return system.GraphicalMeasures.flatMap((column) => {
    const staves = column.filter((measure) => measure?.isVisible());
    const [top, bottom] = [staves[0], staves.at(-1)];
    const index = top?.parentSourceMeasure.measureListIndex ?? -1;
    const written = sheet.bars[index];
    if (!top || !bottom || !written) return [];
    const { AbsolutePosition: corner, Size: size } = top.PositionAndShape;
    const times = new Map(
      staves.flatMap(({ staffEntries }) =>
        staffEntries.map((entry): Stop => [
          4 * entry.relInMeasureTimestamp.RealValue,
          entry.PositionAndShape.AbsolutePosition.x * SPACE,
        ]),
      ),
    );
    const bar: BarBox = {
      position: index + 1,
      onsetBeats: written.onset_beats,
      x: corner.x * SPACE,
      y: (corner.y - 2) * SPACE,
      width: size.width * SPACE,
      height: (bottom.PositionAndShape.AbsolutePosition.y - corner.y + STAFF_SPACES + 4) * SPACE,
      stops: [
        ...[...times].sort(([a], [b]) => a - b),
        [written.beats, (corner.x + size.width) * SPACE],
      ],
    };
    return { bar, notes: staves.flatMap((measure) => notesIn(measure, sheet, index)) };
  });
}

/** A note is known by its part, its voice and its time. */
function notesIn(measure: GraphicalMeasure, sheet: Sheet, index: number): NoteBox[] {
  const bar = sheet.bars[index];
  const instrument = measure.ParentStaff.ParentInstrument;
  const part = instrument.GetMusicSheet.Instruments.indexOf(instrument);
  const staffY = measure.PositionAndShape.AbsolutePosition.y;
  return measure.staffEntries.flatMap((entry) =>
    entry.graphicalVoiceEntries.flatMap(({ parentVoiceEntry: voice, notes }) => {
      const row = sheet.rows.findIndex(
        ({ id }) => id === `${part}.${voice.ParentVoice.VoiceId - 1}`,
      );
      const at = 4 * entry.relInMeasureTimestamp.RealValue + TIME_TOLERANCE;
      const note = bar?.rows[row]?.findLast((note) => !note.grace && note.at <= at);
      if (!bar || !note || voice.IsGrace || at >= note.at + note.beats || !notes.length) return [];
      const ys = notes.map(({ PositionAndShape }) => PositionAndShape.AbsolutePosition.y);
      const [high, low] = [Math.min(...ys), Math.max(...ys)];
      return {
        id: noteId(sheet, bar, row, note.index),
        bar: index + 1,
        x: (entry.PositionAndShape.AbsolutePosition.x - 1.1) * SPACE,
        y: (high - 1.1) * SPACE,
        width: 2.2 * SPACE,
        height: (low - high + 2.2) * SPACE,
        labelY: (staffY - 2.4) * SPACE,
      };
    }),
  );
}
