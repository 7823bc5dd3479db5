import { Group, List, Paper, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import { api, bodyOf } from "../api/client";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { Fold } from "../app/Fold";
import { ActionButton } from "../classrooms/Action";
import { at } from "../classrooms/classes";
import { Asking } from "./Asking";
import { isOver, STUDIES } from "./studies";
import classes from "./Study.module.css";

type Participation = Schemas["Participation"];

/** A student's studies: in full while one waits for an answer, and then folded away with the way out. */
export function Invitations({ answered }: { answered: boolean }) {
  const { t } = useTranslation();
  const { data = [] } = useQuery({
    queryKey: [STUDIES, "own"],
    queryFn: () => bodyOf(api.GET("/api/participations")),
  });
  return data
    .filter(({ consent }) => answered === (consent !== "invited"))
    .map((own) =>
      answered ? (
        <Fold key={own.id} title={own.title} gist={t(`studies.own.${own.consent}`)}>
          <Terms own={own} />
        </Fold>
      ) : (
        <Paper key={own.id} component="section" withBorder p="md">
          <Stack gap="sm">
            <div>
              <Text size="sm" fw={600} c="var(--accent)">
                {t("studies.own.invited")}
              </Text>
              <Title order={2}>{own.title}</Title>
            </div>
            <Terms own={own} />
          </Stack>
        </Paper>
      ),
    );
}

function Terms({ own }: { own: Participation }) {
  const { t } = useTranslation();
  const { consent, feedback_shown: shown } = own;
  const subject = t(`studies.subjects.${own.subject}`);
  const isHeld = consent === "given" && !isOver(own) && shown !== null;
  async function answer(choice: "consent" | "withdraw") {
    await api.POST(`/api/participations/{id}/${choice}`, { params: at(own) });
    // Leaving also changes the homework, and the feedback that any page may show.
    await queryClient.invalidateQueries();
  }
  return (
    <>
      {isHeld && (
        <Text fw={600}>{t(shown ? "studies.own.shown" : "studies.own.withheld", { subject })}</Text>
      )}
      <Text className={classes.typed}>{own.information}</Text>
      <List size="sm" c="dimmed" pr="md">
        {own.may_withhold_feedback && (
          <List.Item>{t("studies.own.mayWithhold", { subject })}</List.Item>
        )}
        <List.Item>{t("studies.own.data")}</List.Item>
        <List.Item>{t("studies.own.free")}</List.Item>
        {own.owner && <List.Item>{t("studies.own.ask", { name: nameOf(own.owner) })}</List.Item>}
      </List>
      {own.guardian && consent === "given" && (
        <Text size="sm">{t("studies.people.byGuardian", { name: own.guardian })}</Text>
      )}
      {own.minor && consent === "invited" && <Text fw={600}>{t("studies.own.guardian")}</Text>}
      <Group>
        {own.phase === "consent" &&
          consent !== "given" &&
          !(own.minor && consent === "invited") && (
            <ActionButton variant="filled" action={() => answer("consent")}>
              {t(own.minor ? "studies.own.reconsider" : "studies.own.agree")}
            </ActionButton>
          )}
        {consent === "invited" && (
          <ActionButton action={() => answer("withdraw")}>{t("studies.own.decline")}</ActionButton>
        )}
        {consent === "given" && (
          <Asking label={t("studies.own.withdraw")} destructive action={() => answer("withdraw")}>
            <Text>{t("studies.own.withdrawWarning")}</Text>
          </Asking>
        )}
      </Group>
    </>
  );
}
