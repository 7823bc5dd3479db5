import { Button, Group, Paper, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { useUser } from "../accounts/session";

/** The way on for a newcomer who has no class yet. A student's invitations wait among their homework. */
export function FirstStep() {
  const { t } = useTranslation();
  const { role } = useUser();
  const to = { administrator: "/users", teacher: "/classes", student: "/homework" }[role];
  return (
    <Paper withBorder px="md" py="sm">
      <Group justify="space-between" gap="xs">
        <Text size="sm" flex="1 1 9rem">
          {t(`app.firstStep.${role}.why`)}
        </Text>
        <Button component={Link} to={to} variant="light" px="sm">
          {t(`app.firstStep.${role}.step`)}
        </Button>
      </Group>
    </Paper>
  );
}
