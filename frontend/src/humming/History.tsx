import { ActionIcon, Badge, Stack, Text, ThemeIcon, Title } from "@mantine/core";
import { Piano, Play, Square } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { Listing } from "../app/Listing";
import { Row } from "../app/Rows";
import { formatMoment } from "../i18n/format";
import { hasEnded } from "../jobs/state";
import { namesOf } from "../library/naming";
import { DeleteSearch } from "./DeleteSearch";
import { useHistory } from "./searches";

export function History() {
  const { t, i18n } = useTranslation();
  const history = useHistory();
  const [playing, setPlaying] = useState<string | null>(null);
  const stop = () => setPlaying(null);

  function outcomeOf({ job, confirmed, doubt, best }: Schemas["SearchSummary"]): string {
    if (!hasEnded(job)) return t("humming.searching");
    if (job.state !== "done") return t("humming.failed");
    const piece = confirmed ?? (doubt ? null : best);
    return piece ? namesOf(piece, i18n.language).title : t("humming.unsure");
  }

  return (
    <Stack component="section" gap="sm" mt="sm">
      <div>
        <Title order={2}>{t("humming.history.title")}</Title>
        <Text size="sm" c="dimmed">
          {t("humming.history.private")}
        </Text>
      </div>
      <Listing
        label={t("humming.history.title")}
        query={history}
        empty={t("humming.history.empty")}
      >
        {(search) => {
          const url = search.recording?.url ?? null;
          const sounding = url !== null && url === playing;
          const Icon = sounding ? Square : Play;
          return (
            <Row
              key={search.id}
              to={`/searches/${search.id}`}
              title={outcomeOf(search)}
              detail={
                <>
                  {formatMoment(search.created_at, i18n.language)}{" "}
                  {search.confirmed && <Badge>{t("humming.history.confirmed")}</Badge>}{" "}
                  {search.recording?.removed_at && (
                    <Badge color="gray">{t("humming.history.removed")}</Badge>
                  )}
                </>
              }
              before={
                search.notes ? (
                  <ThemeIcon variant="light" size={40} radius="xl">
                    <Piano size={18} role="img" aria-label={t("humming.notes.title")} />
                  </ThemeIcon>
                ) : (
                  <>
                    <ActionIcon
                      variant="light"
                      color="red"
                      size={40}
                      radius="xl"
                      aria-label={t(sounding ? "player.stop" : "humming.history.listen")}
                      disabled={!url}
                      onClick={() => setPlaying(sounding ? null : url)}
                    >
                      <Icon size={14} fill="currentColor" />
                    </ActionIcon>
                    {sounding && <audio src={url} autoPlay onEnded={stop} onError={stop} />}
                  </>
                )
              }
              after={<DeleteSearch id={search.id} />}
            />
          );
        }}
      </Listing>
    </Stack>
  );
}
