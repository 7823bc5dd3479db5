import { UnstyledButton } from "@mantine/core";
import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import { isPassing } from "../api/problem";
import { useExplain } from "../i18n/explain";
import classes from "./Editor.module.css";
import type { Session } from "./Session";
import { spanOfProblem } from "./text/spans";
import { select } from "./text/view";
import { useSessionState } from "./useSessionState";

/** The error or the warnings, each leading to its place. The box keeps its height, so the text never jumps. */
export function Problems({ session }: { session: Session }) {
  const { t } = useTranslation();
  const explain = useExplain();
  const error = useSessionState(session, "error");
  const good = useSessionState(session, "good");
  const problems = error ? [error] : (good?.preview.warnings ?? []);

  function reach(index: number) {
    if (isPassing(error)) session.preview();
    else select(session.view, spanOfProblem(session.view.state, index));
  }

  return (
    <ul className={classes.problems} aria-label={t("editor.problems")}>
      {problems.map((problem, index) => (
        <li key={index}>
          <UnstyledButton className={classes.problem} onClick={() => reach(index)}>
            {error ? (
              <CircleAlert size={16} color="var(--mantine-color-error)" />
            ) : (
              <TriangleAlert size={16} color="var(--mantine-color-yellow-8)" />
            )}
            <span>
              {explain(problem)} {error && good && t("editor.lastGood")}
            </span>
          </UnstyledButton>
        </li>
      ))}
      {good && problems.length === 0 && (
        <li className={classes.problem}>
          <CircleCheck size={16} color="var(--accent)" />
          {t("editor.noProblems")}
        </li>
      )}
    </ul>
  );
}
