import { Anchor, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useMatch } from "react-router";
import { api, bodyOf } from "../api/client";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { ActionButton } from "./Action";
import { at, changing, teachersOf, useClasses } from "./classes";

/** For the top of a student's page: their invitations, and the way into a class. */
export function Joining() {
  const { t } = useTranslation();
  const inNoClass = useClasses().data?.length === 0;
  const onClassesPage = useMatch("/classes");
  const { data: invitations = [] } = useQuery({
    queryKey: ["classes", "invitations"],
    queryFn: () => bodyOf(api.GET("/api/invitations")),
  });
  const needsCode = inNoClass && invitations.length === 0;
  return (
    <Stack gap="sm">
      {invitations.map((invitation) => (
        <Invitation key={invitation.id} invitation={invitation} />
      ))}
      {needsCode && <Text c="dimmed">{t("classrooms.list.noneJoined")}</Text>}
      <Group>
        <Button component={Link} to="/join" variant={needsCode ? "filled" : "default"}>
          {t("classrooms.join.title")}
        </Button>
        {!inNoClass && !onClassesPage && (
          <Anchor component={Link} to="/classes" size="sm">
            {t("classrooms.list.mine")}
          </Anchor>
        )}
      </Group>
    </Stack>
  );
}

function Invitation({ invitation }: { invitation: Schemas["Invitation"] }) {
  const { t } = useTranslation();
  const params = at(invitation);
  async function accept() {
    await api.POST("/api/invitations/{id}/accept", { params });
    await queryClient.invalidateQueries(); // A class brings homework, pieces and news with it.
  }
  return (
    <Paper component="section" aria-label={invitation.classroom.name} withBorder p="md">
      <Text fw={600}>{invitation.classroom.name}</Text>
      <Text size="sm">
        {t("classrooms.join.invited", { teachers: teachersOf(invitation.classroom) })}
      </Text>
      <Text size="sm" c="dimmed">
        {t("classrooms.join.consent")}
      </Text>
      <Group mt="sm" gap="xs">
        <ActionButton variant="filled" action={accept}>
          {t("classrooms.join.accept")}
        </ActionButton>
        <ActionButton action={() => changing(api.DELETE("/api/invitations/{id}", { params }))}>
          {t("classrooms.join.decline")}
        </ActionButton>
      </Group>
    </Paper>
  );
}
