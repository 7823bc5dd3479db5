import { ActionIcon, Button, Group, Text } from "@mantine/core";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { nameOf, useUser } from "../accounts/session";
import type { Schemas } from "../api/types";
import { DeleteDialog } from "../app/Dialog";
import { formatClock, formatMoment } from "../i18n/format";
import classes from "./Feedback.module.css";

export type Comment = Schemas["Comment"];

export interface CommentsProps {
  comments: Comment[];
  /** Shows the place that a comment is pinned to. */
  onVisit?: (comment: Comment) => void;
  /** Offered on the user's own comments. */
  onDelete?: (comment: Comment) => Promise<unknown>;
}

export function Comments({ comments, onVisit, onDelete }: CommentsProps) {
  const { t, i18n } = useTranslation();
  const user = useUser();
  const [doomed, setDoomed] = useState<Comment | null>(null);
  const placeOf = ({ bar, time_s }: Comment) =>
    bar ? t("feedback.bar", { bar: String(bar) }) : time_s != null && formatClock(time_s);
  if (!comments.length) return null;
  return (
    <ul className={classes.comments} aria-label={t("feedback.comments")}>
      {comments.map((comment) => (
        <li key={comment.id} data-own={comment.author?.id === user.id || undefined}>
          <Group gap="xs" wrap="nowrap" justify="space-between">
            <Text size="xs" c="dimmed">
              {comment.author && `${nameOf(comment.author)} · `}
              {formatMoment(comment.created_at, i18n.language)}
            </Text>
            {onDelete && comment.author?.id === user.id && (
              <ActionIcon
                variant="subtle"
                color="gray"
                aria-label={t("feedback.deleteComment")}
                onClick={() => setDoomed(comment)}
              >
                <Trash2 size={16} />
              </ActionIcon>
            )}
          </Group>
          <Text className={classes.words}>
            {placeOf(comment) && (
              <Button
                variant="light"
                size="compact-sm"
                mr="xs"
                disabled={!onVisit}
                onClick={() => onVisit?.(comment)}
              >
                {placeOf(comment)}
              </Button>
            )}
            {comment.text}
          </Text>
        </li>
      ))}
      {doomed && onDelete && (
        <DeleteDialog
          title={t("feedback.deleteComment")}
          onClose={() => setDoomed(null)}
          onDelete={() => onDelete(doomed)}
        >
          {doomed.text}
        </DeleteDialog>
      )}
    </ul>
  );
}
