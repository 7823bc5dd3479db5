import { Button, Group, Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { AudioWaveform } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Assigned } from "../../feedback/assigned";
import type feedback from "../../feedback/strings/en";
import type { Take } from "../../feedback/takes";
import { keyLabel } from "../../library/naming";

const OUT_OF_TUNE = ["guzheng_string_flat", "guzheng_string_sharp"];

function TunerLink({ assignment: { options } }: { assignment: Assigned }) {
  const { t } = useTranslation();
  const tuning = String(options.tuning);
  const [, setTunersKey] = useLocalStorage({ key: "mused-tuning" });
  return (
    <Button
      component={Link}
      to="/guzheng/tuner"
      onClick={() => setTunersKey(tuning)}
      variant="light"
      px="sm"
      flex="none"
      leftSection={<AudioWaveform size={16} />}
    >
      {t("guzhengExercise.tune", { key: keyLabel(tuning) })}
    </Button>
  );
}

export function Preparation({ assignment }: { assignment: Assigned }) {
  const { t } = useTranslation();
  return (
    <Group gap="xs" wrap="nowrap">
      <TunerLink assignment={assignment} />
      <Text size="xs" c="dimmed">
        {t("guzhengExercise.film")}
      </Text>
    </Group>
  );
}

/** The way to the tuner when a remark names a string, and the techniques that were heard. */
export function Findings(props: { assignment: Assigned; take: Take }) {
  const { remarks = [], notes = [] } = props.take.assessment ?? {};
  const { t } = useTranslation();
  const heard = [...new Set(notes.flatMap(({ techniques }) => techniques))].map((name) =>
    t(`feedback.techniques.${name as keyof typeof feedback.techniques}`),
  );
  return (
    <>
      {remarks.some(({ code }) => OUT_OF_TUNE.includes(code)) && (
        <Group>
          <TunerLink assignment={props.assignment} />
        </Group>
      )}
      {heard.length > 0 && (
        <Text size="sm">{t("guzhengExercise.heard", { techniques: heard.join(" · ") })}</Text>
      )}
    </>
  );
}
