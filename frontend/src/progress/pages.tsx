import { Button, EmptyState } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";
import { api, bodyOf } from "../api/client";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { useClass } from "../classrooms/classes";
import { pathOf } from "../gradebook/cells";
import { Report } from "./Report";

export function OwnProgressPage() {
  const { t } = useTranslation();
  const query = useQuery({
    queryKey: ["homework", "progress"],
    queryFn: () => bodyOf(api.GET("/api/progress")),
  });
  return (
    <Page title={t("progress.title")} back={{ to: "/homework", label: t("app.sections.homework") }}>
      <Loaded query={query}>
        {(progress) =>
          progress.entries.length ? (
            <Report
              own
              progress={progress}
              pathOf={({ assignment }) => `/homework/${assignment}`}
            />
          ) : (
            <Empty to="/homework" label={t("progress.toHomework")} />
          )
        }
      </Loaded>
    </Page>
  );
}

export function StudentProgressPage() {
  const { t } = useTranslation();
  const params = useParams();
  const path = { id: Number(params.id), student: Number(params.studentId) };
  const classroom = useClass(path.id).data;
  const query = useQuery({
    queryKey: ["classes", path.id, "progress", path.student],
    queryFn: () =>
      bodyOf(api.GET("/api/classes/{id}/students/{student}/progress", { params: { path } })),
  });
  return (
    <Loaded query={query}>
      {(progress) => (
        <Page
          title={progress.name}
          lead={classroom?.name}
          back={{ to: `/classes/${path.id}/gradebook`, label: t("gradebook.title") }}
        >
          {progress.entries.length ? (
            <Report
              own={false}
              progress={progress}
              pathOf={({ cell, assignment }) => pathOf(cell, assignment)}
            />
          ) : (
            <Empty to={`/classes/${path.id}`} label={t("gradebook.toAssignments")} />
          )}
        </Page>
      )}
    </Loaded>
  );
}

function Empty({ to, label }: { to: string; label: string }) {
  const { t } = useTranslation();
  return (
    <EmptyState py="lg" description={t("progress.empty")}>
      <Button component={Link} to={to}>
        {label}
      </Button>
    </EmptyState>
  );
}
