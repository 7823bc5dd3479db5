import { ActionIcon, Group, Stack, Text, Title } from "@mantine/core";
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

interface Props {
  title: string;
  lead?: string;
  action?: ReactNode;
  children?: ReactNode;
}

/** A heading over a list. */
export function Section({ title, lead, action, children }: Props) {
  return (
    <Stack component="section" gap="xs">
      <Group justify="space-between" wrap="nowrap">
        <div>
          <Title order={2}>{title}</Title>
          <Text size="sm" c="dimmed">
            {lead}
          </Text>
        </div>
        {action && <Group flex="none">{action}</Group>}
      </Group>
      {children}
    </Stack>
  );
}

export function EditButton({ name, onClick }: { name: string; onClick: () => void }) {
  const { t } = useTranslation();
  return (
    <ActionIcon
      variant="subtle"
      size="lg"
      aria-label={t("classrooms.edit", { name })}
      onClick={onClick}
    >
      <Pencil size={18} />
    </ActionIcon>
  );
}
