import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate, useParams } from "react-router";
import { api } from "../../api/client";
import { DeleteButton } from "../../app/DeleteButton";
import { Loaded } from "../../app/Loaded";
import { Page } from "../../app/Page";
import { at } from "../../classrooms/classes";
import { EditButton } from "../../classrooms/EditButton";
import { Labels } from "./Labels";
import { NamesDialog } from "./NamesDialog";
import { Results } from "./Results";
import { Trainer } from "./Trainer";
import { changing, isExample, useNameOf, useVocabulary, type Vocabulary } from "./vocabularies";

export function VocabularyPage() {
  const query = useVocabulary(Number(useParams().id));
  return (
    <Loaded query={query}>{(vocabulary) => <VocabularyView vocabulary={vocabulary} />}</Loaded>
  );
}

function VocabularyView({ vocabulary }: { vocabulary: Vocabulary }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const name = useNameOf()(vocabulary);
  const [renaming, setRenaming] = useState(false);
  const close = () => setRenaming(false);
  const params = at(vocabulary);
  const { training } = vocabulary;
  return (
    <Page
      title={name}
      lead={
        training
          ? isExample(vocabulary) && t("vocabularies.exampleLimits")
          : t("vocabularies.untrained")
      }
      back={{ to: "/dance/vocabularies", label: t("dance.tabs.vocabularies") }}
      actions={<EditButton name={name} onClick={() => setRenaming(true)} />}
    >
      <Trainer vocabulary={vocabulary} />
      {training && <Results vocabulary={vocabulary} training={training} />}
      <Labels vocabulary={vocabulary} />
      {vocabulary.can_delete && (
        <DeleteButton
          title={t("vocabularies.delete.title")}
          warning={t("vocabularies.delete.warning")}
          onDelete={async () => {
            await api.DELETE("/api/vocabularies/{id}", { params });
            await navigate("/dance/vocabularies");
          }}
        />
      )}
      {renaming && (
        <NamesDialog
          title={t("vocabularies.rename")}
          names={vocabulary}
          onClose={close}
          onSave={(body) => changing(api.PUT("/api/vocabularies/{id}", { params, body }))}
        />
      )}
    </Page>
  );
}
