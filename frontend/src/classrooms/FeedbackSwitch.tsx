import { Switch, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import { api, bodyOf } from "../api/client";
import { queryClient } from "../api/queryClient";
import { useAction } from "./Action";
import { at, type Member } from "./classes";

const KEY = ["classes", "feedback-policies"];

/** Whether a student sees automatic results. It holds in all their classes. */
export function FeedbackSwitch({ student }: { student: Member }) {
  const { t } = useTranslation();
  const { run, isPending, refusal } = useAction();
  const { data: policy } = useQuery({
    queryKey: KEY,
    queryFn: () => bodyOf(api.GET("/api/feedback-policies")),
    select: (policies) => policies.find((each) => each.student === student.id),
  });
  const withheld = policy?.withheld;
  async function toggle() {
    await api.PUT("/api/feedback-policies/{id}", {
      params: at(student),
      body: { withheld: !withheld },
    });
    await queryClient.invalidateQueries({ queryKey: KEY });
  }
  if (!policy) return null;
  if (policy.set_by_study.length)
    return (
      <Text size="sm" c="dimmed">
        {t("classrooms.students.feedbackByStudy")}
      </Text>
    );
  return (
    <>
      <Switch
        aria-label={t("classrooms.students.feedbackFor", { name: nameOf(student) })}
        style={{ zIndex: 1 }}
        checked={isPending ? withheld : !withheld}
        onChange={() => isPending || run(toggle)}
      />
      {refusal}
    </>
  );
}
