import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import { Fold } from "../app/Fold";
import { Loaded } from "../app/Loaded";
import { formatMoment } from "../i18n/format";
import type strings from "./strings/en";
import { logQuery, type Work } from "./work";

type Action = keyof typeof strings.log.actions;

export function History({ work }: { work: Work }) {
  const { t } = useTranslation();
  return (
    <Fold title={t("marking.log.title")}>
      <Entries id={work.id} />
    </Fold>
  );
}

function Entries({ id }: { id: string }) {
  const { t, i18n } = useTranslation();
  return (
    <Loaded query={useQuery(logQuery(id))}>
      {(entries) =>
        entries.length ? (
          entries.map(({ id, action, actor, details, created_at }) => (
            <div key={id}>
              <Text>
                {t(`marking.log.actions.${action as Action}`, {
                  before: String(details.before ?? "—"),
                  after: String(details.after ?? "—"),
                })}
              </Text>
              <Text size="xs" c="dimmed">
                {actor && `${nameOf(actor)} · `}
                {formatMoment(created_at, i18n.language)}
              </Text>
            </div>
          ))
        ) : (
          <Text c="dimmed">{t("marking.log.empty")}</Text>
        )
      }
    </Loaded>
  );
}
