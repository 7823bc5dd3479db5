import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import { formatMoment } from "../i18n/format";
import { namesOf } from "../library/naming";
import { usePiece } from "../library/pieces";
import type { Study } from "./studies";
import classes from "./Study.module.css";
import { useNaming } from "./useNaming";

/** What was decided before anyone was invited, and the record of the draw. */
export function DesignFacts({ study }: { study: Study }) {
  const { t, i18n } = useTranslation();
  const naming = useNaming();
  const { test, allocation, ended_at: endedAt } = study;
  const moment = (iso: string) => formatMoment(iso, i18n.language);
  const facts = {
    classes: study.classrooms.map(({ name }) => name).join(" · "),
    subject: t(`studies.subjects.${study.subject}`),
    groups: study.arms.map((arm) => `${arm.name} · ${naming.condition(arm)}`).join("\n"),
    scheme: t(`studies.schemes.${study.scheme}.name`),
    draw:
      allocation?.seed != null &&
      t("studies.facts.drawn", {
        seed: String(allocation.seed),
        moment: moment(allocation.drawn_at),
        name: allocation.drawn_by ? nameOf(allocation.drawn_by) : "–",
      }),
    test: test && (
      <>
        {t(`assignments.kinds.${test.kind}.name`)}
        {test.version && <PieceTitle id={test.version.piece} />}
      </>
    ),
    outcome: naming.outcome(study),
    scoredBy: [study.scored_by, study.rescored && t("studies.facts.rescored")]
      .filter(Boolean)
      .join("\n"),
    ended: endedAt && moment(endedAt),
    information: study.information,
  };
  return (
    <dl className={classes.facts}>
      {(Object.keys(facts) as (keyof typeof facts)[])
        .filter((name) => facts[name])
        .map((name) => (
          <Fragment key={name}>
            <dt>{t(`studies.facts.${name}`)}</dt>
            <dd>{facts[name]}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

function PieceTitle({ id }: { id: number }) {
  const { i18n } = useTranslation();
  const { data } = usePiece(id);
  return data && ` · ${namesOf(data, i18n.language).title}`;
}
