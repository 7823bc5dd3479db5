import { Fragment, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { formatClock } from "../../i18n/format";
import { numbersIn, sectionStretch, sectionTint, type Chart, type Eight } from "../chart";

export function Timing({ chart, eight }: { chart: Chart; eight: Eight }) {
  const { t } = useTranslation();
  const count = eight.beats_s.length;
  return (
    <small>
      {formatClock(eight.start_s)}
      {count > 0 && count !== chart.counts_per_eight && ` · ${t("dance.cues.counts", { count })}`}
    </small>
  );
}

/** Each eight's line, under its section's heading. */
export function BySection(props: {
  chart: Chart;
  line: (eight: Eight) => ReactNode;
  children: (heading: ReactNode, tint: string) => ReactNode;
}) {
  const { chart, line, children } = props;
  const { t } = useTranslation();
  function heading(section: number) {
    const stretch = sectionStretch(chart, section);
    const count = numbersIn(chart, stretch).length;
    const text = (
      <>
        <b>{chart.sections[section]?.label}</b> {formatClock(stretch.start_s)}–
        {formatClock(stretch.end_s)}
        {count > 0 &&
          ` · ${t(chart.counts_per_eight === 6 ? "dance.sixes" : "dance.eights", { count })}`}
      </>
    );
    return children(text, sectionTint(chart, section));
  }
  return chart.eights.map((eight, index) => (
    <Fragment key={index}>
      {eight.section !== chart.eights[index - 1]?.section && heading(eight.section)}
      {line(eight)}
    </Fragment>
  ));
}
