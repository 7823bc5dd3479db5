import { Alert, NativeSelect } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { Waiting } from "../../app/Loaded";
import { ProblemAlert } from "../../app/ProblemAlert";
import type { Sheet } from "../sheet";
import type { Strip } from "../strips";
import { Surface } from "../Surface";
import type { ViewProps } from "../view";
import type { EngraveStaff, StaffPage } from "./engraver";
import { cursorBar, portionsOf } from "./portions";
import classes from "./StaffView.module.css";

/** Drawing is slow, so it waits for typing or resizing to pause. */
const PAUSE_MS = 400;

/** With neither, the MusicXML arrived but could not be read. */
interface Loading {
  engrave?: EngraveStaff;
  problem?: Error;
}

interface Props extends ViewProps {
  musicXml: () => Promise<string>;
}

export function StaffView({ sheet, excerpt, width, surface, musicXml }: Props) {
  const { t } = useTranslation();
  const paged = surface.printing;
  const loading = useStaff(sheet, musicXml);
  const [settledWidth] = useDebouncedValue(width, PAUSE_MS);
  const portions = useMemo(() => portionsOf(excerpt), [excerpt]);
  const [chosen, choose] = useState(0);
  const followed = portions.length > 1 ? cursorBar(sheet, surface.cursor) : undefined;
  const portion =
    portions.find(({ first, last }) => followed && first <= followed && followed <= last) ??
    portions[chosen] ??
    portions[0];

  const [first, last] = paged
    ? [portions[0]?.first, portions.at(-1)?.last]
    : [portion?.first, portion?.last];
  const parts = excerpt.rows.map((row) => sheet.rows[row]?.part).join();
  const drawnWidth = paged ? width : settledWidth;
  const strips = useMemo(() => {
    if (!first || !last) return [];
    const setting = {
      bars: { first, last },
      parts: parts.split(",").map(Number),
      width: drawnWidth,
      paged,
    };
    try {
      return loading?.engrave?.(setting).map(stripOf);
    } catch {
      return undefined;
    }
  }, [loading, first, last, parts, drawnWidth, paged]);

  if (!loading) return <Waiting />;
  if (loading.problem) return <ProblemAlert problem={loading.problem} />;
  if (!strips) return <Alert color="red">{t("notation.cannotDraw")}</Alert>;
  return (
    <>
      {portions.length > 1 && !paged && (
        <NativeSelect
          w="fit-content"
          aria-label={t("notation.portion")}
          value={portion && portions.indexOf(portion)}
          onChange={(event) => choose(Number(event.target.value))}
          data={portions.map((bars, index) => ({
            value: String(index),
            label: t("notation.bars", { ...bars }),
          }))}
        />
      )}
      <Surface strips={strips} {...surface} scale={(surface.scale * width) / drawnWidth} />
    </>
  );
}

/** The last drawing stays up while the next one loads. */
function useStaff(sheet: Sheet, musicXml: () => Promise<string>): Loading | undefined {
  const [loading, setLoading] = useState<Loading>();
  const [settled] = useDebouncedValue(sheet, PAUSE_MS);
  const fetchXml = useEffectEvent(musicXml);
  useEffect(() => {
    let isWanted = true;
    void Promise.all([fetchXml(), import("./engraver")])
      .then(
        ([xml, { loadStaff }]) =>
          loadStaff(xml, settled).then(
            (engrave) => ({ engrave }),
            () => ({}),
          ),
        (problem: Error) => ({ problem }),
      )
      .then((loaded) => isWanted && setLoading(loaded));
    return () => {
      isWanted = false;
    };
  }, [settled]);
  return loading;
}

function stripOf({ svg, notes, ...page }: StaffPage): Strip {
  const art = <g className={classes.staff} ref={(group) => group?.replaceChildren(svg)} />;
  return { ...page, art, notes: () => notes };
}
