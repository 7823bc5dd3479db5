import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import { useGroups } from "../classrooms/classes";
import { formatMoment } from "../i18n/format";
import type { Assignment } from "./assignments";

export const hasPassed = (moment: string | null) => !!moment && new Date(moment) <= new Date();

/** One line on whom an assignment is for, and when. */
export function useFacts(assignment: Assignment): string {
  const { t, i18n } = useTranslation();
  const { student, group, opens_at: opens, due_at: due } = assignment;
  const groups = useGroups(assignment.classroom.id).data;
  const at = (moment: string) => ({ time: formatMoment(moment, i18n.language) });
  const facts = [
    student ? nameOf(student) : groups?.find(({ id }) => id === group)?.name,
    !hasPassed(opens) && t("assignments.opens", at(opens)),
    due ? t("assignments.due", at(due)) : t("assignments.noDue"),
  ];
  return facts.filter(Boolean).join(" · ");
}
