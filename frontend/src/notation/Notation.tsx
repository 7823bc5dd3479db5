import { SegmentedControl } from "@mantine/core";
import { useElementSize, useLocalStorage } from "@mantine/hooks";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { OpeningLine, Titles } from "./Heading";
import { JianpuView } from "./jianpu/JianpuView";
import classes from "./Notation.module.css";
import { excerptOf, type BarRange, type Sheet } from "./sheet";
import { StaffView } from "./staff/StaffView";
import { usePrinting } from "./usePrinting";
import type { Interaction } from "./view";

/** The 180 mm between an A4 page's margins, in units that make a digit 13 points. */
const A4_WIDTH = 780;
/** A narrower screen shows this many units at a smaller size, to keep two or three bars on a line. */
const LEAST_WIDTH = 390;

export interface NotationProps extends Interaction {
  sheet: Sheet;
  /** Called when staff notation is shown, and again when `sheet` changes. Without it there is only jianpu. */
  musicXml?: () => Promise<string>;
  /** Shows only these bars. */
  bars?: BarRange;
  /** Shows only the parts with these indexes. */
  parts?: readonly number[];
  /** Where the title and credits appear. A page with its own heading wants "print". */
  titles?: "always" | "print" | "never";
}

/** A score in jianpu or staff notation, as the reader last chose. */
export function Notation({
  sheet,
  musicXml,
  bars,
  parts,
  titles = "always",
  ...interaction
}: NotationProps) {
  const { t } = useTranslation();
  const [kind, setKind] = useLocalStorage({
    key: "mused-notation",
    defaultValue: "jianpu",
    getInitialValueInEffect: false,
  });
  const { ref, width: widthPx } = useElementSize<HTMLDivElement>();
  const printing = usePrinting();
  const width = printing ? A4_WIDTH : Math.max(LEAST_WIDTH, Math.floor(widthPx));

  // By value, so that a caller who writes them in place does not cause a new layout with each render.
  const [first, last, partList] = [bars?.first ?? 1, bars?.last ?? Infinity, parts?.join()];
  const excerpt = useMemo(
    () => excerptOf(sheet, { first, last }, partList?.split(",").map(Number)),
    [sheet, first, last, partList],
  );

  const view = {
    sheet,
    excerpt,
    width,
    surface: { ...interaction, scale: widthPx / width, printing },
  };
  const isStaff = kind === "staff" && musicXml;
  const hasTitles = titles === "always" || (titles === "print" && printing);
  return (
    <div ref={ref} className={classes.notation}>
      {musicXml && (
        <div className={classes.switch}>
          <SegmentedControl
            size="xs"
            aria-label={t("notation.kind")}
            value={kind}
            onChange={setKind}
            data={[
              { value: "jianpu", label: t("notation.jianpu") },
              { value: "staff", label: t("notation.staff") },
            ]}
          />
        </div>
      )}
      {hasTitles && <Titles sheet={sheet} />}
      <div className={classes.opening}>
        {!isStaff && <OpeningLine opening={excerpt.opening} />}
        {!isStaff && first === 1 && <span>{sheet.tempo_text}</span>}
        {hasTitles && <span className={classes.credits}>{sheet.credits?.join("\n")}</span>}
      </div>
      {(widthPx > 0 || printing) &&
        (isStaff ? <StaffView {...view} musicXml={musicXml} /> : <JianpuView {...view} />)}
    </div>
  );
}
