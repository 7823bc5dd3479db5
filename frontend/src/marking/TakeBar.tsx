import { Badge, Group, NativeSelect, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { withdrawTake } from "../assignments/assignments";
import { TakeBackButton } from "../assignments/TakeBackButton";
import type { Take } from "../feedback/takes";
import { formatMoment } from "../i18n/format";
import { reloadWork, type Work } from "./work";

/** When the take came, and the way to earlier ones. */
export function TakeBar(props: { work: Work; take: Take; onTake: (id: string) => void }) {
  const { work, take, onTake } = props;
  const { t, i18n } = useTranslation();
  const choices = work.takes.map(({ id, submitted_at, created_at, from_teacher }, index) => ({
    value: id,
    label: t(from_teacher ? "marking.uploaded" : "marking.take", {
      number: String(work.takes.length - index),
      time: formatMoment(submitted_at ?? created_at, i18n.language),
    }),
  }));

  async function takeBack() {
    await withdrawTake(take.id);
    await reloadWork(work);
  }

  return (
    <Group gap="xs">
      {choices.length > 1 ? (
        <NativeSelect
          aria-label={t("marking.takes")}
          data={choices}
          value={take.id}
          onChange={({ target }) => {
            target.blur();
            onTake(target.value);
          }}
        />
      ) : (
        <Text size="sm" c="dimmed">
          {choices[0]?.label}
        </Text>
      )}
      {take.id !== work.take && <Badge color="gray">{t("marking.earlierTake")}</Badge>}
      {work.late && <Badge color="red">{t("assignments.stages.late")}</Badge>}
      {take.from_teacher && <TakeBackButton key={take.id} onTakeBack={takeBack} />}
    </Group>
  );
}
