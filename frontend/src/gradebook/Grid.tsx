import { Paper, VisuallyHidden } from "@mantine/core";
import { memo, type MouseEvent } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { nameOf } from "../accounts/session";
import type { Schemas } from "../api/types";
import { formatDay, schoolClock } from "../i18n/format";
import { pathOf } from "./cells";
import { Grade } from "./Grade";
import classes from "./Grid.module.css";

interface Props {
  classroom: number;
  assignments: Schemas["GradebookColumn"][];
  students: Schemas["GradebookRow"][];
}

/** Scrolls both ways, with the names, the titles and the averages held in view. */
export function Grid({ classroom, assignments, students }: Props) {
  const { t, i18n } = useTranslation();
  const navigate = useNavigate();

  /** One handler for plain anchors, which cost far less than the router's links by the thousand. */
  function follow(event: MouseEvent) {
    const path = (event.target as Element).closest("a")?.getAttribute("href");
    if (!path || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    void navigate(path);
  }

  return (
    <Paper withBorder className={classes.frame}>
      <table className={classes.grid} aria-label={t("gradebook.title")} onClick={follow}>
        <thead>
          <tr>
            <th scope="col">{t("gradebook.student")}</th>
            <th scope="col">{t("gradebook.average")}</th>
            {assignments.map(({ id, title, due_at }) => (
              <th key={id} scope="col">
                <a href={`/assignments/${id}`} title={title}>
                  {title}
                </a>
                {due_at && (
                  <small>{formatDay(schoolClock(due_at).slice(0, 10), i18n.language)}</small>
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {students.map((student) => (
            <StudentRow key={student.id} {...{ classroom, assignments, student }} />
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{t("gradebook.average")}</th>
            <td />
            {assignments.map(({ id, average }) => (
              <td key={id}>{average ?? <Dash meaning={t("gradebook.noGrade")} />}</td>
            ))}
          </tr>
        </tfoot>
      </table>
    </Paper>
  );
}

const StudentRow = memo(function StudentRow(
  props: Omit<Props, "students"> & { student: Schemas["GradebookRow"] },
) {
  const { classroom, assignments, student } = props;
  const { t } = useTranslation();
  return (
    <tr>
      <th scope="row">
        <a href={`/classes/${classroom}/students/${student.id}`}>{nameOf(student)}</a>
        <small>
          {student.username} {student.past && `· ${t("gradebook.hasLeft")}`}
        </small>
      </th>
      <td>
        {student.average ?? <Dash meaning={t("gradebook.noGrade")} />}
        {student.missing > 0 && <small>{t("gradebook.missing", { count: student.missing })}</small>}
      </td>
      {assignments.map(({ id }, column) => {
        const cell = student.cells[column];
        return (
          <td key={id}>
            {cell ? (
              <a href={pathOf(cell, id)}>
                <Grade cell={cell} t={t} />
              </a>
            ) : (
              <Dash meaning={t("gradebook.notAssigned")} />
            )}
          </td>
        );
      })}
    </tr>
  );
});

function Dash({ meaning }: { meaning: string }) {
  return (
    <>
      <span aria-hidden>–</span>
      <VisuallyHidden>{meaning}</VisuallyHidden>
    </>
  );
}
