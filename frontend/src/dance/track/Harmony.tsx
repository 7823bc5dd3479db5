import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { finalOf, MODES, TONICS, useKeyLabel } from "../naming";
import type { Analysis, Corrections } from "../tracks";
import { Choice } from "./Settling";
import type { Correct } from "./useCorrecting";

type Scale = Schemas["Scale"];

const MINOR_TONICS = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "G#", "A", "Bb", "B"];
const KEYS = [
  ...TONICS.map((tonic) => `${tonic} major`),
  ...MINOR_TONICS.map((tonic) => `${tonic} minor`),
];
const SCALES = TONICS.flatMap((_, gong) => MODES.map((mode) => `${gong} ${mode}`));

const choiceOf = (scale: Scale | "none" | null) =>
  scale && scale !== "none" ? `${scale.gong} ${scale.mode}` : "none";

function scaleOf(choice: string): NonNullable<Corrections["pentatonic"]> {
  const [gong, mode] = choice.split(" ");
  return mode ? { gong: Number(gong), mode: mode as Scale["mode"] } : "none";
}

export function Harmony({ analysis, correct }: { analysis: Analysis; correct?: Correct }) {
  const { t } = useTranslation();
  const keyLabel = useKeyLabel();
  const { findings, corrections } = analysis;

  function scaleLabel(choice: string): string {
    const scale = scaleOf(choice);
    if (scale === "none") return t("dance.harmony.notPentatonic");
    const mode = t(`dance.harmony.modes.${scale.mode}`);
    return t("dance.harmony.scale", {
      final: finalOf(scale),
      mode,
      gong: finalOf({ ...scale, mode: "gong" }),
    });
  }

  return (
    <>
      <Choice
        name={t("dance.key")}
        choices={KEYS}
        labelOf={keyLabel}
        found={findings.key}
        settled={corrections.key}
        onSettle={correct && ((key) => correct({ key }))}
      />
      <Choice
        name={t("dance.harmony.mode")}
        choices={["none", ...SCALES]}
        labelOf={scaleLabel}
        found={choiceOf(findings.pentatonic)}
        settled={corrections.pentatonic && choiceOf(corrections.pentatonic)}
        onSettle={correct && ((choice) => correct({ pentatonic: choice ? scaleOf(choice) : null }))}
      />
      <Text size="sm">
        {t("dance.harmony.byModel", { scale: scaleLabel(choiceOf(findings.pentatonic)) })}
        <br />
        {t("dance.harmony.byRule", { scale: scaleLabel(choiceOf(findings.pentatonic_by_rule)) })}
      </Text>
    </>
  );
}
