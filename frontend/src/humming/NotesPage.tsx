import { ActionIcon, Button, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Delete, Search } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate, useSearchParams } from "react-router";
import { Page } from "../app/Page";
import { ProblemAlert } from "../app/ProblemAlert";
import { MethodChoice } from "./MethodChoice";
import { NoteKeys } from "./NoteKeys";
import { NOTE_METHODS, startNoteSearch, type NoteMethod } from "./searches";

/** The last digit with its marks, or else whatever was typed last. */
const LAST_NOTE = /[#b♯♭]?\d[^\di]*$|\S\s*$/u;

export function NotesPage() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [address] = useSearchParams();
  const [notes, setNotes] = useState(address.get("notes") ?? "");
  const [method, setMethod] = useState<NoteMethod>(NOTE_METHODS[0]);
  const searching = useMutation({ mutationFn: () => startNoteSearch(notes, method) });

  function change(text: string) {
    setNotes(text);
    searching.reset();
  }

  return (
    <Page
      title={t("humming.notes.title")}
      lead={t("humming.notes.lead")}
      back={{ to: "/", label: t("humming.title") }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          searching.mutate(undefined, { onSuccess: (id) => navigate(`/searches/${id}`) });
        }}
      >
        <Stack maw={560}>
          <TextInput
            size="lg"
            label={t("humming.notes.label")}
            description={t("humming.notes.hint")}
            placeholder={t("humming.notes.example")}
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
            value={notes}
            onChange={(event) => change(event.currentTarget.value)}
            rightSection={
              <ActionIcon
                variant="subtle"
                color="gray"
                size={40}
                aria-label={t("humming.notes.erase")}
                onClick={() => change(notes.replace(LAST_NOTE, ""))}
              >
                <Delete size={20} strokeWidth={1.75} />
              </ActionIcon>
            }
            // Notes played on the keys are added at the end, which must stay in view.
            ref={(input) => {
              if (input && input !== document.activeElement) input.scrollLeft = input.scrollWidth;
            }}
          />
          <NoteKeys onNote={(note) => change(`${notes.trimEnd()} ${note}`.trimStart())} />
          <ProblemAlert problem={searching.error} />
          <Button
            type="submit"
            size="md"
            leftSection={<Search size={18} />}
            loading={searching.isPending}
          >
            {t("humming.notes.search")}
          </Button>
          <MethodChoice methods={NOTE_METHODS} value={method} onChange={setMethod} />
        </Stack>
      </form>
    </Page>
  );
}
