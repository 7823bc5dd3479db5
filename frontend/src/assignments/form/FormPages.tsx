import { EmptyState } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useParams, useSearchParams } from "react-router";
import { Loaded } from "../../app/Loaded";
import { Page } from "../../app/Page";
import { useClasses } from "../../classrooms/classes";
import { NewClassButton } from "../../classrooms/NewClassButton";
import { assignmentQuery } from "../assignments";
import { KIND_NAMES, KINDS } from "../kinds";
import { useClassChoices } from "../useClassChoices";
import { AssignmentForm } from "./AssignmentForm";
import { draftOf, newDraft } from "./draft";
import { useRubricTemplate } from "./RubricFields";

/** For the class in the address, or for one still to be chosen: with `?piece=ID&version=ID` or `?kind=K&track=ID`. */
export function NewAssignmentPage() {
  const { t } = useTranslation();
  const { id } = useParams();
  const [params] = useSearchParams();
  const classes = useClasses();
  const choices = useClassChoices();
  const classroom = Number(id ?? choices?.[0]?.value);
  const [piece = 0, version] = ["piece", "version"].map((name) => Number(params.get(name)));
  const [kind, track] = [
    KIND_NAMES.find((name) => name === params.get("kind")),
    params.get("track"),
  ];
  const templateFor = useRubricTemplate();
  const begun = kind && {
    kind,
    title: params.get("title") ?? "",
    options: track ? { track } : {},
    rubric: KINDS[kind].byRubric ? templateFor(kind) : [],
  };
  const source = track
    ? { to: `/dance/tracks/${track}`, label: t("danceExercise.form.track") }
    : { to: piece ? `/library/${piece}` : "/library", label: t("app.sections.library") };
  const back = id ? { to: `/classes/${id}`, label: t("classrooms.tabs.assignments") } : source;
  return (
    <Page title={t("assignments.new")} back={back}>
      <Loaded query={classes}>
        {() =>
          classroom ? (
            <AssignmentForm
              initial={{ ...newDraft(classroom), ...begun }}
              offered={version ? { id: version, piece } : undefined}
              classChoices={id ? undefined : choices}
            />
          ) : (
            <EmptyState py="lg" description={t("assignments.form.noClass")}>
              <NewClassButton />
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}

export function EditAssignmentPage() {
  const { t } = useTranslation();
  const query = useQuery(assignmentQuery(Number(useParams().id)));
  return (
    <Loaded query={query}>
      {(found) => (
        <Page
          title={t("assignments.edit")}
          back={{ to: `/assignments/${found.id}`, label: found.title }}
        >
          <AssignmentForm key={found.id} initial={draftOf(found)} existing={found} />
        </Page>
      )}
    </Loaded>
  );
}
