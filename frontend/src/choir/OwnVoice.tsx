import { Alert, Anchor, Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { AudioLines } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Take } from "../feedback/takes";
import type { Homework } from "../homework/standing";
import { ownRangeQuery } from "./requests";
import type { Voice } from "./voices";

/** The student's voice part or, if they have nothing to sing, what to do about it. */
export function OwnVoice({ homework }: { homework: Homework }) {
  const { t } = useTranslation();
  const range = useQuery(ownRangeQuery).data?.range;
  const finder = { component: Link, to: `/voice?homework=${homework.id}` };
  const label = t(range ? "choir.range.again" : "choir.range.title");
  if (homework.section) {
    return (
      <Group justify="space-between" gap="0.25rem 1rem">
        <Text fw={600}>
          {t("choir.youSing", { voice: t(`choir.voices.${homework.section as Voice}`) })}
        </Text>
        <Anchor {...finder} size="sm">
          {label}
        </Anchor>
      </Group>
    );
  }
  if (homework.no_part?.code === "voice_part_rests") {
    return <Alert color="gray">{t("choir.resting")}</Alert>;
  }
  return (
    <Alert icon={<AudioLines />} title={t("choir.unplaced.title")}>
      {t(range ? "choir.unplaced.waiting" : "choir.unplaced.findRange")}
      <Group mt="sm">
        <Button {...finder} variant={range ? "default" : "filled"}>
          {label}
        </Button>
      </Group>
    </Alert>
  );
}

export function SungAs({ take }: { take: Take }) {
  const { t } = useTranslation();
  if (!take.section) return null;
  return (
    <Text size="sm" c="dimmed">
      {t("choir.sungAs", { voice: t(`choir.voices.${take.section as Voice}`) })}
    </Text>
  );
}
