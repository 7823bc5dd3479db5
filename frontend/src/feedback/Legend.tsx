import { useTranslation } from "react-i18next";
import classes from "./Feedback.module.css";
import { COMMENT_SIGN, SIGNS, signsOf, WORST_FIRST, type NoteResult } from "./verdicts";

/** The signs that this take has, and how many of each. */
export function Legend({ results, commented }: { results: NoteResult[]; commented: boolean }) {
  const { t } = useTranslation();
  const signs = results.flatMap(signsOf);
  return (
    <ul className={classes.legend} aria-label={t("feedback.legend")}>
      {WORST_FIRST.filter((sign) => signs.includes(sign)).map((sign) => (
        <li key={sign}>
          <b style={{ color: SIGNS[sign].colour }}>{SIGNS[sign].label}</b>
          {t(`feedback.signs.${sign}`)} ({signs.filter((each) => each === sign).length})
        </li>
      ))}
      {commented && (
        <li>
          <b>{COMMENT_SIGN}</b>
          {t("feedback.commented")}
        </li>
      )}
    </ul>
  );
}
