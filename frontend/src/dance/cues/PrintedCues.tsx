import { useTranslation } from "react-i18next";
import { formatClock } from "../../i18n/format";
import { type Chart, type Eight } from "../chart";
import { metreLabel } from "../naming";
import { BySection, Timing } from "./BySection";
import classes from "./PrintedCues.module.css";
import { PARTS, useEightName } from "./lines";

export function PrintedCues({ title, chart }: { title: string; chart: Chart }) {
  const { t } = useTranslation();
  const nameOf = useEightName(chart);
  const facts = [
    chart.tempo_bpm && t("dance.bpm", { bpm: String(Math.round(chart.tempo_bpm)) }),
    chart.beats_per_bar && metreLabel(chart.beats_per_bar),
    formatClock(chart.duration_s),
    chart.sections.map(({ label }) => label).join(" – "),
  ];
  const line = (eight: Eight) => (
    <tr>
      <th scope="row">
        {nameOf(eight)} <Timing chart={chart} eight={eight} />
      </th>
      {PARTS.map((part) => (
        <td key={part}>{eight.notes.map((note) => note[part]).join("\n")}</td>
      ))}
    </tr>
  );
  return (
    <article className={classes.printed}>
      <h1>{title}</h1>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      <table>
        <thead>
          <tr>
            <th>{t("dance.cues.place")}</th>
            {PARTS.map((part) => (
              <th key={part}>{t(`dance.cues.parts.${part}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          <BySection chart={chart} line={line}>
            {(heading) => (
              <tr className={classes.band}>
                <td colSpan={1 + PARTS.length}>{heading}</td>
              </tr>
            )}
          </BySection>
        </tbody>
      </table>
    </article>
  );
}
