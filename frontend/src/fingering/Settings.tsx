import { NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { keyLabel } from "../library/naming";
import classes from "./Fingering.module.css";
import type { Change, Instrument } from "./requests";
import type { Editing } from "./useDraft";

const INSTRUMENTS = ["guzheng", "piano"] as const;

interface Props extends Editing {
  onInstrument: (instrument: Instrument) => void;
}

export function Settings({ draft, busy, change, onInstrument }: Props) {
  const { t } = useTranslation();
  const { fingering, tunings, methods } = draft.view;
  /** Says what was chosen for the teacher, while that is the choice in force. */
  const automatic = (own: string, choice?: string | null) => ({
    value: "",
    label:
      choice && !own && !busy ? t("fingering.automatic", { choice }) : t("fingering.chooseForMe"),
  });
  return (
    <div className={classes.settings}>
      <NativeSelect
        label={t("fingering.instrument")}
        value={draft.instrument}
        onChange={({ target }) => onInstrument(target.value as Instrument)}
        data={INSTRUMENTS.map((value) => ({ value, label: t(`fingering.instruments.${value}`) }))}
      />
      {draft.instrument === "guzheng" && (
        <NativeSelect
          label={t("fingering.tuning")}
          value={draft.key}
          onChange={({ target }) => change({ key: target.value as Change["key"] })}
          data={[
            automatic(draft.key, fingering?.tuning && keyLabel(fingering.tuning)),
            ...tunings.map((value) => ({ value, label: keyLabel(value) })),
          ]}
        />
      )}
      <NativeSelect
        label={t("fingering.method")}
        value={draft.method}
        onChange={({ target }) => change({ method: target.value as Change["method"] })}
        data={[
          automatic(draft.method, fingering && t(`fingering.methods.${fingering.method}`)),
          ...methods.map((value) => ({ value, label: t(`fingering.methods.${value}`) })),
        ]}
      />
    </div>
  );
}
