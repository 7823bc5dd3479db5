import { SegmentedControl, Text, UnstyledButton } from "@mantine/core";
import { Check, ChevronLeft, ChevronRight, CircleHelp, LockOpen, Undo2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Notice } from "../api/types";
import { useExplain } from "../i18n/explain";
import { MarkSign } from "../notation/MarkSign";
import type { Choice } from "./choices";
import classes from "./Fingering.module.css";
import type { Commands } from "./useCommands";

const ICONS = {
  previous: ChevronLeft,
  next: ChevronRight,
  doubt: CircleHelp,
  keep: Check,
  unlock: LockOpen,
  undo: Undo2,
};

interface Props extends Commands {
  notices: readonly Notice[];
}

export function Palette(props: Props) {
  const { note, tone, choices, commands, select, lock } = props;
  const { t } = useTranslation();
  const nameOf = useChoiceName();
  return (
    <div className={classes.palette}>
      <div className={classes.about}>
        <Description {...props} />
        {note && note.tones.length > 1 && (
          <SegmentedControl
            size="xs"
            flex="none"
            aria-label={t("fingering.tone")}
            value={String(tone)}
            onChange={(value) => select(note.id, Number(value))}
            data={note.degrees.map((degree, at) => ({ value: String(at), label: String(degree) }))}
          />
        )}
      </div>
      {choices.length > 0 && (
        <div role="group" aria-label={t("fingering.palette")} className={classes.buttons}>
          {choices.map((choice) => (
            <UnstyledButton
              key={choice.key}
              aria-label={nameOf(choice)}
              aria-pressed={choice.chosen}
              aria-keyshortcuts={choice.key}
              onClick={() => lock(choice.lock)}
            >
              {choice.stroke ? <MarkSign mark={choice.stroke} size={22} /> : <b>{choice.finger}</b>}
              {choice.stroke && <span>{nameOf(choice)}</span>}
            </UnstyledButton>
          ))}
        </div>
      )}
      <div className={classes.buttons} data-plain>
        {(Object.keys(ICONS) as (keyof typeof ICONS)[]).map((name) => {
          const Icon = ICONS[name];
          const label = t(`fingering.${name}`);
          return (
            <UnstyledButton
              key={name}
              aria-label={label}
              aria-disabled={!commands[name]}
              onClick={commands[name]}
            >
              <Icon size={18} />
              {name !== "previous" && name !== "next" && <span>{label}</span>}
            </UnstyledButton>
          );
        })}
      </div>
    </div>
  );
}

function useChoiceName() {
  const { t } = useTranslation();
  return ({ stroke, finger }: Choice) =>
    stroke ? t(`editor.signs.${stroke}`) : t("fingering.finger", { finger: String(finger) });
}

function Description({ note, tone, standing, choices, notices }: Props) {
  const { t } = useTranslation();
  const [explain, nameOf] = [useExplain(), useChoiceName()];
  const { string, pressed, hand } = note?.tones[tone] ?? {};
  const chosen = choices.find((choice) => choice.chosen);
  const why = notices.filter(
    ({ params }) => standing === "unplayable" && params?.bar === note?.bar,
  );
  const facts = [
    t("fingering.bar", { bar: String(note?.bar) }),
    hand && t(`fingering.hands.${hand}`),
    string && t(pressed ? "fingering.pressed" : "fingering.string", { string: String(string) }),
    chosen && nameOf(chosen),
  ];
  return (
    <Text size="sm" role="status">
      {standing ? (
        <>
          <b>{t(`fingering.standings.${standing}`)}</b>
          {" · "}
          {why.length ? why.map(explain).join(" ") : facts.filter(Boolean).join(" · ")}
        </>
      ) : (
        t("fingering.pick")
      )}
    </Text>
  );
}
