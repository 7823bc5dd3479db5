import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useParams, useSearchParams } from "react-router";
import type { Schemas } from "../api/types";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { namesOf } from "../library/naming";
import { usePiece } from "../library/pieces";
import { Editor } from "./Editor";
import { draftQuery } from "./requests";

/** `?instrument=` chooses guzheng or piano. Without it, the one that the teacher last worked on opens. */
export function FingeringPage() {
  const query = usePiece(Number(useParams().id));
  return <Loaded query={query}>{(piece) => <PieceFingering piece={piece} />}</Loaded>;
}

function PieceFingering({ piece }: { piece: Schemas["PieceDetail"] }) {
  const { t, i18n } = useTranslation();
  const [params, setParams] = useSearchParams();
  const asked = (["guzheng", "piano"] as const).find((each) => each === params.get("instrument"));
  const query = useQuery(draftQuery(piece.id, asked));
  return (
    <Page
      title={t("fingering.title")}
      back={{ to: `/library/${piece.id}`, label: namesOf(piece, i18n.language).title }}
    >
      <Loaded query={query}>
        {(draft) => (
          <Editor
            key={draft.job.id}
            piece={piece}
            opened={draft}
            onInstrument={(instrument) => setParams({ instrument }, { replace: true })}
          />
        )}
      </Loaded>
    </Page>
  );
}
