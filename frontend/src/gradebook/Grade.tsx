import type { TFunction } from "i18next";
import type { Cell } from "./cells";
import classes from "./Grade.module.css";

/** A grade and what is to be said of it. It takes `t`, since a hook in each of a thousand cells is slow. */
export function Grade({ cell, t }: { cell: Cell; t: TFunction }) {
  const { status, grade, automatic, late } = cell;
  const word = t(`gradebook.status.${status}`);
  const notes = [
    automatic && t("gradebook.auto"),
    grade !== null && status !== "marked" && !(automatic && status === "to_mark") && word,
    late && t("gradebook.late"),
  ].filter(Boolean);
  return (
    <span className={classes.grade} data-status={status}>
      {grade === null ? word : automatic ? <i>{grade}</i> : <b>{grade}</b>}
      {notes.length > 0 && <small>{notes.join(" · ")}</small>}
    </span>
  );
}
