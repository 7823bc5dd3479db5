import { useQuery } from "@tanstack/react-query";
import { useCallback, useState, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Navigate, useNavigate, useParams, useSearchParams } from "react-router";
import { useUser } from "../accounts/session";
import { SAVED } from "../app/LeaveGuard";
import { Loaded } from "../app/Loaded";
import { Editor } from "./Editor";
import classes from "./Editor.module.css";
import { Header } from "./Header";
import { openCopy, openPiece, type Opened } from "./requests";
import { Session } from "./Session";
import { templateText } from "./templates";

/** `/library/:id/edit` edits a piece. `/library/new` begins one, from a template or `?from=` a version. */
export function EditorPage() {
  const { id } = useParams();
  const from = useSearchParams()[0].get("from");
  const navigate = useNavigate();
  // Saving a new piece changes the address, and must cost neither the caret nor the undo history.
  const [made, setMade] = useState<{ id: string; subject: string }>();
  const subject = made && id === made.id ? made.subject : (id ?? `new${from ?? ""}`);

  function onSaved(savedId: number) {
    if (String(savedId) === id) return;
    setMade({ id: String(savedId), subject });
    void navigate(`/library/${savedId}/edit`, SAVED);
  }

  return <Opening key={subject} subject={subject} onSaved={onSaved} />;
}

interface Props {
  /** A piece's id, "new", or "new" and the id of the version to copy. */
  subject: string;
  onSaved: (id: number) => void;
}

function Opening({ subject, onSaved }: Props) {
  const { t } = useTranslation();
  const query = useQuery({
    queryKey: ["editing", subject],
    queryFn: async (): Promise<Opened> => {
      if (subject === "new") return { text: templateText("melody", t) };
      return subject.startsWith("new")
        ? openCopy(Number(subject.slice("new".length)))
        : openPiece(Number(subject));
    },
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(opened) =>
        opened.piece?.may_change === false ? (
          <Navigate to={`/library/new?from=${opened.piece.versions[0]?.id}`} replace />
        ) : (
          <Editing {...{ opened, subject }}>
            {(session) => (
              <Editor
                session={session}
                offersTemplates={subject === "new"}
                header={(player) => <Header {...{ session, player, onSaved }} />}
              />
            )}
          </Editing>
        )
      }
    </Loaded>
  );
}

interface EditingProps {
  opened: Opened;
  /** What its draft is filed under. */
  subject: string;
  children: (session: Session) => ReactNode;
}

export function Editing({ opened, subject, children }: EditingProps) {
  const userId = useUser().id;
  const [session, setSession] = useState<Session>();
  const ownSession = useCallback(() => {
    const own = new Session(opened, userId, subject);
    setSession(own);
    own.preview();
    return () => own.close();
  }, [opened, userId, subject]);
  return (
    <div ref={ownSession} className={classes.editor}>
      {session && children(session)}
    </div>
  );
}
