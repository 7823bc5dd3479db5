import { Button, EmptyState } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useParams, useSearchParams } from "react-router";
import { Loaded } from "../../app/Loaded";
import { Page } from "../../app/Page";
import { useClasses } from "../../classrooms/classes";
import { assignmentQuery } from "../assignments";
import { useClassChoices } from "../useClassChoices";
import { AssignmentForm } from "./AssignmentForm";
import { draftOf, newDraft } from "./draft";

/** For the class in the address, or for `?piece=ID&version=ID` and a class still to be chosen. */
export function NewAssignmentPage() {
  const { t } = useTranslation();
  const { id } = useParams();
  const [params] = useSearchParams();
  const classes = useClasses();
  const choices = useClassChoices();
  const classroom = Number(id ?? choices?.[0]?.value);
  const [piece = 0, version] = ["piece", "version"].map((name) => Number(params.get(name)));
  const back = id
    ? { to: `/classes/${id}`, label: t("classrooms.tabs.assignments") }
    : { to: piece ? `/library/${piece}` : "/library", label: t("app.sections.library") };
  return (
    <Page title={t("assignments.new")} back={back}>
      <Loaded query={classes}>
        {() =>
          classroom ? (
            <AssignmentForm
              initial={newDraft(classroom)}
              offered={version ? { id: version, piece } : undefined}
              classChoices={id ? undefined : choices}
            />
          ) : (
            <EmptyState py="lg" description={t("assignments.form.noClass")}>
              <Button component={Link} to="/classes">
                {t("app.sections.classes")}
              </Button>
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
