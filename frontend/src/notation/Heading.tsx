import { useTranslation } from "react-i18next";
import { drawOpeningLine } from "./jianpu/directions";
import { Inked } from "./jianpu/Inked";
import { measureWords } from "./jianpu/measure";
import classes from "./Notation.module.css";
import type { Opening, Sheet } from "./sheet";

export function Titles({ sheet: { title, subtitles = [] } }: { sheet: Sheet }) {
  return (
    <>
      {title && <div className={classes.title}>{title}</div>}
      {subtitles.map((subtitle, index) => (
        <div key={index} className={classes.subtitle}>
          {subtitle}
        </div>
      ))}
    </>
  );
}

/** The key, metre and tempo, which jianpu states once above its first line. */
export function OpeningLine({ opening }: { opening: Opening }) {
  const { t } = useTranslation();
  const { ink, width, height } = drawOpeningLine(opening, measureWords);
  const label = t("notation.opening", {
    key: opening.key ?? "",
    metre: opening.metre?.join("/") ?? "",
  });
  return (
    <svg width={width} height={height} role="img" aria-label={label}>
      <Inked ink={ink} />
    </svg>
  );
}
