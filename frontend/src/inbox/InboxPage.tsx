import { Badge, Button } from "@mantine/core";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Award, AudioLines, MessageSquare, NotebookPen, RotateCcw } from "lucide-react";
import type { MouseEvent } from "react";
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

type InboxItem = Schemas["InboxItem"];

function placeOf({ news, assignment, work, student }: InboxItem, reader: number): string {
  const toMark = news === "submitted" || (student !== null && student.id !== reader);
  return toMark
    ? `/marking?assignment=${assignment}${work ? `&work=${work}` : ""}`
    : `/homework/${assignment}${work ? "/teacher" : ""}`;
}

export function InboxPage() {
  const { t } = useTranslation();
  const user = useUser();
  const isStudent = user.role === "student";
  const { paging: query } = useListing();
  const items = useQuery({
    queryKey: ["inbox", query],
    queryFn: () => bodyOf(api.GET("/api/inbox", { params: { query } })),
    placeholderData: keepPreviousData,
  });
  const reading = useMutation({ mutationFn: markRead });

  /** One listener for every row's link, whether it is tapped or entered. */
  function readFollowed({ target }: MouseEvent) {
    const place = (target as Element).closest("a")?.getAttribute("href");
    const item = items.data?.results.find((each) => !each.read && placeOf(each, user.id) === place);
    if (item) reading.mutate({ id: item.id });
  }

  return (
    <Page
      title={t("app.sections.inbox")}
      actions={
        items.data?.results.some(({ read }) => !read) && (
          <Button variant="default" loading={reading.isPending} onClick={() => reading.mutate({})}>
            {t("inbox.readAll")}
          </Button>
        )
      }
    >
      <ProblemAlert problem={reading.error} />
      <div onClick={readFollowed}>
        <Listing
          label={t("app.sections.inbox")}
          query={items}
          empty={t(isStudent ? "inbox.emptyForStudent" : "inbox.emptyForTeacher")}
        >
          {(item) => <Item key={item.id} item={item} />}
        </Listing>
      </div>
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

function Item({ item }: { item: InboxItem }) {
  const { news, student, read } = item;
  const { t, i18n } = useTranslation();
  const user = useUser();
  const pupil = student?.id === user.id ? null : student;
  const Icon = ICONS[news];
  return (
    <Row
      to={placeOf(item, user.id)}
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
