import { ActionIcon, Group, NativeSelect, Text, VisuallyHidden } from "@mantine/core";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import { countToMark, type Queued } from "./work";

interface Props {
  queue: Queued[];
  beyond: number;
  place: number;
  /** With nothing past the last. */
  onGo: (to: Queued | undefined) => void;
}

export function QueueBar({ queue, beyond, place, onGo }: Props) {
  const { t } = useTranslation();
  const labels = queue.map(({ student, stage, mark }, index) => {
    const result = stage === "marked" ? `✓ ${mark}` : t(`assignments.stages.${stage}`);
    return `${index + 1}/${queue.length} · ${nameOf(student)} · ${result}`;
  });
  const count = countToMark(queue) + beyond;
  return (
    <Group gap="xs" wrap="nowrap">
      <ActionIcon
        size={42}
        variant="default"
        aria-label={t("marking.previous")}
        disabled={place === 0}
        onClick={() => onGo(queue[place - 1])}
      >
        <ChevronLeft />
      </ActionIcon>
      <NativeSelect
        flex={1}
        aria-label={t("marking.queue")}
        data={labels.map((label, index) => ({ value: String(index), label }))}
        value={place}
        onChange={({ target }) => {
          target.blur(); // Or the digits of the next mark would choose another student.
          onGo(queue[Number(target.value)]);
        }}
      />
      <ActionIcon
        size={42}
        variant="default"
        aria-label={t("marking.next")}
        onClick={() => onGo(queue[place + 1])}
      >
        <ChevronRight />
      </ActionIcon>
      <Text size="sm" c="dimmed" visibleFrom="sm">
        {t("assignments.toMark", { count })}
      </Text>
      <VisuallyHidden aria-live="polite">{labels[place]}</VisuallyHidden>
    </Group>
  );
}
