import { Badge, Button } from "@mantine/core";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Award, AudioLines, MessageSquare, NotebookPen, RotateCcw } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { nameOf, useUser } from "../accounts/session";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { Listing, useListing } from "../app/Listing";
import { Page } from "../app/Page";
import { ProblemAlert } from "../app/ProblemAlert";
import { Row } from "../app/Rows";
import { formatMoment } from "../i18n/format";
import { markRead } from "./reading";

const ICONS = {
  assigned: NotebookPen,
  submitted: AudioLines,
  marked: Award,
  again: RotateCcw,
  comment: MessageSquare,
};

export function InboxPage() {
  const { t } = useTranslation();
  const isStudent = useUser().role === "student";
  const { paging: query } = useListing();
  const items = useQuery({
    queryKey: ["inbox", query],
    queryFn: () => bodyOf(api.GET("/api/inbox", { params: { query } })),
    placeholderData: keepPreviousData,
  });
  const clearing = useMutation({ mutationFn: () => markRead({}) });
  return (
    <Page
      title={t("app.sections.inbox")}
      actions={
        items.data?.results.some(({ read }) => !read) && (
          <Button variant="default" loading={clearing.isPending} onClick={() => clearing.mutate()}>
            {t("inbox.readAll")}
          </Button>
        )
      }
    >
      <ProblemAlert problem={clearing.error} />
      <Listing
        label={t("app.sections.inbox")}
        query={items}
        empty={t(isStudent ? "inbox.emptyForStudent" : "inbox.emptyForTeacher")}
      >
        {(item) => <Item key={item.id} item={item} />}
      </Listing>
      {items.data?.count === 0 && (
        <Button
          component={Link}
          to={isStudent ? "/homework" : "/classes"}
          variant="light"
          mx="auto"
        >
          {t(isStudent ? "inbox.toHomework" : "inbox.toClasses")}
        </Button>
      )}
    </Page>
  );
}

function Item({ item }: { item: Schemas["InboxItem"] }) {
  const { news, assignment, work, student, read } = item;
  const { t, i18n } = useTranslation();
  const user = useUser();
  const pupil = student?.id === user.id ? null : student;
  const toMark = news === "submitted" || pupil !== null;
  const place = toMark
    ? `/marking?assignment=${assignment}${work ? `&work=${work}` : ""}`
    : `/homework/${assignment}${work ? "/teacher" : ""}`;
  const Icon = ICONS[news];
  return (
    <Row
      to={place}
      title={
        pupil
          ? t("inbox.reply", { name: nameOf(pupil), title: item.title })
          : t(`inbox.news.${news}`, { title: item.title })
      }
      detail={`${item.classroom} · ${formatMoment(item.at, i18n.language)}`}
      before={<Icon size={22} color={read ? "var(--mantine-color-dimmed)" : "var(--accent)"} />}
      after={!read && <Badge variant="filled">{t("inbox.unread")}</Badge>}
    />
  );
}
