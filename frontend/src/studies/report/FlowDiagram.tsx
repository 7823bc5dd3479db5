import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import classes from "./Report.module.css";

/** Everyone who was invited, down to those who were analysed. It is text, so it reads aloud in order. */
export function FlowDiagram({
  flow: { counts, arms },
  isDrawn,
}: {
  flow: Schemas["Flow"];
  isDrawn: boolean;
}) {
  const { t } = useTranslation();
  const unanswered = counts.invited - counts.consented - counts.declined;
  return (
    <div className={classes.flow}>
      <Box label={t("studies.flow.invited")} count={counts.invited} />
      <Losses counts={{ declined: counts.declined, unanswered }} />
      <Box label={t("studies.flow.consented")} count={counts.consented} />
      <Losses counts={{ withdrawn: counts.withdrawn_before_allocation }} />
      <Box
        label={t(isDrawn ? "studies.flow.randomised" : "studies.flow.placed")}
        count={counts.allocated}
      />
      <div className={classes.arms} data-wraps={arms.length > 2}>
        {arms.map(({ arm, name, counts: own }) => (
          <div key={arm} className={classes.flow}>
            <Box label={name} count={own.allocated} />
            <Losses counts={{ withdrawn: own.withdrawn, missing: own.missing }} />
            <Box label={t("studies.flow.analysed")} count={own.analysed} />
          </div>
        ))}
      </div>
    </div>
  );
}

function Box({ label, count }: { label: string; count: number }) {
  return (
    <div className={classes.box}>
      {label} <b>{count}</b>
    </div>
  );
}

type Loss = "declined" | "unanswered" | "withdrawn" | "missing";

function Losses({ counts }: { counts: Partial<Record<Loss, number>> }) {
  const { t } = useTranslation();
  return (
    <div className={classes.losses}>
      {(Object.keys(counts) as Loss[]).map((name) => (
        <div key={name}>
          {t(`studies.flow.${name}`)}&nbsp;<b>{counts[name]}</b>
        </div>
      ))}
    </div>
  );
}
