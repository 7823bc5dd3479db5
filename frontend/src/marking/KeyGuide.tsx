import { Kbd } from "@mantine/core";
import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import classes from "./Marking.module.css";

const KEYS = [
  ["digits", "0–9"],
  ["criterion", "↑ ↓"],
  ["confirm", "Enter"],
  ["accept", "A"],
  ["play", "Space"],
  ["seek", "← →"],
  ["speed", "S F"],
  ["comment", "C"],
  ["again", "R"],
  ["move", "P N"],
  ["leave", "Esc"],
] as const;

export function KeyGuide({ hasRubric }: { hasRubric: boolean }) {
  const { t } = useTranslation();
  return (
    <dl className={classes.keys}>
      {KEYS.filter(([name]) => hasRubric || name !== "criterion").map(([name, keys]) => (
        <Fragment key={name}>
          <dt>
            {keys.split(" ").map((key) => (
              <Kbd key={key} size="xs">
                {key}
              </Kbd>
            ))}
          </dt>
          <dd>{t(`marking.keys.${name}`)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
