import { Button } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Navigate, useNavigate, useParams } from "react-router";
import { SAVED } from "../app/LeaveGuard";
import { Loaded } from "../app/Loaded";
import { PageTitle } from "../app/PageTitle";
import { Editor } from "../editor/Editor";
import classes from "../editor/Editor.module.css";
import { Editing } from "../editor/EditorPage";
import { BackLink, Tools } from "../editor/Header";
import { NotSaved } from "../editor/NotSaved";
import type { Session } from "../editor/Session";
import { useSessionState } from "../editor/useSessionState";
import type { Player } from "../player/Player";
import { changeTranscript, transcriptQuery, type Transcript } from "./transcripts";

/** The library's editor, saving into the transcript. */
export function EditPage() {
  const query = useQuery(transcriptQuery(useParams().id ?? ""));
  return <Loaded query={query}>{(found) => <Opening key={found.id} transcript={found} />}</Loaded>;
}

function Opening({ transcript }: { transcript: Transcript }) {
  const [opened] = useState({ text: transcript.hearing?.tune?.jianpu ?? "" });
  if (!opened.text) return <Navigate to=".." relative="path" replace />;
  return (
    <Editing opened={opened} subject={`transcript-${transcript.id}`}>
      {(session) => (
        <Editor
          session={session}
          offersTemplates={false}
          header={(player) => <Header {...{ transcript, session, player }} />}
        />
      )}
    </Editing>
  );
}

function Header(props: { transcript: Transcript; session: Session; player: Player }) {
  const { transcript, session, player } = props;
  const { t } = useTranslation();
  const navigate = useNavigate();
  const home = `/transcriptions/${transcript.id}`;
  const isChanged = useSessionState(session, "isChanged");
  const saving = useMutation({
    async mutationFn(edited: string) {
      await changeTranscript(transcript.id, { edited });
      session.startFrom(edited);
    },
  });
  const save = () => saving.mutate(session.text, { onSuccess: () => navigate(home, SAVED) });
  return (
    <header className={classes.header}>
      <BackLink to={home} label={t("transcription.back")} />
      <div className={classes.titles}>
        <PageTitle fz="lg">{transcript.title}</PageTitle>
      </div>
      <Tools player={player} />
      <Button px="sm" loading={saving.isPending} disabled={!isChanged} onClick={save}>
        {t("app.save")}
      </Button>
      {saving.error && <NotSaved error={saving.error} onClose={saving.reset} />}
    </header>
  );
}
