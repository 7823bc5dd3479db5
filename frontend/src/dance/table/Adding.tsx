import { Checkbox, Select, Stack } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useLimits } from "../../accounts/session";
import { api, multipart } from "../../api/client";
import { TooLargeError } from "../../api/problem";
import { LeaveGuard } from "../../app/LeaveGuard";
import { ProblemAlert } from "../../app/ProblemAlert";
import { formatBytes } from "../../i18n/format";
import { namesOf } from "../../library/naming";
import { findPieces } from "../../library/pieces";
import { DropZone } from "../../upload/DropZone";
import { useAttaching } from "../../upload/useAttaching";
import { clippedTitle, titleOf } from "../naming";
import { changed, type Track } from "../tracks";

const SCORE_NAME = /\.(musicxml|xml|mxl|midi?|kar|abc|jps|txt)$/i;
const TYPING_PAUSE_MS = 200;

/** Makes tracks of recordings, score files and library pieces. Uploads go on while it is folded away. */
export function Adding({ open }: { open: boolean }) {
  const { t } = useTranslation();
  const limits = useLimits();
  const [shared, setShared] = useState(true);
  const [problems, setProblems] = useState<Error[]>([]);
  const refuse = (problem: Error) => setProblems((earlier) => [...earlier, problem]);
  const add = (call: Promise<{ data?: Track }>) => void changed(call).catch(refuse);
  const { attach, rows, busy } = useAttaching("recording", ({ id }, file) =>
    add(api.POST("/api/tracks", { body: { recording: id, title: titleOf(file), shared } })),
  );

  function take(files: File[]) {
    setProblems([]);
    attach(files.filter(({ name }) => !SCORE_NAME.test(name)));
    for (const file of files.filter(({ name }) => SCORE_NAME.test(name))) {
      const body = { file, title: titleOf(file), shared };
      if (file.size > limits.score_bytes) refuse(new TooLargeError(file.name, limits.score_bytes));
      else add(api.POST("/api/tracks/scores", { body, bodySerializer: multipart }));
    }
  }

  const hint = t("dance.adding.limits", {
    minutes: String(limits.recording_seconds / 60),
    size: formatBytes(limits.recording_bytes),
  });
  return (
    <>
      {open && (
        <Stack gap="xs" mb="xs">
          <DropZone hint={hint} onFiles={take} />
          <FromLibrary
            onPick={(piece, title) =>
              add(api.POST("/api/tracks", { body: { piece, title: clippedTitle(title), shared } }))
            }
          />
          <Checkbox
            label={t("dance.adding.shared")}
            checked={shared}
            onChange={(event) => setShared(event.currentTarget.checked)}
          />
        </Stack>
      )}
      {rows}
      {problems.map((problem, index) => (
        <ProblemAlert key={index} problem={problem} />
      ))}
      {busy && <LeaveGuard>{t("dance.adding.leaving")}</LeaveGuard>}
    </>
  );
}

function FromLibrary({ onPick }: { onPick: (piece: number, title: string) => void }) {
  const { t, i18n } = useTranslation();
  const [text, setText] = useState("");
  const [q] = useDebouncedValue(text.trim(), TYPING_PAUSE_MS);
  const { data } = useQuery({
    queryKey: ["pieces", { q }],
    queryFn: () => findPieces({ q }),
    placeholderData: keepPreviousData,
  });
  return (
    <Select
      size="md"
      searchable
      aria-label={t("dance.adding.fromLibrary")}
      placeholder={t("dance.adding.fromLibrary")}
      nothingFoundMessage={q && t("app.nothingFound", { q })}
      data={data?.results.map((piece) => ({
        value: String(piece.id),
        label: namesOf(piece, i18n.language).title,
      }))}
      filter={({ options }) => options} // The server has searched, in pinyin too.
      value={null}
      searchValue={text}
      onSearchChange={setText}
      onChange={(piece, option) => option && onPick(Number(piece), option.label)}
    />
  );
}
