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

export function KeyGuide({ hasRubric, hasSound }: { hasRubric: boolean; hasSound: boolean }) {
  const { t } = useTranslation();
  const useless = [
    ...(hasRubric ? [] : ["criterion"]),
    ...(hasSound ? [] : ["play", "seek", "speed"]),
  ];
  return (
    <dl className={classes.keys}>
      {KEYS.filter(([name]) => !useless.includes(name)).map(([name, keys]) => (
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
