import { Kbd } from "@mantine/core";
import { useTranslation } from "react-i18next";
import classes from "./Fingering.module.css";

const KEYS = {
  along: "← →",
  across: "↑ ↓",
  choose: "1–5",
  doubt: "N",
  keep: "K",
  unlock: "Delete",
  undo: "Z",
  play: "Space",
};

export function KeyGuide() {
  const { t } = useTranslation();
  return (
    <ul className={classes.keys} aria-label={t("fingering.keys.title")}>
      {(Object.keys(KEYS) as (keyof typeof KEYS)[]).map((name) => (
        <li key={name}>
          <Kbd size="xs">{KEYS[name]}</Kbd> {t(`fingering.keys.${name}`)}
        </li>
      ))}
    </ul>
  );
}
